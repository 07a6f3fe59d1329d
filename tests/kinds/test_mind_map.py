import random
from itertools import combinations

import pytest
from support.tagged import Drawn, shape, words

MAP = "kind: mind-map\nnodes:\n  Hub:\n    - A: [a1, a2]\n    - B\n    - C: [c1]\n    - D\n"


def test_branches_spread_to_both_sides_each_in_its_colour():
    drawn = Drawn(MAP)
    x = {name: drawn.node(name)["x"] for name in drawn.drawing.diagram.nodes}
    assert x["c1"] < x["C"] < x["Hub"] < x["A"] < x["a1"]
    color = {name: drawn.node(name)["strokeColor"] for name in x}
    assert len({color[name] for name in "ABCD"}) == 4
    assert (color["a2"], color["c1"]) == (color["A"], color["C"])
    for arrow in drawn.find(role="edge"):
        assert arrow["roundness"] and arrow["startBinding"] and not arrow["endArrowhead"]


def test_a_direction_puts_every_branch_on_that_side():
    drawn = Drawn(MAP + "direction: right")
    assert all(drawn.node(name)["x"] > drawn.node("Hub")["x"] for name in "ABCD")


def test_the_centre_is_where_the_edges_start():
    drawn = Drawn("kind: mind-map\nnodes: [a, b, hub]\nedges: [hub -> a, hub -> b]")
    assert drawn.node("b")["x"] < drawn.node("hub")["x"] < drawn.node("a")["x"]


def test_a_first_node_with_branches_stays_the_centre():
    drawn = Drawn("kind: mind-map\nnodes: [hub, a, b]\nedges: [a -> hub, hub -> b]")
    assert drawn.node("b")["x"] < drawn.node("hub")["x"] < drawn.node("a")["x"]


def test_a_cross_link_is_not_lost():
    drawn = Drawn(MAP + "edges:\n  - a1 -> c1: see also")
    assert len(drawn.find(role="edge")) == 8
    assert "notation.not_a_tree" in [found.code for found in drawn.drawing.diagnostics]


@pytest.mark.parametrize("seed", range(40))
def test_nothing_overlaps(seed):
    rng = random.Random(seed)
    count, shapes = rng.randint(1, 30), [None] * 6 + ["circle", "cloud", "diamond", "hexagon"]
    edges = []
    for n in range(1, count):
        ends = [f"n{rng.randrange(n) if rng.random() < seed / 40 else 0}", f"n{n}"]
        label = words(rng, 2) if rng.random() < 0.15 else ""
        edges.append({"from": ends[0], "to": ends[1], "label": label})
    nodes = {f"n{n}": {"label": words(rng, 4), "shape": rng.choice(shapes)} for n in range(count)}
    drawn = Drawn({"kind": "mind-map", "nodes": nodes, "edges": edges})
    assert not drawn.warnings
    drawn.assert_texts_apart()
    for a, b in combinations(map(shape, drawn.find(role="node")), 2):
        assert a.distance(b) >= 6


def test_a_note_is_a_twig_of_its_topic():
    notes = [{"text": "Soon", "target": "Ship"}]
    drawn = Drawn({"kind": "mind-map", "edges": ["Plan -> Ship"], "notes": notes})
    assert drawn.text("Soon")["x"] > drawn.text("Ship")["x"] > drawn.text("Plan")["x"]
    assert len(drawn.find("arrow", part="pointer")) == 1
