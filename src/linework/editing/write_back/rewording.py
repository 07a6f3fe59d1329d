"""Put words that were retyped on the canvas into a label, without losing its author's markup.

The canvas shows plain words, so whoever corrects one of them has said nothing about the styles.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from linework.ir.markup import literal, parse, to_markup
from linework.text.styled import PLAIN, RULE, StyledRun, StyledText

_PIECE = re.compile(r"[⁰-₎¹²³]+|[\u2e80-\u9fff]|[^\W⁰-₎¹²³\u2e80-\u9fff]+|.", re.DOTALL)
_MOST_PIECES = 2_000


def reworded(markup: str, words: str) -> str:
    """The words that stay keep their styles. New ones are plain, unless they are within a run."""
    old = parse(markup)
    if words == old.words:
        return markup
    before, after = _PIECE.findall(old.words), _PIECE.findall(words)
    if not (old.spans or old.rules or "•" in words) or len(before) + len(after) > _MOST_PIECES:
        return literal(words)
    return to_markup(_runs(old, before, after))


def _runs(old: StyledText, before: list[str], after: list[str]) -> Iterator[StyledRun]:
    offsets = [0, *accumulate(map(len, before))]
    for change, a, b, first, last in SequenceMatcher(None, before, after, False).get_opcodes():
        start, end, typed = offsets[a], offsets[b], "".join(after[first:last])
        if change == "equal" and typed != " ":
            for rule in (each for each in old.rules if start < each <= end):
                yield from (*old.between(start, rule - 1), RULE)
                start = rule
            yield from old.between(start, end)
        else:
            around = (span.style for span in old.spans if span.start < start and end < span.end)
            yield StyledRun(typed, next(around, PLAIN))
