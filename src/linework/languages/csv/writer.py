"""Rows as the short form, which reads back as the same shapes and links."""

from __future__ import annotations

from collections.abc import Iterable

from linework.languages.csv.rows import CsvRow

SHAPE_HEADER = "id,type,x,y,w,h,text,color,line,caption"
LINK_HEADER = "id,type,from,to,text,color,line"


def write_table(rows: Iterable[CsvRow]) -> str:
    placed, joining = [SHAPE_HEADER], [LINK_HEADER]
    for row in rows:
        rest = row.text, row.color or row.fill, row.line
        if row.is_link and row.source and row.target:
            joining.append(_line(row.id, row.type, row.source, row.target, *rest))
        else:
            numbers = (f"{value:g}" for value in _span(row))
            placed.append(_line(row.id, row.type, *numbers, *rest, row.caption))
    return "\n".join([*placed, *joining, ""])


def _span(row: CsvRow) -> tuple[float, ...]:
    if not row.points:
        return row.box
    (x, y), (end_x, end_y) = row.points[0], row.points[-1]
    return x, y, end_x - x, end_y - y


def _line(name: str, *cells: str) -> str:
    first = _cell(name) if name[:1].isalnum() else _quoted(name)  # `#1` would start a comment
    return ",".join([first, *map(_cell, cells)]).rstrip(",")


def _cell(text: str) -> str:
    text = text.replace("\n", "\\n")
    return _quoted(text) if any(mark in text for mark in ',"[{') else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
