"""Hand edits, made as Excalidraw stores them, written back into the source that drew the scene."""

import json
import random

import pytest
from support.manual import GALLERY

import linework
from linework.editing.write_back import write_back
from linework.ir import parse_document
from linework.kinds.reader import read_diagram
from linework.scene import read_scene
from linework.scene.composites import composites_of

SHOP = """\
nodes:
  web: Storefront  # ours
  api: {label: Orders API, kind: api}
  db: {label: Orders, kind: database, description: PostgreSQL}
  mail: Mailer
groups:
  backend: [api, db]
edges:
  - web -> api: place order
  - api -> db
  - web -> mail
notes: [{text: Nightly, target: db}]
"""


class Hand:
    def __init__(self, source=SHOP):
        self.source = source
        self.document = json.loads(linework.loads(source).to_excalidraw())
        self.elements = self.document["elements"]

    def of(self, item):
        return [
            x
            for x in self.elements
            if x.get("customData", {}).get("linework", {}).get("id") == item
        ]

    def element(self, key):
        return next(each for each in self.elements if each["id"] == key)

    def move(self, item, dx, dy):
        for each in self.of(item):
            each["x"], each["y"] = each["x"] + dx, each["y"] + dy

    def retype(self, old, new):
        text = next(x for x in self.elements if x.get("originalText") == old)
        text["text"] = text["originalText"] = new

    def scene(self):
        return read_scene(json.dumps(self.document).encode())

    def written_back(self):
        def read(text):
            return read_diagram(parse_document(text)).diagram

        return write_back(self.source, self.scene(), linework.loads, read)


def boxes(scene):
    return {x.id: x.box for x in composites_of(scene) if x.role == "node"}


def test_an_untouched_scene_leaves_the_source_alone():
    result = Hand().written_back()
    assert (result.source, result.kept, result.unexpressed) == (SHOP, [], [])


@pytest.mark.parametrize(
    ("source", "old", "new", "written"),
    [
        (SHOP, "Storefront", "Shop: EU", '"Shop: EU"'),
        (SHOP, "Storefront", "a *b* c", '"`a *b* c`"'),
        (SHOP, "PostgreSQL", "MySQL", "MySQL"),
        (SHOP, "place order", "buy", "buy"),
        (SHOP, "Nightly", "Hourly", "Hourly"),
        ("kind: sequence\nedges: [a -> b: ping]\n", "ping", "pong", "pong"),
        ("kind: sequence\nnumbered: true\nedges: [a -> b: ping]\n", "ping", "pong", "pong"),
        ("kind: class\nnodes:\n  Dog: [+name, +bark()]\n", "+name", "+age", "+age"),
        ("kind: timeline\nnodes:\n  2020: [Founded, Hired]\n", "Hired", "Grew", "Grew"),
        ("kind: comparison\ncolumns: [A]\nnodes:\n  Cost: [Low]\n", "Low", "High", "High"),
    ],
)
def test_new_words_replace_the_old_and_pin_nothing(source, old, new, written):
    hand = Hand(source)
    hand.retype(old, new)
    result = hand.written_back()
    assert (result.source, result.unexpressed) == (source.replace(old, written), [])


def test_a_box_that_grew_as_it_was_typed_in_gets_no_size():
    hand = Hand()
    hand.retype("Storefront", "The shop on the web")
    hand.element("node-text:web")["height"], hand.element("node:web")["height"] = 44, 54
    result = hand.written_back()
    assert (result.source, result.unexpressed) == (
        SHOP.replace("Storefront", "The shop on the web"),
        [],
    )


@pytest.mark.parametrize("item", ["web", "db", "backend"])
def test_colours_come_out_exactly(item):
    hand = Hand()
    for each in hand.of(item):
        each["backgroundColor"] = "#ffec99"
    result = hand.written_back()
    made, drawn = (
        {x.id: x.look for x in composites_of(s)} for s in (hand.scene(), result.drawing.scene)
    )
    assert result.unexpressed == []
    assert "position" not in result.source
    for key in "fill", "stroke", "text_color":
        assert drawn[item][key] == made[item][key]


