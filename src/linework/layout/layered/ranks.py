"""Give every box its ranks, keeping links short and frames tight.

Only containment is rigid. Every other demand is a spring, the author's layers the stiffest, so
demands that conflict still give ranks, and the later phases draw whatever ranks they get.
"""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from typing import Final

from linework.layout.layered.branches import can_bridge
from linework.layout.layered.model import Box, Link, Sheet, siblings
from linework.layout.layered.springs import RIGID, Springs

# The springs, from the softest to the stiffest.
_LENGTH: Final = 32
_SHELF: Final = 1 << 13
_LEVEL: Final = 1 << 14
_FEEDBACK: Final = 1 << 16
_TIER: Final = 1 << 18
_FLOW: Final = 1 << 22
_LAYER: Final = 1 << 34

_BUDGET: Final = 20_000_000


class Ranking:
    """Ranks the sheet when made, and again whenever it is told to stack some boxes."""

    def __init__(self, sheet: Sheet, tiers: list[tuple[Box, Box]]) -> None:
        self._sheet = sheet
        boxes = sheet.frames + sheet.nodes
        self._top = top = {box: i for i, box in enumerate(boxes)}
        self._bottom = bottom = top | {box: len(top) + i for i, box in enumerate(sheet.frames)}
        self._springs = springs = Springs(len(top) + len(sheet.frames))
        self._spring: dict[Link, int] = {}
        arcs = []
        for link in sheet.links:
            a, b = link.source.box, link.target.box
            if link.source.margin or link.target.margin or not _separable(a, b):
                continue
            if link.upward:
                a, b = b, a
            arcs.append((a, b))
            stiffness = _FEEDBACK if link.feedback else _FLOW
            pull = _LENGTH // 2 if link.against else _LENGTH
            self._spring[link] = springs.add(bottom[a], top[b], link.min_length, pull, stiffness)
        outs = Counter(a for a, _ in arcs)
        branching = {b for a, b in arcs if outs[a] > 1}
        for frame in sheet.frames:
            for child in frame.children:
                tight = RIGID if child.lane else 0
                # The slight pull settles what could lie in several ranks on the first.
                early = bool(child.frame or frame.parent or child in branching)
                springs.add(top[frame], top[child], 0, tight or early, RIGID)
                springs.add(bottom[child], bottom[frame], 0, tight, RIGID)
            springs.add(top[frame], bottom[frame], 0, 2 * _LENGTH if frame.depth else 1, RIGID)
        self._tiers = {(a, b): springs.add(bottom[a], top[b], 1, 0, _TIER) for a, b in tiers}
        layers: dict[int, Box] = {}
        for box in sheet.nodes:
            if box.layer is not None and layers.setdefault(box.layer, box) is not box:
                springs.add(top[layers[box.layer]], top[box], 0, _LAYER, _LAYER)
        for low, high in pairwise(sorted(layers)):
            a, b = layers[low], layers[high]
            if sheet.root.backwards:
                a, b = b, a
            springs.add(top[a], top[b], 1, 1, _LAYER)
        self.level([link for link in self._spring if link.beside and can_bridge(link)])

    def held_apart(self) -> list[tuple[Box, Box]]:
        """The tiers without which some link would be shorter."""
        return [pair for pair, spring in self._tiers.items() if self._springs.is_pressed(spring)]

    def level(self, links: list[Link]) -> None:
        """Put the ends of each link in one rank, unless the flow forbids it."""
        for link in links:
            a, b = link.source.box, link.target.box
            self._springs.gap[self._spring[link]] = 0
            self._springs.add(self._top[a], self._top[b], 0, _LEVEL, _LEVEL)
        self.stack([])

    def stack(self, pairs: list[tuple[Box, Box]]) -> None:
        """Put the first of each pair above the second, unless the flow forbids it."""
        for a, b in pairs:
            self._springs.add(self._bottom[a], self._top[b], 1, 0, _SHELF)
        self._springs.solve(_BUDGET)
        x = self._springs.x
        for box in self._sheet.nodes:
            box.first = box.last = int(x[self._top[box]])
        span_frames(self._sheet)


def _separable(a: Box, b: Box) -> bool:
    if a.layer is not None and b.layer is not None:
        return False
    if not (a.frame or b.frame):
        return a is not b
    above_a, above_b = siblings(a, b)
    return above_a is not above_b and not (a.lane or b.lane)


def span_frames(sheet: Sheet) -> None:
    """Make each frame span its members' ranks, and each lane its parent's."""
    for frame in reversed(sheet.frames):
        members = [child for child in frame.children if not child.lane or child.children]
        frame.first = min((child.first for child in members), default=0)
        frame.last = max((child.last for child in members), default=0)
    for frame in sheet.frames:
        if frame.lane and frame.parent:
            frame.first, frame.last = frame.parent.first, frame.parent.last


def choose_faces(sheet: Sheet) -> None:
    """Set `below` on every end. Ends that lie level both get the same face."""
    for link in sheet.links:
        source, target = link.source, link.target
        a, b = source.box, target.box
        if source.margin or target.margin:
            source.below = not sheet.root.backwards
            target.below = sheet.root.backwards
        elif a.last < b.first or b.last < a.first:
            source.below = a.last < b.first
            target.below = not source.below
        else:
            source.below = target.below = abs(a.last - b.last) <= abs(a.first - b.first)
