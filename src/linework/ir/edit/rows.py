"""Keep a block diagram's `rows` in step when a block is renamed, moved or removed."""

from __future__ import annotations

import re

from linework.ir.edit.operations import EditError
from linework.ir.edit.tree import Collection, Entry, data_of


def entry_at(holder: object, key: str) -> Entry | None:
    return holder.get(key) if isinstance(holder, Collection) and holder.is_mapping else None


def replace_in_rows(rows: Entry | None, old: str, new: str) -> bool:
    """Give the cells of `old` to `new`, and say whether there were any."""
    found = False
    for row in _rows(rows):
        if isinstance(row.value, Collection):
            for cell in [cell for cell in row.value.entries if cell.value == old]:
                cell.put(new)
                found = True
        elif isinstance(row.value, str) and old in row.value.split():
            if len(new.split()) > 1:
                raise EditError(f'"{new}" cannot stand in a row that is written as words')
            row.put(re.sub(rf"(?<!\S){re.escape(old)}(?!\S)", lambda _: new, row.value))
            found = True
    return found


def reorder_in_rows(rows: Entry | None, name: str, other: str, *, after: bool) -> bool:
    """Move a block in reading order, and say whether both have cells. The grid keeps its form."""
    old = blocks_in(rows)
    if name not in old or other not in old:
        return False
    new = [x for x in old if x != name]
    new.insert(new.index(other) + after, name)
    changes = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    # By way of stand-ins, since each block takes the cells of another.
    for was, _ in changes:
        replace_in_rows(rows, was, f"\0{old.index(was)}")
    for was, now in changes:
        replace_in_rows(rows, f"\0{old.index(was)}", now)
    return True


def blocks_in(rows: Entry | None) -> list[str]:
    """In reading order, each once."""
    written = [data_of(row.value) for row in _rows(rows)]
    cells = [x for row in written for x in (row.split() if isinstance(row, str) else row or ())]
    return [x for x in dict.fromkeys(cells) if x and x != "."]


def _rows(rows: Entry | None) -> list[Entry]:
    if rows is None:
        return []
    return list(rows.value.entries) if isinstance(rows.value, Collection) else [rows]
