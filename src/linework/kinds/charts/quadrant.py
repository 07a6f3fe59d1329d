"""A quadrant chart: named points on a square that is divided in four."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import cos, dist, pi, sin
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from linework.ir.expanded import Expanded
from linework.ir.models import Id, Model, ValueTable, empty_dict
from linework.ir.schema import ANY_TEXT, Schema, any_of
from linework.kinds.charts.model import (
    Chart,
    ChartItem,
    Data,
    TerseForm,
    comma_separated,
    one_key,
    one_line,
    require_at_most,
)
from linework.kinds.charts.pen import ChartPainter, MeasuredLabel
from linework.kinds.charts.placement import Occupied
from linework.kinds.charts.scales import number_text
from linework.layout.graph import Point
from linework.notation.builder import DETAIL, SMALL, SceneBuilder, part
from linework.notation.contrast import mix
from linework.scene.build import Box
from linework.scene.tags import Tag

Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
Share = Annotated[float, Field(ge=0, le=1)]

_CORNERS: dict[Corner, tuple[int, int]] = {
    "top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1),
}  # fmt: skip
_WIDTH, _HEIGHT, _GUTTER, _INSET = 620, 480, 4, 10
_LABEL_WIDTH, _LEAST_LEADER, _CLEARANCE, _MOST_POINTS = 170, 5, 20, 500
_DIRECTIONS = [pi * eighth / 4 for eighth in (0, 4, 2, 6, 1, 7, 3, 5)]
"""From a point to its label, best first: right, left, below, above, and the diagonals."""
_DISTANCES = (4, 14, 26, 42, 62, 90, 130, 180)


def _axis(written: Any) -> Any:
    if isinstance(written, dict):
        return written
    ends = written if isinstance(written, list) else str(written).split(" -> ")
    return dict(zip(("low", "high"), ends, strict=False)) if len(ends) <= 2 else ends


class Ends(Model):
    low: str = ""
    high: str = ""


class Quadrant(ChartItem):
    pass


class Dot(ChartItem):
    x: Share
    y: Share
    radius: Annotated[float, Field(ge=0, le=100)] = 6


def _read_dot(written: Any) -> Data:
    x, *rest = comma_separated(written) or [""]
    return {"x": x} | ({"y": rest[0] if len(rest) == 1 else rest} if rest else {})


def _write_dot(dot: Data) -> Any:
    return [dot["x"], dot["y"]] if len(dot) == 2 else dot


class QuadrantChart(Chart):
    x: Annotated[Ends, BeforeValidator(_axis)] = Field(default_factory=Ends)
    y: Annotated[Ends, BeforeValidator(_axis)] = Field(default_factory=Ends)
    quadrants: dict[Corner, Quadrant] = Field(default_factory=empty_dict)
    points: dict[Id, Dot] = Field(default_factory=empty_dict)

    terse_forms: ClassVar = {
        "points": TerseForm(_read_dot, _write_dot),
        "quadrants": one_key("label"),
    }

    def check(self, expanded: Expanded) -> None:
        super().check(expanded)
        require_at_most(expanded, len(self.points), _MOST_POINTS, "points")

    def shorten(self, data: Data) -> None:
        super().shorten(data)
        for key in data.keys() & {"x", "y"}:
            data[key] = list(data[key].values()) if "low" in data[key] else data[key]

    @classmethod
    def extend_schema(cls, keys: Schema, definitions: dict[str, Schema]) -> None:
        super().extend_schema(keys, definitions)
        for key in "x", "y":
            keys[key] = any_of(ANY_TEXT, {"type": "array", "maxItems": 2}, keys[key])

    def value_table(self) -> ValueTable:
        rows: dict[str, tuple[str, ...]] = {}
        for name, dot in self.points.items():
            corner = next(x for x, at in _CORNERS.items() if at == (dot.x >= 0.5, dot.y < 0.5))
            within = self.spoken(corner, self.quadrants.get(corner) or Quadrant())
            rows[name] = self.spoken(name, dot), number_text(dot.x), number_text(dot.y), within
        across, up = (
            f"{key} ({words})" if words else key
            for key, ends in (("x", self.x), ("y", self.y))
            for words in [" to ".join(filter(None, map(one_line, (ends.low, ends.high))))]
        )
        return ValueTable(("Point", across, up, "Quadrant"), rows)


def draw(builder: SceneBuilder, chart: QuadrantChart) -> None:
    pen, taken = ChartPainter(builder), Occupied()
    growth = min(max(1, (len(chart.points) / 40) ** 0.5), 4)
    width, height = _WIDTH * min(growth, 1.5), _HEIGHT * growth
    boxes = {
        name: (dot.x * width - r, (1 - dot.y) * height - r, 2 * r, 2 * r)
        for name, dot in chart.points.items()
        for r in [dot.radius]
    }
    for box in boxes.values():
        taken.add(box)
    for corner in _CORNERS:
        _draw_quadrant(pen, chart, corner, (width, height), taken)
    overhang = max((max(-x, y + h - height) for x, y, _, h in boxes.values()), default=0)
    _draw_axes(pen, chart, width, height, max(overhang, 0) + 8)
    # Large points go underneath, so that none hides another.
    names = sorted(boxes, key=lambda name: -chart.points[name].radius)
    paints = {name: pen.series_paint(name, chart.points[name], 0) for name in names}
    for name in names:
        tag: Tag = {"role": "node", "id": name, "part": "point"}
        builder.shape("ellipse", tag, boxes[name], paints[name], link=chart.points[name].link)
    spare = height + max(overhang, 0) + 40
    # The most crowded points choose first, while there is still a way out for their leaders.
    cells = {name: (box[0] // 60, box[1] // 40) for name, box in boxes.items()}
    crowds = Counter(cells.values())
    for name in sorted(boxes, key=lambda name: (-crowds[cells[name]], boxes[name][1])):
        dot = chart.points[name]
        label = pen.label(dot.shown(name), SMALL, _LABEL_WIDTH)
        place = _place(taken, boxes[name], label, (width, height))
        if place is None:  # the neighbourhood is full, so it is listed under the chart
            at = f"{dot.shown(name)} ({number_text(dot.x)}, {number_text(dot.y)})"
            label = pen.label(at, SMALL, width)
            place, spare = (0, spare, label.width, label.height), spare + label.height
        elif leader := _leader(boxes[name], place):
            pen.rule(part(name), leader, pen.axis_color)
            for bead in _beads(leader):
                taken.add(bead)
        taken.add(place)
        at_middle = place[0] + place[2] / 2, place[1] + place[3] / 2
        pen.write(part(name), label, at_middle, color=paints[name].text, link=dot.link)


def _draw_quadrant(
    pen: ChartPainter,
    chart: QuadrantChart,
    corner: Corner,
    size: tuple[float, float],
    taken: Occupied,
) -> None:
    (column, row), theme, name = _CORNERS[corner], pen.theme, f"({corner})"
    quadrant = chart.quadrants.get(corner)
    asked = pen.builder.requested_style(corner, quadrant)
    hue = asked.color or asked.fill
    width, height = ((length - _GUTTER) / 2 for length in size)
    x, y = column * (width + _GUTTER), row * (height + _GUTTER)
    alpha = 0.13 if hue else 0.11 if column != row else 0.07
    area = pen.wash(
        part(name, "quadrant"), (x, y, width, height), hue or theme.line, alpha, theme.radius / 2
    )
    if not (quadrant and quadrant.label):
        return
    area["link"] = quadrant.link
    label = pen.label(quadrant.label, DETAIL, width - 2 * _INSET, bold=True)
    across, down = width - 2 * _INSET - label.width, height - 2 * _INSET - label.height
    # In its outer corner, unless a point is there.
    places = [
        (x + _INSET + across * dx, y + _INSET + down * dy, label.width, label.height)
        for dy in (row, 1 - row, 0.5)
        for dx in (column, 1 - column, 0.5)
    ]
    if not chart.points:
        places = places[-1:]
    place = next((box for box in places if taken.is_free(_padded(box, 8))), places[0])
    taken.add(_padded(place, 3))
    color = asked.text_color or (pen.readable(mix(hue, theme.text, 0.4)) if hue else pen.muted)
    at = place[0] + label.width / 2, place[1] + label.height / 2
    pen.write(part(name, "quadrant"), label, at, color=color)


def _draw_axes(
    pen: ChartPainter, chart: QuadrantChart, width: float, height: float, gap: float
) -> None:
    """Each end is named by its half. A single name stands in the middle."""
    for key, ends, length in ("x", chart.x, width), ("y", chart.y, height):
        names = [(ends.low, 0.25), (ends.high, 0.75)] if ends.high else [(ends.low, 0.5)]
        for text, share in names:
            label = pen.label(text, SMALL, length / len(names) - 16)
            tag = part(f"({key})", "axis")
            if key == "x":
                pen.write(tag, label, (share * width, height + gap), (0.5, 0), pen.muted)
            else:
                at = -gap, (1 - share) * height
                pen.write(tag, label, at, (0.5, 1), pen.muted, angle=1.5 * pi)


def _padded(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + 2 * margin, box[3] + 2 * margin


def _place(
    taken: Occupied, dot: Box, label: MeasuredLabel, size: tuple[float, float]
) -> Box | None:
    """The nearest free place on the square whose leader crosses nothing, or else any free one."""
    x, y, fallback = dot[0] + dot[2] / 2, dot[1] + dot[3] / 2, None
    home = x < size[0] / 2, y < size[1] / 2
    for distance in _DISTANCES:
        clear = []
        for left, top, width, height in _around(dot, label, distance):
            left, top = max(3, min(left, size[0] - width - 3)), max(0, min(top, size[1] - height))
            box = left, top, width, height
            if not taken.is_free((left - 3, top, width + 6, height)):
                continue
            fallback = fallback or box
            if all(map(taken.is_free, _beads(_leader(dot, box))[1:])):
                corners = (left, top), (left + width, top + height)
                is_home = all((a < size[0] / 2, b < size[1] / 2) == home for a, b in corners)
                # A label that ends at another point could be taken for that one's.
                far_end = left + width if left + width / 2 >= x else left - _CLEARANCE
                if is_home and taken.is_free((far_end, top, _CLEARANCE, height)):
                    return box
                clear.append(box)
        if clear:
            return clear[0]
    return fallback


def _around(dot: Box, label: MeasuredLabel, distance: float) -> Iterator[Box]:
    radius = dot[2] / 2
    for angle in _DIRECTIONS:
        dx, dy = round(cos(angle)), round(sin(angle))
        reach = radius + distance * (1 if dx else 0.5)
        x = dot[0] + radius + reach * dx + (dx - 1) * label.width / 2
        y = dot[1] + radius + reach * sin(angle) + (dy - 1) * label.height / 2
        yield x, y, label.width, label.height


def _leader(dot: Box, label: Box) -> list[Point]:
    """Empty for a label that stands so near its point that it is surely its own."""
    radius = dot[2] / 2
    start = complex(dot[0] + radius, dot[1] + radius)
    left, top, width, height = _padded(label, 2)
    end = complex(min(max(start.real, left), left + width), min(max(start.imag, top), top + height))
    if (length := abs(end - start)) <= radius + _LEAST_LEADER:
        return []
    start += (end - start) * (radius + 1) / length
    return [(start.real, start.imag), (end.real, end.imag)]


def _beads(line: list[Point]) -> list[Box]:
    """Small boxes along a straight line, which stand for it among the boxes that are taken."""
    if not line:
        return []
    (x, y), (end_x, end_y) = line
    count = int(dist(*line) // 7) + 1
    shares = ((step + 0.5) / count for step in range(count))
    return [(x + (end_x - x) * t - 1, y + (end_y - y) * t - 1, 2, 2) for t in shares]
