"""Text with styles: its plain words, and which stretches of them are bold, italic and so on."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

SMALLEST, LARGEST = 0.4, 4.0
"""The range of `Style.size`."""

# Written plainly, 2 to the 32nd would read "232". Unicode has raised and lowered forms of these.
_SCRIPTED = {"sup": "0123456789+-=()ni", "sub": "0123456789+-=()"}
_FORMS = {"sup": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", "sub": "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"}
_TO_FORMS = {key: str.maketrans(_SCRIPTED[key], _FORMS[key]) for key in _FORMS}
_FROM_FORMS = {key: str.maketrans(_FORMS[key], _SCRIPTED[key]) for key in _FORMS}

_LIST_ITEM = re.compile(
    r"^[ \t\u00a0]*+(?:(?:[-*•·●▪‣◦✓✔✗✅❌①-⑳]|\d\d?[.)]) ++|[•・])(?=.)", re.MULTILINE
)
_INDENT = re.compile(r"^(?:[ \u00a0]{2}|\t)[ \t\u00a0]*+(?=.)", re.MULTILINE)


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    code: bool = False
    struck: bool = False
    underlined: bool = False
    script: Literal["", "sup", "sub"] = ""
    color: str = ""
    """A CSS colour, in place of the text's own."""
    size: float = 1.0
    """As a multiple of the text's own."""
    circled: bool = False
    """On a disc, as the number of a step is. No markup gives it."""


PLAIN = Style()


class StyledRun(NamedTuple):
    """Characters in one style. They may include line ends."""

    text: str
    style: Style = PLAIN


RULE = StyledRun("\n\0")
"""Among runs, this ends a line and puts a horizontal rule under it."""


class Span(NamedTuple):
    start: int
    end: int
    style: Style


class StyledText(NamedTuple):
    words: str
    """What a reader without styles shows."""
    spans: tuple[Span, ...] = ()
    """In order and apart, and none is plain."""
    rules: tuple[int, ...] = ()
    """Where the lines start that have a rule above them."""

    @property
    def is_plain(self) -> bool:
        """Whether a reader without styles shows all that there is to it."""
        return not (self.spans or self.rules or reads_from_the_left(self.words))

    def between(self, start: int, end: int) -> Iterator[StyledRun]:
        """The runs of that stretch, with raised and lowered characters in their ordinary forms."""
        first = bisect_right(self.spans, start, key=lambda span: span.end)
        for index in range(first, len(self.spans)):
            span = self.spans[index]
            if span.start >= end:
                break
            if span.start > start:
                yield StyledRun(self.words[start : span.start])
            text, start = self.words[max(start, span.start) : min(end, span.end)], span.end
            script = span.style.script
            yield StyledRun(text.translate(_FROM_FORMS[script]) if script else text, span.style)
        if start < end:
            yield StyledRun(self.words[start:end])

    def runs(self) -> Iterator[StyledRun]:
        start = 0
        for rule in self.rules:
            yield from (*self.between(start, rule - 1), RULE)
            start = rule
        yield from self.between(start, len(self.words))


def styled_text(runs: Iterable[StyledRun]) -> StyledText:
    """Like runs are joined. A rule stays only where there is text both above and below it."""
    words: list[str] = []
    spans: list[Span] = []
    rules: list[int] = []
    length, owes_rule = 0, False
    for style, alike in groupby(_by_line(runs), lambda run: None if run == RULE else run.style):
        if style is None:
            owes_rule = length > 0
            continue
        if owes_rule:
            words.append("\n")
            rules.append(length := length + 1)
            owes_rule = False
        text = "".join([run.text for run in alike])
        if style.script and not text.strip(_SCRIPTED[style.script]):
            text = text.translate(_TO_FORMS[style.script])
        if style != PLAIN:
            spans.append(Span(length, length + len(text), style))
        words.append(text)
        length += len(text)
    return StyledText("".join(words), tuple(spans), tuple(rules))


def _by_line(runs: Iterable[StyledRun]) -> Iterator[StyledRun]:
    """A line end has no style, so that texts which look the same are equal."""
    for run in runs:
        if run.style != PLAIN and "\n" in run.text:
            for part in filter(None, re.split("(\n)", run.text)):
                yield StyledRun(part, PLAIN if part == "\n" else run.style)
        elif run.text:
            yield run


def is_list(words: str) -> bool:
    """One line that starts with "1." is a numbered step, not a list."""
    if "\n" not in words:
        return False
    markers = _LIST_ITEM.findall(words)
    return len(markers) > 1 or any("•" in marker for marker in markers)


def reads_from_the_left(words: str) -> bool:
    """A list reads down its bullets, and indentation shows only against a straight edge."""
    return "\n" in words and (is_list(words) or bool(_INDENT.search(words)))


def marker_length(line: str) -> int:
    """Of a list item's indentation, its bullet or number, and the space after that."""
    found = _LIST_ITEM.match(line)
    return found.end() if found else 0
