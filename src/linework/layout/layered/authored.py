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
    # Decisions are what side branches mostly leave from.
    reach = _reaches(sheet) if any(box.outline == "diamond" for box in sheet.nodes) else {}
    fold: dict[Block, float] = {}
    for start in starts:
        pending = [(start, float(start.box.fold))]
        while pending:
            block, stretch = pending.pop()
            if block not in fold:
                fold[block] = block.box.fold if block.kind == NODE else stretch
                pins = block.ups if upward else block.downs
                if len(pins) > 1:
                    pins = _fan(pins, block in strung)
                    if reach and block.kind == NODE and block not in strung:
                        _centre_main_path(pins, reach)
                for pin in reversed(pins):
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


def _reaches(sheet: Sheet) -> dict[Block, int]:
    """How many nodes the flow goes on for from each block."""
    upward = sheet.root.backwards
    reach: dict[Block, int] = {}
    for block in sorted(sheet.blocks, key=lambda block: block.first, reverse=not upward):
        pins = block.ups if upward else block.downs
        onward = max((reach.get(pin.far.block, 0) for pin in pins), default=0)
        reach[block] = onward + (block.kind == NODE)
    return reach


def _centre_main_path(pins: list[Pin], reach: dict[Block, int]) -> None:
    """Between two short branches it leaves room for side branches; beside both it would not."""
    if 2 < len(pins) < 5 and not any(pin.segment.minor or pin.tilt for pin in pins):
        *_, second, main = sorted(pins, key=lambda pin: reach[pin.far.block])
        if reach[main.far.block] > 2 * reach[second.far.block]:
            if main is pins[0]:
                # The first two keep their order, so that adding a third does not swap them.
                pins.insert(0, pins.pop(2))
            else:
                pins.insert(1, pins.pop(pins.index(main)))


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
    return arrangement.order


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
