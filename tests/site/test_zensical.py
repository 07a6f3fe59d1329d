"""The details of Zensical that `site/hosts/zensical/internals.py` relies on, and its set-up."""

import json
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from support.sites import SHOP, Site, fence
from typer.testing import CliRunner

from linework.cli.commands.check import app
from linework.site.hosts.zensical import internals


def test_the_installed_zensical_is_within_the_bound_that_the_package_declares(capsys, monkeypatch):
    internals.warn_if_untested()
    assert not capsys.readouterr().err, f"check internals.py against Zensical {version('zensical')}"
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    bound = ".".join(map(str, internals.UNTESTED_VERSION))
    assert project["optional-dependencies"]["zensical"][0].endswith(f",<{bound}")
    monkeypatch.setattr(internals, "version", lambda _: f"{bound}.0")
    internals.warn_if_untested()
    assert f"not tested with Zensical {bound}.0" in capsys.readouterr().err


def test_its_options_are_spelled_as_we_read_them():
    from zensical.main import cli

    assert {"build", "serve"} <= set(cli.commands)
    options = {tuple(each.opts) for each in cli.commands["build"].params}
    assert options == {("-f", "--config-file"), ("-c", "--clean"), ("-s", "--strict")}


@pytest.mark.parametrize(
    ("words", "is_strict"), [("-s", True), ("-cs", True), ("-c", False), ("-fsite.yml", False)]
)
def test_short_options_can_be_joined(monkeypatch, words, is_strict):
    monkeypatch.setattr("sys.argv", ["zensical", "build", words])
    assert internals.has_strict_flag() == is_strict


def test_no_page_with_a_diagram_is_taken_from_its_cache(tmp_path):
    pages = {f"{n}.md": fence(f"zenuml\n  a->b: {n}", "mermaid") for n in range(5)}
    extension = {"linework": {"mermaid": True, "require_review": True}}
    site = Site(tmp_path, pages, theme={"font": False}, markdown_extensions=[extension])
    for _ in ("cold", "warm"):
        assert site.build("zensical", strict=False, fails=True).count("[review.required]") == 5


def test_check_fails_if_zensical_would_not_load_linework(tmp_path, monkeypatch):
    def check():
        result = CliRunner().invoke(app, ["--format", "json"])
        found = json.loads(result.stdout)
        assert result.exit_code == len(found)
        return [(x["code"], x["file"], x["hint"].split("`")[1]) for x in found]

    site = Site(tmp_path, {"index.md": fence(SHOP)}, theme={"font": False})
    monkeypatch.chdir(tmp_path)
    assert check() == []
    site.build("zensical")
    assert check() == [("host.extension_missing", "mkdocs.yml", "markdown_extensions: [linework]")]
    site.write("../zensical.toml", config := '[project]\nsite_name = "T"\n')
    [(_, file, line)] = check()
    site.write(f"../{file}", config + line)
    assert check() == []
