"""Order the horizontal runs of a channel from top to bottom.

Requires ports. Guarantees that where one link comes down at the x at which another goes on, the
first turns off above the second, so they never lie on each other. Runs that demand this of each
other are split by a dogleg (Hashimoto and Stevens' channel routing).
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Final

from linework.layout.layered.model import LEFT_WALL, Segment

_TOO_CLOSE: Final = 7
_NEIGHBOURS: Final = 16
"""How many overlapping runs each is compared with."""


@dataclass(slots=True, eq=False)
class Run:
    segments: list[Segment] = field(default_factory=list)
    uppers: list[float] = field(default_factory=list)
    lowers: list[float] = field(default_factory=list)
    """The x of the lines that come from above, and of those that go on below."""
    left: float = 0
    right: float = 0
    dogleg: float | None = None
    """If this is the upper half of a split run, where it steps down to the other."""


def order_runs(segments: list[Segment]) -> list[Run]:
    trunks: dict[Hashable, Run] = {}
    for segment in segments:
        upper, lower = segment.upper, segment.lower
        if upper.x == lower.x:
            continue
        shared = upper if upper.share is not None else lower
        key = segment if shared.share is None else (shared.share, shared.x)
        run = trunks.get(key) or trunks.setdefault(key, Run())
        run.segments.append(segment)
        for pin, xs in (upper, run.uppers), (lower, run.lowers):
            if pin.x not in xs[-1:]:
                xs.append(pin.x)
    runs = [_measured(run) for run in trunks.values()]
    if len(runs) < 2:
        return runs
    runs.sort(key=lambda run: run.left)
    return _ordered(runs, segments)


def _measured(run: Run) -> Run:
    run.uppers.sort()
    run.lowers.sort()
    run.left, run.right = min(run.uppers[0], run.lowers[0]), max(run.uppers[-1], run.lowers[-1])
    return run


def _crossings(above: Run, below: Run) -> int:
    """Between the links of two runs, if they lie in this order."""
    total = 0
    for upper in above.segments[:_NEIGHBOURS]:
        start, stop = upper.upper.x, upper.lower.x
        for lower in below.segments[:_NEIGHBOURS]:
            a, b = lower.upper.x, lower.lower.x
            count = ((a - stop) * (b - stop) < 0) + ((start - a) * (stop - a) < 0)
            total += count * upper.weight * lower.weight
    return total


def _ordered(runs: list[Run], segments: list[Segment]) -> list[Run]:
    count = len(runs)
    must: list[list[int]] = [[] for _ in runs]
    should: list[list[int]] = [[] for _ in runs]
    barred, wished = [0] * count, [0] * count
    walls = {p.x for s in segments for p in (s.upper, s.lower) if p.block.kind >= LEFT_WALL}
    lowers = sorted((x, i) for i, run in enumerate(runs) for x in run.lowers if x not in walls)
    for i, run in enumerate(runs):
        for x in run.uppers:
            start = bisect_left(lowers, (x - _TOO_CLOSE, -1))
            for _, j in lowers[start : bisect_right(lowers, (x + _TOO_CLOSE, count))]:
                if j != i and x not in walls:
                    must[i].append(j)
                    barred[j] += 1
        for j in range(i + 1, min(count, i + _NEIGHBOURS)):
            if runs[j].left > run.right:
                break
            if saving := _crossings(runs[j], run) - _crossings(run, runs[j]):
                above, below = (i, j) if saving > 0 else (j, i)
                should[above].append(below)
                wished[below] += 1

    def entry(i: int) -> tuple[bool, int, float, int]:
        # Of runs that go the same way, the one that starts farthest along goes on top.
        start = runs[i].uppers[0]
        return barred[i] > 0, wished[i], -start if start < runs[i].lowers[0] else start, i

    ready = [entry(i) for i in range(count)]
    heapify(ready)
    order: list[Run] = []
    halves: list[Run] = []
    taken = sorted({pin.x for segment in segments for pin in (segment.upper, segment.lower)})
    done = [False] * count
    while ready:
        i = heappop(ready)[3]
        if done[i]:
            continue
        done[i] = True
        order.append(runs[i])
        if barred[i]:
            halves.append(_split(runs[i], taken))
        for waiting, counts in (must[i], barred), (should[i], wished):
            for j in waiting:
                counts[j] -= 1
                heappush(ready, entry(j))
    return order + halves


def _split(run: Run, taken: list[float]) -> Run:
    """Keep the upper lines on `run`, and return a run for the lower ones."""
    inside = taken[bisect_left(taken, run.left) : bisect_right(taken, run.right)]
    a, b = max(pairwise(inside), key=lambda gap: gap[1] - gap[0])
    run.dogleg = x = (a + b) / 2
    taken.insert(bisect_left(taken, x), x)
    half = _measured(Run(run.segments, [x], run.lowers))
    run.lowers = [x]
    _measured(run)
    return half
