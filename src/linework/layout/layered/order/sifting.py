"""Move each node, and each whole cluster, to its best place among its siblings.

After Bachmaier et al., "Global k-level crossing reduction", JGAA 15(5). Instead of swapping
neighbours, this lists the places at which the mover's crossings change, which takes only the
channels that it touches.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate
from math import inf

from linework.layout.layered.model import EDGE_DUMMY, LEFT_BORDER, REAL, LayerNode
from linework.layout.layered.order.arrangement import Arrangement, place_of

Chord = tuple[float, float, int]
"""The places of its upper and its lower end, and its weight."""


def sift(arrangement: Arrangement, drift: bool) -> None:
    """With `drift`, also move to places that are just as good."""
    movers = [node for node in _crossed(arrangement) if _may_move(node)]
    for node in sorted(movers, key=_importance):
        _move(arrangement, node, drift)
    arrangement.number()


def _move(arrangement: Arrangement, node: LayerNode, drift: bool) -> None:
    borders, whole = arrangement.graph.borders, node.kind == LEFT_BORDER
    cluster = (whole and node.vertex.parent) or node.parent
    members = arrangement.members[cluster]
    # A line and the leaf at its end would each hold the other back, so they move as one.
    leaf = _leaf_of(node)
    if leaf:
        members.remove(leaf)
    now = bisect_left(members, node.place, key=place_of)
    del members[now]
    changes = _cluster_changes(arrangement, node) if whole else _changes(arrangement, node, leaf)
    slot = _best_slot(changes, members, borders[cluster], now, drift)
    before = members[slot - 1] if slot else borders[cluster][0]
    if slot and before.kind == LEFT_BORDER:
        before = borders[before.vertex][1]
    after = members[slot] if slot < len(members) else borders[cluster][1]
    members[slot:slot] = [node, leaf] if leaf else [node]
    if slot != now or leaf:
        step = (after.place - before.place) / 3
        node.place = before.place + step
        if leaf:
            leaf.place = node.place + step
        if whole or step < 1e-4:
            arrangement.number()


def _is_leaf(node: LayerNode) -> bool:
    return node.kind == REAL and len(node.ups) + len(node.downs) == 1


def _leaf_of(line: LayerNode) -> LayerNode | None:
    if line.kind == EDGE_DUMMY and len(line.ups) == len(line.downs) == 1:
        for end in line.downs[0].far.node, line.ups[0].far.node:
            if _is_leaf(end) and end.parent is line.parent:
                return end
    return None


def _may_move(node: LayerNode) -> bool:
    return node.kind < LEFT_BORDER or (node.vertex.parent is not None and not node.vertex.lane)


def _importance(node: LayerNode) -> tuple[int, int, float]:
    """Leaves give way first, then lines, then what was written last: an edit then moves least."""
    leaf = node if _is_leaf(node) else _leaf_of(node)
    if leaf:
        return 0, -leaf.vertex.index, node is leaf
    return (1, 0, -node.place) if node.kind == EDGE_DUMMY else (2, -node.vertex.index, node.place)


def _crossed(arrangement: Arrangement) -> set[LayerNode]:
    """The nodes with a line that crosses another, and their clusters: no other can gain."""
    graph = arrangement.graph
    crossed: set[LayerNode] = set()
    for lines, passing in zip(arrangement.lines, arrangement.passing, strict=True):
        if len(lines) < 2:
            continue
        ends = [
            (a.place + i, b.place + j, number, a, b)
            for number, (a, i, b, j, _) in enumerate(lines)
            if a is not b or a.kind < LEFT_BORDER
        ]
        # An arc has to cross the borders of its own clusters, but not both borders of another.
        for border in passing:
            if border.kind == LEFT_BORDER:
                low, high = border.place, graph.borders[border.vertex][1].place
                for _, _, _, a, b in ends:
                    if a.place < low < high < b.place or b.place < low < high < a.place:
                        crossed.update((a, b, border))
        ends.sort()
        for step in 1, -1:
            farthest = -inf
            for _, lower, _, a, b in ends[::step]:
                if lower * step < farthest:
                    crossed.update((a, b))
                else:
                    farthest = lower * step
    clusters = {node.parent for node in crossed}
    clusters.update(*(cluster.ancestors() for cluster in list(clusters)))
    return crossed | {graph.borders[cluster][0] for cluster in clusters}


def _best_slot(
    changes: dict[float, int],
    members: list[LayerNode],
    borders: tuple[LayerNode, LayerNode],
    now: int,
    drift: bool,
) -> int:
    """Slot i is just before members[i]."""
    lanes = borders[0].vertex.has_lanes
    limit = borders[1].place - 1e-5
    places = sorted(place for place, change in changes.items() if change and place < limit)
    costs = list(accumulate(map(changes.__getitem__, places), initial=0))

    def slot_at(i: int) -> int:
        """The first slot that has passed i places."""
        if not 0 < i <= len(places):
            return len(members) + 1 if i else 0
        slot = bisect_right(members, places[i - 1] + 1e-5, key=place_of)
        while lanes and _between_lanes(members, slot):
            slot += 1
        return slot

    # The stretches of slots that cost least, each as its first and its last. Two places may have
    # no slot between them, so the lowest cost is not always one that can be had.
    stretches: list[tuple[int, int]] = []
    least = -inf
    while not stretches:
        least = min(costs) if least == -inf else min(cost for cost in costs if cost > least)
        spans = ((slot_at(i), slot_at(i + 1)) for i, cost in enumerate(costs) if cost == least)
        stretches = [(first, stop - 1) for first, stop in spans if first < stop]
    best = [first if now < first else last if now > last else now for first, last in stretches]
    if lanes and any(_between_lanes(members, slot) for slot in best):
        best = [first for first, _ in stretches]
    choose = max if drift else min
    return choose(best, key=lambda slot: abs(slot - now)) if len(best) > 1 else best[0]


def _between_lanes(members: list[LayerNode], slot: int) -> bool:
    if not 0 < slot < len(members):
        return False
    left, right = members[slot - 1], members[slot]
    return left.vertex.lane and right.vertex.lane and left.kind == right.kind == LEFT_BORDER


def _changes(arrangement: Arrangement, node: LayerNode, leaf: LayerNode | None) -> dict[float, int]:
    """How the node's crossings change as it passes each place, going right."""
    channels = arrangement.graph.channels
    changes: dict[float, int] = defaultdict(int)
    for ports, channel in (node.ups, node.first - 1), (node.downs, node.last):
        if not ports or ports[0].far.node is leaf:
            continue
        lines = arrangement.lines[channel]
        if ports is node.ups:
            others = [(b.place, a.place + i, w) for a, i, b, _, w in lines if b is not node]
        else:
            others = [(a.place, b.place + j, w) for a, _, b, j, w in lines if a is not node]
        for port in ports:
            mine, weight = port.far.node.place + port.far.bias, port.segment.weight
            for place, theirs, other in others:
                if mine < theirs:
                    changes[place] += weight * other
                elif theirs < mine:
                    changes[place] -= weight * other
    first, last = node.first, node.last
    if leaf:
        first, last = min(first, leaf.first), max(last, leaf.last)
    for channel in range(first, last):
        for segment in channels[channel]:
            if leaf and leaf in (segment.upper.node, segment.lower.node):
                continue
            a, b = segment.upper.node.place, segment.lower.node.place
            change = node.weight * segment.weight
            if b < a:
                change = -change
            changes[a] += change
            changes[b] -= change
    return changes


