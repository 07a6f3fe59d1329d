"""A pie chart. Each slice is named beside it, so no reader has to match colours to a legend."""

from __future__ import annotations

from math import ceil, cos, pi, sin, sqrt
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from linework.ir.expanded import Expanded
from linework.ir.models import Id, ValueTable, empty_dict
from linework.kinds.charts.model import Amount, Chart, ChartItem, one_key
from linework.kinds.charts.palette import COLORS
from linework.kinds.charts.pen import Label, Pen, node_tag
from linework.kinds.charts.placement import spread
from linework.kinds.charts.scales import number_text
from linework.layout.graph import Point
from linework.notation.builder import DETAIL, SceneBuilder, part

_RADIUS, _LARGEST_RADIUS, _LABEL_WIDTH = 125, 190, 140
_REACH, _PULLED_OUT, _MOST_STACKED = 16, 10, 9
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
            name: (each.spoken(name), number_text(each.value), _percent(shares[name]))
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
    """Of the middle of its slice, clockwise from the top."""
    label: Label
    amount: Label
    color: str
    is_stacked: bool
    """The amount stands under the name, and not after it."""

    @property
    def height(self) -> float:
        if self.is_stacked:
            return self.label.height + self.amount.height + 6
        return max(self.label.height, self.amount.height) + 4


def draw(builder: SceneBuilder, pie: Pie) -> None:
    pen, callouts, paints, turned = Pen(builder), [], {}, 0.0
    shares, is_stacked = pie.shares(), len(pie.slices) <= _MOST_STACKED
    for index, (name, each) in enumerate(pie.slices.items()):
        # The last slice touches the first, so the two never have the same hue.
        is_repeat = index == len(shares) - 1 and index % COLORS == 0
        paints[name] = pen.series_paint(name, each, index + 2 * (is_repeat and index > 0))
        amount = _percent(shares[name])
        amount = f"{number_text(each.value)} ({amount})" if pie.show_values else amount
        label = pen.label(each.shown(name), DETAIL, _LABEL_WIDTH + 40 * is_stacked)
        angle, turned = turned + pi * shares[name], turned + 2 * pi * shares[name]
        figure = pen.label(amount, DETAIL, bold=True)
        callouts.append(_Callout(name, angle, label, figure, paints[name].text, is_stacked))
    right = [x for x in callouts if x.angle <= pi]
    left = [x for x in reversed(callouts) if x.angle > pi]
    tallest = max(sum(x.height for x in side) for side in (left, right))
    radius = min(max(_RADIUS, tallest / 2.4), _LARGEST_RADIUS)
    for name, angle, *_ in callouts:
        each, paint, half = pie.slices[name], paints[name], pi * shares[name]
        if each.stroke is None and paint.stroke != "transparent":  # a seam between the slices
            seam = 1.5 if half * radius > 2 and shares[name] < 1 else 0
            paint = paint._replace(stroke=builder.theme.canvas, width=seam)
        centre = _polar(angle, _PULLED_OUT * each.highlight)
        outline = _arc(angle - half, angle + half, radius)
        if pie.hole:
            outline += _arc(angle + half, angle - half, radius * pie.hole)
        elif shares[name] < 1:
            outline.append((0, 0))
        pen.polygon(node_tag(name), outline, paint, at=centre, link=each.link)
    for side, sign in (right, 1), (left, -1):
        _draw_callouts(pen, pie, side, sign, radius)


def _polar(angle: float, radius: float) -> Point:
    return radius * sin(angle), -radius * cos(angle)


def _arc(start: float, end: float, radius: float) -> list[Point]:
    steps = max(1, ceil(abs(end - start) / _ARC_STEP))
    return [_polar(start + (end - start) * step / steps, radius) for step in range(steps + 1)]


def _draw_callouts(pen: Pen, pie: Pie, side: list[_Callout], sign: int, radius: float) -> None:
    """Down one side of the pie, where `sign` is 1 for the right."""
    ring = radius + _REACH + _PULLED_OUT * any(each.highlight for each in pie.slices.values())
    heights = [callout.height for callout in side]
    limit = max(ring + 14, sum(heights) / 2)
    middles = spread([_polar(x.angle, ring)[1] for x in side], heights, -limit, limit)
    for callout, y in zip(side, middles, strict=True):
        each, bend = pie.slices[callout.name], _polar(callout.angle, ring - 6)
        nearest = max(abs(y) - callout.height / 2, 0)
        x = sign * (max(sqrt(max(ring**2 - nearest**2, 0)), abs(bend[0])) + 14)
        leader = [_polar(callout.angle, radius + 2 + _PULLED_OUT * each.highlight), bend]
        # A leader that has far to go follows the ring, so that it does not cut across the pie.
        if abs(y - bend[1]) > 30:
            height = max(-1, min(1, y / (ring - 6)))
            turn = sign * sqrt(1 - height**2) * (ring - 6)
            halfway = (bend[1] + height * (ring - 6)) / 2
            leader.append((sign * sqrt(max((ring - 5) ** 2 - halfway**2, 0)), halfway))
            leader.append((turn, height * (ring - 6)) if abs(y) < ring else (x - sign * 10, y))
        leader += [(x - sign * 10, y), (x - sign * 4, y)]
        tag, anchor = part(callout.name), (0 if sign > 0 else 1, 0.5)
        pen.rule(tag, list(dict.fromkeys(leader)), pen.axis_color)
        label, amount = callout.label, callout.amount
        if callout.is_stacked:
            places = (x, y - amount.height / 2), (x, y + label.height / 2)
        elif sign > 0:
            places = (x, y), (x + label.width + 6, y)
        else:
            places = (x - amount.width - 6, y), (x, y)
        pen.write(tag, label, places[0], anchor, callout.color, link=each.link)
        pen.write(part(callout.name, "tick"), amount, places[1], anchor, callout.color)
