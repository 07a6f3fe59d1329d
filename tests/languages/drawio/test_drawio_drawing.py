"""Where a draw.io page's shapes, edges and labels are drawn."""

import json
import random
from itertools import pairwise
from math import pi

import pytest
from support.drawio import by_id, compressed, drawn, edge, model, shape, with_properties, words
from support.fuzzing import check_drawing
from support.scenes import picture

from linework.files import Files
from linework.languages import LANGUAGES
from linework.languages.drawio.cells import read_cells
from linework.languages.drawio.pages import find_page
from linework.languages.drawio.placement import place
from linework.languages.drawio.shapes import SHAPES
from linework.scene import bounds, label_centre
from linework.source import Options, Source
from linework.text.stored import stored_text

SQUARE = "edgeStyle=orthogonalEdgeStyle;jettySize=auto;orthogonalLoop=1;"
A = shape("a", box=(0, 0, 100, 60))


def route(*cells):
    read = read_cells(find_page(model(*cells).encode(), None))
    place(read)
    return [(round(x), round(y)) for x, y in next(x for x in read if x.is_edge).route]


@pytest.mark.parametrize(
    ("box", "style", "via", "expected"),
    [
        ((200, 0), "", [], [(100, 30), (200, 30)]),
        ((200, 200), "", [], [(80, 60), (220, 200)]),
        ((200, 20), SQUARE, [], [(100, 30), (150, 30), (150, 50), (200, 50)]),
        ((200, 200), SQUARE, [], [(100, 30), (250, 30), (250, 200)]),
        (
            (200, 200),
            f"{SQUARE}exitX=.5;exitY=1",
            [],
            [(50, 60), (50, 130), (250, 130), (250, 200)],
        ),
        (
            (200, 0),
            f"{SQUARE}exitX=.5;exitY=0;entryX=.5;entryY=0",
            [],
            [(50, 0), (50, -20), (250, -20), (250, 0)],
        ),
        ((200, 200), SQUARE, [(30, 220)], [(30, 60), (30, 220), (200, 220)]),
        (
            (200, 200),
            "edgeStyle=elbowEdgeStyle;elbow=vertical",
            [(150, 100)],
            [(50, 60), (50, 100), (250, 100), (250, 200)],
        ),
        (
            (200, 200),
            "edgeStyle=entityRelationEdgeStyle",
            [],
            [(100, 30), (130, 30), (170, 230), (200, 230)],
        ),
    ],
)
def test_routes(box, style, via, expected):
    assert (
        route(A, shape("b", box=(*box, 100, 60)), edge("e", "a", "b", style, via=via)) == expected
    )


def test_a_route_to_a_shape_under_a_wider_one_turns_halfway():
    wide, small = shape("a", box=(0, 0, 600, 40)), shape("b", box=(20, 140, 100, 60))
    assert route(wide, small, edge("e", "a", "b", SQUARE))[1:3] == [(300, 90), (70, 90)]


def test_an_orthogonal_route_is_square_and_joins_its_ports():
    dice, ports = random.Random(2), [(0, 0.5), (1, 0.25), (0.5, 0), (0.75, 1)]
    for _ in range(200):
        x, y = dice.choice([-300, -160, 160, 300]), dice.randrange(-200, 200, 20)
        (ax, ay), (bx, by) = dice.choice(ports), dice.choice(ports)
        style = f"{SQUARE}exitX={ax};exitY={ay};entryX={bx};entryY={by}"
        via = [(dice.randrange(-99, 99), dice.randrange(-99, 99)) for _ in range(dice.randrange(3))]
        points = route(A, shape("b", box=(x, y, 100, 60)), edge("e", "a", "b", style, via=via))
        assert (points[0], points[-1]) == ((100 * ax, 60 * ay), (x + 100 * bx, y + 60 * by))
        assert all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(points))


def test_ends_follow_the_perimeter_the_rotation_and_the_parent():
    circle = shape("a", box=(0, 0, 100, 100), style="ellipse")
    assert route(circle, edge("e", "a", (200, 200)))[0] == (85, 85)
    turned = shape("a", box=(0, 0, 100, 60), style="rotation=90")
    assert route(turned, edge("e", "a", (50, 200), "exitX=1;exitY=0.5"))[0] == (50, 80)
    group = shape("g", box=(100, 100, 50, 50), style="group")
    inner = edge("e", (0, 0), (10, 0), via=[(5, 5)], parent="g")
    assert route(group, inner) == [(100, 100), (105, 105), (110, 100)]


