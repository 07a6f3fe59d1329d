"""`gantt`: tasks with their dates, in sections."""

from __future__ import annotations

import re
from itertools import islice

from linework.kinds.charts.gantt import times
from linework.languages.mermaid.charts.common import (
    Items,
    read_chart_title,
    setting,
    start_chart,
    without_comment,
)
from linework.languages.mermaid.charts.date_format import MOST_CHARACTERS, DateFormat
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.scanner import Mistake

_KEYWORD = re.compile(
    r"(dateFormat|axisFormat|tickInterval|excludes|includes|todayMarker|section|click"
    r"|week(?:day|end)(?=[ \t]++\w++[ \t]*+$)|displayMode)(?:[ \t]++|$)"
    r"|(inclusiveEndDates|topAxis)\b",
    re.IGNORECASE | re.MULTILINE,
)
_TASK = re.compile(r"[^:\n]*+:(?>[#&]\w++;|[^;\n])*+")
_DATA = re.compile(r"(?>[^#%]++|%(?!%))*+")
_MOST_COLONS = 8
_RELATION = re.compile(r"(after|until)\s++(.++)")
_CLICK = re.compile(r'(?P<ids>\S++)(?:.*?\bhref\s++"(?P<url>[^"]*+)")?')
_TAGS: dict[str, Fields] = {
    "done": {"status": "done"}, "active": {"status": "active"}, "crit": {"critical": True},
    "milestone": {"milestone": True}, "vert": {"marker": True},
}  # fmt: skip


def read(draft: MermaidDraft) -> None:
    start_chart(draft, "gantt")
    reader = _Gantt(draft)
    for key in "axisFormat", "tickInterval", "weekday", "displayMode", "topAxis":
        if value := setting(draft, "gantt", key) or setting(draft, key):
            reader.configure(key.lower(), value)
    draft.scanner.statements(reader.statement)
    reader.finish()


