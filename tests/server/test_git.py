"""Git works in the project while the server runs."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support.commands import run
from support.editing import EditServer, elements_in, eventually, make_project, scene_text
from support.git import commit_all, git
from websockets.exceptions import ConnectionClosed

A = "a.excalidraw"
OTHER = scene_text("a", "theirs")


@pytest.fixture
def server(tmp_path):
    docs = make_project(tmp_path, {A: OTHER})
    git(tmp_path, "init", "-b", "other")
    commit_all(tmp_path)
    git(tmp_path, "checkout", "-b", "main")
    (docs / A).write_text(scene_text("a"))
    commit_all(tmp_path)
    with EditServer(tmp_path) as running:
        yield running


def versions_with(client, text):
    numbers = [x["number"] for x in client.tool("list_versions", drawing=A)["versions"]]
    query = {"id": A, "format": "excalidraw"}
    return [
        x for x in numbers if text in client.get("/api/export", params=query | {"version": x}).text
    ]


def test_a_commit_straight_after_a_call_has_the_edit_and_the_next_branch_does_not(server):
    agent = server.agent()
    for number in range(4):
        assert agent.tool("add_elements", drawing=A, elements=[{"id": f"n{number}"}])["changed"]
        git(server.root, "commit", "-am", "Add")
        git(server.root, "checkout", "other")
        assert f'"n{number}"' in git(server.root, "show", f"main:docs/{A}")
        assert [x["id"] for x in agent.tool("get_canvas_state", drawing=A)["elements"]] == [
            "a",
            "theirs",
        ]
        assert git(server.root, "status", "--porcelain") == ""
        git(server.root, "checkout", "main")


@pytest.mark.parametrize("is_killed", [False, True])
def test_an_edit_that_is_not_saved_yet_stays_off_the_next_branch(server, is_killed):
    ada = server.person()
    with ada.join(A) as peer:
        (server.docs / A).chmod(0o444)  # so that the edit waits
        peer.move("a", 4242)
        peer.committed()
        if is_killed:
            server.kill()
        git(server.root, "checkout", "other")
        if is_killed:
            server.start()
        eventually(lambda: versions_with(ada, "4242"))
    server.stop()
    assert (server.docs / A).read_text() == OTHER


def test_an_offline_edit_stays_off_the_next_branch(server):
    with server.person().join(A) as peer:
        peer.disconnect()
        peer.move("a", 4242)
        git(server.root, "checkout", "other")
        with pytest.raises(ConnectionClosed, match="4409"):  # the tab then sends it as a version
            peer.connect()
    server.stop()
    assert (server.docs / A).read_text() == OTHER


def test_a_new_branch_with_the_same_file_interrupts_nobody(server):
    ada = server.person()
    with ada.join(A) as peer:
        git(server.root, "checkout", "-b", "feature")
        peer.move("a", 7)
        peer.saved()
        scene = json.loads((server.docs / A).read_text())
        scene["elements"][0]["backgroundColor"] = "#123456"
        (server.docs / A).write_text(json.dumps(scene))
        peer.until(lambda: peer.elements["a"]["backgroundColor"] == "#123456")
    assert elements_in(server.docs / A)["a"]["x"] == 7


def test_a_call_whose_file_cannot_be_written_fails_and_loses_nothing(server):
    obstacle = server.docs / f".{A}.ahead"
    obstacle.mkdir()
    call = {"drawing": A, "elements": [{"id": "new"}], "operation_id": "once"}
    assert server.agent().tool("add_elements", **call)["error"]["code"] == "not_saved"
    obstacle.rmdir()
    assert server.agent().tool("add_elements", **call)["changed"]
    assert [*elements_in(server.docs / A)] == ["a", "new"]


def test_git_clean_loses_nothing_and_lets_no_second_server_start(server):
    ada = server.person()
    ada.tool("save_version", drawing=A, name="Before")
    git(server.root, "clean", "-xdf")
    eventually((server.root / ".linework/server.json").exists)
    second = run(server.root, "edit", "--no-browser", timeout=60)
    assert "running already" in second.stdout
    shutil.rmtree(server.root / ".linework")
    ada.tool("save_version", drawing=A, name="After")
    ada.tool("delete_drawing", True, drawing=A)
    server.kill()
    server.start()
    names = [x["name"] for x in ada.tool("list_versions", drawing=A)["versions"]]
    assert names == ["Deleted", "After", "Before"]
    assert [x["id"] for x in ada.get("/api/library").json()["deleted"]] == [A]
    assert ".linework" not in git(server.root, "status", "--porcelain")
    with closing(sqlite3.connect(server.root / ".linework/workspace.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
