"""Give everything its y, by dropping it in order onto what is already there.

Requires x and ports. Guarantees that things which overlap in x keep the order of their rows and
their distance. Only those hold each other apart, so a label or a run costs height just where it
is. The nodes of a row share their centre line.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise
from math import ceil, inf
from typing import Final, NamedTuple

from linework.layout.layered.model import (
    END_LABEL_GAP,
    END_LABEL_RISE,
    GATE,
    NODE,
    PADDING,
    STEM,
    TITLE_CLEARANCE,
    TITLE_INSET,
    TURN,
    Block,
    Box,
    Pin,
    Sheet,
)
from linework.layout.layered.sizes import header
from linework.layout.layered.tracks import Run, order_runs

_SOLID, _RUN, _LABEL, _TOP, _BOTTOM = range(5)
_GAPS: Final = (
    # to a solid, run, label, top, bottom
    (30, 18, 10, 26, PADDING),  # from a solid
    (18, 12, 10, 14, 14),  # from a run
    (10, 10, 8, 10, 10),  # from a label
    (PADDING, 14, 10, PADDING, PADDING),  # from the top of a frame
    (26, 14, 10, 26, PADDING),  # from the bottom of a frame
)
_BY_TEXT: Final = (_SOLID, _LABEL), (_LABEL, _SOLID)
_LEADING: Final = 2
"""The blank above and below a label's letters, which counts towards its distance from a node."""
_MUCH_TALLER: Final = 70
_FILLED_GAP: Final = 40
_SIDE_MARGIN: Final = 6


class _Thing(NamedTuple):
    level: int
    """Which y it hangs from."""
    kind: int
    left: float
    right: float
    top: float = 0
    bottom: float = 0
    above: float = 0
    below: float = 0
    """The straight line that the arrowheads on its top and on its bottom need."""
    slope: float = 0
    """Of a diamond's lower sides."""


class _Pile:
    def __init__(self, layer_gap: float, leading: float) -> None:
        self.y: list[float] = []
        self.rests: list[list[tuple[int, float]]] = []
        """For each level, the levels above it and the least distance from each."""
        self._layer_gap, self._leading = layer_gap, leading
        self._starts: list[float] = [-inf]
        self._skyline: list[_Thing | None] = [None]

    def level(self) -> int:
        self.y.append(0)
        self.rests.append([])
        return len(self.y) - 1

    def keep(self, above: int, below: int, distance: float) -> None:
        self.rests[below].append((above, distance))
        if self.y[above] + distance > self.y[below]:
            self.y[below] = self.y[above] + distance

    def drop(self, things: list[_Thing]) -> None:
        """Things dropped together lie side by side, whatever their margins."""
        starts, skyline = self._starts, self._skyline
        for level, kind, left, right, top, _, above, _, _ in things:
            for under in skyline[bisect_right(starts, left) - 1 : bisect_left(starts, right)]:
                if under:
                    pair = under.kind, kind
                    gap = max(_GAPS[under.kind][kind], under.below + above)
                    if pair == (_SOLID, _SOLID):
                        gap = max(self._layer_gap, gap)
                    elif pair in _BY_TEXT:
                        gap -= self._leading
                        if under.slope:
                            gap -= _corner(under, left, right)
                    self.keep(under.level, level, under.bottom + gap - top)
        for thing in things:
            i, j = bisect_left(starts, thing.left), bisect_right(starts, thing.right)
            skyline[i:j] = thing, skyline[j - 1]
            starts[i:j] = thing.left, thing.right

    def relax(self, shares: dict[int, float]) -> None:
        """Lower each level in `shares` by that share of the room under it."""
        y, latest = self.y, [inf] * len(self.y)
        for level in reversed(range(len(y))):
            if level not in shares or latest[level] == inf:
                latest[level] = y[level]
            for above, distance in self.rests[level]:
                latest[above] = min(latest[above], latest[level] - distance)
        for level, share in sorted(shares.items()):
            y[level] += (latest[level] - y[level]) * share // 1
            for above, distance in self.rests[level]:
                y[level] = max(y[level], y[above] + distance)


