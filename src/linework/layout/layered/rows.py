"""Turn ranked boxes and links into rows of blocks, joined by segments.

Requires ranks and faces. Guarantees that a segment joins neighbouring rows, that each label has
room on a line of its own link, and that a block lies within the rows of its frame. Only rows
that hold something exist. A long link is one block for each frame that it runs through, so it
is straight there (Eiglsperger, Siebenhaller and Kaufmann, JGAA 9(3)).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable
from typing import Final, Literal, NamedTuple

from linework.layout.layered.bridges import choose_bridges
from linework.layout.layered.model import (
    GATE,
    LEFT_WALL,
    LINE,
    NODE,
    RIGHT_WALL,
    TURN,
    Block,
    Box,
    End,
    Leg,
    Link,
    Segment,
    Sheet,
    siblings,
)

# Until they are numbered, rows go by heights: a rank's nodes are at a multiple of _RANK, the
# labels halfway between, and the gates and turns of frames between those, the outermost farthest.
_RANK: Final = 400
_BORDER: Final = 100
_SLIM_LABEL: Final = 60
LINK_WEIGHT: Final = 2
"""A wall weighs 1, so that running through a foreign frame costs as much as one crossing."""

Trunks = Literal["none", "plain", "all"]
"""Which long links of a fan run as one line. One with a label has to branch off early for it."""


def build_rows(sheet: Sheet, trunks: Trunks) -> None:
    block_of = {}
    for box in sheet.nodes:
        height = box.first * _RANK
        block_of[box] = Block(NODE, box, box.parent or sheet.root, height, height)
    sheet.blocks = list(block_of.values())
    sheet.legs = []
    exits, starts = [], []
    for link in choose_bridges(sheet, block_of):
        if link.source.margin or link.target.margin:
            exits.append(link)
            end = link.target if link.source.margin else link.source
            starts.append(block_of.get(end.box) or _add_gate(sheet, end))
        else:
            _add_legs(sheet, link, block_of)
    heights = {block.first for block in sheet.blocks} or {0}
    fans = _fans(sheet.legs)
    shared = {leg: fan.step for fan in fans for leg in fan.trunk(trunks)}
    _choose_label_rows(sheet, heights, shared)
    # An empty row at each end gives every row a channel on both sides.
    row_at = {height: row for row, height in enumerate(sorted(heights), 1)}
    for block in sheet.blocks:
        block.first = block.last = row_at[block.first]
        block.label_row = block.first if block.link else -1
    for leg in sheet.legs:
        leg.label_row = row_at.get(leg.label_row, -1)
    sheet.channels = [[] for _ in range(len(row_at) + 1)]
    _add_walls(sheet, len(row_at) + 1)
    for fan in fans:
        _add_segments(sheet, fan, shared)
    for link, block in zip(exits, starts, strict=True):
        _add_exit(sheet, link, block)


def _add_legs(sheet: Sheet, link: Link, block_of: dict[Box, Block]) -> None:
    source, target = link.source, link.target
    a = block_of.get(source.box) or _add_gate(sheet, source)
    b = block_of.get(target.box) or _add_gate(sheet, target)
    if source.below != target.below:
        leg = Leg(link, a, b, source, target) if source.below else Leg(link, b, a, target, source)
        sheet.legs.append(leg)
        return
    frame = siblings(source.box, target.box)[0].parent or sheet.root
    beyond = _BORDER - 2 * frame.depth - 1
    if source.below:
        height = max(source.box.last, target.box.last) * _RANK + beyond
    else:
        height = min(source.box.first, target.box.first) * _RANK - beyond
    turn = Block(TURN, frame, frame, height, height, link=link if link.label else None)
    sheet.blocks.append(turn)
    for block, end in (a, source), (b, target):
        leg = Leg(link, block, turn, end, None) if end.below else Leg(link, turn, block, None, end)
        sheet.legs.append(leg)


def _add_gate(sheet: Sheet, end: End) -> Block:
    frame = end.box
    beyond = _BORDER - 2 * frame.depth
    height = frame.last * _RANK + beyond if end.below else frame.first * _RANK - beyond
    sheet.blocks.append(Block(GATE, frame, frame, height, height))
    return sheet.blocks[-1]


def _choose_label_rows(sheet: Sheet, heights: set[int], shared: dict[Leg, int]) -> None:
    """Labels of long links go where there is a row anyway, near the start of the link."""
    labelled = [leg for leg in sheet.legs if leg.link.label and leg.upper_end and leg.lower_end]
    labelled.sort(key=lambda leg: leg.lower.first - leg.upper.first)
    for leg in labelled:
        assert leg.link.label and leg.upper_end and leg.lower_end
        upper, lower = leg.upper_end.box, leg.lower_end.box
        start, stop = upper.last, lower.first
        if stop - start > 1:
            # Between the frames that the link leaves and enters, if they lie apart.
            above, below = siblings(upper, lower)
            if above.last < below.first:
                start, stop = above.last, below.first
        between = range(start * _RANK + _RANK // 2, stop * _RANK, _RANK)
        beside = range((start + 1) * _RANK, stop * _RANK, _RANK)
        if leg in shared:
            # A trunk can be shared only as far as the first label.
            leg.label_row = between[-1 if shared[leg] > 0 else 0]
        else:
            if not leg.upper_end.is_source:
                between, beside = between[::-1], beside[::-1]
            slim = sheet.sideways or leg.link.label[0] <= _SLIM_LABEL
            choices = [*beside[:1], *between[:3]] if sheet.sideways else [*between[:3], *beside[:1]]
            usable = (h for h in choices if h in heights and (slim or h % _RANK))
            leg.label_row = next(usable, between[0])
        heights.add(leg.label_row)


def _add_walls(sheet: Sheet, last_row: int) -> None:
    rows: dict[Box, list[int]] = {frame: [] for frame in sheet.frames}
    for block in sheet.blocks:
        rows[block.parent].append(block.first)
    for frame in reversed(sheet.frames):
        if frame.parent and rows[frame]:
            rows[frame.parent] += min(rows[frame]), max(rows[frame])
    sheet.walls = {}
    for frame in sheet.frames:
        if not frame.parent:
            spanned = [0, last_row]
        elif frame.lane:
            spanned = [row for lane in frame.parent.children if lane.lane for row in rows[lane]]
        else:
            spanned = rows[frame]
        spanned = spanned or [max(1, sheet.walls[frame.parent or frame][0].first)]
        first, last, weight = min(spanned), max(spanned), int(frame.depth > 0)
        left = Block(LEFT_WALL, frame, frame, first, last, weight=weight)
        right = Block(RIGHT_WALL, frame, frame, first, last, weight=weight)
        sheet.walls[frame] = left, right
        sheet.blocks += left, right


class _Fan(NamedTuple):
    """Legs that may share a port, and lead down (1) or up (-1) from it."""

    key: Hashable
    step: int
    legs: list[Leg]

    def trunk(self, trunks: Trunks) -> list[Leg]:
        """The legs that run as one line. A decision's labels belong near it, so its legs part."""
        end = self.legs[0].upper_end if self.step > 0 else self.legs[0].lower_end
        if trunks == "none" or len(self.legs) < 2 or not end:
            return []
        if end.is_source and end.box.outline == "diamond":
            return []
        legs = [leg for leg in self.legs if _skips(leg)]
        if trunks == "plain" and not any(
            leg.upper.box.is_shelved() or leg.lower.box.is_shelved() for leg in legs
        ):
            legs = [leg for leg in legs if not leg.link.label]
        return legs if len(legs) > 1 else []


