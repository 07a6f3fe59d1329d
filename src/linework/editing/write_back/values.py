"""Translate a hand edit of one item into DiagramIR's keys and values."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from linework.editing.write_back.captions import caption_values, detail_values
from linework.editing.write_back.rewording import reworded
from linework.ir.graph.models import Edge, GraphDiagram, Group, Node, Note
from linework.ir.markup import literal, plain
from linework.notation.captions import details_of
from linework.notation.edges import ENDS
from linework.scene.composites import Composite
from linework.scene.curves import Point
from linework.scene.element_types import ALIGNMENTS, SHAPES
from linework.scene.labels import words_of

Values = dict[str, Any]
Item = Node | Group | Edge | Note


_HEADS = {end.arrowhead: name for name, end in reversed(ENDS.items())} | {"dot": "circle"}
_WORDS = ("label", "from_label", "to_label")
_ROWS = ("cells", "events")


def item_of(diagram: GraphDiagram, composite: Composite) -> Item | None:
    if not composite.is_tagged:
        return None
    notes = (
        {f"(note {n})": note for n, note in enumerate(diagram.notes, 1)}
        if composite.role == "note"
        else {}
    )
    sections: Iterable[dict[str, Any]] = diagram.nodes, diagram.groups, diagram.edges, notes
    return next((section[composite.id] for section in sections if composite.id in section), None)


def look_values(composite: Composite, aspects: Iterable[str]) -> Values:
    """The values for those aspects of its look that DiagramIR has a key for."""
    look, values = composite.look, Values()
    is_edge, is_broken = composite.main["type"] == "arrow", look["line"] not in (None, "solid")
    for aspect in aspects:
        if aspect in ("fill", "stroke", "text_color", "link", "line"):
            values[aspect] = look[aspect] or {"link": None, "line": "invisible"}.get(
                aspect, "transparent"
            )
        elif aspect == "width" and look["width"]:
            # Excalidraw draws a broken line half a pixel thicker, which the notation allows for.
            values["stroke_width"] = min(20, look["width"] + 0.5 * is_broken)
        elif aspect.endswith("Arrowhead") and is_edge and look[aspect] in _HEADS:
            values["tail" if aspect.startswith("start") else "head"] = _HEADS[look[aspect]]
        elif aspect == "textAlign" and look[aspect] in ALIGNMENTS:
            values["align"] = look[aspect]
        elif aspect == "type" and composite.role != "group" and look["type"] in SHAPES:
            is_rounded = look["type"] == "rectangle" and look["roundness"]
            values["shape"] = "rounded" if is_rounded else look["type"]
    return values


def text_values(item: Item, old: Composite, new: Composite) -> Values:
    """Each text that changed is traced to the key that held its old words."""
    now = {text["id"]: words_of(text) for text in new.texts}
    if new.main["id"] != old.main["id"] and len(new.texts) == len(old.texts):  # a copy has new ids
        now = {a["id"]: words_of(b) for a, b in zip(old.texts, new.texts, strict=True)}
    before = {text["id"]: words_of(text) for text in old.texts}
    values: Values = {}
    if (label := bound_text(new)) != (was := bound_text(old)):
        if isinstance(item, Edge):
            values |= caption_values(item, old.texts[0] if was else None, label)
        elif isinstance(item, Note):  # in the footer, it is led by what it is about
            values["text"] = reworded(
                item.text, label.removeprefix(was.removesuffix(plain(item.text)))
            )
        else:
            label = label.removeprefix(was.removesuffix(plain(item.label or "") or was))
            values["label"] = reworded(item.label or "", label)
    for text in old.texts:
        was, words = before[text["id"]], now.get(text["id"], "")
        if was == words or text.get("containerId") == old.main["id"]:
            continue
        if isinstance(item, Node | Group) and _same(details_of(item), was):
            values |= detail_values(item, words)
            continue
        if isinstance(item, Edge) and item.technology and len(old.texts) == 1:  # a message's text
            values |= caption_values(item, text, words)
            continue
        for key in _WORDS:
            is_bound = key == "label" and bound_text(old)
            if _same(getattr(item, key, None), was) and not is_bound:
                values[key] = reworded(getattr(item, key), words) or None
                break
        else:
            values |= _row_values(item, values, was, words)
    return values


def _row_values(item: Item, values: Values, was: str, words: str) -> Values:
    if not isinstance(item, Node):
        return {}
    for key in _ROWS:
        rows = list(values.get(key, getattr(item, key, ())))
        if (at := next((n for n, row in enumerate(rows) if _same(row, was)), None)) is not None:
            rows[at] = reworded(rows[at], words)
            return {key: rows}
    members = list(values.get("members", item.members))
    for is_method in False, True:  # each half of a class is one text
        half = [row for row in members if ("(" in row) == is_method]
        if half and _same(literal(" ".join(map(plain, half))), was):
            written = {plain(row): row for row in half}
            lines = filter(None, map(str.strip, words.splitlines()))
            typed = [written.get(line) or literal(line) for line in lines]
            others = [row for row in members if row not in half]
            return {"members": others + typed if is_method else typed + others}
    return {}


def _same(written: str | None, shown: str) -> bool:
    return bool(written) and "".join(plain(str(written)).split()) == "".join(shown.split())


def bound_text(composite: Composite) -> str:
    bound = (text for text in composite.texts if text.get("containerId") == composite.main["id"])
    return next(map(words_of, bound), "")


def route_values(composite: Composite, shift: Point) -> Values:
    """The sides that an arrow leaves and enters by, and a waypoint on each run between."""
    points = [(x - shift[0], y - shift[1]) for x, y in composite.points]
    corners = [
        b
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
        if _side(a, b) != _side(b, c)
    ]
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(corners)]
    is_square = all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 2 for a, b in pairwise(points))
    via = middles if is_square else points[1:-1]
    start, end = sides_of(composite)
    waypoints = [[round(x), round(y)] for x, y in via[:32]]
    return {"from_port": start, "to_port": end, "via": waypoints or None}


def sides_of(arrow: Composite) -> tuple[str, str]:
    """The sides of their nodes by which an arrow leaves and enters."""
    points = arrow.points
    return _side(points[0], points[1]), _side(points[-1], points[-2])


def _side(start: Point, end: Point) -> str:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "bottom" if dy > 0 else "top"
