"""Lead each leg through the rows as a few long blocks, sharing them where legs form a trunk.

A leg is one block for each frame that it runs through, so it is straight there (Eiglsperger,
Siebenhaller and Kaufmann, JGAA 9(3)).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable
from typing import Final, Literal, NamedTuple

from linework.layout.layered.model import LINE, Block, Box, End, Leg, Segment, Sheet

LINK_WEIGHT: Final = 2
"""A wall weighs 1, so that running through a foreign frame costs as much as one crossing."""

Trunks = Literal["none", "plain", "all"]
"""Which long links of a fan run as one line. One with a label has to branch off early for it."""


class Fan(NamedTuple):
    """Legs that may share a port, and lead down (1) or up (-1) from it."""

    key: Hashable
    step: int
    legs: list[Leg]

    def trunk(self, trunks: Trunks) -> list[Leg]:
        """The legs that run as one line. A decision's labels belong near it, so its legs part."""
        end = self.legs[0].upper_end if self.step > 0 else self.legs[0].lower_end
        if trunks == "none" or len(self.legs) < 2 or not end:
            return []
        if end.is_source and end.box.outline == "diamond":
            return []
        legs = [leg for leg in self.legs if _skips(leg)]
        if trunks == "plain" and not any(
            leg.upper.box.is_shelved() or leg.lower.box.is_shelved() for leg in legs
        ):
            legs = [leg for leg in legs if not leg.link.label]
        return legs if len(legs) > 1 else []


def _skips(leg: Leg) -> bool:
    if not (leg.upper_end and leg.lower_end):
        return False
    return leg.lower_end.box.first - leg.upper_end.box.last > leg.link.min_length


def find_fans(legs: list[Leg]) -> list[Fan]:
    """A leg shares one end only: with both, it would seem to join its neighbours' far ends."""
    twins = Counter((leg.upper, leg.lower) for leg in legs)
    outs, ins = Counter(leg.upper for leg in legs), Counter(leg.lower for leg in legs)
    for leg in legs:
        leg.early = outs[leg.upper] - ins[leg.lower]
    keys = [
        (_port_key(leg, leg.upper, leg.upper_end), _port_key(leg, leg.lower, leg.lower_end))
        if twins[leg.upper, leg.lower] == 1 and leg.upper_end and leg.lower_end
        else (None, None)
        for leg in legs
    ]
    sizes = Counter(key for pair in keys for key in pair if key)
    fans: dict[Hashable, Fan] = {}
    for leg, (out_of, into) in zip(legs, keys, strict=True):
        key, step = (into, -1) if sizes[into] > sizes[out_of] else (out_of, 1)
        fans.setdefault(key or leg, Fan(key, step, [])).legs.append(leg)
    return list(fans.values())


def _port_key(leg: Leg, block: Block, end: End) -> Hashable:
    if leg.link.look is None or end.label or end.offset is not None or end.side is not None:
        return None
    return block, end.below, end.is_source, end.head, leg.link.look


def add_segments(sheet: Sheet, fan: Fan, shared: Container[Leg]) -> None:
    if trunk := [leg for leg in fan.legs if leg in shared]:
        _grow(sheet, trunk, fan.step)
    for leg in fan.legs:
        if leg not in shared:
            _grow(sheet, [leg], fan.step)
        if fan.step < 0:
            leg.segments.reverse()
        top, bottom = leg.segments[0].upper, leg.segments[-1].lower
        top.attach(leg.upper_end)
        bottom.attach(leg.lower_end)
        top.mate, bottom.mate = bottom, top
        if len(fan.legs) > 1:
            (top if fan.step > 0 else bottom).share = fan.key
        if _skips(leg) or leg.link.against or leg.upper.box.fold != leg.lower.box.fold:
            leg.segments[0].minor = leg.segments[-1].minor = True


def _grow(sheet: Sheet, legs: list[Leg], step: int) -> None:
    """Lead legs away from their common block, down (1) or up (-1), together while they can be."""
    hub = legs[0].upper if step > 0 else legs[0].lower
    pending = [(hub, legs)]
    for block, together in pending:
        row = block.last + 1 if step > 0 else block.first - 1
        ways: dict[Hashable, tuple[Box, list[int], list[Leg]]] = {}
        for leg in together:
            goal = leg.lower if step > 0 else leg.upper
            if goal.first == row:
                leg.segments.append(_join(sheet, block, goal, step, 1))
                continue
            frame, until = _way(sheet, leg, row, step)
            labelled = row * step <= leg.label_row * step <= until * step
            if labelled and len(together) > 1 and leg.label_row != row:
                until = leg.label_row - step
            key = leg if leg.label_row == row else frame
            _, untils, sharing = ways.setdefault(key, (frame, [], []))
            untils.append(until)
            sharing.append(leg)
        for frame, untils, sharing in ways.values():
            until = min(untils) if step > 0 else max(untils)
            line = Block(LINE, frame, frame, *((row, until) if step > 0 else (until, row)))
            line.weight = LINK_WEIGHT * len(sharing)
            if line.first <= sharing[0].label_row <= line.last:
                line.link, line.label_row = sharing[0].link, sharing[0].label_row
            sheet.blocks.append(line)
            segment = _join(sheet, block, line, step, len(sharing))
            for leg in sharing:
                leg.segments.append(segment)
            pending.append((line, sharing))


def _way(sheet: Sheet, leg: Leg, row: int, step: int) -> tuple[Box, int]:
    """The frame that the leg runs in at `row`, and the row up to which it stays there."""
    start, goal = (leg.upper, leg.lower) if step > 0 else (leg.lower, leg.upper)
    frame, until = goal.parent, goal.first - step
    if start.parent is frame:
        return frame, until
    entering = [frame, *frame.ancestors()]
    leaving = start.parent
    # Where either frame would do, a branch runs in the one away from its fan.
    away = goal.parent if leg.early * step > 0 else start.parent
    wall = sheet.walls[away][0]
    spanned = wall.first <= min(row, until) and max(row, until) <= wall.last
    if leg.early and spanned and (away.lane or not _skips(leg)):
        return away, until
    while leaving not in entering:
        wall = sheet.walls[leaving][0]
        if wall.first <= row <= wall.last:
            return leaving, min(until, wall.last) if step > 0 else max(until, wall.first)
        leaving = leaving.parent or leaving
    for frame in entering:
        wall = sheet.walls[frame][0]
        if wall.first <= row <= wall.last:
            break
        until = wall.first - 1 if step > 0 else wall.last + 1
    return frame, until


def _join(sheet: Sheet, near: Block, far: Block, step: int, count: int) -> Segment:
    upper, lower = (near, far) if step > 0 else (far, near)
    segment = Segment(upper, lower, upper.last, LINK_WEIGHT * count)
    upper.downs.append(segment.upper)
    lower.ups.append(segment.lower)
    if near.kind == LINE:
        (segment.upper if step > 0 else segment.lower).share = near
    sheet.channels[upper.last].append(segment)
    return segment
