"""Edits of the edges and notes in a source, and the index of items that they keep current."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from linework.ir.document import Document
from linework.ir.edit import items
from linework.ir.edit.items import WrittenEdge
from linework.ir.edit.operations import FROM_TEMPLATE, EditError, Op, unknown
from linework.ir.edit.settings import add_key
from linework.ir.edit.tree import Branch, Entry, Tree
from linework.ir.graph.models import GraphDiagram
from linework.ir.graph.references import PSEUDO_STATES, edge_paths
from linework.ir.graph.shorthand import ARROW, fits_beside_arrow
from linework.ir.markup import plain


class EdgeEditor:
    def __init__(self, tree: Tree, document: Document, diagram: GraphDiagram) -> None:
        self.root, self.has_branches = tree.root, diagram.has_branches
        self.list_key = diagram.list_key
        self.is_template = bool(tree.root.get("template"))
        own = diagram.expand(document)
        placed = {path: tree.at(origin) for path, origin in own.origins.items()}
        self.nodes = {name: placed.get(("nodes", name)) for name in diagram.nodes}
        """With None for those that are implied."""
        self.groups = {name: placed.get(("groups", name)) for name in diagram.groups}
        self.gone: set[str] = set()
        self.parents = dict(diagram.parents)
        self.edges = {
            n: WrittenEdge(e.source, e.target, e.label, e.id) for n, e in diagram.edges.items()
        }
        self.order = list(self.edges.values())
        self._place_edges([placed[path] for path in edge_paths(own)])
        notes = self.root.get("notes")
        written = list(notes.value.entries) if notes and notes.value else []
        entries = [None] * (len(diagram.notes) - len(written)) + written
        self.notes: dict[int, Entry | None] = dict(enumerate(entries, 1))
        self.aims: dict[Entry, str | WrittenEdge] = {
            entry: self.edges.get(name, name)
            for entry, note in zip(entries, diagram.notes, strict=True)
            if entry and note.target and (name := diagram.find(note.target))
        }

    @property
    def _edges_declare(self) -> bool:
        """Whether an edge may name a node that stands nowhere else."""
        nodes = self.root.get("nodes")
        return not self.is_template and (not nodes or nodes.value is None)

    def _place_edges(self, entries: list[Entry]) -> None:
        """A template's edges come first, and the author's own after them."""
        branches = set(self.nodes.values())
        chains: dict[Entry, list[WrittenEdge]] = defaultdict(list)
        for link, entry in zip(self.order[len(self.order) - len(entries) :], entries, strict=True):
            if entry not in branches and entry.holder is not self.root:
                outer = entry.holder.owner
                link.entry = outer if entry.key and outer and outer.key is None else entry
                chains[link.entry].append(link)
        for chain in chains.values():
            for link in chain if len(chain) > 1 else ():
                link.chain = chain

    def _section(self, key: str) -> Branch:
        entry = self.root.get(key) or add_key(self.root, key)
        if not isinstance(entry.value, Branch):
            entry.value = Branch(key in ("nodes", "groups"), entry, flow=self.root.flow)
        return entry.value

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
        link = self._add_edge(name, values) if op == "add" else self._link(name)
        if op == "remove":
            self._cut(link)
            return
        self._require_written(link)
        ends = values.pop("from", link.source), values.pop("to", link.target)
        for end in ends:
            self._require_end(end)
        if ends != (link.source, link.target):
            self._require_arrowless(*ends)
            link.connect(*ends)
        if values:
            link.update(values)
        link.label = plain(values.get("label", link.label) or "")
        link.id = values.get("id", link.id) or None
        short = f"{link.source} -> {link.target}"
        self.edges.setdefault(link.id or (f"{short}: {link.label}" if link.label else short), link)

    def _add_edge(self, name: str, values: dict[str, Any]) -> WrittenEdge:
        if len(parts := ARROW.split(name.partition(": ")[0])) == 3:
            left, arrow, right = (part.strip() for part in parts)
            if label := name.partition(": ")[2]:
                values.setdefault("label", label)
        else:
            left, arrow, right = values.pop("from", None), "->", values.pop("to", None)
            values |= {"id": name} if name else {}
        for end in left, right:
            self._require_end(end)
        self._require_arrowless(left, right)
        link = WrittenEdge(right, left) if arrow == "<-" else WrittenEdge(left, right)
        holder, at, place = self._section("edges"), None, len(self.order)
        for step, key in enumerate(("before", "after")):
            if (beside := values.pop(key, None)) is not None:
                other = self._link(beside)
                other.unchain()
                entry = self._require_written(other)
                holder, at = entry.holder, entry.holder.entries.index(entry) + step
                place = self.order.index(other) + step
        link.entry = items.append(holder, f"{left} {arrow} {right}", at)
        link.connect(link.source, link.target)
        self.order.insert(place, link)
        return link

    def _link(self, name: str) -> WrittenEdge:
        if (link := self.edges.get(name)) and link in self.order:
            return link
        alike = [x for x in self.order if f"{x.source} -> {x.target}" == name]
        names = [key for key, x in self.edges.items() if x in (alike or self.order)]
        if len(alike) > 1:
            raise EditError(f'"{name}" could be any of: {", ".join(map(repr, names[:10]))}')
        if not alike:
            raise unknown("edge", name, names)
        return alike[0]

    def _require_written(self, link: WrittenEdge) -> Entry:
        if link.entry is None:
            why = "can only be changed by giving the whole source"
            if self.is_template:
                why = FROM_TEMPLATE
            elif self.has_branches:
                why = "is a branch; change the node at its end"
            raise EditError(f'"{link.source} -> {link.target}" {why}')
        return link.entry

    def _cut(self, link: WrittenEdge) -> None:
        link.unchain()
        self._require_written(link).remove()
        self.order.remove(link)
        self._drop_notes(link)

    def _drop_notes(self, aim: str | WrittenEdge) -> None:
        for number in [n for n, note in self.notes.items() if note and self.aims.get(note) == aim]:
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
            raise EditError(f"note {number} {FROM_TEMPLATE}")
        if op == "remove" or "target" in values:
            self.aims.pop(note, None)
        if op == "remove":
            note.remove()
            del self.notes[number]
            return
        if (aim := values.get("target")) is not None:
            is_box = aim in self.nodes or aim in self.groups
            is_edge = not is_box and (aim in self.edges or ARROW.search(aim))
            if not (is_box or is_edge):
                raise unknown("node, group or edge", aim, [*self.nodes, *self.groups, *self.edges])
            self.aims[note] = aim if is_box else self._link(aim)
        items.update(note, values, "text")
