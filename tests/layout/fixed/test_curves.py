import math
from itertools import pairwise

import pytest
from shapely import LineString, Point
from support.placed import defects, scattered

from linework.layout.fixed import curved, flattened, lay_out_pinned
from linework.layout.graph import Edge, Graph, Node


def pair(edge):
    graph = Graph(
        [Node("a", (120, 48), position=(0, 0)), Node("b", (120, 48), position=(260, 220))]
    )
    graph.edges = [edge]
    return curved(graph, lay_out_pinned(graph)).routes[0]


@pytest.mark.parametrize("seed", range(16))
def test_curves_touch_nothing_and_carry_their_label_on_the_middle_point(seed):
    graph = scattered(seed, 12, 16, groups=seed % 2)
    layout = curved(graph, lay_out_pinned(graph))
    assert defects(graph, layout, flattened) == []
    for edge, route in zip(graph.edges, layout.routes, strict=True):
        assert len(route.points) % 2
        assert route.label == (edge.label and route.points[len(route.points) // 2])


def test_a_step_becomes_a_gentle_curve_of_few_points():
    route = pair(Edge("a", "b", source_port="bottom", target_port="top"))
    headings = [math.atan2(q[1] - p[1], q[0] - p[0]) for p, q in pairwise(flattened(route.points))]
    assert max(abs(a - b) for a, b in pairwise(headings)) < math.radians(15)
    assert abs(headings[-1] - math.pi / 2) < math.radians(20)
    assert len(route.points) <= 15


def test_a_curve_keeps_to_its_waypoint():
    route = pair(Edge("a", "b", via=((320, 24),)))
    assert LineString(flattened(route.points)).distance(Point(320, 24)) < 7
