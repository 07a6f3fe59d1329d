"""SVG for a stretch of text in one font, such that browsers and resvg draw it alike."""

from __future__ import annotations

import re
from functools import lru_cache

from linework.render.context import RenderContext
from linework.render.markup import escape
from linework.text import Face, Run
from linework.text.face import SYLLABIC


def in_face(words: str, face: Face, context: RenderContext) -> str:
    """The end of an opening tag, and its content."""
    context.glyphs[face].update(words)
    # A minifier of HTML would close up a run of plain spaces.
    return f"{font_family(face)}>{escape(words).replace('  ', ' &#32;')}"


def by_syllable(run: Run) -> list[Run]:
    """resvg takes a syllable to be as wide as its widest glyph, so each is told where it starts."""
    if not SYLLABIC.search(run.text):
        return [run]
    return [Run(piece, run.face, advance) for piece, advance in run.face.syllables(run.text)]


def from_the_right(content: str) -> str:
    """Between Unicode's marks for it, since resvg has no `direction`."""
    return f"\u202b{content}\u202c"


@lru_cache(maxsize=64)
def font_family(face: Face) -> str:
    """A page knows the font by its first name, resvg by its second."""
    name = escape(re.sub(r"['\\]", "", face.name))
    return f" font-family=\"{face.css_name},'{name}',sans-serif\""
