"""Draws a Gantt chart: a row for each task, under a time axis, with arrows for dependencies.

Names stand in a column of their own, where no bar or arrow can reach them. In a compact chart
they stand in or beside their bars, and a row is shared only by tasks whose names fit too.
"""

from __future__ import annotations

from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from linework.ir.markup import literal
from linework.kinds.charts.axes import Tick, write_across
from linework.kinds.charts.gantt.model import Gantt, Task
from linework.kinds.charts.gantt.time_axis import time_ticks
from linework.kinds.charts.gantt.times import DAY, EPOCH, SECONDS, seconds_of
from linework.kinds.charts.legend import LegendEntry, draw_legend
from linework.kinds.charts.model import by_section
from linework.kinds.charts.palette import series_color
from linework.kinds.charts.pen import TICK, ChartPainter, MeasuredLabel, axis_tag, node_tag
from linework.kinds.charts.placement import Occupied
from linework.kinds.charts.rows import PADDING, draw_bands, stack_sections, write_heading
from linework.kinds.charts.scales import Scale
from linework.notation.builder import DETAIL, SMALL, SceneBuilder, part
from linework.notation.contrast import TEXT, legible, mix
from linework.notation.paint import Paint
from linework.notation.widths import COLUMN
from linework.scene import Element, build

_ROW, _BAR, _COMPACT_BAR, _DIAMOND, _THINNEST = 27, 15, 21, 17, 3
_NAMES_WIDTH, _MARGIN, _HEAD_RUN = 236, 18, 15
_TINTS = {"planned": 0.38, "active": 1, "done": 0.3}
_TALL = 520
"""A taller chart has its axis at the bottom too."""


class _Bar(NamedTuple):
    left: float
    right: float
    label: MeasuredLabel
    label_x: float
    is_label_inside: bool = False


def draw(builder: SceneBuilder, chart: Gantt) -> None:
    if chart.tasks:
        _GanttFigure(ChartPainter(builder), chart).draw()


