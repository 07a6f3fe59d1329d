"""Draws an XY chart. Bars start at zero unless the axis says otherwise, and none hides another.

Positions are `along` the x axis and `out` along the y axis, which `_point` turns into a place.
"""

from __future__ import annotations

from itertools import groupby, pairwise
from math import ceil

from linework.kinds.charts.axes import Tick, thinned, write_across, write_categories, write_down
from linework.kinds.charts.legend import LegendEntry, draw_legend
from linework.kinds.charts.palette import boldest_first
from linework.kinds.charts.pen import TICK, ChartPainter, MeasuredLabel, axis_tag, node_tag
from linework.kinds.charts.placement import Occupied
from linework.kinds.charts.scales import Scale, number_text, round_range, tick_texts
from linework.kinds.charts.xy.model import Series, XYChart
from linework.layout.graph import Point
from linework.notation.builder import SMALL, SceneBuilder, part
from linework.notation.contrast import LINE, TEXT, legible, mix
from linework.notation.paint import Paint
from linework.notation.widths import COLUMN
from linework.scene.build import Box

_HEIGHT, _WIDEST, _NAMES_WIDTH = 280, 760, 200
_THICKEST_BAR, _BAR_SHARE, _LEAST_MARKER_PITCH, _SHORTEST_BAR = 64, 0.74, 14, 0.05


def draw(builder: SceneBuilder, chart: XYChart) -> None:
    if chart.count:
        _XYFigure(ChartPainter(builder), chart).draw()


