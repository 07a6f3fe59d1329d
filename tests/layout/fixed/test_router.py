import math
import random
from itertools import combinations, pairwise

import pytest
from shapely import LineString, Point, affinity
from support.placed import defects, outline_of, scattered

from linework.layout.fixed import Field, Shape, lay_out_pinned, route_edges
from linework.layout.graph import Edge, Graph, Group, Node, Rect


def routed(places, edges, **options):
    graph = Graph(
        [Node(n, (120, 48), position=at) for n, at in places.items()], [], edges, **options
    )
    layout = lay_out_pinned(graph)
    assert defects(graph, layout) == []
    assert layout.unmet == []
    return layout.routes


@pytest.mark.parametrize("seed", range(24))
def test_random_diagrams_have_no_defect(seed):
    graph = scattered(seed, 12, 18, groups=seed % 2, jitter=40 if seed % 3 else 0)
    layout = lay_out_pinned(graph)
    assert defects(graph, layout) == []
    assert all(layout.boxes[node.id][:2] == node.position for node in graph.nodes)
    assert layout.unmet == []


def test_the_same_graph_gives_the_same_routes():
    assert lay_out_pinned(scattered(1, 16, 30)) == lay_out_pinned(scattered(1, 16, 30))


def test_a_large_diagram_has_no_defect():
    graph = scattered(1, 300, 600)
    assert defects(graph, lay_out_pinned(graph)) == []


def test_boxes_that_face_each_other_get_a_straight_line():
    [route] = routed({"a": (0, 0), "b": (70, 200)}, [Edge("a", "b")])
    assert route.points == [(95, 48), (95, 200)]


def test_a_box_in_the_way_is_passed_with_two_bends():
    [route] = routed({"a": (0, 0), "b": (200, 0), "c": (400, 0)}, [Edge("a", "c")])
    assert len(route.points) == 4


def test_a_narrow_gap_is_found():
    wall = {f"w{k}": (k * 124 + 16 * (k >= 0), 150) for k in range(-6, 6)}
    [route] = routed({"a": (-40, 0), "b": (-40, 300), **wall}, [Edge("a", "b")])
    assert LineString(route.points).length < 400


def test_a_fan_is_symmetric_and_does_not_cross():
    children = {f"c{k}": (k * 150, 160) for k in range(5)}
    routes = routed({"p": (300, 0), **children}, [Edge("p", c) for c in children], direction="down")
    assert [[(720 - x, y) for x, y in r.points] for r in routes] == [r.points for r in routes][::-1]
    lines = [LineString(route.points) for route in routes]
    assert not any(a.intersects(b) for a, b in combinations(lines, 2))


def test_edges_that_share_a_way_run_apart_without_crossing():
    edges = [Edge("a", "b", source_port="bottom", target_port="top") for _ in range(3)]
    edges.append(Edge("b", "a", source_port="top", target_port="bottom"))
    lines = [LineString(route.points) for route in routed({"a": (0, 0), "b": (300, 200)}, edges)]
    assert min(a.distance(b) for a, b in combinations(lines, 2)) >= 13


@pytest.mark.parametrize("target", ["a", "b"])
@pytest.mark.parametrize("first", ["top", "right", "bottom", "left"])
@pytest.mark.parametrize("second", ["top", "right", "bottom", "left"])
def test_wished_sides_are_used_with_room_for_the_arrowhead(target, first, second):
    places = {"a": (0, 0), "b": (250, 90)}
    [route] = routed(places, [Edge("a", target, source_port=first, target_port=second)])
    for name, side, (x, y) in ("a", first, route.points[0]), (target, second, route.points[-1]):
        left, top = places[name]
        assert {"top": y - top, "bottom": y - top - 48, "left": x - left, "right": x - left - 120}[
            side
        ] == 0
    assert math.dist(*route.points[-2:]) >= 18


