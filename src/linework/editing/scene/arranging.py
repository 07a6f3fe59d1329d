"""Tidy several items at once: align, distribute, group, lay out, and give them a theme."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal

from linework.diagnostics import DiagramError
from linework.editing.scene.arrows import follow, route, unbound_connectors
from linework.editing.scene.connectors import Connector, connector_of
from linework.editing.scene.model import Canvas, CanvasError
from linework.editing.scene.placing import UnplacedLayout, free_place
from linework.editing.scene.reading import container_of, likely_ends
from linework.editing.scene.shapes import fit, shift
from linework.editing.scene.shorthand import Routing
from linework.editing.scene.style import has_contents, hue_of, is_container, repaint
from linework.editing.scene.updating import Moves, contents_of, record_move
from linework.ir.models import Item
from linework.layout.fixed import remove_overlaps
from linework.layout.fixed.geometry import encloses, grown, oriented, rect_of, union
from linework.layout.graph import Direction, Point, Rect
from linework.notation import THEMES, SceneBuilder, built_in_theme
from linework.scene.element_types import FRAMES, SHAPES

Action = Literal[
    "align_left", "align_center", "align_right", "align_top", "align_middle", "align_bottom",
    "distribute_horizontally", "distribute_vertically", "row", "column", "separate", "same_size",
    "group", "ungroup",
]  # fmt: skip

_ALIGN = {
    "align_left": (0, 0.0), "align_center": (0, 0.5), "align_right": (0, 1.0),
    "align_top": (1, 0.0), "align_middle": (1, 0.5), "align_bottom": (1, 1.0),
}  # fmt: skip
_ROW_GAP = 60


def arrange(
    canvas: Canvas, names: Sequence[str], action: Action, gap: float | None = None
) -> list[str]:
    """Returns the ids of the items. A row or a column takes them in the order given."""
    keys = list(dict.fromkeys(map(canvas.editable, names)))
    if action in ("group", "ungroup"):
        (_group if action == "group" else _ungroup)(canvas, keys)
        return keys
    units = _units(canvas, [key for key in keys if canvas[key]["type"] != "arrow"])
    if len(units) < 2:
        raise CanvasError(
            "invalid_arguments", f"{action} needs two or more shapes, none inside another"
        )
    rects = [rect_of(canvas.box(key)) for key in units]
    moves: Moves = {}
    loose = unbound_connectors(canvas)
    if action == "same_size":
        for key in units:
            fit(canvas, key, max(r.width for r in rects), max(r.height for r in rects))
            moves[key] = None
    else:
        corners = _corners(rects, action, gap)
        if action == "row" and all(map(canvas.inside, units)):  # containers hang from one line
            corners = [(x, rects[0].y) for x, _ in corners]
        for (key, carried), rect, (x, y) in zip(units.items(), rects, corners, strict=True):
            shift(canvas, [key, *carried], by := (x - rect.x, y - rect.y))
            record_move(moves, [key, *carried], by)
    follow(canvas, moves, loose)
    return list(units)


def _corners(rects: list[Rect], action: Action, gap: float | None) -> list[Point]:
    if action == "separate":
        return [(rect.x, rect.y) for rect in remove_overlaps(rects, 40 if gap is None else gap)]
    axis, share = _ALIGN.get(action, (int(action in ("column", "distribute_vertically")), 0))
    low = min(rect[axis] for rect in rects)
    high = max(rect[axis] + rect[axis + 2] for rect in rects)
    if action in _ALIGN:
        line = low + (high - low) * share
        return [oriented(axis, line - r[axis + 2] * share, r[1 - axis]) for r in rects]
    order = list(range(len(rects)))
    if action in ("row", "column"):
        middle = rects[0][1 - axis] + rects[0][3 - axis] / 2
        across = [middle - rect[3 - axis] / 2 for rect in rects]
        gap = _ROW_GAP if gap is None else gap
    else:
        order.sort(key=lambda k: rects[k][axis] + rects[k][axis + 2] / 2)
        across = [rect[1 - axis] for rect in rects]
        spare = high - low - sum(rect[axis + 2] for rect in rects)
        gap = max(spare / (len(rects) - 1), 16) if gap is None else gap
    corners = {}
    for k in order:
        corners[k] = oriented(axis, low, across[k])
        low += rects[k][axis + 2] + gap
    return [corners[k] for k in range(len(rects))]


def _units(canvas: Canvas, keys: list[str]) -> dict[str, list[str]]:
    """The outermost of the items, each with what moves along: its contents and its group."""
    carried = {key: contents_of(canvas, key) for key in keys}
    taken = {each for inside in carried.values() for each in inside}
    units = {key: inside for key, inside in carried.items() if key not in taken}
    _add_group_mates(
        canvas, units, [k for k in canvas.shapes() if k not in taken and k not in units]
    )
    return units


def _add_group_mates(canvas: Canvas, units: dict[str, list[str]], others: list[str]) -> None:
    """An item that a person grouped with just one of the units is a piece of that unit."""
    leaders: dict[str, list[str]] = {}
    for key in units:
        for group in canvas[key]["groupIds"]:
            leaders.setdefault(group, []).append(key)
    for key in others:
        found = next((leaders[g] for g in canvas[key]["groupIds"] if g in leaders), [])
        if len(found) == 1:
            units[found[0]].append(key)


def _group(canvas: Canvas, keys: list[str]) -> None:
    if len(keys) < 2:
        raise CanvasError("invalid_arguments", "group needs two or more elements")
    # Groups nest, so an item that is in one brings the rest of it along.
    outermost = {g for key in keys for g in canvas[key]["groupIds"][-1:]}
    whole = {each for key in keys for each in (key, *canvas.followers(key))}
    members = [e["id"] for e in canvas if e["id"] in whole or outermost.intersection(e["groupIds"])]
    if len(outermost) == 1 and all(canvas[key]["groupIds"] for key in keys):
        return
    taken = {group for element in canvas for group in element["groupIds"]}
    name = next(name for n in count(1) if (name := f"group-{n}") not in taken)
    for key in members:
        canvas.set(key, groupIds=[*canvas[key]["groupIds"], name])


def _ungroup(canvas: Canvas, keys: list[str]) -> None:
    """The parts of one shape stay together."""
    gone = {g for key in keys for g in canvas[key]["groupIds"][-1:] if not g.startswith("whole:")}
    for element in canvas:
        if gone.intersection(element["groupIds"]):
            canvas.set(element["id"], groupIds=[g for g in element["groupIds"] if g not in gone])


def auto_layout(
    canvas: Canvas,
    names: Sequence[str] | None = None,
    direction: Direction | None = None,
    routing: Routing = "orthogonal",
    gap: float | None = None,
) -> list[str]:
    """Lay out shapes in layers by their arrows, where they were. Returns the ids of those laid out.

    Without `names` it takes all but what is locked, and loose titles and doodles.
    """
    ends = {e["id"]: likely_ends(canvas, e["id"]) for e in canvas if e["type"] == "arrow"}
    joined = {end for pair in ends.values() if all(pair) for end in pair}
    chosen = [k for k in canvas.shapes() if not canvas[k].get("locked")]
    if names is not None:
        named = set(map(canvas.editable, names))
        named.update([inner for key in named for inner in canvas.inside(key)])
        chosen = [key for key in chosen if key in named]
    around = {key: container_of(canvas, key) for key in chosen}
    around |= {k: host for k in chosen if k not in joined and (host := _badge_on(canvas, k))}
    units: dict[str, list[str]] = {key: [] for key in chosen if _is_node(canvas, key, joined)}
    if not units:
        raise CanvasError(
            "invalid_arguments", "there are no shapes to lay out; add_elements adds some"
        )
    parents = {k: c for k in units if (c := around[k]) in units and c and is_container(canvas, c)}
    loose: list[str] = []
    for key in (key for key in chosen if key not in units):
        holder = around[key]
        while holder in around and holder not in units:
            holder = around[holder]
        units.get(holder or "", loose).append(key)
    _add_group_mates(canvas, units, loose)
    moving = [*units, *(each for carried in units.values() for each in carried)]
    inner: list[Connector] = []
    outer: list[Connector] = []
    for arrow, (source, target) in ends.items():
        if source in units and target in units:
            inner.append(Connector(arrow, source, target, routing))
        elif {source, target}.intersection(moving):
            outer.append(replace(connector_of(canvas, arrow), source=source, target=target))
    block = UnplacedLayout(canvas, units, parents, inner, direction, gap)
    left, top, _, _ = union(map(canvas.box, moving))
    wanted = rect_of(block.bounds)._replace(x=round(left), y=round(top))
    place = free_place(
        canvas, wanted, {*moving, *(connector.arrow for connector in inner + outer)}, moving
    )
    left_over = block.move((place.x - block.bounds[0], place.y - block.bounds[1]))
    route(canvas, left_over + outer, block.layout.direction)
    return list(units)


def _badge_on(canvas: Canvas, key: str) -> str | None:
    """The much larger shape on whose edge this one sits."""
    box = canvas.box(key)
    for other in canvas.shapes_at(grown(box, -2)):
        host = canvas.box(other)
        is_larger = math.prod(rect_of(host)[2:]) > 3 * math.prod(rect_of(box)[2:])
        if (
            is_larger
            and not encloses(host, box)
            and canvas.label(other)
            and "text" not in canvas[other]
        ):
            return other
    return None


def _is_node(canvas: Canvas, key: str, joined: set[str | None]) -> bool:
    """Whether a shape is a node of its own, and not a part of another or an annotation."""
    element = canvas[key]
    if key in joined or element["type"] in FRAMES:
        return True
    if element["type"] == "text" or "points" in element or _badge_on(canvas, key):
        return False
    if canvas.label(key) or any(canvas.words(inner) for inner in canvas.inside(key)):
        return True
    return not element["groupIds"] and not container_of(canvas, key)


def apply_theme(
    canvas: Canvas,
    theme_name: str,
    names: Sequence[str] | None = None,
    style: Literal["clean", "sketch"] | None = None,
) -> list[str]:
    """Give each item the theme's version of its colour; without `names`, the background too."""
    try:
        theme = built_in_theme(theme_name)
    except DiagramError:
        message = f'no theme "{theme_name[:60]}"; there are {", ".join(THEMES)}'
        raise CanvasError("invalid_arguments", message) from None
    keys = [key for key in canvas.items() if not canvas[key].get("locked")]
    if names is None:
        canvas.background = theme.canvas
    else:
        keys = list(dict.fromkeys(map(canvas.editable, names)))
    builder = SceneBuilder(theme, canvas.fonts, sketch=style == "sketch")
    moves: Moves = {}
    loose, plain = unbound_connectors(canvas) if style else [], Item()
    has_blue = any(hue_of(canvas, key) == "blue" for key in canvas.shapes())
    for key in keys:
        element, hue = canvas[key], hue_of(canvas, key)
        is_shape = element["type"] in SHAPES
        if not hue and is_shape and not has_contents(canvas, key):
            # Linework's own grey means something; a person's black is just the pen's default.
            # It turns blue only where that would not make it look like shapes coloured on purpose.
            usual = "amber" if element["type"] == "diamond" else "gray" if has_blue else "blue"
            hue = "gray" if canvas.tag(key) else usual
        repaint(canvas, key, builder, plain, hue)
        if style and _restyle(canvas, key, builder):
            moves[key] = None
    if moves:
        follow(canvas, moves, loose)
    return keys


def _restyle(canvas: Canvas, key: str, builder: SceneBuilder) -> bool:
    """Returns whether the new lettering made the item grow."""
    before = canvas.box(key)
    for each in key, *canvas.followers(key):
        if canvas[each]["type"] == "text":
            if canvas[each]["fontFamily"] != builder.font:
                canvas.set(each, fontFamily=builder.font, lineHeight=canvas[each]["lineHeight"])
                fit(canvas, key if canvas[each] is canvas.label(key) else each)
        elif each == key or max(canvas[each]["width"], canvas[each]["height"]) > 24:
            canvas.set(each, roughness=builder.roughness)
    return canvas.box(key) != before
