from pathlib import Path

import pytest
from typer.testing import CliRunner

import linework
from linework.cli import app

FOLDER = Path(__file__).parent.parent / "languages" / "samples"
SAMPLES = sorted([*FOLDER.glob("*.mmd"), *FOLDER.glob("*.json")])


def convert(path):
    return CliRunner().invoke(app, ["convert", str(path)])


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_the_yaml_draws_the_same_picture(path):
    done = convert(path)
    assert done.exit_code == 0
    assert linework.loads(done.stdout).to_svg() == linework.load(path).to_svg()


def test_information_stays_out_of_the_yaml(tmp_path):
    (path := tmp_path / "a.mmd").write_text("graph\na --> b\nclick a go")
    done = convert(path)
    assert done.stdout == "kind: flowchart\nedges:\n  - a -> b\n"
    assert done.stderr.startswith(f"{path}:3:1: info[mermaid.ignored]")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.mmd", "graph\na -> b", ":2:3: error[mermaid.syntax]"),
        ("a.mmd", "radar-beta", ":1:1: info[mermaid.unsupported]"),
        ("a.excalidraw", "{}", ":1:1: error[convert.hand_drawing]"),
    ],
)
def test_what_cannot_be_converted(tmp_path, name, text, said):
    (path := tmp_path / name).write_text(text)
    done = convert(path)
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr.startswith(f"{path}{said}")
