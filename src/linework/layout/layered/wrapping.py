"""Make a drawing narrower on the page by changing only its ranks.

A flow that runs down is narrowed by stacking what lay side by side. One that runs across is
folded like a line of text. Both work from estimates, since nothing is placed yet.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate, pairwise
from math import ceil, inf, sqrt
from typing import Final

from linework.layout.layered.model import PADDING, TITLE_INSET, Box, Sheet, siblings
from linework.layout.layered.ranks import Ranking, span_frames

_ROUNDS: Final = 12
_LEAST_SHARE: Final = 0.5
"""Frames side by side are narrowed to no less than this share of their width."""
_TOO_LONG: Final = 12
"""What a stretch costs that does not fit, as against a cut through one link."""
_FRAME: Final = 3.0
"""A cut through a frame is as bad as one through this many links."""
_LARGE: Final = 150
"""A drawing with more nodes needs zoom anyway, so only a single fan or chain is wrapped."""


def extent(sheet: Sheet) -> float:
    """About how wide the drawing will be on the page, and rather less than more."""
    if sheet.sideways:
        return sum(_lengths(sheet)) - sheet.layer_gap
    return breadth(sheet)


def breadth(sheet: Sheet) -> float:
    """The same across the flow, whichever way that runs."""
    return _widths(sheet)[sheet.root]


def wrap(sheet: Sheet, ranking: Ranking, limit: float, whole: bool) -> None:
    """With `whole`, frames are stacked rather than narrowed."""
    if any(box.layer is not None for box in sheet.nodes):
        return
    if len(sheet.nodes) > _LARGE:
        if len(sheet.links) >= len(sheet.nodes):
            return
        area = sum((box.width + 30) * (box.height + 40) for box in sheet.nodes)
        limit = max(limit, 1.2 * sqrt(area))
    if sheet.sideways:
        _fold(sheet, limit)
        return
    stacker = _Stacker(sheet, 1 if whole else _LEAST_SHARE)
    for _ in range(_ROUNDS):
        pairs = stacker.pairs(limit)
        if not pairs:
            break
        ranking.stack(pairs)


def _widths(sheet: Sheet) -> dict[Box, float]:
    widths = {box: box.width for box in sheet.nodes}
    for link in sheet.links:
        if link.label and link.target.box.aside and link.source.below == link.target.below:
            widths[link.target.box] += link.label[0]
    for frame in reversed(sheet.frames):
        inside = max(_profile(sheet, frame, widths).values(), default=0)
        title = frame.title[0] + 2 * TITLE_INSET if frame.title else 0
        widths[frame] = max(title, inside + (2 * PADDING if frame.parent else 0))
    return widths


def _profile(sheet: Sheet, frame: Box, widths: dict[Box, float]) -> dict[int, float]:
    """The width of the frame's members in each rank."""
    gap = sheet.node_gap
    profile: dict[int, float] = defaultdict(lambda: -gap)
    for child in frame.children:
        for rank in range(child.first, child.last + 1):
            profile[rank] += widths[child] + gap
    return profile


class _Stacker:
    def __init__(self, sheet: Sheet, least_share: float) -> None:
        self._sheet, self._least_share = sheet, least_share
        self._widths: dict[Box, float] = {}
        self._visited: set[Box] = set()
        self._asked: set[tuple[Box, Box]] = set()
        self._above: dict[Box, list[Box]] = defaultdict(list)
        self._below: dict[Box, list[Box]] = defaultdict(list)
        for link in sheet.links:
            a, b = link.source.box, link.target.box
            if link.source.below == link.target.below or not (a.parent and b.parent):
                continue
            if link.target.below:
                a, b = b, a
            top, bottom = siblings(a, b)
            for box in {b: None, bottom: None}:
                self._above[box].append(a if box is b else top)
            for box in {a: None, top: None}:
                self._below[box].append(b if box is a else bottom)

    def pairs(self, limit: float) -> list[tuple[Box, Box]]:
        """What to stack next."""
        self._widths = _widths(self._sheet)
        self._visited.clear()
        pairs = [pair for pair in self._narrow(self._sheet.root, limit) if pair not in self._asked]
        self._asked.update(pairs)
        return pairs

    def _narrow(self, frame: Box, limit: float) -> list[tuple[Box, Box]]:
        if frame in self._visited:
            return []
        self._visited.add(frame)
        widths = self._widths
        room = limit - (2 * PADDING if frame.parent else 0)
        profile = _profile(self._sheet, frame, widths)
        for rank in sorted(rank for rank in profile if profile[rank] > room):
            level = [child for child in frame.children if child.first <= rank <= child.last]
            frames = [box for box in level if box.frame]
            pairs = [p for box in frames if widths[box] > room for p in self._narrow(box, room)]
            share = 1 - (profile[rank] - room) / (sum(widths[box] for box in frames) or 1)
            if not pairs and (share > self._least_share or any(box.lane for box in frames)):
                pairs = [p for box in frames for p in self._narrow(box, widths[box] * share)]
            if not pairs:
                movable = [box for box in level if not (box.lane or box.aside)]
                pairs = self._shelve(movable, ceil(profile[rank] / max(room, 1)))
            if pairs := [pair for pair in pairs if pair not in self._asked]:
                return pairs
        return []

    def _shelve(self, level: list[Box], count: int) -> list[tuple[Box, Box]]:
        """Spread boxes over `count` shelves, each family of siblings on its own if it is large."""
        families: dict[Box | None, list[Box]] = defaultdict(list)
        for box in level:
            relatives = self._above[box] or self._below[box]
            families[relatives[0] if relatives and not box.frame else None].append(box)
        if min(map(len, families.values()), default=0) < count:
            families = {None: level}
        pairs = []
        for family in families.values():
            family.sort(key=lambda b: (b.first, bool(self._below[b]) - bool(self._above[b])))
            total = sum(self._widths[box] for box in family) or 1
            shelves: dict[int, list[Box]] = defaultdict(list)
            passed = 0.0
            for box in family:
                shelves[int((passed + self._widths[box] / 2) * count / total)].append(box)
                passed += self._widths[box]
            for number, (upper, lower) in enumerate(pairwise(shelves.values()), 1):
                tails = [self._tail(box) for box in upper]
                lowest = max(tails, key=lambda box: box.last)
                pairs += [(box, lower[0]) for box in tails]
                pairs += [(lowest, box) for box in lower[1:]]
                for box in lower:
                    box.shelf += number
        return pairs

    def _tail(self, box: Box) -> Box:
        """The end of the chain that hangs from this box alone."""
        while len(self._below[box]) == 1:
            after = self._below[box][0]
            if len(self._above[after]) > 1 or after.parent is not box.parent:
                break
            if after.first <= box.last:  # frames side by side can each lead down into the other
                break
            box = after
        return box


