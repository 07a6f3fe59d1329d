"""Score drawings made from photos against BPMN annotations, such as hdBPMN's.

    PYTHONPATH=tests python tests/benchmarks/photos.py ANNOTATIONS READINGS

For each NAME.bpmn, READINGS holds the NAME.csv that a model wrote without seeing it. That is
converted as `import_drawing` does, and the drawing is scored.

A shape is found if one of its kind was read at its place: with both sets of boxes stretched to the
same extent, they overlap by half of their union. A connection is found if an arrow is bound to both
its ends, the right way round. Words are right if they are equal but for case, spaces and marks.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from shapely import box, total_bounds
from support.traced import defects, joins, tagged, traced, words

KINDS = {
    "Event": "ellipse", "Gateway": "diamond", "ask": "rectangle", "subProcess": "rectangle",
    "Reference": "drawn", "participant": "group", "lane": "group",
}  # fmt: skip


def annotated(path):
    """Shapes as id -> (kind, box, name), and connections as (source, target, name)."""
    root = ElementTree.parse(path).getroot()
    by_id = {each.get("id"): each for each in root.iter()}
    parents = {child: parent for parent in root.iter() for child in parent}
    shapes, connections = {}, []
    for drawn in root.iterfind(".//{*}BPMNShape"):
        item, bounds = by_id[drawn.get("bpmnElement")], drawn.find("{*}Bounds")
        kind = next((kind for end, kind in KINDS.items() if item.tag.endswith(end)), "other")
        place = [float(bounds.get(name)) for name in ("x", "y", "width", "height")]
        shapes[item.get("id")] = kind, place, item.get("name", "")
    for drawn in root.iterfind(".//{*}BPMNEdge"):
        item = by_id[drawn.get("bpmnElement")]
        ends = [item.get(end) or item.findtext("{*}" + end) for end in ("sourceRef", "targetRef")]
        # A data association names only its data. Its other end is the task that it is written in.
        ends = [end if end in shapes else parents[item].get("id") for end in ends]
        connections.append((*ends, item.get("name", "")))
    return shapes, connections


def read(result):
    shapes, said = {}, words(result.scene)
    for element, tag in tagged(result.scene, "node", "group"):
        kind = "drawn" if element["strokeColor"] == "transparent" else element["type"]
        place = result.sketch.pieces[tag["id"]].row.box
        shapes[tag["id"]] = "group" if tag["role"] == "group" else kind, place, said.get(tag["id"])
    labels = [said.get(tag["id"]) for _, tag in tagged(result.scene, "edge")]
    return shapes, [(*ends, label) for ends, label in zip(joins(result.scene), labels, strict=True)]


def stretched(shapes):
    boxes = {key: box(x, y, x + w, y + h) for key, (_, (x, y, w, h), _) in shapes.items()}
    left, top, right, bottom = total_bounds(list(boxes.values()))
    corner, extent = (left, top) * 2, (right - left, bottom - top) * 2
    return {
        key: box(
            *((at - low) / size for at, low, size in zip(b.bounds, corner, extent, strict=True))
        )
        for key, b in boxes.items()
    }


def match(ours, theirs):
    pairs = [
        (a.intersection(b).area / a.union(b).area, our, their)
        for our, a in stretched(ours).items()
        for their, b in stretched(theirs).items()
        if ours[our][0] == theirs[their][0]
    ]
    matched = {}
    for overlap, our, their in sorted(pairs, reverse=True):
        if overlap >= 0.5 and our not in matched and their not in matched.values():
            matched[our] = their
    return matched


def letters(text):
    """A leading X is a gateway's sign."""
    return re.sub(r"\W", "", re.sub(r"^X\b", "", text or "").casefold())


def score(annotation, reading):
    result = traced(reading.read_text("utf-8"))
    (their_shapes, their_links), (our_shapes, our_links) = annotated(annotation), read(result)
    matched = match(our_shapes, their_shapes)
    ours = [(matched.get(source), matched.get(target), name) for source, target, name in our_links]
    found = Counter(link[:2] for link in ours) & Counter(link[:2] for link in their_links)
    said = {matched.get(key): shape[2] for key, shape in our_shapes.items()}
    said |= {link[:2]: link[2] for link in ours}
    named = {key: shape[2] for key, shape in their_shapes.items()}
    named |= {link[:2]: link[2] for link in their_links}
    wrong = [
        (said.get(k), name) for k, name in named.items() if letters(said.get(k)) != letters(name)
    ]
    for ours_says, theirs_says in wrong:
        print(f"  {annotation.stem}: read {ours_says!r}, annotated {theirs_says!r}")
    return {
        "shapes": len(their_shapes),
        "shapes found": len(matched),
        "shapes extra": len(our_shapes) - len(matched),
        "connections": len(their_links),
        "connections found": found.total(),
        "connections extra": len(ours) - found.total(),
        "labels": sum(map(bool, named.values())),
        "labels wrong": sum(bool(name) for _, name in wrong),
        "hard defects": len(defects(result.scene)),
        "diagnostics": len(result.diagnostics),
    }


if __name__ == "__main__":
    annotations, readings = map(Path, sys.argv[1:])
    totals = Counter()
    for path in sorted(annotations.glob("*.bpmn")):
        totals.update(figures := score(path, readings / f"{path.stem}.csv"))
        print(path.stem, figures)
    print("all", dict(totals))
