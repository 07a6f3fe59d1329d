"""Expand the terse forms of nodes, groups and edges into the long form that the models describe.

    nodes:  id: Label | id: [items] | id: {...}     or a list of ids, or of mappings with `id`
    groups: id: [members] | id: {...}, whose `nodes` and `groups` may declare its members
    edges:  a -> b | a <-> b | a -- b | a <- b | a -> b -> c | a -> [b, c],
            each alone, with a label or {...}
    notes:  text | {...}          legend: true | [names] | {name: meaning}

Whatever has the wrong type is left as it is, for the models to report.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any, get_args

from linework import limits
from linework.ir import vocabulary as words
from linework.ir.document import Path
from linework.ir.expanded import Expanded
from linework.ir.shorthand import as_mapping, items_by_id, named_items, normalised
from linework.ir.spelling import ARROW, quoted

ARROW_ENDS = {"<->": {"tail": "arrow"}, "--": {"head": "none"}}

_STEP_WORDS = frozenset(
    ["activate", "deactivate", "note", "divider", "ref", *get_args(words.FrameKind)]
)
_LOOSE_ARROW = re.compile(r"<?[-=.]+>+|→")
_KEY = re.compile(r"[PFU]K", re.IGNORECASE)


def fits_beside_arrow(name: str) -> bool:
    """Whether `name -> other` would be read as an edge from just that name."""
    return name == name.strip() and not ARROW.search(f" {name} ")


class Expander:
    """Rewrites `out.data` in place. A kind with further terse forms overrides a method."""

    def __init__(self, out: Expanded, list_key: str) -> None:
        self.out, self.list_key = out, list_key

    def expand(self) -> None:
        data = self.out.data
        if "edges" in data:
            data["edges"] = self.steps(data["edges"], ("edges",), ("edges",))
        if "nodes" in data:
            written, data["nodes"] = data["nodes"], {}
            self.nodes(written)
        if "groups" in data:
            self._groups()
        if isinstance(data.get("notes"), list):
            data["notes"] = [as_mapping(note, text_key="text") for note in data["notes"]]
        if "legend" in data:
            for index, name in enumerate(data["legend"] if type(data["legend"]) is list else ()):
                self.out.origins["legend", str(name)] = ("legend", index)
            data["legend"] = _legend(data["legend"])
        if isinstance(data.get("numbered"), str | bool):
            flag = str(data["numbered"]).lower()
            data["numbered"] = {"true": 1, "yes": 1, "false": None, "no": None}.get(flag, flag)

    def nodes(self, written: Any) -> None:
        for name, value in items_by_id(self.out, written, "nodes"):
            self._node(name, value)

    def _node(self, name: str, value: Any) -> None:
        node = self.out.data.setdefault("nodes", {})[name] = as_mapping(value, self.list_key)
        if type(node.get("attributes")) is list:
            node["attributes"] = [attribute(row) for row in node["attributes"]]

    def _groups(self) -> None:
        written = items_by_id(self.out, self.out.data["groups"], "groups")
        groups = self.out.data["groups"] = {x: as_mapping(value, "nodes") for x, value in written}
        for name in list(groups):
            self._declare_members(name, groups[name])

    def _declare_members(self, name: str, group: dict[str, Any]) -> None:
        """Move what a group declares in place to the top level, and leave a list of its ids."""
        out, source = self.out, self.out.source_of(("groups", name))
        listed = group.get("nodes")
        if type(listed) is not dict and "groups" not in group:
            return
        members = group["nodes"] = list(listed) if type(listed) is list else []
        for key, written in ("nodes", listed), ("groups", group.pop("groups", None)):
            if written is None or (key == "nodes" and type(written) is list):
                continue
            for member, value, origin in named_items(out, written, (*source, key)):
                out.origins["groups", name, "nodes", len(members)] = origin
                members.append(member)
                if member in out.data["groups"] or member in out.data.get("nodes", ()):
                    if value is not None:  # With no value, it only names a member.
                        out.report(
                            origin, "reference.duplicate_id", f'"{member}" is declared twice'
                        )
                elif key == "groups" or _has_members(value):
                    out.origins["groups", member] = origin
                    out.data["groups"][member] = as_mapping(value, "nodes")
                    self._declare_members(member, out.data["groups"][member])
                else:
                    out.origins["nodes", member] = origin
                    self._node(member, value)

    def steps(self, written: Any, source: Path, target: Path) -> Any:
        """The entries of an `edges` that is at `source` as written, and at `target` in full."""
        out = self.out
        entries: list[tuple[Any, Path]]
        if type(written) is dict:
            entries = [({key: value}, source) for key, value in written.items()]
        elif type(written) is list:
            entries = [(entry, (*source, index)) for index, entry in enumerate(written)]
        else:
            return written
        steps: list[Any] = []
        for entry, origin in entries:
            if type(entry) is str:
                entry = _quoted_edge(entry, out.data.get("nodes"))
            if type(entry) is not dict or not entry:
                out.report(origin, "ir.invalid_edge", "this is not an edge", "write a -> b")
                continue
            first = next(iter(entry))
            if len(parts := ARROW.split(first)) > 1:
                made = _edges(out, entry, parts, origin)
                origin = (*origin, first) if len(entry) == 1 else origin
            elif len(entry) == 1 and first.lower() not in _STEP_WORDS:
                spaced = _LOOSE_ARROW.sub(" -> ", first, count=1) if len(first) < 200 else first
                spaced = " ".join(spaced.replace("：", ": ", 1).split())
                hint = f"write {spaced if ARROW.search(spaced) else 'a -> b'}"
                out.report((*origin, first), "ir.invalid_edge", f'"{first}" is not an edge', hint)
                continue
            else:
                made = self.step(entry, origin, (*target, len(steps)))
            for step in made:
                out.origins[*target, len(steps)] = origin
                steps.append(step)
        return steps

    def step(self, entry: dict[str, Any], origin: Path, target: Path) -> list[dict[str, Any]]:
        """What an entry with no arrow stands for: here, only an edge in the long form."""
        step = normalised(entry)
        if step.keys() & {"from", "to"} or _STEP_WORDS.union(["frame"]).isdisjoint(
            map(str.lower, entry)
        ):
            return [step]
        message = "frames, notes, dividers and activations among edges need a sequence"
        self.out.report(origin, "ir.invalid_edge", message, "add kind: sequence")
        return []


def _has_members(value: Any) -> bool:
    return type(value) is dict and any(key.lower() in ("nodes", "groups") for key in value)


def fanned(end: str, declared: Any = None) -> list[str]:
    """The ids at one end of an arrow: several for `[a, b]`, unless a node has that id."""
    names = declared if type(declared) in (dict, list) else ()
    is_a_list = end[:1] == "[" and end[-1] == "]" and ("," in end or end[1:-1].strip() in names)
    if not is_a_list or end in names:
        return [end]
    return [name for each in end[1:-1].split(",") if (name := each.strip().strip("\"'"))] or [end]


def attribute(row: Any) -> Any:
    """`name type PK, FK "comment"`, or the same with a colon after the name."""
    if type(row) is dict and len(row) == 1:
        [(name, rest)] = row.items()
        return attribute(f"_ {rest or ''}") | {"name": name} if type(rest) is not dict else row
    if type(row) is not str or not row.strip():
        return row
    head, _, comment = row.partition('"')
    name, *rest = head.split() or [""]
    keys: list[str] = []
    while rest and all(_KEY.fullmatch(key) for key in rest[-1].rstrip(",").split(",")):
        keys[:0] = rest.pop().rstrip(",").upper().split(",")
    kind, comment = " ".join(rest), comment.removesuffix('"')
    return {"name": name.removesuffix(":"), "type": kind, "keys": keys, "comment": comment}


def _quoted_edge(text: str, declared: Any) -> dict[str, Any]:
    """`"a -> b: label"` as one string, as JSON invites, unless `b: label` is a node's id."""
    ends, colon, label = text.partition(": ")
    is_an_id = type(declared) is dict and ARROW.split(text)[-1].strip() in declared
    return {ends: label} if colon and ARROW.search(ends) and not is_an_id else {text: None}


