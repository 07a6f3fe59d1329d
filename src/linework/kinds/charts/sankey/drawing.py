"""Draws a Sankey diagram. The names of the first and last columns stand outside the flows."""

from __future__ import annotations

from itertools import pairwise
from math import ceil, sqrt

from linework.ir.markup import literal
from linework.kinds.charts.palette import COLORS
from linework.kinds.charts.pen import TICK, ChartPainter, MeasuredLabel, node_tag
from linework.kinds.charts.sankey.layout import FlowSegment, assign_columns, place
from linework.kinds.charts.sankey.model import Sankey, Stage
from linework.layout.graph import Point
from linework.notation.builder import SMALL, SceneBuilder, part
from linework.notation.contrast import is_clear, translucent
from linework.notation.widths import COLUMN
from linework.scene.tags import Tag

_NODE, _GAP, _LEAST_PITCH, _THINNEST = 10, 6, 96, 0.8
_MOST_STEPS = 18


def draw(builder: SceneBuilder, chart: Sankey) -> None:
    if not chart.flows:
        return
    pen, layout = ChartPainter(builder), assign_columns(chart)
    last = len(layout.columns) - 1
    outer: float = 190 if last == 1 else 130 if last < 4 else 100
    # A diagram of many nodes trades some size on the page for labels of fewer lines.
    is_tall = max(map(len, layout.columns)) > 12
    page, outer = (COLUMN * 1.22, outer * 1.45) if is_tall and last > 1 else (COLUMN, outer)
    inner = max((page - 2 * outer) / last, _LEAST_PITCH) - _NODE - 2 * _GAP
    unlisted = Stage()
    stages = {name: chart.nodes.get(name) or unlisted for name in layout.nodes}
    labels: dict[str, tuple[MeasuredLabel, MeasuredLabel]] = {}
    for name, slot in layout.nodes.items():
        width = outer if slot.column in (0, last) else inner
        amount = literal(chart.amount_text(_rounded(slot.value))) * chart.show_values
        labels[name] = pen.label(stages[name].shown(name), SMALL, width), pen.label(amount, TICK)
    place(layout, {name: a.height + b.height - 4 for name, (a, b) in labels.items()})
    widest = [
        max((x.width for slot in column if slot.name for x in labels[slot.name]), default=0)
        for column in layout.columns
    ]
    pitch = min((page - widest[0] - widest[-1] - _NODE - 2 * _GAP) / last, 380)
    xs = [0.0]
    for column in range(last):
        xs.append(xs[-1] + max(pitch, 70, (widest[column] + _NODE + 2 * _GAP) * (column > 0)))

    # Colours go first to the nodes that give them to flows, so that those differ most.
    givers = {getattr(flow, chart.color_by) for flow in chart.flows}
    order = [slot.name for column in layout.columns for slot in column if slot.name in givers]
    paints = {
        x: pen.series_paint(x, stages[x], index % COLORS) for index, x in enumerate(order) if x
    }
    for name in layout.nodes.keys() - givers:
        paints[name] = pen.mark_paint(name, stages[name], pen.theme.line)
    for name, flow in sorted(chart.named_flows().items(), key=lambda each: -each[1].value):
        asked = builder.requested_style(name, flow)
        color = asked.color or asked.fill or paints[getattr(flow, chart.color_by)].stroke
        paint = pen.flat("transparent", color if is_clear(color) else translucent(color, 0.36), 0)
        tag: Tag = {"role": "edge", "id": name, "from": flow.source, "to": flow.target}
        if flow.value:
            outline = _ribbon(layout.flows[name], xs, max(flow.value * layout.thickness, _THINNEST))
            pen.polygon(tag, outline, paint, link=flow.link)
    for name, slot in layout.nodes.items():
        x, height = xs[slot.column], max(slot.value * layout.thickness, _THINNEST)
        paint, link = paints[name], stages[name].link
        box = x, slot.middle - height / 2, _NODE, height
        builder.shape("rectangle", node_tag(name), box, paint, link=link)
        (label, amount_label), is_first = labels[name], slot.column == 0
        x = x - _GAP if is_first else x + _NODE + _GAP
        y = slot.middle + (label.height - amount_label.height) / 2
        pen.write(part(name), label, (x, y), (int(is_first), 1), paint.text, link=link)
        color = pen.muted if slot.column in (0, last) else paint.text  # the others are on flows
        pen.write(part(name, "tick"), amount_label, (x, y - 2), (int(is_first), 0), color)


def _rounded(total: float) -> float:
    return round(total, 2) if total >= 1 else float(f"{total:.3g}")


def _ribbon(pieces: list[FlowSegment], xs: list[float], thickness: float) -> list[Point]:
    """It leaves and arrives level, and passes the columns between in one smooth curve."""
    first, last = pieces[0], pieces[-1]
    knots = [
        (xs[first.source.column] + _NODE, first.start),
        *((xs[piece.source.column] + _NODE, piece.start) for piece in pieces[1:]),
        (xs[last.target.column], last.end),
    ]
    chords = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in pairwise(knots)]
    # The harmonic mean keeps a cubic from overshooting (Fritsch and Butland, 1984).
    slopes = [0, *(2 * a * b / (a + b) if a * b > 0 else 0 for a, b in pairwise(chords)), 0]
    upper = [knots[0]]
    for ((x, y), (end_x, end_y)), (out, into) in zip(
        pairwise(knots), pairwise(slopes), strict=True
    ):
        run, rise = end_x - x, end_y - y
        steps = min(_MOST_STEPS, 1 + ceil(2 * sqrt(abs(rise))))
        for t in (step / steps for step in range(1, steps + 1)):
            bend = run * t * (1 - t) * (out * (1 - t) - into * t)
            upper.append((x + run * t, y + rise * t * t * (3 - 2 * t) + bend))
    return upper + [(x, y + thickness) for x, y in reversed(upper)]
