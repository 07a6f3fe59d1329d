"""`linework edit`, `tool` and `approve`, with and without a running server."""

import json
import os
import subprocess
from contextlib import nullcontext

import pytest
from support.commands import LINEWORK, run
from support.editing import EditServer, make_project, scene_text


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("served", [False, True])
def test_an_agent_asks_and_a_person_at_a_terminal_approves(tmp_path, served):
    docs = make_project(tmp_path, {"a.excalidraw": scene_text("a")})
    with EditServer(tmp_path) if served else nullcontext() as server:
        asked = run(docs, "tool", "delete_drawing", "-", input='{"drawing": "a.excalidraw"}')
        assert asked.returncode == 1
        assert json.loads(asked.stdout)["error"]["code"] == "approval_required"
        assert run(docs, "approve", input="yes\n").returncode == 2
        assert (docs / "a.excalidraw").exists()

        keyboard, terminal = os.openpty()
        os.write(keyboard, b"yes\n")
        approved = run(docs, "approve", stdin=terminal)
        os.close(keyboard), os.close(terminal)
        assert approved.returncode == 0 and "Command line asks to call" in approved.stdout
        assert not (docs / "a.excalidraw").exists()
        if server:
            ada = server.person()
            assert [x["actor"]["via"] for x in ada.get("/api/calls").json()["calls"]] == ["cli"] * 2
            assert len(ada.get("/api/people").json()["invitations"]) == 1


def test_commands_at_once_take_turns_and_ignore_a_killed_server(tmp_path):
    make_project(tmp_path, {"a.excalidraw": scene_text("a")})
    with EditServer(tmp_path) as server:
        server.kill()
    command = [*LINEWORK, "tool", "save_version", '{"drawing": "a.excalidraw"}']
    calls = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) for _ in range(3)]
    assert sorted(json.loads(x.communicate()[0])["version"]["number"] for x in calls) == [1, 2, 3]


def test_editing_again_gives_a_link_to_the_running_server(tmp_path):
    make_project(tmp_path / "one", {"a b.excalidraw": scene_text("a")})
    make_project(tmp_path / "two", {})
    with EditServer(tmp_path / "one") as server:
        again = run(tmp_path, "edit", "one/docs/a b.excalidraw", "--no-browser")
        link = next(word for word in again.stdout.split() if word.startswith(server.url))
        assert link.endswith("&drawing=a+b.excalidraw")
        (client := server.client()).log_in(link)
        assert client.get("/api/session").json()["actor"]["role"] == "owner"
        busy = run(tmp_path / "two", "edit", "--no-browser", "--port", str(server.port))
        assert busy.returncode == 1 and busy.stderr.startswith("cannot listen on")


def test_wrong_use_exits_with_2(tmp_path):
    assert run(tmp_path, "tool", "list_drawings", "{").returncode == 2
    assert run(tmp_path, "edit", "--trust-proxy", "everyone").returncode == 2
