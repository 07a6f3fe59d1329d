"""A mind map's model, and its terse form: a node's list holds its branches."""

from __future__ import annotations

from typing import Any, NamedTuple

from linework import limits
from linework.ir.document import Path
from linework.ir.graph.models import LAYERED_KEYS, GraphDiagram
from linework.ir.graph.shorthand import Expander
from linework.ir.naming import Namer
from linework.ir.schema import Schema
from linework.ir.shorthand import as_mapping, named_items

Data = dict[str, Any]


class Branch(NamedTuple):
    """A node in its place in the tree."""

    name: str
    parent: int
    """The index of the branch that it grows on."""
    edge: str | None


class _BranchExpander(Expander):
    def nodes(self, written: Any) -> None:
        self._branches(Namer(self.out.data["nodes"]), written, ("nodes",), None, 0)

    def _branches(
        self, namer: Namer, written: Any, source: Path, trunk: str | None, depth: int
    ) -> None:
        out, nodes = self.out, self.out.data["nodes"]
        limits.require(depth, limits.NESTING, "levels of nesting", *out.document.position(source))
        for text, value, origin in named_items(out, written, source):
            node = as_mapping(value, "branches")
            name = text
            if name in nodes:  # the same words may grow on several branches
                name = namer.unused(f"{trunk}/{text}" if trunk else text)
                node.setdefault("label", text)
            nodes[name] = node
            out.origins["nodes", name] = origin
            limits.require(len(nodes), limits.NODES, "nodes", *out.document.position(origin))
            if trunk is not None and type(edges := out.data.setdefault("edges", [])) is list:
                out.origins["edges", len(edges)] = origin
                edges.append({"from": trunk, "to": name})
            if "branches" in node:
                below = (*origin, "branches") if type(value) is dict else origin
                self._branches(namer, node.pop("branches"), below, name, depth + 1)


class MindMap(GraphDiagram):
    """Branches around a centre. A node that is a list is its branches."""

    list_key = "branches"
    has_branches = True
    can_pin = False
    undrawn = LAYERED_KEYS
    expander = _BranchExpander

    @property
    def falls_back_to_layers(self) -> bool:
        return self.tree() is None

    def tree(self) -> list[Branch] | None:
        """Parents before children, or None if there are groups or cross links."""
        return None if self.groups else _tree(self)

    def shorten(self, data: Data) -> None:
        nested = _nested(data.get("nodes", {}), data.get("edges", []))
        if nested:
            data["nodes"] = {}  # keeps the key's place
            data.pop("edges", None)
        super().shorten(data)
        if nested:
            data["nodes"] = nested

    @classmethod
    def extend_schema(cls, keys: Schema, definitions: dict[str, Schema]) -> None:
        super().extend_schema(keys, definitions)
        branches = {"type": "array", "description": "The nodes that grow on this one."}
        definitions["Node"]["properties"]["branches"] = branches


def _tree(diagram: MindMap) -> list[Branch] | None:
    """None if the edges form a cycle. A node that is joined to nothing hangs on the centre."""
    neighbours: dict[str, list[tuple[str, str]]] = {name: [] for name in diagram.nodes}
    for name, edge in diagram.edges.items():
        neighbours[edge.source].append((edge.target, name))
        neighbours[edge.target].append((edge.source, name))
    targets = {edge.target for edge in diagram.edges.values()}
    sources = [name for name in diagram.nodes if name not in targets and neighbours[name]]
    places: list[Branch] = []
    seen: set[str] = set()
    # The first node is the centre, unless it is a mere leaf of a tree that starts elsewhere.
    starts_elsewhere = len(sources) == 1 and len(next(iter(neighbours.values()))) < 2
    for root in [*(sources if starts_elsewhere else ()), *diagram.nodes]:
        if root in seen:
            continue
        index = len(places)
        places.append(Branch(root, 0, None))
        seen.add(root)
        while index < len(places):
            for other, line in neighbours[places[index].name]:
                if line == places[index].edge:
                    continue
                if other in seen:
                    return None
                seen.add(other)
                places.append(Branch(other, index, line))
            index += 1
    return places


def _nested(nodes: Data, edges: list[Data]) -> Data | None:
    """A mind map as nested branches, if that gives back the same nodes and edges, in order."""
    from linework.ir.graph.terse import terse_item

    names = list(nodes)
    if not names or len(edges) != len(names) - 1:
        return None
    children: dict[str, list[str]] = {name: [] for name in names}
    path = names[:1]
    for name, edge in zip(names[1:], edges, strict=True):
        if len(edge) > 2 or edge.get("to") != name or edge["from"] not in path or len(path) > 30:
            return None
        path[path.index(edge["from"]) + 1 :] = [name]
        children[edge["from"]].append(name)

    def branch(name: str) -> Any:
        below = [branch(child) for child in children[name]]
        value = terse_item(nodes[name] | ({"branches": below} if below else {}), "branches")
        if name == "id" and isinstance(value, str):  # `id: x` would declare the node x
            value = {"label": value}
        return name if value is None else {name: value}

    root = branch(names[0])
    return root if isinstance(root, dict) else {root: None}
