import re
import runpy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from support.editing import scene_text

from linework.server.responses import RESPONSES
from linework.server.routing import endpoints
from linework.tools.registry import tools


@pytest.fixture(scope="module")
def stranger(serve):
    return serve({}).client()


def test_every_route_and_tool_is_an_operation(stranger):
    answer = stranger.get("/openapi.json")
    document = answer.json()
    names = [x["operationId"] for path in document["paths"].values() for x in path.values()]
    assert len(set(names)) == len(names) == len(endpoints()) - 1 + len(tools())
    references = set(re.findall(r'"\$ref":"([^"]*)"', answer.text))
    assert references <= {f"#/components/schemas/{x}" for x in document["components"]["schemas"]}
    assert document["paths"]["/api/approvals"]["get"]["security"] == [{"login": [], "key": []}]
    [parameter, *_] = document["paths"]["/api/drawing"]["get"]["parameters"]
    assert (parameter["name"], parameter["in"], parameter["required"]) == ("id", "query", True)


def test_a_tools_schema_holds_inside_the_document(stranger):
    document = stranger.get("/openapi.json").json()
    body = document["paths"]["/api/tools/add_elements"]["post"]["requestBody"]
    schema = body["content"]["application/json"]["schema"] | {"components": document["components"]}
    validator = Draft202012Validator(schema)
    assert validator.is_valid({"drawing": "a", "elements": [{"type": "ellipse"}]})
    assert not validator.is_valid({"drawing": "a", "elements": [{"type": "blob"}]})


def test_the_manifest_lists_the_chosen_toolsets(stranger):
    listed = stranger.get("/webmcp.json?toolsets=Diagram, library").json()["tools"]
    assert {x["name"]: x["inputSchema"] for x in listed} == {
        x.name: x.input_schema for x in tools(["library", "diagram"])
    }


def test_the_workbench_has_the_types_of_the_document():
    script = runpy.run_path(Path(__file__).parents[2] / "scripts/api-types")
    assert script["TARGET"].read_text() == script["typescript"](), "run scripts/api-types"


def test_each_described_response_is_as_the_document_says(serve):
    page = "![](a.diagram.yaml)\n\n```mermaid\nflowchart LR\n  a --> b\n```\n"
    config = "site_name: Test\nplugins: [linework]\n"  # so that the fence is left to the theme
    server = serve(
        {
            "a.diagram.yaml": "edges: [a -> b]\n",
            "index.md": page,
            "../mkdocs.yml": config,
            "by-hand.excalidraw": scene_text("x"),
        }
    )
    ada, seen, a = server.person(), set(), "a.diagram.yaml"
    document = ada.get("/openapi.json").json()

    def check(route, key="", /, **values):
        method, path = route.split() if " " in route else ("POST", f"/api/tools/{route}")
        given = {"params" if method == "GET" else "json": values}
        response = ada.request(
            method, path.format(id=key), headers={"X-Linework-Confirm": "1"}, **given
        )
        described = document["paths"][path][method.lower()]["responses"]["200"]["content"]
        schema = described["application/json"]["schema"] | {"components": document["components"]}
        Draft202012Validator(schema).validate(answer := response.raise_for_status().json())
        seen.add(f"{method} {path}")
        return answer

    check("POST /api/session", name="Ada")
    check("POST /api/invitations", role="viewer", days=1)
    check("create_drawing", drawing="b")
    check("create_diagram", drawing="c", source="edges: [c -> d]")
    check("import_drawing", drawing="b.excalidraw", content=scene_text("x"), replace=True)
    check("rename_drawing", drawing="b.excalidraw", to="d.excalidraw")
    check("set_status", drawing="c.diagram.yaml", status="archived")
    check("delete_drawing", drawing="d.excalidraw")
    check("request_share", drawing=a)
    check("POST /api/preview", source="edges: [a -> b]\nunknown: 1")
    label = {"op": "set", "target": "node", "id": "a", "values": {"label": "A"}}
    assert check("POST /api/gesture", drawing=a, edits=[label])["preview"]["structure"]["items"]
    check("POST /api/edit-by-hand", drawing=a)
    check("keep_in_source", drawing=a, dry_run=True)
    check("keep_in_source", drawing=a)
    kept = check("POST /api/rescue", drawing=a, source="edges: [a -> z]")["version"]["number"]
    check("list_versions", drawing=a)
    assert check("diff_versions", drawing=a, old=kept)["changes"]
    check("restore_version", drawing=a, version=kept)
    revision = check("GET /api/drawing", id=a)["revision"]
    check("POST /api/sign-off", drawing=a, expected_revision=revision)
    check("GET /api/review", id=a)
    assert check("GET /api/icons", query="aws/s3")["icons"][0]["picture"]
    server.agent().tool(
        "import_drawing", drawing="by-hand.excalidraw", content=scene_text("y", "z")
    )
    for name in "library", "people", "activity", "templates", "shares", "approvals", "calls":
        assert all(check(f"GET /api/{name}").values()), "an empty list would show nothing"
    assert check("GET /api/search", query="a")["ids"]
    [waiting] = next(iter(check("GET /api/approvals").values()))
    assert check("GET /api/approvals/{id}/changes", waiting["id"])["changes"]
    for path in "/api/session", "/api/assistant", "/api/photos", "/webmcp.json":
        check(f"GET {path}")
    # The client checks these in the tests of logins, the assistant and photos.
    elsewhere = ("POST /api/login", "POST /api/assistant/turns", "POST /api/photos")
    assert seen == {route for route in RESPONSES if not route.startswith(elsewhere)}