def test_children_count_from_their_parent_and_a_collapsed_one_hides_them():
    cells = [
        shape("c", "Child", (10, 40, 50, 20), parent="lane"),
        shape("port", "", (1, 0.5, 10, 10), parent="lane", offset=(-5, -5)),
        shape("far", "Far", (500, 100, 50, 50)),
        edge("e", "far", "c"),
    ]
    found = by_id(drawn(shape("lane", "Lane", (100, 100, 200, 100), "swimlane"), *cells))
    assert bounds(found["shape:c"]) == (110, 140, 160, 160)
    assert bounds(found["shape:port"]) == (295, 145, 305, 155)
    assert 100 < found["label:lane"]["y"] < 123 - 12
    folded = drawn(shape("lane", "Lane", (100, 100, 200, 23), "swimlane", collapsed=1), *cells)
    assert words(folded) == ["Lane", "Far"]
    assert by_id(folded)["edge:e"]["endBinding"]["elementId"] == "shape:lane"


def test_html_is_styled_text_and_anything_else_stays_as_typed():
    label = '<b>Bold</b> &amp; <font color="#ff0000">red</font><ul style="margin:0"><li>one</ul>'
    text = by_id(drawn(shape("a", label, style="html=1")))["label:a"]
    assert text["text"] == "Bold & red\n• one"
    styles = {run.text: run.style for run in stored_text(text)[0].runs()}
    assert styles["Bold"].bold and styles["red"].color == "#ff0000"
    assert words(drawn(shape("a", "List<b>\n**x**"))) == ["List<b>\n**x**"]
    filled = with_properties(shape("a"), id="a", label="%host% 5%", host="db1", placeholders=1)
    assert words(drawn(filled)) == ["db1 5%"]


def test_a_label_wraps_is_placed_and_is_cut_as_its_style_says():
    def label(style, text="one two three four five six"):
        return by_id(drawn(shape("a", text, (0, 0, 110, 24), f"html=1;{style}")))["label:a"]

    assert label("")["text"].count("\n") == 0
    assert label("whiteSpace=wrap")["text"] == "one two three four\nfive six"
    assert label("verticalLabelPosition=bottom;verticalAlign=top")["y"] == 24 + 7
    assert label("labelPosition=right;align=left;spacingLeft=3")["x"] == 110 + 5
    assert label("horizontal=0")["angle"] == pytest.approx(1.5 * pi)
    assert label("overflow=hidden", "one<br>two<br>three<br>four")["originalText"] == "one\ntwo"


def test_every_shape_and_arrowhead_is_drawn_without_a_warning():
    heads = """classic classicThin block blockThin open openThin oval diamond diamondThin dash cross
        baseDash openAsync async box halfCircle circle circlePlus doubleBlock ERone ERmandOne ERmany
        ERoneToMany ERzeroToOne ERzeroToMany""".split()  # noqa: SIM905
    names = [name for name in SHAPES if name not in ("transparent", "image")]
    cells = [edge(x, (0, 20 * n), (-90, 20 * n), f"endArrow={x}") for n, x in enumerate(heads)]
    for n, name in enumerate(names):
        cells.append(shape(f"s{n}", "x", (n * 130, 0, 120, 80), f"shape={name};shadow=1"))
        cells.append(shape(f"t{n}", "x", (n * 130, 99, 0, 0), f"shape={name};rounded=1"))
    drawing = drawn(*cells)
    assert drawing.diagnostics == []
    check_drawing(drawing)
    found = by_id(drawing)
    assert all(found[f"edge:{x}"]["endArrowhead"] or f"part:{x}" in found for x in heads)
    for n, name in enumerate(names):
        left, top, right, bottom = bounds(found.get(f"part:s{n}") or found[f"shape:s{n}"])
        assert n * 130 - 6 < left <= right < n * 130 + 126 and -6 < top <= bottom < 86, name


