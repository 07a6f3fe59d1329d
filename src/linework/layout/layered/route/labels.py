"""Move labels onto the laterals that are long enough for them.

There a decision's answer is beside the decision, and takes no room of its own.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Final

from linework.layout.layered.model import (
    EDGE_DUMMY,
    LEFT_BORDER,
    REAL,
    LayeredGraph,
    LayerNode,
    Leg,
    Port,
)
from linework.layout.layered.normalize.dummies import ARC_WEIGHT

_STUB: Final = 12
"""The least line that shows at each end of the label."""
_NEAR: Final = 24
"""On a long lateral, the label is this far from the node."""


def move_labels_to_laterals(graph: LayeredGraph) -> None:
    """Requires ports and final sizes. Sets `lateral_labels`, and takes those off their dummies."""
    answers: dict[LayerNode, list[tuple[Leg, Port]]] = defaultdict(list)
    for leg in graph.legs:
        if not (leg.arc.label and leg.upper_end and leg.lower_end):
            continue
        source, target = leg.segments[0].upper, leg.segments[-1].lower
        if not leg.upper_end.is_source:
            source, target = target, source
        decides = source.node.vertex.outline == "diamond"
        if leg.segments[0].minor:
            ports = [source] if decides else [source, target]
            if port := next((port for port in ports if _spot(graph, leg, port) is not None), None):
                _move(graph, leg, port)
        elif decides and source.lateral:
            answers[source.node].append((leg, source))
    for pairs in answers.values():
        # One answer beside the decision and one under it would look lopsided.
        if all(_spot(graph, leg, port) is not None for leg, port in pairs):
            for leg, port in pairs:
                _move(graph, leg, port)


def _spot(graph: LayeredGraph, leg: Leg, port: Port) -> float | None:
    """The x of the label's centre on the port's lateral, if it can lie there."""
    node, side = port.node, port.lateral
    assert leg.arc.label and port.end
    width, height = leg.arc.label
    if not side or node.kind != REAL or port.end.label or height > node.vertex.height:
        return None
    if port.segment.weight > ARC_WEIGHT:  # on a trunk it would seem to be every arc's label
        return None
    if any(other.lateral == side for other in node.ups + node.downs if other is not port):
        return None
    start = node.x + side * (node.vertex.width / 2 + port.end.head)
    spare = (port.x - start) * side - width
    if spare < 2 * _STUB:
        return None
    x = start + side * (min(spare / 2, _NEAR) + width / 2)
    borders = (other for other in graph.rows[node.first] if other.kind >= LEFT_BORDER)
    if any(0 < (border.x - node.x) * side < (port.x - node.x) * side for border in borders):
        return None
    return x


def _move(graph: LayeredGraph, leg: Leg, port: Port) -> None:
    x = _spot(graph, leg, port)
    assert x is not None
    graph.lateral_labels[port] = leg.arc, x
    for segment in leg.segments:
        line = segment.lower.node
        if line.kind == EDGE_DUMMY and line.arc is leg.arc:
            line.arc, line.label_row = None, -1
