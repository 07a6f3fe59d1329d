"""The assistant in Chromium, with a scripted model."""

import json
import threading

import pytest
from playwright.sync_api import expect
from support.editing import EditServer, make_project, scene_text
from support.scripted_model import KEY, Reply, call, overflow, silence
from support.sketches import sketched

SKETCH = scene_text(*sketched("web", 0, 0, "Web"), *sketched("app", 0, 200, "App"))
API = {"elements": [{"id": "api", "label": "API"}], "connections": [{"from": "web", "to": "api"}]}


@pytest.fixture(scope="module")
def server(model, serve):
    return serve({"index.md": "# Home\n"}, env=model.env)


def say(person, words):
    box = person.page.get_by_role("textbox", name="Message to the assistant")
    box.fill(words)
    box.press("Enter")


def test_a_turn_streams_draws_live_and_is_undone_without_anothers_edit(add, model, ada, bo):
    add("turn.excalidraw", SKETCH)
    gate, answers = threading.Event(), []
    calls = [("add_elements", {"drawing": "turn.excalidraw", **API})]
    hostile = "Added **API** ![x](/x.png) [here](/elsewhere) <img src=x onerror=alert(1)>"
    model.script(Reply("I will add it", calls=calls, gate=gate), hostile)
    ada.page.on(
        "response", lambda answer: "/api/assistant" in answer.url and answers.append(answer)
    )
    ada.open("turn.excalidraw", "assistant").click("web")
    bo.open("turn.excalidraw")
    ada.sees("1 selected")
    say(ada, "Give this a backend")
    expect(ada.page.get_by_text("I will add it")).to_be_visible(timeout=60_000)
    assert '"selected": ["web"]' in model.heard()
    assert "API" not in ada.texts()
    gate.set()
    bo.until(lambda: "API" in bo.texts())
    expect(bo.button("Ada's assistant")).to_be_visible()
    expect(ada.page.locator(".turn strong")).to_have_text("API")
    expect(ada.page.locator(".turn-text :is(a, img)")).to_have_count(0)
    assert ada.violations(".panel") == []
    assert not any(KEY in answer.text() for answer in answers)

    bo.relabel("app", "Phone")
    bo.drag("web", -60, 30)
    bo.saved()
    moved = bo.elements()["web"]["x"]
    ada.open("turn.excalidraw", "assistant").press("Undo this turn")
    ada.sees("Undone.")
    for person in ada, bo:
        person.until(lambda person=person: person.texts() == {"Web", "Phone"})
        assert person.elements()["web"]["x"] == moved
        assert len(person.elements()) == 4


def test_diagram_mode_edits_the_source_and_can_be_stopped(add, model, ada):
    path = add("flow.diagram.yaml", "edges:\n  - a -> b\n")

    def edit(_):
        revision = json.loads(model.heard().rpartition("<workbench>")[2].split("</")[0])["revision"]
        edits = [{"op": "add", "target": "edge", "id": "b -> Archive"}]
        return call("edit_diagram", drawing=path.name, expected_revision=revision, edits=edits)

    model.script(edit, silence())
    ada.open(path.name, "assistant")
    expect(ada.page.get_by_role("radio", name="Technical Diagram")).to_be_checked()
    say(ada, "Add an archive")
    expect(ada.source).to_contain_text("Archive", timeout=60_000)
    ada.press("Stop")
    ada.sees("Stopped.")
    ada.press("Undo this turn")
    expect(ada.source).not_to_contain_text("Archive")
    ada.press("New conversation")
    ada.sees("What should change?")


def test_a_reply_that_is_cut_off_says_so_and_its_conversion_is_undone(add, model, ada):
    text = "# Page\n\n```mermaid\nflowchart LR\n  a --> b\n%% id: flow\n```\n"
    page = add("turn.md", text)
    revision = ada.server.agent().tool("get_diagram", drawing="turn.md#flow")["revision"]
    convert = call("edit_diagram", drawing="turn.md#flow", expected_revision=revision, convert=True)
    model.script("Hello.", overflow(), convert, Reply("It is now Diag", finish="length"))
    ada.open("turn.md#flow", "assistant")
    say(ada, "Hi")
    expect(ada.page.get_by_text("Hello.")).to_be_visible(timeout=60_000)
    expect(ada.button("Stop")).to_have_count(0)
    say(ada, "Convert it")
    ada.sees("The oldest turns were left out")
    expect(ada.page.get_by_role("alert")).to_contain_text("The reply was cut off")
    assert "```diagram" in page.read_text()
    ada.press("Undo this turn")
    ada.sees("Undone.")
    assert page.read_text() == text
    expect(ada.source).to_contain_text("flowchart LR")


def test_a_rate_limit_and_a_timeout_are_shown_and_can_be_retried(tmp_path, model, enter):
    make_project(tmp_path, {"a.excalidraw": SKETCH})
    model.script(*[Reply("Ten a minute", status=429)] * 2, silence(), "Here at last.")
    with EditServer(tmp_path, env=model.env | {"LINEWORK_MODEL_TIMEOUT": "2"}) as server:
        ada = enter(server=server).open("a.excalidraw", "assistant")
        say(ada, "Hello")
        expect(ada.page.get_by_role("alert")).to_contain_text("Ten a minute", timeout=60_000)
        ada.press("Try again")
        ada.sees("did not answer in time")
        ada.press("Try again")
        ada.sees("Here at last.")


def test_without_a_model_it_says_how_to_set_one(tmp_path, model, enter):
    make_project(tmp_path, {"a.excalidraw": SKETCH})
    model.script()
    with EditServer(tmp_path, env=model.env | {"LINEWORK_MODEL": ""}) as server:
        ada = enter(server=server, locale="zh-CN", color_scheme="dark")
        ada.open("a.excalidraw", "assistant").sees("为助手设置模型")
        ada.sees("LINEWORK_MODEL_URL")
        assert ada.violations(".panel") == []
        request = {"message": "Hello", "mode": "drawing", "drawing": "a.excalidraw"}
        answer = server.person().post("/api/assistant/turns", json=request).json()
    assert (answer["error"]["code"], model.requests) == ("no_model", [])