def _skips(leg: Leg) -> bool:
    if not (leg.upper_end and leg.lower_end):
        return False
    return leg.lower_end.box.first - leg.upper_end.box.last > leg.link.min_length


def _fans(legs: list[Leg]) -> list[_Fan]:
    """A leg shares one end only: with both, it would seem to join its neighbours' far ends."""
    twins = Counter((leg.upper, leg.lower) for leg in legs)
    outs, ins = Counter(leg.upper for leg in legs), Counter(leg.lower for leg in legs)
    for leg in legs:
        leg.early = outs[leg.upper] - ins[leg.lower]
    keys = [
        (_port_key(leg, leg.upper, leg.upper_end), _port_key(leg, leg.lower, leg.lower_end))
        if twins[leg.upper, leg.lower] == 1 and leg.upper_end and leg.lower_end
        else (None, None)
        for leg in legs
    ]
    sizes = Counter(key for pair in keys for key in pair if key)
    fans: dict[Hashable, _Fan] = {}
    for leg, (out_of, into) in zip(legs, keys, strict=True):
        key, step = (into, -1) if sizes[into] > sizes[out_of] else (out_of, 1)
        fans.setdefault(key or leg, _Fan(key, step, [])).legs.append(leg)
    return list(fans.values())


def _port_key(leg: Leg, block: Block, end: End) -> Hashable:
    if leg.link.look is None or end.label or end.inner or end.side is not None:
        return None
    return block, end.below, end.is_source, end.head, leg.link.look


