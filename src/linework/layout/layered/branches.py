"""Choose the side branches that start level with the node they leave, as in a drawn flowchart.

The main path then runs straight on and the branch straight out, so neither bends.
"""

from __future__ import annotations

from collections import defaultdict
from math import inf
from typing import Final

from linework.layout.layered.model import WIDE_HEAD, Box, Link, Sheet

_LONGEST_LABEL: Final = 110


def can_bridge(link: Link) -> bool:
    """Whether the link could be one straight line from side to side."""
    a, b = link.source.box, link.target.box
    plain = not any(
        end.inner
        or end.label
        or end.side == 0
        or end.box.frame
        or end.box.loops
        or end.box.is_bar()
        for end in (link.source, link.target)
    )
    return plain and a is not b and a.parent is b.parent


def side_branches(sheet: Sheet, side: int) -> list[Link]:
    """Requires ranks. They lie on that side, left (-1) or right (1), unless it is taken."""
    onward: dict[Box, list[tuple[Link, Box]]] = defaultdict(list)
    inward: dict[Box, list[tuple[Link, Box]]] = defaultdict(list)
    neighbours: dict[Box, list[Box]] = defaultdict(list)
    for link in sheet.links:
        a, b = link.source.box, link.target.box
        neighbours[a].append(b)
        neighbours[b].append(a)
        if not (link.against or link.beside):
            onward[a].append((link, b))
            inward[b].append((link, a))
    # How many nodes depend on each one alone, and how far the flow goes on from it.
    owned = dict.fromkeys(sheet.nodes + sheet.frames, 0)
    reach = owned.copy()
    degree = {box: len(neighbours[box]) for box in owned}
    for box in sorted(sheet.nodes, key=lambda box: box.first, reverse=not sheet.root.backwards):
        own = farthest = 0
        for _, after in onward[box]:
            own += owned[after] if len(inward[after]) == 1 else 0
            farthest = max(farthest, reach[after])
        owned[box], reach[box] = own + 1, farthest + 1

    def weight(box: Box) -> tuple[int, int, int]:
        """Of two that end there, the branch that leads back is the side one."""
        return reach[box], owned[box], -degree[box]

    def is_free(link: Link, box: Box) -> bool:
        wished = link.min_length > 1 or link.source.side is not None or link.target.side is not None
        wished = wished or (link.label or (0, 0))[0] > _LONGEST_LABEL
        # A parent class belongs above its children.
        wished = wished or max(link.source.head, link.target.head) >= WIDE_HEAD
        alone = neighbours[link.source.box].count(link.target.box) == 1
        return alone and not (wished or box.sealed or box.layer is not None) and can_bridge(link)

    chosen: list[Link] = []
    # For the right and the left of the main path, the last rank that an earlier branch takes.
    busy = {1: -inf, -1: -inf}
    taken = {end.box for link in sheet.links if link.beside for end in (link.source, link.target)}
    step = -1 if sheet.root.backwards else 1
    for host in sorted(sheet.nodes, key=lambda box: box.first, reverse=sheet.root.backwards):
        if host in taken or host.sealed or host.layer is not None:
            continue
        options = []
        if len(onward[host]) == 2:
            (link, box), (_, main) = sorted(onward[host], key=lambda way: weight(way[1]))
            if host.outline == "diamond":
                alike = {to for _, to in onward[box]} == {to for _, to in onward[main]}
                alike = alike and degree[box] == degree[main]
                # Two ends lie side by side, unless they close a ladder of such decisions.
                ladder = degree[box] == 1 and any(above in taken for _, above in inward[host])
                fits = (ladder or not alike) and len(inward[box]) == 1 and len(onward[box]) < 2
            else:
                fits = degree[box] == 1 and reach[main] > 1
            if fits and (inward[host] or reach[main] > 2):
                options.append((link, box))
        if len(inward[host]) == 2:
            (link, box), (_, main) = sorted(inward[host], key=lambda way: degree[way[1]])
            if degree[box] == 1 and inward[main]:
                options.append((link, box))
        for link, box in options:
            if box not in taken and is_free(link, box):
                rank = host.first * step
                box.aside = -side if busy[-side] < rank <= busy[side] else side
                busy[box.aside] = max(busy[box.aside], rank + (owned[box] - 1) * bool(inward[box]))
                chosen.append(link)
                taken |= {host, box}
                break
    return chosen
