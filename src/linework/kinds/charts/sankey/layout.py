"""Lays out a Sankey diagram: columns, the order within each, and heights.

A flow that skips columns gets a slot in each, so that it passes no node or label. The order comes
from weighted barycentres (Sugiyama, Tagawa and Toda, 1981).
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise

from linework import limits
from linework.kinds.charts.placement import spread
from linework.kinds.charts.sankey.model import Sankey

_LEAST_GAP, _WIDEST_GAP, _SWEEPS, _MOST_SLOTS = 10, 26, 6, 10_000


@dataclass(slots=True, eq=False)
class Slot:
    """A node, or a flow that passes a column."""

    name: str | None
    column: int
    value: float = 0
    room: float = 0
    """The height of its label."""
    middle: float = 0
    before: list[FlowSegment] = field(default_factory=list)
    after: list[FlowSegment] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class FlowSegment:
    """Of a flow, from one column to the next. `start` and `end` are the y of its upper edge."""

    source: Slot
    target: Slot
    value: float
    start: float = 0
    end: float = 0


@dataclass(slots=True)
class SankeyLayout:
    nodes: dict[str, Slot]
    flows: dict[str, list[FlowSegment]]
    columns: list[list[Slot]]
    thickness: float = 0
    """Pixels for each unit of value."""


def assign_columns(chart: Sankey) -> SankeyLayout:
    """Every piece of the result leads to the next column."""
    columns = _columns(chart)
    nodes = {name: Slot(name, column) for name, column in columns.items()}
    slots, flows = list(nodes.values()), {}
    for name, flow in chart.named_flows().items():
        between = range(columns[flow.source] + 1, columns[flow.target])
        passing = [Slot(None, column) for column in between]
        slots += passing
        limits.require(len(slots), _MOST_SLOTS, "nodes, and flows that pass a column")
        chain = [nodes[flow.source], *passing, nodes[flow.target]]
        flows[name] = [FlowSegment(a, b, flow.value) for a, b in pairwise(chain)]
        for piece in flows[name]:
            piece.source.after.append(piece)
            piece.target.before.append(piece)
    layout = SankeyLayout(nodes, flows, [[] for _ in range(max(columns.values()) + 1)])
    for slot in slots:
        slot.value = max(sum(x.value for x in side) for side in (slot.before, slot.after))
        layout.columns[slot.column].append(slot)
    return layout


def _columns(chart: Sankey) -> dict[str, int]:
    sources = chart.sources()
    order = list(TopologicalSorter(sources).static_order())
    targets: dict[str, list[str]] = {name: [] for name in sources}
    earliest: dict[str, int] = {}
    for name in order:
        earliest[name] = max((earliest[x] + 1 for x in sources[name]), default=0)
        for source in sources[name]:
            targets[source].append(name)
    last, columns = max(earliest.values()), dict(earliest)
    for name in reversed(order):
        moves = {"right": True, "justify": not targets[name], "center": not sources[name]}
        if moves.get(chart.align):
            columns[name] = min((columns[x] - 1 for x in targets[name]), default=last)
    return {name: columns[name] for name in sources}


def place(layout: SankeyLayout, rooms: Mapping[str, float]) -> None:
    """Afterwards no two slots of a column overlap, nor do their labels, given their heights."""
    for name, slot in layout.nodes.items():
        slot.room = rooms[name]
    fullest = max(sum(slot.value for slot in column) for column in layout.columns)
    most = max(sum(1 for slot in column if slot.name) for column in layout.columns)
    layout.thickness = min(180 + 28 * most, 720) / fullest if fullest > 1e-100 else 0
    gap = max(_LEAST_GAP, min(_WIDEST_GAP, 120 / most))
    passing_gap = min(gap, 120 / max(map(len, layout.columns))) / 2
    sizes = {
        slot: max(slot.value * layout.thickness, slot.room) + (gap if slot.name else passing_gap)
        for column in layout.columns
        for slot in column
    }
    height = max(sum(sizes[slot] for slot in column) for column in layout.columns)

    def settle(column: list[Slot], wanted: list[float]) -> None:
        middles = spread(wanted, [sizes[slot] for slot in column], 0, height)
        for slot, middle in zip(column, middles, strict=True):
            slot.middle = middle

    for column in layout.columns:
        settle(column, [height / 2] * len(column))
    best, fewest = [list(column) for column in layout.columns], _crossings(layout)
    for sweep in range(_SWEEPS if fewest else 0):
        is_forward = sweep % 2 == 0
        for column in layout.columns[1:] if is_forward else layout.columns[-2::-1]:
            column.sort(key=lambda slot: _barycentre(slot, is_forward, not is_forward))
            settle(column, [_barycentre(x, is_forward, not is_forward) for x in column])
        if (crossings := _crossings(layout)) < fewest:
            best, fewest = [list(column) for column in layout.columns], crossings
    layout.columns = best
    for column in best:
        settle(column, [height / 2] * len(column))
    for column in [*best, *reversed(best)] * 2:
        settle(column, [_barycentre(slot, True, True) for slot in column])
    _stack_pieces(layout)


def _barycentre(slot: Slot, looks_back: bool, looks_on: bool) -> float:
    pulls = [(x.source.middle, x.value) for x in slot.before if looks_back]
    pulls += [(x.target.middle, x.value) for x in slot.after if looks_on]
    total = sum(weight for _, weight in pulls)
    return sum(middle * weight for middle, weight in pulls) / total if total else slot.middle


def _crossings(layout: SankeyLayout) -> float:
    """Of pairs of pieces, each weighted by the product of their values."""
    total = 0.0
    for column, following in pairwise(layout.columns):
        rank = {slot: index for index, slot in enumerate(following)}
        arrived = [0.0] * len(following)
        for slot in column:
            total += sum(x.value * sum(arrived[rank[x.target] + 1 :]) for x in slot.after)
            for piece in slot.after:
                arrived[rank[piece.target]] += piece.value
    return total


def _stack_pieces(layout: SankeyLayout) -> None:
    """At each slot, in the order of their far ends, so that they do not cross there."""
    for column in layout.columns:
        for slot in column:
            top = y = slot.middle - slot.value * layout.thickness / 2
            for piece in sorted(slot.after, key=lambda piece: piece.target.middle):
                piece.start, y = y, y + piece.value * layout.thickness
            for piece in sorted(slot.before, key=lambda piece: piece.source.middle):
                piece.end, top = top, top + piece.value * layout.thickness
