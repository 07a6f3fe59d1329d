"""Rows under section headings, with each row's name in a column at the left."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from linework.kinds.charts.pen import ChartPainter, MeasuredLabel
from linework.notation.builder import DETAIL, part

PADDING = 10
_HEADING_GAP, _SECTION_GAP = 7, 4


class RowSection(NamedTuple):
    title: str
    heading: MeasuredLabel
    top: float
    bottom: float
    middles: list[float]
    """The y of the middle of each of its rows."""


def stack_sections(
    pen: ChartPainter,
    rows: Iterable[tuple[str, Sequence[float]]],
    heading_width: float,
    *,
    beside: bool = False,
) -> list[RowSection]:
    """From y = 0 down, given each section's title and the heights of its rows.

    With `beside`, a heading stands beside the first rows, which have no names, and not over them.
    """
    sections, y = [], 0.0
    for title, heights in rows:
        heading, top, middles = pen.label(title, DETAIL, heading_width, bold=True), y, []
        y += _HEADING_GAP + heading.height if title and not beside else _SECTION_GAP
        for height in heights:
            middles.append(y + height / 2)
            y += height
        y = max(y, top + _HEADING_GAP + heading.height) + _SECTION_GAP
        sections.append(RowSection(title, heading, top, y, middles))
    return sections


def draw_bands(pen: ChartPainter, sections: Sequence[RowSection], width: float) -> None:
    """Shades every other section."""
    for section in sections[::2] if len(sections) > 1 else ():
        box = 0, section.top, width, section.bottom - section.top
        pen.wash(part("(sections)", "band"), box, pen.theme.line, 0.07, min(pen.theme.radius, 6))


def write_heading(pen: ChartPainter, section: RowSection) -> None:
    at = PADDING, section.top + _HEADING_GAP
    pen.write(part(f"(section {section.title})", "section"), section.heading, at, (0, 0))
