"""Judge whether the pictures of real flowcharts still show their structure.

python tests/benchmarks/layout_structure.py FOLDER of flowchart-*.mmd, each with its *.json

    scattered  nodes that hang from one parent alone form no row, no column and no tidy grid
    uneven     such a row or column holds shapes of one sort whose sizes differ by over a fifth
    backward   an edge of a diagram without cycles ends behind its start, and is not the one
               step that a folded flow takes to its next line
    buried     a label covers over 80% of its edge, so that the line cannot be followed
    stranded   wrapping left an emoji or a sign alone on a line, or made a tower of short lines
    hollow     a group's members span under half of its width or height
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from layout_quality import FLOW
from scenes import read_graph
from scoring import Json, scene_of, truth_of, verdict
from shapely import LineString, union_all
from support.judge import outline

LEVEL = 8  # px by which things in line may differ
MIN_CLEAR = 0.95  # the share of diagrams with no finding
Box = tuple[float, float, float, float]


def families(truth: Json, boxes: dict[str, Box]) -> Iterator[list[str]]:
    """Siblings: nodes of one group that hang from one parent alone.

    The two ways out of a decision, or of any node that labels them, may part as they like. So may
    a main path and one side branch that lies level with the parent.
    """
    nodes = {n["id"]: n for n in truth["nodes"]}
    parents = defaultdict(set)
    for edge in truth["edges"]:
        parents[edge["to"]].add(edge["from"])
    found = defaultdict(list)
    for child, (parent, *others) in parents.items():
        if child in nodes and parent in nodes and parent != child and not others:
            found[parent, nodes[child].get("group")].append(child)
    deciding = {edge["from"] for edge in truth["edges"] if edge.get("label")}
    deciding |= {name for name, item in nodes.items() if item.get("shape") == "diamond"}
    for (parent, _), children in found.items():
        across = 1 if truth["direction"] in ("TB", "BT") else 0
        aside = sum(lines([boxes[parent], boxes[child]], across) == 1 for child in children) == 1
        if len(children) > (2 if parent in deciding or aside else 1):
            yield children


def lines(boxes: list[Box], axis: int) -> int:
    """How many rows (axis 1) or columns (axis 0) the boxes need, by start, middle or end."""

    def count(share: float) -> int:
        places = sorted(box[axis] + share * box[axis + 2] for box in boxes)
        return 1 + sum(b - a > LEVEL for a, b in pairwise(places))

    return min(count(share) for share in (0, 0.5, 1))


def in_order(boxes: list[Box]) -> bool:
    rows, columns = lines(boxes, 1), lines(boxes, 0)
    grid = len(boxes) >= 4 and rows * columns < len(boxes) + min(rows, columns)
    return rows == 1 or columns == 1 or grid


def our_boxes(graph: Json) -> dict[str, Box]:
    return {n["id"]: (n["x"], n["y"], n["width"], n["height"]) for n in graph["nodes"]}


def acyclic(edges: list[Json]) -> bool:
    pairs = {(edge["from"], edge["to"]) for edge in edges}
    while pairs:
        targets = {b for _, b in pairs}
        if (rest := {(a, b) for a, b in pairs if a in targets}) == pairs:
            return False
        pairs = rest
    return True


def findings(truth: Json, graph: Json) -> Iterator[tuple[str, str]]:
    boxes, nodes = our_boxes(graph), {n["id"]: n for n in graph["nodes"]}
    written = {n["id"]: n for n in truth["nodes"]}
    for family in families(truth, boxes):
        if not in_order([boxes[name] for name in family]):
            yield "scattered", ", ".join(family)
        elif len({written[name].get("shape") for name in family}) == 1:
            across = 3 if lines([boxes[name] for name in family], 1) == 1 else 2
            sizes = [boxes[name][across] for name in family]
            if max(sizes) > 1.2 * min(sizes):
                yield "uneven", ", ".join(family)

    dx, dy = FLOW[truth["direction"]]
    edges = [e for e in graph["edges"] if e["from"] in nodes and e["to"] in nodes]
    if acyclic(truth["edges"]) and not truth["turned"]:
        ends = [
            (outline(nodes[e["from"]]).centroid, outline(nodes[e["to"]]).centroid) for e in edges
        ]
        back = [(a, b) for a, b in ends if (b.x - a.x) * dx + (b.y - a.y) * dy < -20]
        # The steps of a fold follow one another across the flow. Two that overlap are a tangle.
        spans = sorted(sorted(p.x * abs(dy) + p.y * abs(dx) for p in pair) for pair in back)
        if any(later[0] < earlier[1] - LEVEL for earlier, later in pairwise(spans)):
            yield "backward", f"{len(back)} edges"

    for edge in graph["edges"]:
        line = LineString(edge["points"])
        if (
            "label_box" in edge
            and line.intersection(outline(edge["label_box"])).length > 0.8 * line.length
        ):
            yield "buried", f"{edge['from']} -> {edge['to']}"

    for name, item in nodes.items():
        shown = item["label"].split("\n")
        typed = written.get(name, {}).get("label", "").split("\n")
        lone = any(
            len(line) < 4 and not any(map(str.isalnum, line)) and line.strip() and line not in typed
            for line in shown
        )
        tower = len(shown) >= len(typed) + 3 and max(map(len, shown)) < 16
        if len(shown) > 1 and (lone or tower):
            yield "stranded", name

    for group in graph["groups"]:
        inside = [outline(n) for n in graph["nodes"] if n["group"] == group["id"]]
        inside += [outline(g) for g in graph["groups"] if g["parent"] == group["id"]]
        if inside:
            x0, y0, x1, y1 = union_all(inside).bounds
            width = max(x1 - x0, group.get("label_box", {}).get("width", 0))
            if width + 40 < group["width"] / 2 or y1 - y0 + 70 < group["height"] / 2:
                yield "hollow", group["id"]


def main(folder: Path) -> int:
    sources = sorted(folder.glob("flowchart-*.mmd"))
    clear, in_line = 0, []
    for source in sources:
        truth, graph = truth_of(source), read_graph(scene_of(source))
        truth["turned"] = bool(re.search(r"^\s*direction ", source.read_text("utf-8"), re.M))
        found, boxes = list(findings(truth, graph)), our_boxes(graph)
        clear += not found
        for kind, where in found[:4]:
            print(f"{source.name}: {kind} {where}")
        in_line += [in_order([boxes[name] for name in names]) for names in families(truth, boxes)]
    return verdict(
        {
            f"{clear}/{len(sources)} clear": clear >= MIN_CLEAR * len(sources),
            f"siblings in line {sum(in_line)}/{len(in_line)}": sum(in_line) >= 0.97 * len(in_line),
        }
    )


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
