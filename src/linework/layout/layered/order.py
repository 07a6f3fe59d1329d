"""Put all blocks in one left-to-right order with few crossings.

Guarantees that the blocks of a frame lie together between its walls, in every row alike, so
frames are rectangles that hold only their members. The author's order stands unless another
has fewer crossings.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from math import inf
from random import Random
from typing import Final

from linework.layout.layered.arrangement import Arrangement
from linework.layout.layered.bridges import strings_joined
from linework.layout.layered.model import LEFT_WALL, LINE, NODE, Block, Pin, Sheet
from linework.layout.layered.rows import LINK_WEIGHT
from linework.layout.layered.sifting import sift
from linework.layout.layered.sweeps import sweep

_STARTS: Final = 6
_EFFORT: Final = 260
"""Divided by the number of segments, how many fresh starts a drawing gets."""
_SWEEPS: Final = 10
_SIFTS: Final = 4


def order_blocks(sheet: Sheet, hint: Mapping[str, float]) -> None:
    """Sort `blocks` and fill `rows`. Pins are sorted too, by where they lead.

    `hint` has the x of each box in a drawing like this one, if there is one to start from.
    """
    for channel in sheet.channels:
        for segment in channel:
            for pin in segment.upper, segment.lower:
                if pin.end and pin.end.offset is not None:
                    pin.tilt = 1e-7 * pin.end.offset / (pin.block.box.width or 1)
    with strings_joined(sheet):
        _sort_blocks(sheet, hint)
    if len(sheet.frames) > 1:
        _let_lines_out(sheet)
    sheet.rows = [[] for _ in range(len(sheet.channels) + 1)]
    for block in sheet.blocks:
        for row in range(block.first, block.last + 1):
            sheet.rows[row].append(block)
        for pins in block.ups, block.downs:
            if len(pins) > 1:
                pins.sort(key=lambda pin: (pin.tilt, pin.far.block.place + pin.far.tilt))


def _let_lines_out(sheet: Sheet) -> None:
    """A link that would run far along the inside of a wall, only to leave, runs outside it."""
    blocks = sheet.blocks
    node_rows = sorted({block.first for block in blocks if block.kind == NODE})
    for line in blocks[:]:
        if (
            line.kind != LINE
            or bisect_right(node_rows, line.last) - bisect_left(node_rows, line.first) < 2
        ):
            continue
        for side in -1, 1:
            while not line.parent.lane and line.parent.parent:
                wall = sheet.walls[line.parent][side > 0]
                at, out = int(line.place), int(wall.place)
                between = blocks[at + side : out : side]
                if not _leaves(line, sheet.walls[line.parent]) or any(
                    other.first <= line.last and line.first <= other.last for other in between
                ):
                    break
                blocks.insert(out, blocks.pop(at))
                line.parent = line.box = line.parent.parent
                for place in range(min(at, out), max(at, out) + 1):
                    blocks[place].place = place


def _leaves(line: Block, walls: tuple[Block, Block]) -> bool:
    return any(
        not walls[0].place < pin.far.block.place < walls[1].place for pin in line.ups + line.downs
    )


def _sort_blocks(sheet: Sheet, hint: Mapping[str, float]) -> None:
    authored = _depth_first(sheet)
    arrangement = Arrangement(sheet, authored)
    floor = _own_walls(sheet)
    best = _crossings(arrangement)
    kept, searched = arrangement.blocks(), best > floor
    for drifts in _starts(arrangement, authored, hint) if searched else ():
        last = inf
        for turn in range(_SIFTS + 1):
            count = _crossings(arrangement)
            if count < best:
                best, kept = count, arrangement.blocks()
            if count <= floor or turn == _SIFTS or (count >= last and (turn > 1 or not drifts)):
                break
            last = count
            # Moving between equally good places lets a node and its lines pass another in turn.
            sift(arrangement, drift=drifts and turn % 2 == 1)
        if best <= floor:
            break
    sheet.crossings = (best - floor) / LINK_WEIGHT**2
    sheet.blocks = _unmirrored(arrangement, kept, authored) if searched else kept
    for place, block in enumerate(sheet.blocks):
        block.place = place


def _unmirrored(arrangement: Arrangement, order: list[Block], authored: list[Block]) -> list[Block]:
    """The order or its mirror image, whichever has more neighbours as the author wrote them."""
    sheet = arrangement.sheet
    one_sided = any(
        end.inner or end.margin or end.side
        for link in sheet.links
        for end in (link.source, link.target)
    )
    if one_sided or any(frame.has_lanes for frame in sheet.frames):
        return order
    written = {block: i for i, block in enumerate(authored)}
    previous: dict[int, int] = {}
    agreement = 0
    for block in order:
        if block.kind == NODE:
            if block.first in previous:
                agreement += 1 if previous[block.first] < written[block] else -1
            previous[block.first] = written[block]
    if agreement >= 0:
        return order
    for string in sheet.strings:
        string.reverse()
    arrangement.follow([block for block in reversed(order) if block.kind < LEFT_WALL])
    return arrangement.blocks()


def _starts(
    arrangement: Arrangement, authored: list[Block], hint: Mapping[str, float]
) -> Iterator[bool]:
    """Set up one order after another to improve on: the fewer, the larger the drawing."""
    sheet = arrangement.sheet
    count = 1 if hint else min(_STARTS, _EFFORT // sum(map(len, sheet.channels)))
    if hint:
        near = {block: hint[block.box.id] for block in authored if block.kind == NODE}
        for leg in sheet.legs:
            ends = [near[block] for block in (leg.upper, leg.lower) if block in near] or [0]
            for segment in leg.segments:
                near.setdefault(segment.lower.block, sum(ends) / len(ends))
        arrangement.follow(sorted(authored, key=lambda block: near.get(block, 0)))
        yield True
    elif count > 1:
        yield False
    shuffler = Random(0)
    for start in range(max(1, count - 1)):
        arrangement.follow(shuffler.sample(authored, len(authored)) if start > 1 else authored)
        _sweep_to_and_fro(arrangement, downward=start % 2 == 0)
        yield True


def _sweep_to_and_fro(arrangement: Arrangement, downward: bool) -> None:
    best, kept, misses = inf, [], 0
    for _ in range(_SWEEPS):
        sweep(arrangement, downward)
        downward = not downward
        count = _crossings(arrangement)
        if count < best:
            best, kept = count, arrangement.blocks()
        elif (misses := misses + 1) > 1:
            break
    arrangement.follow(kept)


def _depth_first(sheet: Sheet) -> list[Block]:
    """The blocks as a reader meets them who follows each link in turn."""
    upward = sheet.root.backwards
    starts = sorted(
        (block for block in sheet.blocks if block.kind != LINE and block.box.parent),
        key=lambda block: (bool(block.downs if upward else block.ups), block.box.index),
    )
    fold: dict[Block, float] = {}
    for start in starts:
        pending = [(start, float(start.box.fold))]
        while pending:
            block, stretch = pending.pop()
            if block not in fold:
                fold[block] = block.box.fold if block.kind == NODE else stretch
                pins = block.ups if upward else block.downs
                for pin in reversed(_fan(pins)) if len(pins) > 1 else pins:
                    goal = pin.mate.block if pin.mate else block
                    between = (block.box.fold + goal.box.fold) / 2 if pin.mate else fold[block]
                    pending.append((pin.far.block, between))
    return sorted(fold, key=fold.__getitem__)


def _fan(pins: list[Pin]) -> list[Pin]:
    """Links back go last, and the trunk of a stacked fan in the middle."""

    def rank(pin: Pin) -> tuple[float, bool, int]:
        goal = (pin.mate or pin.far).block.box
        return pin.tilt, bool(pin.end and not pin.end.is_source), goal.index

    near: list[Pin] = []
    trunks: list[Pin] = []
    for pin in sorted(pins, key=rank):
        stacked = pin.share and pin.far.block.kind == LINE and pin.segment.weight > LINK_WEIGHT
        stacked = stacked or (pin.mate and pin.mate.block.box.shelf > pin.block.box.shelf)
        (trunks if stacked and pin.far.block.kind == LINE else near).append(pin)
    middle = (len(near) + 1) // 2
    return near[:middle] + trunks + near[middle:]


def _crossings(arrangement: Arrangement) -> int:
    """The sum, over pairs that cross, of the product of their weights."""
    total = 0
    for segments, passing in zip(arrangement.sheet.channels, arrangement.passing, strict=True):
        lines = [
            (s.upper.block.place + s.upper.tilt, s.lower.block.place + s.lower.tilt, s.weight)
            for s in segments
        ]
        lines += [(block.place, block.place, block.weight) for block in passing]
        lines.sort()
        seen: list[float] = []
        for _, lower, weight in lines:
            at = bisect_right(seen, lower)
            total += weight * (len(seen) - at)
            seen[at:at] = [lower] * weight
    return total


def _own_walls(sheet: Sheet) -> int:
    """What the walls cost that links must cross in any order, to get in or out."""
    total = 0
    for channel in sheet.channels:
        for segment in channel:
            a, b = segment.upper.block.parent, segment.lower.block.parent
            while a is not b:
                if a.depth < b.depth:
                    a, b = b, a
                wall = sheet.walls[a][0]
                if wall.first <= segment.channel < wall.last:
                    total += segment.weight
                a = a.parent or a
    return total
