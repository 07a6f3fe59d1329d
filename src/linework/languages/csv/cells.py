"""Split a row into cells.

Python's `csv` will not do: it splits a JSON cell that lacks its quotes, and one unclosed quote
makes it swallow the rows that follow.
"""

from __future__ import annotations

import re
from functools import cache

_JSON_START = re.compile(r"""(["']?)(?=\[ *[\[\]{'"\\]|\{ *['"\\])""")
_BRACKET = re.compile(r"[\[\]{}]")


class UnreadableRow(Exception):
    """The message says why a row cannot be trusted."""


class Unclosed(UnreadableRow):
    """The rest of the cell may be on the next line."""


def split(row: str, delimiter: str) -> list[str]:
    """Cells keep the spaces around them, unless they were quoted."""
    blank, end, quoted = _patterns(delimiter)
    cells, at, closings = [], 0, _closings(row)
    while at <= len(row):
        start = match.end() if (match := blank.match(row, at)) else at
        if json := _json_at(row, start, closings, end):
            cell, at = json
        elif row.startswith('"', start):
            cell, at = _quoted_at(row, start, quoted)
        else:
            stop = stop if (stop := row.find(delimiter, at)) >= 0 else len(row)
            cell, at = row[at:stop], stop
        cells.append(cell)
        at += 1
    return cells


@cache
def _patterns(delimiter: str) -> tuple[re.Pattern[str], re.Pattern[str], list[re.Pattern[str]]]:
    end = rf" *+(?={re.escape(delimiter)}|\Z)"
    bodies = r'(?>[^"]|"")*+', r'(?>\\"|[^"])*+'
    return re.compile(" *"), re.compile(end), [re.compile(f'"({x})"{end}') for x in bodies]


def _quoted_at(row: str, start: int, patterns: list[re.Pattern[str]]) -> tuple[str, int]:
    for pattern, quote in zip(patterns, ('""', '\\"'), strict=True):
        if match := pattern.match(row, start):
            return match[1].replace(quote, '"').strip(), match.end()
    if row.count('"', start) % 2:
        raise Unclosed("a quote is not closed")
    raise UnreadableRow('a quoted cell goes on after its quote; write a quote inside one as ""')


def _closings(row: str) -> dict[int, int]:
    """For the place of each opening bracket, the place after its closing one."""
    closings, opened = {}, []
    for bracket in _BRACKET.finditer(row):
        if bracket[0] in "[{":
            opened.append(bracket.start())
        elif opened:
            closings[opened.pop()] = bracket.end()
    return closings


def _json_at(
    row: str, start: int, closings: dict[int, int], end: re.Pattern[str]
) -> tuple[str, int] | None:
    """A list or object that fills a cell, with or without quotes around it, and the cell's end."""
    if not (opening := _JSON_START.match(row, start)) or opening.end() not in closings:
        return None
    quote, closed = opening[1], closings[opening.end()]
    if not (row.startswith(quote, closed) and (after := end.match(row, closed + len(quote)))):
        return None
    return row[opening.end() : closed].replace('""', '"').replace('\\"', '"'), after.end()
