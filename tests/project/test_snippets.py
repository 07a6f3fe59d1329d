"""Snippets in a fence: the build, `check` and `diff` read the same source."""

import re
import subprocess

import pytest
from support.sites import Site

from linework.diagnostics import DiagramError
from linework.project.project import Project
from linework.project.snippets import expand, find_includes

SOURCE = 'id: shared\nnodes:\n  --8<-- "inc/people.yaml"\n  shop: Shop\nedges: [buyer -> shop]\n'


@pytest.fixture
def project(tmp_path):
    (tmp_path / "inc").mkdir()
    (tmp_path / "inc/people.yaml").write_text("buyer: Buyer\nclerk: Clerk\n# The end\n")
    return Project(tmp_path, tmp_path / "docs", snippets={})


def test_includes_in_both_forms():
    text = (
        '--8<-- "a.md"\n  -8<- \'b c.md:part\'\r\n;--8<-- "escaped.md"\n> --8<-- "quoted.md"\n'
        "--8<--\nd.md:1:3\n; off.md\n\n--8<--\nafter.md\n"
    )
    found = find_includes(text)
    assert [x.target for x in found] == ["a.md", "b c.md:part", "d.md:1:3"]
    assert [text[slice(*x.span)] for x in found] == ["a.md", "b c.md", "d.md"]


@pytest.mark.parametrize(
    "text", [SOURCE, SOURCE + '--8<-- "none.yaml"\n', f"# --8<-- [start:x]\n{SOURCE}"]
)
def test_an_edit_around_an_include_keeps_the_include(project, text):
    expansion = expand(project, text)
    assert "  buyer: Buyer\n" in expansion.text and "8<" not in expansion.text
    assert expansion.collapse(expansion.text) == text
    edited = expansion.text.replace("Shop", "Store").replace("Clerk\n", "Clerk\n  bank: Bank\n")
    assert expansion.collapse(edited) == text.replace("  shop: Shop", "  bank: Bank\n  shop: Store")


@pytest.mark.parametrize("new", ["", "  buyer: Client\n", "  buyer: Buyer\n  x: X\n"])
def test_an_edit_of_what_is_included_is_refused(project, new):
    expansion = expand(project, SOURCE)
    with pytest.raises(DiagramError, match=r"people\.yaml"):
        expansion.collapse(expansion.text.replace("  buyer: Buyer\n", new))


def test_a_mistake_is_reported_where_it_was_typed_and_diff_reads_the_old_snippet(tmp_path):
    page = f"# T\n\n```{{#figure .diagram}}\n{SOURCE}```\n"
    files = {"index.md": page, "../inc/people.yaml": "buyer: Buyer\nclerk: Clerk\n"}
    site = Site(tmp_path, files, markdown_extensions=["pymdownx.snippets"])
    site.build()
    assert re.search(r'<figure[^>]* id="figure"', site.html()) and "Buyer" in site.html()

    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for command in (["init"], ["add", "docs", "inc"], ["commit", "-m", "One"]):
        subprocess.run([*git, *command], cwd=tmp_path, check=True, capture_output=True)
    site.write("../inc/people.yaml", "buyer: Client\nclerk: Clerk\n")
    changes = site.run("-m", "linework", "diff", "HEAD:docs/index.md", "docs/index.md").stdout
    assert "Buyer" in changes and "Client" in changes

    site.write("../inc/people.yaml", "buyer: Buyer\nclerk: {lable: Clerk}\n")
    site.write("index.md", page.replace("shop: Shop", "shop: {lable: Shop}"))
    for log in (site.build(fails=True), site.run("-m", "linework", "check").stdout):
        assert set(re.findall(r"(\S+): error", log)) == {
            "inc/people.yaml:2:9",
            "docs/index.md:7:10",
        }
