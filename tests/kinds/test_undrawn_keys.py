"""A key that a kind does not draw is reported at its line, and the diagram is still drawn."""

import pytest

import linework


def undrawn(text):
    drawing = linework.loads(text)
    assert drawing.ok
    found = [each for each in drawing.diagnostics if each.code == "notation.undrawn"]
    assert {each.severity for each in found} <= {"info"}
    return [(each.message.split('"')[1], each.line, each.column) for each in found]


def test_the_keys_of_other_kinds_are_reported_and_change_nothing():
    text = """\
kind: flowchart
columns: [x]
nodes:
  a:
    events: [x]
  b: {cells: [y]}
edges:
  - a -> b -> a: {creates: true}
"""
    assert undrawn(text) == [
        ("columns", 2, 1),
        ("events", 5, 5),
        ("cells", 6, 7),
        ("creates", 8, 19),
    ]
    drawing = linework.loads(text)
    assert (
        drawing.diagnostics[1].text
        == 'kind: flowchart does not draw "events"; it is for kind: timeline'
    )
    assert drawing.diagnostics[1].ids == ("a",)
    assert drawing.to_svg() == linework.loads("kind: flowchart\nedges: [a -> b -> a]").to_svg()


@pytest.mark.parametrize("kind", ["sequence", "timeline", "comparison", "mind-map"])
def test_the_keys_of_layered_layout_are_reported_elsewhere(kind):
    text = f"kind: {kind}\nrouting: curved\nnodes:\n  a: {{layer: 0, members: [x]}}\n"
    assert undrawn(text) == [("routing", 2, 1), ("layer", 4, 7), ("members", 4, 17)]


@pytest.mark.parametrize("kind", ["timeline", "comparison", "mind-map"])
def test_they_apply_when_a_kind_falls_back_to_layers(kind):
    text = f"kind: {kind}\nnodes: {{a: {{layer: 0}}, b: B, c: C}}\nedges: [a -> b -> c -> a]\n"
    assert undrawn(text) == []


def test_a_key_inside_a_frame_is_found():
    text = "kind: sequence\nedges:\n  - loop: x\n    edges:\n      - a -> b: {length: 2}\n"
    assert undrawn(text) == [("length", 5, 18)]


@pytest.mark.parametrize(
    "text", ["nodes: {a: {evnts: [x]}}", "nodes: {a: {columns: [x]}}", "edges: [a -> b: {over: x}]"]
)
def test_a_key_that_no_kind_has_in_that_place_is_an_error(text):
    assert [each.code for each in linework.loads(text).diagnostics] == ["ir.unknown_key"]


@pytest.mark.parametrize("kind", ["flowchart", "sequence"])
def test_a_frames_keys_on_an_edge_are_an_error(kind):
    drawing = linework.loads(f"kind: {kind}\nedges:\n  - a -> b: {{frame: loop, edges: [3]}}\n")
    assert (drawing.diagnostics[0].code, drawing.diagnostics[0].line) == ("ir.unknown_key", 3)
