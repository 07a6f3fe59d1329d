"""Edits change what they name, in whichever form it was written, and nothing else."""

import pytest
from support.manual import GRAPHS

from linework.diagnostics import DiagramError
from linework.files import Files
from linework.ir import parse_document
from linework.ir.edit import Edit, EditError, edited
from linework.ir.graph.references import PSEUDO_STATES
from linework.kinds.reader import parse_diagram, read_diagram
from linework.languages import diagram_language
from linework.source import Options, Source

SHOP = """\
# The shop.
title: Checkout   # shown as the caption
nodes:
  web: Storefront  # ours
  # The API is shared.
  api: {label: 'Orders API',  kind: api}
  db:
    label: Orders
    kind: database

groups:
  backend: [api, db]
edges:
  - web -> api: place order  # by HTTP
  - api -> db
notes:
  - {text: Nightly backup, target: db}
"""


def after(text, *edits):
    return edited(text, [Edit(*edit) for edit in edits], parse_diagram)


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (("set", "node", "web", {"label": "Shop: EU"}), "Storefront", '"Shop: EU"'),
        (
            ("set", "node", "web", {"position": [10, 20.0]}),
            "Storefront",
            "{label: Storefront, position: [10, 20]}",
        ),
        (("set", "node", "api", {"fill": "#ffc9c9"}), "kind: api}", 'kind: api, fill: "#ffc9c9"}'),
        (("set", "node", "api", {"label": None}), "label: 'Orders API',  ", ""),
        (
            ("set", "node", "api", {"kind": None}),
            "{label: 'Orders API',  kind: api}",
            "Orders API",
        ),
        (("set", "node", "db", {"kind": None}), "    kind: database\n", ""),
        (("set", "node", "db", {"color": "red"}), "database\n", "database\n    color: red\n"),
        (("add", "node", "q", {"label": "Jobs"}), "database\n", "database\n  q: Jobs\n"),
        (("set", "node", "web", {"in": "backend"}), "[api, db]", "[api, db, web]"),
        (
            ("set", "group", "backend", {"label": "Back"}),
            "[api, db]",
            "{nodes: [api, db], label: Back}",
        ),
        (("remove", "group", "backend"), "groups:\n  backend: [api, db]", "groups: {}"),
        (("set", "edge", "api -> db", {"label": "insert"}), "api -> db", "api -> db: insert"),
        (("set", "edge", "web -> api", {"label": None}), ": place order", ""),
        (("set", "edge", "web -> api", {"to": "db"}), "web -> api", "web -> db"),
        (("remove", "edge", "web -> api"), "  - web -> api: place order  # by HTTP\n", ""),
        (
            ("add", "edge", "db <-> web: sync", {"before": "api -> db"}),
            "HTTP\n",
            "HTTP\n  - db <-> web: sync\n",
        ),
        (("set", "diagram", "", {"title": "Sale"}), "Checkout", "Sale"),
        (
            ("set", "diagram", "", {"direction": "right"}),
            "caption\n",
            "caption\ndirection: right\n",
        ),
        (("set", "diagram", "", {"legend": True}), "db}\n", "db}\nlegend: true\n"),
        (("set", "note", "(note 1)", {"text": "Hourly"}), "Nightly backup", "Hourly"),
        (("add", "note", "", {"text": "Draft"}), "db}\n", "db}\n  - Draft\n"),
    ],
)
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_an_edit_changes_no_other_byte(edit, old, new, mark, newline):
    def saved(text):
        return mark + text.replace("\n", newline)

    assert SHOP.count(old) == 1
    assert after(saved(SHOP), edit) == saved(SHOP.replace(old, new))


@pytest.mark.parametrize(
    ("text", "target", "name", "key", "value"),
    [
        (SHOP, "node", "web", "position", [1, 2]),
        (SHOP, "node", "db", "position", [1, 2]),
        (SHOP, "group", "backend", "color", "red"),
        (SHOP, "edge", "web -> api", "line", "dashed"),
        (SHOP, "edge", "api -> db", "line", "dashed"),
        ("nodes:\n  a:  # first\n  b:\n", "node", "a", "position", [1, 2]),
        ("nodes:\n  - a\n  - b: Bee\n", "node", "a", "position", [1, 2]),
        ("nodes:\n  - a\n  - b: Bee\n", "node", "b", "position", [1, 2]),
        ("nodes: [a, b]\nnotes: [Draft]\n", "node", "a", "position", [1, 2]),
        ("nodes: [a, b]\nnotes: [Draft]\n", "note", "1", "position", [1, 2]),
        ("nodes:\n  a: {\n    label: A  # why\n  }\n", "node", "a", "color", "red"),
        ("kind: class\nnodes:\n  Dog: [name,  age]\n", "node", "Dog", "position", [1, 2]),
        ('{"nodes": {"a": "A"}}', "node", "a", "position", [1, 2]),
    ],
)
def test_setting_a_key_and_removing_it_gives_the_text_back(text, target, name, key, value):
    changed = after(text, ("set", target, name, {key: value}))
    assert key in changed
    assert after(changed, ("set", target, name, {key: None})) == text


