"""Find the boxes that meet, in near-linear time or not at all.

A large scene is cut into upright strips. Each is swept from the top, so that a box is compared
only with those that start beside it.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf, isqrt

from linework.scene.curves import Box

_Entry = tuple[float, float, float, float, int]
"""Top, bottom, left, right, and the box's index."""

_LEAST_IN_A_STRIP = 200
_MOST_PAIRS, _PAIRS_FOR_A_BOX = 125_000, 20
_LOOKS_FOR_A_PAIR = 50


class TooCrowded(Exception):
    """Listing the pairs that meet would take quadratic time."""


def meeting(ours: Sequence[Box], theirs: Sequence[Box] | None = None) -> list[tuple[int, int]]:
    """Indices into both lists, in order. Without `theirs`, each pair of `ours` is given once."""
    sweep = _Sweep([*ours, *(theirs or ())])
    if theirs is None:
        for start, strip in zip(sweep.starts, sweep.strips(ours), strict=True):
            sweep.down(strip, strip, start)
        return sorted([(i, j) if i < j else (j, i) for i, j in sweep.pairs])
    for start, a, b in zip(sweep.starts, sweep.strips(ours), sweep.strips(theirs), strict=True):
        sweep.down(a, b, start)
        sweep.down(b, a, start, swapped=True)
    return sorted(sweep.pairs)


class _Sweep:
    def __init__(self, boxes: list[Box]) -> None:
        step = max(_LEAST_IN_A_STRIP, 2 * isqrt(len(boxes)))
        lefts = sorted([box[0] for box in boxes]) if len(boxes) > step else []
        self.starts = [-inf, *dict.fromkeys(lefts[step::step])]
        self.pairs: list[tuple[int, int]] = []
        self._most_pairs = _MOST_PAIRS + _PAIRS_FOR_A_BOX * len(boxes)
        self._looks_left = _LOOKS_FOR_A_PAIR * self._most_pairs

    def strips(self, boxes: Sequence[Box]) -> list[list[_Entry]]:
        """For each strip, the boxes that reach into it, from the top."""
        entries = [(top, foot, left, right, i) for i, (left, top, right, foot) in enumerate(boxes)]
        entries.sort()
        if len(self.starts) == 1:
            return [entries]
        strips: list[list[_Entry]] = [[] for _ in self.starts]
        for entry in entries:
            first, last = bisect_right(self.starts, entry[2]), bisect_right(self.starts, entry[3])
            for strip in strips[first - 1 : last]:
                strip.append(entry)
        return strips

    def down(
        self, upper: list[_Entry], lower: list[_Entry], start: float, *, swapped: bool = False
    ) -> None:
        """Pair each of `upper` with those of `lower` that start between its top and its bottom."""
        tops, pairs = [entry[0] for entry in lower], self.pairs
        below = bisect_right if swapped else bisect_left  # Level tops are paired only once.
        for place, (top, bottom, left, right, i) in enumerate(upper, 1):
            first = place if upper is lower else below(tops, top)
            beside = lower[first : bisect_right(tops, bottom, first)]
            for _, _, near, far, j in beside:
                # A pair belongs to the strip in which its overlap begins.
                if near <= right and left <= far and (left >= start or near >= start):
                    pairs.append((j, i) if swapped else (i, j))
            self._looks_left -= len(beside) + 1
            if self._looks_left < 0 or len(pairs) > self._most_pairs:
                raise TooCrowded
