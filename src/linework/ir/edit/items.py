"""The nodes, groups, edges and notes in a tree, in whichever of their forms they were written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Any, get_args

from linework.ir import vocabulary as words
from linework.ir.edit.tree import Collection, Entry, collection_of, data_of
from linework.ir.graph.models import COLUMN_KEYS
from linework.ir.graph.references import dotted
from linework.ir.graph.shorthand import ARROW_ENDS, fanned
from linework.ir.spelling import ARROW

_NESTING_KEYS = frozenset(["edges", *get_args(words.FrameKind)])


def is_mapping(value: Any) -> bool:
    return isinstance(value, Collection) and value.is_mapping


def is_list(value: Any) -> bool:
    return isinstance(value, Collection) and not value.is_mapping


def options(entry: Entry, text_key: str = "label", list_key: str = "") -> Collection:
    """An item's keys. A label or a list that stood for the item becomes one of them."""
    held = entry.value
    if not is_mapping(held):
        entry.value = Collection(True, entry, flow=held.flow if is_list(held) else True)
        if held is not None:
            entry.value.add(list_key if is_list(held) else text_key, held)
    assert isinstance(entry.value, Collection)
    return entry.value


def update(
    entry: Entry, values: dict[str, Any], text_key: str = "label", list_key: str = ""
) -> None:
    """Set an item's keys, and keep it terse if it can stay so."""
    held = entry.value
    if not is_mapping(held):
        own = list_key if isinstance(held, Collection) else text_key
        others = any(value is not None for key, value in values.items() if key != own)
        # In a list, `id: text` would declare the node "text".
        if not others and entry.key != "id":
            if own in values:
                entry.put(values[own])
            return
    keys = options(entry, text_key, list_key)
    had = len(keys.entries)
    for key, value in values.items():
        keys.set(key, value)
    if len(keys.entries) < had and keys.is_on_one_line and entry.key != "id":
        _shorten(entry, keys, text_key, list_key)


def _shorten(entry: Entry, keys: Collection, text_key: str, list_key: str) -> None:
    """Undo `options`, if the item has no key left but its label or its list."""
    if not keys.entries:
        entry.value = None
    elif len(keys.entries) == 1:
        held = keys.entries[0].value
        if held and not is_mapping(held) and keys.get(list_key if is_list(held) else text_key):
            entry.value = collection_of(held, entry)


def keyed(entry: Entry) -> Entry:
    """For `- name`, make it `- name:` and give the entry that can take a value."""
    if entry.key is not None or is_mapping(entry.value):
        return entry
    name, entry.value = entry.value, Collection(True, entry, flow=entry.holder.flow)
    return entry.value.add(name)  # type: ignore[no-any-return]


def bare(entry: Entry) -> Entry:
    """Undo `keyed`, if the entry has no value."""
    outer = entry.holder.owner
    is_alone = outer and outer.key is None and entry.holder.entries == [entry]
    is_plain = entry.key is not None and ": " not in entry.key  # or an edge would gain a label
    if outer and is_alone and is_plain and entry.value is None:
        was = outer.written and outer.written.value
        outer.value = was if was == entry.key else entry.key
        return outer
    return entry


def rename(entry: Entry, name: str) -> None:
    if entry.key is not None:
        entry.key = name
    elif is_mapping(entry.value):
        entry.value.set("id", name)
    else:
        entry.put(name)


def drop(entry: Entry) -> None:
    """Remove an item, with the list item that held nothing else."""
    entry.remove()
    outer = entry.holder.owner
    if outer and outer.key is None and not entry.holder.entries:
        outer.remove()


def whole(entry: Entry) -> Entry:
    """An item's entry, or the list item that holds nothing else."""
    outer = entry.holder.owner
    return outer if outer and outer.key is None and len(entry.holder.entries) == 1 else entry


def with_activations(step: Entry) -> list[Entry]:
    """A message, and the steps after it that start or end an activation bar there."""
    siblings = step.holder.entries

    def is_activation(entry: Entry) -> bool:
        keys = entry.value.entries if entry.key is None and is_mapping(entry.value) else [entry]
        return any(str(key.key).lower() in ("activate", "deactivate") for key in keys)

    return [step, *takewhile(is_activation, siblings[siblings.index(step) + 1 :])]


def append(holder: Collection, name: str, at: int | None = None) -> Entry:
    """A new item with no value, in a mapping or in a list."""
    return holder.add(name, None, at) if holder.is_mapping else holder.add(None, name, at)


def steps(holder: Collection) -> Iterator[Entry]:
    """The keys of every step, at any depth."""
    for entry in list(holder.entries):
        keys = (
            [entry] if holder.is_mapping else entry.value.entries if is_mapping(entry.value) else []
        )
        for inner in list(keys):
            yield inner
            if str(inner.key).lower() in _NESTING_KEYS and isinstance(inner.value, Collection):
                yield from steps(inner.value)


