import math
import random

import pytest
import shapely
from shapely import affinity

from linework.scene import Scene, build
from linework.text import NUNITO, font_set
from linework.validate import CODES, validate

fonts = font_set()


def tagged(element, role, key, **more):
    return element | {"customData": {"linework": {"role": role, "id": key, **more}}}


def box(key, x, y, width=100, height=50, kind="rectangle", **fields):
    return build.shape(kind, key, (x, y, width, height), **fields)


def node(key, *place, parent=None, **fields):
    return tagged(box(key, *place, **fields), "node", key, parent=parent)


def group(key, *place, parent=None):
    return tagged(box(key, *place), "group", key, parent=parent)


def note(key, *place, part="note"):
    return tagged(box(key, *place), "part", key, part=part)


def words(text, x, y, key=None, **fields):
    """Centred on the point."""
    block = fonts.block(text, NUNITO, 16)
    at = x - block.width / 2, y - block.height / 2
    return build.text(key or text, at, block, text, NUNITO, 16, **fields)


def arrow(key, *points, start=None, end=None, **fields):
    ends = {"startBinding": start, "endBinding": end}
    bindings = {side: {"elementId": target} for side, target in ends.items() if target}
    return build.arrow(key, points, elbowed=False, **bindings, **fields)


def edge(key, *points):
    """The key "ab" runs from node a to node b."""
    return tagged(arrow(key, *points), "edge", key, **{"from": key[0], "to": key[1]})


def label(key, text="a label"):
    """Stored far away, as Excalidraw ignores where an arrow's label is stored."""
    return tagged(words(text, 900, 900, f"{key}-label", containerId=key), "edge-text", key)


def title(key, x, y):
    return tagged(words("A title", x, y, f"{key}-title"), "group-text", key)


def check(elements, **options):
    return validate(Scene({"elements": elements}), fonts, **options)


def found(elements):
    return [(each.code, *each.ids) for each in check(elements)]


ACROSS = edge("ab", (0, 100), (400, 100))
LATTICE = [
    *(edge(f"a{n}", (0, n * 20), (99, n * 20)) for n in (1, 2, 3)),
    *(edge(f"b{n}", (n * 20, 0), (n * 20, 99)) for n in (4, 1, 2)),
]
SPLIT = words("Wai\nting", 50, 25) | {"originalText": "Waiting"}
FAULTS = [
    (("reference.duplicate_id", "a"), [box("a", 0, 0), box("a", 200, 0)]),
    (
        ("reference.dangling_binding", "e"),
        [box("a", 0, 0, isDeleted=True), arrow("e", (0, 0), (9, 9), end="a")],
    ),
    (("reference.dangling_container", "t"), [words("t", 0, 0, containerId="gone")]),
    (("reference.dangling_frame", "a"), [box("a", 0, 0, frameId="gone")]),
    (
        ("reference.dangling_bound_element", "a"),
        [box("a", 0, 0, boundElements=[{"id": "gone", "type": "text"}])],
    ),
    (("layout.node_overlap", "a", "b"), [node("a", 0, 0), node("b", 90, 40)]),
    (("layout.node_overlap", "a", "b"), [node("a", 0, 0), node("b", 10, 10, 20, 20)]),
    (("layout.node_overlap", "a", "b"), [box("a", 0, 0), box("b", 0, 0)]),
    (("layout.node_overlap", "a", "b"), [box("a", 0, 0, angle=math.pi / 2), box("b", 0, 60)]),
    (("layout.group_overlap", "g", "h"), [group("g", 0, 0), group("h", 50, 20)]),
    (
        ("layout.outside_group", "a", "g"),
        [group("g", 0, 0, 200, 99), node("a", 150, 9, parent="g")],
    ),
    (("layout.foreign_node", "g", "a"), [group("g", 0, 0, 200, 99), node("a", 9, 9)]),
    (("layout.note_collision", "a", "n"), [node("a", 0, 0), note("n", 50, 20)]),
    (("layout.note_collision", "n", "key"), [note("n", 0, 0), note("key", 9, 9, part="legend")]),
    (("routing.edge_node_collision", "ab", "c"), [ACROSS, node("c", 100, 80)]),
    (("routing.edge_node_collision", "e", "c"), [arrow("e", (0, 0), (400, 400)), box("c", 99, 99)]),
    (("routing.edge_through_own_node", "ab", "b"), [ACROSS, node("b", 300, 80)]),
    (
        ("routing.edge_title_collision", "ab", "g"),
        [ACROSS, group("g", 50, 80, 200, 99), title("g", 99, 100)],
    ),
    (
        ("routing.edge_label_collision", "cd", "ab"),
        [ACROSS, label("ab"), edge("cd", (210, 0), (210, 200))],
    ),
    (("routing.edge_note_collision", "ab", "n"), [ACROSS, note("n", 100, 80)]),
    (("routing.edge_overlap", "ab", "cd"), [ACROSS, edge("cd", (90, 0), (90, 100), (40, 100))]),
    (("routing.edge_overlap", "ab", "ab2"), [ACROSS, edge("ab2", (0, 100), (400, 100))]),
    (
        ("routing.edge_detached", "e", "a"),
        [box("a", 0, 0), arrow("e", (200, 0), (300, 0), start="a")],
    ),
    (("routing.excessive_crossings",), LATTICE),
    (
        ("text.node_overflow", "a"),
        [box("a", 0, 0), words("Far too long for this", 50, 25, containerId="a", width=90)],
    ),
    (
        ("text.node_overflow", "a"),
        [node("a", 0, 0, kind="diamond"), tagged(words("Fits this box", 50, 25), "node-text", "a")],
    ),
    (("text.split_word", "a"), [node("a", 0, 0), tagged(SPLIT, "node-text", "a")]),
    (("text.label_node_collision", "ab", "c"), [ACROSS, label("ab"), node("c", 150, 103)]),
    (("text.label_collision", "one", "two"), [words("one", 0, 0), words("two", 9, 5)]),
    (("text.missing_glyph", "t"), [words("ok កខគ", 0, 0, "t")]),
    (
        ("canvas.outside_frame", "a", "f"),
        [box("f", 0, 0, 200, 99, kind="frame"), box("a", 150, 9, frameId="f")],
    ),
    (("canvas.stray_element", "c"), [box("a", 0, 0), box("b", 200, 0), box("c", 0, -9000)]),
    (("validation.incomplete",), [box(str(n), 0, 0) for n in range(700)]),
]