def _corner(diamond: _Thing, left: float, right: float) -> float:
    """How far a label between `left` and `right` may rise into the diamond's empty corner."""
    middle = (diamond.left + diamond.right) / 2
    aside = max(0, left - middle, middle - right)
    return min(aside * diamond.slope, (diamond.bottom - diamond.top) / 2 - _SIDE_MARGIN) // 1


def set_heights(sheet: Sheet) -> None:
    """Set the y of blocks and their labels, the turns of segments, and the extent of frames."""
    pile = _Pile(sheet.layer_gap, 0 if sheet.sideways else _LEADING)
    shares: dict[int, float] = {}
    levels: list[tuple[Block, int]] = []
    runs: list[tuple[Run, int]] = []
    opening, closing = _borders(sheet)
    line, last_half = None, 0.0
    for number, row in enumerate(sheet.rows):
        for frames in opening.get(number, ()):
            level = pile.level()
            shares[level] = 1
            pile.drop([_border(sheet, frame, level, _TOP) for frame in frames])
            levels += [(sheet.walls[frame][0], level) for frame in frames]
            if sheet.sideways:
                _drop_side_titles(sheet, pile, frames, shares)
        things: list[_Thing] = []
        nodes = []
        for block in row:
            if block.kind == NODE:
                nodes.append(block)
            elif block.label_row == number or block.kind == TURN:
                level = pile.level()
                shares[level] = 0.5
                levels.append((block, level))
                things += _label(block, level)
        if nodes:
            level = pile.level()
            # A gap wider than the runs and labels in it would make is kept between whole rows.
            half = max(b.box.height for b in nodes) / 2 if sheet.layer_gap > _FILLED_GAP else 0
            if line is not None:
                pile.keep(line, level, ceil(last_half + sheet.layer_gap + half))
            line, last_half = level, half
            _align(sheet, nodes)
            for block in nodes:
                levels.append((block, level))
                things += _arms(sheet, block, level)
            for left, right in pairwise(nodes):
                if link := sheet.bridges.get((left, right)):
                    half = ceil(link.label[1] / 2) if link.label else 0
                    things.append(_Thing(level, _LABEL, left.x, right.x, -half, half))
            things += [_solid(block, level, ceil(sheet.node_gap) / 2) for block in nodes]
        pile.drop(things)
        for frames in closing.get(number, ()):
            level = pile.level()
            pile.drop([_border(sheet, frame, level, _BOTTOM) for frame in frames])
            levels += [(sheet.walls[frame][1], level) for frame in frames]
        for run in order_runs(sheet.channels[number]) if number < len(sheet.channels) else ():
            level = pile.level()
            shares[level] = 0.5
            pile.drop([_Thing(level, _RUN, run.left - _SIDE_MARGIN, run.right + _SIDE_MARGIN)])
            runs.append((run, level))
    pile.relax(shares)
    for block, level in levels:
        block.y += pile.y[level]
    for run, level in runs:
        for segment in run.segments:
            x = segment.lower.x if run.dogleg is None else run.dogleg
            segment.turns.append((x, pile.y[level]))


