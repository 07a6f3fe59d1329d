"""`before` and `after` move an item in the source, with its spelling and its comments."""

import itertools

import pytest

from linework.ir.edit import Edit, EditError, NeedsConversion, edited
from linework.kinds.reader import parse_diagram

NODES = """\
nodes:
  # Ours.
  web: 'Shop'  # EU
  api:
    label: Orders   # v2
  # Theirs,
  # for now.
  db: {kind:  database}
"""
WEB, API, DB = (
    "  # Ours.\n  web: 'Shop'  # EU\n",
    "  api:\n    label: Orders   # v2\n",
    "  # Theirs,\n  # for now.\n  db: {kind:  database}\n",
)
STEPS = """\
kind: sequence
edges:
  - a -> b: ask  # first
  - activate: b
  - loop: retry
    edges:
      - b -> c:
          label: look
  - b -> a: tell
  - deactivate: b
"""


def after(text, *edits):
    return edited(text, [Edit(*edit) for edit in edits], parse_diagram)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "values", "parts"),
    [
        ("db", {"before": "web"}, (DB, WEB, API)),
        ("web", {"after": "db"}, (API, DB, WEB)),
        ("web", {"before": "db"}, (API, WEB, DB)),
        ("api", {"after": "web"}, (WEB, API, DB)),
        ("api", {"before": "api"}, (WEB, API, DB)),
        ("web", {"after": "api", "label": "Store"}, (API, WEB.replace("'Shop'", "Store"), DB)),
    ],
)
def test_a_node_moves_with_its_comments(name, values, parts, newline):
    result = after(NODES.replace("\n", newline), ("set", "node", name, values))
    assert result == "".join(["nodes:\n", *parts]).replace("\n", newline)


@pytest.mark.parametrize(
    "text",
    [
        "nodes: [a, b, c]\n",
        "nodes: {a: A, b: , c: {kind: api}}\n",
        "nodes:\n- a\n- b: B\n- id: c\n  label: C\n",
        "nodes: [\n  a,\n  b,\n  c,\n]\n",
        '{"nodes": {"a": "A", "b": null, "c": {}}}',
        "edges:\n  - a -> b -> c\n",
        "nodes: [a, b, c]\ngroups: {g: [a, b, c]}\n",
    ],
)
def test_every_move_in_every_form(text):
    before = parse_diagram(text)
    for (name, other), key in itertools.product(
        itertools.permutations("abc", 2), ("before", "after")
    ):
        order = [x for x in "abc" if x != name]
        order.insert(order.index(other) + (key == "after"), name)
        moved = parse_diagram(after(text, ("set", "node", name, {key: other})))
        assert (list(moved.nodes), moved.nodes) == (order, before.nodes)
        assert all(group.nodes == order for group in moved.groups.values())


def test_a_group_takes_its_nodes_along():
    text = "nodes: [a, b, c, d]\ngroups:\n  g: [a, b]\n  h: [c, d]\n"
    assert (
        after(text, ("set", "group", "g", {"after": "h"}))
        == "nodes: [c, d, a, b]\ngroups:\n  h: [c, d]\n  g: [a, b]\n"
    )


def test_a_new_node_goes_where_it_is_told():
    result = after(NODES, ("add", "node", "q", {"label": "Jobs", "before": "db"}))
    assert result == f"nodes:\n{WEB}{API}  q: Jobs\n{DB}"


def test_a_message_moves_into_a_frame_with_its_activation():
    result = after(STEPS, ("set", "edge", "a -> b: ask", {"after": "b -> c: look"}))
    ask = "  - a -> b: ask  # first\n  - activate: b\n"
    inside = "      - a -> b: ask  # first\n      - activate: b\n"
    assert result == STEPS.replace(ask, "").replace("look\n", f"look\n{inside}")


def test_a_message_moves_out_of_a_frame():
    result = after(STEPS, ("set", "edge", "b -> c: look", {"after": "b -> a: tell"}))
    inside = "edges:\n      - b -> c:\n          label: look\n"
    assert result == STEPS.replace(inside, "edges: []\n") + "  - b -> c:\n      label: look\n"


def test_a_new_message_does_not_part_another_from_its_activation():
    result = after(STEPS, ("add", "edge", "b -> b", {"after": "a -> b: ask"}))
    assert result == STEPS.replace("- activate: b\n", "- activate: b\n  - b -> b\n")


def test_one_edge_of_a_chain_moves_alone():
    result = after("edges:\n  - a -> b -> c\n", ("set", "edge", "b -> c", {"before": "a -> b"}))
    assert result == "edges:\n  - b -> c\n  - a -> b\n"


@pytest.mark.parametrize(
    ("values", "message"),
    [({"before": "wbe"}, 'no node or group "wbe"'), ({"before": "web", "after": "api"}, "both")],
)
def test_a_wrong_neighbour_is_refused(values, message):
    with pytest.raises(EditError, match=message) as caught:
        after(NODES, ("set", "node", "db", values))
    assert not isinstance(caught.value, NeedsConversion)


@pytest.mark.parametrize(
    ("nodes", "result"),
    [
        ("  Root: [a: [x, y], b]\n", "  Root: [a: [y], {b: [x]}]\n"),
        (
            "  Root:\n    - a:\n        - x  # mine\n        - y\n    - b\n",
            "  Root:\n    - a:\n        - y\n    - b:\n        - x  # mine\n",
        ),
        (
            "  Root:\n    branches:\n      x: [y]\n      b: [z]\n",
            "  Root:\n    branches:\n      b: [z, {x: [y]}]\n",
        ),
        (
            "  Root:\n  x:\n  b:\nedges: [Root -> x, Root -> b]\n",
            "  Root:\n  x:\n  b:\nedges: [b -> x, Root -> b]\n",
        ),
    ],
)
def test_a_branch_of_a_mind_map_moves_to_another(nodes, result):
    head = "kind: mind-map\nnodes:\n"
    assert after(head + nodes, ("set", "node", "x", {"in": "b"})) == head + result


def test_a_branch_cannot_grow_on_itself():
    with pytest.raises(EditError, match="cannot grow on it"):
        after("kind: mind-map\nnodes: {Root: [a: [x]]}\n", ("set", "node", "a", {"in": "x"}))


def test_a_new_node_is_implied_by_its_edge_where_all_others_are():
    text, node = "edges:\n  - a -> b\n", ("add", "node", "c")
    assert after(text, node, ("add", "edge", "b -> c")) == text + "  - b -> c\n"
    assert list(parse_diagram(after(text, node)).nodes) == ["a", "b", "c"]


def test_a_block_moves_in_its_rows():
    text = "kind: block\nrows:\n  - a a b\n  - [c, ., d]\n"
    result = after(text, ("set", "node", "c", {"before": "a"}))
    assert result == "kind: block\nrows:\n  - c c a\n  - [b, ., d]\n"
