"""Text, as real SVG text: one element a line, so that it can be searched, selected and read out."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import chain
from unicodedata import bidirectional

from linework.render.markup import escape, num, paint, printable
from linework.render.sheet import Sheet
from linework.scene import Element
from linework.text import Face, Run, family
from linework.text.face import SYLLABIC

_ALIGNMENTS = {"center": (0.5, ' text-anchor="middle"'), "right": (1.0, ' text-anchor="end"')}
_RIGHT_TO_LEFT = ("R", "AL")
_LONGEST_LINE = 10_000
"""Characters. resvg's time grows with the square of a line's length."""


def text(element: Element, sheet: Sheet) -> str:
    if not (fill := paint("fill", element["strokeColor"], element["opacity"])):
        return ""
    size, font = element["fontSize"], element["fontFamily"]
    share, anchor = _ALIGNMENTS.get(element["textAlign"], (0.0, ""))
    x, step = element["x"] + share * element["width"], size * element["lineHeight"]
    metrics = family(font)
    first = element["y"] + (step + size * (metrics.ascent - metrics.descent)) / 2
    style = f' font-size="{num(size)}"{fill}'
    is_plain = element["text"].isascii()
    is_right_to_left = not is_plain and _starts_right_to_left(element["text"])
    drawn = ""
    for row, whole in enumerate(element["text"].split("\n")):
        line = printable(whole[:_LONGEST_LINE].replace("\t", " "))
        if not line.strip():
            continue
        common = f' y="{num(first + row * step)}"{style}'
        if "  " in line or line[0] == " " or line[-1] == " ":
            common += ' xml:space="preserve"'
        runs = () if is_plain else sheet.fonts.runs(line, font)
        if is_right_to_left or (runs and _has_right_to_left(line)):
            # Only the renderer knows the order of these runs on the line.
            spans = "".join([f"<tspan{_set(run.text, run.face, sheet)}</tspan>" for run in runs])
            # resvg has no `direction`, but obeys Unicode's marks for it, as browsers do.
            content = f"\u202b{spans}\u202c" if is_right_to_left else spans
            drawn += f'<text x="{num(x)}"{common}{anchor}>{content}</text>\n'
        elif is_plain or (len(runs) == 1 and not SYLLABIC.search(line)):
            words, face = runs[0][:2] if runs else (line, sheet.fonts.face(font))
            drawn += f'<text x="{num(x)}"{common}{anchor}{_set(words, face, sheet)}</text>\n'
        else:
            # Left to itself, resvg would set the whole line in the first font that covers it.
            left = x - share * size * sum(run.advance for run in runs)
            drawn += f"<text{common}>"
            for run in chain.from_iterable(map(_by_syllable, runs)):
                drawn += f'<tspan x="{num(left)}"{_set(run.text, run.face, sheet)}</tspan>'
                left += run.advance * size
            drawn += "</text>\n"
    return drawn


def _set(words: str, face: Face, sheet: Sheet) -> str:
    """The end of an opening tag, and its content."""
    sheet.glyphs[face].update(words)
    return f"{font_family(face)}>{escape(words)}"


def _by_syllable(run: Run) -> list[Run]:
    """resvg takes a syllable to be as wide as its widest glyph, so each is told where it starts."""
    if not SYLLABIC.search(run.text):
        return [run]
    return [Run(piece, run.face, advance) for piece, advance in run.face.syllables(run.text)]


def _has_right_to_left(line: str) -> bool:
    return not line.isascii() and any(bidirectional(each) in _RIGHT_TO_LEFT for each in line)


def _starts_right_to_left(words: str) -> bool:
    """The first letter gives all the lines of a text their direction."""
    kinds = map(bidirectional, words)
    return next((kind for kind in kinds if kind in ("L", *_RIGHT_TO_LEFT)), "L") != "L"


@lru_cache(maxsize=64)
def font_family(face: Face) -> str:
    """A page knows the font by its first name, resvg by its second."""
    name = escape(re.sub(r"['\\]", "", face.name))
    return f" font-family=\"{face.css_name},'{name}',sans-serif\""