def test_an_edge_takes_its_style_and_its_route():
    hand = Hand("direction: right\nedges: [a -> b]\n")
    a, b, arrow = map(hand.element, ("node:a", "node:b", "edge:a -> b"))
    span = b["x"] + b["width"] / 2 - a["x"] - a["width"] / 2
    arrow |= {"x": a["x"] + a["width"] / 2, "y": a["y"], "strokeColor": "#e03131"}
    arrow |= {"points": [[0, 0], [0, -90], [span, -90], [span, 0]], "strokeStyle": "dashed"}
    result = hand.written_back()
    edge = result.drawing.diagram.edges["a -> b"]
    assert (edge.stroke, edge.line, edge.from_port, edge.to_port) == (
        "#e03131",
        "dashed",
        "top",
        "top",
    )
    assert (edge.via[0][1], result.unexpressed) == (a["y"] - 90, [])


def test_a_node_dropped_in_a_group_joins_it():
    hand = Hand()
    frame, mail = hand.element("group:backend"), hand.element("node:mail")
    hand.move("mail", frame["x"] + 16 - mail["x"], frame["y"] + frame["height"] + 20 - mail["y"])
    frame["height"] += mail["height"] + 36
    result = hand.written_back()
    assert (result.drawing.diagram.parents["mail"], result.unexpressed) == ("backend", [])


@pytest.mark.parametrize(
    ("key", "fields", "line"),
    [
        ("node:web", {"angle": 0.5}, 'Restyled node "Storefront": rotation'),
        ("node-text:web", {"fontSize": 36}, 'Restyled node "Storefront": font size'),
        ("node-text:web", {"strokeColor": "#fafafa"}, 'Restyled node "Storefront": text colour'),
        ("2:node-text:db", {"x": 900}, 'Restyled node "Orders": details'),
        ("group:backend", {"width": 900}, 'Resized group "backend"'),
        ("edge:web -> mail", {"endBinding": None}, "Reconnected edge Storefront → Mailer: now"),
    ],
)
def test_what_has_no_key_is_listed(key, fields, line):
    hand = Hand()
    hand.element(key).update(fields)
    [listed] = hand.written_back().unexpressed
    assert listed.startswith(line)


def test_a_lesser_change_is_not_hidden_by_one_that_is_kept():
    hand = Hand()
    for each in hand.of("db"):
        each["backgroundColor"] = "#ffec99"
    hand.element("2:node-text:db")["fontSize"] = 30
    assert hand.written_back().unexpressed == ['Restyled node "Orders": details']


def test_an_arrow_that_was_left_loose_is_listed():
    hand = Hand()
    hand.elements[:] = [each for each in hand.elements if each not in hand.of("mail")]
    hand.element("edge:web -> mail")["endBinding"] = None
    result = hand.written_back()
    assert result.kept == ['Removed node "Mailer"']
    assert len(result.unexpressed) == 1


def test_a_sequence_cannot_keep_a_move():
    hand = Hand("kind: sequence\nedges: [a -> b, b -> c]\n")
    hand.move("c", 200, 0)
    result = hand.written_back()
    assert (result.source, result.unexpressed) == (hand.source, ['Moved node "c"'])


@pytest.mark.parametrize("source", GALLERY)
def test_every_node_ends_up_where_the_person_left_it(source):
    rng, hand = random.Random(len(source)), Hand(source)
    diagram = linework.loads(source).diagram
    for name in rng.sample(sorted(diagram.nodes), 2):
        hand.move(name, rng.choice([-14, 14]), rng.choice([-9, 9]))
    result = hand.written_back()
    if diagram.kind in ("sequence", "mind-map", "comparison", "timeline"):
        assert (result.source, result.kept) == (source, [])
        assert result.unexpressed
        return
    assert (len(result.kept), result.unexpressed) == (2, [])
    drawn = boxes(result.drawing.scene)
    for name, box in boxes(hand.scene()).items():
        assert drawn[name][:2] == pytest.approx(box[:2], abs=6), name
        assert drawn[name][2:] == pytest.approx(box[2:], abs=20), name
