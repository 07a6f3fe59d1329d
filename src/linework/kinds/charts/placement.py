"""Places labels near what they name, clear of each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from linework.scene.build import Box

_CELL = 48


def spread(wanted: Sequence[float], sizes: Sequence[float], low: float, high: float) -> list[float]:
    """Middles for things in a line, in the given order, as near as can be to those wanted.

    They do not overlap, and stay within `low` and `high` unless they need more room, which they
    then take at the high end. This is isotonic regression, by pooling adjacent violators.
    """
    runs: list[tuple[float, int]] = []  # the sum of the starts that its members want; their count
    offsets, taken = [], 0.0
    for middle, size in zip(wanted, sizes, strict=True):
        offsets.append(taken + size / 2)
        taken += size
        total, members = middle - offsets[-1], 1
        while runs and runs[-1][0] / runs[-1][1] > total / members:
            before = runs.pop()
            total, members = total + before[0], members + before[1]
        runs.append((total, members))
    starts = [max(low, min(total / n, high - taken)) for total, n in runs for _ in range(n)]
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]


class Occupied:
    """The boxes that are taken so far, in a grid."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)

    def add(self, box: Box) -> None:
        for cell in _cells_of(box):
            self._cells[cell].append(box)

    def is_free(self, box: Box) -> bool:
        x, y, width, height = box
        for cell in _cells_of(box):
            for left, top, across, down in self._cells.get(cell, ()):
                if left < x + width and x < left + across and top < y + height and y < top + down:
                    return False
        return True


def _cells_of(box: Box) -> Iterator[tuple[int, int]]:
    x, y, width, height = box
    for column in range(int(x // _CELL), int((x + width) // _CELL) + 1):
        for row in range(int(y // _CELL), int((y + height) // _CELL) + 1):
            yield column, row
