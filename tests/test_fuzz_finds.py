"""The inputs with which tests/benchmarks/fuzz.py once broke a promise."""

import pytest
from support import fuzzing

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
    ("target", "text"),
    [
        ("mermaid", "graph TD\n" + "a-->" * 400_000),
        ("diagram", "nodes:\n - a: {label: !b" + " " * 400_000 + "c"),
        ("table", "id,type,x,y,w,h\na,text" + ',{"' * 30_000),
    ],
    ids=["links without spaces", "spaces in a faulty label", "brackets that never close"],
)
def test_a_repeated_piece_is_read_at_once(tmp_path, target, text):
    """Each of these once took time that grew with the square of its length."""
    getattr(fuzzing, target)(text.encode(), tmp_path)
