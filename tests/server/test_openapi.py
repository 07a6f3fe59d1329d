import re

import pytest
from jsonschema import Draft202012Validator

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
