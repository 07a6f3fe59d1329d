"""Make peers the same size, and nodes large enough for their ports and loops."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import ceil, inf
from typing import Final

from linework.layout.layered.loops import loop_reach
from linework.layout.layered.model import (
    CROWD,
    END_LABEL_GAP,
    GATE,
    LEFT_WALL,
    LINE,
    NODE,
    PADDING,
    PORT_GAP,
    TITLE_TOP,
    TURN,
    WIDE_HEAD,
    Block,
    Box,
    End,
    Pin,
    Sheet,
)

_TIGHTEST_PORTS: Final = 4
_SMALL_CORNER: Final = 12
_WIDEST_STRETCH: Final = 70
_ALIKE_WIDTH: Final = 1.3
_ALIKE_HEIGHT: Final = 2
_TALL: Final = 100
_ALIKE_GROUPS: Final = 1.5


def _match_peers(sheet: Sheet) -> None:
    """Peers are in one rank, or follow each other in one frame."""
    ranks: dict[Hashable, list[Box]] = defaultdict(list)
    frames: dict[Hashable, list[Box]] = defaultdict(list)
    for box in sheet.nodes:
        if not box.rigid:
            shape = box.sealed, box.outline, box.corner
            ranks[box.first, shape].append(box)
            # Columns are evened later, where that costs nothing.
            frames[box.parent, shape, None if box.sealed or sheet.sideways else box.first].append(
                box
            )
    for boxes in (boxes for boxes in ranks.values() if len(boxes) > 1):
        # Sideways these are widths, which cost nothing and leave no gap under the text.
        low = [box for box in boxes if not box.sealed and (sheet.sideways or box.height < _TALL)]
        for peers, ratio in (low, _ALIKE_HEIGHT), (boxes, _ALIKE_WIDTH):
            for box, height in zip(peers, alike([box.height for box in peers], ratio), strict=True):
                box.height = height
    for boxes in (boxes for boxes in frames.values() if len(boxes) > 1):
        ratio = _ALIKE_GROUPS if boxes[0].sealed else _ALIKE_WIDTH
        for box, width in zip(boxes, alike([box.width for box in boxes], ratio), strict=True):
            box.width = width


def alike(sizes: Sequence[float], ratio: float) -> list[float]:
    """Raise each size to the largest among those within `ratio` of it."""
    raised, level = {}, inf
    for size in sorted(sizes, reverse=True):
        if size * ratio < level:
            level = size
        raised[size] = level
    return [raised[size] for size in sizes]


def size_blocks(sheet: Sheet) -> None:
    """Requires order. Sets each block's reach, and how far each pin may slide."""
    for block in sheet.blocks:
        if block.kind == NODE and (len(block.ups) > 1 or len(block.downs) > 1):
            _make_room(block)
    _match_peers(sheet)
    for block in sheet.blocks:
        if block.kind == NODE:
            _size_node(block)
        elif block.kind == TURN:
            half = ceil((block.link.label[0] if block.link and block.link.label else 0) / 2) + 12
            block.left = block.right = half
            for pin, offset in zip(block.ups or block.downs, (-half, half), strict=True):
                pin.low = pin.high = offset
        elif block.kind == GATE:
            for pin in block.ups + block.downs:
                block.right = _label_room(pin.end)
        elif block.kind != LINE and block.box.parent:
            if block.kind != LEFT_WALL:
                block.left = PADDING
            elif sheet.sideways and block.box.title:
                block.right = header(block.box.title[1])
            else:
                block.right = PADDING


def fix_ports(box: Box, ends: list[End]) -> None:
    """Among ports that can't slide none can, so give the others free places near the middle."""
    taken = [(end.offset, end.offset) for end in ends if end.offset is not None]
    for end in ends if taken else ():
        if end.offset is None:
            gap, label = PORT_GAP + 6, _label_room(end)
            spots = [0, *(x for left, right in taken for x in (left - gap - label, right + gap))]
            end.offset = min(
                (x for x in spots if all(x + label + gap <= a or b + gap <= x for a, b in taken)),
                key=abs,
            )
            taken.append((end.offset, end.offset + label))
            box.width = max(box.width, 2 * ceil(abs(end.offset) + PADDING))


