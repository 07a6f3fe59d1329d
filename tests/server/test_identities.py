"""Versions, comments and shared links belong to a drawing, and not to its path."""

import json

import pytest
from support.editing import EditServer, elements_in, eventually, make_project, scene_text

OLD = "title: Plan\nedges:\n  - Secret -> Plan\n  - Plan -> Launch\n"
NEW = "edges:\n  - Another -> Thing\n"


@pytest.fixture(scope="module")
def server(serve):
    return serve({})


@pytest.fixture(scope="module")
def ada(server):
    return server.person()


@pytest.fixture
def name(request):
    return f"{request.node.name.translate(str.maketrans('[', '-', ']'))}.diagram.yaml"


def furnished(client, drawing):
    """Make a diagram with a version, a comment and a public link, and return the link."""
    revision = client.tool("create_diagram", drawing=drawing, source=OLD)["revision"]
    issues = [{"ids": ["Secret"], "correction": "Rename it"}]
    review = {"expected_revision": revision, "decision": "needs_revision", "issues": issues}
    client.tool("record_review", drawing=drawing, **review)
    client.tool("save_version", drawing=drawing, name="Early")
    return client.tool("request_share", True, drawing=drawing, access="public")["share"]["url"]


def belongings(client, drawing):
    versions = client.tool("list_versions", drawing=drawing)["versions"]
    comments = client.get("/api/review", params={"id": drawing}).json()["comments"]
    return [x["name"] for x in versions if x["origin"] == "checkpoint"], [
        x["text"] for x in comments
    ]


ALL, NOTHING = (["Early"], ["Rename it"]), ([], [])


def in_trash(client, drawing):
    deleted = client.get("/api/library").json()["deleted"]
    return [x for x in deleted if drawing in (x["id"], x["former_id"])]


def restore(client, entry):
    return client.tool("restore_version", drawing=entry["id"], version=entry["version"])["drawing"]


@pytest.mark.parametrize("how", ["tool", "disk", "rename", "fence"])
def test_a_new_drawing_inherits_nothing_and_the_old_one_stays_in_the_trash(server, ada, name, how):
    if how == "fence":
        (server.docs / "page.md").write_text("# Page\n")
        name = "page.md#plan"
    link = furnished(ada, name)
    ada.tool("delete_drawing", True, drawing=name)
    if how == "disk":
        (server.docs / name).write_text(NEW)
    elif how == "rename":
        ada.tool("create_diagram", drawing="spare", source=NEW)
        ada.tool("rename_drawing", drawing="spare.diagram.yaml", to=name)
    else:
        ada.tool("create_diagram", drawing=name, source=NEW)
    (entry,) = in_trash(ada, name)
    assert (entry["former_id"], entry["author"]["name"]) == (name, "Ada")
    assert belongings(ada, name) == NOTHING
    thumbnail = ada.get("/api/thumbnail", params={"id": entry["id"], "version": entry["version"]})
    assert "Secret" in thumbnail.text
    assert belongings(ada, restore(ada, entry)) == ALL
    assert "Another" in ada.tool("get_diagram", drawing=name)["source"]
    assert in_trash(ada, name) == [] and ada.get(link).status_code == 404


def test_every_drawing_that_had_one_name_waits_in_the_trash(server, ada):
    for key in "first", "second", "third":
        ada.tool("create_drawing", drawing="untitled", content=scene_text(key))
        ada.tool("delete_drawing", True, drawing="untitled.excalidraw")
    restored = [restore(ada, entry) for entry in in_trash(ada, "untitled.excalidraw")]
    assert [[*elements_in(server.docs / x)] for x in restored] == [["third"], ["second"], ["first"]]


def test_a_file_that_comes_back_has_all_but_its_link(server, ada, name):
    link = furnished(ada, name)
    for interloper in None, NEW:
        (server.docs / name).unlink()
        assert ada.get(link).status_code == 404 and in_trash(ada, name)
        if interloper:
            (server.docs / name).write_text(interloper)
            assert in_trash(ada, name) and belongings(ada, name) == NOTHING
            ada.tool("delete_drawing", True, drawing=name)
        (server.docs / name).write_text(OLD + "  - Launch -> Party\n")
        in_trash(ada, name)
        assert belongings(ada, name) == ALL
        assert ada.get(link).status_code == 404


