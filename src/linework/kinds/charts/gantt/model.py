"""The model of a Gantt chart, and the terse form of a task: `after design, 3d, done`."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from linework.ir.expanded import Expanded
from linework.ir.models import Id, ValueTable, empty_dict, empty_list
from linework.ir.schema import ANY_TEXT, Schema, any_of
from linework.kinds.charts.gantt import times
from linework.kinds.charts.gantt.schedule import Schedule, Unschedulable, schedule
from linework.kinds.charts.model import (
    Chart,
    ChartItem,
    Data,
    TerseForm,
    comma_separated,
    one_line,
    require_at_most,
)

_FLAGS = ("critical", "milestone", "marker")
_MOST_MARKERS = 200
_RELATION = re.compile(r"(after|until)\s+(.+)", re.IGNORECASE)


def _moment(text: str) -> str:
    times.read_moment(text)
    return text


def _duration(text: str) -> str:
    if not times.read_duration(text):
        raise ValueError(f'"{text[:40]}" is not a duration such as 3d, 2w or 90m')
    return text


def _day(text: str) -> str:
    if text.lower() in ("weekends", *times.WEEKDAYS):
        return text.lower()
    if not times.looks_like_moment(text):
        raise ValueError(f'"{text[:40]}" is not a date, a day of the week or "weekends"')
    return _moment(text)


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


Moment = Annotated[str, AfterValidator(_moment)]
Span = Annotated[str, AfterValidator(_duration)]
Ids = Annotated[list[Id], BeforeValidator(lambda x: [x] if isinstance(x, str) else x)]
Days = Annotated[list[Annotated[str, AfterValidator(_day)]], BeforeValidator(comma_separated)]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class Task(ChartItem):
    start: Moment | None = Field(
        default=None, description="Absent, with no `after`: when the task above it ends."
    )
    after: Ids = Field(default_factory=empty_list, description="It starts when all these end.")
    duration: Span | None = Field(default=None, description="Such as 3d, 2w, 90m or 6M.")
    end: Moment | None = None
    until: Ids = Field(default_factory=empty_list, description="It ends when one of these starts.")
    status: Annotated[Literal["planned", "active", "done"], BeforeValidator(_lower)] = "planned"
    critical: bool = False
    milestone: bool = False
    marker: bool = Field(default=False, description="A line across the chart, in place of a row.")
    section: str = ""


def _read_task(written: Any) -> Data:
    task: Data = {}
    for word in map(str, comma_separated(written)):
        if relation := _RELATION.fullmatch(word):
            task.setdefault(relation[1].lower(), []).append(relation[2])
        elif word.lower() in _FLAGS:
            task[word.lower()] = True
        else:
            if times.read_duration(word):
                key = "duration"
            elif word[:1].isdigit():
                key = "end" if task.keys() & {"start", "after", "duration"} else "start"
            else:
                key = "status"
            # A second value for one key is kept, so that the model refuses the two together.
            task[key] = f"{task[key]}, {word}" if key in task else word
    return task


def _write_task(task: Data) -> Any:
    words: list[str] = []
    for key, value in task.items():
        if key in ("after", "until"):
            words += [f"{key} {name}" for name in value]
        else:
            words.append(key if key in _FLAGS else str(value))
    return ", ".join(words) if _read_task(", ".join(words)) == task else task


class Gantt(Chart):
    tasks: dict[Id, Task] = Field(default_factory=empty_dict)
    excludes: Days = Field(
        default_factory=empty_list, description="Days off: weekends, days of the week, or dates."
    )
    includes: Days = Field(default_factory=empty_list, description="Dates worked all the same.")
    inclusive_ends: bool = Field(default=False, description="A task includes the day of its end.")
    axis_format: str = Field(default="", max_length=80, description="Such as %d %b.")
    tick: Span | None = Field(default=None, description="The time between grid lines.")
    week_start: Annotated[Weekday, BeforeValidator(_lower)] = "monday"
    compact: bool = Field(default=False, description="Tasks share a row where they fit.")
    legend: bool = Field(default=True, description="Of the states that the tasks have.")

    terse_forms: ClassVar = {"tasks": TerseForm(_read_task, _write_task)}
    sectioned: ClassVar = "tasks"

    @cached_property
    def schedule(self) -> Schedule:
        return schedule(self)

    def check(self, expanded: Expanded) -> None:
        super().check(expanded)
        markers = sum(task.marker for task in self.tasks.values())
        require_at_most(expanded, markers, _MOST_MARKERS, "markers")
        try:
            _ = self.schedule
        except Unschedulable as error:
            for problem in error.problems:
                expanded.report_value(*problem)

    @classmethod
    def extend_schema(cls, keys: Schema, definitions: dict[str, Schema]) -> None:
        super().extend_schema(keys, definitions)
        task = definitions["Task"]["properties"]
        for holder, key in (keys, "excludes"), (keys, "includes"), (task, "after"), (task, "until"):
            holder[key] = any_of(ANY_TEXT, holder[key])

    def value_table(self) -> ValueTable:
        rows: dict[str, tuple[str, ...]] = {}
        for name, task in self.tasks.items():
            start, _, end = self.schedule.spans[name]
            states = [task.status, *(flag for flag in _FLAGS if getattr(task, flag))]
            rows[name] = (
                self.spoken(name, task),
                one_line(task.section),
                self.schedule.text(start),
                self.schedule.text(end),
                ", ".join(states),
                ", ".join(self.spoken(other, self.tasks[other]) for other in task.after),
            )
        return ValueTable(("Task", "Section", "Start", "End", "Status", "Predecessors"), rows)
