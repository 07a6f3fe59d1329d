"""Wraps a label's paragraphs as a browser does, and joins them into blocks of text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from linework.languages.drawio.labels.html import Paragraph
from linework.text import Block, FontSet
from linework.text.families import CODE
from linework.text.styled import LARGEST, PLAIN, SMALLEST, StyledRun, StyledText, styled_text
from linework.text.typeset import INDENT_STEP, Typesetter, height_of

_IDEOGRAPHS = "\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef"
# What stays on one line: a word up to a hyphen or a question mark, or an ideograph.
_UNBROKEN = re.compile(
    rf" *+(?:[{_IDEOGRAPHS}][、。，．：；！？）」』]*+"
    rf"|[^ {_IDEOGRAPHS}][^ ?\-{_IDEOGRAPHS}]*+[?\-]*+)"
)
_BOLDER = 1.07
"""Helvetica Bold is so much wider than the regular letters, which Linework thickens instead."""
_UNREADABLE = 2
"""In pixels. Smaller words are a way to hide them."""


class TextBlock(NamedTuple):
    """Lines that one text element can hold."""

    block: Block
    size: float
    color: str
    line_height: float
    align: str
    gap: float
    """The margin above it."""


def blocks_of(
    paragraphs: list[Paragraph], fonts: FontSet, font: int, room: float
) -> Iterator[TextBlock | None]:
    """None stands for a rule."""
    group: list[Paragraph] = []
    for each in paragraphs:
        is_alike = group and (each.align, each.spacing) == (group[0].align, group[0].spacing)
        if group and (each.is_rule or not is_alike or abs(each.gap) > 2):
            yield _block(group, fonts, font, room)
            group = []
        if each.is_rule:
            yield None
        else:
            group.append(each)
    if group:
        yield _block(group, fonts, font, room)


def _block(group: list[Paragraph], fonts: FontSet, font: int, room: float) -> TextBlock:
    """The size and colour of most of its letters become the element's, which Excalidraw shows."""
    kept = [[run for run in each.runs if _is_seen(run)] for each in group]
    sizes: Counter[float] = Counter()
    colors: Counter[str] = Counter()
    for text, style in (run for runs in kept for run in runs):
        sizes[style.size] += len(text.strip())
        colors[style.color] += len(text.strip())
    size = max(sizes, key=sizes.__getitem__, default=max(group[0].least, 1))
    color = max(colors, key=colors.__getitem__, default="#000000")
    paragraphs = [_trimmed([_relative(run, size, color) for run in runs]) for runs in kept]
    if any(run.style != PLAIN for runs in paragraphs for run in runs):
        paragraphs = [_with_true_indent(runs, fonts.width(" ", font, 1)) for runs in paragraphs]
    styled = styled_text([x for runs in paragraphs for x in (StyledRun("\n"), *runs)][1:])
    lines, start = [], 0
    for words in styled.words.split("\n"):
        lines += _wrapped(styled, start, words, fonts, font, room / size)
        start += len(words) + 1
    line_height = round(max(0.5, min(group[0].spacing * max(1, group[0].least / size), 20)), 3)
    width, height = max(fonts.width(x, font, 1) for x in lines), len(lines) * line_height
    if styled.spans and (drawn := Typesetter(fonts, styled, font, bold=False).set_lines(lines)):
        width = max(width, *(line.width for line in drawn))
        height = max(height, height_of(drawn, line_height))
    block = Block(
        tuple(lines), width * size, height * size, styled.words, styled if styled.spans else None
    )
    return TextBlock(block, size, color, line_height, group[0].align, group[0].gap)


def _is_seen(run: StyledRun) -> bool:
    return run.style.size >= _UNREADABLE and run.style.color != "transparent"


def _relative(run: StyledRun, size: float, color: str) -> StyledRun:
    share = round(max(SMALLEST, min(run.style.size / size, LARGEST)), 3)
    own = "" if run.style.color == color else run.style.color
    return StyledRun(run.text, run.style._replace(size=share, color=own))


def _trimmed(runs: list[StyledRun]) -> list[StyledRun]:
    while runs and not runs[-1].text.strip(" "):
        runs.pop()
    return [*runs[:-1], runs[-1]._replace(text=runs[-1].text.rstrip(" "))] if runs else []


def _with_true_indent(runs: list[StyledRun], space: float) -> list[StyledRun]:
    """Styled text widens its leading spaces to show levels, so fewer keep the author's indent."""
    if not runs:
        return runs
    words = runs[0].text.lstrip(" \xa0")
    count = len(runs[0].text) - len(words)
    indent = "\xa0" * (count if count < 3 else max(2, round(count * space / INDENT_STEP)))
    return [runs[0]._replace(text=indent + words), *runs[1:]]


def _wrapped(
    styled: StyledText, offset: int, words: str, fonts: FontSet, font: int, limit: float
) -> list[str]:
    """Each line takes all the words that fit, and a word that is too long sticks out."""

    def width(start: int, end: int) -> float:
        return sum(
            fonts.width(text, font, style.size * (0.75 if style.script else 1), CODE * style.code)
            * (_BOLDER if style.bold and text.isascii() else 1)
            for text, style in styled.between(offset + start, offset + end)
        )

    if width(0, len(words)) <= limit:
        return [words]
    lines, start, filled = [], 0, 0.0
    for piece in _UNBROKEN.finditer(words):
        filled += width(*piece.span())
        if filled > limit and piece.start() > start:
            lines.append(words[start : piece.start()])
            start = piece.end() - len(piece[0].lstrip(" "))
            filled = width(start, piece.end())
    return [*lines, words[start:]]