class _XYFigure:
    """The plot's top left corner is at (0, 0)."""

    def __init__(self, pen: ChartPainter, chart: XYChart) -> None:
        self.pen, self.chart = pen, chart
        colors = list(range(len(chart.bars)))
        if chart.bars:  # a line has to stand out from the bars that it crosses
            colors += [index for index in boldest_first(pen.theme) if index >= len(chart.bars)]
        colors += range(len(colors), len(chart.series))
        self.paints = {
            name: self._paint(name, series, index)
            for index, (name, series) in zip(colors, chart.series.items(), strict=False)
        }
        self.extents = self._bar_extents()
        # Series that never have a bar at the same place need no room side by side.
        used = [i for extents in self.extents.values() for i, (a, b) in extents.items() if a != b]
        self.lanes = 1 if chart.stacked or len(used) == len(set(used)) else len(chart.bars)
        low, high, ticks = self._value_range()
        texts = tick_texts(ticks) if chart.y.show_labels else [""] * len(ticks)
        labels = [pen.label(text, TICK) for text in texts]
        self.names = chart.x.categories if chart.x.show_labels else []
        if chart.horizontal:
            self.name_labels = [pen.label(name, SMALL, _NAMES_WIDTH) for name in self.names]
            self.margin = max([24, *(label.width for label in self.name_labels)]) + 8
            tallest = max((label.height + 6 for label in self.name_labels), default=0)
            band = max(tallest, 18 * self.lanes + 10) if self.names or chart.count < 40 else 4
            self.width, self.height = COLUMN - self.margin - 40, max(band * chart.count, 90)
            self.out = Scale(low, high, 0, self.width)
        else:
            self.margin = max((label.width for label in labels), default=0) + 8
            crowded = min(len(self.names) * 14, _WIDEST) * (not "".join(self.names).isdigit())
            self.width, self.height = max(COLUMN - self.margin - 8, crowded), _HEIGHT
            if chart.bars and not chart.lines:  # a few bars would stand far apart
                self.width = min(self.width, max(360, chart.count * (90 + 50 * self.lanes)))
            self.out = Scale(low, high, self.height, 0)
        self.length = self.height if chart.horizontal else self.width
        self.band = self.length / chart.count
        self.value_ticks = [Tick(self.out.at(x), y) for x, y in zip(ticks, labels, strict=True)]
        self.base = self._clamped(0)
        self.taken = Occupied()
        self.highest = -6.0
        """The y of the top of what is drawn over the plot."""

    def _paint(self, name: str, series: Series, index: int) -> Paint:
        paint = self.pen.series_paint(name, series, index)
        if name in self.chart.bars or paint.stroke == "transparent":
            return paint
        width = 2.25 if series.stroke_width is None else paint.width
        return paint._replace(stroke=self.pen.readable(paint.stroke, LINE - 0.8), width=width)

    def _bar_extents(self) -> dict[str, dict[int, tuple[float, float]]]:
        """From which value to which each bar reaches, by its series and its index."""
        extents: dict[str, dict[int, tuple[float, float]]] = {}
        stacks: dict[tuple[int, bool], float] = {}
        for name, series in self.chart.bars.items():
            extents[name] = {}
            for index, value in enumerate(series.values):
                if value is not None:
                    start = stacks.get((index, value < 0), 0) if self.chart.stacked else 0
                    stacks[index, value < 0] = start + value
                    extents[name][index] = start, start + value
        return extents

    def _value_range(self) -> tuple[float, float, list[float]]:
        """The author's range grows to hold every value, but a bar may fall short of its start."""
        chart, low, high = self.chart, self.chart.y.min, self.chart.y.max
        lines = [x for series in chart.lines.values() for x in series.values if x is not None]
        ends = [end for extents in self.extents.values() for _, end in extents.values()]
        values, seen = [*lines, *ends], [*lines, *filter(None, ends)]
        is_reversed = low is not None and high is not None and low > high
        low, high = (high, low) if is_reversed else (low, high)
        low = None if low is not None and min(seen, default=low) < low else low
        high = None if high is not None and max(seen, default=high) > high else high
        values = [*(x for x in (chart.y.min, chart.y.max) if x is not None), *seen]
        # An axis that starts just short of zero would exaggerate for nothing.
        if ends or 0 < min(values, default=0) < 0.35 * max(values, default=0):
            values += [0] * (chart.y.min is None or not values)
        if chart.show_values and (lowest := min(ends, default=0)) < 0:  # room for its number
            values.append(lowest - 0.08 * (max(values) - lowest))
        low, high, ticks = round_range(values, low, high, 7)
        return (high, low, ticks) if is_reversed else (low, high, ticks)

    def _clamped(self, value: float) -> float:
        low, high = sorted(self.out[:2])
        return self.out.at(max(low, min(high, value)))

    def _point(self, along: float, out: float) -> Point:
        return (out, along) if self.chart.horizontal else (along, out)

    def _along(self, series: Series) -> list[float]:
        count = len(series.values)
        if self.chart.x.categories or self.chart.x.max is None or count == 1:
            return [self.band * (index + 0.5) for index in range(count)]
        return [self.band / 2 + (self.length - self.band) * n / (count - 1) for n in range(count)]

    def draw(self) -> None:
        chart, pen = self.chart, self.pen
        for tick in self.value_ticks:
            pen.rule(axis_tag(), [self._point(0, tick.at), self._point(self.length, tick.at)])
        boxes = {name: self._draw_bars(name, lane) for lane, name in enumerate(chart.bars)}
        baseline = [self._point(0, self.base), self._point(self.length, self.base)]
        pen.rule(axis_tag(), baseline, pen.axis_color)
        points = {name: self._draw_line(name, index) for index, name in enumerate(chart.lines)}
        for name, series in chart.series.items():
            self._write_values(name, series, boxes[name] if name in boxes else points[name])
        bottom = self._draw_axes()
        entries = [LegendEntry(x.shown(name), self.paints[name]) for name, x in chart.bars.items()]
        entries += [
            LegendEntry(series.shown(name), self.paints[name], "line", index)
            for index, (name, series) in enumerate(chart.lines.items())
        ]
        if chart.legend:
            draw_legend(pen, [x for x in entries if x.text], (0, bottom + 12), self.width)

    def _draw_bars(self, name: str, lane: int) -> dict[int, Box]:
        series, paint, boxes = self.chart.bars[name], self.paints[name], {}
        pitch = min(self.band * _BAR_SHARE / self.lanes, _THICKEST_BAR)
        gap = min(3, pitch * 0.15) * (self.lanes > 1)
        offset = (lane % self.lanes - self.lanes / 2) * pitch + gap / 2
        if paint.stroke == paint.fill or pitch < 4:  # an outline would add to its length
            paint = paint._replace(width=self.pen.builder.roughness * (pitch >= 4))
        middles, places = self._along(series), self.chart.places(series)
        for index, extent in self.extents[name].items():
            start, end = sorted(map(self._clamped, extent))
            corner = self._point(middles[index] + offset, start)
            boxes[index] = box = (*corner, *self._point(pitch - gap, end - start))
            if end - start > _SHORTEST_BAR:
                tag = node_tag(f"{name}: {places[index]}")
                self.pen.builder.shape("rectangle", tag, box, paint, link=series.link)
                self.taken.add(box)
        return boxes

    def _draw_line(self, name: str, index: int) -> dict[int, Box]:
        """Gives a small box around each of its points."""
        pen, series, paint = self.pen, self.chart.lines[name], self.paints[name]
        places = enumerate(zip(self._along(series), series.values, strict=True))
        points = {n: self._point(x, self.out.at(y)) for n, (x, y) in places if y is not None}
        start = len(pen.builder.elements)
        for _, group in groupby(enumerate(points), lambda pair: pair[1] - pair[0]):
            run = [points[n] for _, n in group]
            if len(run) > 1:
                line = pen.builder.line(node_tag(name), run, paint, link=series.link)
                line["roughness"] *= 0.5
            if len(run) == 1 or self.band >= _LEAST_MARKER_PITCH:
                solid = paint._replace(fill=paint.stroke, width=1, line="solid")
                for point in run:
                    pen.marker(part(name), point, 3 if self.band > 24 else 2.25, solid, index)
            if self.chart.show_values or any(x.notes for x in self.chart.series.values()):
                self._occupy(run)
        pen.builder.group_since(start, name)
        return {n: (x - 3, y - 3, 6, 6) for n, (x, y) in points.items()}

    def _occupy(self, line: list[Point]) -> None:
        for (x, y), (next_x, next_y) in pairwise(line):
            steps = ceil(max(abs(next_x - x), abs(next_y - y)) / 8) or 1
            for share in (step / steps for step in range(steps + 1)):
                self.taken.add((x + (next_x - x) * share - 1, y + (next_y - y) * share - 1, 2, 2))

    def _write_values(self, name: str, series: Series, boxes: dict[int, Box]) -> None:
        """A note is always written. A number is left out if there is no room for it."""
        chart, pen = self.chart, self.pen
        is_numbered = chart.show_values and (name in chart.bars or not chart.bars)
        shares_lane = self.lanes < len(chart.bars)  # so a zero is no bar at all
        for index, box in boxes.items() if is_numbered or series.notes else ():
            note, value = "".join(series.notes[index : index + 1]), series.values[index] or 0
            if not note and (not is_numbered or (shares_lane and not value)):
                continue
            (x, y, width, height), color = box, pen.theme.text
            label = pen.label(note or number_text(value), TICK, 120)
            places = self._places_beside(box, label)
            if name in chart.bars:
                is_backwards = (value < 0) != (self.out.low > self.out.high)
                places = [] if chart.stacked and not note else [places[is_backwards]]
            place = next(filter(self._is_free, places), None)
            if not place and label.width + 2 <= width and label.height <= height:
                fill = mix(pen.theme.canvas, self.paints[name].fill, 1)
                color = legible(color, fill, TEXT, not pen.theme.dark)
                place = x + (width - label.width) / 2, y + (height - label.height) / 2, *label[2:]
            elif not place and note:
                place = max(0, x + (width - label.width) / 2), y, *label[2:]
                while not self._is_free(place):
                    place = place[0], place[1] - label.height / 2, *label[2:]
                leader = [(x + width / 2, y), (x + width / 2, place[1] + label.height)]
                pen.rule(part(name), leader, pen.axis_color)
            if place:
                self.taken.add((place[0] - 2, place[1], label.width + 4, label.height))
                self.highest = min(self.highest, place[1])
                at = place[0] + label.width / 2, place[1] + label.height / 2
                pen.write(part(name, "value" if note else "tick"), label, at, color=color)

    def _places_beside(self, box: Box, label: MeasuredLabel) -> list[Box]:
        """Best first. The first lies beyond the end of a bar, and the second before its start."""
        x, y, width, height = box
        left, centre, right = x - label.width - 4, x + (width - label.width) / 2, x + width + 4
        above, middle, below = y - label.height - 1, y + (height - label.height) / 2, y + height + 1
        level, upright = [(right, middle), (left, middle)], [(centre, above), (centre, below)]
        corners = [(a, b) for b in (above, below) for a in (left, right)]
        sides = level + upright if self.chart.horizontal else upright + level
        return [(a, b, label.width, label.height) for a, b in sides + corners]

    def _is_free(self, box: Box) -> bool:
        """The axes' own labels are to the left of the plot, and under it."""
        return box[0] >= -4 and box[1] + box[3] <= self.height + 4 and self.taken.is_free(box)

    def _draw_axes(self) -> float:
        """Gives the y under them. The title of the upright axis lies level, over its labels."""
        chart, pen = self.chart, self.pen
        y = self.height + 7
        numbers = self._number_ticks() if chart.x.show_labels and not self.names else []
        if chart.horizontal:
            middles = (self.band * (index + 0.5) for index in range(len(self.names)))
            names = [Tick(*pair) for pair in zip(middles, self.name_labels, strict=True)]
            write_down(pen, names or numbers, -8)
            y += write_across(pen, thinned(self.value_ticks), y)
        else:
            write_down(pen, self.value_ticks, -8)
            if self.names:
                y += write_categories(pen, self.names, 0, self.band, y)
            else:
                y += write_across(pen, thinned(numbers), y)
        level, upright = ("y", "x") if chart.horizontal else ("x", "y")
        title = pen.label(getattr(chart, upright).title, SMALL, self.width, bold=True)
        at = -self.margin, self.highest - 8
        pen.write(part(f"({upright})", "axis"), title, at, (0, 1), pen.muted)
        title = pen.label(getattr(chart, level).title, SMALL, self.width, bold=True)
        pen.write(part(f"({level})", "axis"), title, (self.width / 2, y + 6), (0.5, 0), pen.muted)
        return y + (6 + title.height if title.height else 0)

    def _number_ticks(self) -> list[Tick]:
        numbers = self.chart.numbers(self.chart.count)
        if numbers[0] == numbers[-1]:
            return [Tick(self.band / 2, self.pen.label(number_text(numbers[0]), TICK))]
        scale = Scale(numbers[0], numbers[-1], self.band / 2, self.length - self.band / 2)
        ticks = round_range(numbers, numbers[0], numbers[-1], self.length / 56)[2]
        return [
            Tick(scale.at(tick), self.pen.label(text, TICK))
            for tick, text in zip(ticks, tick_texts(ticks), strict=True)
        ]
