"""Find free space, and move boxes off each other."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heappop, heappush

from linework.layout.fixed.geometry import EPSILON, Bounds, bounds_of, grown
from linework.layout.graph import Rect
from linework.spatial import Index

PATIENCE = 400
"""Places tried in every direction before the search just walks on until it is out of the crowd."""


def free_space(wanted: Rect, taken: Iterable[Rect], gap: float) -> Rect:
    """The place nearest to `wanted` that is at least `gap` from everything taken."""
    index: Index[Bounds] = Index()
    for bounds in map(bounds_of, taken):
        index.add(bounds, bounds)
    return nearest_free(wanted, index.touching, gap)


def nearest_free(wanted: Rect, touching: Callable[[Bounds], list[Bounds]], gap: float) -> Rect:
    """As `free_space`, with a function that says what is in an area."""
    _, _, width, height = wanted
    heap, seen = [(0.0, 0, wanted.x, wanted.y)], {(wanted.x, wanted.y)}
    tried = 0
    while True:
        _, _, x, y = heappop(heap)
        place = Rect(x, y, width, height)
        found = touching(grown(bounds_of(place), gap - EPSILON))
        if not found:
            return place
        tried += 1
        right, left = max(b[2] for b in found) + gap, min(b[0] for b in found) - gap - width
        below, above = max(b[3] for b in found) + gap, min(b[1] for b in found) - gap - height
        if tried > PATIENCE:
            heap = [(0, 0, x, below)]
            continue
        for to in (right, y), (x, below), (left, y), (x, above):
            if to not in seen:
                seen.add(to)
                heappush(heap, (abs(to[0] - wanted.x) + abs(to[1] - wanted.y), len(seen), *to))


def remove_overlaps(rects: Sequence[Rect], gap: float, fixed: Collection[int] = ()) -> list[Rect]:
    """Move boxes until they are `gap` apart, except those whose index is in `fixed`.

    A box that has to give way pushes its neighbours on in turn, so the arrangement is kept, and a
    box that nothing presses on stays exactly where it is.
    """
    placed = list(rects)
    settled: Index[Bounds] = Index()
    unsettled: Index[int] = Index()
    for k, bounds in enumerate(map(bounds_of, rects)):
        if k in fixed:
            settled.add(bounds, bounds)
        else:
            unsettled.add(k, bounds)
    done = set(fixed)
    for seeds in [sorted(fixed), *([k] for k in range(len(rects)))]:
        queue = deque(seeds)
        while queue:
            k = queue.popleft()
            if k not in done:
                done.add(k)
                unsettled.remove(k)
                placed[k] = nearest_free(rects[k], settled.touching, gap)
                settled.add(bounds_of(placed[k]), bounds_of(placed[k]))
            elif k not in fixed:
                continue
            queue.extend(sorted(unsettled.touching(grown(bounds_of(placed[k]), gap - EPSILON))))
    return placed