def test_a_shape_that_the_file_defines_is_drawn():
    steps = '<move x="0" y="10"/><arc rx="5" ry="10" sweep-flag="1" x="10" y="10"/><close/>'
    xml = f'<shape w="10" h="10"><foreground><path>{steps}</path><fillstroke/></foreground></shape>'
    found = by_id(drawn(shape("a", style=f"shape=stencil({compressed(xml)})")))
    assert bounds(found["part:a"]) == pytest.approx((0, 0, 120, 60), abs=1)


def test_a_stencil_is_our_icon_or_a_labelled_box_with_a_warning():
    photo = picture("red")["dataURL"].replace(";base64", "")
    drawing = drawn(
        shape("a", style="shape=mxgraph.aws4.resourceIcon;resIcon=mxgraph.aws4.lambda"),
        shape("b", box=(200, 0, 90, 90), style="shape=mxgraph.signs.animals.teddy_bear"),
        shape("c", box=(400, 0, 90, 90), style="image;image=https://example.com/logo.png"),
        shape("d", box=(600, 0, 90, 90), style=f"image;image={photo}"),
    )
    assert [x["id"] for x in drawing.scene.elements if x["type"] == "image"] == ["part:a", "part:d"]
    assert words(drawing) == ["teddy bear", "image"]
    assert [(x.code, x.line) for x in drawing.diagnostics] == [
        ("drawio.unknown_shape", 5),
        ("drawio.missing_image", 6),
    ]
    assert "mxgraph.signs.animals.teddy_bear" in drawing.diagnostics[0].message
    assert "example.com" not in drawing.to_svg() + drawing.to_excalidraw()


def test_dashes_keep_their_pattern_and_arrows_stay_bound_when_published():
    actor = shape("b", "", (200, 0, 30, 60), "shape=umlActor")
    drawing = drawn(A, actor, edge("e", "a", "b", "dashed=1;dashPattern=8 2"))
    assert 'stroke-dasharray="7 3"' in drawing.to_svg()  # Round caps add the line's width.
    [arrow] = [x for x in json.loads(drawing.to_excalidraw())["elements"] if x["type"] == "arrow"]
    assert arrow["startBinding"] and arrow["endBinding"]
    assert "unlabelled" in drawing.to_html()


def test_an_import_binds_labels_and_arrows_and_keeps_groups():
    xml = model(
        shape("g", box=(0, 0, 400, 300), style="group"),
        shape("a", "Web", (0, 0, 100, 60), parent="g"),
        shape("b", "Data", (200, 200, 100, 60), "shape=cylinder3", parent="g"),
        edge("e", "a", "b", SQUARE, "reads"),
    )
    source = Source(xml.encode(), "drawio")
    found = {
        x["id"]: x for x in LANGUAGES["drawio"].imported(source, Files(source, Options())).elements
    }
    containers = [found[f"label:{key}"]["containerId"] for key in "abe"]
    assert containers == ["shape:a", "shape:b", "edge:e"]
    arrow = found["edge:e"]
    assert arrow["elbowed"] and label_centre(arrow) == pytest.approx((250, 40), abs=1)
    assert [arrow[x]["elementId"] for x in ("startBinding", "endBinding")] == containers[:2]
    assert found["shape:a"]["groupIds"] == ["group:g"]
    assert found["shape:b"]["groupIds"] == found["part:b"]["groupIds"] == ["cell:b", "group:g"]


def test_an_edge_jumps_over_earlier_edges_only():
    upright, level = edge("u", (50, -50), (50, 50)), edge("l", (0, 0), (100, 0), "jumpStyle=arc")
    assert bounds(by_id(drawn(upright, level))["edge:l"])[1] == pytest.approx(-3, abs=0.2)
    assert bounds(by_id(drawn(level, upright))["edge:l"])[1] == 0


def test_words_in_the_colour_behind_them_are_not_published_and_the_others_are():
    label = 'Shown <font color="#ffffff">a much longer secret</font><!-- <b>secret</b> -->'
    on_white = drawn(shape("a", label, style="html=1"))
    assert "secret" not in on_white.to_excalidraw() and "Shown" in on_white.to_svg()
    dark = shape("b", box=(-99, -99, 400, 300), style="fillColor=#336699")
    assert "secret" in drawn(dark, shape("a", label, style="text;html=1")).to_excalidraw()
