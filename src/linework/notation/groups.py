"""Measure and draw a group: a frame behind its members, with a title."""

from __future__ import annotations

from linework.ir.graph.models import Group
from linework.layout.graph import Rect, Size
from linework.notation import icons
from linework.notation.builder import DETAIL, SceneBuilder, part
from linework.notation.nodes import even
from linework.scene import Element

_TITLE_WRAP = 260
_ICON = 18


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
        self.builder, self.name, self.group = builder, name, group
        self.label = group.label if group.label is not None else name * (group.kind != "region")
        requested = builder.requested_style(name, group)
        if is_state and group.kind != "region" and not any(requested):
            group = Group(color=builder.theme.kinds["state"])
        self.paint = builder.group_paint(name, group, behind)
        if self.group.kind in ("cluster", "region") and not requested.line:
            self.paint = self.paint._replace(line="dashed", width=1.5)
        if self.group.kind == "region" and not requested.fill:
            self.paint = self.paint._replace(fill="transparent")
        self.title = builder.wrap(self.label, DETAIL, _TITLE_WRAP)
        icon = self.group.icon
        self.icon = icons.icon_file(builder, name, icon, self.paint.text) if icon else None

    @property
    def title_size(self) -> Size | None:
        if not (self.label.strip() or self.icon):
            return None
        return even(self.title.width + self._indent), even(self.title.height)

    @property
    def _indent(self) -> int:
        return _ICON + 6 if self.icon else 0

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
            builder.text(
                {"role": "group-text", "id": name},
                (title.x + self._indent, title.y),
                self.title,
                DETAIL,
                self.paint.text,
                container=outline,
                textAlign="left",
                verticalAlign="top",
            )
            if self.icon:
                builder.image(part(name), (title.x, title.y, _ICON, _ICON), self.icon)
        builder.group_since(start, name)
        return outline
