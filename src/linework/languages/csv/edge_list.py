"""Reads a CSV that lists edges alone, such as `from,to,label`, as a diagram to lay out."""

from __future__ import annotations

import csv
import re
from typing import Any, NamedTuple
from unicodedata import normalize

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.ir.graph.models import GraphDiagram
from linework.ir.markup import literal
from linework.ir.parsed import ParsedDiagram
from linework.languages.csv.values import COLUMNS, column_of
from linework.source import with_line_feeds

_EDGE_KEYS = {"text": "label", "color": "color", "line": "line"}
_HEADINGS = re.compile(r'[\w\s,;"()%#./-]{,1000}')


class _Header(NamedTuple):
    number: int
    """Of its line, from 0. A title or Excel's `sep=;` may stand above it."""
    columns: list[str]
    delimiter: str


def _lines(text: str) -> list[str]:
    lines = with_line_feeds(text.removeprefix("\ufeff")).split("\n")
    return ["\n" if line.startswith("```") else f"{line}\n" for line in lines]


def _header(text: str) -> _Header | None:
    for number, line in enumerate(_lines(text[:20_000])[:20]):
        for delimiter in ",;\t" if _HEADINGS.fullmatch(line) else ():
            columns = [column_of(cell.strip('" \n')) for cell in line.split(delimiter)]
            if {"from", "to"} <= set(columns):
                return (
                    None if {"id", "type"} <= set(columns) else _Header(number, columns, delimiter)
                )
    return None


def is_edge_list(text: str) -> bool:
    """Whether a header near the top names both ends, and is not that of element CSV."""
    return _header(text) is not None


def read_edge_list(text: str) -> ParsedDiagram:
    """Requires `is_edge_list`. A row with one end only is a node. A faulty row is reported."""
    limits.require(len(text), limits.DIAGRAM_BYTES, "bytes of diagram text")
    header = _header(text)
    assert header
    above, columns, delimiter = header
    problems = [
        Diagnostic("csv.ignored", f'the column "{name[:40]}" is not drawn', "warning", above + 1)
        for name in columns
        if name not in ("", "from", "to", *_EDGE_KEYS)
    ]
    nodes: dict[str, Any] = {}
    edges: list[dict[str, Any]] = []
    spellings: dict[str, str] = {}
    lines = ["\n"] * (above + 1) + _lines(text)[above + 1 :]  # so that rows keep their numbers
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in (cells for cells in rows if "".join(cells).strip()):
            limits.require(len(edges) + len(problems), limits.TABLE_ROWS, "rows", rows.line_num)
            try:
                ends, fields = _row(columns, cells)
            except ValueError as reason:
                message = f"row {rows.line_num} is left out: {reason}"
                problems.append(Diagnostic("csv.unreadable_row", message, "warning", rows.line_num))
                continue
            # "API" and "api" are one node, spelled as it first was.
            ends = [spellings.setdefault(normalize("NFKC", x).casefold(), x) for x in ends]
            nodes |= {x: {} if literal(x) == x else {"label": literal(x)} for x in ends}
            edges += [{"source": ends[0], "target": ends[1], **fields}] if ends[1:] else []
    except csv.Error as error:
        hint = 'close each quote, and write a quote inside a cell as ""'
        message = f"this row cannot be read: {error}"
        found = Diagnostic("csv.unreadable_row", message, line=rows.line_num, hint=hint)
        raise DiagramError(found) from None
    if not nodes:
        raise DiagramError(*problems, Diagnostic("csv.empty", "no row names a node"))
    limits.require(len(nodes), limits.NODES, "nodes")
    diagram = GraphDiagram.model_validate({"kind": "flowchart", "nodes": nodes, "steps": edges})
    return ParsedDiagram(diagram, diagnostics=problems)


def _row(columns: list[str], cells: list[str]) -> tuple[list[str], dict[str, Any]]:
    if any(cell.strip() for cell in cells[len(columns) :]):
        raise ValueError("it has more cells than the header; put a text with commas in quotes")
    given = {name: cell.strip() for name, cell in zip(columns, cells, strict=False)}
    values: dict[str, Any] = {}
    for name in ("from", "to", *_EDGE_KEYS):
        try:
            read = COLUMNS["id" if name in ("from", "to") else name]
            values[name] = given.get(name) and read(given[name])
        except ValueError as wanted:
            raise ValueError(f'its "{name}" must be {wanted}') from None
    fields: dict[str, Any] = {
        key: literal(values[name]) for name, key in _EDGE_KEYS.items() if values[name]
    }
    if fields.get("line") == "thick":
        fields = fields | {"line": None, "stroke_width": 3}
    return [end for end in (values["from"], values["to"]) if end], fields
