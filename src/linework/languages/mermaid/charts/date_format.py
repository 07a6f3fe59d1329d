"""Reads dates in a Gantt chart's `dateFormat`, whose tokens are those of Day.js."""

from __future__ import annotations

import re
from datetime import datetime, timedelta

from linework.kinds.charts.gantt import times

_TWO = r"\d\d?"
_TOKENS = {
    "YYYY": ("year", r"\d{1,4}"), "YY": ("short_year", r"\d\d"), "Y": ("year", r"\d{1,4}"),
    "Q": ("quarter", "[1-4]"), "MMMM": ("month_name", "[a-z]+"), "MMM": ("month_name", "[a-z]+"),
    "MM": ("month", _TWO), "M": ("month", _TWO), "DDDD": ("day_of_year", r"\d{1,3}"),
    "DDD": ("day_of_year", r"\d{1,3}"), "DD": ("day", _TWO), "Do": ("day", r"\d\d?[a-z]{2}"),
    "D": ("day", _TWO), "HH": ("hour", _TWO), "H": ("hour", _TWO), "hh": ("hour", _TWO),
    "h": ("hour", _TWO), "mm": ("minute", _TWO), "m": ("minute", r"\d{1,4}"),
    "ss": ("second", _TWO), "s": ("second", r"\d{1,6}"), "SSS": ("fraction", r"\d{1,3}"),
    "SS": ("fraction", _TWO), "S": ("fraction", r"\d"), "A": ("half", "[ap]m?"),
    "a": ("half", "[ap]m?"), "ZZ": ("zone", r"Z|[+-]\d\d:?\d\d"),
    "Z": ("zone", r"Z|[+-]\d\d:?\d\d"), "dddd": ("weekday", "[a-z]+"),
    "ddd": ("weekday", "[a-z]+"), "ww": ("week", _TWO), "w": ("week", _TWO),
}  # fmt: skip
"""The part of a date that each stands for, and its pattern. Longer tokens come first."""
_TOKEN = re.compile(rf"\[([^\]]*+)\]|({'|'.join(_TOKENS)})|(.)")
_QUARTER = re.compile(r"(\d{4})[- ]?[qQ]([1-4])", re.ASCII)
_MONTHS = [month[:3].lower() for month in times.MONTHS]
_OF_A_DAY = {"hour", "minute", "second", "fraction", "half", "zone"}
MOST_CHARACTERS = 48


class DateFormat:
    def __init__(self, written: str) -> None:
        self.written = written
        self._parts: list[str] = []
        pattern = ""
        for escaped, token, other in _TOKEN.findall(written):
            if token and _TOKENS[token][0] not in self._parts:
                self._parts.append(_TOKENS[token][0])
                pattern += f"({_TOKENS[token][1]})"
            else:
                pattern += re.escape(escaped or other or token)
        self._pattern = re.compile(pattern, re.IGNORECASE | re.ASCII)

    def read(self, text: str) -> str | None:
        """The moment as DiagramIR writes it, or None if the text has another form.

        Raises `ValueError` for a date that does not exist. An ISO date and a quarter such as
        2025-Q2 are understood in any format.
        """
        if self.written in ("X", "x") and times.is_number(text):
            return text if self.written == "X" else f"{float(text) / 1000:.3f}"
        if self._parts and (found := self._pattern.fullmatch(text)):
            parts = dict(zip(self._parts, found.groups(), strict=True))
            try:
                moment = _moment(parts)
            except (ValueError, OverflowError):
                raise ValueError(f'there is no such date or time as "{text}"') from None
            if parts.keys() <= {"second", "fraction"}:
                return f"{times.seconds_of(moment):.3f}".removesuffix(".000")
            has_year = bool(parts.keys() & {"year", "short_year"})
            has_day = not parts.keys() <= _OF_A_DAY
            return times.moment_text(moment, has_day=has_day, has_year=has_year)
        if quarter := _QUARTER.fullmatch(text):
            return f"{quarter[1]}-{3 * int(quarter[2]) - 2:02}-01"
        if times.is_number(text):
            return f"{text}-01-01" if len(text) == 4 and text.isdigit() else text
        if times.looks_like_moment(text):
            times.read_moment(text)
            return text
        return None


def _moment(parts: dict[str, str]) -> datetime:
    def number(key: str, absent: int = 0) -> int:
        return int(parts[key].rstrip("stndrhSTNDRH")) if key in parts else absent

    year, month = number("year", times.EPOCH.year), number("month", 3 * number("quarter", 1) - 2)
    if "short_year" in parts:
        year = number("short_year") + (1900 if number("short_year") > 68 else 2000)
    if "month_name" in parts:
        month = _MONTHS.index(parts["month_name"][:3].lower()) + 1
    hour, minute, second = number("hour"), number("minute"), number("second")
    if "half" in parts:
        hour = hour % 12 + 12 * (parts["half"][0] in "pP")
    # The largest part that is given may run over: 90:00 is an hour and a half, in mm:ss.
    is_dated = not parts.keys() <= _OF_A_DAY
    if (hour > 24 and is_dated) or ("hour" in parts and minute > 59):
        raise ValueError
    if "minute" in parts and second > 59:
        raise ValueError
    milliseconds = parts.get("fraction", "0")
    moment = datetime(year, month, number("day", 1)) + timedelta(
        weeks=number("week", 1) - 1,
        days=number("day_of_year", 1) - 1,
        hours=hour,
        minutes=minute,
        seconds=second,
        milliseconds=int(milliseconds.ljust(3, "0") if "second" in parts else milliseconds),
    )
    if zone := parts.get("zone", "").replace(":", "").strip("Zz"):
        moment -= timedelta(hours=int(zone[:3]), minutes=int(zone[0] + zone[3:]))
    return moment
