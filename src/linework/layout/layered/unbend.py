"""Shift blocks a little where that saves bends.

Placement makes links short, which is not quite the same as straight. Once ports are chosen, each
link that still zigzags asks for the nearest position in which it would not, and those that are
fine ask to stay so. The new positions are kept if they are better.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from linework.layout.layered.arms import arm_reach
from linework.layout.layered.fans import ARM
from linework.layout.layered.model import LEFT_WALL, NODE, RIGHT_WALL, Block, Pin, Segment, Sheet
from linework.layout.layered.place import LINE_TO_NODE, Placement, reach
from linework.layout.layered.ports import choose_ports, face

Demand = tuple[Block, Block, float]
"""The second block is to be at least this far right of the first."""

_LARGE: Final = 130
"""In segments."""
_REACH: Final = 110
"""The farthest that a block is moved to save one bend."""
_TINY: Final = 24
_WIDTH_PER_BEND: Final = 45

# How hard a segment holds on to what it has, and how hard it asks for better.
_KEEP_MINOR: Final = 30
_KEEP: Final = 40
_ASK: Final = 60
_INSIST: Final = 100  # a tiny jog, or a side that was wished for
_KEEP_SPINE: Final = 110


def unbend(sheet: Sheet, placement: Placement) -> None:
    segments = [
        segment
        for channel in sheet.channels
        for segment in channel
        if segment.upper.block.kind < LEFT_WALL > segment.lower.block.kind
    ]
    if len(segments) > _LARGE:
        # In a drawing this large only the eyesores are worth the time.
        segments = [segment for segment in segments if _is_tiny(segment)]
    options = {segment: _options(sheet, segment) for segment in segments if _is_flawed(segment)}
    if not any(options.values()):
        return
    for segment in segments:
        if segment not in options:
            stiffness = (
                _KEEP_MINOR if segment.minor else _KEEP_SPINE if _is_spine(segment) else _KEEP
            )
            for demand in _keep(sheet, segment):
                placement.ask(*demand, stiffness)
    before, xs = _cost(sheet, segments), [block.x for block in sheet.blocks]
    while options := {segment: ways for segment, ways in options.items() if ways}:
        wishes = {}
        for segment, ways in options.items():
            stiffness = _INSIST if _is_tiny(segment) or _is_denied(segment) else _ASK
            wishes[segment] = [placement.ask(*demand, stiffness) for demand in ways[0]]
        placement.solve()
        # A wish that is half met only pulls things out of line, so the next option replaces it.
        for segment, ways in options.items():
            if all(b.x - a.x >= gap for a, b, gap in ways.pop(0)):
                ways.clear()
            else:
                for wish in wishes[segment]:
                    placement.withdraw(wish)
    placement.settle()
    choose_ports(sheet)
    if _cost(sheet, segments) >= before:
        for block, x in zip(sheet.blocks, xs, strict=True):
            block.x = x
        choose_ports(sheet)


def _is_tiny(segment: Segment) -> bool:
    return 0 < abs(segment.upper.x - segment.lower.x) <= _TINY


def _is_spine(segment: Segment) -> bool:
    """Whether it runs from centre to centre, beside links that should give way to it."""
    upper, lower = segment.upper, segment.lower
    if upper.block.x != lower.block.x or segment.minor:
        return False
    return any(pin.segment.minor for pin in upper.block.downs + lower.block.ups)


def _is_denied(segment: Segment) -> bool:
    """Whether an end is not on the side that was wished for."""
    upper, lower = segment.upper, segment.lower
    return upper.side not in (0, upper.arm) or lower.side not in (0, lower.arm)


def _is_flawed(segment: Segment) -> bool:
    upper, lower = segment.upper, segment.lower
    return upper.x != lower.x or _off_tip(upper) or _off_tip(lower) or _is_denied(segment)


def _off_tip(pin: Pin) -> bool:
    pointed = pin.block.kind == NODE and pin.block.box.outline == "diamond"
    return pointed and not pin.arm and pin.x != pin.block.x


def _cost(sheet: Sheet, segments: list[Segment]) -> float:
    bends = 0.0
    for segment in segments:
        upper, lower = segment.upper, segment.lower
        count = bool(upper.arm) + bool(lower.arm) + 4 * (_off_tip(upper) + _off_tip(lower))
        count += 4 * _is_denied(segment)
        if jog := abs(upper.x - lower.x):
            count += 2 if jog > _TINY else 3
        bends += count * segment.weight / 2
    return bends + (sheet.blocks[-1].x - sheet.blocks[0].x) / _WIDTH_PER_BEND


def _span(pin: Pin) -> tuple[float, float]:
    """Where a straight line may meet the pin's block, from its x."""
    if pin.block.kind == NODE and pin.block.box.outline != "rectangle":
        return 0, 0
    return pin.low, pin.high


