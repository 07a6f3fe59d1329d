"""Text, as real SVG text: one element a line, so that it can be searched, selected and read out."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from linework.render.markup import UNPRINTABLE, escape, num, paint
from linework.render.sheet import Sheet
from linework.scene import Element
from linework.text import Face, family

_ALIGNMENTS = {"center": (0.5, ' text-anchor="middle"'), "right": (1.0, ' text-anchor="end"')}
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
    drawn = []
    for row, line in enumerate(element["text"].split("\n")):
        line = line[:_LONGEST_LINE]
        if not line.isprintable():
            line = UNPRINTABLE.sub("", line.replace("\t", " "))
        if not line.strip():
            continue
        runs = sheet.fonts.runs(line, font)
        for run in runs:
            sheet.glyphs[run.face].update(run.text)
        common = f' y="{num(first + row * step)}"{style}'
        if "  " in line or line[0] == " " or line[-1] == " ":
            common += ' xml:space="preserve"'
        if len(runs) == 1:
            content = f"{common}{anchor}{font_family(runs[0].face)}>{escape(runs[0].text)}"
            drawn.append(f'<text x="{num(x)}"{content}</text>\n')
        elif any(unicodedata.bidirectional(each) in ("R", "AL") for each in line):
            # Only the renderer knows the order of these runs on the line.
            spans = (f"<tspan{font_family(run.face)}>{escape(run.text)}</tspan>" for run in runs)
            drawn.append(f'<text x="{num(x)}"{common}{anchor}>{"".join(spans)}</text>\n')
        else:
            # Left to itself, resvg would set the whole line in the first font that covers it.
            left = x - share * size * sum(run.advance for run in runs)
            drawn.append(f"<text{common}>")
            for run in runs:
                drawn.append(
                    f'<tspan x="{num(left)}"{font_family(run.face)}>{escape(run.text)}</tspan>'
                )
                left += run.advance * size
            drawn.append("</text>\n")
    return "".join(drawn)


@lru_cache(maxsize=64)
def font_family(face: Face) -> str:
    """A page knows the font by its first name, resvg by its second."""
    name = escape(re.sub(r"['\\]", "", face.name))
    return f" font-family=\"{face.css_name},'{name}',sans-serif\""
