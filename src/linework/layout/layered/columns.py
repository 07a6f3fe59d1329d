"""Give the nodes that stand in one column one width, where the room for that is there already."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from math import ceil
from typing import Final

from linework.layout.layered.arms import arm_reach
from linework.layout.layered.model import NODE, Block, Sheet
from linework.layout.layered.place import LINE_TO_NODE
from linework.layout.layered.sizes import alike

_ALIKE: Final = 1.8


def even_columns(sheet: Sheet) -> None:
    """Requires ports. Nothing moves, and everything keeps its distance."""
    columns: dict[Hashable, list[Block]] = defaultdict(list)
    for block in sheet.blocks:
        box = block.box
        if block.kind == NODE and box.outline == "rectangle" and not (box.rigid or box.sealed):
            columns[block.x, box.parent, box.corner].append(block)
    growth: dict[Block, int] = {}
    for blocks in columns.values():
        widths = alike([block.box.width for block in blocks], _ALIKE)
        for block, width in zip(blocks, widths, strict=True):
            if width > block.box.width:
                growth[block] = ceil(width / 2 - block.left)
    if not growth:
        return
    for (i, j), gap in sheet.apart.items():
        a, b = sheet.blocks[i], sheet.blocks[j]
        if growth.get(a, 0) + growth.get(b, 0) > b.x - a.x - gap:
            growth.pop(a, None)
            growth.pop(b, None)
    for block in sheet.blocks:
        for pin in block.ups + block.downs:
            if pin.arm:
                if block in growth and growth[block] > abs(pin.x - block.x) - arm_reach(
                    pin, pin.arm
                ):
                    del growth[block]
                for other in sheet.rows[block.first]:
                    room = abs(pin.x - other.x) - max(other.left, other.right) - LINE_TO_NODE
                    if other is not block and other in growth and growth[other] > room:
                        del growth[other]
    for block, more in growth.items():
        block.left += more
        block.right += more
        block.box.width = 2 * block.left
