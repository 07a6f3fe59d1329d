"""Draws what charts are made of: anchored labels, rules, washes, filled marks and markers."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, inf, sin
from typing import Any, NamedTuple

from linework.ir.models import Item
from linework.kinds.charts.palette import series_color
from linework.layout.graph import Point
from linework.notation.builder import SMALL, SceneBuilder, part
from linework.notation.contrast import LINE, TEXT, contrast, is_clear, legible, mix, translucent
from linework.notation.paint import Paint
from linework.scene import Element
from linework.scene.build import Box
from linework.scene.tags import Tag
from linework.text import Block

TICK = 12
"""The font size of an axis's numbers."""

_ALIGNMENTS: dict[float, str] = {0: "left", 1: "right"}
# The corners of each marker, for a radius of 1. The first, which has none, is a circle.
_MARKERS: tuple[Sequence[Point], ...] = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.25), (1.15, 0.85), (-1.15, 0.85)),
    ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
    ((0, 1.25), (-1.15, -0.85), (1.15, -0.85)),
)


class MeasuredLabel(NamedTuple):
    block: Block
    size: float
    width: float
    height: float


def axis_tag() -> Tag:
    """Screen readers skip what has this tag, since they get the values as a table."""
    return part("(axis)", "tick")


def node_tag(name: str) -> Tag:
    return {"role": "node", "id": name}


class ChartPainter:
    def __init__(self, builder: SceneBuilder) -> None:
        self.builder, self.theme = builder, builder.theme
        theme = builder.theme
        self.muted = self.readable(mix(theme.text, theme.canvas, 0.32))
        self.grid_color = translucent(theme.line, 0.17)
        self.axis_color = translucent(theme.line, 0.7)

    def readable(self, color: str, least: float = TEXT) -> str:
        return legible(color, self.theme.canvas, least, not self.theme.dark)

    def label(
        self, text: str, size: float = SMALL, width: float = inf, *, bold: bool = False
    ) -> MeasuredLabel:
        """Wrapped to `width`, or to its longest word if that is wider."""
        builder = self.builder
        block = builder.measure(text, size, bold=bold)
        if block.width > width:
            block = builder.wrap_within(text, size, width, bold=bold)
        return MeasuredLabel(block, size, block.width, block.height if text else 0)

    def write(
        self,
        tag: Tag,
        label: MeasuredLabel,
        at: Point,
        anchor: Point = (0.5, 0.5),
        color: str = "",
        *,
        angle: float = 0,
        **fields: Any,
    ) -> Element | None:
        """`anchor` is the point of the label that lies at `at`, in shares of its size.

        The label is turned clockwise about that point by `angle`, in radians.
        """
        dx, dy = (0.5 - anchor[0]) * label.width, (0.5 - anchor[1]) * label.height
        if angle:
            dx, dy = dx * cos(angle) - dy * sin(angle), dx * sin(angle) + dy * cos(angle)
            fields["angle"] = round(angle, 4)
        corner = at[0] + dx - label.width / 2, at[1] + dy - label.height / 2
        align, color = _ALIGNMENTS.get(anchor[0]), color or self.theme.text
        return self.builder.text(tag, corner, label.block, label.size, color, align=align, **fields)

    def flat(self, stroke: str, fill: str, width: float = 1, line: str = "solid") -> Paint:
        return Paint(
            stroke, fill, self.theme.text, self.muted, fill, self.theme.canvas, width, line
        )

    def rule(self, tag: Tag, points: Sequence[Point], color: str = "", line: str = "solid") -> None:
        """A thin line that guides the eye. It stays straight in a sketch."""
        paint = self.flat(
            color or self.grid_color, "transparent", 1 + 0.5 * (line != "solid"), line
        )
        self.builder.line(tag, points, paint, roughness=0)

    def wash(self, tag: Tag, box: Box, color: str, alpha: float, radius: float = 0) -> Element:
        """A translucent area behind the marks, which sits well on any page."""
        paint = self.flat("transparent", translucent(color, alpha), 0)
        return self.builder.shape("rectangle", tag, box, paint, radius, roughness=0)

    def series_paint(self, name: str, item: Item | None, index: int) -> Paint:
        return self.mark_paint(name, item, series_color(self.theme, index))

    def mark_paint(self, name: str, item: Item | None, color: str, tint: float = 1) -> Paint:
        """A solid fill in the item's own colour, or else in `color`. `text` is for its label.

        The outline is the fill, deepened if it would not stand out from the canvas.
        """
        theme, asked = self.theme, self.builder.requested_style(name, item)
        hue = asked.color or asked.fill or asked.stroke or color
        fill = asked.fill or mix(theme.canvas, hue, tint)
        is_faint = contrast(mix(theme.canvas, hue, 1), theme.canvas, not theme.dark) < 2
        stroke = asked.stroke or (self.readable(hue, 2) if is_faint else hue)
        width = 1 if asked.stroke_width is None else min(asked.stroke_width, 6)
        paint = self.flat(stroke, fill, width, asked.line or "solid")
        if is_clear(hue):
            paint = self.flat(asked.stroke or "transparent", "transparent", width)
        if text := asked.text_color:
            return paint._replace(text=text if is_clear(text) else self.readable(text, LINE))
        return paint

    def polygon(self, tag: Tag, points: Sequence[Point], paint: Paint, **fields: Any) -> Element:
        element = self.builder.line(tag, [*points, points[0]], paint, **fields)
        if len(points) > 7:
            element["roughness"] *= 0.3  # every point wobbles, and so many would make it tremble
        return element

    def marker(self, tag: Tag, at: Point, radius: float, paint: Paint, index: int = 0) -> None:
        """Each of five series in a row has a shape of its own."""
        x, y = at
        if corners := _MARKERS[index % len(_MARKERS)]:
            points = [(x + dx * radius, y + dy * radius) for dx, dy in corners]
            self.polygon(tag, points, paint, roughness=0)
        else:
            box = x - radius, y - radius, 2 * radius, 2 * radius
            self.builder.shape("ellipse", tag, box, paint, roughness=0)