class _GanttFigure:
    def __init__(self, pen: ChartPainter, chart: Gantt) -> None:
        self.pen, self.chart, self.spans = pen, chart, chart.schedule.spans
        tasks = {name: task for name, task in chart.tasks.items() if not task.marker}
        labels = {x: pen.label(task.shown(x), SMALL, _NAMES_WIDTH) for x, task in tasks.items()}
        titles = dict.fromkeys(task.section for task in tasks.values())
        widths = [pen.label(title, DETAIL, _NAMES_WIDTH, bold=True).width for title in titles]
        widths += [] if chart.compact else [label.width for label in labels.values()]
        left = PADDING + max(widths, default=0) + _MARGIN
        self.width = max(COLUMN, left + 360)
        self.scale = self._scale(left, self.width - _MARGIN)
        self.bars = {name: self._bar(name, label) for name, label in labels.items()}
        self.rows = [
            (title, self._packed(names) if chart.compact else [[name] for name in names])
            for title, names in by_section({name: task.section for name, task in tasks.items()})
        ]
        heights = [(title, [self._height(row) for row in rows]) for title, rows in self.rows]
        self.sections = stack_sections(pen, heights, _NAMES_WIDTH, beside=chart.compact)
        self.bottom = self.sections[-1].bottom if self.sections else _ROW

    def _scale(self, left: float, right: float) -> Scale:
        low = seconds_of(min(span.start for span in self.spans.values()))
        high = seconds_of(max(span.end for span in self.spans.values()))
        if high - low < 0.001:
            is_dated = self.chart.schedule.has_day and self.chart.schedule.unit is None
            high = low + (SECONDS["d"] if is_dated else 60)
        return Scale(low, high, left, right)

    def _bar(self, name: str, label: MeasuredLabel) -> _Bar:
        span, scale = self.spans[name], self.scale
        left, right = scale.at(seconds_of(span.start)), scale.at(seconds_of(span.end))
        if self.chart.tasks[name].milestone:
            middle = (left + scale.at(seconds_of(span.next_start))) / 2
            middle = min(middle, scale.end)
            left, right = middle - _DIAMOND / 2, middle + _DIAMOND / 2
        right = max(right, left + _THINNEST)
        if not self.chart.compact:
            return _Bar(left, right, label, PADDING)
        if label.width + 12 <= right - left and label.height < _COMPACT_BAR:
            return _Bar(left, right, label, (left + right - label.width) / 2, True)
        if right + 6 + label.width <= self.width or left - 6 - label.width < 0:
            return _Bar(left, right, label, right + 6)
        return _Bar(left, right, label, left - 6 - label.width)

    def _packed(self, names: list[str]) -> list[list[str]]:
        """Each task goes into the first row that has room for its bar and its name."""
        extents = {}
        for name in names:
            left, right, label, x, is_inside = self.bars[name]
            margin = 0 if is_inside else 8
            extents[name] = min(left, x - margin), max(right, x + label.width + margin)
        rows: list[list[str]] = []
        for name in sorted(names, key=extents.__getitem__):
            free = (row for row in rows if extents[row[-1]][1] <= extents[name][0] + 0.01)
            if (row := next(free, None)) is None:
                rows.append(row := [])
            row.append(name)
        return rows

    def _height(self, row: list[str]) -> float:
        return max(_ROW, *(self.bars[name].label.height + 8 for name in row))

    def draw(self) -> None:
        pen, builder = self.pen, self.pen.builder
        draw_bands(pen, self.sections, self.width)
        has_days_off = self._shade_days_off()
        bottom = self._draw_axis()
        bottom = self._draw_markers(bottom)
        under_bars = len(builder.elements)
        outlines: dict[str, Element] = {}
        for section, (_, rows) in zip(self.sections, self.rows, strict=True):
            write_heading(pen, section)
            for y, row in zip(section.middles, rows, strict=True):
                outlines |= {name: self._draw_task(name, y) for name in row}
        if not self.chart.compact:
            # An arrow passes behind the bars between its ends.
            start = len(builder.elements)
            self._draw_dependencies(outlines)
            builder.elements[under_bars:] = (
                builder.elements[start:] + builder.elements[under_bars:start]
            )
        if self.chart.legend and (entries := self._legend(has_days_off=has_days_off)):
            draw_legend(pen, entries, (PADDING, bottom + 14), self.width - 2 * PADDING)

    def _shade_days_off(self) -> bool:
        scale, days = self.scale, self.chart.schedule.days
        count = (scale.high - scale.low) / SECONDS["d"]
        if not days.has_days_off or count > (scale.end - scale.start) / 2:
            return False
        first = EPOCH + timedelta(days=scale.low // SECONDS["d"])
        is_shaded = False
        for is_off, group in groupby((first + n * DAY for n in range(int(count) + 2)), days.is_off):
            run = list(group)
            left = max(scale.start, scale.at(seconds_of(run[0])))
            right = min(scale.end, scale.at(seconds_of(run[-1] + DAY)))
            if is_off and right > left:
                box, is_shaded = (left, 0, right - left, self.bottom), True
                self.pen.wash(axis_tag(), box, self.pen.theme.line, 0.1)
        return is_shaded

    def _draw_axis(self) -> float:
        """Gives the y under the chart."""
        pen = self.pen
        grid, ticks = time_ticks(pen, self.chart, self.scale)
        for x in grid:
            pen.rule(axis_tag(), [(x, -3), (x, self.bottom)])
        write_across(pen, ticks, -6, above=True)
        if self.bottom < _TALL:
            return self.bottom
        # Under the chart, the line that says the month or year is the farther one too.
        flipped = (literal("\n".join(label.block.lines[::-1])) for _, label in ticks)
        ticks = [
            Tick(x, pen.label(text, TICK)) for (x, _), text in zip(ticks, flipped, strict=True)
        ]
        return self.bottom + 5 + write_across(pen, ticks, self.bottom + 5)

    def _draw_markers(self, top: float) -> float:
        """Lines across the chart, named under it. Gives the y under their names."""
        pen, taken, bottom = self.pen, Occupied(), top
        markers = [name for name, task in self.chart.tasks.items() if task.marker]
        for name in sorted(markers, key=lambda name: self.spans[name].start):
            task, x = self.chart.tasks[name], self.scale.at(seconds_of(self.spans[name].start))
            own = pen.mark_paint(name, task, series_color(pen.theme, 3))
            label = pen.label(task.shown(name), TICK, 160, bold=True)
            left, y = max(0, min(x - label.width / 2, self.width - label.width)), top + 8
            while not taken.is_free(box := (left - 4, y, label.width + 8, label.height)):
                y += label.height
            taken.add(box)
            paint = pen.flat(own.stroke, "transparent", 2, "dashed")
            end = self.bottom + 6 * (top == self.bottom)
            pen.builder.line(node_tag(name), [(x, 0), (x, end)], paint, roughness=0)
            color = pen.readable(own.stroke) if own.text == pen.theme.text else own.text
            at = left + label.width / 2, y
            pen.write(part(name), label, at, (0.5, 0), color, link=task.link)
            bottom = max(bottom, y + label.height)
        return bottom

    def _paint(self, name: str, task: Task) -> Paint:
        theme = self.pen.theme
        color = theme.colors["gray"] if task.status == "done" else series_color(theme, 0)
        alert = mix(theme.colors["red"], theme.colors["orange"], 0.3)
        color = alert if task.critical and task.status != "done" else color
        tint = 1 if task.milestone and task.status != "done" else _TINTS[task.status]
        paint = self.pen.mark_paint(name, task, color, tint)
        if task.critical and task.stroke is None:
            return paint._replace(stroke=self.pen.readable(alert), width=2)
        return paint

    def _draw_task(self, name: str, y: float) -> Element:
        pen, task, bar = self.pen, self.chart.tasks[name], self.bars[name]
        paint = self._paint(name, task)
        height = _DIAMOND if task.milestone else _COMPACT_BAR if self.chart.compact else _BAR
        box = bar.left, y - height / 2, bar.right - bar.left, height
        if task.milestone:
            outline = pen.builder.shape("diamond", node_tag(name), box, paint, link=task.link)
        else:
            radius = min(pen.theme.radius, 4)
            outline = pen.builder.shape(
                "rectangle", node_tag(name), box, paint, radius, link=task.link
            )
        color = paint.text
        if bar.is_label_inside and color != "transparent":
            color = legible(color, mix(pen.theme.canvas, paint.fill, 1), TEXT, not pen.theme.dark)
        pen.write(part(name), bar.label, (bar.label_x, y), (0, 0.5), color, link=task.link)
        return outline

    def _draw_dependencies(self, outlines: dict[str, Element]) -> None:
        for name, task in self.chart.tasks.items():
            pairs = [(other, name, "solid") for other in task.after]
            for source, target, line in [*pairs, *((name, x, "dotted") for x in task.until)]:
                if source != target and source in outlines and target in outlines:
                    self._draw_arrow(name, outlines[source], outlines[target], line)

    def _draw_arrow(self, name: str, source: Element, target: Element, line: str) -> None:
        """From the end of one bar, round a corner, and onto the start of the other."""
        inset = target["width"] / 2 if target["type"] == "diamond" else min(7, target["width"] / 2)
        x, right = target["x"] + inset, source["x"] + source["width"]
        middle, is_down = source["y"] + source["height"] / 2, target["y"] > source["y"]
        tip = x, target["y"] - 1 if is_down else target["y"] + target["height"] + 1
        points = [(right, middle), (x, middle), tip]
        if x < right + 3:
            points = [(x, source["y"] + source["height"] * is_down), tip]
        # Excalidraw fits the head to the last segment, so a short one keeps every head small.
        if abs(tip[1] - points[-2][1]) > _HEAD_RUN:
            points.insert(-1, (x, tip[1] + (-_HEAD_RUN if is_down else _HEAD_RUN)))
        paint = self.pen.flat(self.pen.theme.line, "transparent", 1 + 0.5 * (line != "solid"), line)
        arrow = self.pen.builder.arrow(
            part(name, "dependency"), points, paint, elbowed=False, roughness=0, roundness=None
        )
        arrow["endArrowhead"] = "triangle"
        build.bind_arrow(arrow, source, target)

    def _legend(self, *, has_days_off: bool) -> list[LegendEntry]:
        """Nothing if all tasks look alike."""
        tasks = [task for task in self.chart.tasks.values() if not task.marker]
        states = {(task.critical, task.status) for task in tasks if not task.milestone}
        entries = []
        for is_critical in (False, True) if states - {(False, "planned")} else ():
            for status in "done", "active", "planned":
                if (is_critical, status) in states:
                    text = (
                        f"Critical, {status}".removesuffix(", planned") if is_critical else status
                    )
                    sample = Task.model_construct(status=status, critical=is_critical)
                    entries.append(LegendEntry(text.capitalize(), self._paint("", sample)))
        if has_days_off:
            shade = mix(self.pen.theme.canvas, self.pen.theme.line, 0.16)
            entries.append(LegendEntry("Days off", self.pen.flat("transparent", shade, 0)))
        return entries
