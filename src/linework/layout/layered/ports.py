"""Choose where each link meets its nodes.

Requires x. Guarantees that the pins of a face keep their order and distance, and that an arm,
which is a line from a node's side, has its stretch of the row to itself. A link runs straight if
sliding its ports allows that, else takes an arm and one bend, and only else two bends.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from math import inf
from typing import Final

from linework.layout.layered.arms import Arms
from linework.layout.layered.model import (
    CROWD,
    LEFT_WALL,
    NODE,
    PORT_GAP,
    TURN,
    Pin,
    Segment,
    Sheet,
)

_OFF_CENTRE: Final = 0.7
"""A link takes a bend rather than meet its node farther than this towards a corner."""
_EVEN: Final = 40
"""A fan is even if its two halves differ in width by less than this."""
_SPREAD: Final = 1.7
"""Ports stand this many times their least distance apart, if there is room."""


def choose_ports(sheet: Sheet) -> None:
    bent = []
    for channel in sheet.channels:
        for segment in channel:
            for pin in segment.upper, segment.lower:
                pin.fixed, pin.arm, pin.arm_y = pin.block.kind >= LEFT_WALL, 0, 0
                if pin.fixed:
                    pin.x = pin.block.x + (-1 if pin.block.kind == LEFT_WALL else 1)
            bent.append(segment)
    # The main path has first claim to the middle of a face.
    bent.sort(key=lambda s: (s.minor, abs(s.upper.block.x - s.lower.block.x)))
    pairs = _bent_pairs(sheet)
    waiting = {pin.segment for pins in pairs for pin in pins}
    bent = [
        segment
        for segment in bent
        if segment in waiting
        or segment.upper.side
        or segment.lower.side
        or _is_crowded(segment)
        or not _straighten(segment, at_tips=True)
    ]
    if not bent:
        return
    arms = Arms(sheet)
    for pins in pairs:
        _match_pair(arms, pins)
    for downward in True, False:
        for block in sheet.blocks:
            pins = block.downs if downward else block.ups
            if pins and block.kind in (NODE, TURN) and not (pins[0].fixed and pins[-1].fixed):
                _try_arms(arms, pins)
    arms.spread()
    bent = [segment for segment in bent if not (segment.upper.fixed and segment.lower.fixed)]
    for at_tips in True, False:
        bent = [segment for segment in bent if not _straighten(segment, at_tips)]
    for segment in bent:
        for pin in segment.upper, segment.lower:
            if not pin.fixed:
                _settle(face(pin))


def _bent_pairs(sheet: Sheet) -> list[list[Pin]]:
    """The even fans of two whose links can't both run straight."""
    return [
        pins
        for block in sheet.blocks
        if block.kind == NODE
        for pins in (block.ups, block.downs)
        if len(pins) == 2 and _is_even(pins) and not all(_meets(pin, True) for pin in pins)
    ]


def _meets(pin: Pin, at_tips: bool) -> bool:
    (low, high), (far_low, far_high) = _room(pin, at_tips), _room(pin.far, at_tips)
    return max(low, far_low) <= min(high, far_high)


def _match_pair(arms: Arms, pins: list[Pin]) -> None:
    """Draw both links alike: on arms, or straight near the corners, or else with two bends."""
    if any(p.fixed or p.side or p.far.side or p.segment.minor for p in pins):
        return
    if any(len(face(pin.far)) > 1 for pin in pins):  # part of a mesh, not a fork
        return
    _try_arms(arms, pins)
    if not any(pin.fixed or pin.far.fixed for pin in pins):
        if all(_meets(pin, False) for pin in pins):
            for pin in pins:
                _straighten(pin.segment, False)
        else:
            for each in pins, [pins[0].far], [pins[1].far]:
                _settle(each)


def _is_crowded(segment: Segment) -> bool:
    """Whether it could run from centre to centre only if other pins go to the sides."""
    upper, lower = segment.upper, segment.lower
    aligned = upper.block.x == lower.block.x and not segment.minor
    return aligned and not (upper.low <= 0 <= upper.high and lower.low <= 0 <= lower.high)


def _is_even(pins: list[Pin]) -> bool:
    left, right = (pin.far.block.x - pin.block.x for pin in (pins[0], pins[-1]))
    return left < 0 < right and abs(left + right) < min(_EVEN, right, -left)


def face(pin: Pin) -> list[Pin]:
    return pin.block.downs if pin is pin.segment.upper else pin.block.ups


