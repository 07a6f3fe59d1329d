"""Technology, replicas, numbered steps, classes and the legend: drawn, read aloud and compared."""

import random
from typing import get_args

import jsonschema
import pytest
import yaml
from support.tagged import Drawn, shape, words

import linework
from linework.diff.drawings import compare
from linework.ir.vocabulary import NodeKind, Shape
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram
from linework.kinds.schema import json_schema
from linework.render.viewer.outline import outline_of

SHOP = """\
numbered: true
classes:
  store: {label: Our data, kind: database, color: orange}
  fn: {icon: aws/lambda}
nodes:
  shopper: {kind: user}
  web: {technology: Django, description: Takes orders, count: 3}
  db: {class: store}
  mailer: {class: fn}
groups:
  shop: {label: Shop, technology: System, description: Sells parts, nodes: [web, db, mailer]}
edges:
  - shopper -> web: {label: orders, technology: HTTPS}
  - shopper -> db: {line: invisible}
  - web -> db: {number: 2a}
  - web -> mailer: {flow: async}
legend: true
"""
TABLES = """\
kind: er-diagram
nodes: {orders: [id PK, buyer FK, seller FK], people: [id PK]}
edges: [orders.buyer -> people.id: {kind: many-to-one}]
"""


def texts(drawn, **tag):
    return [each["originalText"] for each in drawn.find("text", **tag)]


def test_the_small_print_is_drawn_and_invisible_edges_are_not_counted():
    drawn = Drawn(SHOP)
    assert not drawn.warnings
    assert texts(drawn, id="web") == ["web", "[Django] \xd73\nTakes orders"]
    assert texts(drawn, id="shop") == ["Shop", "[System]\nSells parts"]
    assert texts(drawn, role="edge-text") == ["1 orders\n[HTTPS]", "2a", "3"]


@pytest.mark.parametrize(("count", "boxes"), [(1, 1), (2, 2), (3, 3), (500, 3)])
def test_replicas_are_a_stack_inside_the_nodes_box(count, boxes):
    drawn = Drawn({"nodes": {"a": {"count": count}}})
    seen = [each for each in drawn.find("rectangle") if each["opacity"]]
    assert len(seen) == boxes
    assert all(shape(drawn.node("a")).covers(shape(each)) for each in seen)


def test_a_class_gives_kind_shape_and_icon_unless_the_node_has_its_own():
    classes = {"a": {"kind": "decision", "icon": "server"}, "b": {"shape": "ellipse"}}
    nodes = {
        "x": {"class": "a"},
        "y": {"class": ["a", "b"]},
        "z": {"class": "b", "shape": "diamond"},
    }
    drawn = Drawn({"classes": classes, "nodes": nodes})
    assert [drawn.node(name)["type"] for name in nodes] == ["diamond", "ellipse", "diamond"]
    assert [len(drawn.find("image", id=name)) for name in nodes] == [1, 1, 0]


def test_the_legend_lists_what_is_used_or_what_is_asked_for():
    assert texts(Drawn(SHOP), part="legend") == ["User", "Our data", "Async"]
    listed = SHOP.replace("legend: true", "legend: {fn: Functions, store: , Queue: , read: Reads}")
    drawn = Drawn(listed)
    assert texts(drawn, part="legend") == ["Functions", "Our data", "Queue", "Reads"]
    assert not drawn.warnings
    assert not Drawn({"nodes": ["a"], "legend": list(get_args(NodeKind))}).warnings


@pytest.mark.parametrize(
    ("legend", "line", "said"),
    [("\n  - store\n  - databse", 19, 'did you mean "database"'), ("{a: [b]}", 17, "must be true")],
)
def test_a_mistake_in_the_legend_is_an_error_at_its_line(legend, line, said):
    [found] = linework.loads(SHOP.replace("legend: true", f"legend: {legend}")).diagnostics
    assert (found.severity, found.line, said in found.text) == ("error", line, True)


@pytest.mark.parametrize("source", [SHOP, TABLES, SHOP.replace("d: true", "d: 4", 1)])
def test_the_schema_takes_it_and_it_is_written_back(source):
    diagram = parse_diagram(source)
    for text in source, to_yaml(diagram):
        jsonschema.validate(yaml.safe_load(text), json_schema())
    assert parse_diagram(to_yaml(diagram)) == diagram


def test_screen_readers_and_search_get_all_of_it():
    outline = outline_of(linework.loads(SHOP).scene)
    assert "shopper to web: <b>step 1, orders [HTTPS]</b>" in outline.html
    assert {"Django", "System", "HTTPS"} <= set(
        " ".join(outline.texts).replace("[", "").replace("]", "").split()
    )
    html = outline_of(linework.loads(TABLES).scene).html
    assert "orders.buyer (zero or many) with people.id (one)" in html


@pytest.mark.parametrize(
    ("source", "old", "new", "said"),
    [
        (SHOP, "Django", "Rails", '"[Django] \xd73 Takes orders" to "[Rails] \xd73 Takes orders"'),
        (SHOP, "HTTPS", "gRPC", '"1 orders [HTTPS]" to "1 orders [gRPC]"'),
        (TABLES, "orders.buyer", "orders.seller", "now orders.seller → people.id"),
    ],
)
def test_a_diff_says_what_changed(source, old, new, said):
    changes = compare(linework.loads(source), linework.loads(source.replace(old, new))).changes
    [change] = [each for each in changes if not each.incidental]
    assert change.text.endswith(said)


@pytest.mark.parametrize("seed", range(12))
def test_any_shape_takes_replicas_and_small_print(seed):
    rng = random.Random(seed)
    nodes = {
        f"n{n}": {
            "shape": rng.choice(get_args(Shape)),
            "technology": words(rng, 2) * rng.randint(0, 1),
            "count": rng.randint(1, 4),
            "icon": rng.choice([None, "aws/s3"]),
            "icon_position": rng.choice([None, None, "top"]),
        }
        for n in range(7)
    }
    edges = [
        {"from": a, "to": b, "technology": words(rng, 1) * rng.randint(0, 1)}
        for a, b in (rng.sample([*nodes], 2) for _ in range(8))
    ]
    group = {"nodes": [*nodes][:3], "technology": words(rng, 2), "description": words(rng)}
    direction = rng.choice(["down", "right"])
    diagram = {"nodes": nodes, "edges": edges, "groups": {"g": group}, "direction": direction}
    drawn = Drawn(diagram | {"numbered": 98})
    assert not [each.text for each in drawn.warnings if each.code != "routing.excessive_crossings"]
    drawn.assert_texts_apart()
