"""Chooses the ticks of a time axis, on the calendar's own boundaries, and their labels."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count, pairwise
from math import ceil

from linework.ir.markup import literal
from linework.kinds.charts.axes import Tick, stand_clear, thinned
from linework.kinds.charts.gantt import times
from linework.kinds.charts.gantt.model import Gantt
from linework.kinds.charts.gantt.times import EPOCH, Duration, seconds_of
from linework.kinds.charts.pen import TICK, ChartPainter
from linework.kinds.charts.scales import Scale, multiples, number_text, round_step

_AMOUNTS = {
    "ms": (1, 2, 5, 10, 20, 50, 100, 200, 500), "s": (1, 2, 5, 10, 15, 30),
    "m": (1, 2, 5, 10, 15, 30), "h": (1, 2, 3, 6, 12), "d": (1, 2), "w": (1, 2), "M": (1, 2, 3, 6),
    "y": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000),
}  # fmt: skip
_STEPS = [Duration(amount, unit) for unit, amounts in _AMOUNTS.items() for amount in amounts]
_FORMATS = {
    "ms": ("%-S.%Ls", "%H:%M"), "s": ("%H:%M:%S", "%-d %b"), "m": ("%H:%M", "%-d %b"),
    "h": ("%H:%M", "%-d %b"), "d": ("%-d", "%b %Y"), "w": ("%-d", "%b %Y"), "M": ("%b", "%Y"),
    "y": ("%Y", ""),
}  # fmt: skip
"""For each unit: the label of every tick, and a second line that is shown where it changes."""
_LEAST_PITCH, _LEAST_GRID = 26, 5

_DIRECTIVE = re.compile(r"%([-_0]?)(.)")
_COMPOSITES = {"c": "%x, %X", "x": "%-m/%-d/%Y", "X": "%-I:%M:%S %p"}
_NUMBERS: dict[str, tuple[int, Callable[[datetime], int]]] = {
    "d": (2, lambda t: t.day), "e": (1, lambda t: t.day), "m": (2, lambda t: t.month),
    "Y": (4, lambda t: t.year), "y": (2, lambda t: t.year % 100), "H": (2, lambda t: t.hour),
    "I": (2, lambda t: t.hour % 12 or 12), "M": (2, lambda t: t.minute),
    "S": (2, lambda t: t.second), "L": (3, lambda t: t.microsecond // 1000),
    "f": (6, lambda t: t.microsecond), "q": (1, lambda t: (t.month + 2) // 3),
    "s": (1, lambda t: int(seconds_of(t))), "Q": (1, lambda t: round(seconds_of(t) * 1000)),
    "j": (3, lambda t: t.timetuple().tm_yday), "u": (1, datetime.isoweekday),
    "w": (1, lambda t: t.isoweekday() % 7), "V": (2, lambda t: t.isocalendar().week),
    "G": (4, lambda t: t.isocalendar().year), "g": (2, lambda t: t.isocalendar().year % 100),
    "U": (2, lambda t: int(f"{t:%U}")), "W": (2, lambda t: int(f"{t:%W}")),
}  # fmt: skip
"""The digits and the value of each of d3-time-format's numeric directives."""


def formatted(moment: datetime, pattern: str) -> str:
    """As `strftime`, but the same on every system and in every locale."""

    def directive(found: re.Match[str]) -> str:
        padding, letter = found.groups()
        if letter in _NUMBERS:
            digits, value = _NUMBERS[letter]
            return str(value(moment)).zfill(0 if padding in ("-", "_") else digits)
        if letter in _COMPOSITES:
            return formatted(moment, _COMPOSITES[letter])
        month, day = times.MONTHS[moment.month - 1], times.WEEKDAYS[moment.weekday()].title()
        words = {"B": month, "b": month[:3], "A": day, "a": day[:3], "Z": "+0000"}
        return (words | {"p": "AM" if moment.hour < 12 else "PM"}).get(letter, letter)

    return _DIRECTIVE.sub(directive, pattern)


