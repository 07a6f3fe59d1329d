"""Room is saved where that also reads better, and not at the price of symmetry."""

from support.layouts import defects

from linework.layout import lay_out
from linework.layout.graph import Edge, Graph, Node


def drawn(links, *, diamonds="", labels=None, heads=(0, 12)):
    pairs = links.split()
    nodes = [
        Node(name, (120, 80), outline="diamond") if name in diamonds else Node(name, (120, 44))
        for name in dict.fromkeys("".join(pairs))
    ]
    edges = [Edge(a, b, (labels or {}).get(a + b), heads=heads, look=1) for a, b in pairs]
    graph = Graph(nodes, [], edges, "down")
    layout = lay_out(graph)
    assert not defects(graph, layout)
    return layout, dict(zip(pairs, layout.routes, strict=True))


def centre(box):
    return box.x + box.width / 2, box.y + box.height / 2


def test_an_answer_that_leads_back_is_beside_its_decision():
    layout, routes = drawn("sa ab ac ad be ce de eq qa qz", diamonds="q", labels={"qa": (30, 18)})
    (x, y), (label_x, label_y) = centre(layout.boxes["q"]), routes["qa"].label
    assert label_y == y
    assert 60 < abs(label_x - x) < 110


def test_the_main_path_runs_between_two_short_branches():
    layout, _ = drawn("sa am ab ac mn no nx op pq", diamonds="n")
    x = {name: centre(box)[0] for name, box in layout.boxes.items()}
    assert x["c"] < x["m"] < x["b"]
    assert len({x[name] for name in "samnopq"}) == 1


def test_a_parent_class_is_centred_over_its_children():
    layout, _ = drawn("pa pb ac cd de", heads=(18, 0))
    p, a, b = (centre(layout.boxes[name])[0] for name in "pab")
    assert p == (a + b) / 2


def test_two_by_two_crosses_rather_than_go_round_the_drawing():
    layout, routes = drawn("ac ad bc bd")
    top, bottom = layout.boxes["a"].y, layout.boxes["c"].y + layout.boxes["c"].height
    assert all(top < y < bottom for route in routes.values() for _, y in route.points)
