import jsonschema
import pytest
import yaml
from support.manual import MANUAL, ROOT, blocks

from linework.kinds.schema import json_schema

VALIDATOR = jsonschema.Draft202012Validator(json_schema())


def test_is_a_schema():
    VALIDATOR.check_schema(VALIDATOR.schema)


def test_an_editor_accepts_every_diagram_of_the_manual():
    texts = [(ROOT / "tests/samples/checkout.diagram.yaml").read_text("utf-8")]
    for page in MANUAL.glob("*.md"):
        texts += blocks(page.read_text("utf-8"), "diagram")
    for text in texts:
        data = yaml.safe_load(text)
        assert VALIDATOR.is_valid(yaml.safe_load(yaml.safe_dump(_with_text_keys(data)))), text


def _with_text_keys(data):
    if isinstance(data, dict):
        return {str(key): _with_text_keys(value) for key, value in data.items()}
    return [_with_text_keys(each) for each in data] if isinstance(data, list) else data


@pytest.mark.parametrize(
    "text", ["node: {}", "nodes: {a: {kind: databse}}", "edges: [a->b]", "edges: [a -> b: {x: 1}]"]
)
def test_an_editor_flags_mistakes(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("nodes: {a: {events: [x]}}", {"timeline"}),
        ("columns: [x]", {"comparison"}),
        ("edges: [a -> b: {creates: true}]", {"sequence"}),
        ("edges: [{loop: x, edges: [a -> b]}]", {"sequence"}),
        ("nodes: {a: {branches: [x]}}", {"mind-map"}),
        ("nodes: {a: {layer: 1}}", {"flowchart"}),
    ],
)
def test_a_key_is_valid_only_in_the_kinds_that_draw_it(text, kinds):
    data = yaml.safe_load(text)
    tried = ("flowchart", "sequence", "timeline", "comparison", "mind-map")
    assert {kind for kind in tried if VALIDATOR.is_valid(data | {"kind": kind})} == kinds
    assert VALIDATOR.is_valid(data) == ("flowchart" in kinds)
    assert VALIDATOR.is_valid(data | {"template": "any"})
