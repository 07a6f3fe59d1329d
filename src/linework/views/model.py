"""A model as its views use it: its items in the long form, each with where it was written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from linework.diagnostics import Diagnostic
from linework.ir.document import Path
from linework.ir.graph.models import GraphDiagram, note_name
from linework.ir.parsed import Mention, Origin, ParsedDiagram

Data = dict[str, Any]

SECTIONS = ("classes", "nodes", "groups", "edges", "notes")
_NOT_INHERITED = {"id", "title", "subtitle", "description", "scene", "highlight"}


class ModelItem(NamedTuple):
    """A node, group, edge, note or class."""

    keys: Data
    origins: tuple[Origin, ...] = ()
    """Where it was declared, then each place that changes it."""
    own_path: Path | None = None
    """Where it is in the view's own long form, if the view adds or changes it."""

    def changed_by(self, later: ModelItem) -> ModelItem:
        keys = self.keys | later.keys
        if self.keys.get("class") and later.keys.get("class"):
            keys["class"] = list(dict.fromkeys([*self.keys["class"], *later.keys["class"]]))
        return ModelItem(keys, self.origins + later.origins, later.own_path or self.own_path)

    def with_keys(self, keys: Data) -> ModelItem:
        return ModelItem(keys, self.origins, self.own_path)


@dataclass(slots=True)
class SharedModel:
    settings: Data = field(default_factory=dict)
    """The top-level keys that a view inherits, such as `kind` and `direction`."""
    classes: dict[str, ModelItem] = field(default_factory=dict)
    nodes: dict[str, ModelItem] = field(default_factory=dict)
    groups: dict[str, ModelItem] = field(default_factory=dict)
    """Without their members, which `parents` has."""
    parents: dict[str, str] = field(default_factory=dict)
    """The group directly around each member, in the order of the members."""
    edges: list[ModelItem] = field(default_factory=list)
    """In a sequence, also its frames and other steps."""
    notes: list[ModelItem] = field(default_factory=list)
    hidden: frozenset[str] = frozenset()
    """The items that a view shows only if it names them."""
    attached: frozenset[str] = frozenset()
    """The items, such as volumes, that `hide` takes away with all that they are connected to."""
    relays: frozenset[str] = frozenset()
    """The nodes that only pass requests on. Where one is left out, edges go round it."""
    mentions: tuple[Mention, ...] = ()
    is_extracted: bool = False
    """Whether it comes from files that are not diagrams, and that change without the docs."""
    diagnostics: tuple[Diagnostic, ...] = ()

    def __contains__(self, name: object) -> bool:
        return name in self.nodes or name in self.groups

    def copy(self) -> SharedModel:
        """Its collections can be changed. The items are shared."""
        names = ("settings", "parents", *SECTIONS)
        return replace(self, **{name: getattr(self, name).copy() for name in names})

    def members(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {name: [] for name in self.groups}
        for member, group in self.parents.items():
            found[group].append(member)
        return found

    def ancestors(self, name: str) -> Iterator[str]:
        """The groups around an item, from the inside out."""
        while name in self.parents:
            yield (name := self.parents[name])

    def with_members(self, names: Iterable[str]) -> set[str]:
        """The names, and all that is inside the groups among them."""
        found = set(names)
        if pending := [name for name in found if name in self.groups]:
            members = self.members()
            while pending:
                inside = [each for each in members.get(pending.pop(), ()) if each not in found]
                found.update(inside)
                pending += inside
        return found

    def bypasses(self, names: Iterable[str]) -> list[ModelItem]:
        """For the relays among `names`, each edge to one as an edge to what lies behind it."""
        behind: dict[str, list[str]] = {name: [] for name in self.relays.intersection(names)}
        edges = [edge for edge in self.edges if "from" in edge.keys] if behind else []
        for edge in edges:
            behind.get(edge.keys["from"], []).append(edge.keys["to"])
        direct = {(edge.keys["from"], edge.keys["to"]) for edge in edges}
        found: dict[tuple[str, str], ModelItem] = {}
        for edge in edges:
            keys = {key: x for key, x in edge.keys.items() if key != "id"}
            for target in behind.get(keys["to"], ()):
                if (ends := (keys["from"], target)) not in direct:
                    label = found[ends].keys.get("label") if ends in found else None
                    labels = dict.fromkeys(filter(None, [label, keys.get("label")]))
                    own = {"to": target} | ({"label": "\n".join(labels)} if labels else {})
                    found[ends] = edge.with_keys(keys | own)
        return list(found.values())

    def with_ancestors(self, names: Iterable[str]) -> set[str]:
        return {each for name in names for each in (name, *self.ancestors(name))}


def shared_model(
    parsed: ParsedDiagram, file: str, places: Mapping[str, Origin] = {}
) -> SharedModel:
    """`file` holds the diagram. `places` overrules it for single items and their edges, by id."""
    diagram = parsed.diagram
    data = diagram.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    model = SharedModel({key: data[key] for key in data if key not in _NOT_INHERITED})
    if not isinstance(diagram, GraphDiagram):
        return model
    model.mentions = parsed.mentions

    def item(name: str, keys: Data) -> ModelItem:
        if name in parsed.origins:  # The model is itself a view.
            return ModelItem(
                keys, tuple(x._replace(file=x.file or file) for x in parsed.origins[name])
            )
        place = places.get(keys.get("from", name)) or Origin(
            file, *parsed.positions.get(name, (1, 1))
        )
        return ModelItem(keys, (Origin(place.file, place.line, place.column, name, keys),))

    classes, nodes, groups, edges, notes = (model.settings.pop(key, {}) for key in SECTIONS)
    model.classes = {name: ModelItem(keys) for name, keys in classes.items()}
    for name, keys in nodes.items():
        for row in keys.get("attributes", ()):
            row.setdefault("type", "")  # `name: x` alone would be read as a row called "name"
        model.nodes[name] = item(name, keys)
    for name, keys in groups.items():
        model.parents |= dict.fromkeys(keys.pop("nodes", ()), name)
        model.groups[name] = item(name, keys)
    names = iter(diagram.edges)
    for step in edges:
        inside = [next(names) for _ in edges_in([step])]
        model.edges.append(item(inside[0], step) if inside else ModelItem(step))
    model.notes = [item(note_name(index), note) for index, note in enumerate(notes)]
    return model


def steps_in(steps: Any) -> Iterator[Data]:
    """Each entry of `edges`, also inside a sequence's frames."""
    for step in steps if isinstance(steps, list) else ():
        yield step
        if "from" not in step:
            yield from steps_in(step.get("edges"))


def edges_in(steps: Any) -> Iterator[Data]:
    return (step for step in steps_in(steps) if "from" in step)


_NAMING_KEYS = ("from", "to", "over", "activate", "deactivate")
"""The keys of a step that hold an id, or a list of ids."""


def ids_in(steps: Any) -> list[str]:
    """The ids that the steps name, in order. Values of a wrong type are passed over."""
    values = (step[key] for step in steps_in(steps) for key in _NAMING_KEYS if key in step)
    names = (name for each in values for name in (each if isinstance(each, list) else [each]))
    return list(dict.fromkeys(name for name in names if isinstance(name, str)))
