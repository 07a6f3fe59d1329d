"""Edges can be followed: they reach their ends, keep apart and seldom cross."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import dist, hypot, radians, sin

import numpy as np

from linework.scene import bounds
from linework.scene.curves import Box, Point
from linework.scene.tags import tag_of
from linework.validate.codes import Finding
from linework.validate.geometry import TOUCH, Index
from linework.validate.survey import Route, Survey

_FARTHEST_END = 36.0  # Excalidraw binds an arrow that ends up to 32 px from a shape.
_SHORTEST_BRANCH = 40
_LONGEST_SHARED_RUN = 10.0
_PARALLEL = sin(radians(3))


def edges_reach_their_ends(survey: Survey) -> Iterator[Finding]:
    @cache
    def box_of(element_id: str) -> Box:
        return bounds(survey.by_id[element_id])

    @cache
    def pieces() -> dict[str, list[str]]:
        """The elements of each item: a message ends on its participant's lifeline."""
        found = defaultdict(list)
        for element in survey.elements:
            if tag := tag_of(element):
                found[tag["id"]].append(element["id"])
        return found

    def reaches(tip: Point, element_id: str) -> bool:
        (x, y), (left, top, right, bottom) = tip, box_of(element_id)
        return hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) <= _FARTHEST_END

    for route in survey.routes:
        for end, side in (0, "start"), (-1, "end"):
            binding, item, tip = route.element[f"{side}Binding"], route.ends[end], route.points[end]
            if not (item and binding and binding["elementId"] in survey.by_id):
                continue
            if reaches(tip, binding["elementId"]):
                continue
            if not any(reaches(tip, piece) for piece in pieces().get(item, ())):
                message = f"{survey.name(route)} {side}s far from what it is bound to"
                yield Finding("routing.edge_detached", message, (route.id, item))


def edges_stay_apart(survey: Survey) -> Iterator[Finding]:
    routes = survey.routes
    if len(routes) < 2:
        return
    segments = survey.segments
    boxes, owners = segments.boxes(), segments.owners
    first, second = Index(boxes).near(boxes)
    foreign = owners[first] < owners[second]
    first, second = first[foreign], second[foreign]
    if not len(first):
        return

    # Each second segment as seen from its first: real is along that, and imaginary across it.
    starts, ends = segments.starts.view(complex)[:, 0], segments.ends.view(complex)[:, 0]
    lengths = np.abs(ends - starts)
    turn = ((ends - starts) / lengths).conj()[first]
    near, far = (starts[second] - starts[first]) * turn, (ends[second] - starts[first]) * turn
    rise = far.imag - near.imag
    parallel = np.abs(rise) <= _PARALLEL * lengths[second]

    low = np.maximum(np.minimum(near.real, far.real), 0)
    high = np.minimum(np.maximum(near.real, far.real), lengths[first])
    upon = parallel & (high > low) & (np.abs(near.imag + far.imag) <= 2 * TOUCH)
    shared: dict[tuple[int, int], float] = defaultdict(float)
    pairs = zip(owners[first[upon]].tolist(), owners[second[upon]].tolist(), strict=True)
    for pair, run in zip(pairs, (high - low)[upon].tolist(), strict=True):
        shared[pair] += run
    for (i, j), run in shared.items():
        if run > _allowed_run(routes[i], routes[j]):
            message = f"{survey.name(routes[i])} lies on {survey.name(routes[j])} for {run:.0f} px"
            yield Finding("routing.edge_overlap", message, (routes[i].id, routes[j].id))

    across = ~parallel & (near.imag * far.imag < -0.01)
    at = (near.real - near.imag * (far.real - near.real) / np.where(across, rise, 1))[across]
    crossings = int(((at > 0.01) & (at < lengths[first[across]] - 0.01)).sum())
    if crossings > max(5, len(routes) // 2):
        message = f"{len(routes):,} edges cross {crossings:,} times"
        yield Finding("routing.excessive_crossings", message)


def _allowed_run(a: Route, b: Route) -> float:
    """Edges from one source or to one target may share a trunk, but not their whole way."""
    if not any(ours and ours == theirs for ours, theirs in zip(a.ends, b.ends, strict=True)):
        return _LONGEST_SHARED_RUN
    length = max(sum(dist(*step) for step in pairwise(route.points)) for route in (a, b))
    return max(0.9 * length, length - _SHORTEST_BRANCH)
