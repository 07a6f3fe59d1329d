"""Balanced line breaking.

A paragraph is cut into pieces, between which a line may end. Of all ways to set them in the
fewest lines, the one with the least sum of squared widths wins, which leaves no orphan. This is
Knuth and Plass's total fit ("Breaking paragraphs into lines", 1981) without stretching.
All widths are in em.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from operator import add
from typing import NamedTuple

from linework.text.clusters import clusters, pattern

Measure = Callable[[str], float]

# What ending a line costs, in em squared, where a space costs nothing.
_BETWEEN_IDEOGRAPHS = 9.0
_INSIDE_A_PAIR = 14.0  # Most Chinese terms are pairs of characters.
_INSIDE_KATAKANA = 60.0  # A run of it is one borrowed word.
_AFTER_A_SEPARATOR = 4.0
_BETWEEN_HUMPS = 20.0
_ANYWHERE = 200.0

# Pieces are measured one by one; kerning between them can make a whole line slightly wider.
_SLACKS = (0.0, 0.03, 0.15)
_MOST_PIECES_IN_A_LINE = 256  # Keeps the search linear when pieces have no width.
_LONGEST_BALANCED = 10_000  # Characters. In so many lines, nobody sees an uneven one.

_WORD = re.compile(r"((?:^ +)?[^ ]+)( *)")
_KATAKANA = re.compile("[\u30a1-\u30fa\u30fc]")
_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303F\u30FC\uFF01-\uFF60"
# Kinsoku: what may not start a line, and what may not end one.
_CLOSING = (
    r"\p{Pe}\p{Pf}\p{M}\p{Line_Break=NS}\p{Line_Break=CJ}"
    r"、。，．：；！？％…·,.:;!?%/\u00A0\u200D"
)
_OPENING = r"\p{Ps}\p{Pi}￥＄$\u00A0"


class _Piece(NamedTuple):
    text: str
    space: str
    """What follows it, unless the line ends there."""
    cost: float
    """Of ending the line there."""


def wrap(paragraph: str, limit: float, measure: Measure) -> list[str]:
    """Lines no wider than `limit`, unless one cluster alone is."""
    if measure(paragraph) <= limit:
        return [paragraph]
    cut = _pieces(paragraph, limit, measure)
    if len(paragraph) > _LONGEST_BALANCED:
        return _first_fit(cut, limit * (1 - _SLACKS[-1]), measure)
    pieces = list(cut)
    for slack in _SLACKS:
        lines = _balance(pieces, limit * (1 - slack), measure)
        if max(map(measure, lines), default=0) <= limit:
            break
    return lines or [""]


def _pieces(paragraph: str, limit: float, measure: Measure) -> Iterator[_Piece]:
    for word, space in _WORD.findall(paragraph):
        if word.isascii() and measure(word) <= limit:
            yield _Piece(word, space, 0.0)
        else:
            for piece in _split_ideographs(word, space):
                yield from _split_long(piece, limit, measure)


def _split_ideographs(word: str, space: str) -> Iterator[_Piece]:
    """Chinese and Japanese break between characters. Korean, like English, breaks at spaces."""
    if not word.isascii():
        place = rf"(?<=[^ {_OPENING}])(?=[^{_CLOSING}])(?:(?<=[{_CJK}\u200B])|(?=[{_CJK}]))"
        *parts, word = pattern(place).split(word)
        in_a_row = 0
        for part, following in zip(parts, [*parts[1:], word], strict=False):
            if _KATAKANA.match(part[-1]) and _KATAKANA.match(following):
                yield _Piece(part, "", _INSIDE_KATAKANA)
            elif part[-1].isalpha() and following[0].isalpha() and not (part + following).isascii():
                in_a_row = 0 if part.isascii() or following[0].isascii() else in_a_row + 1
                yield _Piece(part, "", _INSIDE_A_PAIR if in_a_row % 2 else _BETWEEN_IDEOGRAPHS)
            else:
                in_a_row = 0
                yield _Piece(part, "", 0.0)
    yield _Piece(word, space, 0.0)


def _at_separators(word: str) -> list[str]:
    return pattern(
        r"(?=\w)(?<=\w[/\\_\-–—.:,;=&?|]{1,20})(?<!\d[.,:](?=\d))|(?<=\w)(?=[(<\[@])"
    ).split(word)


def _at_humps(word: str) -> list[str]:
    return pattern(r"(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})").split(word)


def at_joints(word: str) -> list[str]:
    """The parts between which a path or an identifier may break. A plain word has one."""
    return [part for piece in _at_separators(word) for part in _at_humps(piece)]


_SPLITS = ((_at_separators, _AFTER_A_SEPARATOR), (_at_humps, _BETWEEN_HUMPS), (clusters, _ANYWHERE))


def _split_long(piece: _Piece, limit: float, measure: Measure, level: int = 0) -> Iterator[_Piece]:
    """Cut a word that is wider than a line, at the best kind of place that makes it fit."""
    if level == len(_SPLITS) or measure(piece.text) <= limit:
        yield piece
        return
    split, cost = _SPLITS[level]
    *parts, last = split(piece.text)
    for part in parts:
        yield from _split_long(_Piece(part, "", cost), limit, measure, level + 1)
    yield from _split_long(piece._replace(text=last), limit, measure, level + 1)


def _first_fit(pieces: Iterator[_Piece], limit: float, measure: Measure) -> list[str]:
    lines, line, width = [], "", 0.0
    for text, space, _ in pieces:
        if (width := width + measure(text)) > limit and line:
            lines.append(line.rstrip(" "))
            line, width = "", measure(text)
        line += text + space
        width += measure(space) if space else 0
    return [*lines, line.rstrip(" ")]


def _balance(pieces: list[_Piece], limit: float, measure: Measure) -> list[str]:
    texts, spaces, costs = zip(*pieces, strict=True) if pieces else ((), (), ())
    widths, gaps = list(map(measure, texts)), list(map(measure, spaces))
    # For the pieces from each one on: (lines, cost) at best, and where its first line then ends.
    count = len(pieces)
    best = [(math.inf, 0.0)] * count + [(0.0, 0.0)]
    ends = [count] * count
    for start in reversed(range(count)):
        width = 0.0
        for last in range(start, min(count, start + _MOST_PIECES_IN_A_LINE)):
            width += widths[last]
            if width > limit and last > start:
                break
            lines, cost = best[last + 1]
            option = (lines + 1, cost + width * width + costs[last])
            if option <= best[start]:  # On a tie, the upper line is the longer.
                best[start], ends[start] = option, last + 1
            width += gaps[last]
    result, start = [], 0
    while start < count:
        end = ends[start]
        result.append("".join(map(add, texts[start:end], spaces[start:end])).rstrip(" "))
        start = end
    return result
