"""Labels along an axis, which are thinned out, wrapped or turned so that none touches another."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, pairwise
from math import ceil, pi, sqrt
from typing import NamedTuple

from linework.kinds.charts.pen import TICK, ChartPainter, MeasuredLabel, axis_tag
from linework.notation.builder import SMALL

TICK_GAP = 10
"""The least room between two labels side by side."""
_TURNED_WIDTH = 150


class Tick(NamedTuple):
    at: float
    label: MeasuredLabel


def stand_clear(ticks: Sequence[Tick]) -> bool:
    return all(
        abs(b.at - a.at) >= (a.label.width + b.label.width) / 2 + TICK_GAP
        for a, b in pairwise(ticks)
    )


def thinned(ticks: Sequence[Tick]) -> Sequence[Tick]:
    """Every tick, or every second one, and so on, until their labels stand clear."""
    return next(ticks[::step] for step in count(1) if stand_clear(ticks[::step]))


def write_across(
    pen: ChartPainter, ticks: Sequence[Tick], y: float, *, above: bool = False
) -> float:
    """Writes the labels of a horizontal axis, and gives their height."""
    for x, label in ticks:
        pen.write(axis_tag(), label, (x, y), (0.5, int(above)), pen.muted)
    return max((label.height for _, label in ticks), default=0)


def write_down(pen: ChartPainter, ticks: Sequence[Tick], x: float) -> None:
    """Writes the labels of a vertical axis, which end at `x`."""
    for y, label in ticks:
        pen.write(axis_tag(), label, (x, y), (1, 0.5), pen.muted)


def write_categories(
    pen: ChartPainter, names: Sequence[str], left: float, band: float, y: float
) -> float:
    """Writes a name under the middle of each band, and gives the height that they take.

    Names stay level if wrapping makes them fit. Otherwise numbers are thinned out, since a
    reader can count on, and words are turned.
    """
    places = [left + band * (index + 0.5) for index in range(len(names))]
    is_numbers = all(name.isdigit() for name in names)
    if band >= 16 or is_numbers:
        size = SMALL if band > 60 else TICK
        labels = [pen.label(name, size, max(band - TICK_GAP, 30)) for name in names]
        level = [Tick(*pair) for pair in zip(places, labels, strict=True)]
        if is_numbers or (stand_clear(level) and all(len(x.block.lines) < 5 for x in labels)):
            return write_across(pen, thinned(level), y)
    step = ceil(TICK * 1.15 / band)
    width = _TURNED_WIDTH if band > 50 else 3 * _TURNED_WIDTH
    labels = [pen.label(name, TICK, width) for name in names[::step]]
    longest, tallest = max(x.width for x in labels), max(x.height for x in labels)
    step *= ceil(tallest * 0.8 / (band * step)) or 1
    labels = [pen.label(name, TICK, width) for name in names[::step]]
    is_slanted = band * step >= tallest * sqrt(2)
    for x, label in zip(places[::step], labels, strict=True):
        angle = 2 * pi - (pi / 4 if is_slanted else pi / 2)
        at = (x + 3, y + tallest * 0.3) if is_slanted else (x, y)
        pen.write(axis_tag(), label, at, (1, 0.5), pen.muted, angle=angle)
    return (longest + tallest) / sqrt(2) if is_slanted else longest
