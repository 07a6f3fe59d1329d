import random
from itertools import pairwise

import pytest
from shapely import LineString, Point, box
from support.diagrams import WORDS, drawn, elements, faults

from linework.scene.tags import tag_of

ICONS = ["aws/s3", "aws/users", "logos/kafka", "k8s/pod", "server"]


def area(element):
    x, y = element["x"], element["y"]
    return box(x, y, x + element["width"], y + element["height"])


def parts(drawing, kind):
    found = {}
    for element in drawing.scene.elements:
        if element["type"] == kind and tag_of(element)["role"] in ("part", "node-text"):
            found.setdefault(tag_of(element)["id"], []).append(area(element))
    return found


def cloud(seed):
    rng = random.Random(seed)
    nodes = {
        f"n{n}": {
            "label": " ".join(rng.choices(WORDS, k=rng.randint(1, 4))),
            "description": rng.choice(["", "", "standby"]),
            "icon": rng.choice(ICONS),
            "icon_position": "top",
        }
        for n in range(rng.randint(3, 10))
    }
    pairs = (rng.choices(list(nodes), k=2) for _ in range(len(nodes) + 2))
    return {
        "direction": rng.choice(["down", "right", "up", "left"]),
        "routing": rng.choice(["orthogonal"] * 4 + ["curved"]),
        "nodes": nodes,
        "groups": {"zone": {"icon": "aws/region", "nodes": rng.sample(list(nodes), 2)}},
        "edges": [{"from": a, "to": b, "label": rng.choice(["", "", "reads"])} for a, b in pairs],
    }


@pytest.mark.parametrize("seed", range(40))
def test_edges_meet_the_icon_or_stop_under_the_caption_and_cross_neither(seed):
    drawing = drawn(cloud(seed))
    assert faults(drawing) == []
    icons, captions = parts(drawing, "image"), parts(drawing, "text")
    shown = [x for name in captions for x in (*icons[name], *captions[name])]
    for arrow in elements(drawing, "edge"):
        points = [(arrow["x"] + x, arrow["y"] + y) for x, y in arrow["points"]]
        for segment in map(LineString, pairwise(points)):
            assert not any(segment.intersects(each.buffer(-1)) for each in shown)
        for key, (x, y) in ("from", points[0]), ("to", points[-1]):
            [icon], last_line = icons[tag_of(arrow)[key]], captions[tag_of(arrow)[key]][-1]
            is_under = abs(y - last_line.bounds[3]) < 4 and abs(x - icon.centroid.x) < 30
            assert is_under or icon.distance(Point(x, y)) < 10, tag_of(arrow)


def test_icons_line_up_whatever_their_captions_and_have_no_box():
    drawing = drawn("""
        direction: right
        nodes:
          a: {kind: user, icon_position: top}
          b: {label: Application Load Balancer, description: TLS, icon: aws/alb, icon_position: top}
          c: {icon: aws/s3, icon_position: top, shape: rounded}
        edges: [a -> b -> c]
    """)
    icons = parts(drawing, "image")
    assert icons["a"][0].centroid.y == icons["b"][0].centroid.y
    assert [each[0].area for each in icons.values()] == [48 * 48] * 3
    assert [node["opacity"] for node in elements(drawing, "node")] == [0, 0, 100]


@pytest.mark.parametrize("kind", ["sequence", "mind-map", "timeline", "comparison", "class"])
def test_other_kinds_draw_it_without_a_fault(kind):
    nodes = {name: {"icon": "aws/s3", "icon_position": "top"} for name in "ab"}
    drawing = drawn({"kind": kind, "nodes": nodes, "edges": ["a -> b"]})
    assert faults(drawing) == []
    captions = parts(drawing, "text")
    for name, icons in parts(drawing, "image").items():
        assert not any(icon.intersects(text) for icon in icons for text in captions[name])
    assert parts(drawing, "image").keys() == {"a", "b"}
