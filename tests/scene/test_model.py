import json

import pytest
from support.scenes import element, picture, scene_of, text

from linework.diagnostics import DiagramError
from linework.scene import bounds, label_centre, read_scene
from linework.scene.colors import darken, parse_color, to_hex
from linework.scene.formats import jsontext
from linework.scene.safety import safe_link


def only(stored):
    [resolved] = scene_of(stored).elements
    return resolved


def test_load_then_save_changes_nothing():
    numbers = "1.0 1e-7 1e-05 0.00001 -0.0 1.50 1e+21 0.30000000000000004 12345678901234567890"
    content = (
        '{\n  "zebra": {},\n  "type": "excalidraw",\n  "elements": [\n    {\n      "type": "new",\n'
        '      "n": [\n        ' + ",\n        ".join(numbers.split()) + "\n"
        '      ],\n      "s": "é🚀\\n\\ud83d",\n      "e": []\n    }\n  ]\n}'
    )
    scene = read_scene(content.encode())
    assert scene.elements == []
    assert scene.to_json() == content


def test_new_numbers_are_spelled_as_javascript_spells_them():
    numbers = [2.0, -0.0, 1e-5, 1e-7, 1.5e20, 1e21, float("nan")]
    assert jsontext.dumps(numbers, "") == "[2,0,0.00001,1e-7,150000000000000000000,1e+21,null]"


def test_defaults_and_legacy_fields():
    box = only(element(x=50, width=-30, strokeWidth=0, seed=None, strokeSharpness="round"))
    assert (box["x"], box["width"], box["strokeWidth"], box["seed"]) == (20, 30, 2, 1)
    assert box["roundness"] == {"type": 2}
    line = only(element("draw", x=5, points=[[10, 10], [40, 50]], endArrowhead="arrow"))
    assert (line["type"], line["x"], line["points"]) == ("line", 15, [[0, 0], [30, 40]])
    assert line["endArrowhead"] is None
    assert only(element("arrow", points=[[0, 0], [9, 9]]))["endArrowhead"] == "arrow"
    old = only(element("text", text="a\nb", font="16px Cascadia", height=48))
    assert (old["fontSize"], old["fontFamily"], old["lineHeight"]) == (16, 3, 1.5)


def test_what_excalidraw_hides_is_not_drawn():
    hidden = element(isDeleted=True), element(width=0, height=0), element("line", points=[[0, 0]])
    assert scene_of(*hidden, text("")).elements == []


def test_labels_follow_their_containers_whichever_side_says_so():
    scene = scene_of(
        element("embeddable", "web"),
        text("one", "t1", containerId="a"),
        element(key="a"),
        element(key="b", boundElements=[{"id": "t2", "type": "text"}]),
        element(key="c"),
        text("two", "t2"),
    )
    assert [each["id"] for each in scene.elements] == ["a", "t1", "b", "t2", "c", "web"]


@pytest.mark.parametrize(
    ("points", "centre"),
    [
        ([[0, 0], [100, 40]], (60, 20)),
        ([[0, 0], [10, 0], [10, 90]], (20, 0)),
        ([[0, 0], [10, 0], [10, 90], [500, 90]], (20, 45)),
    ],
)
def test_an_arrow_label_ignores_its_stored_place(points, centre):
    arrow, label = scene_of(
        element("arrow", x=10, points=points), text("x", containerId="a")
    ).elements
    assert label_centre(arrow) == centre
    assert (label["x"] + 50, label["y"] + 12.5) == centre


def test_turned_shapes_are_measured_on_their_outline():
    for kind, half in ("rectangle", 70.71), ("ellipse", 50), ("diamond", 35.36):
        box = bounds(only(element(kind, x=-50, y=-50, height=100, angle=0.785398)))
        assert box == pytest.approx((-half, -half, half, half), abs=0.01)


def test_nothing_private_is_published():
    tag = {"role": "node", "id": "n"}
    scene = scene_of(
        text("SECRET", "gone", isDeleted=True),
        text("shown", originalText="SECRET", rawText="SECRET", link="javascript:SECRET"),
        element(customData={"prompt": "SECRET", "linework": tag}),
        element("image", "i", y=100, fileId="used"),
        element("image", "j", fileId="old", isDeleted=True),
        files={"used": picture("red") | {"path": "SECRET"}, "old": picture("blue")},
        appState={"name": "SECRET", "viewBackgroundColor": "#fffbe6"},
        source="file:///SECRET",
    )
    content = scene.published().to_json()
    public = json.loads(content)
    assert "SECRET" not in content
    assert list(public["files"]) == ["used"]
    assert public["elements"][1]["customData"] == {"linework": tag}
    assert public["appState"] == {"viewBackgroundColor": "#fffbe6"}


def test_a_frame_takes_what_lies_in_it():
    scene = scene_of(
        element("frame", "f", name="Before", width=200, height=200),
        element("frame", "g", x=150, name="After"),
        element(key="child", frameId="f", boundElements=[{"id": "far", "type": "arrow"}]),
        element(key="loose", y=100),
        element(key="other", x=160, frameId="g"),
        element("arrow", "far", x=900, points=[[0, 0], [9, 9]]),
    )
    shown = scene.frame("Before").elements
    assert [each["id"] for each in shown] == ["f", "child", "loose"]
    assert shown[1]["boundElements"] == []
    with pytest.raises(DiagramError, match='did you mean "Before"'):
        scene.frame("befor")


def test_links():
    for link in "https://example.com/?a=1", "../api.md#x", "mailto:a@example.com", "a/b:c":
        assert safe_link(link) == link
    for link in (
        " JavaScript:x",
        "java\nscript:x",
        "\x01javascript:x",
        "data:text/html,x",
        "file:/x",
    ):
        assert safe_link(link) is None


def test_colours():
    for spelling in "#f00", "#FF0000", "Red", "rgb(255 0 0)", "hsl(0, 100%, 50%)", "#ff0000ff":
        assert parse_color(spelling) == (255, 0, 0, 1)
    assert parse_color("rgba(0,0,255,.5)") == (0, 0, 255, 0.5)
    for spelling in "url(#x)", 'red" onload="x', "var(--x)", "currentColor", "":
        assert parse_color(spelling) is None
    dark = [to_hex(darken(parse_color(each))) for each in ("#ffffff", "#1e1e1e", "#e03131")]
    assert dark == ["#121212", "#d3d3d3", "#ff8383"]
