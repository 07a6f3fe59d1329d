"""A typo in an edge never becomes a node in silence."""

import pytest

from linework.ir import parse_document
from linework.ir.edit import Edit, edited
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram, read_diagram


def read(edges, head=""):
    return read_diagram(parse_document(f"{head}edges:\n  - {edges}\n"))


@pytest.mark.parametrize(
    ("typed", "edges"),
    [
        ("a -> b --> c", ["a -> b", "b -> c"]),
        ("x -> y->z: go", ["x -> y: go", "y -> z: go"]),
        ("x->y -> z <-- w", ["x -> y", "y -> z", "w -> z"]),
        ("用户 -> 订单：下单", ["用户 -> 订单: 下单"]),
        ("a -> b\n    c -> d", ["a -> b", "c -> d"]),
        ("a -> b: go\n  c -> d: stop\n  -d -> e", ["a -> b: go", "c -> d: stop", "d -> e"]),
        ("a -> b\u200b\n  - b -> c", ["a -> b", "b -> c"]),
        ("a -> caf\xe9\n  - {from: cafe\u0301, to: c}", ["a -> caf\xe9", "caf\xe9 -> c"]),
    ],
)
def test_what_has_one_meaning_is_read_as_meant(typed, edges):
    parsed = read(typed)
    assert list(parsed.diagram.edges) == edges
    assert {(d.code, d.severity) for d in parsed.diagnostics} == {("ir.corrected", "info")}


@pytest.mark.parametrize(
    ("typed", "form"),
    [
        ("api -> db & cache", '"- api -> db" and "- api -> cache"'),
        ("api -> db, cache", '"- api -> db" and "- api -> cache"'),
        ("a -> b; b -> c", '"- a -> b" and "- b -> c"'),
        ("a -> b → c", "a -> b -> c"),
        ("a -> b -.-> c", "a -> b -> c"),
        ("a -> b ->", "a -> b,"),
        ("a -- pays --> b", "a -> b: pays"),
        ("a -> |pays| b", "a -> b: pays"),
        ("a -> b[Bank]", "b: Bank under nodes"),
        ("a -> b // why", "a -> b # why"),
        ("Api -> api", "write Api"),
        ("a：x -> b", "a: x"),
    ],
)
def test_the_rest_gets_a_located_warning_with_the_right_form(typed, form):
    parsed = read(typed)
    [found] = parsed.diagnostics
    assert (found.code, found.severity, found.line) == ("ir.doubtful_node", "warning", 2)
    assert form in found.hint
    # Written out again, the node is declared, and so is meant.
    assert read_diagram(parse_document(to_yaml(parsed.diagram))).diagnostics == []


@pytest.mark.parametrize(
    ("typed", "head"),
    [
        ("a -> b: x --> y：z", ""),
        ("a -> b: maps\n      x -> y", ""),
        ("a ->\n    b -> c", ""),
        ("a -> b: |\n      - x -> y\n      z -> w", ""),
        ("Acme, Inc. -> R&D -> f(x) -> List<T> -> a[0] -> non-stop -> 👩\u200d💻", ""),
        ("a -> p->next -> R & D", "nodes: [a, p->next, R & D]\n"),
        ("{from: a, to: R & D}", ""),
    ],
)
def test_what_is_no_typo_is_left_alone(typed, head):
    assert read(typed, head).diagnostics == []


def test_an_edit_sees_the_corrected_edges():
    text = "edges:\r\n  - a -> b --> c  # why\r\n    d -> e\r\n"
    result = edited(text, [Edit(op="remove", target="edge", id="d -> e")], parse_diagram)
    assert result.endswith("  e:\r\nedges:\r\n  - a -> b -> c  # why\r\n")
