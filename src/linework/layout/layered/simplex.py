"""A network simplex solver for weighted difference constraints, used for ranks and for x.

A constraint wants `x[head] - x[tail] == gap`, and charges `pull` for each unit more and `push` for
each unit less. That is the dual of a minimum-cost circulation, which the network simplex method
solves (Ahuja, Magnanti and Orlin, "Network Flows", chapter 11). Flows stay valid when a gap
changes or a constraint is added, so solving again takes only a few steps. Whole gaps give whole x.
"""

from __future__ import annotations

from typing import Final

RIGID: Final = 1 << 50


class Simplex:
    def __init__(self, count: int) -> None:
        self.x = [0.0] * count
        self.gap: list[float] = []
        self._rows: list[tuple[int, int, int]] = []
        """Each as its number, its tail and its head."""
        self._head: list[int] = []
        # How much more, and how much less, may flow along each constraint.
        self._more: list[int] = []
        self._less: list[int] = []
        # A spanning tree of constraints that are at rest, rooted at point 0.
        self._parent = [-1] * count
        self._via = [-1] * count
        self._depth = [0] * count
        self._children: list[list[int]] = []

    def add(self, tail: int, head: int, gap: float, pull: int, push: int) -> int:
        """Add those likeliest to end at rest first. Together they must connect all points."""
        constraint = len(self.gap)
        self._rows.append((constraint, tail, head))
        self._head.append(head)
        self.gap.append(float(gap))
        self._more.append(push)
        self._less.append(pull)
        return constraint

    def solve(self, budget: int) -> bool:
        """Return whether the best x was reached within `budget` steps."""
        if not self._children:
            self._span()
        x, gap, more, less = self.x, self.gap, self._more, self._less
        self._settle(self._children[0][:])
        while budget > 0:
            strained = [
                (-abs(slack), constraint, a, b)
                for constraint, a, b in self._rows
                if (slack := x[b] - x[a] - gap[constraint])
                and (more if slack < 0.0 else less)[constraint]
            ]
            if not strained:
                return True
            budget -= len(gap)
            strained.sort()
            for _, constraint, a, b in strained:
                slack = x[b] - x[a] - gap[constraint]
                if slack and (more if slack < 0.0 else less)[constraint]:
                    budget -= self._pivot(constraint, slack < 0.0)
                    if budget <= 0:
                        break
        return False

    def _span(self) -> None:
        count = len(self.x)
        leader = list(range(count))
        touching: list[list[tuple[int, int]]] = [[] for _ in range(count)]
        for constraint, tail, head in self._rows:
            a, b = tail, head
            while leader[a] != a:
                leader[a] = a = leader[leader[a]]
            while leader[b] != b:
                leader[b] = b = leader[leader[b]]
            if a != b:
                leader[b] = a
                touching[tail].append((head, constraint))
                touching[head].append((tail, constraint))
        self._children = [[] for _ in range(count)]
        reached = [0]
        for point in reached:
            for other, constraint in touching[point]:
                if other != self._parent[point]:
                    self._parent[other], self._via[other] = point, constraint
                    self._children[point].append(other)
                    reached.append(other)

    def _settle(self, points: list[int]) -> int:
        """Put the subtrees of `points` where their constraints are at rest; return their size."""
        x, gap, head, via = self.x, self.gap, self._head, self._via
        parent, depth, children = self._parent, self._depth, self._children
        for point in points:
            above, constraint = parent[point], via[point]
            x[point] = (
                x[above] + gap[constraint]
                if head[constraint] == point
                else x[above] - gap[constraint]
            )
            depth[point] = depth[above] + 1
            points += children[point]
        return len(points)

    def _pivot(self, constraint: int, short: bool) -> int:
        """Send flow round the cycle that `constraint` closes, and return the steps that took."""
        parent, via, depth, head = self._parent, self._via, self._depth, self._head
        more, less = self._more, self._less
        _, start, stop = self._rows[constraint]
        if short:
            forward, backward, room = [constraint], [], more[constraint]
        else:
            forward, backward, room = [], [constraint], less[constraint]
            start, stop = stop, start
        a, b, leaving, point = start, stop, -1, start
        while a != b:
            if depth[a] > depth[b]:
                step = via[a]
                if head[step] == a:
                    forward.append(step)
                    free = more[step]
                else:
                    backward.append(step)
                    free = less[step]
                if free < room:
                    room, leaving, point = free, a, start
                a = parent[a]
            else:
                step = via[b]
                if head[step] == b:
                    backward.append(step)
                    free = less[step]
                else:
                    forward.append(step)
                    free = more[step]
                if free <= room:
                    room, leaving, point = free, b, stop
                b = parent[b]
        if room:
            for step in forward:
                more[step] -= room
                less[step] += room
            for step in backward:
                more[step] += room
                less[step] -= room
        steps = len(forward) + len(backward)
        if leaving < 0:
            return steps
        # Hang the subtree that was cut off from the new constraint instead.
        moved, above, children = point, start + stop - point, self._children
        while True:
            old_parent, old_constraint = parent[point], via[point]
            children[old_parent].remove(point)
            children[above].append(point)
            parent[point], via[point] = above, constraint
            if point == leaving:
                return steps + self._settle([moved])
            point, above, constraint = old_parent, point, old_constraint