@pytest.mark.parametrize("seed", range(10))
def test_waypoints_are_passed_in_order(seed):
    rng = random.Random(seed)
    via = tuple((100 * k + rng.randint(0, 60), rng.randint(100, 300)) for k in range(3))
    [route] = routed({"a": (0, 0), "b": (300, 400)}, [Edge("a", "b", via=via)])
    line = LineString(route.points)
    assert all(line.distance(Point(point)) == 0 for point in via)
    assert sorted(via, key=lambda point: line.project(Point(point))) == list(via)


def test_loops_and_their_labels_keep_apart():
    routed({"a": (0, 0), "b": (160, 0)}, [Edge("a", "a", (50, 18)) for _ in range(4)])


def test_a_label_too_long_for_the_gap_takes_its_edge_round():
    [route] = routed({"a": (0, 0), "b": (160, 0)}, [Edge("a", "b", (90, 18))])
    assert len(route.points) == 4


def test_labels_of_opposite_edges_get_room():
    routes = routed(
        {"a": (0, 0), "b": (0, 170)}, [Edge("a", "b", (60, 18)), Edge("b", "a", (60, 18))]
    )
    assert [len(route.points) for route in routes] == [2, 2]


def test_end_labels_sit_beside_their_ends():
    edge = Edge("a", "b", (40, 18), source_label=(14, 16), target_label=(30, 16))
    [route] = routed({"a": (0, 0), "b": (0, 200)}, [edge])
    assert math.dist(route.source_label, route.points[0]) < 30
    assert math.dist(route.target_label, route.points[-1]) < 35


def test_edges_may_end_on_a_group_from_outside_or_inside():
    nodes = [Node("a", (120, 48), "g", position=(0, 0)), Node("b", (120, 48), position=(300, 100))]
    edges = [Edge("b", "g"), Edge("a", "g"), Edge("g", "a"), Edge("g", "g")]
    graph = Graph(nodes, [Group("g", title=(60, 18))], edges)
    layout = lay_out_pinned(graph)
    assert defects(graph, layout) == []
    frame = outline_of(layout.boxes["g"])
    inside = [frame.covers(LineString(route.points)) for route in layout.routes]
    assert inside == [False, True, True, False]


def test_a_line_that_is_already_there_is_not_followed():
    shapes = {"a": Shape(Rect(0, 0, 120, 48)), "b": Shape(Rect(0, 200, 120, 48))}
    field = Field()
    field.add_line([(60, 48), (60, 200)])
    [route] = route_edges(field, shapes, [Edge("a", "b")])
    assert len(route.points) == 2
    assert abs(route.points[0][0] - 60) >= 10


@pytest.mark.parametrize("outline", ["rectangle", "diamond", "ellipse"])
def test_an_edge_meets_the_outline_of_a_rotated_shape(outline):
    rect = Rect(0, 0, 160, 60)
    shapes = {"a": Shape(rect, outline, angle=0.6), "b": Shape(Rect(300, 200, 120, 48))}
    for route in route_edges(Field(), shapes, [Edge("a", "b")] * 3):
        turned = affinity.rotate(outline_of(rect, outline), 0.6, use_radians=True)
        assert turned.exterior.distance(Point(route.points[0])) < 0.3
        assert all(p[0] == q[0] or p[1] == q[1] for p, q in pairwise(route.points))


@pytest.mark.parametrize("seed", range(30))
def test_heaped_and_tiny_boxes_still_get_their_edges(seed):
    rng = random.Random(seed)
    sizes, places = [1, 8, 40, 120], [0, 0, 8, 40, 120, 90_000]
    nodes = [
        Node(
            str(k),
            (rng.choice(sizes), rng.choice(sizes)),
            outline=rng.choice(["rectangle", "diamond"]),
            position=(rng.choice(places), rng.choice(places)),
        )
        for k in range(4)
    ]
    edges = [Edge(*rng.choices("0123", k=2), rng.choice([None, (40, 18)])) for _ in range(4)]
    layout = lay_out_pinned(Graph(nodes, [], edges))
    assert all(len(route.points) >= 2 for route in layout.routes)
    assert not [
        d for d in defects(Graph(nodes, [], edges), layout) if d[0] in ("slanted", "detached")
    ]
