import json
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from linework.cli import app
from linework.drawing import load


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, arguments)


def test_templates_lists_filters_and_explains_a_single_match(run):
    assert len(run("templates").stdout.splitlines()) == 24
    listed = run("templates", "--category", "ai", "--tag", "retrieval", "--language", "zh").stdout
    assert listed.startswith("rag-pipeline: RAG 流水线")
    assert "indexes: 被检索的索引。" in listed


def test_templates_gives_schemas_and_thumbnails(run, tmp_path):
    result = run("templates", "tool", "loop", "--format", "json", "--thumbnails", "out")
    (described,) = json.loads(result.stdout)
    assert described["parameters"]["properties"]["approval"]["type"] == "boolean"
    thumbnail = ElementTree.parse(tmp_path / "out" / "agent-tool-loop.svg").getroot()
    assert "Run tests" in "".join(thumbnail.itertext())


def test_the_projects_own_are_listed_and_a_broken_one_is_named(run, tmp_path):
    (tmp_path / "mkdocs.yml").write_text("site_name: x\nplugins: [linework: {templates: [own]}]")
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "pair.diagram.yaml").write_text("edges: [a -> b]")
    (tmp_path / "own" / "bad.diagram.yaml").write_text("params: [a]")
    result = run("templates", "--category", "project")
    assert (result.exit_code, result.stdout) == (1, "pair: pair (project)\n")
    assert result.stderr.startswith("own/bad.diagram.yaml:1:")


def test_new_writes_the_same_picture_with_parameters_or_expanded(run, tmp_path):
    for name, flags in ("short", ()), ("long", ("--expand",)):
        path = f"docs/{name}.diagram.yaml"
        assert run("new", "memory-architecture", path, "--language", "zh", *flags).exit_code == 0
    short, long = (tmp_path / "docs" / f"{name}.diagram.yaml" for name in ("short", "long"))
    assert "template:" not in long.read_text("utf-8")
    assert load(short).to_svg() == load(long).to_svg()


def test_new_never_replaces_a_file(run, tmp_path):
    (tmp_path / "mine.diagram.yaml").write_text("mine")
    assert run("new", "process-flow", "mine.diagram.yaml").exit_code == 1
    assert (tmp_path / "mine.diagram.yaml").read_text() == "mine"


def test_new_refuses_what_it_does_not_have(run):
    assert 'did you mean "process-flow"?' in run("new", "proces-flow").stderr
    assert run("new", "process-flow", "--language", "fr").exit_code == 2
    assert run("new", "process-flow", "page.md").exit_code == 2
