"""The SDK's own client against `linework mcp` and the edit server, in both eras of the protocol."""

import io
import json
import shutil
from base64 import b64decode

import pytest
from mcp import MCPError
from PIL import Image
from support.editing import BOT, EditServer, elements_in, make_project, open_workspace, scene_text
from support.mcp_clients import over_http, over_stdio

from linework.tools.calling import call_tool
from linework.tools.guide import guides
from linework.tools.registry import tools

NEW = [{"id": "api", "label": "订单 API"}]


@pytest.fixture(scope="module")
def server(serve):
    return serve({})


@pytest.fixture(scope="module", params=["stdio auto", "stdio legacy", "http auto", "http legacy"])
def session(request, server):
    transport, mode = request.param.split()
    connect, to = (over_http, server) if transport == "http" else (over_stdio, server.root)
    with connect(to, mode=mode) as connected:
        yield connected


@pytest.fixture
def drawing(server, request):
    name = "".join(filter(str.isalnum, request.node.name)) + ".excalidraw"
    make_project(server.root, {name: scene_text("web")})
    return name


def test_it_lists_the_registry_within_36_kb(session):
    listed = session.ask("list_tools").tools
    assert {x.name: (x.input_schema, x.annotations.read_only_hint) for x in listed} == {
        x.name: (x.input_schema, x.read_only) for x in tools()
    }
    sent = [x.model_dump(mode="json", by_alias=True, exclude_none=True) for x in listed]
    assert len(json.dumps(sent).encode()) < 36_000


def test_an_edit_arrives_live_under_the_clients_name(server, session, drawing):
    ada = server.person()
    with ada.join(drawing) as room:
        result = session.ask("call_tool", "add_elements", {"drawing": drawing, "elements": NEW})
        room.until(lambda: "api" in room.elements and any(room.present.values()))
        assert [x["user"]["name"] for x in room.present.values() if x] == ["Zoë"]
    assert result.structured_content == json.loads(result.content[0].text)
    assert result.structured_content["elements"][0]["label"] == "订单 API"
    actor = ada.get("/api/calls").json()["calls"][-1]["actor"]
    assert (actor["kind"], actor["via"]) == ("agent", "mcp")


def test_a_png_is_image_content(session, drawing):
    words, picture = session.ask("call_tool", "export_canvas", {"drawing": drawing}).content
    assert json.loads(words.text) == {"drawing": drawing, "findings": []}
    assert picture.mime_type == "image/png"
    assert Image.open(io.BytesIO(b64decode(picture.data))).size == (120, 80)


def test_errors_are_results_that_say_how_to_recover(server, session, drawing):
    assert session.ask("call_tool", "get_canvas_state", None).is_error
    assert "query" in session.tool("find_elements", drawing=drawing, qeury="")["error"]["message"]
    assert session.tool("delete_drawing", drawing=drawing)["error"]["code"] == "approval_required"
    assert (server.docs / drawing).exists()


def test_an_unknown_tool_is_an_error_of_the_protocol(session):
    with pytest.raises(MCPError, match='did you mean "add_elements"') as raised:
        session.tool("add_element")
    assert raised.value.code == -32602


def test_the_skills_are_prompts(session):
    names = {prompt.name for prompt in session.ask("list_prompts").prompts}
    assert names >= {"linework-diagram", "linework-drawing"}
    [message] = session.ask("get_prompt", "linework-drawing", {"task": "Add a cache"}).messages
    assert message.content.text.startswith(guides()["drawing"].text)
    assert message.content.text.endswith("Add a cache")
    assert session.tool("get_guide", topic="drawing") == {"guide": guides()["drawing"].text}
    with pytest.raises(MCPError, match="there are diagram, drawing"):
        session.ask("get_prompt", "nothing")


def test_toolsets_are_selectable(server):
    stdio = over_stdio(server.root, "--toolsets", "canvas")
    with stdio as one, over_http(server, "?toolsets=canvas") as other:
        for session in one, other:
            listed = [tool.name for tool in session.ask("list_tools").tools]
            assert listed == [tool.name for tool in tools(["canvas"])]
            with pytest.raises(MCPError, match="not switched on"):
                session.tool("list_drawings")
    assert "there are library" in server.agent().post("/mcp?toolsets=paint", json={}).text


def test_stdio_works_before_during_and_after_a_server(tmp_path):
    path = make_project(tmp_path, {"a.excalidraw": scene_text("web")}) / "a.excalidraw"
    with over_stdio(tmp_path, "--agent", "Scribe") as session:

        def add(key):
            session.tool(
                "add_elements", drawing="a.excalidraw", elements=[{"id": key, "label": key}]
            )

        add("before")
        assert "before" in elements_in(path)
        with EditServer(tmp_path) as server:
            add("during")
            assert server.person().get("/api/calls").json()["calls"][0]["actor"]["name"] == "Scribe"
        add("after")
        assert (
            session.ask("call_tool", "export_canvas", {"drawing": "a.excalidraw"}).content[1].data
        )
    assert elements_in(path).keys() >= {"web", "before", "during", "after"}


def test_stdio_without_a_server_sees_all_that_happens_between_its_calls(tmp_path):
    path = make_project(tmp_path, {"a.excalidraw": scene_text("web")}) / "a.excalidraw"
    on = {"drawing": "a.excalidraw"}

    def adding(key):
        return on | {"elements": [{"id": key}]}

    with over_stdio(tmp_path) as session:
        session.tool("add_elements", **adding("one"))
        path.write_text(scene_text("checked-out"))
        session.tool("add_elements", **adding("two"))
        with open_workspace(tmp_path) as other:
            call_tool(other, BOT, "add_elements", adding("three"))
        session.tool("add_elements", **adding("four"))
        with open_workspace(tmp_path) as other:
            room = other.scene_room(other.find(path.name))
            assert [*room.shared.value.records] == ["checked-out", "two", "three", "four"]
            assert other.versions.count(path.name) == 1
        session.tool("list_versions", **on)
        shutil.rmtree(tmp_path / ".linework")
        assert session.tool("save_version", **on)["version"]["number"] == 1
    assert [*elements_in(path)] == ["checked-out", "two", "three", "four"]


def test_an_http_client_outlives_a_restart(server, drawing):
    with over_http(server, mode="legacy") as session:
        session.tool("list_drawings")  # by now the client has sent the end of its greeting
        server.restart()
        assert session.tool("add_elements", drawing=drawing, elements=NEW)["changed"]
    assert server.person().get("/api/calls").json()["calls"][0]["actor"]["name"] == "Zoë"


def test_a_login_is_an_agent_with_no_more_than_its_role(server, drawing):
    params = {"name": "delete_drawing", "arguments": {"drawing": drawing}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    headers = {"Accept": "application/json, text/event-stream", "X-Linework-Confirm": "1"}
    for role, code in ("owner", "approval_required"), ("viewer", "forbidden"):
        answer = server.person("Ada", role).post("/mcp", json=request, headers=headers).json()
        assert answer["result"]["structuredContent"]["error"]["code"] == code
    assert server.agent().post("/mcp", content="{", headers=headers).status_code in (400, 415)
