"""Reads and writes moments and durations. There are no time zones, and no clock is read."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

EPOCH = datetime(1970, 1, 1)
"""A number counts seconds from here. A moment without a year or a day takes them from here."""
DAY = timedelta(days=1)
MONTHS = """January February March April May June July August September October November
December""".split()  # noqa: SIM905
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SECONDS = {
    "ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800, "M": 2_629_800,
    "y": 31_557_600,
}  # fmt: skip
"""In each unit. For months and years, on average."""

_UNIT_WORDS = {
    "millisecond": "ms", "second": "s", "sec": "s", "minute": "m", "min": "m", "hour": "h",
    "hr": "h", "day": "d", "week": "w", "wk": "w", "month": "M", "mo": "M", "year": "y", "yr": "y",
    "h": "h", "d": "d", "w": "w", "y": "y",
}  # fmt: skip
_NUMBER = re.compile(r"\d{1,18}(?:\.\d+)?", re.ASCII)
_DURATION = re.compile(rf"({_NUMBER.pattern}) ?([A-Za-z]+)", re.ASCII)
_MOMENT = re.compile(
    r"(?:(?:(?P<year>\d{4})[-/])?(?P<month>\d\d?)[-/](?P<day>\d\d?)(?:[T ]|$))?"
    r"(?:(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?Z?)?"
    r"|(?P<whole_year>\d{4})-(?P<whole_month>\d\d?)",
    re.ASCII,
)


class Duration(NamedTuple):
    amount: float
    unit: str

    @property
    def seconds(self) -> float:
        return self.amount * SECONDS[self.unit]

    def after(self, start: datetime) -> datetime:
        """Months and years follow the calendar. Raises `OverflowError` past the year 9999."""
        if self.unit not in ("M", "y"):
            return start + timedelta(seconds=self.seconds)
        months, rest = divmod(self.amount * (12 if self.unit == "y" else 1), 1)
        year, month = divmod(start.year * 12 + start.month - 1 + int(months), 12)
        for day in range(start.day, 0, -1):  # a month after 31 January is the end of February
            with suppress(ValueError):
                return start.replace(year, month + 1, day) + 30 * rest * DAY
        raise OverflowError


def read_duration(text: str) -> Duration | None:
    """`3d`, `1.5h` or `2 weeks`."""
    if not (found := _DURATION.fullmatch(text.strip())):
        return None
    word = found[2]
    unit = word if word in SECONDS else _UNIT_WORDS.get(word.lower().removesuffix("s"))
    return Duration(float(found[1]), unit) if unit else None


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def looks_like_moment(text: str) -> bool:
    return bool(text and (is_number(text) or _MOMENT.fullmatch(text)))


def read_moment(text: str) -> datetime:
    """Raises `ValueError` with a message for the author."""
    found = _MOMENT.fullmatch(text) if text else None
    if not (found or is_number(text)):
        raise ValueError(f'"{text[:40]}" is not a date such as 2025-03-31, or a time such as 09:30')
    try:
        if not found:
            return EPOCH + timedelta(seconds=float(text))
        year, month = found["year"] or found["whole_year"], found["month"] or found["whole_month"]
        day = datetime(int(year or EPOCH.year), int(month or 1), int(found["day"] or 1))
        hour, minute, second = (float(found[key] or 0) for key in ("hour", "minute", "second"))
        if minute < 60 and second < 60 and (hour < 24 or not found["day"] or hour + minute == 24):
            return day + timedelta(hours=hour, minutes=minute, seconds=second)
    except (ValueError, OverflowError):
        pass
    raise ValueError(f'there is no such date or time as "{text[:40]}"')


def moment_text(moment: datetime, *, has_day: bool = True, has_year: bool = True) -> str:
    """In the shortest form that `read_moment` reads back."""
    clock = f"{moment:%M:%S.%f}".rstrip("0").removesuffix(".").removesuffix(":00")
    if not has_day and moment >= EPOCH and (hours := (moment - EPOCH) // (DAY / 24)) < 100:
        return f"{hours:02}:{clock}"
    day = moment.date().isoformat()[0 if has_year or moment.year != EPOCH.year else 5 :]
    return day if (moment.hour, clock) == (0, "00") else f"{day} {moment.hour:02}:{clock}"


def seconds_of(moment: datetime) -> float:
    return (moment - EPOCH).total_seconds()
