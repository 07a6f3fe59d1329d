"""What the cells of one page share while they are drawn: colours, ids, pictures and warnings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Sized
from typing import Any

from linework import limits
from linework.diagnostics import Diagnostic, Severity
from linework.files import Files
from linework.icons import IconLibrary
from linework.languages.drawio.cells import Bounds, Cell
from linework.languages.drawio.edges.jumps import Jumps
from linework.languages.drawio.styles import CellStyle, css_color, number
from linework.scene import Element, build
from linework.scene.colors import parse_color, to_hex
from linework.scene.curves import Point
from linework.scene.safety import safe_link
from linework.scene.tags import Tag
from linework.text import font_set

_FILL_STYLES = {
    "hachure": "hachure",
    "cross-hatch": "cross-hatch",
    "zigzag": "zigzag",
    "solid": "solid",
}


class PageBuilder:
    ink, paper = "#000000", "#ffffff"
    """What a style's "default" stands for."""

    def __init__(self, files: Files, *, for_editing: bool) -> None:
        self.for_editing = for_editing
        """Prefer what Excalidraw can edit to what looks most like draw.io."""
        self.fonts = font_set(files.options.fonts)
        self.icons = IconLibrary(files)
        self.pictures: dict[str, Any] = {}
        self.lines: dict[str, int] = {}
        """For each element's id, the line of its cell."""
        self.diagnostics: dict[str, Diagnostic] = {}
        """By message, so that a shape which is used often is reported once."""
        self._counts: Counter[str] = Counter()
        self._points = 0
        self.start_page(self.paper)

    def start_page(self, background: str) -> None:
        self.jumps = Jumps()
        self._background = background
        self._fills: list[tuple[Bounds, str]] = []

    def note_fill(self, box: Bounds, color: str) -> None:
        if color != "transparent":
            self._fills.append((box, color))

    def color_at(self, point: Point) -> str:
        """That of the last filled shape whose box has the point, or else the page's."""
        x, y = point
        for box, color in reversed(self._fills):
            if box.x <= x <= box.right and box.y <= y <= box.bottom:
                return color
        return self._background

    def new_id(self, cell: Cell, kind: str = "part") -> str:
        """It stays the same while the cell does, so that `diff` can match it."""
        stem = f"{kind}:{cell.id}"
        self._counts[stem] += 1
        key = stem if self._counts[stem] == 1 else f"{kind}-{self._counts[stem]}:{cell.id}"
        self.lines[key] = cell.line
        limits.require(len(self.lines), limits.ELEMENTS, "elements", cell.line)
        return key

    def count_points(self, cell: Cell, points: Sized) -> None:
        self._points += len(points)
        limits.require(self._points, limits.DRAWING_POINTS, "points in one drawing", cell.line)

    def line(self, cell: Cell, points: Sequence[Point], tag: Tag, **fields: Any) -> Element:
        self.count_points(cell, points)
        return self.decoration(build.line(self.new_id(cell), points, **fields), tag)

    def decoration(self, element: Element, of: Tag) -> Element:
        """The element, tagged as a part of that node, edge or label."""
        part: Tag = {"role": "part", "id": of["id"], "part": of.get("part", "decoration")}
        return tagged(element, part)

    def warn(
        self, cell: Cell, code: str, message: str, hint: str = "", severity: Severity = "warning"
    ) -> None:
        if len(self.diagnostics) < limits.PROBLEMS:
            found = Diagnostic(code, message, severity, cell.line, hint=hint)
            self.diagnostics.setdefault(message, found)

    def link(self, cell: Cell, address: str | None) -> str | None:
        if address and not safe_link(address):
            message = (
                "a link is left out: only relative, http, https, mailto and tel links are kept"
            )
            self.warn(cell, "scene.unsafe_link", message, severity="info")
        return safe_link(address)

    def pen(self, style: CellStyle, *, is_dashed: bool = False) -> dict[str, Any]:
        """The fields of an element that is stroked in this style."""
        color = style.color("strokeColor", self.ink, style.number("strokeOpacity", 100) / 100)
        width = max(0.1, min(style.number("strokeWidth", 1), 1000))
        fields: dict[str, Any] = {
            "strokeColor": color or "transparent",
            "strokeWidth": width,
            "opacity": max(0, min(style.number("opacity", 100), 100)),
            "roughness": int(style.flag("sketch") or style.flag("comic")),
        }
        if is_dashed or style.flag("dashed"):
            lengths = [number(each) for each in style.get("dashPattern", "").split()[:2]] or [3]
            fields["strokeStyle"] = "dotted" if lengths[0] < 2 else "dashed"
            scale = 1 if style.flag("fixDash") else width
            dashes = [scale * lengths[0], scale * lengths[-1]]
            if not self.for_editing:  # Excalidraw would not show them
                fields["customData"] = {"linework": {"dashes": dashes}}
        return fields

    def brush(self, style: CellStyle, key: str | None = "fillColor") -> dict[str, Any]:
        """The fields of an element that is filled. `key` is as a `Part`'s `fill`."""
        opacity = style.number("fillOpacity", 100) / 100
        if key is None or not key.endswith("Color"):
            return {"backgroundColor": (key and css_color(key)) or "transparent"}
        color = style.color(key, self.ink if key == "strokeColor" else self.paper, opacity)
        if color and key == "fillColor" and (other := style.color("gradientColor", self.ink)):
            color = _halfway(color, other)
        usual = "hachure" if style.flag("sketch") and color != self.paper else "solid"
        pattern = _FILL_STYLES.get(style.get("fillStyle", ""), usual)
        return {"backgroundColor": color or "transparent", "fillStyle": pattern}


def tagged(element: Element, tag: Tag) -> Element:
    element["customData"] = {
        "linework": {**element.get("customData", {}).get("linework", {}), **tag}
    }
    return element


def _halfway(color: str, other: str) -> str:
    """A scene has no gradients."""
    a, b = parse_color(color), parse_color(other)
    assert a
    assert b
    return to_hex(((a[0] + b[0]) // 2, (a[1] + b[1]) // 2, (a[2] + b[2]) // 2, 1)) + color[7:]
