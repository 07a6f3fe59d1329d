"""Slow work runs beside the event loop, and a call is still carried out once and in one piece."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from support.editing import ADA, BOT, make_project, open_workspace, rectangle, scene_text

from linework.render import render_png
from linework.scene import read_scene
from linework.text import font_set
from linework.tools.calling import run_tool
from linework.workspace import pictures
from linework.workspace.background import compute
from linework.workspace.operations import editing
from linework.workspace.refusals import Refusal

S = "s.excalidraw"


@pytest.fixture
def workspace(tmp_path):
    make_project(tmp_path, {S: scene_text("a", "b", "c"), "d.mmd": "graph LR\na --> b\n"})
    with open_workspace(tmp_path) as opened:
        yield opened


def call(workspace, name, **arguments):
    return run_tool(workspace, BOT, name, arguments)


def elements(workspace):
    return {x["id"]: x for x in editing.current_scene(workspace, S).document["elements"]}


def test_the_work_is_done_once_and_on_another_thread():
    threads = []

    def work(given):
        threads.append(threading.get_ident())
        return given + 1

    assert asyncio.run(compute(lambda: 6, work)) == 7
    assert len(threads) == 1 and threads != [threading.get_ident()]


def test_work_that_is_always_overtaken_still_ends():
    assert asyncio.run(compute(lambda: 7, str, lambda *_: False)) == "7"


async def overtake(slow_call, edit):
    """Make the edit while the call's slow work waits for the only other thread."""
    gate, pool = threading.Event(), ThreadPoolExecutor(1)
    pool.submit(gate.wait, 30)
    asyncio.get_running_loop().set_default_executor(pool)
    running = asyncio.create_task(slow_call)
    await asyncio.sleep(0)
    assert not running.done()
    edit()
    gate.set()
    await running


@pytest.mark.parametrize("edited", ["a", "c"])
def test_what_a_person_does_meanwhile_survives(workspace, edited):
    painted = elements(workspace)[edited] | {"backgroundColor": "#123456"}
    moving = call(workspace, "update_elements", drawing=S, updates=[{"id": "a", "x": -300}])
    asyncio.run(overtake(moving, lambda: editing.put_elements(workspace, ADA, S, [painted])))
    assert elements(workspace)["a"]["x"] == -300
    assert elements(workspace)[edited]["backgroundColor"] == "#123456"


def test_a_source_that_changes_meanwhile_refuses_the_edit(workspace):
    revision = workspace.content(workspace.find("d.mmd")).revision
    arguments = {"drawing": "d.mmd", "expected_revision": revision, "source": "graph LR\nx\n"}
    mine = partial(editing.edit_source, workspace, ADA, "d.mmd", "graph LR\nmine\n")
    with pytest.raises(Refusal, match="has changed"):
        asyncio.run(overtake(call(workspace, "edit_diagram", **arguments), mine))
    assert "mine" in (workspace.docs / "d.mmd").read_text()


def test_an_actors_calls_keep_their_order_and_are_each_logged_once(workspace):
    events = []
    workspace.events.listeners.append(events.append)

    async def together():
        await asyncio.gather(
            call(workspace, "import_drawing", drawing="n", content="graph LR\na --> b\n"),
            call(workspace, "save_version", drawing="n.excalidraw"),
        )

    asyncio.run(together())
    logged = [x["call"]["tool"] for x in events if x["type"] == "call"]
    assert logged == ["import_drawing", "save_version"]


def test_a_large_png_is_the_same_from_another_thread():
    scene = read_scene(scene_text("a", rectangle("far", 2000, 1200)).encode())
    work = partial(render_png, scene, font_set())
    assert asyncio.run(asyncio.to_thread(work)) == work()


@pytest.mark.parametrize("name", ["get_diagram", "request_share"])
def test_a_scene_that_is_saved_while_it_is_drawn_is_drawn_again(workspace, monkeypatch, name):
    file = workspace.docs / editing.edit_by_hand(workspace, ADA, "d.mmd").scene

    def overtaken(*arguments):
        monkeypatch.undo()
        drawing = pictures.draw(*arguments)
        file.write_text(file.read_text().replace('"b"', '"Later"'))
        return drawing

    monkeypatch.setattr(pictures, "draw", overtaken)
    result = asyncio.run(call(workspace, name, drawing="d.mmd"))
    if name == "request_share":
        assert "Later" in workspace.shares.at(workspace.shares.of("d.mmd").token)[1]
    else:
        assert "Later" in result["boxes"]
    assert "Later" in workspace.draw(workspace.find("d.mmd")).to_svg()
