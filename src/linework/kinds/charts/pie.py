"""A pie chart. Each slice is named beside it, so no reader has to match colours to a legend."""

from __future__ import annotations

from math import ceil, cos, pi, sin, sqrt, tau
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from linework.ir.expanded import Expanded
from linework.ir.models import Id, ValueTable, empty_dict
from linework.kinds.charts.model import Amount, Chart, ChartItem, one_key
from linework.kinds.charts.palette import COLORS
from linework.kinds.charts.pen import ChartPainter, MeasuredLabel, node_tag
from linework.kinds.charts.placement import spread
from linework.kinds.charts.scales import number_text
from linework.layout.graph import Point
from linework.notation.builder import DETAIL, SceneBuilder, part

_RADIUS, _LARGEST_RADIUS, _LABEL_WIDTH = 135, 190, 140
_REACH, _PULLED_OUT, _MOST_STACKED, _CROWDED = 16, 10, 8, 26
_ARC_STEP = pi / 48


class Slice(ChartItem):
    value: Amount
    highlight: bool = Field(default=False, description="It is pulled out of the pie.")


class Pie(Chart):
    slices: dict[Id, Slice] = Field(default_factory=empty_dict)
    show_values: bool = Field(default=False, description="Beside the percentages.")
    hole: Annotated[float, Field(ge=0, le=0.9)] = Field(
        default=0, description="For a ring: the hole's share of the radius."
    )

    terse_forms: ClassVar = {"slices": one_key("value")}

    def check(self, expanded: Expanded) -> None:
        super().check(expanded)
        if self.slices and not any(each.value for each in self.slices.values()):
            path = "slices", next(iter(self.slices))
            expanded.report_value(path, "ir.invalid_value", "every slice is zero")

    def shares(self) -> dict[str, float]:
        total = sum(each.value for each in self.slices.values())
        return {name: each.value / total for name, each in self.slices.items()}

    def value_table(self) -> ValueTable:
        shares = self.shares()
        rows: dict[str, tuple[str, ...]] = {
            name: (self.spoken(name, each), number_text(each.value), _percent(shares[name]))
            for name, each in self.slices.items()
        }
        return ValueTable(("Slice", "Value", "Share"), rows)


