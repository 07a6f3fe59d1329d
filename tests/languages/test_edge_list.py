"""A CSV of edges alone, as spreadsheets save it."""

import pytest

from linework.diagnostics import DiagramError
from linework.ir.markup import plain
from linework.languages.csv import is_edge_list, read_edge_list

CLEAN = 'from,to,label\nWeb shop,API,"asks, twice"\nAPI,*db*,\nAlone,,\n'


def read(text):
    parsed = read_edge_list(text)
    edges = [(x.source, x.target, plain(x.label)) for x in parsed.diagram.edges.values()]
    return list(parsed.diagram.nodes), edges, [(x.line, x.code) for x in parsed.diagnostics]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"Our systems\n```csv\n{CLEAN}```\n".replace("\nAPI", "\napi"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n" + CLEAN.replace("\n", "\n\n"),
        "sep=;\nSource;Target;Label\nWeb shop;API;asks, twice\nAPI;*db*\nAlone\n",
        '"LABEL"\t"From"\t"To"\nasks, twice\tWeb shop \t API\n\tAPI\t*db*\n\t\tAlone',
    ],
)
def test_it_reads_the_same_however_it_was_saved(text):
    assert is_edge_list(text)
    edges = [("Web shop", "API", "asks, twice"), ("API", "*db*", "")]
    assert read(text) == (["Web shop", "API", "*db*", "Alone"], edges, [])


def test_whatever_is_not_drawn_is_reported():
    text = "from,to,line,weight\na,b,thick,3\na,c,wavy,1\na,d,,1,2\n"
    problems = [(1, "csv.ignored"), (3, "csv.unreadable_row"), (4, "csv.unreadable_row")]
    assert read(text) == (["a", "b"], [("a", "b", "")], problems)
    with pytest.raises(DiagramError, match="cannot be read"):
        read('from,to\na,"b\nc,d\n')
    assert not is_edge_list("id,type,from,to\nx,arrow,a,b\n")
    assert not is_edge_list("graph LR\n  from --> to\n")
