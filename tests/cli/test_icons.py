import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from linework.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, arguments)


def test_icons_are_searched_with_no_project(run):
    assert "simple/apachekafka" in run("icons", "kafka").stdout.split()
    assert json.loads(run("icons", "aws/sqs", "--format", "json").stdout)[0] == {
        "name": "aws/sqs",
        "aliases": ["simple-queue-service"],
    }
    assert run("icons").stdout.startswith("aws/: ")
    assert len(run("icons", "aws/", "--limit", "5").stdout.splitlines()) == 5
    assert run("icons", "zzzzqq").exit_code == 1


def test_a_tools_picture_can_go_to_a_file(run, tmp_path):
    (tmp_path / "a.diagram.yaml").write_text("nodes: {a: {icon: aws/s3}}")
    done = run("tool", "preview_diagram", '{"drawing": "a.diagram.yaml"}', "-o", "a.png")
    assert json.loads(done.stdout)["image"] == {"mime_type": "image/png", "path": "a.png"}
    assert Image.open(tmp_path / "a.png").format == "PNG"
