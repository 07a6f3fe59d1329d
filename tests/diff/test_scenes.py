"""What a diff finds, in generated scenes and hand drawings, and what it lets be."""

import copy
import json
import random

import pytest
from support.manual import GALLERY
from support.sites import box, drawing

import linework
from linework.diff.drawings import compare
from linework.diff.picture import diff_scene
from linework.diff.scenes import diff
from linework.render import render_png, render_svg
from linework.scene import read_scene

SHOP = """\
nodes:
  web: Storefront
  api: {label: Orders API, kind: api}
  db: {label: Orders, kind: database, description: PostgreSQL}
edges:
  - web -> api: place order
  - api -> db
notes: [First, Second]
"""
ARROW = {"id": "arrow", "type": "arrow", "x": 160, "y": 30, "points": [[0, 0], [140, 0]]}
ARROW |= {"startBinding": {"elementId": "A"}, "endBinding": {"elementId": "B"}}
SKETCH = [*box("A"), *box("B", 300), *box("C", 100, 40), *box("D", 0, 300), ARROW]


def told(old, new):
    found = compare(linework.loads(old), linework.loads(new))
    return [line for line in found.lines() if not line.startswith("The layout")]


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("Storefront", "Shop", ['Relabelled node: "Storefront" to "Shop"']),
        ("PostgreSQL", "MySQL", ['Relabelled node "Orders": "PostgreSQL" to "MySQL"']),
        ("place order", "buy", ['Relabelled edge Storefront → Orders API: "place order" to "buy"']),
        ("- api -> db", "- api -> db\n  - web -> db", ["Added edge Storefront → Orders"]),
        ("First, ", "", ['Removed note "First"']),
        ("Second", "Last", ['Relabelled note: "Second" to "Last"']),
        ("web", "site", []),
        (
            "kind: database",
            "kind: database, stroke: red",
            ['Restyled node "Orders": fill, line colour'],
        ),
        ("api -> db", "api -- db", ["Restyled edge Orders API → Orders: arrowheads"]),
        ("nodes:", "title: Shop\nnodes:", ['Changed the title: "" to "Shop"']),
    ],
)
def test_generated_scenes_are_compared_by_item(old, new, lines):
    assert told(SHOP, SHOP.replace(old, new)) == lines


def test_a_moved_pin_is_the_authors_change_beside_any_other():
    pinned = (
        "nodes:\n  a: {position: [0, 0]}\n  b: {position: [0, 100]}\n  c: {position: [0, 200]}\n"
    )
    changed = pinned.replace("[0, 200]", "[300, 200]").replace("a: {", "a: {label: A, ")
    assert told(pinned, changed) == ['Relabelled node: "a" to "A"', 'Moved node "c"']


def test_a_change_of_layout_alone_is_one_line():
    chain = "edges: [a -> b -> c -> d]\ndirection: "
    [line] = compare(linework.loads(chain + "down"), linework.loads(chain + "right")).lines()
    assert line.startswith("The layout changed: it moved or resized ")


def test_a_node_that_changes_its_group_is_the_authors_change():
    source = "nodes: [a, b, c]\ngroups: {g: [a, b], h: [c]}\nedges: [a -> b -> c]"
    assert 'Moved node "b"' in told(source, source.replace("[a, b], h: [c]", "[a], h: [b, c]"))


def sketched(**changes):
    elements = [each | changes.get(each["id"].replace("-", "_"), {}) for each in SKETCH]
    return drawing(*elements)


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ({"D": {"x": 50}, "D_text": {"x": 60}}, ['Moved rectangle "D"']),
        ({"D": {"x": -40, "width": 200}}, ['Resized rectangle "D"']),
        (
            {"D": {"angle": 1, "strokeColor": "red"}},
            ['Restyled rectangle "D": rotation, line colour'],
        ),
        ({"D_text": {"text": "E"}}, ['Relabelled rectangle: "D" to "E"']),
        ({"D": {"isDeleted": True}, "D_text": {"isDeleted": True}}, ['Removed rectangle "D"']),
        ({"arrow": {"endBinding": {"elementId": "D"}}}, ["Reconnected arrow A → B: now A → D"]),
        ({"arrow": {"points": [[0, 0], [70, -90], [140, 0]]}}, ["Rerouted arrow A → B"]),
        ({"arrow": {"points": [[0, 0], [70, 0], [140, 0]]}}, []),
        ({"B": {"x": 400}, "arrow": {"points": [[0, 0], [240, 0]]}}, ['Moved rectangle "B"']),
        ({"D": {"version": 7, "seed": 3, "strokeColor": "#1E1E1E"}}, []),
    ],
)
def test_hand_drawings_are_compared_by_shape(changes, lines):
    assert told(sketched(), sketched(**changes)) == lines


