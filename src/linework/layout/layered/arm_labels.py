"""Move labels onto the arms that are long enough for them.

There a decision's answer is beside the decision, and takes no room of its own.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Final

from linework.layout.layered.lines import LINK_WEIGHT
from linework.layout.layered.model import LEFT_WALL, LINE, NODE, Block, Leg, Pin, Sheet

_STUB: Final = 12
"""The least line that shows at each end of the label."""
_NEAR: Final = 24
"""On a long arm, the label is this far from the node."""


def label_arms(sheet: Sheet) -> None:
    """Requires ports and final sizes. Sets `arm_labels`, and takes those labels off their lines."""
    answers: dict[Block, list[tuple[Leg, Pin]]] = defaultdict(list)
    for leg in sheet.legs:
        if not (leg.link.label and leg.upper_end and leg.lower_end):
            continue
        source, target = leg.segments[0].upper, leg.segments[-1].lower
        if not leg.upper_end.is_source:
            source, target = target, source
        decides = source.block.box.outline == "diamond"
        if leg.segments[0].minor:
            pins = [source] if decides else [source, target]
            if pin := next((pin for pin in pins if _spot(sheet, leg, pin) is not None), None):
                _move(sheet, leg, pin)
        elif decides and source.arm:
            answers[source.block].append((leg, source))
    for pairs in answers.values():
        # One answer beside the decision and one under it would look lopsided.
        if all(_spot(sheet, leg, pin) is not None for leg, pin in pairs):
            for leg, pin in pairs:
                _move(sheet, leg, pin)


def _spot(sheet: Sheet, leg: Leg, pin: Pin) -> float | None:
    """The x of the label's centre on the pin's arm, if it can lie there."""
    block, side = pin.block, pin.arm
    assert leg.link.label and pin.end
    width, height = leg.link.label
    if not side or block.kind != NODE or pin.end.label or height > block.box.height:
        return None
    if pin.segment.weight > LINK_WEIGHT:  # on a trunk it would seem to be every link's label
        return None
    if any(other.arm == side for other in block.ups + block.downs if other is not pin):
        return None
    start = block.x + side * (block.box.width / 2 + pin.end.head)
    spare = (pin.x - start) * side - width
    if spare < 2 * _STUB:
        return None
    x = start + side * (min(spare / 2, _NEAR) + width / 2)
    walls = (other for other in sheet.rows[block.first] if other.kind >= LEFT_WALL)
    if any(0 < (wall.x - block.x) * side < (pin.x - block.x) * side for wall in walls):
        return None
    return x


def _move(sheet: Sheet, leg: Leg, pin: Pin) -> None:
    x = _spot(sheet, leg, pin)
    assert x is not None
    sheet.arm_labels[pin] = leg.link, x
    for segment in leg.segments:
        line = segment.lower.block
        if line.kind == LINE and line.link is leg.link:
            line.link, line.label_row = None, -1
