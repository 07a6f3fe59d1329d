"""Change what DiagramIR says, and leave its comments, formatting and every other byte alone.

A batch is made on the syntax tree, written back, and read again before it is accepted.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from linework.diagnostics import DiagramError, did_you_mean
from linework.ir import edits_items as items
from linework.ir.document import Document, Path, parse_document
from linework.ir.edits_items import Link
from linework.ir.edits_text import text_of
from linework.ir.edits_tree import Branch, Entry, Tree, as_read
from linework.ir.markup import plain
from linework.ir.models import Diagram, Edge
from linework.ir.reader import read_diagram
from linework.ir.references import PSEUDO_STATES
from linework.ir.shorthand import ARROW, LIST_KEYS, expand

Op = Literal["add", "set", "remove"]
Target = Literal["node", "group", "edge", "note", "diagram"]

_SECTIONS = ("classes", "nodes", "groups", "edges", "notes", "legend")
_NAMING_KEYS = frozenset(["over", "left_of", "right_of", "activate", "deactivate"])
_TEXT_KEYS = frozenset(["id", "in", "label", "text", "target", "from", "to", "before", "after"])
_FROM_TEMPLATE = "comes from the template; change its params, or convert it to plain DiagramIR"


class Edit(NamedTuple):
    """`values` are DiagramIR's own keys, of which None removes one. There are three more.

    `id` renames a node or group wherever it is named. `in` puts it in a group, or on a mind map's
    branch. `after` or `before` names the edge beside which a new one goes.
    """

    op: Op
    target: Target
    id: str = ""
    values: dict[str, Any] = {}  # noqa: RUF012


class EditError(Exception):
    """An edit cannot be made. The message says which, and what to do instead."""


def _read(text: str) -> Diagram:
    return read_diagram(parse_document(text)).diagram


def edited(text: str, edits: Iterable[Edit], read: Callable[[str], Diagram] = _read) -> str:
    """All of the edits, or `EditError`; `DiagramError` if `read` refuses the text or the result.

    An edge or note goes by the name that it had before the batch, or that it was added with.
    """
    mark, text = "\ufeff" * text.startswith("\ufeff"), text.removeprefix("\ufeff")
    lead = "\r\n" if "\r\n" in text else "\n"
    diagram = read(text)
    tree = Tree(lead + text)
    editor = _Editor(tree, parse_document(text), diagram)
    for number, edit in enumerate(edits, 1):
        try:
            editor.apply(edit)
        except EditError as error:
            raise EditError(f"edit {number}: {error}") from None
    editor.finish()
    result = text_of(tree).removeprefix(lead)
    try:
        is_faithful = parse_document(result).data == as_read(tree.root)
    except DiagramError:
        is_faithful = False
    if not is_faithful:
        raise EditError("this cannot be changed in place; give the whole source instead")
    read(result)
    return mark + result


class _Editor:
    def __init__(self, tree: Tree, document: Document, diagram: Diagram) -> None:
        self.root, self.kind = tree.root, diagram.kind
        self.is_template = bool(tree.root.get("template"))
        own = expand(replace(document, data=document.data | {"kind": diagram.kind}))
        placed = {path: tree.at(origin) for path, origin in own.origins.items()}
        self.nodes = {name: placed.get(("nodes", name)) for name in diagram.nodes}
        """With None for those that are implied."""
        self.groups = {name: placed.get(("groups", name)) for name in diagram.groups}
        self.inherited = {*diagram.nodes, *diagram.groups} - {*own.data.get("nodes", ())}
        self.inherited = self.inherited if self.is_template else set()
        self.parents = dict(diagram.parents)
        self.edges = {n: Link(e.source, e.target, e.label, e.id) for n, e in diagram.edges.items()}
        self.order = list(self.edges.values())
        self._place_edges([placed[path] for path in _edge_paths(own.data.get("edges") or [])])
        notes = self.root.get("notes")
        written = list(notes.value.entries) if notes and notes.value else []
        entries = [None] * (len(diagram.notes) - len(written)) + written
        self.notes: dict[int, Entry | None] = dict(enumerate(entries, 1))
        self.aims: dict[Entry, str | Link] = {
            entry: self.edges.get(name, name)
            for entry, note in zip(entries, diagram.notes, strict=True)
            if entry and note.target and (name := diagram.find(note.target))
        }

    def _place_edges(self, entries: list[Entry]) -> None:
        """A template's edges come first, and the author's own after them."""
        branches = set(self.nodes.values())
        chains: dict[Entry, list[Link]] = defaultdict(list)
        for link, entry in zip(self.order[len(self.order) - len(entries) :], entries, strict=True):
            if entry not in branches:
                outer = entry.holder.owner
                link.entry = outer if entry.key and outer and outer.key is None else entry
                chains[link.entry].append(link)
        for chain in chains.values():
            for link in chain if len(chain) > 1 else ():
                link.chain = chain

    def apply(self, edit: Edit) -> None:
        values = {key.lower(): value for key, value in edit.values.items()}
        for key in _TEXT_KEYS.intersection(values):
            if isinstance(values[key], dict | list):
                raise EditError(f'"{key}" must be text')
            values[key] = as_read(values[key])
        if edit.target == "diagram":
            self._diagram(edit.op, values)
        elif edit.target == "note":
            self._note(edit.op, edit.id, values)
        elif edit.target == "edge":
            self._edge(edit.op, edit.id, values)
        else:
            self._box(edit.op, edit.id, edit.target, values)

    def finish(self) -> None:
        """Keep the nodes that only a removed edge implied, and aim notes at edges' new names."""
        if not (self.is_template or self.root.get("nodes")):
            named = {*self.parents, *(end for x in self.order for end in (x.source, x.target))}
            if self.nodes.keys() - named - PSEUDO_STATES.keys():
                self._declare()
        if any(isinstance(aim, Link) for aim in self.aims.values()):
            steps = [
                Edge(source=x.source, target=x.target, label=x.label, id=x.id) for x in self.order
            ]
            diagram = Diagram(steps=[*steps])
            names = dict(zip(self.order, diagram.edges, strict=True))
            for note, aim in self.aims.items():
                written = as_read(note.value.get("target").value)
                if isinstance(aim, Link) and diagram.find(written) != names[aim]:
                    note.value.set("target", names[aim])

    def _section(self, key: str) -> Branch:
        entry = self.root.get(key) or self._add_key(key)
        if not isinstance(entry.value, Branch):
            entry.value = Branch(key in ("nodes", "groups"), entry, flow=self.root.flow)
        return entry.value

    def _add_key(self, key: str) -> Entry:
        """Settings go before the sections, and the sections in their usual order."""
        later = _SECTIONS[_SECTIONS.index(key) + 1 :] if key in _SECTIONS else _SECTIONS
        places = (n for n, x in enumerate(self.root.entries) if str(x.key).lower() in later)
        return self.root.add(key, None, next(places, None))

    def _diagram(self, op: Op, values: dict[str, Any]) -> None:
        if op != "set":
            raise EditError('the diagram takes only "set"; a null value removes a key')
        if wrong := values.keys() & {"nodes", "groups", "edges", "notes"}:
            key = min(wrong)
            raise EditError(f'change {key} one by one, with the target "{key[:-1]}"')
        for key, value in values.items():
            if value is not None and not self.root.get(key):
                self._add_key(key)
            self.root.set(key, value)

    # Nodes and groups.

    def _box(self, op: Op, name: str, target: Target, values: dict[str, Any]) -> None:
        known = self.nodes if target == "node" else self.groups
        if op == "add":
            name = name or str(values.pop("id", ""))
            self._require_free(name)
            trunk = values.pop("in", None) if self.kind == "mind-map" and target == "node" else None
            holder = self._branches(trunk) if trunk else self._holder(target)
            known[name] = items.append(holder, name)
            if trunk:
                self.order.append(Link(trunk, name))
        elif name not in known:
            raise _unknown(target, name, known)
        if op == "remove":
            self._remove(name)
            return
        if "in" in values:
            self._move(name, values.pop("in"))
        if target == "group" and "nodes" in values:
            self._fill(name, values.pop("nodes") or [])
        new = values.pop("id", None)
        if values:
            entry = items.keyed(self._entry(name))
            items.update(entry, values, "label", self._list_key(name))
            known[name] = items.bare(entry)
        if new is not None and new != name:
            self._rename(name, new)

    def _list_key(self, name: str) -> str:
        if name in self.groups:
            return "nodes"
        return "branches" if self.kind == "mind-map" else LIST_KEYS.get(self.kind, "")

    def _require_free(self, name: str) -> None:
        if not name.strip() or name != name.strip() or ARROW.search(f" {name} "):
            raise EditError(f'"{name}" cannot be an id: give a word or words, with no arrow')
        if name in self.nodes or name in self.groups or any(x.id == name for x in self.order):
            raise EditError(f'"{name}" exists already; use "set" to change it')

    def _holder(self, target: str) -> Branch:
        if target == "node" and not (self.is_template or self.root.get("nodes")):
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

    def _list(self, name: str) -> Branch:
        """A group's members, or a mind map node's branches."""
        entry, key = items.keyed(self._entry(name)), self._list_key(name)
        (self.nodes if name in self.nodes else self.groups)[name] = entry
        if entry.value is not None and not _is_list(entry.value):
            keys = items.options(entry)
            entry = keys.get(key) or keys.add(key)
        if entry.value is None:
            entry.put([])
        return entry.value  # type: ignore[no-any-return]

    def _branches(self, trunk: str) -> Branch:
        if trunk not in self.nodes:
            raise _unknown("node", trunk, self.nodes)
        return self._list(trunk)

    def _move(self, name: str, group: str | None) -> None:
        if group is not None and group not in self.groups:
            raise _unknown("group", group, self.groups)
        if (old := self.parents.get(name)) == group:
            return
        if old is not None:
            self._member(old, name).remove()
            del self.parents[name]
        if group is not None:
            self._list(group).add(None, name)
            self.parents[name] = group

    def _member(self, group: str, name: str) -> Entry:
        for entry in self._list(group).entries:
            if entry.value == name:
                return entry
        raise EditError(f'the place of "{name}" in "{group}" {_FROM_TEMPLATE}')

    def _fill(self, group: str, members: Any) -> None:
        if not isinstance(members, list) or not all(isinstance(x, str) for x in members):
            raise EditError('"nodes" must be a list of ids')
        for name in [x for x, parent in self.parents.items() if parent == group]:
            self._move(name, group if name in members else None)
        for name in members:
            self._require_end(name)
            self._move(name, group)

    def _require_end(self, name: Any) -> None:
        if not isinstance(name, str) or not name:
            raise EditError('an edge needs "from" and "to", each the id of a node or group')
        if name in self.nodes or name in self.groups:
            return
        if name not in PSEUDO_STATES and (self.is_template or self.root.get("nodes")):
            raise _unknown("node", name, [*self.nodes, *self.groups])
        self.nodes[name] = None
        self._require_arrowless(name)

    def _require_arrowless(self, *names: str) -> None:
        for name in names:
            if ARROW.search(f" {name} ") or name != name.strip():
                raise EditError(f'"{name}" cannot stand beside an arrow; rename it first')

    def _remove(self, name: str) -> None:
        """Its edges, notes and branches go with it. A group's members stay."""
        if name in self.inherited:
            raise EditError(f'"{name}" {_FROM_TEMPLATE}')
        for link in [x for x in self.order if name in (x.source, x.target)]:
            if link.entry or self.kind != "mind-map":
                self._cut(link)
            elif link in self.order:
                self.order.remove(link)
                if link.source == name:
                    self._remove(link.target)
        for member in [x for x, parent in self.parents.items() if parent == name]:
            self._move(member, self.parents.get(name))
        self._move(name, None)
        for mention, step in self._mentions(name):
            is_one_of_several = mention.key is None and len(mention.holder.entries) > 1
            (mention if is_one_of_several else step).remove()
        self._drop_notes(name)
        if entry := (self.nodes if name in self.nodes else self.groups).pop(name):
            items.drop(entry)

    def _rename(self, old: str, new: str) -> None:
        self._require_free(new)
        if old in self.inherited:
            raise EditError(f'"{old}" {_FROM_TEMPLATE}')
        known = self.nodes if old in self.nodes else self.groups
        if entry := self._entry(old) if old in PSEUDO_STATES else known[old]:
            items.rename(entry, new)
        renamed = {new if name == old else name: held for name, held in known.items()}
        known.clear()
        known |= renamed
        if old in self.parents:
            self._member(self.parents[old], old).put(new)
        self.parents = {
            new if x == old else x: new if y == old else y for x, y in self.parents.items()
        }
        for link in [x for x in self.order if old in (x.source, x.target)]:
            link.rename_end(old, new)
        for mention, _ in self._mentions(old):
            mention.put(new)
        for note in [note for note, aim in self.aims.items() if aim == old]:
            self.aims[note] = new
            note.value.set("target", new)

    def _mentions(self, name: str) -> list[tuple[Entry, Entry]]:
        """Where a sequence's notes and activations name it, each with its whole step."""
        edges = self.root.get("edges")
        found = []
        for key in items.steps(edges.value) if edges and edges.value else ():
            if str(key.key).lower() in _NAMING_KEYS:
                outer = key.holder.owner
                step = outer if outer and outer.key is None else key
                named = key.value.entries if _is_list(key.value) else [key]
                found += [(entry, step) for entry in named if entry.value == name]
        return found

    # Edges and notes.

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

    def _add_edge(self, name: str, values: dict[str, Any]) -> Link:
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
        link = Link(right, left) if arrow == "<-" else Link(left, right)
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

    def _link(self, name: str) -> Link:
        if (link := self.edges.get(name)) and link in self.order:
            return link
        alike = [x for x in self.order if f"{x.source} -> {x.target}" == name]
        names = [key for key, x in self.edges.items() if x in (alike or self.order)]
        if len(alike) > 1:
            raise EditError(f'"{name}" could be any of: {", ".join(map(repr, names[:10]))}')
        if not alike:
            raise _unknown("edge", name, names)
        return alike[0]

    def _require_written(self, link: Link) -> Entry:
        if link.entry is None:
            why = _FROM_TEMPLATE if self.is_template else "is a branch; change the node at its end"
            raise EditError(f'"{link.source} -> {link.target}" {why}')
        return link.entry

    def _cut(self, link: Link) -> None:
        link.unchain()
        self._require_written(link).remove()
        self.order.remove(link)
        self._drop_notes(link)

    def _drop_notes(self, aim: str | Link) -> None:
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
                raise _unknown("note", name, [f"(note {n})" for n in self.notes])
        if not (note := self.notes[number]):
            raise EditError(f"note {number} {_FROM_TEMPLATE}")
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
                raise _unknown("node, group or edge", aim, [*self.nodes, *self.groups, *self.edges])
            self.aims[note] = aim if is_box else self._link(aim)
        items.update(note, values, "text")


def _is_list(value: Any) -> bool:
    return isinstance(value, Branch) and not value.is_mapping


def _edge_paths(steps: list[Any], path: Path = ("edges",)) -> Iterator[Path]:
    for index, step in enumerate(steps):
        if "frame" in step:
            yield from _edge_paths(step.get("edges", []), (*path, index, "edges"))
        elif "from" in step:
            yield (*path, index)


def _unknown(what: str, name: object, known: Iterable[str]) -> EditError:
    names = list(known)
    listed = ", ".join(f'"{each}"' for each in names[:12]) + ", ..." * (len(names) > 12)
    hint = did_you_mean(str(name), names) or (f"there are {listed}" if names else "there is none")
    return EditError(f'no {what} "{name}"; {hint}')