@dataclass(eq=False, slots=True)
class WrittenEdge:
    """An edge, and the entry of `edges` that writes it."""

    source: str
    target: str
    label: str = ""
    id: str | None = None
    entry: Entry | None = None
    """None for an edge that a template or a mind map's branch implies."""
    chain: list[WrittenEdge] | None = None
    """All the edges of `a -> b -> c`, or of `a -> [b, c]`."""
    columns: tuple[str | None, ...] = (None, None)

    @property
    def ends(self) -> str:
        return " -> ".join(map(dotted, (self.source, self.target), self.columns))

    def _written(self) -> Entry:
        """The entry whose key or text holds the arrow, or else the long form."""
        assert self.entry is not None
        if self.label and self.entry.key is None and isinstance(self.entry.value, str):
            self.entry.value, _, label = self.entry.value.partition(": ")  # `"a -> b: label"`
            keyed(self.entry).put(label)
        if self.entry.key is None and is_mapping(self.entry.value):
            first: Entry = self.entry.value.entries[0]
            return first if ARROW.search(str(first.key)) else self.entry
        return self.entry

    def unchain(self, heir: WrittenEdge | None = None) -> None:
        """Give each edge of a chain its own entry. `heir`, or else the first, keeps the comment."""
        if not (self.chain and self.entry):
            return
        entry, chain, parts = self.entry, self.chain, _parts(self._written())
        holder, data = entry.holder, data_of(entry.value)
        at = holder.entries.index(entry)
        ends = [self._names_in(part) for part in parts[::2]]
        hops = [
            (a, arrow, b)
            for (before, after), arrow in zip(pairwise(ends), parts[1::2], strict=True)
            for a in before
            for b in after
        ]
        for hop, edge in enumerate(chain):
            edge.chain = None
            if edge is not (heir or chain[0]):
                edge.entry = holder.add(entry.key, data, at + hop)
                if is_mapping(edge.entry.value) and not holder.is_mapping:
                    edge.entry.value.flow = holder.flow
            edge._spell(*hops[hop])

    def _names_in(self, end: str) -> list[str]:
        """The ids that one end of this chain's arrows lists."""
        return fanned(end, [name for x in self.chain or () for name in (x.source, x.target)])

    def _spell(self, *parts: str) -> None:
        entry, text = self._written(), " ".join(parts)
        # Where edges are the keys of a mapping, a further space tells two alike apart.
        while entry.key and any(x.key == text and x is not entry for x in entry.holder.entries):
            text = text.replace(f" {parts[1]} ", f"  {parts[1]} ", 1)
        rename(keyed(entry) if ": " in text else entry, text)

    def connect(self, source: str, target: str, columns: tuple[str | None, ...]) -> None:
        self.unchain()
        entry, self.source, self.target = self._written(), source, target
        had_columns, self.columns = any(self.columns), columns
        if entry.key is None and is_mapping(entry.value):
            update(entry, {"from": source, "to": target})
            if had_columns or any(columns):
                update(entry, dict(zip(COLUMN_KEYS, columns, strict=True)))
        else:
            if had_columns:  # they now go beside the arrow
                self.update(dict.fromkeys(COLUMN_KEYS))
                entry = self._written()
            arrow = _parts(entry)[1]
            source, target = map(dotted, (source, target), columns)
            self._spell(*((target, arrow, source) if arrow == "<-" else (source, arrow, target)))

    def rename_end(self, old: str, new: str) -> None:
        ends = [new if end == old else end for end in (self.source, self.target)]
        if self.entry and self.chain:
            renamed = {
                dotted(old, column): dotted(new, column)
                for edge in self.chain
                for column in (None, *edge.columns)
            }
            parts = _parts(self._written())
            for place in range(0, len(parts), 2):
                names = [renamed.get(x, x) for x in self._names_in(parts[place])]
                parts[place] = names[0] if len(names) == 1 else f"[{', '.join(names)}]"
            self._spell(*parts)
        elif self.entry:
            self.connect(ends[0], ends[1], self.columns)
        self.source, self.target = ends

    def update(self, values: dict[str, Any]) -> None:
        self.unchain()
        entry, values = self._written(), dict(values)
        if entry.key is None and is_mapping(entry.value):
            update(entry, values)
            return
        left, arrow, right = _parts(entry)
        if any(key in values and values[key] is None for key in ARROW_ENDS.get(arrow, ())):
            self._spell(left, "->", right)
        entry = keyed(entry)
        if entry.holder.owner is self.entry:  # keys beside the arrow outrank those under it
            for key in [key for key in values if entry.holder.get(key)]:
                entry.holder.set(key, values[key])
                if values[key] is not None:
                    del values[key]
        update(entry, values)
        bare(entry)


def _parts(entry: Entry) -> list[str]:
    return [part.strip() for part in ARROW.split(entry.key or entry.value)]
