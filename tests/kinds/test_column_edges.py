import random

import pytest
from support.tagged import Drawn, shape

import linework
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram

SHOP = """\
kind: er-diagram
nodes:
  customers: [id int PK, name text]
  orders: [id int PK, customer_id int FK]
edges:
  - orders.customer_id -> customers.id: {kind: many-to-one}
"""


def column_met(drawn, table, point):
    """The attribute beside a point on the table's left or right, or None for any other point."""
    left, _, right, _ = shape(drawn.node(table)).bounds
    if min(abs(point[0] - left), abs(point[0] - right)) > 1:
        return None
    [names] = [e for e in drawn.find("text", id=table) if e["text"].startswith("id\n")]
    rows = names["text"].split("\n")
    place = (point[1] - names["y"]) / (names["height"] / len(rows))
    return rows[int(place)] if 0 <= place < len(rows) else None


def schema(rng, count):
    tables = {f"t{n}": ["id int PK", "name text"] for n in range(count)}
    edges = []
    for n in range(rng.randint(count - 1, count + 3)):
        source, target = rng.choice([*tables]), rng.choice([*tables, "t0"])
        comment = ' "a comment that is long enough to take a second line"' * (rng.random() < 0.1)
        tables[source].insert(rng.randint(1, 2), f"k{n} int FK{comment}")
        ends = [f"{source}.k{n}", f"{target}.id"]
        if rng.random() < 0.15:
            ends = rng.choice([[source, target], [ends[0], target]])
        keys = {"kind": "many-to-one", "label": f"has {n}" * (rng.random() < 0.2)}
        edges.append({" -> ".join(ends): keys})
    return {"kind": "er-diagram", "nodes": tables, "edges": edges}


def assert_rows_are_met(drawn):
    assert not [x.text for x in drawn.warnings]
    for name, edge in drawn.drawing.diagram.edges.items():
        [arrow] = drawn.find(role="edge", id=name)
        points = shape(arrow).coords
        assert column_met(drawn, edge.source, points[0]) == edge.from_column, name
        assert column_met(drawn, edge.target, points[-1]) == edge.to_column, name


@pytest.mark.parametrize("direction", ["down", "right", "up", "left", None])
@pytest.mark.parametrize("seed", range(8))
def test_every_edge_meets_its_own_rows_and_no_other(seed, direction):
    rng = random.Random(seed)
    diagram = schema(rng, rng.randint(2, 12)) | {"direction": direction}
    if seed % 4 == 3:
        own = rng.choice([None, "down", "right"])
        diagram["groups"] = {"sales": {"nodes": [*diagram["nodes"]][::2], "direction": own}}
    assert_rows_are_met(Drawn(diagram))


@pytest.mark.parametrize("routing", ["orthogonal", "curved"])
def test_pinned_tables_are_met_at_their_rows(routing):
    places = {"a": [0, 0], "b": [320, 40], "c": [0, 260], "d": [320, 300], "e": [640, 160]}
    nodes = {
        x: {"attributes": ["id int PK", "key int"], "position": at} for x, at in places.items()
    }
    edges = [{f"{x}.key -> b.id": {"kind": "many-to-one"}} for x in places]
    diagram = {"kind": "er-diagram", "routing": routing, "nodes": nodes, "edges": edges}
    assert_rows_are_met(Drawn(diagram))


def test_an_id_with_a_dot_wins_and_a_table_may_have_one():
    source = SHOP.replace("customers", "crm.customers")
    [edge] = parse_diagram(source).edges.values()
    assert (edge.target, edge.to_column) == ("crm.customers", "id")
    [edge] = parse_diagram(SHOP.replace("edges:", "  customers.id: Key\nedges:")).edges.values()
    assert (edge.target, edge.to_column) == ("customers.id", None)


def test_an_unknown_column_is_an_error_at_its_line():
    [found] = linework.loads(SHOP.replace("orders.customer_id", "orders.customer")).diagnostics
    assert (found.code, found.line) == ("reference.unknown_column", 6)
    assert "customer_id" in found.hint


def test_columns_are_written_back_with_dots():
    assert to_yaml(parse_diagram(SHOP)).endswith(SHOP.partition("edges:")[2])
