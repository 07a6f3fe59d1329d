import json
from itertools import pairwise
from typing import get_args

import pytest
from support.diagrams import drawn, elements, faults, random_diagram
from support.tagged import Drawn

from linework.ir import vocabulary
from linework.render import render_inline
from linework.render.viewer import outline_of
from linework.scene import label_centre
from linework.scene.tags import tag_of


@pytest.mark.parametrize("batch", range(8))
def test_random_diagrams_have_no_geometry_finding(batch):
    for seed in range(batch * 25, batch * 25 + 25):
        style = "sketch" if seed % 5 == 0 else "clean"
        assert faults(drawn(random_diagram(seed), style=style)) == [], f"seed {seed}"


@pytest.mark.parametrize("seed", range(20))
def test_scenes_are_tagged_and_bound(seed):
    drawing = drawn(random_diagram(seed))
    diagram = drawing.diagram
    by_id = {element["id"]: element for element in drawing.scene.elements}
    assert len(by_id) == len(drawing.scene.elements)
    for role, items in ("node", diagram.nodes), ("group", diagram.groups):
        for name in items:
            [outline] = elements(drawing, role, name)
            assert tag_of(outline)["parent"] == diagram.parents.get(name)
    for name, edge in diagram.edges.items():
        [arrow] = elements(drawing, "edge", name)
        assert arrow["elbowed"]
        for key, end in ("startBinding", edge.source), ("endBinding", edge.target):
            shape = by_id[arrow[key]["elementId"]]
            assert tag_of(shape)["id"] == end
            assert {"id": arrow["id"], "type": "arrow"} in shape["boundElements"]
        if edge.label:
            text = elements(drawing, "edge-text", name)[0]
            assert text["containerId"] == arrow["id"]
            assert edge.label in text["originalText"]


@pytest.mark.parametrize("seed", range(20))
def test_a_label_is_stored_where_excalidraw_draws_it(seed):
    stored = json.loads(drawn(random_diagram(seed)).to_excalidraw())["elements"]
    by_id = {element["id"]: element for element in stored}
    for text in stored:
        if (arrow := by_id.get(text.get("containerId"))) and arrow["type"] == "arrow":
            centre = text["x"] + text["width"] / 2, text["y"] + text["height"] / 2
            assert label_centre(arrow) == pytest.approx(centre, abs=0.6)


def test_each_node_kind_has_its_own_shape_and_colour():
    shapes, colours = set(), set()
    for kind in get_args(vocabulary.NodeKind):
        parts = drawn({"nodes": {"a": {"kind": kind}}}).scene.elements
        parts = [part for part in parts if part["type"] != "text"]
        keys = ("type", "points", "roundness", "strokeStyle")
        shapes.add(str([[part.get(key) for key in keys] for part in parts]))
        colours.add(next(p["strokeColor"] for p in parts if p["strokeColor"] != "transparent"))
    assert len(shapes) == len(colours) == 19


def test_each_flow_has_its_own_colour_and_a_legend_entry():
    flows = get_args(vocabulary.Flow)
    drawing = drawn({"edges": [{f"a -> {f}": {"flow": f}} for f in flows], "legend": True})
    assert len({arrow["strokeColor"] for arrow in elements(drawing, "edge")}) == 8
    legend = elements(drawing, "part", "(legend)")
    assert [part["text"].lower() for part in legend if part["type"] == "text"] == list(flows)


def test_no_note_is_lost():
    drawing = drawn(
        "edges: [a -> b: go]\nnotes:\n- Free\n- {text: Aimed, target: a}\n"
        "- {text: Slow, target: a -> b}\n- {text: Pinned, position: [-300, 0]}"
    )
    texts = {part["text"] for part in elements(drawing, "part") if part["type"] == "text"}
    assert texts == {"Free", "Aimed", "go: Slow", "Pinned"}
    assert faults(drawing) == []


