"""Tell roughly how an ordered sheet will turn out, without placing anything."""

from __future__ import annotations

from itertools import accumulate
from math import sqrt
from typing import Final

from linework.layout.layered.model import LINE, NODE, Sheet
from linework.layout.layered.wrapping import breadth, extent
from linework.layout.picture import Measures

_FOLDED: Final = 7


def forecast(sheet: Sheet) -> Measures:
    """Requires order and sizes."""
    return _measures(sheet, sheet.least_width, sheet.crossings)


def at_best(sheet: Sheet) -> Measures:
    """Requires rows. No order can do better than this."""
    return _measures(sheet, breadth(sheet), 0)


def _measures(sheet: Sheet, across: float, crossings: float) -> Measures:
    heights = [30.0] * (len(sheet.channels) + 1)
    bends = 0
    for block in sheet.blocks:
        if block.kind == NODE:
            heights[block.first] = max(heights[block.first], block.box.height + sheet.layer_gap)
        elif block.kind == LINE and len(block.ups) + len(block.downs) > 2:
            bends += len(block.ups) + len(block.downs) - 2
    ys = list(accumulate(heights))
    length = 0.0
    for leg in sheet.legs:
        length += sqrt(ys[leg.segments[-1].channel + 1] - ys[leg.segments[0].channel])
        bends += 1 + 2 * leg.segments[0].minor
    length += sqrt(sheet.layer_gap) * len(sheet.bridges) / 2
    width, height = (extent(sheet), across) if sheet.sideways else (across, ys[-1] - 60)
    displaced = sum(box.shelf > 0 for box in sheet.nodes)
    if any(box.fold for box in sheet.nodes):
        # A fold is hard enough to follow without crossings.
        displaced += int(_FOLDED * crossings)
    items = len(sheet.nodes) + len(sheet.frames)
    return Measures(width, height, items, crossings, bends, length, displaced)