def _room(pin: Pin, at_tips: bool = False) -> tuple[float, float]:
    """Between which x the pin can be, given the pins that are fixed."""
    block = pin.block
    if pin.fixed:
        return pin.x, pin.x
    low, high = block.x + pin.low, block.x + pin.high
    pins = face(pin)
    if block.kind != NODE or len(pins) > CROWD or (pin.end and pin.end.offset is not None):
        return low, high
    if (
        len(pins) > 1
        and (pins[0].arm or pins[-1].arm)
        and not any(p.end and (p.end.label or p.end.inner) for p in pins)
    ):
        # Pins that have gone to the sides need no room here.
        staying = [other.base for other in pins if not other.arm]
        low = min(low, block.x + pins[0].low + pin.base - staying[0])
        high = max(high, block.x + pins[-1].high + pin.base - staying[-1])
    if at_tips and block.box.outline != "rectangle":
        slide = 0 if block.box.outline == "diamond" else block.box.width // 6
        low, high = max(low, block.x - slide), min(high, block.x + slide)
    elif at_tips and len(pins) == 1 and not block.box.sealed:
        slide = block.box.width * _OFF_CENTRE // 2
        low, high = max(low, min(high, block.x - slide)), min(high, max(low, block.x + slide))
    before = True
    for other in pins:
        if other is pin:
            before = False
        elif other.fixed and not other.arm:
            gap = abs(pin.base - other.base) or PORT_GAP
            if before:
                low = max(low, other.x + gap)
            else:
                high = min(high, other.x - gap)
    return low, high


def _straighten(segment: Segment, at_tips: bool) -> bool:
    upper, lower = segment.upper, segment.lower
    above, below = upper.block, lower.block
    if abs(above.x - below.x) > above.left + below.left or upper.fixed or lower.fixed:
        return False
    (low, high), (far_low, far_high) = _room(upper, at_tips), _room(lower, at_tips)
    low, high = max(low, far_low), min(high, far_high)
    if low > high:
        return False
    # The middle of the node that has no other link there looks best, above all under an arrowhead.
    if low == high:
        x = low
    elif len(below.ups) == 1 and low <= below.x <= high:
        x = below.x
    elif len(above.downs) == 1 and low <= above.x <= high:
        x = above.x
    else:
        twins = [pin for pin in above.downs if pin.far.block is below]
        if len(twins) > 1 and above.x == below.x:
            x = above.x + (upper.base - (twins[0].base + twins[-1].base) / 2) * _SPREAD // 1
        elif low <= above.x == below.x <= high:
            x = above.x
        else:
            x = (low + high) // 2
    upper.x = lower.x = max(low, min(high, x))
    upper.fixed = lower.fixed = True
    return True


def _try_arms(arms: Arms, pins: list[Pin]) -> None:
    """Move pins to the node's sides, from the outside in, so that no new crossing arises."""
    first, last = pins[0], pins[-1]
    # Half of an even fan on an arm would look lopsided.
    if (len(pins) == 2 or (first.share and first.share == last.share)) and _is_even(pins):
        for pin, side in (first, -1), (last, 1):
            if not pin.fixed and arms.find(pin, side, *_room(pin.far, at_tips=True)) is None:
                return
    for side, ordered in (-1, pins), (1, pins[::-1]):
        limit = side * inf
        for pin in ordered:
            if pin.fixed:
                break
            far = pin.far
            low, high = _room(far, at_tips=True)
            low, high = (low, min(high, limit)) if side > 0 else (max(low, limit), high)
            x = arms.find(pin, side, low, high)
            if x is None:
                break
            arms.take(pin, side)
            pin.x = far.x = x
            pin.fixed = far.fixed = True
            limit = x if far.block.kind >= LEFT_WALL else x - side * PORT_GAP


def _settle(pins: list[Pin]) -> None:
    """Fix the face's remaining pins: on the trunk of their kind, or evenly about the middle."""
    pins = [pin for pin in pins if not pin.arm]
    block = pins[0].block
    middle = (pins[0].base + pins[-1].base) / 2
    trunks: dict[Hashable, set[float]] = defaultdict(set)
    for pin in pins:
        if pin.fixed:
            trunks[pin.base, pin.share].add(pin.x)
    for pin in pins:
        if pin.fixed:
            continue
        if pin.share is not None and (xs := trunks[pin.base, pin.share]):
            pin.x = min(sorted(xs), key=lambda x: abs(x - pin.far.block.x))
        else:
            low, high = _room(pin)
            wanted = block.x + ((pin.base - middle) * _SPREAD // 1 if block.kind == NODE else 0)
            pin.x = max(low, min(high, wanted))
            trunks[pin.base, pin.share].add(pin.x)
        pin.fixed = True
