import pytest

from linework.ir import parse_document
from linework.ir.graph.models import GraphDiagram
from linework.ir.writer import to_yaml
from linework.kinds.reader import read_diagram
from linework.languages.mermaid.reader import read_mermaid

TERSE = [
    """\
title: Checkout
kind: flowchart
nodes:
  web: Storefront
  db: {label: Orders, kind: database}
  jobs:
groups:
  backend: [db, jobs]
edges:
  - web -> db: "retry #2"
  - db <-> jobs
  - jobs -- web: {label: "read, write", flow: async}
""",
    """\
kind: sequence
numbered: true
nodes: [a, b]
edges:
  - loop: each minute
    edges:
      - a -> b: poll
      - activate: b
  - note: idle
    left_of: a
""",
    """\
kind: mind-map
nodes:
  Garden:
    - Soil: [Compost, Clay]
    - Water
""",
    """\
edges:
  - a -> b
""",
]


@pytest.mark.parametrize("text", TERSE)
def test_terse_yaml_is_written_as_it_was_read(text):
    assert to_yaml(read_diagram(parse_document(text)).diagram) == text


@pytest.mark.parametrize(
    "text",
    ["no", "1.10", "null", "#f00", "a: b", "[x]", "- x", "!ok", "*x*", "a -> b", "a,b", "x\ny",
     '"', " a ", "😀\u2028", "<<", "id", "[a](b.md)", "<b>x</b>", "---", "x" * 300],
)  # fmt: skip
def test_awkward_text_survives_as_an_id_and_as_a_label(text):
    diagram = GraphDiagram.model_validate(
        {
            "title": text,
            "nodes": {text: {"label": text}, "other": {"label": text, "kind": "api"}},
            "groups": {"g": {"nodes": [text]}},
            "edges": [{"from": text, "to": "other", "label": text}],
            "notes": [{"text": text}],
        }
    )
    assert read_diagram(parse_document(to_yaml(diagram))).diagram == diagram


def test_entities_are_one_row_a_line():
    diagram = read_mermaid('erDiagram\nA {\nint id PK, FK "the key"\n}').diagram
    assert to_yaml(diagram) == 'kind: er-diagram\nnodes:\n  A:\n    - id int PK, FK "the key"\n'
