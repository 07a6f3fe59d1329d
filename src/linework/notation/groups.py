"""Measure and draw a group: a frame behind its members, with a title."""

from __future__ import annotations

from functools import partial
from itertools import pairwise

from linework.ir.graph.classes import with_classes
from linework.ir.graph.models import Group
from linework.layout.graph import Rect, Size
from linework.notation import icons
from linework.notation.builder import SMALL, TITLE, SceneBuilder
from linework.notation.captions import details_of
from linework.notation.nodes import even
from linework.notation.text import aligned
from linework.scene import Element
from linework.scene.tags import Tag

_TITLE_WRAP = 280
_ICON = 24
_INSET, _CLEARANCE = 12, 8


class GroupFigure:
    """`is_state` draws a composite state, which is a state itself and not only a backdrop."""

    def __init__(
        self,
        builder: SceneBuilder,
        name: str,
        group: Group,
        *,
        behind: str = "",
        is_state: bool = False,
    ) -> None:
        group = with_classes(group, builder.classes)
        self.builder, self.name, self.group = builder, name, group
        self.label = group.label if group.label is not None else name * (group.kind != "region")
        requested = builder.requested_style(name, group)
        if is_state and group.kind != "region" and not any(requested._replace(align=None)):
            group = Group(color=builder.theme.kinds["state"])
        self.align = requested.align or "left"
        self.paint = builder.group_paint(name, group, behind)
        if self.group.kind in ("cluster", "region") and not requested.line:
            self.paint = self.paint._replace(line="dashed", width=1.5)
        if self.group.kind == "region" and not requested.fill:
            self.paint = self.paint._replace(fill="transparent")
        self.title = builder.wrap(self.label, TITLE, _TITLE_WRAP, bold=True)
        details = details_of(self.group)
        self.details = builder.wrap(details, SMALL, _TITLE_WRAP) if details else None
        self.icon = icons.load_icon(builder, name, self.group.icon, self.paint.text)

    @property
    def title_size(self) -> Size | None:
        if not (self.label.strip() or self.icon or self.details):
            return None
        blocks = [self.title, self.details] if self.details else [self.title]
        width, height = max(x.width for x in blocks), sum(x.height for x in blocks)
        return even(width + self._indent), even(height + 2 * self._drop)

    @property
    def _drop(self) -> float:
        """How far the words stand below the top of the icon, to be level with its middle."""
        return max(0, _ICON - self.title.height) / 2 if self.icon else 0

    @property
    def _indent(self) -> int:
        return _ICON + 7 if self.icon else 0

    def draw(self, box: Rect, title: Rect | None, parent: str | None = None) -> Element:
        builder, name, start = self.builder, self.name, len(self.builder.elements)
        radius = 0 if self.group.kind == "lane" else builder.theme.radius * 1.4
        outline = builder.shape(
            "rectangle",
            {"role": "group", "id": name, "parent": parent},
            box,
            self.paint,
            radius,
            link=self.group.link,
        )
        if title:
            tag: Tag = {"role": "group-text", "id": name}
            top = title.y + self._drop
            left, room = title.x + self._indent, title.width - self._indent
            builder.text(
                tag,
                (aligned(left, room, self.title.width, self.align) if self.details else left, top),
                self.title,
                TITLE,
                self.paint.text,
                container=outline,
                align=self.align,
                verticalAlign="top",
            )
            if more := self.details:
                at = aligned(left, room, more.width, self.align), top + self.title.height
                builder.text(tag, at, more, SMALL, self.paint.muted, align=self.align)
            if self.icon:
                self.icon.draw(builder, name, Rect(title.x, title.y, _ICON, _ICON))
            if self.align != "left":
                parts = builder.elements[start + 1 :]
                builder.finishers.append(partial(self._slide_title, outline, title, parts))
        builder.group_since(start, name)
        return outline

    def _slide_title(self, outline: Element, title: Rect, parts: list[Element]) -> None:
        """From the place that layout kept free for it, to the free place nearest its alignment."""
        left, room = outline["x"] + _INSET, outline["width"] - 2 * _INSET
        taken = [
            (start - _CLEARANCE - title.width, end + _CLEARANCE)
            for element in self.builder.elements
            if not any(element is own for own in parts)
            for start, end in _stretches(element, title.y, title.y + title.height)
        ]
        wanted = aligned(left, room, title.width, self.align)
        places = sorted(
            {wanted, *(x for pair in taken for x in pair)}, key=lambda x: abs(x - wanted)
        )
        for x in places:
            is_inside = left <= x <= left + room - title.width
            if is_inside and not any(start < x < end for start, end in taken):
                for element in parts:
                    element["x"] += round(x - title.x)
                return


def _stretches(element: Element, top: float, bottom: float) -> list[tuple[float, float]]:
    """From left to right, what a line or a text takes up of the band between two heights."""
    x, y = element["x"], element["y"]
    corners = [(0, 0), (element["width"], element["height"])] * (element["type"] == "text")
    return [
        (x + min(a[0], b[0]), x + max(a[0], b[0]))
        for a, b in pairwise(element.get("points") or corners)
        if y + min(a[1], b[1]) < bottom and y + max(a[1], b[1]) > top
    ]