def header(title_height: float) -> int:
    """From the top of a frame to its members."""
    return ceil(title_height) + TITLE_TOP + 10


def _make_room(block: Block) -> None:
    box = block.box
    needs = [_reserve(block.ups), _reserve(block.downs)]
    corner = box.corner[0]
    if any(needs):
        squeezed = box.rigid and not any(_label_room(pin.end) for pin in block.ups + block.downs)
        need = max(needs) * (_TIGHTEST_PORTS / PORT_GAP if squeezed else 1)
        least = need + 2 * corner if box.outline == "rectangle" else need / 0.6 + 4
        # A sealed box grows about its centre, which its fixed ports are measured from.
        box.width = max(box.width, 2 * ceil(least / 2))
    if not box.rigid and box.outline == "rectangle":
        straight = max(_abreast(block.ups), _abreast(block.downs)) + 2 * corner
        if straight <= box.width + _WIDEST_STRETCH:
            box.width = max(box.width, 2 * ceil(straight / 2))


def _size_node(block: Block) -> None:
    box, corner = block.box, block.box.corner[0]
    faces = [pins for pins in (block.ups, block.downs) if pins]
    block.left = block.right = half = ceil(box.width / 2)
    slide = max(0, int(box.width / 2 - corner if box.outline == "rectangle" else box.width * 0.3))
    if slide < PORT_GAP and box.outline == "rectangle" and corner <= _SMALL_CORNER:
        # A second port may go a little nearer the corner, to leave the middle to the first.
        most = max((pins[-1].base for pins in faces), default=0)
        slide = max(slide, min(PORT_GAP, int(most), int(box.width / 2 - corner + 4)))
    for pins in faces:
        need = pins[-1].base
        if need > 2 * slide:
            for pin in pins:
                pin.base = pin.base * 2 * slide // need
            need = 2 * slide
        for pin in pins:
            if pin.end and pin.end.offset is not None:
                pin.low = pin.high = pin.end.offset
            elif len(pins) > CROWD:
                pin.low = pin.high = pin.base - need // 2
            else:
                pin.low, pin.high = pin.base - slide, slide - (need - pin.base)
                if pin.is_stem() and not need:
                    pin.low = pin.high = 0
        if pins[-1].end and pins[-1].end.label:
            block.right = max(block.right, pins[-1].high + _label_room(pins[-1].end))
    if box.loops:
        block.right = max(block.right, half + loop_reach(box))


def _abreast(pins: list[Pin]) -> float:
    """The width in which parallel labelled links can all run straight."""
    widest = width = 0.0
    for left, right in pairwise(pins):
        if not (left.mate and right.mate and left.mate.block is right.mate.block):
            width = 0
            continue
        labels = sum(
            p.far.block.link.label[0]
            for p in (left, right)
            if p.far.block.link and p.far.block.link.label
        )
        width += max(_port_gap(left, right), labels and labels / 2 + 14)
        widest = max(widest, width)
    return widest


def _reserve(pins: list[Pin]) -> float:
    """Set each pin's base, and return the distance from the first to the last."""
    base = 0.0
    for i in range(1, len(pins)):
        left, pin = pins[i - 1], pins[i]
        slides = not (pin.end and pin.end.offset is not None)
        if slides and (pin.share is None or pin.share != left.share):
            base += _port_gap(left, pin)
        pin.base = base
    return base


def _port_gap(left: Pin, right: Pin) -> float:
    heads = max(left.end.head if left.end else 0, right.end.head if right.end else 0)
    return PORT_GAP + (6 if heads >= WIDE_HEAD else 0) + _label_room(left.end)


def _label_room(end: End | None) -> int:
    return ceil(end.label[0]) + END_LABEL_GAP if end and end.label else 0