def _align(sheet: Sheet, nodes: list[Block]) -> None:
    """Beside a much taller box, nodes line up with its top or bottom. Their y is then an offset."""
    tallest = max((b.box.height for b in nodes if b.box.outline == "rectangle"), default=0)
    if tallest - min(block.box.height for block in nodes) <= _MUCH_TALLER:
        return
    bridged = {block for string in sheet.strings for block in string}
    side = -1 if any(block.ups for block in nodes) else 1
    for block in nodes:
        if block not in bridged and block.box.height < tallest:
            block.y = side * ((tallest - block.box.height) // 2)


def _borders(sheet: Sheet) -> tuple[dict[int, list[list[Box]]], dict[int, list[list[Box]]]]:
    """For each row, the frames that open and that close there, in sets that share a border."""
    tops: dict[tuple[int, Box | None], list[Box]] = defaultdict(list)
    bottoms: dict[tuple[int, int, Box | None], list[Box]] = defaultdict(list)
    for frame in sheet.frames[1:]:
        wall = sheet.walls[frame][0]
        tops[wall.first, frame.parent].append(frame)
        bottoms[wall.last, wall.first, frame.parent].append(frame)
    opening, closing = defaultdict(list), defaultdict(list)
    for (row, _), frames in tops.items():
        opening[row].append(frames)
    for (row, _, _), frames in reversed(bottoms.items()):
        closing[row].append(frames)
    return opening, closing


def _border(sheet: Sheet, frame: Box, level: int, kind: int) -> _Thing:
    left, right = sheet.walls[frame]
    gates = [
        block
        for block in sheet.rows[left.first if kind == _TOP else left.last]
        if block.kind == GATE and block.box is frame
    ]
    start, stop = left.x - 2 * _SIDE_MARGIN, right.x + 2 * _SIDE_MARGIN
    if frame.lane:
        start, stop = left.x, right.x
    if kind == _BOTTOM:
        labels, heads = _clearance([pin for gate in gates for pin in gate.downs])
        return _Thing(level, kind, start, stop, 0, labels, 0, heads)
    labels, heads = _clearance([pin for gate in gates for pin in gate.ups])
    if frame.title and not sheet.sideways:
        # Arrowheads may reach up beside the title, which keeps out of their way.
        band = header(frame.title[1]) - PADDING
        return _Thing(level, kind, start, stop, -labels, band, heads, -band)
    return _Thing(level, kind, start, stop, -labels, 0, heads, -4)


def _drop_side_titles(
    sheet: Sheet, pile: _Pile, frames: list[Box], shares: dict[int, float]
) -> None:
    for frame in frames:
        if frame.title:
            wall = sheet.walls[frame][0]
            length = TITLE_INSET + frame.title[0] + TITLE_CLEARANCE - 10
            level = pile.level()
            shares[level] = 1
            # Whatever would cross the title crosses the wall, so that is all it has to cover.
            pile.drop([_Thing(level, _LABEL, wall.x - 1, wall.x + 1, 0, length - 4)])


def _label(block: Block, level: int) -> list[_Thing]:
    width, height = block.link.label if block.link and block.link.label else (0, 0)
    left, right = block.x - width / 2, block.x + width / 2
    if block.kind == TURN:
        first, last = block.ups or block.downs
        left, right = first.x, last.x
    half = ceil(height / 2)
    return [_Thing(level, _LABEL if height else _RUN, left - 4, right + 4, -half, half)]


def _arms(sheet: Sheet, block: Block, level: int) -> list[_Thing]:
    arms = [pin for pins in (block.ups, block.downs) for pin in pins if pin.arm]
    things: list[_Thing] = []
    if not arms:
        return things
    for side in {pin.arm for pin in arms}:
        xs = [block.x, *(pin.x + side * _SIDE_MARGIN for pin in arms if pin.arm == side)]
        ys = [pin.arm_y for pin in arms if pin.arm == side]
        for pin in arms:
            if pin.arm == side and pin.end and pin.end.label:
                away = -1 if pin is pin.segment.upper else 1
                ys.append(pin.arm_y + away * (END_LABEL_GAP + pin.end.label[1]))
        things.append(_Thing(level, _RUN, min(xs), max(xs), block.y + min(ys), block.y + max(ys)))
    for pin in arms:
        link, x = sheet.arm_labels.get(pin, (None, 0))
        if link and link.label:
            y, (width, height) = block.y + pin.arm_y, link.label
            across, half = width / 2 + 4, ceil(height / 2)
            things.append(_Thing(level, _LABEL, x - across, x + across, y - half, y + half))
    return things


def _solid(block: Block, level: int, margin: float) -> _Thing:
    half = ceil(block.box.height / 2)
    (over, above), (under, below) = _clearance(block.ups), _clearance(block.downs)
    left, right = block.x - block.left - margin, block.x + block.right + margin
    top, bottom = block.y - half - over, block.y + half + under
    box, slope = block.box, 0.0
    if box.outline == "diamond" and block.left == block.right and not (over or under):
        slope = box.height / box.width
    return _Thing(level, _SOLID, left, right, top, bottom, above, below, slope)


def _clearance(pins: list[Pin]) -> tuple[float, float]:
    """The height of the end labels on a face, and the straight line needed beyond them."""
    labels = heads = 0.0
    for pin in pins:
        if pin.end and not pin.arm and not pin.end.inner:
            if pin.end.head:
                heads = max(heads, pin.end.head + STEM)
            if pin.end.label:
                labels = max(labels, ceil(pin.end.label[1]) + END_LABEL_RISE)
    return labels, max(0, heads - labels)
