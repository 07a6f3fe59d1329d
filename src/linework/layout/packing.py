"""Set the unconnected parts of a drawing on shelves, in the author's order."""

from __future__ import annotations

from typing import Final

from linework.layout.picture import Picture

_TALLEST: Final = 1.2
"""Height over width, past which the shelves are made longer."""


def pack(parts: list[Picture], gap: float, column: float, limit: float, stacked: bool) -> Picture:
    """Parts lie side by side as far as the column allows, or one on another if `stacked`."""
    if len(parts) == 1:
        return parts[0]
    widest = max((part.width for part in parts), default=0)
    width = widest if stacked else max(widest, min(column, limit))
    shelves = _shelves(parts, gap, width)
    while len(shelves) > 1 and _height(shelves, gap) > _TALLEST * max(width, column / 2):
        width *= 1.15
        if width > limit and _height(shelves, gap) < 4 * width:
            break
        shelves = _shelves(parts, gap, width)
    # The shortest shelves that are no more in number are the most even.
    while (width := max((_width(shelf, gap) for shelf in shelves), default=0)) > widest:
        shorter = _shelves(parts, gap, width - 1)
        if _height(shorter, gap) > _height(shelves, gap):
            break
        shelves = shorter
    whole = Picture(width, max(0, _height(shelves, gap)))
    alike = all(part.width == widest for part in parts)
    y = 0.0
    for shelf in shelves:
        x = 0.0 if alike or stacked else (width - _width(shelf, gap)) // 2
        for part in shelf:
            whole.add(part, x, y)
            x += part.width + gap
        y += max(part.height for part in shelf) + gap
    return whole


def _shelves(parts: list[Picture], gap: float, width: float) -> list[list[Picture]]:
    shelves: list[list[Picture]] = []
    free = -1.0
    for part in parts:
        if part.width > free:
            shelves.append([])
            free = width
        shelves[-1].append(part)
        free -= part.width + gap
    return shelves


def _width(shelf: list[Picture], gap: float) -> float:
    return sum(part.width + gap for part in shelf) - gap


def _height(shelves: list[list[Picture]], gap: float) -> float:
    return sum(max(part.height for part in shelf) + gap for shelf in shelves) - gap