class _Gantt:
    def __init__(self, draft: MermaidDraft) -> None:
        self.draft, self.scanner, self.tasks = draft, draft.scanner, Items(draft, "tasks")
        self.format, self.section, self.weekend = DateFormat("YYYY-MM-DD"), "", "saturday"
        # Dates and ids are read at the end, since the format and other tasks may come later.
        self.written: list[tuple[str, int, str]] = []
        self.days: list[tuple[str, str, int]] = []
        self.links: list[tuple[str, str, int]] = []
        self.ids: dict[str, str] = {}
        draft.fields["week_start"] = "sunday"

    def statement(self) -> None:
        scanner = self.scanner
        if read_chart_title(self.draft):
            return
        if keyword := scanner.take(_KEYWORD):
            value = without_comment(scanner.rest()) if keyword[1] else ""
            self.configure((keyword[1] or keyword[2]).lower(), value)
        elif scanner.text.startswith(("%", "#"), scanner.at) and not _TASK.match(
            scanner.text, scanner.at
        ):
            scanner.rest()
        else:
            task = scanner.expect(_TASK, "a task", 'write it like "Design : 2025-01-06, 5d"')
            self.written.append((task[0], scanner.start, self.section))

    def configure(self, key: str, value: str) -> None:
        fields, scanner = self.draft.fields, self.scanner
        if key == "section":
            self.section = self.draft.markup(value)
        elif key == "dateformat":
            if len(value) > MOST_CHARACTERS:
                raise Mistake("this date format is too long", scanner.start)
            self.format = DateFormat(value.rstrip("; "))
        elif key == "axisformat":
            fields["axis_format"] = value.rstrip("; ")
            self.draft.places[("axis_format",)] = scanner.start
        elif key == "tickinterval" and times.read_duration(value):
            fields["tick"] = value
        elif key in ("excludes", "includes"):
            self.days += [(key, day, scanner.start) for day in re.findall(r"[^\s,;]+", value)]
        elif key == "weekday" and value.lower() in times.WEEKDAYS:
            fields["week_start"] = value.lower()
        elif key == "weekend" and value.lower() in ("friday", "saturday"):
            self.weekend = value.lower()
        elif key == "inclusiveenddates":
            fields["inclusive_ends"] = True
        elif key == "displaymode":
            fields["compact"] = value == "compact"
        elif key == "click" and (click := _CLICK.match(value)):
            if re.search(r"\scall\s", value):
                scanner.ignore("a callback", hint="a picture runs no script")
            if click["url"]:
                self.links += [(x, click["url"], scanner.start) for x in click["ids"].split(",")]
        elif key == "todaymarker":
            if value != "off":
                scanner.ignore("todayMarker", hint="a build does not depend on the clock")
        elif key != "topaxis":  # the axis is always at the top
            scanner.ignore(f'the {key} "{value[:40]}"')

    def finish(self) -> None:
        scanner = self.scanner
        for line, scanner.start, section in self.written:
            try:
                label, wanted, task = self.labelled_task(line)
            except ValueError as error:
                hint = f"dates are written as {self.format.written}, and durations like 3d"
                scanner.error(str(error), scanner.start + line.index(":") + 1, hint)
                continue
            name = self.tasks.add(label, task | ({"section": section} if section else {}), wanted)
            self.ids[wanted or f"task{len(self.ids) + 1}"] = name  # the last with an id has it
        for name, task in self.tasks.by_id.items():
            for key in task.keys() & {"after", "until"}:
                task[key] = self.known(task[key], self.draft.places["tasks", name])
        self.read_ends_as_lengths()
        self.count_along_axis()
        for name, url, at in self.links:
            if name in self.ids:
                self.tasks.by_id[self.ids[name]]["link"] = url
            else:
                scanner.ignore(f'a link on "{name[:60]}", which is no task', at)
        for key, day, at in self.days:
            self.add_day(key, day.lower(), at)

    def read_ends_as_lengths(self) -> None:
        """In `10, 5` or `after a, 5`, an end that comes too early shows that lengths were meant."""
        tasks, above, at = self.tasks.by_id, list[str](), None
        ends = {
            name: float(x["end"]) for name, x in tasks.items() if times.is_number(x.get("end", ""))
        }
        for name, task in tasks.items():
            if "start" in task:
                is_early = name in ends and ends[name] < float(task["start"])
            else:
                before = (ends[x] for x in task.get("after", above) if x in ends)
                is_early = name in ends and any(ends[name] <= end for end in before)
            at = at or (self.draft.places["tasks", name] if is_early else None)
            above = [name]
        if at:
            message = "this number is too early for an end, so all such are read as lengths"
            self.scanner.inform("mermaid.approximated", message, at, "write a length like 5s")
            for name in ends:
                tasks[name]["duration"] = f"{tasks[name].pop('end')}s"

    def count_along_axis(self) -> None:
        """Where dates are numbers, `%S` and `%L` are meant to show those, and not to wrap round."""
        fields, whole = self.draft.fields, {"X": "%s", "x": "%Q"}.get(self.format.written)
        pattern = fields.get("axis_format", "")
        has_durations = any("ms" in x.get("duration", "") for x in self.tasks.by_id.values())
        if whole and pattern.count("%") == 1:
            pattern = pattern.replace("%L", "%Q" if has_durations else whole)
            fields["axis_format"] = pattern.replace("%S", "%s")

    def labelled_task(self, line: str) -> tuple[str, str, Fields]:
        """The label, id and fields. A label may hold colons, as in `Phase 1: Design :a1, 3d`."""
        errors = []
        for colon in islice(re.finditer(":", line), _MOST_COLONS):
            data = _DATA.match(line, colon.end())
            assert data
            try:
                name, task = self.task(data[0])
            except ValueError as error:
                errors.append(error)
                continue
            if ":" not in name:
                return self.draft.markup(line[: colon.start()]), name, task
        raise errors[0] if errors else ValueError("this task has too many colons")

    def known(self, ids: list[str], at: int) -> list[str]:
        """As in Mermaid, unknown ids are passed over if one is known. Otherwise they are errors."""
        found = [self.ids[name] for name in ids if name in self.ids]
        for name in ids if found else ():
            if name not in self.ids:
                self.scanner.ignore(f'"{name[:60]}", which is no task', at)
        return found or ids

    def task(self, data: str) -> tuple[str, Fields]:
        """The id, if one is given, and the fields of `[tags,] [[id,] start,] end`."""
        task: Fields = {}
        words = []
        for word in filter(None, map(str.strip, data.split(","))):
            if word in _TAGS and not (word == "done" and task.get("status") == "active"):
                task |= _TAGS[word]
            elif word not in _TAGS:
                words.append(word)
        if not 1 <= len(words) <= 3:
            raise ValueError("a task takes an id, a start and an end, or only the last one or two")
        is_instant = bool(task.keys() & {"milestone", "marker"})
        name = ""
        if len(words) == 3 or (len(words) == 2 and not self.start(words[0])):
            if len(words) == 2 and words[0][0].isdigit():
                raise ValueError(f'"{words[0][:40]}" is not a date')
            name = words.pop(0)
        if len(words) == 2 or (is_instant and self.start(words[0])):
            if not (start := self.start(word := words.pop(0))):
                raise ValueError(f'"{word[:40]}" is not a date')
            task |= start
        return name, task | (self.end(words[0], task) if words else {})

    def start(self, word: str) -> Fields:
        if (relation := _RELATION.fullmatch(word)) and relation[1] == "after":
            return {"after": relation[2].split()}
        return {"start": moment} if (moment := self.format.read(word)) else {}

    def end(self, word: str, task: Fields) -> Fields:
        if (relation := _RELATION.fullmatch(word)) and relation[1] == "until":
            return {"until": relation[2].split()}
        moment = self.format.read(word)
        if moment == "0" and task.get("start") != "0":
            return {"duration": "0d"}
        if moment and (not times.is_number(moment) or times.is_number(task.get("start", "0"))):
            return {"end": moment}
        if times.read_duration(word):
            return {"duration": word}
        if quarters := re.fullmatch(r"(\d{1,4})[qQ]", word):
            return {"duration": f"{3 * int(quarters[1])}M"}
        raise ValueError(f'"{word[:40]}" is not a date or a duration')

    def add_day(self, key: str, word: str, at: int) -> None:
        days = self.draft.fields.setdefault(key, [])
        self.draft.places[(key,)] = at
        if word == "weekends" and self.weekend == "friday":
            days += ["friday", "saturday"]
        elif word in ("weekends", *times.WEEKDAYS):
            days.append(word)
        else:
            try:
                day = self.format.read(word)
            except ValueError as error:
                self.scanner.error(str(error), at)
                return
            if day:
                days.append(day)
            else:
                self.scanner.ignore(f'"{word[:40]}", which is no date or day of the week', at)
