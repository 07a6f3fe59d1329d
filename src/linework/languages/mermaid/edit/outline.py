"""What a diagram says, as plain data to compare. Ways to say one thing are reduced to one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from linework.ir.edit import Edit
from linework.ir.graph.models import GraphDiagram
from linework.ir.markup import literal, plain
from linework.kinds.sequence.model import CONTINUES
from linework.languages.mermaid.draft import Fields
from linework.languages.mermaid.shapes import shaped
from linework.notation.source_order import in_source_order

END: Fields = {"end": True}
"""The step that closes a frame."""

_DEFAULTS = {"line": "solid", "head": "arrow", "tail": "none", "shape": "rectangle"}
_KEY_NAMES = {"stroke": "colour", "classes": "class", "numbered": "numbering"}


@dataclass(slots=True)
class DiagramFacts:
    is_sequence: bool
    settings: Fields
    classes: dict[str, Fields]
    nodes: dict[str, Fields]
    groups: dict[str, Fields]
    parents: dict[str, str]
    steps: list[Fields]
    """The edges; in a sequence also its notes, activations and frames, as one flat list."""
    order: list[str]
    """Nodes and groups together, each group before its members."""
    reordered: set[str]
    """The nodes and groups that an edit gave a place among their siblings."""

    def siblings(self, name: str) -> list[str]:
        return [each for each in self.order if self.parents.get(each) == self.parents.get(name)]

    def members(self, group: str) -> list[str]:
        return [each for each in self.order if self.parents.get(each) == group]


def outline_of(diagram: GraphDiagram, edits: Sequence[Edit]) -> DiagramFacts:
    data = diagram.model_dump(exclude_defaults=True)
    is_sequence = diagram.kind == "sequence"
    nodes = {name: _item(fields, name) for name, fields in data.pop("nodes", {}).items()}
    groups = {name: _item(fields, name) for name, fields in data.pop("groups", {}).items()}
    steps = list(_flat(data.pop("steps", [])))
    for node in nodes.values():
        (_reduce_participant if is_sequence else _reduce_node)(node)
    for name, group in groups.items():
        group.pop("nodes", None)
        if is_sequence:  # a box has no id to show
            group.setdefault("label", literal(name))
    for step in steps if is_sequence else ():
        _reduce_message(step, keeps_number=any("number" in edit.values for edit in edits))
    classes = {name: _class(look) for name, look in data.pop("classes", {}).items()}
    order = [item.name for item in in_source_order(diagram) if item.what != "close"]
    reordered = {
        str(edit.values.get("id") or edit.id)
        for edit in edits
        if edit.target in ("node", "group") and edit.values.keys() & {"before", "after"}
    }
    parents = dict(diagram.parents)
    return DiagramFacts(is_sequence, data, classes, nodes, groups, parents, steps, order, reordered)


def _item(fields: Fields, name: str = "") -> Fields:
    undoes_class = "classes" in fields and fields.get("line") == "solid"
    fields = {key: value for key, value in fields.items() if _DEFAULTS.get(key) != value}
    if undoes_class:
        fields["line"] = "solid"
    if fields.get("label") == literal(name):
        del fields["label"]
    if classes := sorted({*fields.pop("classes", ())} - {"default"}):
        fields["classes"] = classes
    return fields


def _class(look: Fields) -> Fields:
    if "color" in look and "stroke" not in look:
        look["stroke"] = look.pop("color")
    return look


def _reduce_node(node: Fields) -> None:
    if node.get("kind") == "process":
        del node["kind"]
    if "kind" not in node and (kind := shaped(node.get("shape", "box"))["kind"]):
        node["kind"] = kind
        del node["shape"]
    if "icon" not in node or node.get("icon_position") == "left":
        node.pop("icon_position", None)
    if not node.get("icon", "fa/").startswith("fa/"):
        node["icon_position"] = "top"  # only Font Awesome's icons can stand in a label


def _reduce_participant(node: Fields) -> None:
    if node.get("kind") == "user":
        node["kind"] = "actor"


def _reduce_message(step: Fields, *, keeps_number: bool) -> None:
    if not keeps_number:
        step.pop("number", None)  # `autonumber` counts again by itself
    if step.get("kind") == "sync":
        del step["kind"]
    if step.get("line") == "dashed" and step.get("kind") != "async":
        step["kind"] = "reply"
        del step["line"]
    if step.get("tail") == "open":
        step["tail"] = "arrow"


def _flat(steps: list[Fields]) -> Iterator[Fields]:
    for step, following in zip(steps, [*steps[1:], {}], strict=False):
        inner = step.pop("steps", [])
        yield _item(step)
        yield from _flat(inner)
        if "frame" in step and following.get("frame") not in CONTINUES:
            yield END


def changed_keys(old: Fields, new: Fields) -> list[str]:
    return [key for key in new | old if old.get(key) != new.get(key)]


def _key(step: Fields) -> str:
    return repr(sorted(step.items()))


def pair_steps(old: list[Fields], new: list[Fields]) -> tuple[dict[int, int], set[int]]:
    """The old step that each new one comes from, by index; and the new ones that have moved."""
    before, after = [*map(_key, old)], [*map(_key, new)]
    # Most edits touch one place, and the matcher is slow on long runs of equal steps.
    head = _shared_length(before, after)
    tail = _shared_length(before[head:][::-1], after[head:][::-1])
    origins = {n: n for n in range(head)} | {
        len(new) - n - 1: len(old) - n - 1 for n in range(tail)
    }
    middles = before[head : len(old) - tail], after[head : len(new) - tail]
    gaps = []
    for tag, *bounds in SequenceMatcher(None, *middles).get_opcodes():
        olds, news = (range(head + a, head + b) for a, b in (bounds[:2], bounds[2:]))
        if tag == "equal":
            origins.update(zip(news, olds, strict=True))
        else:
            gaps.append((olds, news))
    spare = defaultdict(list)
    for index in (n for olds, _ in gaps for n in olds):
        spare[before[index]].append(index)
    moved = {n: spare[after[n]].pop(0) for _, news in gaps for n in news if spare[after[n]]}
    taken = set(moved.values())
    for olds, news in gaps:
        is_alone = len(olds) == len(news) == 1
        left = [n for n in olds if n not in taken and "source" in old[n]]
        for index in (n for n in news if n not in moved and "source" in new[n]):
            if alike := [n for n in left if is_alone or _is_same_edge(old[n], new[index])]:
                origins[index] = alike[0]
                del left[: left.index(alike[0]) + 1]
    return origins | moved, set(moved)


def _shared_length(first: list[str], second: list[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(first), len(second)))


def _is_same_edge(old: Fields, new: Fields) -> bool:
    """It has either kept its ends, or kept everything else."""
    changed, ends = set(changed_keys(old, new)), {"source", "target"}
    return changed <= ends or not changed & ends


def first_difference(got: DiagramFacts, wanted: DiagramFacts) -> str | None:
    """In words, the first thing that `wanted` says and `got` does not."""
    return next(_differences(got, wanted), None)


def _differences(got: DiagramFacts, wanted: DiagramFacts) -> Iterator[str]:
    if "notes" in wanted.settings:
        yield "a note"
    yield from _field_differences(got.settings, wanted.settings, "the diagram")
    yield from _item_differences(got.classes, wanted.classes)
    yield from _item_differences(got.nodes, wanted.nodes)
    if wanted.is_sequence:
        yield from _item_differences(_boxes(got), _boxes(wanted))
        if [x for x in got.order if x in got.nodes] != [x for x in wanted.order if x in got.nodes]:
            yield "this order of participants"
    else:
        yield from _item_differences(got.groups, wanted.groups)
        for name in changed_keys(got.parents, wanted.parents):
            yield f'"{name}" in this group'
        for name in sorted(wanted.reordered.intersection(wanted.order)):
            if got.siblings(name) != wanted.siblings(name):
                yield f'"{name}" at this place'
    # A flowchart's edge has to move when it leaves a subgraph, so their order is not compared.
    has, wants = (x.steps if x.is_sequence else sorted(x.steps, key=_ends) for x in (got, wanted))
    if len(has) != len(wants):
        yield "these steps" if wanted.is_sequence else "these edges"
    for old, new in zip(has, wants, strict=False):
        what = f'"{new["source"]} -> {new["target"]}"' if "source" in new else "a step"
        yield from _field_differences(old, new, what)


def _ends(edge: Fields) -> tuple[str, ...]:
    return edge["source"], edge["target"], plain(edge.get("label", "")), _key(edge)


def _boxes(outline: DiagramFacts) -> dict[str, Fields]:
    """A sequence's boxes have no ids, so each goes by its members."""
    return {", ".join(outline.members(name)): box for name, box in outline.groups.items()}


def _item_differences(got: dict[str, Fields], wanted: dict[str, Fields]) -> Iterator[str]:
    for name in wanted | got:
        if name in got and name in wanted:
            yield from _field_differences(got[name], wanted[name], f'"{name}"', name)
        else:
            yield f'this change to "{name}"'


def _field_differences(got: Fields, wanted: Fields, what: str, name: str = "") -> Iterator[str]:
    def words(item: dict[str, Any]) -> list[str]:
        return plain(item.get("label", literal(name))).split()

    for key in changed_keys(got, wanted):
        # A `font-weight` in a style adds markup to whatever label is written.
        if key != "label" or words(got) != words(wanted):
            article = "this" if key in got or key in ("kind", "shape", "line") else "the"
            yield f"{article} {_KEY_NAMES.get(key, key.replace('_', ' '))} of {what}"