def _add_segments(sheet: Sheet, fan: _Fan, shared: Container[Leg]) -> None:
    if trunk := [leg for leg in fan.legs if leg in shared]:
        _grow(sheet, trunk, fan.step)
    for leg in fan.legs:
        if leg not in shared:
            _grow(sheet, [leg], fan.step)
        if fan.step < 0:
            leg.segments.reverse()
        top, bottom = leg.segments[0].upper, leg.segments[-1].lower
        top.end, bottom.end = leg.upper_end, leg.lower_end
        top.mate, bottom.mate = bottom, top
        if len(fan.legs) > 1:
            (top if fan.step > 0 else bottom).share = fan.key
        if _skips(leg) or leg.link.against or leg.upper.box.fold != leg.lower.box.fold:
            leg.segments[0].minor = leg.segments[-1].minor = True


def _grow(sheet: Sheet, legs: list[Leg], step: int) -> None:
    """Lead legs away from their common block, down (1) or up (-1), together while they can be."""
    hub = legs[0].upper if step > 0 else legs[0].lower
    pending = [(hub, legs)]
    for block, together in pending:
        row = block.last + 1 if step > 0 else block.first - 1
        ways: dict[Hashable, tuple[Box, list[tuple[int, Leg]]]] = {}
        for leg in together:
            goal = leg.lower if step > 0 else leg.upper
            if goal.first == row:
                leg.segments.append(_join(sheet, block, goal, step, 1))
                continue
            frame, until = _way(sheet, leg, row, step)
            labelled = row * step <= leg.label_row * step <= until * step
            if labelled and len(together) > 1 and leg.label_row != row:
                until = leg.label_row - step
            key = leg if leg.label_row == row else frame
            ways.setdefault(key, (frame, []))[1].append((until, leg))
        for frame, reaches in ways.values():
            until = min(until * step for until, _ in reaches) * step
            sharing = [leg for _, leg in reaches]
            line = Block(LINE, frame, frame, min(row, until), max(row, until))
            line.weight = LINK_WEIGHT * len(sharing)
            if line.first <= sharing[0].label_row <= line.last:
                line.link, line.label_row = sharing[0].link, sharing[0].label_row
            sheet.blocks.append(line)
            segment = _join(sheet, block, line, step, len(sharing))
            for leg in sharing:
                leg.segments.append(segment)
            pending.append((line, sharing))


def _way(sheet: Sheet, leg: Leg, row: int, step: int) -> tuple[Box, int]:
    """The frame that the leg runs in at `row`, and the row up to which it stays there."""
    start, goal = (leg.upper, leg.lower) if step > 0 else (leg.lower, leg.upper)
    frame, until = goal.parent, goal.first - step
    if start.parent is frame:
        return frame, until
    entering = [frame, *frame.ancestors()]
    leaving = start.parent
    # Where either frame would do, a branch runs in the one away from its fan.
    away = goal.parent if leg.early * step > 0 else start.parent
    wall = sheet.walls[away][0]
    spanned = wall.first <= min(row, until) and max(row, until) <= wall.last
    if leg.early and spanned and (away.lane or not _skips(leg)):
        return away, until
    while leaving not in entering:
        wall = sheet.walls[leaving][0]
        if wall.first <= row <= wall.last:
            return leaving, min(until, wall.last) if step > 0 else max(until, wall.first)
        leaving = leaving.parent or leaving
    for frame in entering:
        wall = sheet.walls[frame][0]
        if wall.first <= row <= wall.last:
            break
        until = wall.first - 1 if step > 0 else wall.last + 1
    return frame, until


def _join(sheet: Sheet, near: Block, far: Block, step: int, count: int) -> Segment:
    upper, lower = (near, far) if step > 0 else (far, near)
    segment = Segment(upper, lower, upper.last, LINK_WEIGHT * count)
    upper.downs.append(segment.upper)
    lower.ups.append(segment.lower)
    if near.kind == LINE:
        (segment.upper if step > 0 else segment.lower).share = near
    sheet.channels[upper.last].append(segment)
    return segment


def _add_exit(sheet: Sheet, link: Link, block: Block) -> None:
    """A link that leaves the drawing ends on a wall of the root, and has no block of its own."""
    outer, end = (link.source, link.target) if link.source.margin else (link.target, link.source)
    wall = sheet.walls[sheet.root][outer.margin > 0]
    if end.below:
        segment = Segment(block, wall, block.first, LINK_WEIGHT)
        block.downs.append(segment.upper)
        leg = Leg(link, block, wall, end, outer)
    else:
        segment = Segment(wall, block, block.first - 1, LINK_WEIGHT)
        block.ups.append(segment.lower)
        leg = Leg(link, wall, block, outer, end)
    segment.upper.end, segment.lower.end = leg.upper_end, leg.lower_end
    segment.minor = True
    leg.segments.append(segment)
    sheet.channels[segment.channel].append(segment)
    sheet.legs.append(leg)