@pytest.mark.parametrize(
    ("text", "edit", "result"),
    [
        (
            "edges:\n- a -> b -> c: go # why\n",
            ("set", "edge", "b -> c", {"label": "stop"}),
            "edges:\n- a -> b: go # why\n- b -> c: stop\n",
        ),
        (
            "edges: [a -> b: go]",
            ("set", "node", "b", {"kind": "api"}),
            "nodes:\n  a:\n  b: {kind: api}\nedges: [a -> b: go]",
        ),
        (
            "edges: [a -> b, b -> c]\n",
            ("remove", "edge", "b -> c"),
            "nodes:\n  a:\n  b:\n  c:\nedges: [a -> b]\n",
        ),
        (
            "kind: class\nnodes:\n  Dog:\n    - +name  # given\n    - +bark()\n",
            ("set", "node", "Dog", {"position": [1, 2]}),
            "kind: class\nnodes:\n  Dog:\n    members:\n      - +name  # given\n      - +bark()\n"
            "    position: [1, 2]\n",
        ),
        (
            "kind: mind-map\nnodes:\n  Trip:\n    - Food\n    - Bags: [Tent]\n",
            ("add", "node", "Rice", {"in": "Food"}),
            "kind: mind-map\nnodes:\n  Trip:\n    - Food: [Rice]\n    - Bags: [Tent]\n",
        ),
        (
            "kind: mind-map\nnodes:\n  Trip:\n    - Food\n    - Bags: [Tent]\n",
            ("remove", "node", "Bags"),
            "kind: mind-map\nnodes:\n  Trip:\n    - Food\n",
        ),
        (
            "kind: sequence\nedges:\n  - loop: daily\n    edges:\n      - a -> b\n"
            "      - {note: hm, over: [a, b]}\n  - activate: b\n",
            ("set", "node", "b", {"id": "z"}),
            "kind: sequence\nedges:\n  - loop: daily\n    edges:\n      - a -> z\n"
            "      - {note: hm, over: [a, z]}\n  - activate: z\n",
        ),
        (
            "kind: state-machine\nnodes: [a]\nedges: [(start) -> a]\n",
            ("set", "node", "(start)", {"color": "red"}),
            'kind: state-machine\nnodes: [a, {(start): {label: "", shape: initial, color: red}}]\n'
            "edges: [(start) -> a]\n",
        ),
        (
            "nodes:\n  a: &store {kind: database}\n  b: *store\n",
            ("set", "node", "a", {"color": "red"}),
            "nodes:\n  a: {kind: database, color: red}\n  b: {kind: database}\n",
        ),
        (
            "nodes:\n  a: &store {kind: database}\n  b: {<<: *store}\n",
            ("set", "node", "b", {"color": "red"}),
            "nodes:\n  a: &store {kind: database}\n  b: {<<: *store, color: red}\n",
        ),
        (
            "nodes:\n  a: &store {kind: database, color: red}\n  b: {<<: *store}\n",
            ("set", "node", "b", {"color": None}),
            "nodes:\n  a: {kind: database, color: red}\n  b: {kind: database}\n",
        ),
        (
            "nodes:\n  a: |\n    two\n    lines\n\n  b: B\n",
            ("set", "node", "a", {"label": "one"}),
            "nodes:\n  a: one\n\n  b: B\n",
        ),
        (
            '{\n\t"nodes": {\n\t\t"\\ud83d\\ude00": "Hi"\n\t}\n}\n',
            ("add", "node", "b", {"layer": 2}),
            '{\n\t"nodes": {\n\t\t"\\ud83d\\ude00": "Hi",\n\t\t"b": {"layer": 2}\n\t}\n}\n',
        ),
        (
            "edges: [a -> b: go]\nnotes: [{text: hm, target: 'a -> b: go'}]\n",
            ("set", "edge", "a -> b", {"label": "run"}),
            'edges: [a -> b: run]\nnotes: [{text: hm, target: "a -> b: run"}]\n',
        ),
    ],
)
def test_terse_forms(text, edit, result):
    assert after(text, edit) == result


