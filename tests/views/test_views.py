"""A view shows a part of its model, and says where each mistake is."""

import random

import pytest
import yaml
from support.views import SHOP, pairs, view_of

import linework
from linework.files import Files
from linework.languages import DIAGRAMIR
from linework.source import Options, Source


def test_members_are_declared_in_their_group_and_a_list_is_an_edge_to_each():
    drawing = linework.loads(SHOP)
    assert not drawing.diagnostics
    assert drawing.diagram.groups["shop"].nodes == ["web", "db", "worker"]
    assert pairs(drawing.diagram)[1:3] == [("web", "db"), ("web", "worker")]


def test_groups_nest_in_place_and_a_mistake_in_one_has_its_line():
    text = "groups:\n  a:\n    groups:\n      b:\n        nodes:\n          c: {kind: usr}\n"
    [found] = linework.loads(text).diagnostics
    assert (found.line, found.code) == (6, "ir.invalid_value")
    assert linework.loads(text.replace("usr", "user")).diagram.parents == {"b": "a", "c": "b"}


def test_a_list_of_one_declared_node_is_that_node():
    diagram = linework.loads("nodes: [a, b]\nedges:\n  - a -> [b]").diagram
    assert pairs(diagram) == [("a", "b")]


def test_a_declared_id_in_brackets_stays_one_node():
    diagram = linework.loads('nodes: [a, "[b, c]"]\nedges:\n  - a -> [b, c]').diagram
    assert pairs(diagram) == [("a", "[b, c]")]


def test_a_collapsed_group_keeps_its_look_and_link_and_merges_its_edges(tmp_path):
    drawing = view_of(tmp_path, "collapse: [shop]")
    assert not drawing.diagnostics
    shop = drawing.diagram.nodes["shop"]
    assert (shop.label, shop.description, shop.link) == ("Shop", "Sells parts", "containers.md")
    assert pairs(drawing.diagram) == [("shopper", "shop"), ("shop", "bank")]
    assert [*drawing.diagram.edges.values()][1].label.split() == ["charges,", "checks", "cards"]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("show: [shop]", "web db worker"),
        ("show: [w*, 'kind:user']", "shopper web worker"),
        ("hide:\n  - class:legacy", "shopper bank web db"),
        ("hide: shop", "shopper bank"),
        ("around: db", "web db"),
        ("around: shopper\ndepth: 2", "shopper bank web db worker"),
        ("collapse: shop\naround: shopper", "shopper shop"),
    ],
)
def test_what_is_shown(tmp_path, keys, shown):
    drawing = view_of(tmp_path, keys)
    assert not drawing.diagnostics
    assert sorted(drawing.diagram.nodes) == sorted(shown.split())


def test_a_view_changes_items_by_id_and_adds_its_own(tmp_path):
    text = "nodes:\n  web: {color: red}\n  mail: Mail\nedges:\n  - worker -> mail"
    diagram = view_of(tmp_path, text).diagram
    assert (diagram.nodes["web"].label, diagram.nodes["web"].color) == ("Storefront", "red")
    assert pairs(diagram)[-1] == ("worker", "mail")


def test_highlight_dims_the_rest(tmp_path):
    elements = view_of(tmp_path, "highlight: [web, db]").scene.elements
    bright = {x["customData"]["linework"]["id"] for x in elements if x["opacity"] == 100}
    assert bright == {"web", "db", "web -> db", "shop"}


def test_a_sequence_takes_the_look_of_its_participants_and_none_of_the_edges(tmp_path):
    drawing = view_of(tmp_path, "kind: sequence\nedges:\n  - shopper -> db: peeks")
    assert not drawing.diagnostics
    assert {x: n.label for x, n in drawing.diagram.nodes.items()} == {
        "shopper": "Shopper",
        "db": "Orders",
    }
    assert pairs(drawing.diagram) == [("shopper", "db")]


