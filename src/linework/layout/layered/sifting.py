"""Move each block, and each whole frame, to its best place among its siblings.

After Bachmaier et al., "Global k-level crossing reduction", JGAA 15(5). Instead of swapping
neighbours, this lists the places at which the mover's crossings change, which takes only the
channels that it touches.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from math import inf

from linework.layout.layered.arrangement import Arrangement, place_of
from linework.layout.layered.model import LEFT_WALL, LINE, NODE, Block

Line = tuple[float, float, int]
"""The places of its upper and its lower end, and its weight."""


def sift(arrangement: Arrangement, drift: bool) -> None:
    """With `drift`, also move to places that are just as good."""
    movers = [block for block in _crossed(arrangement) if _may_move(block)]
    for block in sorted(movers, key=_importance):
        _move(arrangement, block, drift)
    arrangement.number()


def _move(arrangement: Arrangement, block: Block, drift: bool) -> None:
    walls, whole = arrangement.sheet.walls, block.kind == LEFT_WALL
    frame = (whole and block.box.parent) or block.parent
    members = arrangement.members[frame]
    # A line and the leaf at its end would each hold the other back, so they move as one.
    leaf = _leaf_of(block)
    if leaf:
        members.remove(leaf)
    now = bisect_left(members, block.place, key=place_of)
    del members[now]
    changes = _frame_changes(arrangement, block) if whole else _changes(arrangement, block, leaf)
    slot = _best_slot(changes, members, walls[frame], now, drift)
    before = members[slot - 1] if slot else walls[frame][0]
    if slot and before.kind == LEFT_WALL:
        before = walls[before.box][1]
    after = members[slot] if slot < len(members) else walls[frame][1]
    members[slot:slot] = [block, leaf] if leaf else [block]
    if slot != now or leaf:
        step = (after.place - before.place) / 3
        block.place = before.place + step
        if leaf:
            leaf.place = block.place + step
        if whole or step < 1e-4:
            arrangement.number()


def _is_leaf(block: Block) -> bool:
    return block.kind == NODE and len(block.ups) + len(block.downs) == 1


def _leaf_of(line: Block) -> Block | None:
    if line.kind == LINE and len(line.ups) == len(line.downs) == 1:
        for end in line.downs[0].far.block, line.ups[0].far.block:
            if _is_leaf(end) and end.parent is line.parent:
                return end
    return None


def _may_move(block: Block) -> bool:
    return block.kind < LEFT_WALL or (block.box.parent is not None and not block.box.lane)


def _importance(block: Block) -> tuple[int, int, float]:
    """Leaves give way first, then lines, then what was written last: an edit then moves least."""
    leaf = block if _is_leaf(block) else _leaf_of(block)
    if leaf:
        return 0, -leaf.box.index, block is leaf
    return (1, 0, -block.place) if block.kind == LINE else (2, -block.box.index, block.place)


def _crossed(arrangement: Arrangement) -> set[Block]:
    """The blocks with a line that crosses another, and their frames: no other can gain."""
    sheet = arrangement.sheet
    crossed: set[Block] = set()
    for lines, passing in zip(arrangement.lines, arrangement.passing, strict=True):
        if len(lines) < 2:
            continue
        ends = [
            (a.place + i, b.place + j, number, a, b)
            for number, (a, i, b, j, _) in enumerate(lines)
            if a is not b or a.kind < LEFT_WALL
        ]
        # A link has to cross the walls of its own frames, but not both walls of another.
        for wall in passing:
            if wall.kind == LEFT_WALL:
                low, high = wall.place, sheet.walls[wall.box][1].place
                for _, _, _, a, b in ends:
                    if a.place < low < high < b.place or b.place < low < high < a.place:
                        crossed.update((a, b, wall))
        ends.sort()
        for step in 1, -1:
            farthest = -inf
            for _, lower, _, a, b in ends[::step]:
                if lower * step < farthest:
                    crossed.update((a, b))
                else:
                    farthest = lower * step
    frames = {block.parent for block in crossed}
    frames.update(*(frame.ancestors() for frame in list(frames)))
    return crossed | {sheet.walls[frame][0] for frame in frames}


def _best_slot(
    changes: dict[float, int],
    members: list[Block],
    walls: tuple[Block, Block],
    now: int,
    drift: bool,
) -> int:
    """Slot i is just before members[i]."""
    lanes = walls[0].box.has_lanes
    limit = walls[1].place - 1e-5
    # The stretches of slots that cost least so far, each as its first and its last.
    stretches: list[tuple[int, int]] = []
    cost, first, least = 0, 0, inf
    for place in [*sorted(changes), inf]:
        if place >= limit:
            slot = len(members) + 1
        elif changes[place]:
            slot = bisect_right(members, place + 1e-5, key=place_of)
            while lanes and _between_lanes(members, slot):
                slot += 1
        else:
            continue
        if slot > first:
            if cost < least:
                least, stretches = cost, []
            if cost == least:
                stretches.append((first, slot - 1))
        cost, first = cost + changes.get(place, 0), slot
    best = [first if now < first else last if now > last else now for first, last in stretches]
    if lanes and any(_between_lanes(members, slot) for slot in best):
        best = [first for first, _ in stretches]
    choose = max if drift else min
    return choose(best, key=lambda slot: abs(slot - now)) if len(best) > 1 else best[0]


def _between_lanes(members: list[Block], slot: int) -> bool:
    if not 0 < slot < len(members):
        return False
    left, right = members[slot - 1], members[slot]
    return left.box.lane and right.box.lane and left.kind == right.kind == LEFT_WALL


def _changes(arrangement: Arrangement, block: Block, leaf: Block | None) -> dict[float, int]:
    """How the block's crossings change as it passes each place, going right."""
    channels = arrangement.sheet.channels
    changes: dict[float, int] = defaultdict(int)
    for pins, channel in (block.ups, block.first - 1), (block.downs, block.last):
        if not pins or pins[0].far.block is leaf:
            continue
        lines = arrangement.lines[channel]
        if pins is block.ups:
            others = [(b.place, a.place + i, w) for a, i, b, _, w in lines if b is not block]
        else:
            others = [(a.place, b.place + j, w) for a, _, b, j, w in lines if a is not block]
        for pin in pins:
            mine, weight = pin.far.block.place + pin.far.tilt, pin.segment.weight
            for place, theirs, other in others:
                if mine < theirs:
                    changes[place] += weight * other
                elif theirs < mine:
                    changes[place] -= weight * other
    first, last = block.first, block.last
    if leaf:
        first, last = min(first, leaf.first), max(last, leaf.last)
    for channel in range(first, last):
        for segment in channels[channel]:
            if leaf and leaf in (segment.upper.block, segment.lower.block):
                continue
            a, b = segment.upper.block.place, segment.lower.block.place
            change = block.weight * segment.weight
            if b < a:
                change = -change
            changes[a] += change
            changes[b] -= change
    return changes