def test_a_parent_class_stands_above_its_child():
    drawing = drawn(
        "kind: class\nnodes: {Dog: [bark()], Pet: []}\nedges: [Dog -> Pet: {kind: inherits}]"
    )
    [dog], [pet], [arrow] = (
        elements(drawing, *a) for a in (("node", "Dog"), ("node", "Pet"), ("edge",))
    )
    assert pet["y"] + pet["height"] < dog["y"]
    assert (arrow["endArrowhead"], arrow["endBinding"]["elementId"]) == (
        "triangle_outline",
        pet["id"],
    )


def test_an_entity_keeps_its_rows_level():
    long = "a comment that is far too long to stand on a single line of its column"
    drawing = drawn({"kind": "er-diagram", "nodes": {"T": [f'a int PK "{long}"', "b text"]}})
    columns = [text["text"].split("\n") for text in elements(drawing, "node-text")[1:]]
    assert len({len(column) for column in columns}) == 1
    assert [column[-1] for column in columns] == ["", "b", "text", ""]


def test_a_size_is_kept_unless_the_text_cannot_fit():
    drawing = drawn("nodes:\n  a: {size: [200, 90]}\n  b: {label: many long words, size: [60, 20]}")
    [a] = elements(drawing, "node", "a")
    assert (a["width"], a["height"]) == (200, 90)
    assert [(d.code, d.line) for d in drawing.diagnostics] == [("layout.unmet_wish", 3)]


def test_element_ids_outlast_other_changes():
    before, after = (
        {element["id"]: element["seed"] for element in drawn(text).scene.elements}
        for text in ("edges: [a -> b]", "edges: [z -> a, a -> b]")
    )
    assert before.items() <= after.items()


def test_a_list_is_set_flush_left():
    drawing = drawn({"nodes": {"a": "Checks\n• types\n• style", "b": "Two\nlines"}})
    assert [each["textAlign"] for each in elements(drawing, "node-text")] == ["left", "center"]


def test_a_short_realisation_is_one_dashed_stroke():
    [arrow] = elements(drawn("classDiagram\nShape <|.. Circle"), "edge")
    assert (arrow["strokeStyle"], len(arrow["points"])) == ("dashed", 2)


@pytest.mark.parametrize("shape", ["ellipse", "diamond", "hexagon"])
def test_a_size_a_little_over_the_natural_one_is_kept(shape):
    node = {"label": "Check the order", "shape": shape}
    [natural] = elements(drawn({"nodes": {"a": node}}), "node")
    size = [natural["width"] + 6, natural["height"]]
    drawing = drawn({"nodes": {"a": node | {"size": size}}})
    [sized] = elements(drawing, "node")
    assert ([sized["width"], sized["height"]], faults(drawing)) == (size, [])


@pytest.mark.parametrize(
    "word", ["Достопримечательности?", "Datenschutzfolgenabschätzung", "Internationalisierungen"]
)
def test_a_long_word_of_any_alphabet_stays_whole(word):
    nodes = {"a": {"label": f"{word} да", "kind": "decision"}} | dict.fromkeys("bcde", f"{word} ja")
    edges = [{"from": "a", "to": end, "label": f"{word} ok"} for end in "bcde"]
    for text in Drawn({"nodes": nodes, "edges": edges}).find("text"):
        assert word in text["text"]


@pytest.mark.parametrize("count", range(5, 12))
@pytest.mark.parametrize(("node", "label"), [({}, ""), ({}, "ok"), ({"description": "v2"}, "")])
def test_a_flow_is_folded_until_the_column_shows_it_whole(count, node, label):
    names = [f"Stage {number}" for number in range(count)]
    edges = [{"from": a, "to": b, "label": label} for a, b in pairwise(names)]
    drawing = drawn({"direction": "right", "nodes": dict.fromkeys(names, node), "edges": edges})
    width = render_inline(drawing.scene, drawing.fonts, "a").width
    assert width * outline_of(drawing.scene).legible_scale <= 688