def time_ticks(pen: ChartPainter, chart: Gantt, scale: Scale) -> tuple[list[float], Sequence[Tick]]:
    """The x of each grid line, and the labels. The scale's values are seconds from `EPOCH`."""
    per_second = (scale.end - scale.start) / (scale.high - scale.low)
    asked = times.read_duration(chart.tick or "")
    if asked and asked.seconds * per_second < _LEAST_GRID:
        asked = None  # so many lines would be a grey wash
    letters = {letter for _, letter in _DIRECTIVE.findall(chart.axis_format)}
    if letters in ({"s"}, {"Q"}) or (chart.schedule.unit is not None and not chart.axis_format):
        return _counted(pen, chart, scale, asked)

    def labelled(moments: list[datetime], unit: str) -> list[Tick]:
        return [
            Tick(scale.at(seconds_of(moment)), pen.label(literal(text), TICK))
            for moment, text in zip(moments, _texts(chart, moments, unit), strict=True)
        ]

    steps = [asked] if asked else [x for x in _STEPS if x.seconds * per_second >= _LEAST_PITCH]
    grid, unit = [EPOCH + timedelta(seconds=scale.low)], steps[0].unit
    for step in steps:
        moments = list(_boundaries(step, scale, times.WEEKDAYS.index(chart.week_start)))
        if len(moments) < (1 if step == steps[0] else 2):
            break
        grid, unit = moments, step.unit
        ticks = labelled(grid, unit)
        # A format such as "%b" says the same of every day in a month.
        repeats = sum(a.label.block == b.label.block for a, b in pairwise(ticks))
        if stand_clear(ticks) and not repeats:
            break
    # Labels are made again, since a second line may have been on a tick that is left out.
    fewer = (labelled(grid[::every], unit) for every in count(1))
    return [scale.at(seconds_of(moment)) for moment in grid], next(filter(stand_clear, fewer))


def _counted(
    pen: ChartPainter, chart: Gantt, scale: Scale, asked: Duration | None
) -> tuple[list[float], Sequence[Tick]]:
    """For an axis that counts, on which 500 seconds are rounder than ten minutes."""
    pattern, unit = chart.axis_format, chart.schedule.unit or ""
    size = times.SECONDS[("ms" if "%Q" in pattern else "s") if pattern else unit or "s"]
    low, high = scale.low / size, scale.high / size
    step = asked.seconds / size if asked else round_step(high - low, (scale.end - scale.start) / 56)
    ticks = []
    for value in multiples(low, high, max(step, 1) if pattern else step):
        text = formatted(EPOCH + timedelta(seconds=value * size), pattern)
        label = pen.label(literal(text) or number_text(round(value, 6)) + unit, TICK)
        ticks.append(Tick(scale.at(value * size), label))
    return [tick.at for tick in ticks], thinned(ticks)


def _boundaries(step: Duration, scale: Scale, week_start: int) -> Iterator[datetime]:
    first, last = (EPOCH + timedelta(seconds=end) for end in (scale.low, scale.high))
    if step.unit in ("M", "y"):
        months = ceil(step.amount * (12 if step.unit == "y" else 1))
        start = max(12, first.year * 12 + first.month - 1)
        for month in range(start + -start % months, last.year * 12 + last.month, months):
            if (moment := datetime(month // 12, month % 12 + 1, 1)) >= first:
                yield moment
        return
    # Days and weeks count from the chart's first one, and shorter steps from midnight.
    origin = first.replace(hour=0, minute=0, second=0, microsecond=0)
    if step.unit == "w":
        origin += times.DAY * ((week_start - origin.weekday()) % 7)
    length = timedelta(seconds=max(step.seconds, 1e-6))
    for index in range(-((origin - first) // length), (last - origin) // length + 1):
        yield origin + index * length


def _texts(chart: Gantt, moments: list[datetime], unit: str) -> Iterator[str]:
    first, second = (chart.axis_format, "") if chart.axis_format else _FORMATS[unit]
    if not chart.schedule.has_day and "%b" in second:
        second = ""
    if not chart.schedule.has_year:
        second = second.replace("%Y", "").strip()
    before = ""
    for index, moment in enumerate(moments):
        context = formatted(moment, second)
        shown = context if context != before else ""
        if index and context[-5:] == before[-5:] and second == "%b %Y":
            shown = shown[:3]  # the year is said once
        before = context
        yield f"{shown}\n{formatted(moment, first)}".strip()
