"""Read a generated Excalidraw scene back as a graph, by its tags."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from scoring import Json
from shapely import LineString, total_bounds, union_all
from support.judge import outline

MIN_NODE_GAP = 29.5  # ELK is given 30
MIN_GLYPH_WIDTH = 0.25  # em, on average: no font sets a line narrower


def _box(element: Json) -> Json:
    return {key: element[key] for key in ("x", "y", "width", "height")}


def _undersized(text: Json) -> bool:
    lines, size = text["text"].split("\n"), text["fontSize"]
    narrow = text["width"] < max(map(len, lines)) * size * MIN_GLYPH_WIDTH - size
    return bool(narrow or text["height"] < len(lines) * size)


def _label(texts: list[Json]) -> Json:
    if not texts:
        return {"label": ""}
    x0, y0, x1, y1 = union_all([outline(text) for text in texts]).bounds
    return {
        "undersized": any(_undersized(text) for text in texts),
        "label": " ".join(text["text"] for text in texts),
        "label_box": {"x": x0, "y": y0, "width": x1 - x0, "height": y1 - y0},
        "font": max(text["fontSize"] for text in texts),
    }


def _where_drawn(text: Json, points: list[list[float]]) -> Json:
    """Excalidraw centres a bound label on the arrow's middle point or middle segment."""
    (ax, ay), (bx, by) = points[(len(points) - 1) // 2], points[len(points) // 2]
    return text | {"x": (ax + bx - text["width"]) / 2, "y": (ay + by - text["height"]) / 2}


def read_graph(scene: Json) -> Json:
    """Return the geometry that judge.py takes, with each item's text added."""
    tagged: dict[str, list[tuple[Json, Json]]] = defaultdict(list)
    texts: dict[tuple[str, str], list[Json]] = defaultdict(list)
    item_of: dict[str, str] = {}
    for element in scene["elements"]:
        tag = (element.get("customData") or {}).get("linework")
        if tag and not element.get("isDeleted"):
            tagged[tag["role"]].append((element, tag))
            item_of[element["id"]] = tag["id"]
            if element["type"] == "text":
                texts[tag["role"], tag["id"]].append(element)
    nodes = [
        {"id": tag["id"], "group": tag.get("parent"), **_box(element)}
        | {"shape": element["type"] if element["type"] in ("diamond", "ellipse") else "rectangle"}
        | _label(texts["node-text", tag["id"]])
        for element, tag in tagged["node"]
    ]
    groups = [
        {"id": tag["id"], "parent": tag.get("parent"), **_box(element)}
        | _label(texts["group-text", tag["id"]])
        for element, tag in tagged["group"]
    ]
    edges = []
    for element, tag in tagged["edge"]:
        points = [[element["x"] + x, element["y"] + y] for x, y in element["points"]]
        own = [
            _where_drawn(text, points) if text.get("containerId") == element["id"] else text
            for text in texts["edge-text", tag["id"]]
        ]
        ends = [(element.get(end) or {}).get("elementId") for end in ("startBinding", "endBinding")]
        bound = [item_of.get(end or "") for end in ends] == [tag["from"], tag["to"]]
        edges.append(
            {"from": tag["from"], "to": tag["to"], "points": points, "bound": bound} | _label(own)
        )
    parts = [outline(element) for element, _ in tagged["part"] if "points" not in element]
    return {"nodes": nodes, "groups": groups, "edges": edges, "parts": parts}


def extent(graph: Json) -> Json:
    """The width and area of the whole picture, decorations included."""
    boxes = graph["nodes"] + graph["groups"]
    boxes = boxes + [edge["label_box"] for edge in graph["edges"] if "label_box" in edge]
    lines = [LineString(edge["points"]) for edge in graph["edges"]]
    x0, y0, x1, y1 = total_bounds([*map(outline, boxes), *lines, *graph.get("parts", [])])
    return {"width": float(x1 - x0), "area": float((x1 - x0) * (y1 - y0))}


def scene_defects(graph: Json) -> Iterator[str]:
    """Yield the defects of an orthogonal, editable drawing that judge.py does not look for."""
    shapes = {node["id"]: outline(node) for node in graph["nodes"]}
    for node in graph["nodes"]:
        text = node.get("label_box")
        if text and not shapes[node["id"]].buffer(2).covers(outline(text)):
            yield f"text_overflow {node['id']}"
    for group in graph["groups"]:
        if "label_box" in group and not outline(group).buffer(1).covers(
            outline(group["label_box"])
        ):
            yield f"title_overflow {group['id']}"
    for (a, first), (b, second) in combinations(shapes.items(), 2):
        if first.distance(second) < MIN_NODE_GAP:
            yield f"cramped {a}, {b}"
    for item in graph["nodes"] + graph["groups"] + graph["edges"]:
        if item.get("undersized"):
            yield f"text_box_too_small {item['label']!r}"
    for a, b in combinations(graph["edges"], 2):
        same_ends = {a["from"], a["to"]} == {b["from"], b["to"]}
        if same_ends and LineString(a["points"]).hausdorff_distance(LineString(b["points"])) < 4:
            yield f"same_route {a['from']} -> {a['to']}"
    for edge in graph["edges"]:
        name, line = f"{edge['from']} -> {edge['to']}", LineString(edge["points"])
        if not edge["bound"]:
            yield f"unbound {name}"
        if any(min(abs(p[0] - q[0]), abs(p[1] - q[1])) > 0.6 for p, q in pairwise(edge["points"])):
            yield f"slanted {name}"
        ends = [shapes[end] for end in (edge["from"], edge["to"]) if end in shapes]
        if any(line.intersects(shape.buffer(-12)) for shape in ends):
            yield f"edge_through_own_node {name}"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def differences(truth: Json, graph: Json) -> Iterator[str]:
    """Yield what the drawing lost or invented, against Mermaid's own reading of the source.

    Ids that Mermaid makes up (pseudo-states, untitled ids of subgraphs) match any other id.
    """
    named = {item["id"] for item in truth["nodes"] + truth["groups"] if not item.get("unnamed")}

    def name(item_id: str | None) -> str | None:
        return item_id if item_id is None or item_id in named else "*"

    def keyed(side: Json) -> Iterator[tuple[tuple[str | None, ...], str]]:
        for item in side["nodes"] + side["groups"]:
            parent = item.get("group") or item.get("parent")
            yield ("item", name(item["id"]), name(parent)), _letters(item.get("label", ""))
        for edge in side["edges"]:
            if not edge.get("invisible"):
                yield (
                    ("edge", name(edge["from"]), name(edge["to"])),
                    _letters(edge.get("label", "")),
                )

    wanted, drawn = list(keyed(truth)), list(keyed(graph))
    wanted_keys, drawn_keys = (Counter(key for key, _ in side) for side in (wanted, drawn))
    yield from (f"missing {key}" for key in wanted_keys - drawn_keys)
    yield from (f"extra {key}" for key in drawn_keys - wanted_keys)
    # Only a flowchart shows the label alone; the others add numbers, members or multiplicities.
    exact = truth["type"] == "flowchart" and not truth.get("partial_labels")
    for key, label in wanted:
        texts = [text for k, text in drawn if k == key]
        # Mermaid takes the last letter of `--goes to-->` for an arrowhead. Keeping it is right.
        right = label, f"{label}o", f"{label}x"
        if texts and not any(text in right if exact else label in text for text in texts):
            yield f"text of {key} should be {label!r}"

    text_of = {node["id"]: _letters(node["label"]) for node in graph["nodes"]}
    for node in truth["nodes"]:
        members = node.get("members", []) + [row["name"] for row in node.get("attributes", [])]
        for member in members:
            if any(
                word not in text_of.get(node["id"], "") for word in re.findall(r"[^\W_]+", member)
            ):
                yield f"{node['id']} lacks its member {member!r}"
    if truth["type"] == "sequence":
        downward = sorted(graph["edges"], key=lambda edge: edge["points"][0][1])
        if [(e["from"], e["to"]) for e in downward] != [
            (e["from"], e["to"]) for e in truth["edges"]
        ]:
            yield "messages are out of order"
    for a, b in combinations(graph["nodes"], 2):
        if outline(a).buffer(-1).intersects(outline(b)):
            yield f"{a['id']} overlaps {b['id']}"
