"""Edits of a view reach its model, and renames in a model reach its views."""

import pytest
from support.editing import BOT, make_project, open_workspace
from support.sites import fence
from support.views import SHOP

from linework.tools.calling import call_tool
from linework.workspace.refusals import Refusal

MODEL, VIEW, CONTEXT = "shop.diagram.yaml", "inside.diagram.yaml", "context.diagram.yaml"
FILES = {
    MODEL: SHOP,
    VIEW: f"from: {MODEL}  # ours\nhide: [bank]\nnodes:\n  db: {{color: red}}\n",
    CONTEXT: f"from: {MODEL}\ncollapse: shop\n",
    "page.md": fence(f"id: steps\nfrom: {MODEL}\nkind: sequence\nedges:\n  - web -> db"),
    "../compose.yaml": "services:\n  api: {image: nginx, depends_on: [db]}\n  db: {image: redis}\n",
    "run.diagram.yaml": "from: ../compose.yaml\n",
}


@pytest.fixture
def workspace(tmp_path):
    make_project(tmp_path, FILES)
    with open_workspace(tmp_path) as opened:
        yield opened


def edit(workspace, drawing, op, target, id, /, **values):
    """The call's result, and the new text of each file that it changed."""
    revision = call_tool(workspace, BOT, "get_diagram", {"drawing": drawing})["revision"]
    edits = [{"op": op, "target": target, "id": id, "values": values}]
    arguments = {"drawing": drawing, "expected_revision": revision, "edits": edits}
    result = call_tool(workspace, BOT, "edit_diagram", arguments)
    texts = {name: (workspace.docs / name).read_text() for name in FILES}
    return result, {name: text for name, text in texts.items() if text != FILES[name]}


def assert_all_draw(workspace):
    assert [x.id for x in workspace.listed() if workspace.draw(x).diagnostics] == []


def test_a_view_says_where_its_items_come_from(workspace):
    origins = call_tool(workspace, BOT, "get_diagram", {"drawing": VIEW})["origins"]
    assert (origins["web"], origins["web -> db"]) == (f"docs/{MODEL}:12", f"docs/{MODEL}:17")


@pytest.mark.parametrize(
    ("drawing", "target", "id", "old", "new"),
    [
        (VIEW, "node", "web", "label: Storefront", "label: New"),
        (VIEW, "edge", "shopper -> web", "web: orders", "web: New"),
        (VIEW, "edge", "web -> db", "web -> [db, worker]", "web -> db: New\n  - web -> worker"),
        (CONTEXT, "node", "shop", "label: Shop\n", "label: New\n"),
    ],
)
def test_a_label_is_changed_in_the_model(workspace, drawing, target, id, old, new):
    result, changed = edit(workspace, drawing, "set", target, id, label="New")
    assert changed == {MODEL: SHOP.replace(old, new)}
    assert result["also_changed"] == [MODEL] and any("New" in line for line in result["changes"])


@pytest.mark.parametrize(
    ("change", "values", "old", "new"),
    [
        (("set", "node", "db"), {"color": "blue"}, "red", "blue"),
        (("set", "node", "db"), {"position": [0, 9]}, "red", "red, position: [0, 9]"),
        (("remove", "node", "worker"), {}, "[bank]", "[bank, worker]"),
        (("remove", "edge", "web -> db"), {}, "[bank]", "[bank, web -> db]"),
        (("add", "edge", "db -> shopper"), {}, "red}\n", "red}\nedges:\n  - db -> shopper\n"),
    ],
)
def test_what_belongs_to_the_view_stays_there(workspace, change, values, old, new):
    assert edit(workspace, VIEW, *change, **values)[1] == {VIEW: FILES[VIEW].replace(old, new)}


def test_a_merged_edge_and_a_compose_service_are_overridden_in_the_view(workspace):
    changed = edit(workspace, CONTEXT, "set", "edge", "shop -> bank", label="pays")[1]
    assert changed == {CONTEXT: FILES[CONTEXT] + "edges:\n  - shop -> bank: pays\n"}
    changed = edit(workspace, "run.diagram.yaml", "set", "node", "api", label="Orders")[1]
    assert changed["run.diagram.yaml"] == "from: ../compose.yaml\nnodes:\n  api: Orders\n"
    assert "../compose.yaml" not in changed
    with pytest.raises(Refusal, match="comes from the model"):
        edit(workspace, "run.diagram.yaml", "set", "node", "api", id="other")


@pytest.mark.parametrize("drawing", [MODEL, VIEW])
def test_renaming_an_id_updates_every_view(workspace, drawing):
    changed = edit(workspace, drawing, "set", "node", "db", id="store")[1]
    assert changed == {x: FILES[x].replace("db", "store") for x in (MODEL, VIEW, "page.md")}
    assert (
        "collapse: mall" in edit(workspace, drawing, "set", "group", "shop", id="mall")[1][CONTEXT]
    )
    assert_all_draw(workspace)


def test_renaming_the_models_file_updates_every_view(workspace):
    call_tool(workspace, BOT, "rename_drawing", {"drawing": MODEL, "to": "models/m.diagram.yaml"})
    assert (workspace.docs / CONTEXT).read_text().startswith("from: models/m.diagram.yaml\n")
    assert_all_draw(workspace)


