"""A chart's legend: samples with their names, in rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from linework.kinds.charts.pen import ChartPainter
from linework.layout.graph import Point
from linework.notation.builder import SMALL, part
from linework.notation.paint import Paint

_GAP, _SWATCH, _LINE = 18, 12, 24


class LegendEntry(NamedTuple):
    text: str
    paint: Paint
    sample: Literal["box", "line", "marker"] = "box"
    marker: int = 0


def draw_legend(
    pen: ChartPainter, entries: Sequence[LegendEntry], at: Point, width: float
) -> float:
    """From its top left corner. Gives the y of its bottom."""
    builder, tag = pen.builder, part("(legend)", "legend")
    start, (x, y), height = len(builder.elements), at, 0.0
    for text, paint, sample, marker in entries:
        room = _LINE if sample == "line" else _SWATCH
        label = pen.label(text, SMALL, width - room - 7)
        if x > at[0] and x + room + 7 + label.width > at[0] + width:
            x, y, height = at[0], y + height + 5, 0
        middle = y + SMALL * 0.66
        if sample == "box":
            builder.shape("rectangle", tag, (x, middle - room / 2, room, room), paint, 2)
        else:
            if sample == "line":
                builder.line(tag, [(x, middle), (x + room, middle)], paint)
            solid = paint._replace(width=1, line="solid")
            pen.marker(tag, (x + room / 2, middle), 3.5 if sample == "line" else 5, solid, marker)
        color = pen.muted if paint.text == pen.theme.text else paint.text
        pen.write(tag, label, (x + room + 7, y), (0, 0), color)
        x, height = x + room + 7 + label.width + _GAP, max(height, label.height)
    builder.group_since(start, "(legend)")
    return y + height
