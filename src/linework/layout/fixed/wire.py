"""The state of one edge while it is being routed."""

from __future__ import annotations

from dataclasses import dataclass, field

from linework.layout.fixed.field import Obstacle
from linework.layout.fixed.geometry import Shape
from linework.layout.graph import ROW_STEM, Edge, Point, Route


@dataclass(slots=True, eq=False)
class Wire:
    index: int
    edge: Edge
    ends: tuple[Shape, Shape]
    via: tuple[Point, ...]
    route: Route = field(default_factory=lambda: Route([]))
    """Its points end on the bounds of the shapes until the last step takes them to the outlines."""
    carrier: int | None = None
    """The segment that needs room on both sides for the label."""
    strokes: list[Obstacle] = field(default_factory=list)
    labels: list[Obstacle] = field(default_factory=list)

    def stub(self, end: int) -> float:
        """The straight run that it should have at the source (0) or the target (1)."""
        return max(ROW_STEM if self.edge.rows[end] else 16, self.edge.heads[end] + 10)
