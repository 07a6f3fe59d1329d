"""A language costs one module and one row in the table, and then works everywhere."""

import json

import pytest
from support.extending import extended_copy
from support.sites import Site, fence

PAIRS = '''
"""Two words on each line, which an edge joins."""

import json

from linework.diagnostics import Diagnostic, DiagramError
from linework.files import decode
from linework.languages.base import DiagramLanguage
from linework.languages.diagramir import DiagramIR
from linework.source import Source


class Pairs(DiagramLanguage):
    name, title, suffixes, fence = "pairs", "Pairs", (".pairs",), "pairs"

    def starter(self, file_name):
        return "start finish\\n"

    def meaning(self, source):
        return [line.split() for line in decode(source.content).splitlines()]

    def read(self, source, files):
        for number, words in enumerate(lines := self.meaning(source), 1):
            if len(words) != 2:
                raise DiagramError(Diagnostic("pairs.syntax", "expected two words", line=number))
        text = json.dumps({"edges": [" -> ".join(words) for words in lines]})
        return DiagramIR().read(Source(text.encode(), "diagram"), files)
'''


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    page = fence("Fenced Too", "pairs") + "![Flow](flow.pairs)\n"
    site = Site(tmp_path_factory.mktemp("site"), {"index.md": page, "flow.pairs": "Shop Bank\n"})
    row = '\n            __import__("linework.languages.pairs", fromlist="_").Pairs(),'
    extended_copy(site.root, "languages/pairs.py", PAIRS, "Mermaid(),", row)
    return site


def tool(site, name, **arguments):
    done = site.run("-m", "linework", "tool", name, json.dumps(arguments))
    assert done.returncode == 0, done.stdout
    return json.loads(done.stdout)


def test_a_build_draws_its_fences_and_files(site):
    site.build()
    assert site.html().count('<figure class="linework') == 2
    assert ">Fenced<" in site.html() and ">Bank<" in site.html()


def test_check_reports_its_mistakes_at_their_line(site):
    site.write("bad.md", "# Bad\n\n" + fence("one two\nthree", "pairs"))
    done = site.run("-m", "linework", "check")
    (site.root / "docs/bad.md").unlink()
    assert done.returncode == 1
    assert "bad.md:5:1" in done.stdout and "expected two words" in done.stdout


def test_the_tools_list_create_and_read_it(site):
    tool(site, "create_drawing", drawing="new.pairs")
    listed = tool(site, "list_drawings", format="pairs")["drawings"]
    assert sorted(x["id"] for x in listed) == ["flow.pairs", "index.md#1", "new.pairs"]
    assert tool(site, "get_diagram", drawing="new.pairs")["source"] == "start finish\n"


def test_the_library_loads_it_and_convert_gives_diagramir(site):
    script = "import linework; print(*linework.load('docs/flow.pairs').diagram.nodes)"
    assert site.run("-c", script).stdout == "Shop Bank\n"
    assert "Shop -> Bank" in site.run("-m", "linework", "convert", "docs/flow.pairs").stdout
