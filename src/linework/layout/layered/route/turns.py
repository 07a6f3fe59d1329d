"""Widen each turn dummy to the ends that it joins, so that its arc is a plain U."""

from __future__ import annotations

from typing import Final

from linework.layout.layered.model import (
    PORT_GAP,
    TURN_DUMMY,
    LayeredGraph,
    LayerNode,
    Port,
)

_MOST: Final = 40
"""Each turn is checked against all others of its row."""


def widen_turns(graph: LayeredGraph) -> None:
    """Requires ports. A port moves out only to where no line or label of its row is in the way."""
    for row, turns in graph.turns.items():
        if len(turns) > _MOST:
            continue
        lines = [node.x for node in graph.rows[row] if node.kind != TURN_DUMMY]
        for _ in range(2):  # a port that has moved may have made room for another
            for turn in turns:
                for port, side in zip(_ports(turn), (-1, 1), strict=True):
                    if (port.far.x - port.x) * side > 0 and _is_free(port, turns, lines):
                        port.x = port.far.x


def from_the_top(turns: list[LayerNode]) -> list[LayerNode]:
    """The turns of a row. An inner one lies nearer to its ends, and one with a label farther."""

    def depth(turn: LayerNode) -> tuple[bool, float]:
        first, last = _ports(turn)
        return turn.arc is not None, last.x - first.x

    return sorted(turns, key=depth, reverse=bool(turns and turns[0].downs))


def _ports(turn: LayerNode) -> list[Port]:
    return turn.ups or turn.downs


def _is_free(port: Port, turns: list[LayerNode], lines: list[float]) -> bool:
    x, others = port.far.x, [turn for turn in turns if turn is not port.node]
    if port.node.arc and any(turn.arc and abs(turn.x - x) < turn.left for turn in others):
        return False
    taken = lines + [other.x for turn in others for other in _ports(turn)]
    return all(abs(x - other) >= PORT_GAP for other in taken)