def test_mermaid_is_a_model_and_its_links_start_at_its_own_file(tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/m.mmd").write_text('flowchart LR\n a --> b --> c\n click a "a.md"')
    (tmp_path / "v.diagram.yaml").write_text("from: models/m.mmd\nhide: c")
    diagram = linework.load(tmp_path / "v.diagram.yaml").diagram
    assert (pairs(diagram), diagram.nodes["a"].link) == ([("a", "b")], "models/a.md")


@pytest.mark.parametrize(
    ("keys", "model", "file", "line", "code"),
    [
        ("hide:\n  - wroker", SHOP, "view", 3, "view.unknown_id"),
        ("nodes:\n  gone: {color: red}", SHOP, "view", 3, "view.unknown_id"),
        ("collapse: web", SHOP, "view", 2, "view.not_a_group"),
        ("", SHOP.replace("kind: database", "kind: databse"), "shop", 13, "ir.invalid_value"),
        ("", SHOP.replace("kind: database", "icon: no/such"), "shop", 13, "icon.unknown"),
        ("", "from: view.diagram.yaml", "shop", 1, "view.circle"),
    ],
)
def test_a_mistake_is_reported_in_the_file_that_holds_it(tmp_path, keys, model, file, line, code):
    found = view_of(tmp_path, keys, model).diagnostics[0]
    assert (found.code, found.line) == (code, line)
    assert found.file.endswith(f"{file}.diagram.yaml")


def test_no_model_is_read_outside_the_project_nor_a_file_that_is_no_model(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "outside.diagram.yaml").write_text(SHOP)
    (tmp_path / "docs/keys.yaml").write_text("password: hunter2")
    for name, code in (
        ("../outside.diagram.yaml", "file.outside"),
        ("keys.yaml", "view.not_a_model"),
    ):
        (tmp_path / "docs/v.diagram.yaml").write_text(f"from: {name}")
        [found] = linework.load(tmp_path / "docs/v.diagram.yaml").diagnostics
        assert found.code == code and "hunter2" not in str(found)


def test_a_saved_model_is_read_again(tmp_path):
    assert view_of(tmp_path, "").diagram.nodes["db"].label == "Orders"
    changed = SHOP.replace("label: Orders", "label: Ledger")
    assert view_of(tmp_path, "", changed).diagram.nodes["db"].label == "Ledger"


@pytest.mark.parametrize("seed", range(150))
def test_a_view_invents_no_connection_and_drops_none(tmp_path, seed):
    rng = random.Random(seed)
    nodes = [f"n{i}" for i in range(rng.randint(4, 12))]
    groups = [f"g{i}" for i in range(rng.randint(1, 4))]
    parents = {x: rng.choice(groups) for x in nodes if rng.random() < 0.7}
    parents |= {x: rng.choice(groups[:i]) for i, x in enumerate(groups) if i and rng.random() < 0.5}
    edges = [tuple(rng.sample(nodes, 2)) for _ in range(rng.randint(2, 16))]
    model = {
        "nodes": nodes,
        "groups": {g: {"nodes": [x for x in parents if parents[x] == g]} for g in groups},
        "edges": [{f"{a} -> {b}": rng.choice(["", "reads", "writes"])} for a, b in edges],
    }
    (tmp_path / "m.diagram.yaml").write_text(yaml.safe_dump(model))
    keys = {"from": "m.diagram.yaml", "collapse": rng.sample(groups, rng.randint(0, len(groups)))}
    for key, count in ("show", 4), ("hide", 1), ("around", 1):
        keys |= {key: rng.sample(nodes + groups, count)} if rng.random() < 0.4 else {}
    source = Source(yaml.safe_dump(keys).encode(), "diagram", folder=tmp_path)
    try:
        view = DIAGRAMIR.read(source, Files(source, Options())).diagram
    except linework.DiagramError as error:
        assert {found.code for found in error.diagnostics if found.severity == "error"} <= {
            "ir.empty",
            "view.not_shown",
        }
        return

    def drawn_as(name):
        chain = [name]
        while chain[-1] in parents:
            chain.append(parents[chain[-1]])
        return next((x for x in reversed(chain) if x in keys["collapse"]), name)

    lifted = {(drawn_as(a), drawn_as(b)) for a, b in edges}
    assert set(pairs(view)) == {(a, b) for a, b in lifted if a != b and {a, b} <= view.nodes.keys()}


WRITTEN = """\
nodes: {a: A, b: B, namespace/c: {class: cronjob}}
classes: {cronjob: red}
edges: [a -- b, a <- namespace/c]
"""


@pytest.mark.parametrize(
    ("term", "left"), [("a -- b", ("namespace/c", "a")), ("a <- namespace/c", ("a", "b"))]
)
def test_an_edge_is_named_as_the_model_writes_it(tmp_path, term, left):
    assert pairs(view_of(tmp_path, f"hide: {term}", WRITTEN).diagram) == [left]


@pytest.mark.parametrize(
    ("term", "meant"),
    [("a->b", "a -> b"), ("c", "namespace/c"), ("kind:CronJob", "class:cronjob")],
)
def test_a_wrong_term_suggests_one_of_its_own_sort(tmp_path, term, meant):
    [found] = view_of(tmp_path, f"hide: {term}", WRITTEN).diagnostics
    assert found.hint == f'did you mean "{meant}"?'
