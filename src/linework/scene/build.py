"""Make complete Excalidraw elements, with their keys in Excalidraw's own order."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from typing import Any
from zlib import crc32

from linework.scene.curves import Point
from linework.scene.kinds import Element
from linework.text import Block, family

Box = tuple[float, float, float, float]
"""Left, top, width and height, as elements store them; a `curves.Box` holds two corners."""


def number(value: float) -> float:
    """Round to hundredths, and write whole numbers as JavaScript does."""
    hundredths = round(value * 100)
    return hundredths / 100 if hundredths % 100 else hundredths // 100


def shape(kind: str, element_id: str, box: Box, **fields: Any) -> Element:
    """A rectangle, diamond or ellipse; and what every other element starts from."""
    seed = crc32(element_id.encode()) >> 1 or 1  # a seed of 0 would make Excalidraw random
    return {
        "id": element_id,
        "type": kind,
        "x": number(box[0]),
        "y": number(box[1]),
        "width": number(box[2]),
        "height": number(box[3]),
        "angle": 0,
        "strokeColor": "#1e1e1e",
        "backgroundColor": "transparent",
        "fillStyle": "solid",
        "strokeWidth": 1,
        "strokeStyle": "solid",
        "roughness": 0,
        "opacity": 100,
        "groupIds": [],
        "frameId": None,
        "index": None,
        "roundness": None,
        "seed": seed,
        "version": 1,
        "versionNonce": seed,
        "isDeleted": False,
        "boundElements": None,
        "updated": 1,
        "link": None,
        "locked": False,
        **fields,
    }


def text(
    element_id: str, at: Point, block: Block, original: str, font: int, size: float, **fields: Any
) -> Element:
    """Text whose top left corner is `at`, wrapped as in `block`."""
    element = shape("text", element_id, (*at, block.width, block.height))
    element.update(
        text="\n".join(block.lines),
        fontSize=size,
        fontFamily=font,
        textAlign="center",
        verticalAlign="middle",
        containerId=None,
        originalText=original,
        autoResize=True,
        lineHeight=family(font).line_height,
    )
    element.update(fields)
    return element


def line(element_id: str, points: Sequence[Point], **fields: Any) -> Element:
    """A line through absolute points. It is filled if it ends where it starts."""
    element = shape("line", element_id, (0, 0, 0, 0))
    element.update(
        geometry(points),
        lastCommittedPoint=None,
        startBinding=None,
        endBinding=None,
        startArrowhead=None,
        endArrowhead=None,
    )
    element.update(fields)
    return element


def arrow(element_id: str, points: Sequence[Point], *, elbowed: bool, **fields: Any) -> Element:
    element = line(element_id, points, type="arrow", endArrowhead="arrow", elbowed=elbowed)
    if elbowed:
        element.update(fixedSegments=None, startIsSpecial=None, endIsSpecial=None)
    element.update(fields)
    return element


def image(element_id: str, box: Box, file_id: str, **fields: Any) -> Element:
    element = shape("image", element_id, box, strokeColor="transparent")
    element.update(status="saved", fileId=file_id, scale=[1, 1], crop=None)
    element.update(fields)
    return element


def geometry(points: Sequence[Point]) -> Element:
    """The position, size and relative points of a line through absolute points."""
    x0, y0 = points[0]
    xs, ys = zip(*points, strict=True)
    return {
        "x": number(x0),
        "y": number(y0),
        "width": number(max(xs) - min(xs)),
        "height": number(max(ys) - min(ys)),
        "points": [[number(x - x0), number(y - y0)] for x, y in points],
    }


def bind_text(container: Element, label: Element) -> None:
    label["containerId"] = container["id"]
    _attach(container, label)


def bind_arrow(connector: Element, start: Element | None, end: Element | None) -> None:
    """Bind the arrow's ends where they lie now, so that they follow their shapes."""
    points = connector["points"]
    for key, target, tip, before in (
        ("startBinding", start, points[0], points[1]),
        ("endBinding", end, points[-1], points[-2]),
    ):
        if target is None:
            continue
        binding = connector[key] = {"elementId": target["id"], "focus": 0, "gap": 1}
        if connector.get("elbowed"):
            # For a point right on the outline, Excalidraw misjudges which side it is on.
            dx, dy = (t + (b > t) - (b < t) for t, b in zip(tip, before, strict=True))
            binding["fixedPoint"] = [
                round((connector["x"] + dx - target["x"]) / (target["width"] or 1), 4),
                round((connector["y"] + dy - target["y"]) / (target["height"] or 1), 4),
            ]
        if key == "startBinding" or start is not end:
            _attach(target, connector)


def _attach(owner: Element, bound: Element) -> None:
    entry = {"id": bound["id"], "type": bound["type"]}
    owner["boundElements"] = [*(owner.get("boundElements") or ()), entry]


def centred_on(points: Sequence[Point], label: Point) -> list[Point]:
    """The same line, with points added until Excalidraw draws its bound label at `label`.

    Excalidraw takes the middle point, or the middle of the middle segment. `label` must lie on
    the line.
    """
    count = len(points)
    (ax, ay), (bx, by) = points[(count - 1) // 2], points[count // 2]
    if abs(ax + bx - 2 * label[0]) + abs(ay + by - 2 * label[1]) < 1:
        return list(points)
    at = min(range(count - 1), key=lambda i: _detour(points[i], label, points[i + 1]))
    # The added points huddle under the label, where they change no corner and no arrowhead.
    missing = count - 2 * (at + 1)
    toward = points[at] if missing > 0 else points[at + 1]
    room = dist(label, toward) or 1
    step = min(1 / room, 1 / (abs(missing) + 1))
    dx, dy = (toward[0] - label[0]) * step, (toward[1] - label[1]) * step
    added = [(label[0] + dx * n, label[1] + dy * n) for n in range(abs(missing) + 1)]
    return [*points[: at + 1], *(added[::-1] if missing > 0 else added), *points[at + 1 :]]


def _detour(start: Point, through: Point, end: Point) -> float:
    return dist(start, through) + dist(through, end) - dist(start, end)
