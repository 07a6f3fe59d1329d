"""A drawing that is moved on disk, as by `git mv`, stays the same drawing."""

import pytest
from support.editing import EditServer, elements_in, eventually, make_project, scene_text

FENCE = "```diagram\nid: d\nedges: [a -> b]\n```\n"


@pytest.fixture
def server(tmp_path):
    make_project(tmp_path, {"a.excalidraw": scene_text("a"), "p.md": FENCE, "sub/index.md": ""})
    with EditServer(tmp_path) as running:
        yield running


@pytest.mark.parametrize("is_stopped", [False, True])
def test_offline_edits_follow_a_moved_file(server, is_stopped):
    ada, moved = server.person(), server.docs / "sub/b.excalidraw"
    with ada.join("a.excalidraw") as peer:
        ada.tool("save_version", drawing="a.excalidraw", name="Early")
        share = ada.tool("request_share", drawing="a.excalidraw")["share"]
        peer.disconnect()
        peer.move("a", 777)
        if is_stopped:
            server.stop()
        (server.docs / "a.excalidraw").rename(moved)
        if is_stopped:
            server.start()
        peer.connect()
        peer.saved()
        assert peer.status["drawing"] == ada.drawing("a.excalidraw")["id"] == "sub/b.excalidraw"
    assert elements_in(moved)["a"]["x"] == 777
    assert not (server.docs / "a.excalidraw").exists()
    versions = ada.tool("list_versions", drawing="sub/b.excalidraw")["versions"]
    assert [each["name"] for each in versions] == ["Early"]
    assert ada.get(share["url"]).is_success
    assert ada.get("/api/library").json()["deleted"] == []


def test_an_open_fence_follows_its_page_and_no_other_file_changes(server):
    ada, reviews = server.person(), server.root / "linework.reviews.yml"
    seen = {"drawing": "p.md#d", "expected_revision": ada.drawing("p.md#d")["revision"]}
    ada.post("/api/sign-off", json=seen).raise_for_status()
    before = reviews.read_bytes()
    with ada.join("p.md#d", "source") as peer:
        (server.docs / "p.md").rename(server.docs / "q.md")
        peer.until(lambda: peer.status["drawing"] == "q.md#d")
        with peer.editing():
            peer.source += "title: Moved\n"
        peer.saved()
    assert "title: Moved" in (server.docs / "q.md").read_text()
    assert reviews.read_bytes() == before


def test_a_twin_that_was_there_before_takes_no_edits(server):
    ada, twin = server.person(), server.docs / "twin.excalidraw"
    twin.write_text(scene_text("a"))
    with ada.join("a.excalidraw") as peer:
        peer.disconnect()
        peer.move("a", 777)
        (server.docs / "a.excalidraw").unlink()
        peer.connect()
        peer.committed()
        (gone,) = eventually(lambda: ada.get("/api/library").json()["deleted"])
    ada.tool("restore_version", drawing=gone["id"], version=gone["version"])
    assert elements_in(server.docs / "a.excalidraw")["a"]["x"] == 777
    assert twin.read_text() == scene_text("a")


def test_of_two_copies_neither_is_taken_for_the_drawing(server):
    ada = server.person()
    ada.drawing("a.excalidraw")
    server.stop()
    (server.docs / "a.excalidraw").rename(server.docs / "b.excalidraw")
    (server.docs / "c.excalidraw").write_text(scene_text("a"))
    server.start()
    assert ada.drawing("a.excalidraw")["error"]["code"] == "not_found"


def test_an_old_name_still_opens_a_renamed_drawing_until_another_takes_it(tmp_path):
    make_project(tmp_path, {"a.excalidraw": scene_text("a")})
    with EditServer(tmp_path) as server:
        ada = server.person()
        for old, new in "ab", "bc":
            ada.tool("rename_drawing", drawing=f"{old}.excalidraw", to=new)
        assert ada.drawing("a.excalidraw")["id"] == "c.excalidraw"
        ada.tool("create_drawing", drawing="a")
        assert ada.drawing("a.excalidraw")["id"] == "a.excalidraw"