@pytest.mark.parametrize(("expected", "elements"), FAULTS, ids=[fault[0][0] for fault in FAULTS])
def test_a_fault_is_found_once_with_its_ids(expected, elements):
    assert found(elements) == [expected]


def test_every_code_has_a_case():
    assert {expected[0] for expected, _ in FAULTS} == set(CODES)


MEANT = {
    "nothing": [],
    "table cells touch": [node("a", 0, 0), node("b", 100, 0), node("c", 0, 50)],
    "only the boxes of round shapes meet": [
        node("a", 0, 0, kind="ellipse"),
        node("b", 85, 40, kind="diamond"),
    ],
    "turned clear": [box("a", 0, 0, angle=math.pi / 2), box("b", 80, 0)],
    "nested groups": [
        group("g", 0, 0, 300, 300),
        group("h", 9, 9, 200, 200, parent="g"),
        node("a", 20, 20, parent="h"),
    ],
    "a container drawn by hand": [
        box("around", 0, 0, 300, 300),
        box("a", 20, 20),
        arrow("e", (120, 40), (500, 40), start="a"),
    ],
    "a grouped figure": [box("a", 0, 0, groupIds=["g"]), box("b", 50, 20, groupIds=["g"])],
    "a shared trunk": [ACROSS, edge("ac", (0, 100), (200, 100), (200, 300))],
    "an edge's own label": [ACROSS, label("ab")],
    "a label added by hand to a generated edge": [
        ACROSS | {"id": "element"},
        words("mine", 0, 0, containerId="element"),
    ],
    "an invisible edge": [ACROSS | {"strokeColor": "transparent"}, node("c", 100, 80)],
    "an arrow of no length": [
        arrow("e", (0, 0), (0, 0)),
        arrow("f", (0, 0), (0, 0)),
        box("a", 9, 9),
    ],
    "short lines in a diamond's tips": [
        box("a", 0, 0, 140, 90, kind="diamond"),
        words("a\nwide middle\nb", 70, 45, containerId="a"),
    ],
    "turned text in its turned shape": [
        box("a", 0, 0, 120, 30, angle=1),
        words("A wide label", 60, 15, containerId="a", angle=1),
    ],
    "a message between lifelines": [
        node("a", 0, 0),
        node("b", 300, 0),
        *(
            tagged(build.line(f"{key}-life", [(x, 50), (x, 400)]), "part", key, part="lifeline")
            for key, x in (("a", 50), ("c", 200), ("b", 350))
        ),
        note("loop", 20, 150, 400, 99, part="frame"),
        edge("ab", (50, 200), (350, 200))
        | {"startBinding": {"elementId": "a"}, "endBinding": {"elementId": "b-life"}},
        label("ab"),
    ],
}


