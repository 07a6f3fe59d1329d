"""The assistant on a real edit server, with a scripted model."""

import json
import threading

import pytest
from support.editing import EditServer, elements_in, eventually, make_project, scene_text
from support.scripted_model import KEY, Reply, call, overflow, silence

DRAWING = "a.excalidraw"
ADD = call("add_elements", drawing=DRAWING, elements=[{"id": "api", "label": "API"}])
LOOK = call("export_canvas", drawing=DRAWING)


@pytest.fixture(scope="module")
def server(model, serve):
    return serve({}, env=model.env)


@pytest.fixture
def ada(server):
    client = server.person()
    client.tool("import_drawing", True, drawing=DRAWING, content=scene_text("web"), replace=True)
    return client


def begin(client, message="Go", **more):
    request = {"message": message, "mode": "drawing", "drawing": DRAWING} | more
    return client.post("/api/assistant/turns", json=request).json()


def latest(client):
    return client.get("/api/assistant").json()["turns"][-1]


def ask(client, *message, **more):
    assert "turn" in begin(client, *message, **more)
    return eventually(lambda: (turn := latest(client))["state"] != "running" and turn)


def ids(client):
    return {each["id"] for each in client.tool("get_canvas_state", drawing=DRAWING)["elements"]}


def test_it_knows_the_situation_and_acts_as_an_agent(model, ada):
    version = ada.tool("save_version", drawing=DRAWING)["version"]
    model.script(ADD, LOOK, call("delete_drawing", drawing=DRAWING), "Added.")
    turn = ask(ada, "Add an API", selected=["web"])
    situation = json.loads(model.heard(0).rpartition("<workbench>")[2].partition("</")[0])
    assert situation.items() >= {
        ("drawing", DRAWING),
        ("latest_version", version["number"]),
        ("revision", version["revision"]),
        ("unsaved", False),
    }
    assert situation["selected"] == ["web"]
    assert model.images(2)[0].startswith("data:image/png;base64,")
    assert (turn["state"], turn["changed"], ids(ada)) == ("done", [DRAWING], {"web", "api"})
    assert turn["steps"][2]["error"]["code"] == "approval_required"
    assert turn["steps"][3] == {"text": "Added."}
    [request] = ada.get("/api/approvals").json()["requests"]
    assert (request["actor"]["kind"], request["actor"]["name"]) == ("agent", "Ada's assistant")

    assert ada.post(f"/api/assistant/turns/{turn['id']}/undo").json()["turn"]["changed"] == []
    assert ids(ada) == {"web"}
    model.script("Understood.")
    ask(ada, "Why?", mode="diagram")
    assert "Added." in model.heard()
    assert '"undone_requests": ["Add an API"]' in model.heard()
    assert model.images() == []
    offered = {tool["function"]["name"] for tool in model.requests[0]["tools"]}
    assert "edit_diagram" in offered
    assert "add_elements" not in offered


def test_stopping_keeps_what_was_done_and_the_conversation_goes_on(model, ada):
    held = Reply("Thinking", calls=LOOK.calls, gate=threading.Event())
    model.script(ADD, held, "Again.")
    begin(ada)
    eventually(lambda: latest(ada)["steps"][1:] == [{"text": "Thinking"}])
    assert begin(ada)["error"]["code"] == "busy"
    ada.post("/api/assistant/stop")
    assert (latest(ada)["state"], latest(ada)["changed"]) == ("stopped", [DRAWING])
    assert ask(ada)["steps"] == [{"text": "Again."}]
    assert "Thinking" in model.heard()


@pytest.mark.parametrize(
    ("reply", "times", "code"),
    [
        (Reply(f"{KEY} is over its limit", status=429), 2, "model_rate_limit"),
        (Reply(raw="data: {oops\n\n"), 1, "model_bad_reply"),
        (Reply("Half a sent", raw=""), 1, "model_unreachable"),
        (Reply(calls=[("add_elements", '{"drawing": ')]), 3, "model_bad_reply"),
        (Reply(calls=[("add_elements", "[1]")]), 3, "model_bad_reply"),
        (call("no_such_tool"), 3, "model_bad_reply"),
        (Reply("I have added the", finish="length"), 1, "model_cut_off"),
        (Reply(finish="length"), 1, "model_cut_off"),
        (Reply(calls=[("add_elements", '{"drawing": ')], finish="length"), 3, "model_cut_off"),
        (Reply("I have", finish="content_filter"), 1, "model_filtered"),
        (Reply(finish="content_filter"), 1, "model_filtered"),
        (call("list_drawings"), 29, "model_steps"),
    ],
)
def test_a_failure_is_shown_and_loses_nothing(model, ada, reply, times, code):
    model.script(ADD, *[reply] * times)
    turn = ask(ada, "First request")
    assert (turn["state"], turn["error"]["code"], turn["changed"]) == ("failed", code, [DRAWING])
    assert KEY not in json.dumps(turn)
    assert ids(ada) == {"web", "api"}
    model.script("Fine.")
    assert ask(ada)["state"] == "done"
    assert "First request" in model.heard()