def _edges(out: Expanded, entry: dict[str, Any], parts: list[str], origin: Path) -> list[Any]:
    (key, value), *beside = entry.items()
    if type(value) is list:
        text = f"[{', '.join(map(str, value))}]"
        message = 'YAML reads "[" as the start of a list'
        out.report((*origin, key), "yaml.needs_quotes", message, f"write {key}: {quoted(text)}")
        value = text
    options = as_mapping(value) | normalised(dict(beside))
    for end in ("from", "to"):
        if options.pop(end, None) is not None:
            out.report((*origin, key), "ir.invalid_edge", f'the arrow already gives "{end}"')
    ends = [fanned(end.strip(), out.data.get("nodes")) for end in parts[::2]]
    limits.require(sum(len(a) * len(b) for a, b in pairwise(ends)), limits.EDGES, "edges")
    return [
        {"from": b if arrow == "<-" else a, "to": a if arrow == "<-" else b}
        | ARROW_ENDS.get(arrow, {})
        | options
        for (before, after), arrow in zip(pairwise(ends), parts[1::2], strict=True)
        for a in before
        for b in after
    ]


def _legend(written: Any) -> Any:
    if str(written).lower() in ("true", "yes"):
        return True
    if str(written).lower() in ("false", "no"):
        return {}
    if type(written) is list and all(type(name) is str for name in written):
        written = dict.fromkeys(written)
    if type(written) is not dict:
        return written
    return {name: meaning or "" for name, meaning in written.items()}
