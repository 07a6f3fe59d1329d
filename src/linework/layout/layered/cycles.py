"""Decide which links point up.

Guarantees that the links between nodes, so turned, have no cycle. A depth-first search in the
author's order reverses just the links that a reader takes for loops back.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from linework.layout.layered.model import Box, Link, Sheet, siblings


def orient(sheet: Sheet, strict: bool) -> list[tuple[Box, Box]]:
    """Set `upward` and `against`; return the pairs of siblings that can lie one above the other.

    Frames that a flow leaves and enters again lie side by side, unless `strict`.
    """
    links = [link for link in sheet.links if not (link.source.margin or link.target.margin)]
    arcs = {
        link: (link.source.box, link.target.box)
        for link in links
        if not (link.source.box.frame or link.target.box.frame)
    }
    if any(link.feedback for link in arcs):
        cycle = _cycles(sheet.nodes, arcs.values())
        for link, (a, b) in list(arcs.items()):
            if link.feedback and cycle[a] is cycle[b]:
                link.against = True
                del arcs[link]
    place = _places([a for a, _ in arcs.values()] + sheet.nodes, arcs.values())
    for link, (a, b) in arcs.items():
        link.against = place[a] > place[b]
    tiers = _orient_frames(sheet, links, strict) if len(sheet.frames) > 1 else []
    for link in links:
        common = siblings(link.source.box, link.target.box)[0].parent or sheet.root
        link.upward = link.against != common.backwards
    return [(b, a) if a.parent and a.parent.backwards else (a, b) for a, b in tiers]


def _orient_frames(sheet: Sheet, links: list[Link], strict: bool) -> list[tuple[Box, Box]]:
    between: list[tuple[Link, Box, Box]] = []
    for link in links:
        a, b = siblings(link.source.box, link.target.box)
        if a is not b and not (a.lane or b.lane or link.beside):
            between.append((link, a, b))
    count = Counter((b, a) if link.against else (a, b) for link, a, b in between)
    boxes = sorted(sheet.nodes + sheet.frames, key=lambda box: box.index)
    cycle = _cycles(boxes, count)
    sheet.interlocked = any(cycle[a] is cycle[b] and (a.frame or b.frame) for _, a, b in between)
    # A link can end on a frame only from above or below it, so such a cycle has to be broken.
    broken = {
        cycle[a]
        for link, a, b in between
        if cycle[a] is cycle[b] and (strict or link.source.box.frame or link.target.box.frame)
    }
    if broken:
        arcs = [(a, b) for (a, b), n in count.items() if n >= count[b, a]]
        place = _places([a for a, _ in arcs] + boxes, arcs)
        for link, a, b in between:
            if cycle[a] is cycle[b] and cycle[a] in broken:
                link.against = place[a] > place[b]
    tiers = {
        (b, a) if link.against else (a, b): None
        for link, a, b in between
        if (a.frame or b.frame) and (cycle[a] is not cycle[b] or cycle[a] in broken)
    }
    return list(tiers)


def _places(boxes: list[Box], arcs: Iterable[tuple[Box, Box]]) -> dict[Box, int]:
    """Number the boxes so that only the arcs that close a cycle lead to a lower number."""
    after: dict[Box, list[Box]] = {box: [] for box in boxes}
    for a, b in arcs:
        after[a].append(b)
    place: dict[Box, int] = {}
    left = len(boxes)
    for start in boxes:
        if start in place:
            continue
        place[start] = 0
        path = [(start, iter(after[start]))]
        while path:
            for box in path[-1][1]:
                if box not in place:
                    place[box] = 0
                    path.append((box, iter(after[box])))
                    break
            else:
                left -= 1
                place[path.pop()[0]] = left
    return place


def _cycles(boxes: list[Box], arcs: Iterable[tuple[Box, Box]]) -> dict[Box, Box]:
    """Name each box's strongly connected component by one of its boxes (Kosaraju)."""
    before: dict[Box, list[Box]] = {box: [] for box in boxes}
    for a, b in arcs:
        before[b].append(a)
    cycle: dict[Box, Box] = {}
    for start in sorted(boxes, key=_places(boxes, arcs).__getitem__):
        found = [start]
        for box in found:
            if box not in cycle:
                cycle[box] = start
                found += before[box]
    return cycle
