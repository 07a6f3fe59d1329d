"""The order in which the author wrote the drawing."""

from __future__ import annotations

from linework.layout.layered.arrangement import Arrangement
from linework.layout.layered.lines import LINK_WEIGHT
from linework.layout.layered.model import LEFT_WALL, LINE, NODE, Block, Pin, Sheet


def depth_first(sheet: Sheet) -> list[Block]:
    """The blocks as a reader meets them who follows each link in turn."""
    upward = sheet.root.backwards
    starts = sorted(
        (block for block in sheet.blocks if block.kind != LINE and block.box.parent),
        key=lambda block: (bool(block.downs if upward else block.ups), block.box.index),
    )
    strung = {string[0] for string in sheet.strings}
    fold: dict[Block, float] = {}
    for start in starts:
        pending = [(start, float(start.box.fold))]
        while pending:
            block, stretch = pending.pop()
            if block not in fold:
                fold[block] = block.box.fold if block.kind == NODE else stretch
                pins = block.ups if upward else block.downs
                for pin in reversed(_fan(pins, block in strung)) if len(pins) > 1 else pins:
                    goal = pin.mate.block if pin.mate else block
                    between = (block.box.fold + goal.box.fold) / 2 if pin.mate else fold[block]
                    pending.append((pin.far.block, between))
    return sorted(fold, key=fold.__getitem__)


def _fan(pins: list[Pin], strung: bool) -> list[Pin]:
    """Links back go on the right, unless a bridge is there; a stacked fan's trunk in the middle."""

    def rank(pin: Pin) -> tuple[float, bool, int]:
        goal = (pin.mate or pin.far).block.box
        back = bool(pin.end and not pin.end.is_source)
        return pin.tilt, back != (strung and not pin.tilt), goal.index

    near: list[Pin] = []
    trunks: list[Pin] = []
    for pin in sorted(pins, key=rank):
        stacked = pin.share and pin.far.block.kind == LINE and pin.segment.weight > LINK_WEIGHT
        stacked = stacked or (pin.mate and pin.mate.block.box.shelf > pin.block.box.shelf)
        (trunks if stacked and pin.far.block.kind == LINE else near).append(pin)
    middle = (len(near) + 1) // 2
    return near[:middle] + trunks + near[middle:]


def unmirrored(arrangement: Arrangement, order: list[Block], authored: list[Block]) -> list[Block]:
    """The order or its mirror image, whichever has more neighbours as the author wrote them."""
    sheet = arrangement.sheet
    one_sided = any(
        end.inner or end.margin for link in sheet.links for end in (link.source, link.target)
    )
    if one_sided or any(frame.has_lanes for frame in sheet.frames):
        return order
    written = {block: i for i, block in enumerate(authored)}
    previous: dict[int, Block] = {}
    agreement = 0
    for block in order:
        if block.kind == NODE:
            if block.first in previous:
                left = previous[block.first]
                weight = 1 if left.box.fold == block.box.fold else 100
                agreement += weight if written[left] < written[block] else -weight
            previous[block.first] = block
    if agreement >= 0:
        return order
    for string in sheet.strings:
        string.reverse()
    arrangement.follow([block for block in reversed(order) if block.kind < LEFT_WALL])
    return arrangement.blocks()


def misfolded(order: list[Block]) -> int:
    """How often the stretches of a folded flow are out of turn, read from the better side."""
    previous: dict[int, int] = {}
    rising = falling = 0
    for block in order:
        if block.kind == NODE:
            fold = block.box.fold
            rising += previous.get(block.first, fold) < fold
            falling += previous.get(block.first, fold) > fold
            previous[block.first] = fold
    return min(rising, falling)