def test_a_template_takes_additions_and_overrides():
    def reading(text):
        source = Source(text.encode(), "diagram")
        return diagram_language(source.format).read(source, Files(source, Options())).diagram

    text = "template: process-flow\n"
    first = next(iter(reading(text).nodes))
    edits = [
        Edit("set", "node", first, {"color": "red"}),
        Edit("add", "node", "extra"),
        Edit("add", "edge", f"{first} -> extra"),
    ]
    diagram = reading(edited(text, edits, reading))
    assert diagram.nodes[first].color == "red"
    assert diagram.nodes[first].label == reading(text).nodes[first].label
    assert list(diagram.edges)[-1] == f"{first} -> extra"
    for edit in Edit("remove", "node", first), Edit("set", "node", first, {"id": "other"}):
        with pytest.raises(EditError, match="comes from the template"):
            edited(edited(text, edits, reading), [edit], reading)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("set", "node", "apii", {}), 'edit 2: no node "apii"; did you mean "api"'),
        (("add", "node", "db", {}), "exists already"),
        (("add", "node", "a -> b", {}), "cannot be an id"),
        (("add", "edge", "web -> nowhere", {}), 'no node "nowhere"'),
        (("add", "edge", "", {"from": "web"}), 'needs "from" and "to"'),
        (("remove", "note", "2"), 'no note "2"'),
        (("set", "diagram", "", {"nodes": {}}), "one by one"),
    ],
)
def test_a_wrong_edit_says_how_to_recover(edit, message):
    with pytest.raises(EditError, match=message):
        after(SHOP, ("set", "diagram", "", {"title": "Sale"}), edit)


def test_the_result_is_read_again():
    with pytest.raises(DiagramError, match="database"):
        after(SHOP, ("set", "node", "db", {"kind": "databse"}))


ODD = [
    "edges:\n  a -> b -> c: go\n  c <- a:\n  a -- b: {color: red}\n",
    "Nodes: [a, b, c]\nEdges: [a -> b -> c, {from: c, to: a, Label: back}]\n",
    "nodes: {a, b}\ngroups:\n- id: g\n  nodes: [a]\n- h: [g, b]\nedges:\n- g -> b\n",
    "kind: sequence\nedges:\n- alt:\n  - a -> b -> a\n  - {note: x, left_of: b}\n- else: no\n",
    "kind: class\nnodes:\n  A:\n  - +x\n  B: []\nedges: [A -> B]",
    "---\n  # indented\n  edges:\n  - ? a -> b\n    : go\n...\n",
]


@pytest.mark.parametrize("text", ODD + GRAPHS)
def test_each_item_of_each_kind_can_be_changed_and_removed(text):
    def changed(*edit):
        return read_diagram(parse_document(after(text, edit))).diagram

    old = read_diagram(parse_document(text)).diagram
    for name in [name for name in old.nodes if name[0] != "("][:4]:
        new = changed("set", "node", name, {"color": "red", "label": "New"})
        wished = old.nodes[name].model_copy(update={"color": "red", "label": "New"})
        assert (new.nodes, new.edges) == (old.nodes | {name: wished}, old.edges)
        new = changed("set", "node", name, {"id": "other"})
        assert [*new.nodes] == ["other" if each == name else each for each in old.nodes]
        if old.kind != "mind-map":
            assert changed("remove", "node", name).nodes.keys() >= {*old.nodes} - {
                name,
                *PSEUDO_STATES,
            }
    for number, name in enumerate(list(old.edges)[:4] if old.kind != "mind-map" else ()):
        edges = list(old.edges.values())
        edges[number] = edges[number].model_copy(update={"label": "New", "color": "red"})
        assert [
            *changed("set", "edge", name, {"label": "New", "color": "red"}).edges.values()
        ] == edges
        del edges[number]
        assert [*changed("remove", "edge", name).edges.values()] == edges