def _straight(left: Pin, right: Pin) -> Demand:
    return right.block, left.block, _span(right)[0] - _span(left)[1]


def _keep(sheet: Sheet, segment: Segment) -> Iterator[Demand]:
    upper, lower = segment.upper, segment.lower
    if upper.arm or lower.arm:
        pin = upper if upper.arm else lower
        offset = pin.x - pin.far.block.x
        yield from (d for d in _arm(sheet, pin, pin.arm, offset) if d[1].x - d[0].x >= d[2])
    elif _is_spine(segment):
        yield upper.block, lower.block, 0
        yield lower.block, upper.block, 0
    else:
        yield _straight(upper, lower)
        yield _straight(lower, upper)


def _options(sheet: Sheet, segment: Segment) -> list[list[Demand]]:
    """The two cheapest ways to mend the segment, the cheaper first."""
    left, right = sorted((segment.upper, segment.lower), key=lambda pin: pin.block.x)
    if left.is_stem() or right.is_stem():
        return []
    ways: list[tuple[float, list[Demand]]] = []
    wished = _is_denied(segment)
    if not (wished or any(_tip_is_taken(pin) or _is_even_fan(pin) for pin in (left, right))):
        ways.append((2, [_straight(left, right)]))
    for pin, towards in (left, 1), (right, -1):
        side = pin.side or towards
        if (
            (pin.side or not wished)
            and _could_take_arm(sheet, pin, side)
            and not _tip_is_taken(pin.far)
        ):
            ways.append((2 if wished else 1, _arm(sheet, pin, side, sum(_span(pin.far)) // 2)))
    moves = [
        (sum(max(0, gap - (b.x - a.x)) for a, b, gap in demands) / saving, i)
        for i, (saving, demands) in enumerate(ways)
    ]
    cheapest = [ways[i][1] for move, i in sorted(moves) if 0 < move < _REACH]
    # A way that failed may work once the wishes against it are withdrawn.
    return (cheapest * 2)[:2]


def _is_even_fan(pin: Pin) -> bool:
    """Whether its node is centred on a fan, which moving it would spoil."""
    pins = face(pin)
    if len(pins) < 3 or pin.share is None or pin.block.kind != NODE:
        return False
    middle = pins[len(pins) // 2].far.block.x + pins[(len(pins) - 1) // 2].far.block.x
    return pins[0].share == pins[-1].share and abs(middle - 2 * pin.block.x) < ARM


def _tip_is_taken(pin: Pin) -> bool:
    if _span(pin) != (0, 0):
        return False
    return any(p is not pin and p.x == p.far.x == pin.block.x for p in face(pin))


def _could_take_arm(sheet: Sheet, pin: Pin, side: int) -> bool:
    block = pin.block
    if not pin.may_turn(side):
        return False
    pins = face(pin)
    outer = pins[pins.index(pin) + 1 :] if side > 0 else pins[: pins.index(pin)]
    if any(not (_is_flawed(other.segment) or other.arm) for other in outer):
        return False
    rivals = [p for p in block.ups + block.downs if p.arm == side] + outer
    if block.box.outline != "rectangle" and any(
        not p.share or p.share != pin.share for p in rivals
    ):
        return False
    return (block, _neighbour(sheet, block, side)) not in sheet.bridges


def _neighbour(sheet: Sheet, block: Block, side: int) -> Block | None:
    """The next block in its row, past the walls around it."""
    row = sheet.rows[block.first]
    own = RIGHT_WALL if side > 0 else LEFT_WALL
    return next(
        (other for other in row[row.index(block) + side :: side] if other.kind != own), None
    )


def _arm(sheet: Sheet, pin: Pin, side: int, offset: float) -> list[Demand]:
    """What an arm needs that turns at `offset` from the far block: length, and a clear row."""
    block, far = pin.block, pin.far.block
    demands = [(block, far, max(block.left + ARM, arm_reach(pin, side)) - side * offset)]
    if other := _neighbour(sheet, block, side):
        clear = reach(other, block.first, -side) + LINE_TO_NODE + side * offset
        demands.append((far, other, clear))
    return demands if side > 0 else [(b, a, gap) for a, b, gap in demands]