@pytest.mark.parametrize("name", MEANT)
def test_what_is_meant_is_not_reported(name):
    assert found(MEANT[name]) == []


def test_a_curved_arrow_is_checked_where_it_is_drawn():
    points = (0, 0), (200, 200), (400, 0)
    bulge = box("a", 105, 135, 20, 20)
    assert found([arrow("e", *points), bulge]) == []
    assert found([arrow("e", *points, roundness={"type": 2}), bulge]) != []


def test_geometry_warns_only_where_linework_laid_it_out():
    def severities(elements, **options):
        return [each.severity for each in check(elements, **options)]

    generated = [node("a", 0, 0), node("b", 9, 9)]
    assert severities(generated) == ["warning"]
    assert severities(generated, laid_out=False) == ["info"]
    assert severities([box("a", 0, 0), box("b", 9, 9)]) == ["info"]
    assert severities(LATTICE) == ["info"]


def test_a_hand_drawn_shape_is_called_by_its_label():
    (overlap,) = check(
        [box("x1", 0, 0), words("Web\napp", 50, 25, containerId="x1"), box("b", 9, 9)]
    )
    assert overlap.message == 'the rectangle "Web app" overlaps the rectangle "b"'
    assert overlap.hint


def test_a_flood_of_one_code_is_cut_short_and_counted():
    flood = check([box(str(n), n, n) for n in range(10)])
    assert len(flood) == 25
    assert flood[-1].message.endswith("(and 20 more of this kind)")


@pytest.mark.parametrize("junk", [None, 7, [], {}, "g"])
def test_edited_tags_break_nothing(junk):
    elements = [
        tagged(box("g", 0, 0), "group", "g", parent=junk, part=junk),
        tagged(box("x", 0, 0), junk, "x", part=junk),
        tagged(words("t", 0, 0), junk, "t", part=junk),
        tagged(arrow("e", (0, 0), (99, 99), start="g"), "edge", "e", **{"from": junk}),
        node("a", 9, 9),
    ]
    assert ("layout.foreign_node", "g", "a") in found(elements)


@pytest.mark.parametrize("seed", range(20))
def test_overlaps_agree_with_exact_outlines(seed):
    rng = random.Random(seed)
    nodes, exact = [], {}
    for key in "abcdefg":
        x, y, width, height = (rng.uniform(40, 200) for _ in range(4))
        kind, angle = rng.choice(["rectangle", "diamond", "ellipse"]), rng.uniform(0, 6)
        nodes.append(node(key, 2 * x, 2 * y, width, height, kind=kind, angle=angle))
        sides = {"diamond": 1, "ellipse": 32}.get(kind)
        unit = shapely.Point(0, 0).buffer(1, sides) if sides else shapely.box(-1, -1, 1, 1)
        turned = affinity.rotate(
            affinity.scale(unit, width / 2, height / 2), angle, use_radians=True
        )
        exact[key] = affinity.translate(turned, 2 * x + width / 2, 2 * y + height / 2)
    pairs = [(a, b) for a in exact for b in exact if a < b]
    touching = {(a, b) for a, b in pairs if exact[a].intersects(exact[b])}
    deep = {(a, b) for a, b in pairs if exact[a].buffer(-2).intersects(exact[b].buffer(-2))}
    assert deep <= {each.ids for each in check(nodes)} <= touching


def test_a_split_word_is_left_alone_in_a_hand_drawing():
    assert validate(Scene.of([SPLIT]), fonts) == []