def _cluster_changes(arrangement: Arrangement, border: LayerNode) -> dict[float, int]:
    """The same for a cluster, whose lines may have one end inside it or both."""
    low, high = border.place, arrangement.graph.borders[border.vertex][1].place
    changes: dict[float, int] = defaultdict(int)
    for channel in range(border.first - 1, border.last + 1):
        lines = [(a.place + i, b.place + j, w) for a, i, b, j, w in arrangement.lines[channel]]
        inside = 0
        outside: list[Chord] = []
        turned: list[Chord] = []
        for line in lines:
            a, b, weight = line
            if low <= a <= high:
                if low <= b <= high:
                    inside += weight
                else:
                    _add_leaving(changes, line, lines, low, high)
            elif low <= b <= high:
                turned = turned or [(lower, upper, w) for upper, lower, w in lines]
                _add_leaving(changes, (b, a, weight), turned, low, high)
            elif a != b:
                outside.append(line)
        for a, b, weight in outside if inside else ():
            changes[min(a, b)] += inside * weight
            changes[max(a, b)] -= inside * weight
    return changes


def _add_leaving(
    changes: dict[float, int], line: Chord, others: list[Chord], low: float, high: float
) -> None:
    """Add what happens to a line whose first end moves with the cluster from `low` to `high`."""
    near, far, weight = line
    for a, b, other in others:
        change = weight * other
        if not low <= a <= high:
            if low <= b <= high:
                # It meets this pair from the other side too, and counts the other place then.
                changes[a] += change if far < a else -change if a < far else 0
            elif b != far:
                changes[a] += change if far < b else -change
        elif low <= b <= high and a != near:
            changes[far] += change if a < near else -change
