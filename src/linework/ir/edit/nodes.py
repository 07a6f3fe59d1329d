"""Edits of the nodes and groups in a source."""

from __future__ import annotations

from typing import Any

from linework.ir.edit import items
from linework.ir.edit.edges import EdgeEditor
from linework.ir.edit.items import WrittenEdge
from linework.ir.edit.operations import (
    FROM_TEMPLATE,
    EditError,
    NeedsConversion,
    Neighbour,
    Op,
    Target,
    take_neighbour,
    unknown,
)
from linework.ir.edit.rows import entry_at, reorder_in_rows, replace_in_rows
from linework.ir.edit.tree import Collection, Entry, data_of
from linework.ir.graph.references import PSEUDO_STATES
from linework.ir.graph.shorthand import fits_beside_arrow

_NAMING_KEYS = frozenset(["over", "left_of", "right_of", "activate", "deactivate"])


class NodeEditor(EdgeEditor):
    def _node_or_group(self, op: Op, name: str, target: Target, values: dict[str, Any]) -> None:
        known = self.nodes if target == "node" else self.groups
        if op == "add":
            name = name or str(values.pop("id", ""))
            self._require_free(name)
            trunk = values.pop("in", None) if self.has_branches and target == "node" else None
            is_bare = target == "node" and not (values or self.has_branches or ":" in name)
            if is_bare and self._edges_declare:
                known[name] = None  # an edge may yet imply it; if none does, `finish` declares it
            else:
                holder = self._branches(trunk) if trunk else self._holder(target)
                known[name] = items.append(holder, name)
            if trunk:
                self.order.append(WrittenEdge(trunk, name))
        elif name not in known:
            raise unknown(target, name, known)
        if op == "remove":
            self._remove(name)
            return
        if self.has_branches and values.get("in") in self.nodes:
            self._graft(name, values.pop("in"))
        if "in" in values:
            self._move(name, values.pop("in"))
        members = values.pop("nodes") or [] if target == "group" and "nodes" in values else None
        new, neighbour = values.pop("id", None), take_neighbour(values)
        if values:
            entry = items.keyed(self._entry(name))
            items.update(entry, values, "label", self._list_key(name))
            known[name] = items.bare(entry)
        if members is not None:
            self._fill(name, members)
        if neighbour and neighbour.name != name:
            self._reorder(name, neighbour)
        if new is not None and new != name:
            self._rename(name, new)

    def _list_key(self, name: str) -> str:
        return "nodes" if name in self.groups else self.list_key

    def _require_free(self, name: str) -> None:
        if not (name and fits_beside_arrow(name)):
            raise EditError(f'"{name}" cannot be an id: give a word or words, with no arrow')
        if name in self.nodes or name in self.groups or any(x.id == name for x in self.order):
            raise EditError(f'"{name}" exists already; use "set" to change it')
        self.gone.discard(name)

    def _holder(self, target: str) -> Collection:
        if target == "node" and self._edges_declare:
            self._declare()
        return self._section(f"{target}s")

    def _declare(self) -> None:
        """Once there is a `nodes`, edges no longer declare their ends."""
        section = self._section("nodes")
        self.nodes |= {x: section.add(x) for x in self.nodes if x not in PSEUDO_STATES}

    def _entry(self, name: str) -> Entry:
        """Where an item is declared, which it is from now on."""
        known = self.nodes if name in self.nodes else self.groups
        holder = None if known[name] else self._holder("node" if name in self.nodes else "group")
        if holder and not known[name]:
            entry = known[name] = items.keyed(items.append(holder, name))
            if name in PSEUDO_STATES and not self.is_template:
                entry.put({"label": "", "shape": PSEUDO_STATES[name]})
        declared = known[name]
        assert declared is not None
        return declared

    def _list(self, name: str) -> Collection:
        """A group's members, or a mind map node's branches."""
        entry, key = items.keyed(self._entry(name)), self._list_key(name)
        (self.nodes if name in self.nodes else self.groups)[name] = entry
        if entry.value is not None and not items.is_list(entry.value):
            keys = items.options(entry)
            entry = keys.get(key) or keys.add(key)
        if entry.value is None:
            entry.put([])
        return entry.value  # type: ignore[no-any-return]

    def _branches(self, trunk: str) -> Collection:
        if trunk not in self.nodes:
            raise unknown("node", trunk, self.nodes)
        return self._list(trunk)

    def _graft(self, name: str, trunk: str) -> None:
        """Move a mind map's node, with all that grows on it, to another branch."""
        stems = {edge.target: edge for edge in reversed(self.order)}
        above, seen = trunk, set()
        while above != name and above in stems and above not in seen:
            seen.add(above)
            above = stems[above].source
        if above == name:
            raise EditError(f'"{trunk}" grows on "{name}", so "{name}" cannot grow on it')
        stem = stems.get(name)
        if stem and (stem.entry or stem.source == trunk):
            if stem.source != trunk:
                stem.connect(trunk, name, stem.columns)
            return
        if self.is_template:
            raise NeedsConversion(f'the place of "{name}" {FROM_TEMPLATE}')
        entry, holder = items.whole(self._entry(name)), self._branches(trunk)
        old = entry.holder
        if holder.written is None and not holder.entries and holder.owner:
            holder.is_mapping = entry.holder.is_mapping
            holder.flow = entry.holder.flow or holder.owner.holder.flow
        if entry.holder.is_mapping == holder.is_mapping:
            entry.move_into(holder)
        else:
            own = items.keyed(self._entry(name))
            key, data = own.key or name, data_of(own.value)
            entry.remove()
            self.nodes[name] = moved = items.keyed(items.append(holder, key))
            moved.put(data)
            self.nodes[name] = items.bare(moved)
        if stem and not old.entries and old.owner and old.owner.key == stem.source:
            old.owner.value = None
            self.nodes[stem.source] = items.bare(old.owner)
        self.order = [*(x for x in self.order if x is not stem), WrittenEdge(trunk, name)]

    def _move(self, name: str, group: str | None) -> None:
        if group is not None and group not in self.groups:
            raise unknown("group", group, self.groups)
        if (old := self.parents.get(name)) == group:
            return
        was_in_rows = self._give_cells(name, ".")
        if was_in_rows and name not in self.gone:
            self._entry(name)  # its cells may have been all that declared it
        is_in_place = self._is_in_place(name)
        if old is not None:
            if not is_in_place and (not was_in_rows or self._is_listed(old, name)):
                self._member(old, name).remove()
            del self.parents[name]
        members = None if group is None else self._list(group)
        if members and members.is_mapping and self.nodes.get(name):
            self._redeclare(name, members)
        else:
            if is_in_place:
                self._redeclare(name, self._section("nodes" if name in self.nodes else "groups"))
            if members:
                items.append(members, name)
        if group is not None:
            self.parents[name] = group

    def _redeclare(self, name: str, holder: Collection) -> None:
        """Move an item's declaration to the end of a mapping or list."""
        known, entry = self.nodes if name in self.nodes else self.groups, self._entry(name)
        if entry.key == name and items.whole(entry) is entry and holder.is_mapping:
            entry.move_into(holder)
            return
        data = data_of(entry.value) if entry.key or items.is_mapping(entry.value) else None
        if entry.key is None and isinstance(data, dict):
            data = {key: value for key, value in data.items() if key != "id"}
        items.drop(entry)
        moved = items.keyed(items.append(holder, name))
        moved.put(data)
        known[name] = items.bare(moved)

    def _reorder(self, name: str, neighbour: Neighbour) -> None:
        """Layout follows the order in which nodes are declared, and a grid that of its members."""
        other, after = neighbour
        if other not in self.nodes and other not in self.groups:
            raise unknown("node or group", other, [*self.nodes, *self.groups])
        if self.is_template:
            raise NeedsConversion(f'the place of "{name}" {FROM_TEMPLATE}')
        if reorder_in_rows(entry_at(self._keys_around(name), "rows"), name, other, after=after):
            return
        if (group := self.parents.get(name)) and group == self.parents.get(other):
            member, beside_member = self._member(group, name), self._member(group, other)
            if member.holder is beside_member.holder:
                member.move_beside(beside_member, after=after)
        if name in self.groups and other in self.groups:
            self._declare_beside(name, other, after)
        # A group stands where its nodes do.
        if beside := self._nodes_in(other):
            other = beside[-1 if after else 0]
            for node in [x for x in self._nodes_in(name) if x not in beside]:
                self._declare_beside(node, other, after)
                other, after = node, True

    def _nodes_in(self, name: str) -> list[str]:
        """The node itself, or those in a group at any depth, in the order of the source."""

        def is_inside(item: str | None) -> bool:
            for _ in range(len(self.groups) + 1):  # an earlier edit may have made a cycle
                if item in (name, None):
                    break
                item = self.parents.get(item or "")
            return item == name

        return [node for node in self.nodes if is_inside(node)]

    def _declare_beside(self, name: str, other: str, after: bool) -> None:
        known = self.nodes if name in self.nodes else self.groups
        if other in PSEUDO_STATES and not known[other]:
            raise EditError(f'"{other}" has no place in the order; name another neighbour')
        entry, beside = items.whole(self._entry(name)), items.whole(self._entry(other))
        if entry.holder is not beside.holder and self.has_branches:
            raise EditError(f'"{name}" and "{other}" are on different branches')
        # To move a declaration into or out of a group would change the group's members.
        is_fixed = entry.holder is not beside.holder and any(map(self._is_in_place, (name, other)))
        if entry.holder.is_mapping == beside.holder.is_mapping and not is_fixed:
            entry.move_beside(beside, after=after)
        order = [x for x in known if x != name]
        order.insert(order.index(other) + after, name)
        for each in order:
            known[each] = known.pop(each)

    def _member(self, group: str, name: str) -> Entry:
        if self._is_in_place(name):
            return items.whole(self._entry(name))
        for entry in self._list(group).entries:
            if (entry.key or entry.value) == name:
                return entry
        raise NeedsConversion(f'the place of "{name}" in "{group}" {FROM_TEMPLATE}')

    def _keys_around(self, name: str) -> object:
        """Those of the item's group, or else of the diagram."""
        group = self.groups.get(self.parents.get(name, ""))
        return group.value if group else self.root

    def _give_cells(self, name: str, new: str) -> bool:
        return replace_in_rows(entry_at(self._keys_around(name), "rows"), name, new)

    def _is_listed(self, group: str, name: str) -> bool:
        """In a block diagram, a cell is enough to make it a member."""
        has_list = entry_at(self._keys_around(name), "nodes")
        return bool(has_list) and any(x.value == name for x in self._list(group).entries)

    def _fill(self, group: str, members: Any) -> None:
        if not isinstance(members, list) or not all(isinstance(x, str) for x in members):
            raise EditError('"nodes" must be a list of ids')
        for name in [x for x, parent in self.parents.items() if parent == group]:
            self._move(name, group if name in members else None)
        for name in members:
            self._require_end(name)
            self._move(name, group)

    def _remove(self, name: str) -> None:
        """Its edges, notes and branches go with it. A group's members stay."""
        self.gone.add(name)
        for edge in [x for x in self.order if name in (x.source, x.target)]:
            if edge.entry or not self.has_branches:
                self._cut(edge)
            elif edge in self.order:
                self.order.remove(edge)
                if edge.source == name:
                    self._remove(edge.target)
        for member in [x for x, parent in self.parents.items() if parent == name]:
            self._move(member, self.parents.get(name))
        if self._is_in_place(name):
            del self.parents[name]
        self._move(name, None)
        self._give_cells(name, ".")
        for mention, step in self._mentions(name):
            is_one_of_several = mention.key is None and len(mention.holder.entries) > 1
            (mention if is_one_of_several else step).remove()
        self._drop_notes(name)
        if entry := (self.nodes if name in self.nodes else self.groups).pop(name):
            items.drop(entry)

    def _rename(self, old: str, new: str) -> None:
        self._require_free(new)
        self.gone.add(old)
        is_listed = old in self.parents and not self._is_in_place(old)
        known = self.nodes if old in self.nodes else self.groups
        # An edge cannot imply a renamed start or end, nor an id with a colon.
        if entry := self._entry(old) if old in PSEUDO_STATES or ":" in new else known[old]:
            items.rename(entry, new)
            if entry.key == "id" and isinstance(entry.value, str):
                items.options(entry)  # in a list, `id: text` would declare the node "text"
        renamed = {new if name == old else name: held for name, held in known.items()}
        known.clear()
        known |= renamed
        was_in_rows = self._give_cells(old, new)
        if is_listed and (not was_in_rows or self._is_listed(self.parents[old], old)):
            items.rename(self._member(self.parents[old], old), new)
        self.parents = {
            new if x == old else x: new if y == old else y for x, y in self.parents.items()
        }
        for edge in [x for x in self.order if old in (x.source, x.target)]:
            if not self.has_branches:
                self._require_written(edge)
            edge.rename_end(old, new)
        for mention, _ in self._mentions(old):
            mention.put(new)
        for note in [note for note, target in self.targets.items() if target == old]:
            self.targets[note] = new
            note.value.set("target", new)

    def _mentions(self, name: str) -> list[tuple[Entry, Entry]]:
        """Where a sequence's notes and activations name it, each with its whole step."""
        edges = self.root.get("edges")
        found = []
        for key in items.steps(edges.value) if edges and edges.value else ():
            if str(key.key).lower() in _NAMING_KEYS:
                outer = key.holder.owner
                step = outer if outer and outer.key is None else key
                named = key.value.entries if items.is_list(key.value) else [key]
                found += [(entry, step) for entry in named if entry.value == name]
        return found
