"""A block that is a broad arrow, with a head on each side that it points to."""

from __future__ import annotations

from linework.kinds.block.model import BlockNode
from linework.layout.graph import Point, Rect
from linework.notation.builder import SceneBuilder
from linework.notation.nodes import NodeFigure, NodeText, even
from linework.scene import Element
from linework.scene.tags import Tag

_HEAD, _BARB = 20, 9
"""How long a head is, and how far it stands out on each side of the shaft."""
_CLOCKWISE = ("up", "right", "down", "left")
_LEAST_SHAFT = 20


class BlockArrow(NodeFigure):
    def __init__(self, builder: SceneBuilder, name: str, node: BlockNode, behind: str) -> None:
        plain = node.model_copy(update={"shape": "rectangle", "count": 1})
        super().__init__(builder, name, plain, color="slate", behind=behind)
        self.heads = [way in node.arrow for way in _CLOCKWISE]
        self.margins = [
            _HEAD + _BARB * self._has_neighbour(side)
            if has_head
            else _BARB * self._has_neighbour(side)
            for side, has_head in enumerate(self.heads)
        ]
        """From its box to the shaft, clockwise from the top."""

    def _has_neighbour(self, side: int) -> bool:
        return self.heads[side - 1] or self.heads[(side + 1) % 4]

    @property
    def rigid(self) -> bool:
        return True

    def content(self, wrap: float, *, strictly: bool = False) -> NodeText:
        text, (top, right, bottom, left) = super().content(wrap, strictly=strictly), self.margins
        height = text.height if text.width else 0
        shaft = max(_LEAST_SHAFT, text.width + 16), max(_LEAST_SHAFT, height + 8)
        return text._replace(size=(even(shaft[0] + left + right), even(shaft[1] + top + bottom)))

    def _shaft(self, box: Rect) -> Rect:
        top, right, bottom, left = self.margins
        return Rect(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)

    def _draw_shape(self, box: Rect, tag: Tag, part_tag: Tag) -> Element:
        x, y, width, height = self._shaft(box)
        corners = [
            complex(x, y),
            complex(x + width, y),
            complex(x + width, y + height),
            complex(x, y + height),
        ]
        points: list[complex] = []
        for side, start in enumerate(corners):
            end, along = corners[(side + 1) % 4], 1j**side
            out = along * -1j
            points.append(start)
            if self.heads[side]:
                neck = out * (self.margins[side] - _HEAD)
                # Beside another head, a barb stays within the shaft, so the two do not touch.
                a = start + along * _BARB * self.heads[side - 1]
                b = end - along * _BARB * self.heads[(side + 1) % 4]
                tip = (start + end) / 2 + out * self.margins[side]
                points += (
                    a,
                    a + neck,
                    a + neck - along * _BARB,
                    tip,
                    b + neck + along * _BARB,
                    b + neck,
                    b,
                )
        outline: list[Point] = list(
            dict.fromkeys((round(p.real, 1), round(p.imag, 1)) for p in points)
        )
        self.builder.line(part_tag, [*outline, outline[0]], self.paint)
        return self.builder.shape("rectangle", tag, box, None)

    def _draw_content(self, box: Rect, outline: Element, tag: Tag, content: NodeText) -> None:
        super()._draw_content(self._shaft(box), outline, tag, content)
