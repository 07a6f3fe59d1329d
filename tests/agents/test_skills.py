"""The skills install, and all that they tell a model is true."""

import json
import re
from typing import get_args

import pytest
import yaml
from support.diagrams import faults
from support.editing import BOT, make_project, open_workspace, scene_text
from support.manual import blocks
from typer.testing import CliRunner

import linework
from linework.cli import app
from linework.ir import vocabulary
from linework.kinds import KINDS
from linework.kinds.schema import json_schema
from linework.tools.calling import call_tool
from linework.tools.guide import guides
from linework.tools.registry import tools

SYNONYMS = ["TB", "TD", "BT", "LR", "RL"]


def example(topic, language):
    return blocks(guides()[topic].text, language)[0]


def test_install_leaves_a_changed_skill_unless_forced(tmp_path):
    def install(*options):
        return CliRunner().invoke(app, ["skills", "install", str(tmp_path / "skills"), *options])

    assert install().exit_code == install().exit_code == 0
    for topic in "drawing", "diagram":
        path = tmp_path / f"skills/linework-{topic}/SKILL.md"
        about = yaml.safe_load(path.read_text("utf-8").split("---")[1])
        assert about["name"] == path.parent.name
        assert 0 < len(about["description"]) <= 1024
    path.write_text("Mine")
    assert (install().exit_code, path.read_text()) == (1, "Mine")
    assert install("--force").exit_code == 0
    assert path.read_bytes() == guides()["diagram"].path.read_bytes()


@pytest.mark.parametrize("topic", ["drawing", "diagram"])
def test_they_name_only_tools_and_arguments_that_exist(topic):
    known = json.dumps([tool.to_json() for tool in tools()]) + " approval_required"
    known += json.dumps(json_schema())
    assert [x for x in re.findall(r"`(\w+_\w+)`", guides()[topic].text) if x not in known] == []


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        ("Diagram `kind`:", KINDS),
        ("shape and colour:", get_args(vocabulary.NodeKind)),
        ("colour and line:", get_args(vocabulary.Flow)),
    ],
)
def test_their_words_are_the_languages(lead, words):
    listed = guides()["diagram"].text.partition(lead)[2].partition(".")[0]
    assert set(words) - {"other", "neutral"} == set(listed.replace(",", " ").split())


def words_of(schema):
    """Every key and every fixed value in a JSON Schema."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from (word for word in schema.get("enum", ()) if isinstance(word, str))
        schema = [*schema.get("properties", {}).values()] + [
            inner for key, inner in schema.items() if key != "properties"
        ]
    for inner in schema if isinstance(schema, list) else ():
        yield from words_of(inner)


def test_the_guide_teaches_every_key_and_word_of_diagramir():
    """A word counts if it is in code, or in one of the lists that are checked above."""
    text = guides()["diagram"].text
    code = re.findall(r"(?s)```.*?```|`` .*? ``|`[^`]+`", text)
    taught = set(re.findall(r"[\w-]+", " ".join(code)))
    taught |= {*KINDS, *get_args(vocabulary.NodeKind), *get_args(vocabulary.Flow)}
    assert set(words_of(json_schema())) - taught - set(SYNONYMS) == set()


def test_every_diagram_in_the_guide_is_drawn_without_a_fault():
    sources = blocks(guides()["diagram"].text, "yaml")
    assert len(sources) > 1
    for source in sources:
        assert faults(linework.loads(source)) == [], source


def test_their_examples_work(tmp_path):
    make_project(tmp_path, {"sketch.excalidraw": scene_text("web")})
    with open_workspace(tmp_path) as workspace:

        def call(name, **arguments):
            return call_tool(workspace, BOT, name, arguments)

        call("add_elements", **json.loads(example("drawing", "json")))
        assert call("export_canvas", drawing="sketch.excalidraw")["findings"] == []
        made = call("create_diagram", drawing="checkout", source=example("diagram", "yaml"))
        edit = json.loads(example("diagram", "json")) | {"expected_revision": made["revision"]}
        assert call("edit_diagram", **edit)["diagnostics"] == []
        assert "cache -> db: insert" in call("get_diagram", drawing=made["drawing"])["edges"]
