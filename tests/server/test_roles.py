"""Every route, socket and tool against every kind of caller."""

import re

import pytest
from support.editing import scene_text
from websockets.exceptions import ConnectionClosed

from linework.server.routing import endpoints
from linework.tools.registry import tools

# An agent holds the token; a browser's agent acts through a login, by WebMCP.
EDITORS = {"owner", "editor"}
WRITERS = EDITORS | {"agent", "owner's agent"}
PEOPLE = EDITORS | {"viewer"}
MEMBERS = WRITERS | {"viewer", "viewer's agent"}
SIGNED_IN = MEMBERS | {"guest"}
EVERYONE = SIGNED_IN | {"stranger"}

ROUTES = {
    "GET /": EVERYONE,
    "GET /static/{path:path}": EVERYONE,
    "GET /fonts/{path:path}": EVERYONE,
    "GET /login": EVERYONE,
    "POST /api/login": EVERYONE,
    "GET /s/{token}": EVERYONE,
    "GET /s/{token}/ticket": SIGNED_IN,
    "GET /api/session": SIGNED_IN,
    "POST /api/session": PEOPLE,
    "DELETE /api/session": PEOPLE,
    "GET /api/people": {"owner"},
    "POST /api/invitations": {"owner"},
    "DELETE /api/invitations/{id}": {"owner"},
    "GET /api/tools": MEMBERS,
    "POST /api/tools/{name}": MEMBERS,
    "GET /api/calls": WRITERS,
    "GET /api/activity": MEMBERS,
    "GET /api/approvals": EDITORS,
    "POST /api/approvals/{id}": EDITORS,
    "GET /api/approvals/{id}/changes": EDITORS,
    "GET /api/approvals/{id}/picture": EDITORS,
    "POST /mcp": MEMBERS,
    "GET /webmcp.json": EVERYONE,
    "GET /openapi.json": EVERYONE,
    "GET /api/assistant": EDITORS,
    "DELETE /api/assistant": EDITORS,
    "POST /api/assistant/turns": EDITORS,
    "POST /api/assistant/stop": EDITORS,
    "POST /api/assistant/turns/{id}/undo": EDITORS,
    "GET /api/photos": EDITORS,
    "POST /api/photos": EDITORS,
    "POST /api/photos/{id}/cancel": EDITORS,
    "GET /api/photos/{id}/{file}": EDITORS,
    "GET /api/library": MEMBERS,
    "GET /api/search": MEMBERS,
    "GET /api/drawing": MEMBERS,
    "POST /api/edit-by-hand": EDITORS,
    "POST /api/gesture": EDITORS,
    "POST /api/rescue": EDITORS,
    "POST /api/blobs": WRITERS,
    "GET /api/blobs/{hash}": MEMBERS,
    "GET /api/review": MEMBERS,
    "POST /api/sign-off": EDITORS,
    "GET /api/diff": MEMBERS,
    "GET /api/shares": MEMBERS,
    "GET /api/thumbnail": MEMBERS,
    "GET /api/export": MEMBERS,
    "POST /api/preview": MEMBERS,
    "GET /api/schema": MEMBERS,
    "GET /api/icons": MEMBERS,
    "GET /api/templates": MEMBERS,
    "GET /api/templates/{key}/thumbnail": MEMBERS,
}
# Any tool that is not listed here takes an editor.
FOR_VIEWERS = {
    *("list_drawings", "list_versions", "diff_versions", "get_guide"),
    *("get_canvas_state", "get_selected_elements", "find_elements", "export_canvas"),
    *("list_templates", "get_template", "get_diagram", "validate_diagram", "preview_diagram"),
    "search_icons",
}


@pytest.fixture(scope="module")
def server(serve):
    return serve({"a.excalidraw": scene_text("a")}, "--trust-proxy", "127.0.0.1")


@pytest.fixture(params=sorted(EVERYONE))
def caller(request, server):
    who = request.param
    role, _, agent = who.partition("'s ")
    if role in PEOPLE:
        client = server.person(who, role)
        client.headers.update({"X-Linework-Via": "webmcp"} if agent else {})
    elif who == "agent":
        client = server.agent()
    else:
        client = server.client(**({"X-Forwarded-User": "gus"} if who == "guest" else {}))
    return who, client


def expected(who, allowed):
    return "let in" if who in allowed else 401 if who == "stranger" else 403


def outcome(response):
    assert response.status_code < 500, response.text
    return response.status_code if response.status_code in (401, 403) else "let in"


def test_the_table_lists_every_route():
    assert sorted(ROUTES) == sorted(f"{x.method} {x.path}" for x in endpoints())


def test_routes(caller):
    who, client = caller
    for route in sorted(ROUTES, key=lambda x: x == "DELETE /api/session"):  # logging out is last
        method, path = route.split()
        response = client.request(method, re.sub(r"\{.*?\}", "x", path))
        assert outcome(response) == expected(who, ROUTES[route]), route


def test_tools(caller):
    who, client = caller
    for tool in tools():
        response = client.post(f"/api/tools/{tool.name}", json={"no such argument": 1})
        allowed = MEMBERS if tool.name in FOR_VIEWERS else WRITERS
        assert outcome(response) == expected(who, allowed), tool.name


def test_sockets(server, caller):
    who, client = caller
    owner = server.person()
    for path in "/ws/events", f"/ws/rooms/{owner.drawing('a.excalidraw')['scene_room']}":
        with client.socket(path) as socket:
            owner.tool("save_version", drawing="a.excalidraw")
            if who in PEOPLE:
                assert socket.recv(20)
            else:
                with pytest.raises(ConnectionClosed) as closed:
                    socket.recv(20)
                assert closed.value.rcvd.code == 4401