def test_an_empty_nodes_key_still_lets_edges_declare_their_ends():
    text = "nodes:\nedges:\n  - a -> b\n"
    for edit, names in [
        (("add", "node", "c"), ["a", "b", "c"]),
        (("add", "edge", "b -> c"), ["a", "b", "c"]),
        (("remove", "edge", "a -> b"), ["a", "b"]),
    ]:
        assert [*read_diagram(parse_document(after(text, edit))).diagram.nodes] == names


def test_a_listed_node_can_be_renamed_to_id():
    renamed = after("nodes:\n  - a: Text\n", ("set", "node", "a", {"id": "id"}))
    assert renamed == "nodes:\n  - id: {label: Text}\n"


@pytest.mark.parametrize(
    ("text", "edit", "names"),
    [
        ('{"edges": ["a -> b: go"]}', ("set", "edge", "a -> b", {"label": "on"}), [("b", "on")]),
        ('{"edges": ["a -> b: go"]}', ("set", "edge", "a -> b", {"label": None}), [("b", "")]),
        ('{"edges": ["a -> b: go"]}', ("set", "node", "b", {"id": "c"}), [("c", "go")]),
        ('edges:\n- "a -> b -> c: go"', ("remove", "edge", "a -> b"), [("c", "go")]),
        ("edges: [a -> b]", ("set", "node", "b", {"id": "c: d"}), [("c: d", "")]),
        ("nodes: [a]\nedges:\n- a -> a", ("set", "node", "a", {"id": "c: d"}), [("c: d", "")]),
        ('nodes: [a, "c: d"]', ("add", "edge", "", {"from": "a", "to": "c: d"}), [("c: d", "")]),
    ],
)
def test_a_colon_in_an_edge_s_text_keeps_its_meaning(text, edit, names):
    edges = read_diagram(parse_document(after(text, edit))).diagram.edges
    assert [(edge.target, edge.label) for edge in edges.values()] == names


TABLES = """\
kind: er-diagram
nodes:
  a: [id, b_id, c_id]
  b: [id, key]
  c: [id]
edges:
  - a.b_id -> b.id -> c.id
  - {from: a, from_column: c_id, to: c}
"""


@pytest.mark.parametrize(
    ("edit", "ends"),
    [
        (("set", "node", "b", {"id": "x"}), ["a.b_id -> x.id", "x.id -> c.id", "a.c_id -> c"]),
        (("set", "node", "a", {"id": "x"}), ["x.b_id -> b.id", "b.id -> c.id", "x.c_id -> c"]),
        (("remove", "edge", "b.id -> c.id", {}), ["a.b_id -> b.id", "a.c_id -> c"]),
        (("remove", "node", "c", {}), ["a.b_id -> b.id"]),
        (
            ("set", "edge", "a -> b", {"to": "b.key"}),
            ["a.b_id -> b.key", "b.id -> c.id", "a.c_id -> c"],
        ),
        (("set", "edge", "a -> b", {"to": "a"}), ["a.b_id -> a", "b.id -> c.id", "a.c_id -> c"]),
        (
            ("set", "edge", "a -> c", {"from": "b", "to_column": "id"}),
            ["a.b_id -> b.id", "b.id -> c.id", "b -> c.id"],
        ),
        (
            ("add", "edge", "c.id <- b.key", {}),
            ["a.b_id -> b.id", "b.id -> c.id", "a.c_id -> c", "b.key -> c.id"],
        ),
    ],
)
def test_edges_keep_their_columns(edit, ends):
    assert list(parse_diagram(after(TABLES, edit)).edges) == ends


@pytest.mark.parametrize(
    ("chain", "edit", "left"),
    [
        ("a -> b -> c", ("remove", "node", "a", {}), ["b -> c"]),
        ("a -> b -> c -> d", ("remove", "node", "b", {}), ["c -> d"]),
        ("a -> [b, c, d]", ("remove", "edge", "a -> b: go", {}), ["a -> c", "a -> d"]),
    ],
)
def test_a_comment_on_a_chain_stays_with_what_is_left_of_it(chain, edit, left):
    text = after(f"nodes: [a, b, c, d]\nedges:\n  - {chain}: go  # why\n", edit)
    assert f"  - {left[0]}: go  # why\n" in text
    assert [edge.ends for edge in parse_diagram(text).edges.values()] == left


def test_a_node_is_renamed_in_a_list_of_one():
    text = after("nodes: [a, b]\nedges:\n  - a -> [b]\n", ("set", "node", "b", {"id": "c"}))
    assert [*parse_diagram(text).edges] == ["a -> c"]
