"""Find the headers and rows in a text that may hold much else.

Guarantees that whatever looks like a row is either read or reported by its line's number.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError, Severity
from linework.languages.csv.cells import Unclosed, UnreadableRow, split
from linework.languages.csv.rows import CsvRow, read_row
from linework.languages.csv.values import COLUMNS, LINKS, column_of, type_of
from linework.languages.csv.writer import LINK_HEADER, SHAPE_HEADER

_DELIMITERS = ",;\t|"
_ANY_DELIMITER = re.compile(f"[{_DELIMITERS}]")
_LINE_END = re.compile(r"\r\n?|\n")
_NO_CONTENT = re.compile(r"\s*(?:[-:\s,;|]*$|```|~~~|#|//|sep=.$)")
# In prose a space follows a comma.
_CELLS = re.compile(r"\S*?[,;\t|]\S|.*?(?:[,;\t|] *-?\d[\d.]*+ *+){2}[,;\t|]")
_FOUR_NUMBERS = re.compile(r"(?:[,;\t|] *+-?[\d.]++ *+){4}")
_HEADINGS = re.compile(r'[-\w\s,;|"*`#]{,1000}')
_LONGEST_LINE = 100_000
_MOST_LINES_IN_A_CELL = 30


@dataclass(slots=True)
class CsvTable:
    rows: list[CsvRow] = field(default_factory=list)
    problems: list[Diagnostic] = field(default_factory=list)
    in_pixels: bool = False
    """Its numbers are those of an Excalidraw canvas, and not those of some picture."""


class _Header(NamedTuple):
    columns: list[str]
    delimiter: str


def is_table(text: str) -> bool:
    """Whether there is a header near the top."""
    return any(map(_header, _LINE_END.split(text[:20_000].lstrip("\ufeff"))))


def read_table(text: str, *, headed: bool = False) -> CsvTable:
    """`headed` takes the short form's headers as given. Without them, and without any of the
    text's own, it raises `DiagramError`.
    """
    limits.require(len(text), limits.DIAGRAM_BYTES, "bytes of diagram text")
    lines = _LINE_END.split(text.lstrip("\ufeff"))
    headers = [x for x in map(_header, (SHAPE_HEADER, LINK_HEADER)) if x and headed]
    table, rows, resume = CsvTable(), dict[str, CsvRow](), 0
    for at, line in enumerate(lines):
        if at < resume or _NO_CONTENT.match(line):
            continue
        if header := _header(line):
            headers = [*(x for x in headers[-8:] if x != header), header]
            table.in_pixels |= "fontsize" in header.columns
            table.problems += _unknown_columns(header, at + 1)
        elif _type_in(line) or (headers and _is_meant_as_row(lines, at)):
            try:
                header = _header_for(line, headers)
                cells, resume = _cells(lines, at, header.delimiter)
                row = read_row(header.columns, cells, at + 1)
                if row and (first := rows.setdefault(row.id, row)) != row:
                    raise UnreadableRow(f'row {first.number} has the id "{row.id}" too')
            except UnreadableRow as reason:
                table.problems.append(_left_out(line, at + 1, str(reason)))
            count = len(rows) + len(table.problems)
            limits.require(count, limits.TABLE_ROWS, "rows", at + 1)
    if not headers:
        hint = f"begin with {SHAPE_HEADER}"
        raise DiagramError(Diagnostic("csv.no_header", "no line names the columns", hint=hint))
    table.rows = list(rows.values())
    return table


def _header(line: str) -> _Header | None:
    if not (_HEADINGS.fullmatch(line) and "type" in line.lower()):
        return None
    for delimiter in _DELIMITERS:
        columns = [column_of(cell.strip('" ')) for cell in line.split(delimiter)]
        known = [name for name in columns if name in COLUMNS]
        if "type" in known and ({"x", "y"} <= set(known) or {"from", "to"} <= set(known)):
            return _Header(columns, delimiter) if len(set(known)) == len(known) else None
    return None


def _unknown_columns(header: _Header, number: int) -> Iterator[Diagnostic]:
    """Where no column is `text`, an unknown one may well hold the words."""
    severity: Severity = "info" if "text" in header.columns else "warning"
    for name in header.columns:
        if name and name not in COLUMNS:
            message = f'the column "{name[:40]}" means nothing to Linework'
            yield Diagnostic("csv.ignored", message, severity, number)


def _type_in(line: str) -> str | None:
    """Of a line that is surely a row."""
    cells = _ANY_DELIMITER.split(line[:300].lstrip(" |"), 2)
    is_prose = len(cells) < 2 or (" " in cells[0].strip() and cells[1].startswith(" "))
    return None if is_prose else type_of(cells[1].strip(' "'))


def _is_meant_as_row(lines: list[str], at: int) -> bool:
    """It has cells, or else it stands in the midst of rows."""
    if _CELLS.match(lines[at][:300].strip()):
        return True
    return 0 < at < len(lines) - 1 and all(_type_in(lines[at + step]) for step in (-1, 1))


def _header_for(line: str, headers: list[_Header]) -> _Header:
    """The latest that suits it: shapes and links may each have a header, and come in any order."""
    if not headers:
        raise UnreadableRow("no header comes before it")
    is_placed = _type_in(line) not in LINKS or _FOUR_NUMBERS.search(line[:500])
    wanted = "x" if is_placed else "from"
    suited = [header for header in headers if wanted in header.columns]
    return suited[-1] if suited and _type_in(line) else headers[-1]


def _cells(lines: list[str], at: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts at this line, and the line after it."""
    if len(lines[at]) > _LONGEST_LINE:
        raise UnreadableRow(f"it is longer than {_LONGEST_LINE:,} characters")
    end = at + 1
    while True:
        try:
            return split("\n".join(lines[at:end]), delimiter), end
        except Unclosed:
            if end in (len(lines), at + _MOST_LINES_IN_A_CELL) or _type_in(lines[end]):
                raise
            end += 1


def _left_out(line: str, number: int, reason: str) -> Diagnostic:
    name = _ANY_DELIMITER.split(line.lstrip(" |"), 1)[0].strip(' "')
    ids = (name,) if re.fullmatch(r"[\w.>-]{1,200}", name) else ()
    message = f"row {number} is left out: {reason}"
    shown = "".join(each if each.isprintable() else " " for each in message)
    return Diagnostic("csv.unreadable_row", shown, "warning", number, ids=ids)
