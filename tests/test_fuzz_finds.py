"""Inputs that tests/benchmarks/fuzz.py found. Each target asserts the promises of its reader."""

import pytest
from support import fuzzing

from linework import loads
from linework.languages.csv import read_table

LONG = "9" * 1100
FINDS = {
    "mermaid": [
        f"stateDiagram\n{LONG}",
        f"erDiagram\n{LONG} ||--|| b : c",
        'flowchart\n0[`**s** `"`"]',
        'flowchart\na["&lt;b>x\ny&lt;/b>"]',
        "flowchart\nA e1@==>e1",
        "classDiagram\nclass `<<`\nstyle `<<` fill:red\n<<interface>> `<<`",
    ],
    "diagram": [
        "kind: er-diagram\nnodes:\n R:\n - l R:",
        f"template: agent-tool-loop\nparams:\n tools: {LONG}",
        'nodes: [a, "b: c"]\nedges: [{from: a, to: "b: c"}]',
    ],
    "table": [",type,from,to,\n,arrow,#,d", "id,type,x,y,w,h,from,to\n,ellipse,0,0,6,8,e,r"],
}


@pytest.mark.parametrize(
    ("target", "text"),
    [(target, text) for target, texts in FINDS.items() for text in texts],
    ids=lambda value: ascii(value[:40]),
)
def test_a_find_stays_mended(tmp_path, target, text):
    if drawn := getattr(fuzzing, target)(text.encode(), tmp_path):
        drawn()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("graph TD\n" + "a-->" * 400_000, "limit.exceeded"),
        ("nodes:\n - a: {label: !b" + " " * 400_000 + "c", "yaml.syntax"),
    ],
    ids=["links without spaces", "spaces in a faulty label"],
)
def test_a_long_repetition_gets_one_message(text, code):
    """A pattern that read it again from each piece would not end in any reasonable time."""
    assert [(found.code, found.line) for found in loads(text).diagnostics] == [(code, 2)]


def test_a_row_of_brackets_that_never_close_gets_one_message():
    table = read_table("id,type,x,y,w,h\na,text" + ',{"' * 30_000)
    assert [(found.code, found.line) for found in table.problems] == [("csv.unreadable_row", 2)]