def test_a_link_outlasts_edits_however_they_are_saved(server, ada, name):
    link, path = furnished(ada, name), server.docs / name
    (draft := server.root / "draft").write_text(OLD + "  - Launch -> Party\n")
    draft.replace(path)
    assert ada.get(link).is_success
    path.write_text(NEW)
    assert ada.get(link).is_success
    revision = ada.tool("get_diagram", drawing=name)["revision"]
    ada.tool("edit_diagram", drawing=name, expected_revision=revision, source="edges: [x -> y]")
    assert ada.get(link).is_success and belongings(ada, name) == ALL


def test_the_trash_names_who_deleted_and_late_edits_find_their_drawing(server, ada):
    drawing, bo = "late.excalidraw", server.person("Bo", "editor")
    ada.tool("create_drawing", drawing=drawing, content=scene_text("one", "two"))
    ada.tool("delete_drawing", True, drawing=drawing)
    for is_taken in False, True:
        if is_taken:
            ada.tool("create_drawing", drawing=drawing)
        scene = json.loads(scene_text("one", "two", f"late-{is_taken}"))
        bo.post("/api/rescue", json={"drawing": drawing, "scene": scene}).raise_for_status()
        (entry,) = in_trash(ada, drawing)
        assert entry["author"]["name"] == "Ada"
    assert "late-True" in elements_in(server.docs / restore(ada, entry))
    assert ada.tool("list_versions", drawing=drawing)["total"] == 0


def test_comments_follow_a_move_on_disk(server, ada, name):
    link = furnished(ada, name)
    (server.docs / name).rename(server.docs / "moved.diagram.yaml")
    eventually(lambda: "moved.diagram.yaml" in (server.root / "linework.reviews.yml").read_text())
    assert belongings(ada, "moved.diagram.yaml") == ALL
    assert ada.get(link).is_success and in_trash(ada, name) == []


def test_a_move_keeps_the_comments_that_the_new_name_already_has(server, ada, name):
    furnished(ada, name)
    theirs = "  twin.diagram.yaml:\n    comments:\n"
    theirs += "    - {id: 1, ids: [Plan], text: Theirs, by: Bo, kind: person}\n"
    with (server.root / "linework.reviews.yml").open("a") as reviews:
        reviews.write(theirs)
    (server.docs / name).rename(server.docs / "twin.diagram.yaml")
    assert in_trash(ada, name) == []
    assert belongings(ada, "twin.diagram.yaml") == (["Early"], ["Rename it", "Theirs"])


def test_a_fence_that_is_cut_and_later_pasted_into_another_page_is_the_same(server, ada):
    (page := server.docs / "from.md").write_text("# From\n")
    furnished(ada, "from.md#plan")
    text = page.read_text()
    page.write_text("# From\n")
    assert in_trash(ada, "from.md#plan")
    (server.docs / "to.md").write_text(text)
    assert in_trash(ada, "from.md#plan") == []
    assert belongings(ada, "to.md#plan") == ALL


def test_changes_while_no_server_runs(tmp_path):
    docs = make_project(tmp_path, {})
    with EditServer(tmp_path) as server:
        ada = server.person()
        names = "replaced", "edited", "moved", "removed"
        links = {name: furnished(ada, f"{name}.diagram.yaml") for name in names}
        server.stop()
        (docs / "replaced.diagram.yaml").unlink()
        (docs / "replaced.diagram.yaml").write_text(NEW)
        (docs / "edited.diagram.yaml").write_text(NEW)
        (docs / "moved.diagram.yaml").rename(docs / "there.diagram.yaml")
        (docs / "there.diagram.yaml").write_text(OLD + "  - Launch -> Party\n")
        (docs / "removed.diagram.yaml").unlink()
        server.start()
        assert [x for x in names if ada.get(links[x]).is_success] == ["edited", "moved"]
        assert belongings(ada, "there.diagram.yaml") == ALL
        assert belongings(ada, "edited.diagram.yaml") == ALL
        assert belongings(ada, "replaced.diagram.yaml") == NOTHING
        assert belongings(ada, restore(ada, *in_trash(ada, "replaced.diagram.yaml"))) == ALL
        (docs / "removed.diagram.yaml").write_text(OLD)
        assert ada.get(links["removed"]).status_code == 404
