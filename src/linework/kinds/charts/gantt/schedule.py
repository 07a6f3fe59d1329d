"""Works out when each task starts and ends, from its dates, its duration and other tasks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, NamedTuple

from linework import limits
from linework.diagnostics import did_you_mean
from linework.ir.document import Path
from linework.kinds.charts.gantt import times
from linework.kinds.charts.gantt.times import DAY, EPOCH
from linework.kinds.charts.scales import number_text

if TYPE_CHECKING:
    from linework.kinds.charts.gantt.model import Gantt, Task

MOST_YEARS = 2_500
MOST_DAYS_COUNTED = 200_000
"""Over all tasks, when days are excluded, since each day is then looked at."""
_LARGEST_COUNT = 1e8
"""A larger number of seconds is a Unix time, and is shown as a date."""

Problem = tuple[Path, str, str, str]
"""Its place, code, message and hint."""
Event = tuple[str, str]
"""A task's id, and "start" or "end"."""


class Unschedulable(Exception):
    def __init__(self, *problems: Problem) -> None:
        self.problems = problems


class TaskSpan(NamedTuple):
    start: datetime
    next_start: datetime
    """When a task that comes after it starts: past any days off that follow its end."""
    end: datetime


class WorkingDays:
    def __init__(self, chart: Gantt) -> None:
        names = {*chart.excludes, *(("saturday", "sunday") * ("weekends" in chart.excludes))}
        self.weekdays_off = {
            index
            for index, name in enumerate(times.WEEKDAYS)
            if name in names and name not in chart.includes
        }
        self.dates_off, self.dates_worked = (
            {times.read_moment(day).date() for day in days if day[0].isdigit()}
            for days in (chart.excludes, chart.includes)
        )
        self.has_days_off = bool(self.weekdays_off or self.dates_off)
        self._counted = 0

    def is_off(self, moment: datetime) -> bool:
        day = moment.date()
        is_excluded = day.weekday() in self.weekdays_off or day in self.dates_off
        return is_excluded and day not in self.dates_worked

    def extended(self, start: datetime, end: datetime) -> tuple[datetime, datetime]:
        """A task's `next_start` and `end`, when each day off after its first day adds a day."""
        day, shown, was_off = start + DAY, end, False
        while self.has_days_off and day <= end:
            self._counted += 1
            if self._counted > MOST_DAYS_COUNTED:
                raise OverflowError
            shown = shown if was_off else end
            if was_off := self.is_off(day):
                end += DAY
            day += DAY
        return end, shown


@dataclass(slots=True)
class Schedule:
    spans: dict[str, TaskSpan]
    days: WorkingDays
    has_day: bool
    has_year: bool
    unit: str | None
    """Of a chart with no dates, whose axis counts from zero. It is "" for bare numbers."""

    def text(self, moment: datetime) -> str:
        if self.unit is None:
            return times.moment_text(moment, has_day=self.has_day, has_year=self.has_year)
        count = times.seconds_of(moment) / times.SECONDS[self.unit or "s"]
        return number_text(round(count, 3)) + self.unit


def schedule(chart: Gantt) -> Schedule:
    """Raises `Unschedulable`. In the result, no task ends before it starts."""
    if problems := list(_contradictions(chart)):
        raise Unschedulable(*problems)
    days, tasks = WorkingDays(chart), chart.tasks
    if len(days.weekdays_off) == len(times.WEEKDAYS):
        raise Unschedulable((("excludes",), "ir.invalid_value", "every day is excluded", ""))
    needs = _prerequisites(tasks)
    moments: dict[Event, datetime] = {}
    spans: dict[str, TaskSpan] = {}
    for name, side in _in_order(needs):
        task, known = tasks[name], [moments[event] for event in needs[name, side]]
        if side == "start":
            given = [times.read_moment(task.start)] if task.start else []
            moments[name, side] = max(given + known, default=EPOCH)
        else:
            spans[name] = _span(chart, name, days, *known)
            moments[name, side] = spans[name].next_start
    _check_range(spans)
    typed = [text for task in tasks.values() for text in (task.start, task.end) if text]
    has_year = any(times.is_number(text) or re.match(r"\d{4}", text) for text in typed)
    has_day = has_year or any(re.search("[-/]", text) for text in typed)
    return Schedule(spans, days, has_day, has_year, _unit(chart, typed))


