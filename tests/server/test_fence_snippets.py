"""The tools and the workbench read a fence's snippets as a build does, and keep its includes."""

import json

import pytest
from support.editing import ADA, EditServer, make_project, open_workspace
from support.sites import Site

from linework.tools.calling import call_tool

INCLUDE = '  --8<-- "inc/people.yaml"\n'
SOURCE = f"id: shared\nnodes:\n{INCLUDE}  shop: Shop\nedges: [buyer -> shop]\n"
PAGE = f"# T\n\n```diagram\n{SOURCE}```\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("snippets")
    files = {"../inc/people.yaml": "buyer: Buyer\n", "../inc/other.yaml": "x: Unshown\n"}
    make_project(root, files, "markdown_extensions: [pymdownx.snippets]\nplugins: [linework]\n")
    with EditServer(root) as running:
        yield running


@pytest.fixture
def ada(server):
    return server.person()


@pytest.fixture
def page(server, tmp_path):
    path = server.docs / f"{tmp_path.name}.md"
    path.write_text(PAGE)
    return path


def edit(ada, page, **arguments):
    on = {"drawing": f"{page.name}#shared"}
    revision = ada.tool("get_diagram", **on)["revision"]
    return ada.tool("edit_diagram", **on, expected_revision=revision, **arguments)


def node(op, name, **values):
    return [{"op": op, "target": "node", "id": name, "values": values}]


def preview(ada, drawing, source):
    return ada.post("/api/preview", json={"drawing": drawing, "source": source})


def test_a_fence_is_drawn_with_its_snippet_and_edited_around_it(ada, page):
    drawing = f"{page.name}#shared"
    diagram = ada.tool("get_diagram", drawing=drawing)
    assert diagram["ok"] and diagram["source"] == SOURCE
    assert set(diagram["boxes"]) == {"buyer", "shop"}
    assert "Buyer" in preview(ada, drawing, SOURCE).json()["svg"]
    [problem] = preview(ada, drawing, SOURCE.replace("> shop", "> shoop")).json()["diagnostics"]
    assert problem["line"] == 5

    assert edit(ada, page, edits=node("set", "shop", label="Store"))["ok"]
    assert page.read_text() == PAGE.replace("Shop", "Store")
    for edits in (node("set", "buyer", label="Client"), node("remove", "buyer")):
        assert "people.yaml" in edit(ada, page, edits=edits)["error"]["message"]
    assert page.read_text() == PAGE.replace("Shop", "Store")


def test_hand_edits_go_stale_with_the_snippet_and_never_change_it(server, ada, page):
    on = {"drawing": f"{page.name}#shared"}
    shape = {"type": "rectangle", "x": 400, "y": 400, "label": "Bank"}
    assert "error" not in ada.tool("add_elements", **on, elements=[shape], detach=True)
    hand_edited = page.read_text()
    snippet = server.root / "inc/people.yaml"
    for label, state in (("Buyer", "diverged"), ("Client", "stale"), ("Buyer", "diverged")):
        snippet.write_text(f"buyer: {label}\n")
        assert ada.tool("get_diagram", **on)["state"] == state
    # Keeping a new node pins all nodes, and one of them is not this fence's to change.
    assert "people.yaml" in ada.tool("keep_in_source", **on)["error"]["message"]
    assert page.read_text() == hand_edited


def test_a_label_that_was_changed_by_hand_is_kept_beside_the_include(server, ada, page):
    on = {"drawing": f"{page.name}#shared"}
    shape = {"id": "extra", "type": "rectangle", "x": 400, "y": 400}
    ada.tool("add_elements", **on, elements=[shape], detach=True)
    scene = server.docs / f"{page.stem}-shared.excalidraw"
    document = json.loads(scene.read_text().replace('"Shop"', '"Mall"'))
    document["elements"] = [x for x in document["elements"] if x["id"] != "extra"]
    scene.write_text(json.dumps(document))
    assert ada.tool("keep_in_source", **on)["applied"]
    assert page.read_text() == PAGE.replace("Shop", "Mall")


def test_an_include_is_cut_and_pasted_back(ada, page):
    with ada.join(f"{page.name}#shared", "source") as peer:
        for text in (SOURCE.replace(INCLUDE, ""), SOURCE):
            with peer.editing():
                del peer.source[:]
                peer.source += text
            peer.saved()
    assert page.read_text() == PAGE


@pytest.mark.parametrize("lines", [INCLUDE, "  --8<--\n  inc/people.yaml\n  --8<--\n"])
def test_no_other_file_can_be_included_from_here(ada, page, lines):
    page.write_text(before := PAGE.replace(INCLUDE, lines))
    source = SOURCE.replace(INCLUDE, lines.replace("people", "other"))
    assert edit(ada, page, source=source)["error"]["code"] == "refused"
    assert "Unshown" not in preview(ada, f"{page.name}#shared", source).text
    assert page.read_text() == before


def test_a_deleted_fence_returns_with_its_include_after_a_restart(server, page):
    page.write_text(before := PAGE.replace("people.yaml", "people.yaml:1:1"))
    on = {"drawing": f"{page.name}#shared"}
    kept = server.person().tool("delete_drawing", confirm=True, **on)["kept_version"]
    server.restart()
    assert "error" not in server.person().tool("restore_version", **on, version=kept)
    assert page.read_text() == before


@pytest.mark.parametrize("whole", ["id: own\nedges: [a -> b]\n", '{"edges": ["a -> b"]}'])
def test_no_id_is_added_where_it_would_break_the_snippet(server, ada, page, whole):
    (server.root / f"inc/{page.stem}.yaml").write_text(whole)
    page.write_text(before := f'```diagram\n--8<-- "inc/{page.stem}.yaml"\n```\n')
    assert ada.tool("get_diagram", drawing=f"{page.name}#1")["ok"]
    assert "snippet" in ada.tool("save_version", drawing=f"{page.name}#1")["error"]["message"]
    assert page.read_text() == before


def test_the_first_id_of_a_fence_with_a_snippet_keeps_its_published_address(tmp_path):
    files = {"index.md": PAGE.replace("id: shared\n", ""), "../inc/people.yaml": "buyer: Buyer\n"}
    site = Site(tmp_path, files, markdown_extensions=["pymdownx.snippets"])
    site.build()
    before = site.assets("*.html")
    with open_workspace(tmp_path) as workspace:
        call_tool(workspace, ADA, "save_version", {"drawing": "index.md#1"})
    assert "id: " in (tmp_path / "docs/index.md").read_text()
    site.build()
    assert site.assets("*.html") == before != []
