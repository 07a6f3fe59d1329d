"""Puts a deleted fence back where it stood, although its page may have changed since.

Each line break of the page is scored by how much its heading, its admonition or list item, and the
lines around it resemble those that the fence had. The fence goes to the best one.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from linework.project.fences import Fence, verbatim_spans
from linework.project.snippets import include_lines
from linework.project.verbatim import CONTAINER, line_starts, split_lines
from linework.source import Format
from linework.workspace import pages

_KEPT = 20_000
"""How many characters of the page are kept, on each side of the fence."""
_NEIGHBOURS = 4
_LEAST_SCORE = 1.0
_PAGE_EDGE = frozenset({""})

_Words = frozenset[str]


@dataclass(frozen=True, slots=True)
class _Position:
    """A place between two lines."""

    offset: int
    heading: _Words
    parent: _Words
    """The line that opens the admonition, tab or list item around it. Empty if there is none."""
    above: list[_Words]
    """The nearest lines with text, the closest first."""
    below: list[_Words]
    blanks_above: int
    blanks_below: int
    indent_below: int


def surroundings(page: str, fence: Fence) -> dict[str, str]:
    """What is stored with a deleted fence: its own two lines, and the text around it."""
    (start, end), (inner_start, inner_end) = fence.span, fence.content_span
    return {
        "before": page[max(0, start - _KEPT) : start],
        "opening": page[start:inner_start],
        "closing": page[inner_end:end],
        "after": page[end : end + _KEPT],
        "includes": "\n".join(sorted(include_lines(fence.content))),
    }


def with_fence_back(page: str, around: Mapping[str, str] | None, format: Format, text: str) -> str:
    """The page with the fence in its old place, or at the end if nothing is left of that.

    A fence that was deleted in an earlier release has no `after`.
    """
    known = around.get("includes", "").split("\n") if around else []
    found = _best_position(page, around) if around else None
    if not around or not found:
        return pages.with_new_fence(page, len(page), format, text, known)
    old, new = found
    opening, closing = (around[x].rstrip("\r\n") for x in ("opening", "closing"))
    prefix = _margin(opening)
    if old.parent and not new.parent:  # Without its admonition, an indented fence would be code.
        opening, closing, prefix = opening[len(prefix) :], closing.lstrip(" \t>"), ""
    ending = pages.line_end(page + around["opening"])
    head, tail, blank = page[: new.offset], page[new.offset :], prefix.rstrip() + ending
    if head.removeprefix("\ufeff"):
        head += ending * (head[-1] not in "\r\n") + blank * (
            old.blanks_above > 0 == new.blanks_above
        )
    if tail and old.blanks_below > 0 == new.blanks_below:
        tail = blank + tail
    if tail or around["closing"][-1] in "\r\n":
        tail = ending + tail
    block = opening.removeprefix("\ufeff") + ending + closing
    return pages.filled(head + block + tail, len(head), format, text, known)


def _best_position(page: str, around: Mapping[str, str]) -> tuple[_Position, _Position] | None:
    """The fence's old position, and the one in the page that is most like it."""
    before, indent = around["before"], _indent(around["opening"])
    then = before + around.get("after", "")
    old = min(_positions(then, indent), key=lambda x: abs(x.offset - len(before)))
    spans = verbatim_spans(page)
    starts = [start for start, _ in spans]

    def is_free(new: _Position) -> bool:
        """It is in no code or comment, and cuts no admonition or paragraph in two."""
        block = bisect_right(starts, new.offset - 1) - 1
        if block >= 0 and new.offset < spans[block][1]:
            return False
        if "after" not in around:
            return new.blanks_above > 0 or not old.blanks_above or new.offset == len(page)
        own = indent if new.parent or not old.parent else 0
        is_apart = new.blanks_above + new.blanks_below or not 0 < new.offset < len(page)
        was_apart = old.blanks_above and old.blanks_below
        cuts_container = new.indent_below > max(own, old.indent_below * (own == indent))
        return not cuts_container and bool(is_apart or not was_apart)

    def rank(new: _Position) -> tuple[float, int]:
        return _score(old, new, "after" in around), -abs(new.offset - old.offset)

    best = max(filter(is_free, _positions(page, indent)), key=rank, default=None)
    return (old, best) if best and rank(best)[0] >= _LEAST_SCORE else None


def _score(old: _Position, new: _Position, knows_below: bool) -> float:
    score = 2 * _likeness(old.heading, new.heading) + 3 * _likeness(old.parent, new.parent)
    score += _likeness_of_lines(old.above, new.above)
    score += 0.1 / (1 + abs(old.blanks_above - new.blanks_above))
    if knows_below:
        score += 0.8 * _likeness_of_lines(old.below, new.below)
    return score


def _likeness_of_lines(old: list[_Words], new: list[_Words]) -> float:
    """Near lines count most, and each counts less the further it has moved."""
    return sum(
        max(_likeness(line, other) / (1 + abs(i - j)) for j, other in enumerate(new)) / (1 + i)
        for i, line in enumerate(old)
    )


def _likeness(one: _Words, other: _Words) -> float:
    return len(one & other) / (len(one | other) or 1)


def _positions(page: str, indent: int) -> Iterator[_Position]:
    """Before each line, and at the end. `indent` is the fence's."""
    lines = split_lines(page.removeprefix("\ufeff"))
    offsets = line_starts(page)
    rows = [row for row, line in enumerate(lines) if line.strip(" \t>\r\n")]
    words = [frozenset(re.findall(r"\w+|[^\w\s]+", lines[row].casefold())) for row in rows]
    words, rows = [_PAGE_EDGE, *words, _PAGE_EDGE], [-1, *rows, len(lines)]
    heading = parent = _Words()
    verbatim = iter(verbatim_spans(page))
    span = next(verbatim, None)
    for index, row in enumerate(rows[:-1]):
        while span and row >= 0 and span[1] <= offsets[row]:
            span = next(verbatim, None)
        is_prose = not (span and span[0] <= offsets[row])
        if row >= 0:
            if is_prose and lines[row].startswith("#"):
                heading = words[index] - {"#" * level for level in range(1, 7)}
            if _indent(lines[row]) < indent:
                opens = is_prose and CONTAINER.match(lines[row].lstrip(" \t>"))
                parent = words[index] if opens else _Words()
        following = rows[index + 1]
        for gap in range(row + 1, following + 1):
            yield _Position(
                offsets[gap],
                heading,
                parent,
                words[max(0, index + 1 - _NEIGHBOURS) : index + 1][::-1],
                words[index + 1 : index + 1 + _NEIGHBOURS],
                gap - row - 1,
                following - gap,
                _indent(lines[following]) if following < len(lines) else 0,
            )


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t>"))]


def _indent(line: str) -> int:
    return len(_margin(line).expandtabs(4))
