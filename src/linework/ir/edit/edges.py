"""Edits of the edges and notes in a source, and the index of items that they keep current."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from linework.ir.document import Document
from linework.ir.edit import items
from linework.ir.edit.items import WrittenEdge
from linework.ir.edit.operations import (
    FROM_TEMPLATE,
    EditError,
    NeedsConversion,
    Neighbour,
    Op,
    take_neighbour,
    unknown,
)
from linework.ir.edit.settings import add_key
from linework.ir.edit.tree import Collection, Entry, SyntaxTree
from linework.ir.graph.models import GraphDiagram
from linework.ir.graph.references import PSEUDO_STATES, edge_paths
from linework.ir.graph.shorthand import fits_beside_arrow
from linework.ir.markup import plain
from linework.ir.spelling import ARROW


class EdgeEditor:
    def __init__(self, tree: SyntaxTree, document: Document, diagram: GraphDiagram) -> None:
        self.root, self.has_branches = tree.root, diagram.has_branches
        self.list_key = diagram.list_key
        self.is_template = bool(tree.root.get("template") or tree.root.get("from"))
        """Whether some of its items are written elsewhere, in a template or in a view's model."""
        own = diagram.expand(document)
        placed = {path: tree.at(origin) for path, origin in own.origins.items()}
        self.nodes = {name: placed.get(("nodes", name)) for name in diagram.nodes}
        """With None for those that are implied."""
        self.groups = {name: placed.get(("groups", name)) for name in diagram.groups}
        self.gone: set[str] = set()
        self.parents = dict(diagram.parents)
        self.edges = {
            n: WrittenEdge(e.source, e.target, e.label, e.id, columns=(e.from_column, e.to_column))
            for n, e in diagram.edges.items()
        }
        self.order = list(self.edges.values())
        self._place_edges([placed[path] for path in edge_paths(own)])
        notes = self.root.get("notes")
        written = list(notes.value.entries) if notes and notes.value else []
        entries = [None] * (len(diagram.notes) - len(written)) + written
        self.notes: dict[int, Entry | None] = dict(enumerate(entries, 1))
        self.targets: dict[Entry, str | WrittenEdge] = {
            entry: self.edges.get(name, name)
            for entry, note in zip(entries, diagram.notes, strict=True)
            if entry and note.target and (name := diagram.find(note.target))
        }

    @property
    def _edges_declare(self) -> bool:
        """Whether an edge may name a node that stands nowhere else."""
        nodes = self.root.get("nodes")
        is_declared = (nodes and nodes.value is not None) or any(map(self._is_in_place, self.nodes))
        return not (self.is_template or is_declared)

    def _is_in_place(self, name: str) -> bool:
        """Whether a node or group is declared inside its group."""
        entry = self.nodes.get(name) or self.groups.get(name)
        section = entry and items.whole(entry).holder.owner
        is_nested = section is not None and section.holder is not self.root
        return is_nested and name in self.parents and not self.has_branches

    def _place_edges(self, entries: list[Entry]) -> None:
        """A template's edges come first, and the author's own after them."""
        branches = set(self.nodes.values())
        chains: dict[Entry, list[WrittenEdge]] = defaultdict(list)
        for edge, entry in zip(self.order[len(self.order) - len(entries) :], entries, strict=True):
            if entry not in branches and entry.holder is not self.root:
                outer = entry.holder.owner
                edge.entry = outer if entry.key and outer and outer.key is None else entry
                chains[edge.entry].append(edge)
        for chain in chains.values():
            for edge in chain if len(chain) > 1 else ():
                edge.chain = chain

    def _section(self, key: str) -> Collection:
        entry = self.root.get(key) or add_key(self.root, key)
        if not isinstance(entry.value, Collection):
            entry.value = Collection(key in ("nodes", "groups"), entry, flow=self.root.flow)
        return entry.value

    def _split(self, end: Any) -> tuple[Any, str | None]:
        """The node and the column of `table.column`. Reading the result checks the column."""
        if isinstance(end, str) and end not in self.nodes and end not in self.groups:
            table, _, column = end.rpartition(".")
            if column and self.nodes.get(table):
                return table, column
        return end, None

    def _require_end(self, name: Any) -> None:
        if not isinstance(name, str) or not name:
            raise EditError('an edge needs "from" and "to", each the id of a node or group')
        if name in self.nodes or name in self.groups:
            return
        if name not in PSEUDO_STATES and not self._edges_declare:
            raise unknown("node", name, [*self.nodes, *self.groups])
        self.nodes[name] = None
        self._require_arrowless(name)

    def _require_arrowless(self, *names: str) -> None:
        for name in names:
            if not fits_beside_arrow(name):
                raise EditError(f'"{name}" cannot stand beside an arrow; rename it first')

    def _edge(self, op: Op, name: str, values: dict[str, Any]) -> None:
        edge = self._add_edge(name, values) if op == "add" else self._edge_named(name)
        if op == "remove":
            self._cut(edge)
            return
        self._require_written(edge)
        neighbour = take_neighbour(values)
        ends, columns = [edge.source, edge.target], [*edge.columns]
        for side, key in enumerate(("from", "to")):
            end, column = self._split(values.pop(key, ends[side]))
            if column or end != ends[side]:
                ends[side], columns[side] = end, column
            columns[side] = values.pop(f"{key}_column", columns[side])
            self._require_end(end)
        if (*ends, *columns) != (edge.source, edge.target, *edge.columns):
            self._require_arrowless(*ends)
            edge.connect(ends[0], ends[1], tuple(columns))
        if values:
            edge.update(values)
        if neighbour:
            self._move_edge(edge, neighbour)
        edge.label = values.get("label", edge.label) or ""
        edge.id = values.get("id", edge.id) or None
        short = edge.ends
        self.edges.setdefault(
            edge.id or (f"{short}: {plain(edge.label)}" if edge.label else short), edge
        )

    def _add_edge(self, name: str, values: dict[str, Any]) -> WrittenEdge:
        if len(parts := ARROW.split(name.partition(": ")[0])) == 3:
            left, arrow, right = (part.strip() for part in parts)
            if label := name.partition(": ")[2]:
                values.setdefault("label", label)
        else:
            left, arrow, right = values.pop("from", None), "->", values.pop("to", None)
            values |= {"id": name} if name else {}
        ends, columns = zip(
            *map(self._split, (right, left) if arrow == "<-" else (left, right)), strict=True
        )
        for end in ends:
            self._require_end(end)
        self._require_arrowless(left, right)
        edge = WrittenEdge(*ends)
        holder, at, place = self._section("edges"), None, len(self.order)
        if neighbour := take_neighbour(values):
            other = self._edge_named(neighbour.name)
            entry = self._step_beside(other, neighbour.is_after)
            holder, at = entry.holder, entry.holder.entries.index(entry) + neighbour.is_after
            place = self.order.index(other) + neighbour.is_after
        edge.entry = items.append(holder, f"{left} {arrow} {right}", at)
        edge.connect(edge.source, edge.target, columns)
        self.order.insert(place, edge)
        return edge

    def _step_beside(self, edge: WrittenEdge, is_after: bool) -> Entry:
        """The entry next to which something goes, to come before or after an edge."""
        edge.unchain()
        entry = self._require_written(edge)
        return items.with_activations(entry)[-1] if is_after else entry

    def _move_edge(self, edge: WrittenEdge, neighbour: Neighbour) -> None:
        if (other := self._edge_named(neighbour.name)) is edge:
            return
        edge.unchain()
        steps = items.with_activations(self._require_written(edge))
        beside, is_after = self._step_beside(other, neighbour.is_after), neighbour.is_after
        if beside.holder.is_mapping != steps[0].holder.is_mapping:
            raise EditError("an edge cannot move between a list and a mapping of edges")
        for step in steps:
            step.move_beside(beside, after=is_after)
            beside, is_after = step, True
        self.order.remove(edge)
        self.order.insert(self.order.index(other) + neighbour.is_after, edge)

    def _edge_named(self, name: str) -> WrittenEdge:
        if (edge := self.edges.get(name)) and edge in self.order:
            return edge
        alike = [x for x in self.order if name in (x.ends, f"{x.source} -> {x.target}")]
        names = [key for key, x in self.edges.items() if x in (alike or self.order)]
        if len(alike) > 1:
            raise EditError(f'"{name}" could be any of: {", ".join(map(repr, names[:10]))}')
        if not alike:
            raise unknown("edge", name, names)
        return alike[0]

    def _require_written(self, edge: WrittenEdge) -> Entry:
        if edge.entry is None:
            why = "can only be changed by giving the whole source"
            if self.is_template:
                why = FROM_TEMPLATE
            elif self.has_branches:
                why = "is a branch; change the node at its end"
            error = NeedsConversion if self.is_template else EditError
            raise error(f'"{edge.source} -> {edge.target}" {why}')
        return edge.entry

    def _cut(self, edge: WrittenEdge) -> None:
        others = (x for x in edge.chain or () if x is not edge)
        edge.unchain(next((x for x in others if self.gone.isdisjoint((x.source, x.target))), None))
        self._require_written(edge).remove()
        self.order.remove(edge)
        self._drop_notes(edge)

    def _drop_notes(self, target: str | WrittenEdge) -> None:
        for number in [
            n for n, note in self.notes.items() if note and self.targets.get(note) == target
        ]:
            self._note("remove", str(number), {})

    def _note(self, op: Op, name: str, values: dict[str, Any]) -> None:
        if op == "add":
            if not values.get("text"):
                raise EditError('a note needs "text"')
            number = max(self.notes, default=0) + 1
            self.notes[number] = self._section("notes").add(None, values["text"])
        else:
            digits = re.fullmatch(r"\(?(?:note )?([0-9]{1,6})\)?", name)
            if (number := int(digits[1]) if digits else 0) not in self.notes:
                raise unknown("note", name, [f"(note {n})" for n in self.notes])
        if not (note := self.notes[number]):
            raise NeedsConversion(f"note {number} {FROM_TEMPLATE}")
        if op == "remove" or "target" in values:
            self.targets.pop(note, None)
        if op == "remove":
            note.remove()
            del self.notes[number]
            return
        if (target := values.get("target")) is not None:
            is_node_or_group = target in self.nodes or target in self.groups
            is_edge = not is_node_or_group and (target in self.edges or ARROW.search(target))
            if not (is_node_or_group or is_edge):
                raise unknown(
                    "node, group or edge", target, [*self.nodes, *self.groups, *self.edges]
                )
            self.targets[note] = target if is_node_or_group else self._edge_named(target)
        items.update(note, values, "text")
