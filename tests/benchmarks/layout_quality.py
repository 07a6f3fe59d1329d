"""Judge our layout of real flowcharts beside ELK's, which is given the same box sizes.

python tests/benchmarks/layout_quality.py FOLDER of flowchart-*.mmd, each with its *.json
"""

from __future__ import annotations

import statistics
import sys
from pathlib import Path

from layout_speed import elk_input, run_elk
from scenes import differences, extent, read_graph, scene_defects
from scoring import Json, scene_of, truth_of, verdict
from support.judge import judge, outline

FLOW = {"TB": (0, 1), "BT": (0, -1), "LR": (1, 0), "RL": (-1, 0)}
COLUMN, LEGIBLE = 688, 9  # px: Material's text column, and the smallest readable label
AT_MOST = {"crossings": 0.55, "bends": 0.75, "area": 0.9}  # ours over ELK's
MIN_LEGIBLE_SHARE = 0.9
MIN_FORWARD = 0.8  # folded chains and groups with a direction of their own cost some


def elk_geometry(graph: Json, layout: Json) -> Json:
    def label(item: Json, centre: list[float] | None) -> Json:
        if not (size := item["label"]) or not centre:
            return {}
        x, y = centre[0] - size["width"] / 2, centre[1] - size["height"] / 2
        return {"label_box": {"x": x, "y": y, **size}}

    boxes, titles = layout["boxes"], layout["titles"]
    return {
        "direction": graph["direction"],
        "nodes": [n | boxes[n["id"]] for n in graph["nodes"]],
        "groups": [g | boxes[g["id"]] | label(g, titles.get(g["id"])) for g in graph["groups"]],
        "edges": [
            e | {"points": route["points"]} | label(e, route.get("label"))
            for e, route in zip(graph["edges"], layout["edges"], strict=True)
            if len(route["points"]) > 1
        ],
    }


def legible_share(scores: list[Json], graphs: list[Json]) -> float:
    """The share of drawings whose node labels stay readable when scaled into the column."""
    fonts = [statistics.median(n.get("font", 16) for n in graph["nodes"]) for graph in graphs]
    shown = [
        font * min(1, COLUMN / score["width"]) for font, score in zip(fonts, scores, strict=True)
    ]
    return float(statistics.mean(size >= LEGIBLE for size in shown))


def measures(graph: Json, soft: Json) -> Json:
    """Add the picture's true extent, and how many edges advance in the direction asked for."""
    dx, dy = FLOW[graph["direction"]]
    centres = {item["id"]: outline(item).centroid for item in graph["nodes"] + graph["groups"]}
    along = {name: centre.x * dx + centre.y * dy for name, centre in centres.items()}
    forward = sum(along[edge["to"]] > along[edge["from"]] + 20 for edge in graph["edges"])
    return soft | extent(graph) | {"forward": forward}


def main(folder: Path) -> int:
    sources = sorted(folder.glob("flowchart-*.mmd"))
    graphs, ours, clean = [], [], 0
    for source in sources:
        if scene := scene_of(source):
            truth = truth_of(source)
            graph = read_graph(scene) | {"direction": truth["direction"]}
            result = judge(graph)
            found = [f"{d['kind']} {', '.join(d['items'])}" for d in result["defects"]]
            found += [*scene_defects(graph), *differences(truth, graph)]
            clean += not found
            for defect in found[:3]:
                print(f"{source.name}: {defect}")
            graphs.append(graph)
            ours.append(measures(graph, result["soft"]))
    if not graphs:
        return verdict({"nothing rendered": False})

    inputs = [elk_input(graph, graph["direction"]) for graph in graphs]
    layouts = run_elk(inputs)
    drawn = [elk_geometry(*pair) for pair in zip(inputs, layouts, strict=True)]
    elk = [measures(graph, judge(graph)["soft"]) for graph in drawn]

    checks = {f"{clean}/{len(sources)} clean": clean == len(sources)}
    for measure, limit in AT_MOST.items():
        if measure == "area":
            pairs = zip(ours, elk, strict=True)
            ratio = statistics.geometric_mean(a[measure] / b[measure] for a, b in pairs)
        else:
            ratio = sum(a[measure] for a in ours) / max(1, sum(b[measure] for b in elk))
        checks[f"{measure} {ratio:.2f}x ELK"] = ratio <= limit
    share, elk_share = legible_share(ours, graphs), legible_share(elk, graphs)
    checks[f"legible {share:.0%} (ELK {elk_share:.0%})"] = share >= MIN_LEGIBLE_SHARE
    forward = sum(s["forward"] for s in ours) / max(1, sum(s["forward"] for s in elk))
    checks[f"forward edges {forward:.2f}x ELK"] = forward >= MIN_FORWARD
    return verdict(checks)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