def _percent(share: float) -> str:
    """Rounding never makes something look like nothing, or a part like the whole."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    is_fine = 0 < share < 0.01 or 0.99 < share < 1
    return f"{share:.1%}" if is_fine else f"{int(share * 100 + 0.5)}%"


class _Callout(NamedTuple):
    name: str
    angle: float
    """Of the middle of its slice, clockwise from the start of the first."""
    label: MeasuredLabel
    amount: MeasuredLabel
    height: float


class _Placed(NamedTuple):
    callout: _Callout
    angle: float
    """Clockwise from the top."""
    y: float


def draw(builder: SceneBuilder, pie: Pie) -> None:
    pen, shares, callouts, paints, start = ChartPainter(builder), pie.shares(), [], {}, 0.0
    is_stacked = len(shares) <= _MOST_STACKED
    for index, (name, each) in enumerate(pie.slices.items()):
        # The last slice touches the first, so the two never have the same hue.
        is_repeat = 0 < index == len(shares) - 1 and index % COLORS == 0
        paints[name] = pen.series_paint(name, each, index + 2 * is_repeat)
        text = _percent(shares[name])
        text = f"{number_text(each.value)} ({text})" if pie.show_values else text
        label = pen.label(each.shown(name), DETAIL, _LABEL_WIDTH + 30 * is_stacked)
        amount = pen.label(text, DETAIL, bold=not builder.roughness)
        height = label.height + amount.height + 6 if is_stacked else label.height + 3
        callouts.append(_Callout(name, start + pi * shares[name], label, amount, max(height, 21)))
        start += tau * shares[name]
    radius = min(max(_RADIUS, sum(x.height for x in callouts) / 3), _LARGEST_RADIUS)
    ring = radius + _REACH + _PULLED_OUT * any(each.highlight for each in pie.slices.values())
    sides = _arranged(callouts, ring)
    for side, sign in zip(sides, (1, -1), strict=True):
        is_fanned = _displacement(side, ring) > _CROWDED
        for placed in side:
            each, color = pie.slices[placed.callout.name], paints[placed.callout.name].text
            x = sign * (ring + 56 if is_fanned else _beside(placed, ring))
            edge = _polar(placed.angle, radius + 2 + _PULLED_OUT * each.highlight)
            leader = [edge, _polar(placed.angle, ring - 6), (x - sign * 10, placed.y)]
            tag = part(placed.callout.name)
            pen.rule(tag, [*leader, (x - sign * 4, placed.y)], pen.axis_color)
            _write_callout(pen, placed, x, color, each.link, is_stacked=is_stacked)
    angles = {placed.callout.name: placed.angle for side in sides for placed in side}
    for name, each in pie.slices.items():
        paint, angle, half = paints[name], angles[name], pi * shares[name]
        if each.stroke is None and paint.stroke != "transparent":  # a seam between the slices
            seam = 1.5 if half * radius > 2 and shares[name] < 1 else 0
            paint = paint._replace(stroke=builder.theme.canvas, width=seam)
        outline = _arc(angle - half, angle + half, radius)
        if pie.hole:
            outline += _arc(angle + half, angle - half, radius * pie.hole)
        elif shares[name] < 1:
            outline.append((0, 0))
        centre = _polar(angle, _PULLED_OUT * each.highlight)
        pen.polygon(node_tag(name), outline, paint, at=centre, link=each.link)


def _polar(angle: float, radius: float) -> Point:
    return radius * sin(angle), -radius * cos(angle)


def _arc(start: float, end: float, radius: float) -> list[Point]:
    steps = max(1, ceil(abs(end - start) / _ARC_STEP))
    return [_polar(start + (end - start) * step / steps, radius) for step in range(steps + 1)]


def _arranged(callouts: list[_Callout], ring: float) -> list[list[_Placed]]:
    """The labels down the right side and down the left.

    The first slice starts at the top, unless that crowds thin slices where their leaders would
    run along the rim. The pie is then turned until they face sideways.
    """

    def turned(turn: float) -> list[list[_Placed]]:
        angles = sorted(((x.angle + turn) % tau, index) for index, x in enumerate(callouts))
        sides = []
        for side in [x for x in angles if x[0] <= pi], [x for x in angles[::-1] if x[0] > pi]:
            heights = [callouts[index].height for _, index in side]
            limit = max(ring + 30, sum(heights) / 2)
            middles = spread([_polar(angle, ring)[1] for angle, _ in side], heights, -limit, limit)
            sides.append(
                [_Placed(callouts[n], x, y) for (x, n), y in zip(side, middles, strict=True)]
            )
        return sides

    def awkwardness(sides: list[list[_Placed]]) -> float:
        placed = (each for side in sides for each in side)
        return sum(((x.y + ring * cos(x.angle)) * cos(x.angle)) ** 2 for x in placed)

    upright = turned(0)
    if all(_displacement(side, ring) <= _CROWDED for side in upright):
        return upright
    return min((turned(tau * step / 24) for step in range(24)), key=awkwardness)


def _displacement(side: list[_Placed], ring: float) -> float:
    """How far a label has had to move from its slice, at most."""
    return max((abs(each.y - _polar(each.angle, ring)[1]) for each in side), default=0)


def _beside(placed: _Placed, ring: float) -> float:
    """How far from the middle a label has to start, to be clear of the ring."""
    nearest = max(abs(placed.y) - placed.callout.height / 2, 0)
    return max(sqrt(max(ring**2 - nearest**2, 0)), abs(ring * sin(placed.angle))) + 14


def _write_callout(
    pen: ChartPainter, placed: _Placed, x: float, color: str, link: str | None, *, is_stacked: bool
) -> None:
    """The amount stands under the name, or after it."""
    (name, _, label, amount, _), _, y = placed
    if is_stacked:
        places = (x, y - amount.height / 2), (x, y + label.height / 2)
    elif x > 0:
        places = (x, y), (x + label.width + 6, y)
    else:
        places = (x - amount.width - 6, y), (x, y)
    anchor = int(x < 0), 0.5
    pen.write(part(name), label, places[0], anchor, color, link=link)
    pen.write(part(name, "tick"), amount, places[1], anchor, color)