def _contradictions(chart: Gantt) -> Iterator[Problem]:
    found = 0
    for name, task in chart.tasks.items():
        for key in "after", "until":
            for other in getattr(task, key):
                if other not in chart.tasks and (found := found + 1) < limits.PROBLEMS:
                    hint = did_you_mean(other, chart.tasks) if found < 5 else ""
                    yield ("tasks", name, key), "reference.unknown_node", f'no task "{other}"', hint
        ends = [key for key in ("duration", "end", "until") if getattr(task, key)]
        if len(ends) > 1:
            message = f'"{name}" has both "{ends[0]}" and "{ends[1]}"'
            yield ("tasks", name, ends[1]), "ir.invalid_value", message, "keep one"
        elif not (ends or task.milestone or task.marker):
            hint = "give it a duration such as 3d, or make it a milestone"
            yield ("tasks", name), "ir.invalid_value", f'"{name}" has no end', hint


def _prerequisites(tasks: dict[str, Task]) -> dict[Event, list[Event]]:
    """Starts and ends are ordered apart, so a task may end at the start of one that it follows."""
    needs: dict[Event, list[Event]] = {}
    above: list[str] = []
    for name, task in tasks.items():
        needs[name, "start"] = [(x, "end") for x in task.after or ([] if task.start else above)]
        needs[name, "end"] = [(x, "start") for x in (name, *task.until)]
        above = [name]
    return needs


def _in_order(needs: dict[Event, list[Event]]) -> list[Event]:
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        names = list(dict.fromkeys(name for name, _ in error.args[1]))
        circle = " → ".join([*names[:8], *["…"] * (len(names) > 8), names[0]])
        message = f"tasks wait for each other in a circle: {circle}"
        path = "tasks", names[0], "after"
        raise Unschedulable((path, "ir.invalid_value", message, "give one a start date")) from None


def _span(
    chart: Gantt, name: str, days: WorkingDays, start: datetime, *later: datetime
) -> TaskSpan:
    task = chart.tasks[name]
    try:
        if duration := task.duration and times.read_duration(task.duration):
            return TaskSpan(start, *days.extended(start, duration.after(start)))
        end = min(later, default=start)
        if task.end:
            end = times.read_moment(task.end) + DAY * chart.inclusive_ends
            if end < start and re.match(r"\d+:", task.end):  # from 22:00 to 02:00, over midnight
                end += DAY * -((end - start) // DAY)
    except OverflowError:
        hint = f"with excluded days, the tasks may last {MOST_DAYS_COUNTED:,} days in all"
        message, path = f'"{name}" lasts too long', ("tasks", name, "duration")
        raise Unschedulable((path, "limit.exceeded", message, hint * days.has_days_off)) from None
    if end < start:
        message = f'"{name}" ends before it starts, on {times.moment_text(start)}'
        path = "tasks", name, "end" if task.end else "until"
        raise Unschedulable((path, "ir.invalid_value", message, ""))
    return TaskSpan(start, end, end)


def _check_range(spans: dict[str, TaskSpan]) -> None:
    first = min((span.start for span in spans.values()), default=EPOCH)
    for name, span in spans.items():
        if span.end.year - first.year > MOST_YEARS or span.end.year > 9000:
            message = f'"{name}" ends in the year {span.end.year}'
            hint = f"a chart covers at most {MOST_YEARS:,} years, up to the year 9000"
            raise Unschedulable((("tasks", name, "duration"), "limit.exceeded", message, hint))


def _unit(chart: Gantt, typed: list[str]) -> str | None:
    if not all(times.is_number(text) and float(text) < _LARGEST_COUNT for text in typed):
        return None
    durations = (times.read_duration(task.duration or "") for task in chart.tasks.values())
    units = [duration.unit for duration in durations if duration and duration.amount]
    if any(map(float, typed)) or not units:
        return ""
    return max(units, key=times.SECONDS.__getitem__)
