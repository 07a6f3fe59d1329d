"""Draws a diff as a scene: before beside after, with changes marked and the rest faded."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from linework.diff.changes import CHANGE_KINDS, Change, ChangeKind, Diff
from linework.scene import Element, Scene, bounds, build, label_centre
from linework.scene.colors import darken, parse_color, to_hex
from linework.scene.composites import Composite
from linework.scene.curves import Box, Point, union
from linework.text import NUNITO, FontSet
from linework.text.stored import current_styles


class _Highlight(NamedTuple):
    color: str
    sign: tuple[tuple[Point, ...], ...]
    """Strokes on its badge, so that colour is never the only clue."""


_DASH = ((-4, 0), (4, 0))
_WAVE = ((-4.5, 1.2), (-3, -1.4), (-1.4, -1.6), (1.4, 1.6), (3, 1.4), (4.5, -1.2))
_CHANGED = _Highlight("#c2620a", (_WAVE,))
_PLACED = _Highlight("#1c6fd6", (_DASH, ((1, -3), (4, 0), (1, 3))))
_HIGHLIGHTS: dict[ChangeKind, _Highlight] = {
    "added": _Highlight("#1f883d", (_DASH, ((0, -4), (0, 4)))),
    "removed": _Highlight("#d1242f", (_DASH,)),
    "relabelled": _CHANGED,
    "reconnected": _CHANGED,
    "restyled": _CHANGED,
    "resized": _PLACED,
    "moved": _PLACED,
}
_INK, _MUTED, _RULE, _PAPER = "#1f2328", "#59636e", "#d1d9e0", "#ffffff"
_MARGIN, _GAP, _HEADING, _HALO, _BADGE = 28, 20, 28, 6, 9
_FADED = 0.5
_SMALLEST_PANEL = 200, 80


def diff_scene(diff: Diff, fonts: FontSet) -> Scene:
    scenes = diff.old, diff.new
    builder = _DiffBuilder(fonts, any(scene.meta.get("dark") for scene in scenes))
    shown = [change for change in diff.changes if not change.incidental]
    boxes = _viewports(diff)
    width, height = boxes[0][2] - boxes[0][0], boxes[0][3] - boxes[0][1]
    is_stacked = width > 1.5 * height and width > 440
    step = (0, height + _HEADING + _GAP) if is_stacked else (width + _GAP, 0)
    for side, (scene, box, heading) in enumerate(
        zip(scenes, boxes, ("Before", "After"), strict=True)
    ):
        x, y = side * step[0], side * step[1]
        builder.text(heading, (x + 2, y - _HEADING + 2), 16, _INK)
        ground = {"backgroundColor": scene.background, "strokeColor": builder.color(_RULE)}
        builder.rounded((x, y, x + width, y + height), **ground)
        marks: dict[Composite, _Highlight] = {}
        for change in shown:
            if composite := (change.old, change.new)[side]:
                marks.setdefault(composite, _HIGHLIGHTS[change.kind])
        builder.panel(scene, marks, f"{side}:", (x - box[0], y - box[1]))
    builder.legend(diff, shown, step[1] + height + 16, step[0] + width)
    files = {
        f"{side}:{key}": file
        for side, scene in enumerate(scenes)
        for key, file in scene.files.items()
    }
    return Scene.of(builder.elements, builder.color(_PAPER), files, {"dark": builder.is_dark})


def _viewports(diff: Diff) -> list[Box]:
    """Two of one size. If most composites stayed put, they lie at the same place in both."""
    old, new = (
        union([*map(bounds, scene.elements)]) if scene.elements else None
        for scene in (diff.old, diff.new)
    )
    old, new = old or new or (0, 0, 0, 0), new or old or (0, 0, 0, 0)
    displaced = {change.new for change in diff.changes if change.kind == "moved"}
    if 2 * len(displaced) < len(diff.pairs):
        new = union([new, _translated(old, diff.shift)])
        old = _translated(new, (-diff.shift[0], -diff.shift[1]))
    width = max(_SMALLEST_PANEL[0], *(box[2] - box[0] + 2 * _MARGIN for box in (old, new)))
    height = max(_SMALLEST_PANEL[1], *(box[3] - box[1] + 2 * _MARGIN for box in (old, new)))
    corners = [
        (round((box[0] + box[2] - width) / 2), round(box[1] - _MARGIN)) for box in (old, new)
    ]
    return [(x, y, x + round(width), y + round(height)) for x, y in corners]


def _translated(box: Box, by: Point, grow: float = 0) -> Box:
    x, y = by
    return box[0] + x - grow, box[1] + y - grow, box[2] + x + grow, box[3] + y + grow


class _DiffBuilder:
    def __init__(self, fonts: FontSet, is_dark: bool) -> None:
        self.fonts, self.is_dark = fonts, is_dark
        self.elements: list[Element] = []

    def color(self, light: str, alpha: str = "") -> str:
        """A scene with a dark theme is never inverted, so the marks have to be dark already."""
        parsed = parse_color(light)
        return (to_hex(darken(parsed)) if self.is_dark and parsed else light) + alpha

    def panel(
        self, scene: Scene, marks: dict[Composite, _Highlight], prefix: str, by: Point
    ) -> None:
        vivid = {element["id"] for composite in marks for element in composite.elements}
        for composite, mark in marks.items():
            self._halo(composite, mark, by)
        for element in scene.elements:
            copy = element | {"x": element["x"] + by[0], "y": element["y"] + by[1], "link": None}
            styles = current_styles(element)
            copy |= {"customData": {"linework": styles} if styles else None, "boundElements": None}
            copy |= {"startBinding": None, "endBinding": None}
            for key in "id", "containerId", "frameId", "fileId":
                copy[key] = element.get(key) and prefix + element[key]
            if marks and element["id"] not in vivid and not element["type"].endswith("frame"):
                copy["opacity"] = element["opacity"] * _FADED
            self.elements.append(copy)
        for composite, mark in marks.items():
            self._badge(_corner(composite, by), mark)

    def _halo(self, composite: Composite, mark: _Highlight, by: Point) -> None:
        if composite.main["type"] == "arrow":
            glow = {"strokeColor": self.color(mark.color), "strokeWidth": 11, "opacity": 24}
            points = [(x + by[0], y + by[1]) for x, y in composite.points]
            line = build.arrow(
                self._id(), points, elbowed=composite.main["elbowed"], endArrowhead=None
            )
            self.elements.append(
                line | glow | {x: composite.main[x] for x in ("roundness", "angle")}
            )
            for text in composite.texts[:1]:  # one wash under the label, where the glow would show
                box = _translated(bounds(text), by, 2)
                wash = self.color(_tint(mark.color))
                self.rounded(box, backgroundColor=wash, strokeColor="transparent")
            return
        is_container = composite.role in ("group", "frame")
        self.rounded(
            _translated(composite.extent, by, _HALO),
            strokeColor=self.color(mark.color),
            backgroundColor="transparent" if is_container else self.color(mark.color, "24"),
            strokeWidth=1.5,
        )

    def _badge(self, at: Point, mark: _Highlight) -> None:
        x, y = at
        paint = {"backgroundColor": self.color(mark.color), "strokeColor": self.color(_PAPER)}
        box = x - _BADGE, y - _BADGE, 2 * _BADGE, 2 * _BADGE
        self.elements.append(build.shape("ellipse", self._id(), box, strokeWidth=1.5, **paint))
        for stroke in mark.sign:
            pen = {"strokeColor": self.color(_PAPER), "strokeWidth": 1.8}
            self.elements.append(build.line(self._id(), stroke, at, **pen))

    def legend(self, diff: Diff, shown: list[Change], y: float, width: float) -> None:
        counts = Counter(change.kind for change in shown)
        entries: list[tuple[_Highlight | None, str]] = [
            (_HIGHLIGHTS[kind], f"{counts[kind]} {kind}") for kind in CHANGE_KINDS if counts[kind]
        ]
        entries += [(_CHANGED, line) for line in diff.lines()[: len(diff.whole)]]
        x = 2.0
        for mark, words in entries or [(None, diff.summary)]:
            indent = 2 * _BADGE + 6 if mark else 0
            length = indent + self.fonts.width(words, NUNITO, 14)
            if x > 2 and x + length > width:
                x, y = 2, y + 26
            if mark:
                self._badge((x + _BADGE, y + _BADGE), mark)
            self.text(words, (x + indent, y), 14, _MUTED)
            x += length + _GAP

    def rounded(self, box: Box, **fields: Any) -> None:
        place = box[0], box[1], box[2] - box[0], box[3] - box[1]
        corners = {"type": 3, "value": 10}
        self.elements.append(
            build.shape("rectangle", self._id(), place, roundness=corners, **fields)
        )

    def text(self, words: str, at: Point, size: float, color: str) -> None:
        block = self.fonts.block(words, NUNITO, size)
        fields = {"strokeColor": self.color(color), "textAlign": "left"}
        self.elements.append(build.text(self._id(), at, block, words, NUNITO, size, **fields))

    def _id(self) -> str:
        return f"mark-{len(self.elements)}"


def _tint(color: str) -> str:
    return "#" + bytes(round(255 - (255 - part) * 0.24) for part in bytes.fromhex(color[1:])).hex()


def _corner(composite: Composite, by: Point) -> Point:
    """Where its badge goes."""
    if composite.main["type"] != "arrow":
        box = _translated(composite.extent, by, _HALO - 2)
    elif composite.texts:
        left, top, right, bottom = _translated(bounds(composite.texts[0]), by)
        box = left, top, right + _BADGE - 1, bottom
    else:
        x, y = label_centre(composite.main)
        return x + by[0], y + by[1]
    return box[2], box[1]