def _lengths(sheet: Sheet) -> list[float]:
    """The room that each rank takes along the flow, with the gap after it."""
    first, count = sheet.root.first, sheet.root.last - sheet.root.first + 1
    boxes, gaps = [0.0] * count, [sheet.layer_gap] * count
    for box in sheet.nodes:
        boxes[box.first - first] = max(boxes[box.first - first], box.height)
    for link in sheet.links:
        a, b = link.source.box, link.target.box
        if link.label and abs(a.first - b.first) == 1:
            rank = min(a.first, b.first) - first
            gaps[rank] = max(gaps[rank], link.label[1] + 30)
    for rank in {frame.first for frame in sheet.frames[1:]}:
        gaps[rank - first] += PADDING + 4
    return [box + gap for box, gap in zip(boxes, gaps, strict=True)]


def _fold(sheet: Sheet, limit: float) -> None:
    """Cut the flow where few links and frames cross, and start each stretch at the first rank."""
    root = sheet.root
    lengths = _lengths(sheet)
    crossing = [0.0] * (len(lengths) + 1)
    spans = [(frame.first, frame.last, inf if frame.lane else _FRAME) for frame in sheet.frames[1:]]
    for link in sheet.links:
        a, b = link.source.box, link.target.box
        if a.parent and b.parent:
            spans.append((min(a.last, b.last), max(a.first, b.first), 1))
    for first, last, weight in spans:
        if weight == inf:
            return
        if first < last:
            crossing[first - root.first + 1] += weight
            crossing[last - root.first + 1] -= weight
    crossing = list(accumulate(crossing))
    if root.backwards:
        lengths.reverse()
        crossing.reverse()
    starts = _cuts(lengths, crossing, limit + sheet.layer_gap)
    stretch = [
        (n, start) for n, (start, stop) in enumerate(pairwise(starts)) for _ in range(start, stop)
    ]
    if len(starts) > 2 and starts[-2] == len(lengths) - 1:
        # A last rank on its own goes under the one before it, not all the way back.
        stretch[-1] = stretch[-1][0], starts[-3] + 1
    for box in sheet.nodes:
        rank = root.last - box.first if root.backwards else box.first - root.first
        box.fold, start = stretch[rank]
        box.first = box.last = start - rank if root.backwards else rank - start
    for link in sheet.links:
        # A link to the next stretch comes in from the side of the last, where reading starts.
        a, b = link.source.box, link.target.box
        if b.fold > a.fold and link.target.side is None and not (b.first or a.frame or b.frame):
            link.target.side = -1
            if link.source.side is None and a.last:
                link.source.side = 1
    span_frames(sheet)
    for frame in reversed(sheet.frames[1:]):
        frame.fold = min((child.fold for child in frame.children), default=0)


def _cuts(lengths: list[float], crossing: list[float], limit: float) -> list[int]:
    """The ranks at which stretches start, and the end. Even stretches and clean cuts cost least."""
    best: list[tuple[float, int]] = [(0, 0)]
    for stop in range(1, len(lengths) + 1):
        length = 0.0
        options: list[tuple[float, int]] = []
        for start in reversed(range(stop)):
            length += lengths[start]
            over = length / limit - 1
            if over > 1 and options:
                break
            misfit = _TOO_LONG * (1 + 4 * over) if over > 0 else 3 * over**2
            cost = best[start][0] + 2 + crossing[start] ** 2 + misfit
            options.append((cost, -start))
        cost, start = min(options)
        best.append((cost, -start))
    starts = [len(lengths)]
    while starts[-1]:
        starts.append(best[starts[-1]][1])
    return starts[::-1]
