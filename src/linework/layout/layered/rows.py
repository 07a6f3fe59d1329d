"""Turn ranked boxes and links into rows of blocks, joined by segments.

Requires ranks and faces. Guarantees that a segment joins neighbouring rows, that each label has
room on a line of its own link, and that a block lies within the rows of its frame. Only rows
that hold something exist.
"""

from __future__ import annotations

from typing import Final

from linework.layout.layered.bridges import choose_bridges
from linework.layout.layered.lines import LINK_WEIGHT, Trunks, add_segments, find_fans
from linework.layout.layered.model import (
    GATE,
    LEFT_WALL,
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
    fans = find_fans(sheet.legs)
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
        add_segments(sheet, fan, shared)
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
    segment.upper.attach(leg.upper_end)
    segment.lower.attach(leg.lower_end)
    segment.minor = True
    leg.segments.append(segment)
    sheet.channels[segment.channel].append(segment)
    sheet.legs.append(leg)
