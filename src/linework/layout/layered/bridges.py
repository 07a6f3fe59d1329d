"""Links between nodes of one row, drawn as a straight line from side to side.

Their nodes must be neighbours, so each string of them is ordered as a single block.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import ceil

from linework.layout.layered.branches import can_bridge
from linework.layout.layered.model import STEM, Block, Box, Link, Pin, Sheet


def choose_bridges(sheet: Sheet, block_of: dict[Box, Block]) -> list[Link]:
    """Fill `strings` and `bridges`, and return the other links."""
    string_of: dict[Block, list[Block]] = {}
    others = []
    for link in sheet.links:
        if link.source.box.first == link.target.box.first and can_bridge(link):
            a, b = block_of[link.source.box], block_of[link.target.box]
            left, right = string_of.get(a, [a]), string_of.get(b, [b])
            if left is not right and a in (left[0], left[-1]) and b in (right[0], right[-1]):
                string = (left if a is left[-1] else left[::-1]) + (
                    right if b is right[0] else right[::-1]
                )
                string_of |= dict.fromkeys(string, string)
                sheet.bridges[a, b] = sheet.bridges[b, a] = link
                continue
        others.append(link)
    sheet.strings = [string for block, string in string_of.items() if block is string[0]]
    for string in sheet.strings:
        if string[0].box.aside > 0 or string[-1].box.aside < 0:
            string.reverse()
    return others


@contextmanager
def strings_joined(sheet: Sheet) -> Iterator[None]:
    """Meanwhile each string's first block has the pins of all, tilted to keep their order."""
    owned = {block: (block.ups, block.downs) for string in sheet.strings for block in string}
    for string in sheet.strings:
        first = string[0]
        first.ups = [pin for block in string for pin in owned[block][0]]
        first.downs = [pin for block in string for pin in owned[block][1]]
        for i, block in enumerate(string):
            for pin in owned[block][0] + owned[block][1]:
                pin.block = first
                pin.tilt += 2e-6 * i / len(string)
    firsts = {string[0]: string for string in sheet.strings}
    if firsts:
        sheet.blocks = [block for block in sheet.blocks if block in firsts or block not in owned]
    yield
    for first, string in firsts.items():
        for block in string:
            block.ups, block.downs, block.place = *owned[block], first.place
            for pin in block.ups + block.downs:
                pin.block = block
    for string in sheet.strings:
        if _trouble(sheet, string[::-1]) < _trouble(sheet, string):
            string.reverse()
    if firsts:
        sheet.blocks = [each for block in sheet.blocks for each in firsts.get(block, (block,))]
        for place, block in enumerate(sheet.blocks):
            block.place = place


def _trouble(sheet: Sheet, string: list[Block]) -> float:
    """Crossings among the string's own links, and the sides that it takes from others."""
    trouble = 0.0
    for left, right in pairwise(string):
        for mine, theirs in (left.ups, right.ups), (left.downs, right.downs):
            trouble += 3 * sum(_far(a) > _far(b) for a in mine for b in theirs)
            trouble += _turns_off(mine, 1) + _turns_off(theirs, -1)
        for end in sheet.bridges[left, right].source, sheet.bridges[left, right].target:
            trouble += 100 * (end.side == (-1 if end.box is left.box else 1))
    return trouble


def _far(pin: Pin) -> float:
    return pin.far.block.place


def _turns_off(pins: list[Pin], side: int) -> bool:
    return len(pins) > 1 and max(pins, key=lambda pin: side * _far(pin)).segment.minor


def bridge_length(sheet: Sheet, link: Link) -> int:
    heads = link.source.head + link.target.head
    return ceil(max(sheet.layer_gap, sheet.node_gap, heads + 2 * STEM + (link.label or (0,))[0]))