def test_stacking_counts_where_it_shows():
    assert told(drawing(*SKETCH), drawing(*SKETCH[6:8], *SKETCH[:6], ARROW)) == []
    [line] = told(drawing(*SKETCH), drawing(*SKETCH[4:6], *SKETCH[:4], *SKETCH[6:]))
    assert line.endswith(": stacking")


def test_a_duplicate_of_a_generated_node_is_new():
    document = json.loads(linework.loads(SHOP).to_excalidraw())
    own = [x for x in document["elements"] if x["customData"]["linework"]["id"] == "db"]
    names = {x["id"]: f"copy-{n}" for n, x in enumerate(own)}
    for each in own:
        moved = {"id": names[each["id"]], "x": each["x"] + 300, "groupIds": ["copy"]}
        bonds = {"containerId": names.get(each.get("containerId")), "boundElements": None}
        document["elements"].append(each | moved | bonds)
    assert told(SHOP, json.dumps(document)) == ['Added rectangle "Orders"']


@pytest.mark.parametrize("source", GALLERY)
def test_the_same_picture_has_no_changes_wherever_it_lies(source):
    drawn = linework.loads(source)
    document = json.loads(drawn.to_excalidraw())
    for each in document["elements"]:
        each["x"], each["y"] = each["x"] + 170, each["y"] - 33
    assert diff(drawn.scene, read_scene(json.dumps(document).encode())).lines() == []


def test_random_changes_are_each_found_once_and_mirror_when_reversed():
    for seed in range(60):
        rng = random.Random(seed)
        old = {f"n{n}": box(f"n{n}", 200 * (n % 5), 100 * (n // 5)) for n in range(15)}
        new, expected = copy.deepcopy(old), set()
        kinds = ["removed", "moved", "resized", "relabelled", "restyled", "added"]
        for name, kind in zip(rng.sample(sorted(old), 6), rng.choices(kinds, k=6), strict=True):
            shape, label = new[name]
            expected.add((kind, name))
            shape["y"] += rng.randint(5, 30) * (kind == "moved")
            shape["width"] += 20 * (kind == "resized")
            label["text"] += "!" * (kind == "relabelled")
            shape["opacity"] = 50 if kind == "restyled" else 100
            {"removed": new, "added": old}.get(kind, {}).pop(name, None)
        a, b = (read_scene(drawing(*sum(x.values(), [])).encode()) for x in (old, new))  # noqa: RUF017
        assert sorted((x.kind, x.subject.id) for x in diff(a, b).changes) == sorted(expected), seed
        flip = {"added": "removed", "removed": "added"}
        assert {(flip.get(x.kind, x.kind), x.subject.id) for x in diff(b, a).changes} == expected


@pytest.mark.parametrize("theme", ["classic", "blueprint"])
def test_the_picture_shows_both_sides_and_keeps_text_as_text(theme):
    new = SHOP.replace("Storefront", "<script>") + f"theme: {theme}\n"
    old, new = linework.loads(SHOP), linework.loads(new)
    scene = diff_scene(compare(old, new), new.fonts)
    svg = render_svg(scene, new.fonts)
    for words in "Before", "After", "Storefront", "&lt;script", "1 relabelled":
        assert words in svg
    assert len({element["id"] for element in scene.elements}) == len(scene.elements)
    light, dark = (render_png(scene, new.fonts, dark=dark) for dark in (False, True))
    assert (light == dark) == bool(new.scene.meta.get("dark"))
