import json

import pytest
from support.sites import BROKEN, SHOP, Site, fence
from typer.testing import CliRunner

from linework.cli.commands.check import app


@pytest.fixture
def check(tmp_path, monkeypatch):
    pages = {"good.md": fence(SHOP), "a,b.md": "Text\n\n" + fence(BROKEN) + "![](bad.diagram.yaml)"}
    pages |= {"bad.diagram.yaml": BROKEN, "dead.md": fence("nodes:\n  a: {link: nowhere.md}")}
    Site(tmp_path / "manual", pages | {"old/x.md": fence(BROKEN)}, exclude_docs="old/")
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, arguments)


def test_a_site_reports_each_problem_once_from_the_current_folder(check):
    result = check("manual", "--format", "json")
    assert result.exit_code == 1
    assert [(x["file"], x["line"], x["severity"]) for x in json.loads(result.stdout)] == [
        ("manual/docs/a,b.md", 7, "error"),
        ("manual/docs/bad.diagram.yaml", 4, "error"),
        ("manual/docs/dead.md", 3, "warning"),
    ]


def test_github_annotations(check):
    first = check("manual/docs/a,b.md", "--format", "github").stdout.splitlines()[0]
    assert first.startswith("::error file=manual/docs/a%2Cb.md,line=7,col=")
    assert ',title=reference.unknown_node::no node "apii"' in first


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["manual/docs/good.md"], 0),
        (["manual/docs/dead.md"], 0),
        (["manual/docs/dead.md", "--strict"], 1),
        (["manual/docs/bad.diagram.yaml"], 1),
        (["manual/mkdocs.yml"], 2),
        (["missing.md"], 2),
    ],
)
def test_exit_status(check, arguments, status):
    assert check(*arguments).exit_code == status