def test_a_model_that_refuses_pictures_goes_on_without_them(model, ada):
    model.script(LOOK, Reply("Images are not supported", status=400), LOOK, "Checked.")
    assert ask(ada)["steps"][-1] == {"text": "Checked."}
    assert [len(model.images(n)) for n in range(4)] == [0, 1, 0, 0]


@pytest.mark.parametrize(("status", "times"), [(500, 2), (400, 1)])
def test_a_refused_picture_is_reported_and_the_next_turn_gets_its_own(model, ada, status, times):
    model.script(LOOK, *[Reply("No", status=status)] * times, "I could not look.")
    assert {"notice": "picture_dropped"} in ask(ada)["steps"]
    model.script(LOOK, "It looks fine.")
    assert (len(ask(ada)["steps"]), len(model.images())) == (2, 1)


def test_after_a_passing_fault_the_same_turn_gets_its_next_picture(model, ada):
    model.script(LOOK, *[Reply("Out of order", status=500)] * 2, LOOK, "It looks fine.")
    assert (ask(ada)["state"], len(model.images())) == ("done", 1)


@pytest.mark.parametrize(
    "refusal", [overflow(), Reply("This model's maximum context length is 8192", status=400)]
)
def test_the_oldest_turns_give_way_when_the_context_is_full(model, ada, refusal):
    model.script(LOOK, "Seen.", LOOK, Reply("Down", status=401), "Fine.")
    for message in "Alpha", "Beta", "Gamma":
        ask(ada, message)
    model.script(refusal, "Still here.")
    assert ask(ada, "Delta")["steps"] == [{"notice": "turns_dropped"}, {"text": "Still here."}]
    heard = [model.heard().count(word) for word in ("Alpha", "Beta", "Gamma", "Delta")]
    assert heard == [0, 0, 1, 1]
    assert "tool" not in [message["role"] for message in model.requests[-1]["messages"]]


def test_a_long_result_gives_way_and_no_call_is_made_twice(model, ada):
    model.script(call("get_guide", topic="diagram"), overflow(), "Done.")
    steps = ask(ada)["steps"]
    assert (steps[0]["error"], steps[1:]) == (
        None,
        [{"notice": "results_dropped"}, {"text": "Done."}],
    )
    assert "too long to keep" in model.heard()


def test_a_message_that_can_never_fit_does_not_spoil_the_conversation(model, ada):
    model.script("Noted.", overflow(), overflow(), "Yes.")
    ask(ada, "Alpha")
    failed = ask(ada, "Enormous")
    assert (failed["error"]["code"], failed["steps"]) == ("model_context", [])
    assert ask(ada)["state"] == "done"
    assert ("Alpha" in model.heard(), "Enormous" in model.heard()) == (True, False)


def test_a_conversation_is_private_and_ends_with_its_login(server, model, ada):
    bo = server.person("Bo", "editor")
    gate = threading.Event()
    model.script(Reply("Wait", calls=ADD.calls, gate=gate))
    with ada.socket("/ws/events") as others, bo.socket("/ws/events") as own:
        begin(bo, "A secret")
        eventually(lambda: '"Wait"' in own.recv(60))
        assert ada.get("/api/assistant").json()["turns"] == []
        bo.delete("/api/session")
        gate.set()
        ada.tool("list_drawings")
        while "list_drawings" not in (event := others.recv(20)):
            assert "A secret" not in event
    model.script("Hello.")
    ask(ada)
    assert "A secret" not in model.heard()
    assert ids(ada) == {"web"}


def test_a_server_that_stops_in_a_turn_saves_its_edits(tmp_path, model, capfd):
    docs = make_project(tmp_path, {DRAWING: scene_text("web")})
    model.script(ADD, silence())
    with EditServer(tmp_path, env=model.env) as server:
        begin(server.person())
        eventually(lambda: len(model.requests) == 2)
    assert "api" in elements_in(docs / DRAWING)
    assert capfd.readouterr().err == ""
