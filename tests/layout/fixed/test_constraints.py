import random
from dataclasses import replace

import pytest
from support import layouts
from support.judge import judge
from support.placed import defects, scattered

from linework.layout import lay_out
from linework.layout.fixed import apply_constraints, lay_out_pinned
from linework.layout.fixed.geometry import SIDES
from linework.layout.graph import Edge, Graph, Group, Node


def laid_out(seed, **options):
    """A graph without pins, and a clean layout of it."""
    graph = scattered(seed, 12, 14, **options)
    layout = lay_out_pinned(graph)
    graph.nodes = [replace(node, position=None) for node in graph.nodes]
    return graph, layout


def test_without_wishes_nothing_changes():
    graph, layout = laid_out(0, groups=True)
    assert apply_constraints(graph, layout) == layout


def test_one_pin_moves_the_whole_drawing():
    graph, layout = laid_out(1, groups=True)
    x, y, *_ = layout.boxes["n5"]
    graph.nodes[5].position = x - 1000, y + 70
    result = apply_constraints(graph, layout)
    for old, new in (layout.boxes, result.boxes), (layout.titles, result.titles):
        assert new == {name: (r.x - 1000, r.y + 70, *r[2:]) for name, r in old.items()}
    for old, new in zip(layout.routes, result.routes, strict=True):
        assert new.points == [(x - 1000, y + 70) for x, y in old.points]


def test_a_wished_side_reroutes_only_its_edge():
    graph, layout = laid_out(2)
    (x0, y0), (x1, y1) = layout.routes[0].points[:2]
    graph.edges[0].source_port = "top" if x0 != x1 or y1 > y0 else "bottom"
    result = apply_constraints(graph, layout)
    assert result.routes[0] != layout.routes[0]
    assert result.routes[1:] == layout.routes[1:]
    assert defects(graph, result) == []


@pytest.mark.parametrize("seed", range(30))
def test_the_rest_makes_room_for_pins(seed):
    graph, layout = laid_out(seed, groups=seed % 2)
    rng = random.Random(seed)
    pinned = rng.sample(graph.nodes, 3)
    for node, cell in zip(pinned, rng.sample(range(12), 3), strict=True):
        node.position = cell % 4 * 220, cell // 4 * 170
    result = apply_constraints(graph, layout)
    assert all(result.boxes[node.id][:2] == node.position for node in pinned)
    assert defects(graph, result) == [] or (graph.groups and result.unmet)


def test_pins_that_contradict_each_other_are_kept_and_reported():
    places = {"a": (0, 0), "b": (400, 0), "stranger": (200, 0), "c": (0, 200), "d": (20, 210)}
    nodes = [Node(n, (100, 40), "g" if n in "ab" else None, position=p) for n, p in places.items()]
    layout = lay_out_pinned(Graph(nodes, [Group("g")], [Edge("a", "b", via=((250, 20),))]))
    assert {name: layout.boxes[name][:2] for name in places} == places
    assert layout.unmet == [
        ("stranger", 'its position is inside "g", a group that it is not in'),
        ("d", 'its position makes it overlap "c"'),
        (0, "the waypoint [250, 20] is on a node or a title"),
    ]


def test_a_port_that_is_walled_in_is_given_up_and_reported():
    places = {"a": (0, 0), "wall": (100, 0), "b": (0, 200)}
    nodes = [Node(name, (100, 40), position=at) for name, at in places.items()]
    graph = Graph(nodes, [], [Edge("a", "b", source_port="right")])
    layout = lay_out_pinned(graph)
    assert layout.unmet == [(0, "its ports leave it no clear way, so it takes other sides")]
    assert not defects(graph, layout)


def test_ports_that_face_each_other_closely_are_not_reported():
    nodes = [Node("a", (100, 40), position=(0, 0)), Node("b", (100, 40), position=(116, 0))]
    edge = Edge("a", "b", source_port="right", target_port="left")
    layout = lay_out_pinned(Graph(nodes, [], [edge]))
    assert (layout.routes[0].points, layout.unmet) == ([(100, 20), (116, 20)], [])


def test_a_layered_drawing_makes_room_for_ports_and_has_no_defect():
    wishes = denied = 0
    for seed in range(120):
        graph, rng = layouts.random_graph(seed, most=10), random.Random(seed)
        for edge in graph.edges:
            edge.source_port, edge.target_port = rng.choices((*SIDES, *[None] * 12), k=2)
            wishes += bool(edge.source_port or edge.target_port)
        layout = lay_out(graph)
        assert not layouts.defects(graph, layout), f"seed {seed}"
        denied += sum("ports" in reason for _, reason in layout.unmet)
    assert denied < 0.04 * wishes


def test_lanes_get_one_length():
    places = {"a": ("top", (0, 0)), "b": ("low", (100, 200)), "c": ("low", (400, 200))}
    nodes = [Node(name, (100, 40), lane, position=at) for name, (lane, at) in places.items()]
    lanes = [Group(name, title=(50, 18), lane=True) for name in ("top", "low")]
    layout = lay_out_pinned(Graph(nodes, lanes))
    assert layout.boxes["top"][::2] == layout.boxes["low"][::2]
    assert layout.titles["top"].x == layout.titles["low"].x


@pytest.mark.parametrize("seed", range(30))
def test_a_layered_drawing_takes_pins_or_says_why_not(seed):
    graph, rng = layouts.random_graph(seed), random.Random(seed)
    pinned = rng.sample(graph.nodes, min(2, len(graph.nodes)))
    for node, cell in zip(pinned, rng.sample(range(9), 2), strict=False):
        node.position = cell % 3 * 300, cell // 3 * 220
    result = lay_out(graph)
    assert all(result.boxes[node.id][:2] == node.position for node in pinned)
    assert judge(layouts.geometry(graph, result))["defects"] == [] or result.unmet


def test_past_its_budget_the_router_still_joins_every_edge_and_says_so(monkeypatch):
    monkeypatch.setattr("linework.layout.fixed.field.MAX_EFFORT", 100_000)
    graph = scattered(3, 60, 150, reach=9)
    graph.edges[0] = replace(graph.edges[0], source_port="top", target_port="left")
    layout = lay_out_pinned(graph)
    assert [reason for _, reason in layout.unmet] == [
        "there are too many edges to find each a clear way"
    ]
    faults = {fault[0] for fault in defects(graph, layout)}
    assert not faults & {"detached", "slanted", "label off its line"}
    assert layout == lay_out_pinned(graph)
