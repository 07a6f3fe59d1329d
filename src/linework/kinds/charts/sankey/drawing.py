"""Draws a Sankey diagram. The names of the first and last columns stand outside the flows."""

from __future__ import annotations

from linework.ir.markup import literal
from linework.kinds.charts.pen import TICK, Label, Pen, node_tag
from linework.kinds.charts.sankey.layout import Piece, assign_columns, place
from linework.kinds.charts.sankey.model import Sankey, Stage
from linework.layout.graph import Point
from linework.notation.builder import SMALL, SceneBuilder, part
from linework.notation.contrast import is_clear, translucent
from linework.notation.widths import COLUMN
from linework.scene.tags import Tag

_NODE, _GAP, _LEAST_PITCH, _THINNEST = 10, 6, 96, 0.8
# Points of a cubic curve that leaves and arrives level, as shares of its width and its rise.
_CURVE = [
    (1.5 * t * (1 - t) + t**3, t * t * (3 - 2 * t)) for t in (step / 16 for step in range(17))
]


def draw(builder: SceneBuilder, chart: Sankey) -> None:
    if not chart.flows:
        return
    pen, layout = Pen(builder), assign_columns(chart)
    last = len(layout.columns) - 1
    outer: float = 190 if last == 1 else 130 if last < 4 else 100
    # A diagram of many nodes trades some size on the page for labels of fewer lines.
    is_tall = max(map(len, layout.columns)) > 12
    page, outer = (COLUMN * 1.25, outer * 1.45) if is_tall and last > 1 else (COLUMN, outer)
    inner = max((page - 2 * outer) / last, _LEAST_PITCH) - _NODE - 2 * _GAP
    stages = {name: chart.nodes.get(name) or Stage() for name in layout.nodes}
    labels: dict[str, tuple[Label, Label]] = {}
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
    paints = {x: pen.series_paint(x, stages[x], index) for index, x in enumerate(order) if x}
    for name in layout.nodes.keys() - givers:
        paints[name] = pen.mark_paint(name, stages[name], pen.theme.line)
    for name, flow in sorted(chart.named_flows().items(), key=lambda each: -each[1].value):
        asked = builder.requested_style(name, flow)
        color = asked.color or asked.fill or paints[getattr(flow, chart.color_by)].fill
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


def _ribbon(pieces: list[Piece], xs: list[float], thickness: float) -> list[Point]:
    upper: list[Point] = []
    for piece in pieces:
        left, right = xs[piece.source.column] + _NODE, xs[piece.target.column]
        rise = piece.end - piece.start
        curve = _CURVE if abs(rise) > 0.05 else (_CURVE[0], _CURVE[-1])
        upper += [(left + (right - left) * x, piece.start + rise * y) for x, y in curve]
    return upper + [(x, y + thickness) for x, y in reversed(upper)]
