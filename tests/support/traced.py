"""Look at a scene that was traced from CSV: its shapes, its links and its defects."""

from shapely import Point
from support.judge import judge, outline

from linework.editing.tracing import trace
from linework.languages.csv import read_table
from linework.scene import label_centre
from linework.source import Options


def traced(text, **options):
    return trace(read_table(text, headed=True), Options(**options))


def tagged(scene, *roles):
    tags = ((each, each.get("customData", {}).get("linework", {})) for each in scene.elements)
    return [(each, tag) for each, tag in tags if tag.get("role") in roles]


def words(scene):
    """By item: its label, then its caption."""
    found = {}
    for element, tag in tagged(scene, "node-text", "group-text", "edge-text", "part"):
        if element["type"] == "text":
            found[tag["id"]] = f"{found.get(tag['id'], '')} {element['originalText']}".strip()
    return found


def joins(scene):
    """The ids of the two elements that each arrow is bound to."""
    return [
        tuple((arrow[end] or {}).get("elementId") for end in ("startBinding", "endBinding"))
        for arrow, _ in tagged(scene, "edge")
    ]


def defects(scene):
    """By the judge of laid-out graphs, to which a caption is one more node."""
    labels = {each.get("containerId"): each for each in scene.elements}
    parents = {tag["id"]: tag["parent"] for _, tag in tagged(scene, "node")}
    nodes = [
        _box(each) | {"id": each["id"], "group": tag["parent"], "shape": each["type"]}
        for each, tag in tagged(scene, "node")
    ] + [
        _box(each) | {"id": each["id"], "group": parents[tag["id"]]}
        for each, tag in tagged(scene, "part")
        if each["type"] == "text"
    ]
    groups = [
        _box(each) | {"id": each["id"], "parent": tag["parent"]}
        | ({"label_box": _box(labels[each["id"]])} if each["id"] in labels else {})
        for each, tag in tagged(scene, "group")
    ]  # fmt: skip
    edges = []
    for (arrow, _), (source, target) in zip(tagged(scene, "edge"), joins(scene), strict=True):
        points = [[arrow["x"] + x, arrow["y"] + y] for x, y in arrow["points"]]
        edges.append({"from": source, "to": target, "points": points})
        if label := labels.get(arrow["id"]):
            x, y = label_centre(arrow)
            corner = {"x": x - label["width"] / 2, "y": y - label["height"] / 2}
            edges[-1]["label_box"] = _box(label) | corner
    found = judge({"nodes": nodes, "groups": groups, "edges": edges})["defects"]
    # An edge goes on into the invisible box of a person, as far as the figure.
    bare = {each["id"] for each, _ in tagged(scene, "node") if each["strokeColor"] == "transparent"}
    reached = {
        (f"edge {i} ({edge['from']} -> {edge['to']})", node["id"])
        for i, edge in enumerate(edges)
        for node in nodes
        for end, tip in (("from", edge["points"][0]), ("to", edge["points"][-1]))
        if edge[end] == node["id"] and node["id"] in bare and outline(node).contains(Point(tip))
    }
    return [d for d in found if d["kind"] != "edge_detached" or tuple(d["items"]) not in reached]


def _box(element):
    return {name: element[name] for name in ("x", "y", "width", "height")}