def _frame_changes(arrangement: Arrangement, wall: Block) -> dict[float, int]:
    """The same for a frame, whose lines may have one end inside it or both."""
    low, high = wall.place, arrangement.sheet.walls[wall.box][1].place
    changes: dict[float, int] = defaultdict(int)
    for channel in range(wall.first - 1, wall.last + 1):
        lines = [(a.place + i, b.place + j, w) for a, i, b, j, w in arrangement.lines[channel]]
        inside = 0
        outside: list[Line] = []
        turned: list[Line] = []
        for line in lines:
            a, b, weight = line
            if low <= a <= high:
                if low <= b <= high:
                    inside += weight
                else:
                    _add_leaving(changes, line, lines, low, high)
            elif low <= b <= high:
                turned = turned or [(lower, upper, w) for upper, lower, w in lines]
                _add_leaving(changes, (b, a, weight), turned, low, high)
            elif a != b:
                outside.append(line)
        for a, b, weight in outside if inside else ():
            changes[min(a, b)] += inside * weight
            changes[max(a, b)] -= inside * weight
    return changes


def _add_leaving(
    changes: dict[float, int], line: Line, others: list[Line], low: float, high: float
) -> None:
    """Add what happens to a line whose first end moves with the frame from `low` to `high`."""
    near, far, weight = line
    for a, b, other in others:
        change = weight * other
        if not low <= a <= high:
            if low <= b <= high:
                # It meets this pair from the other side too, and counts the other place then.
                changes[a] += change if far < a else -change if a < far else 0
            elif b != far:
                changes[a] += change if far < b else -change
        elif low <= b <= high and a != near:
            changes[far] += change if a < near else -change
