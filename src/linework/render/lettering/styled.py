"""Styled text as SVG: each run in its own font and place, with rules and backgrounds for code.

A font that has no bold gets an outline, and one that has no italic is slanted. Browsers would do
both themselves, but each in its own way, and resvg would not.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from linework.render.context import RenderContext
from linework.render.lettering.glyph_runs import by_syllable, from_the_right, in_face
from linework.render.markup import box_attributes, num, paint, printable
from linework.scene import Element
from linework.scene.colors import parse_color
from linework.text import Run, bidi, is_spaced
from linework.text.families import BOLD, ITALIC
from linework.text.placement import PlacedLine
from linework.text.typeset import DISC, PlacedRun

_SLANT = 0.21
_OUTLINE, _DENSE_OUTLINE = 0.045, 0.034
"""In em. An ideograph has so many strokes that a thicker one would close the gaps between them."""
_CHIP_TOP, _CHIP_HEIGHT, _CHIP_RADIUS = 0.94, 1.27, 0.24
_UNDERLINE, _STRIKE, _LINE_THICKNESS = 0.13, -0.31, 0.065
"""The top of each line, below the baseline. Some fonts give theirs no thickness at all."""
_DIGIT_MIDDLE = 0.355
_CHIP_OPACITY, _RULE_OPACITY = 0.09, 0.35


class _Piece(NamedTuple):
    """A part of a run that one font draws in one direction."""

    run: PlacedRun
    shaped: Run
    x: float
    is_turned: bool


class StyledLettering:
    def __init__(self, element: Element, context: RenderContext) -> None:
        self._element, self._context = element, context
        self._size, self._font = element["fontSize"], element["fontFamily"]
        self._is_right_to_left = not element["text"].isascii() and bidi.starts_right_to_left(
            element["text"]
        )

    def draw(self, lines: list[PlacedLine]) -> str:
        x, y, drawn = self._element["x"], self._element["y"], []
        for line in lines:
            if line.rule is not None:
                drawn.append(self._rule(y + line.rule))
            drawn.append(self._line(line, x + line.left, y + line.baseline))
        return "".join(drawn)

    def _rule(self, y: float) -> str:
        element = self._element
        fill = paint("fill", element["strokeColor"], element["opacity"] * _RULE_OPACITY)
        return f"<rect{box_attributes(element['x'], round(y - 0.5), element['width'], 1)}{fill}/>"

    def _line(self, line: PlacedLine, left: float, y: float) -> str:
        words = "".join([run.text for run in line.runs])
        is_mixed = self._is_right_to_left or (not words.isascii() and bidi.has_right_to_left(words))
        ordered = self._from_the_left(line, words) if is_mixed else [(x, False) for x in line.runs]
        boxes: list[str] = []
        pieces: list[_Piece] = []
        for run, is_turned in ordered:
            if run.style.circled:
                boxes.append(self._disc(run, left, y))
            elif run.padding:
                boxes.append(self._chip(run, left, y))
            if run.style.underlined or run.style.struck:
                boxes.append(self._lines_along(run, left, y))
            pieces += self._pieces(run, left + run.padding * self._size, is_turned)
            left += run.width * self._size
        # Only a whole <text> can be slanted, and a browser reorders all that is within one.
        texts = [
            self._text(alike, y, is_slanted)
            for is_slanted, group in groupby(pieces, _is_slanted)
            for alike in ([[piece] for piece in group] if is_mixed else [list(group)])
        ]
        return "".join(boxes + texts) + "\n" * bool(texts)

    def _from_the_left(self, line: PlacedLine, words: str) -> list[tuple[PlacedRun, bool]]:
        """The runs, cut where the direction changes."""
        ordered: list[tuple[PlacedRun, bool]] = []
        for start, end, is_turned in bidi.stretches_from_the_left(words, self._is_right_to_left):
            parts, offset = [], 0
            for run in line.runs:
                text = run.text[max(0, start - offset) : max(0, end - offset)]
                offset += len(run.text)
                if text and text != run.text:
                    width = self._context.fonts.width(text, self._font, run.size, run.variant)
                    run = run._replace(text=text, width=width, padding=0)
                parts += [(run, is_turned)] * bool(text)
            ordered += parts[::-1] if is_turned else parts
        return ordered

    def _pieces(self, run: PlacedRun, x: float, is_turned: bool) -> Iterator[_Piece]:
        shaped = self._context.fonts.runs(printable(run.text), self._font, run.variant)
        for each in shaped[::-1] if is_turned else chain.from_iterable(map(by_syllable, shaped)):
            yield _Piece(run, each, x, is_turned)
            x += each.advance * run.size * self._size

    def _chip(self, run: PlacedRun, x: float, y: float) -> str:
        size = run.size * self._size
        top = y - run.rise * self._size - _CHIP_TOP * size
        box = box_attributes(x, top, run.width * self._size, _CHIP_HEIGHT * size)
        fill = paint("fill", self._color(run), self._element["opacity"] * _CHIP_OPACITY)
        return f'<rect{box} rx="{num(_CHIP_RADIUS * size)}"{fill}/>' if fill else ""

    def _disc(self, run: PlacedRun, x: float, y: float) -> str:
        size, element = run.size * self._size, self._element
        top = y - (_DIGIT_MIDDLE + DISC / 2) * size
        box = box_attributes(x, top, run.width * self._size, DISC * size)
        fill = paint("fill", element["strokeColor"], element["opacity"])
        return f'<rect{box} rx="{num(DISC * size / 2)}"{fill}/>' if fill else ""

    def _lines_along(self, run: PlacedRun, x: float, y: float) -> str:
        """An underline goes on at one height under raised and lowered letters."""
        size, fill = self._size, paint("fill", self._color(run), self._element["opacity"])
        tops = [_UNDERLINE * run.style.size] * run.style.underlined
        tops += [_STRIKE * run.size - run.rise] * run.style.struck
        thickness = _LINE_THICKNESS * run.style.size * size
        boxes = (box_attributes(x, y + top * size, run.width * size, thickness) for top in tops)
        return "".join(f"<rect{box}{fill}/>" for box in boxes if fill)

    def _color(self, run: PlacedRun) -> str:
        if run.style.circled:  # The disc has the text's colour.
            ink = parse_color(self._element["strokeColor"]) or (0, 0, 0)
            return "#ffffff" if sum(ink[:3]) < 3 * 150 else "#1b1b1f"
        own = run.style.color
        return own if own and parse_color(own) else str(self._element["strokeColor"])

    def _text(self, pieces: list[_Piece], y: float, is_slanted: bool) -> str:
        common = ""
        if is_slanted:
            common += f' transform="matrix(1 0 {-_SLANT} 1 {num(_SLANT * y)} 0)"'
        if len(pieces) == 1 and " ".join(pieces[0].shaped.text.split()) == pieces[0].shaped.text:
            return f"<text{common}{self._piece(pieces[0], y)}</text>"
        spans = "".join([f"<tspan{self._piece(piece, y)}</tspan>" for piece in pieces])
        return f'<text{common} xml:space="preserve">{spans}</text>'

    def _piece(self, piece: _Piece, y: float) -> str:
        """The attributes of an element, and its content."""
        run, (words, face, _), x, is_turned = piece
        color, opacity, size = self._color(run), self._element["opacity"], run.size * self._size
        marks = f' x="{num(x)}" y="{num(y - run.rise * self._size)}" font-size="{num(size)}"'
        marks += paint("fill", color, opacity) or ' fill="none"'
        if face.variant & BOLD:
            marks += ' font-weight="700"'
        elif run.variant & BOLD and not face.is_in_color:
            width = size * (_OUTLINE if is_spaced(words) else _DENSE_OUTLINE)
            marks += f'{paint("stroke", color, opacity)} stroke-width="{num(width)}"'
        if face.variant & ITALIC:
            marks += ' font-style="italic"'
        if is_turned:  # An ordinary space at the end of a run would go to its right.
            words = from_the_right(words.replace(" ", "\u00a0"))
        return marks + in_face(words, face, self._context)


def _is_slanted(piece: _Piece) -> bool:
    face = piece.shaped.face
    return bool(piece.run.variant & ~face.variant & ITALIC) and not face.is_in_color
