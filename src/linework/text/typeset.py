"""Set styled text: break it into lines, and place each run of each line. All lengths are in em.

`break_lines` gives the plain lines that a scene stores. `set_lines` needs only such lines and the
styled words, so it also serves text that Excalidraw has wrapped again since.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from linework.text.families import BOLD, CODE, ITALIC
from linework.text.styled import Style, StyledText, is_list, marker_length
from linework.text.wrap import wrap

if TYPE_CHECKING:
    from linework.text.measure import FontSet

CHIP_PADDING = 0.22
"""On each side of code that stands among other words, where it gets a tinted background."""
DISC = 1.46
"""The height of the disc behind the number of a step."""
RULE_HEIGHT = 0.6

_CODE_SIZE, _SCRIPT_SIZE = 0.9, 0.72
_RISES = {"": 0.0, "sup": 0.36, "sub": -0.16}
INDENT_STEP = 0.54
"""For each leading space. A real one is too narrow to show a level; this is one letter of code."""
_BULLET_WIDTH = 0.85
_ITALIC_CORRECTION = 0.06
"""A leaning letter overhangs its advance, and would touch an upright one that follows."""


class PlacedRun(NamedTuple):
    text: str
    style: Style
    variant: int
    """Of the font: see `families.BOLD`."""
    size: float
    rise: float
    width: float
    """With its padding, and any gap after it."""
    padding: float = 0


class SetLine(NamedTuple):
    runs: list[PlacedRun]
    indent: float
    width: float
    """With the indent."""
    size: float
    """Of its largest letters, which sets its height."""
    has_rule: bool
    """Above it."""
    is_flush: bool
    """It shares its left edge with such neighbours, however the text is aligned."""


class _Paragraph(NamedTuple):
    start: int
    first: int
    """Where its indentation ends."""
    body: int
    """Where its list marker ends."""
    end: int
    has_chips: bool


class Typesetter:
    def __init__(self, fonts: FontSet, styled: StyledText, family_id: int, *, bold: bool) -> None:
        self._fonts, self._family, self._bold = fonts, family_id, bold
        self._typed = styled.words
        self._styled = styled._replace(words=styled.words.replace("\t", " "))
        self._words = self._styled.words

    def break_lines(self, limit: float) -> list[str]:
        """Each fits with its styles and without. Spaces stand in for a hanging indent."""
        return [line for each in self._paragraphs() for line in self._broken(each, limit)]

    def set_lines(self, lines: Sequence[str]) -> list[SetLine] | None:
        """None if the lines are not these words."""
        remaining, result, rules = iter(lines), [], set(self._styled.rules)
        for paragraph in self._paragraphs():
            if not (spans := self._located(paragraph, remaining)):
                return None
            indent, hang = self._indents(paragraph)
            for number, (start, end) in enumerate(spans):
                runs = self._runs(paragraph, start, end)
                left = hang if number else indent
                width = left + sum([run.width for run in runs])
                size = max([run.style.size for run in runs], default=1)
                has_rule = not number and paragraph.start in rules
                result.append(SetLine(runs, left, width, size, has_rule, hang > 0))
        return result if next(remaining, None) is None else None

    def word_widths(self, words: Iterable[str]) -> Iterator[float]:
        """With any indent before them. The words are given in the order of the text."""
        paragraphs, end = self._paragraphs(), 0
        paragraph = next(paragraphs)
        for word in words:
            start = self._words.index(word.replace("\t", " "), end)
            end = start + len(word)
            while paragraph.end < end:
                paragraph = next(paragraphs)
            yield self._indents(paragraph)[1] + self._width(paragraph, start, end)

    def _width(self, paragraph: _Paragraph, start: int, end: int) -> float:
        plain = self._fonts.width(self._words[start:end], self._family, 1)
        return max(plain, sum([run.width for run in self._runs(paragraph, start, end)]))

    def _paragraphs(self) -> Iterator[_Paragraph]:
        start, has_items = 0, is_list(self._words)
        for text in self._words.split("\n"):
            end, leading = start + len(text), len(text) - len(text.lstrip(" \u00a0"))
            marker = marker_length(text) if has_items else 0
            body = start + max(leading, marker)
            # A line that is all code is plain enough without a background.
            has_chips = any(
                not run.style.code and run.text.strip() for run in self._styled.between(body, end)
            )
            yield _Paragraph(start, start + leading, body, end, has_chips)
            start = end + 1

    def _indents(self, paragraph: _Paragraph) -> tuple[float, float]:
        """Of its first line, and of the others."""
        start, first, body, end, _ = paragraph
        spaces = len(self._typed[start:first].expandtabs(4))
        indent = spaces * INDENT_STEP if spaces > 1 and first < end else 0
        return indent, indent + sum([run.width for run in self._runs(paragraph, first, body)])

    def _broken(self, paragraph: _Paragraph, limit: float) -> list[str]:
        words, body, hang = self._words, paragraph.body, self._indents(paragraph)[1]

        def measure(start: int, end: int) -> float:
            return self._width(paragraph, body + start, body + end)

        text, room = words[body : paragraph.end].rstrip(), max(limit - hang, limit / 4)
        if measure(0, len(text)) <= room:
            return [words[paragraph.start : paragraph.end]]
        first, *others = wrap(text, room, measure)
        padding = " " * int(hang / self._fonts.width(" ", self._family, 1)) if others else ""
        return [
            words[paragraph.start : body + first[1]],
            *[padding + words[body + start : body + end] for start, end in others],
        ]

    def _located(self, paragraph: _Paragraph, lines: Iterator[str]) -> list[tuple[int, int]]:
        """Where each of the paragraph's lines is in the words, taking as many as that needs."""
        spans, at = [], paragraph.first
        end = at + len(self._words[at : paragraph.end].rstrip())
        for line in lines:
            start = self._words.find(core := line.replace("\t", " ").strip(), at, end)
            if start < 0 or self._words[at:start].strip():
                break
            spans.append((start, at := start + len(core)))
            if at >= end:
                return spans
        return []

    def _runs(self, paragraph: _Paragraph, start: int, end: int) -> list[PlacedRun]:
        runs = []
        if start < paragraph.body <= end and self._words[start] == "•":
            *_, (_, style) = self._styled.between(start, start + 1)
            bullet = self._placed(self._words[start : paragraph.body], style, False)
            runs, start = [bullet._replace(width=_BULLET_WIDTH * style.size)], paragraph.body
        for text, style in self._styled.between(start, end):
            if runs and runs[-1].style.italic and not style.italic and text[0] not in " ,.":
                runs[-1] = runs[-1]._replace(width=runs[-1].width + _ITALIC_CORRECTION)
            runs.append(self._placed(text, style, paragraph.has_chips))
        return runs

    def _placed(self, text: str, style: Style, has_chips: bool) -> PlacedRun:
        variant = BOLD * (style.bold or self._bold) | ITALIC * style.italic | CODE * style.code
        size = style.size * (_CODE_SIZE if style.code else 1)
        size *= _SCRIPT_SIZE if style.script else 1
        padding = CHIP_PADDING * size if style.code and has_chips else 0
        width = self._fonts.width(text, self._family, size, variant)
        if style.circled:
            padding = max(CHIP_PADDING * size, (DISC * size - width) / 2)
        width += 2 * padding
        return PlacedRun(
            text, style, variant, size, _RISES[style.script] * style.size, width, padding
        )


def height_of(lines: Sequence[SetLine], line_height: float) -> float:
    return sum([line.size * line_height + RULE_HEIGHT * line.has_rule for line in lines])