def test_a_view_that_cannot_be_read_does_not_stop_a_rename(workspace):
    broken = workspace.docs / "broken.diagram.yaml"
    broken.write_text(f"from: {MODEL}\nhide: [db]\n")
    workspace.library.scan([broken.name])
    broken.write_bytes(content := broken.read_bytes() + b"# caf\xe9\n")
    assert "store" in edit(workspace, MODEL, "set", "node", "db", id="store")[1][VIEW]
    assert broken.read_bytes() == content


RUN = "from: ../compose.yaml\n"
TABLES = "from: ../schema.sql\n"
MORE = {
    "../schema.sql": "CREATE TABLE users (id int PRIMARY KEY);\n"
    "CREATE TABLE mail (sender int REFERENCES users, reader int REFERENCES users);\n",
    "../ports.yaml": "services:\n  api: {image: nginx, ports: [80], volumes: ['data:/d']}\n",
    "../twice.diagram.yaml": "edges:\n  - a -> b\n  - a -> b: again\n",
}
SENDER, READER = "mail.sender -> users.id", "mail.reader -> users.id"


@pytest.fixture
def gestures(tmp_path):
    """Makes batches of edits in a view, and gives its text and its diagram."""

    def make(view, *batches):
        path = make_project(tmp_path, FILES | MORE | {VIEW: view}) / VIEW
        with open_workspace(tmp_path) as workspace:
            for batch in batches:
                revision = call_tool(workspace, BOT, "get_diagram", {"drawing": VIEW})["revision"]
                keys = "op", "target", "id", "values"
                edits = [dict(zip(keys, each, strict=False)) for each in batch]
                arguments = {"drawing": VIEW, "expected_revision": revision, "edits": edits}
                call_tool(workspace, BOT, "edit_diagram", arguments)
            return path.read_text(), workspace.draw(workspace.find(VIEW)).diagram

    return make


def ends(source, target):
    return {"from": source, "to": target}


def test_a_connected_node_is_added_to_a_view_of_compose(gestures):
    batch = [("add", "node", "cdn", {"label": "CDN"}), ("add", "edge", "", ends("api", "cdn"))]
    assert gestures(RUN, batch)[0] == f"{RUN}nodes:\n  cdn: CDN\nedges:\n  - api -> cdn\n"


def test_a_node_that_goes_by_its_id_is_added_and_removed(gestures):
    view, add = f"from: {MODEL}\nshow: [web]\n", [("add", "node", "cache")]
    assert list(gestures(view, add)[1].nodes) == ["web", "cache"]
    assert gestures(view, add, [("remove", "node", "cache")])[0].startswith(view)


def test_the_terms_for_an_edge_follow_its_node(gestures):
    view = "highlight: [a, a -- b]\nedges: [a -- b, b -> c]\n"
    assert "[a, a -- x]" in gestures(view, [("set", "node", "b", {"id": "x"})])[0]
    assert gestures(view, [("remove", "node", "b")])[0].startswith("highlight: [a]\n")


def test_one_of_two_foreign_keys_is_removed_or_labelled(gestures):
    assert list(gestures(TABLES, [("remove", "edge", SENDER)])[1].edges) == [READER]
    labelled = gestures(TABLES, [("set", "edge", SENDER, {"label": "from"})])[1]
    assert list(labelled.edges) == [f"{SENDER}: from", READER]


def test_a_foreign_key_that_is_turned_back_does_not_vanish(gestures):
    turn = [("set", "edge", SENDER, ends("users", "mail"))]
    back = [("set", "edge", "users -> mail", ends("mail", "users"))]
    with pytest.raises(Refusal, match="has an edge there already"):
        gestures(TABLES, turn, back)


def test_a_merged_edge_is_removed(gestures):
    text = gestures(FILES[CONTEXT], [("remove", "edge", "shop -> bank")])[0]
    assert text == FILES[CONTEXT] + "hide: [shop -> bank]\n"


@pytest.mark.parametrize(
    "batches",
    [
        [[("remove", "edge", "api -> db")], [("add", "edge", "", ends("api", "db"))]],
        [
            [("set", "edge", "api -> db", ends("db", "api"))],
            [("set", "edge", "db -> api", ends("api", "db"))],
        ],
    ],
)
def test_an_edge_that_is_drawn_again_is_no_longer_hidden(gestures, batches):
    assert list(gestures(RUN, *batches)[1].edges) == ["api -> db"]


def test_an_edge_of_the_model_outlasts_its_label_and_keeps_its_look(gestures):
    batches = (
        [("set", "edge", "host -> api", {"label": None})],
        [("set", "edge", "api -> data", {"from": "host"})],
    )
    edges = gestures("from: ../ports.yaml\n", *batches)[1].edges
    assert list(edges) == ["host -> api", "host -> data"]
    assert (edges["host -> data"].line, edges["host -> data"].head) == ("dotted", "none")


@pytest.mark.parametrize(
    ("view", "change", "reason"),
    [
        (f"from: {MODEL}\naround: db\n", ("add", "node", "x", {"label": "X"}), "leave that node"),
        (f"from: {MODEL}\naround: db\n", ("remove", "node", "db"), "is drawn around"),
        (f"{RUN}hide: ['api -> *']\n", ("add", "edge", "", ends("api", "db")), "leave that edge"),
        ("from: ../twice.diagram.yaml\n", ("remove", "edge", "a -> b"), "other edges too"),
        (RUN, ("add", "node", "apis"), 'did you mean "api". Or to add it, give it an edge'),
    ],
)
def test_what_a_view_cannot_do_is_refused_with_the_reason(gestures, view, change, reason):
    with pytest.raises(Refusal, match=reason):
        gestures(view, [change])
