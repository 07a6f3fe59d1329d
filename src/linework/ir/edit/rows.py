"""Keep a block diagram's `rows` in step when a block is renamed, moved or removed."""

from __future__ import annotations

import re

from linework.ir.edit.operations import EditError
from linework.ir.edit.tree import Collection, Entry


def entry_at(holder: object, key: str) -> Entry | None:
    return holder.get(key) if isinstance(holder, Collection) and holder.is_mapping else None


def replace_in_rows(rows: Entry | None, old: str, new: str) -> bool:
    """Give the cells of `old` to `new`, and say whether there were any."""
    if rows is None:
        return False
    found = False
    for row in list(rows.value.entries) if isinstance(rows.value, Collection) else [rows]:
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
