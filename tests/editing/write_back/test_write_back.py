"""Hand edits, made as Excalidraw stores them, written back into the source that drew the scene."""

import json
import random

import pytest
from support.manual import GRAPHS

import linework
from linework.editing.write_back import write_back
from linework.editing.write_back.values import sides_of
from linework.ir import parse_document
from linework.kinds.reader import read_diagram
from linework.scene import read_scene
from linework.scene.composites import composites_of
from linework.text import split_words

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

    def duplicate(self, items, dx, dy):
        """As Excalidraw does: new ids and groups, and the same tags. Gives the new elements."""
        originals = [x for x in self.elements if any(x in self.of(item) for item in items)]
        originals = [x for x in originals if not x["id"].startswith("copy")]
        text, mark = json.dumps(originals), f"copy{len(self.elements)}"
        for key in {name for x in originals for name in (x["id"], *x["groupIds"])}:
            text = text.replace(json.dumps(key), json.dumps(f"{mark}-{len(text)}-{key}-"))
        copies = json.loads(text)
        for each in copies:
            each["x"], each["y"] = each["x"] + dx, each["y"] + dy
        self.elements += copies
        return copies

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
        (SHOP, "Storefront", "a *b* c", "<plain>a *b* c</plain>"),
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


C4 = """\
numbered: true
nodes:
  web: {technology: Django, count: 3, description: Sells *parts*}
  db: {count: 2}
groups:
  shop: {nodes: [web, db], technology: System}
edges:
  - web -> db: {label: reads, technology: SQL}
  - db -> web: {flow: async}
"""


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("[Django] \xd73\nSells parts", "[Rails] \xd73\nSells parts", "Django", "Rails"),
        ("[Django] \xd73\nSells parts", "[Django] \xd75\nSells parts", "count: 3", "count: 5"),
        ("[Django] \xd73\nSells parts", "[Django] \xd73\nBuys parts", "Sells", "Buys"),
        ("[Django] \xd73\nSells parts", "Sells parts", "technology: Django, count: 3, ", ""),
        ("\xd72", "\xd74", "count: 2", "count: 4"),
        ("[System]", "[Product]", "System", "Product"),
        ("1 reads\n[SQL]", "1 writes\n[SQL]", "reads", "writes"),
        ("1 reads\n[SQL]", "1 reads\n[JDBC]", "SQL", "JDBC"),
        ("1 reads\n[SQL]", "1a reads\n[SQL]", "SQL", "SQL, number: 1a"),
        ("2", "2 notifies", "async", "async, label: notifies"),
    ],
)
def test_a_caption_is_taken_apart_into_its_keys(old, new, before, after):
    hand = Hand(C4)
    hand.retype(old, new)
    result = hand.written_back()
    assert (result.source, result.unexpressed) == (C4.replace(before, after), [])


TABLES = """\
kind: er-diagram
nodes:
  orders: [id int PK, buyer int FK, seller int FK]
  people: [id int PK]
edges:
  - orders.buyer -> people.id: {kind: many-to-one}
"""


def test_an_arrow_dragged_to_another_row_names_that_column():
    hand = Hand(TABLES)
    [arrow] = [each for each in hand.elements if each["type"] == "arrow"]
    (_, start), (length, end) = arrow["points"][0], arrow["points"][-1]
    arrow["points"] = [[0, start + 19], [length / 2, start + 19], [length / 2, end], [length, end]]
    assert "- orders.seller -> people.id:" in hand.written_back().source


def test_a_moved_table_keeps_its_edge_at_its_row():
    hand = Hand(TABLES)
    hand.move("people", 60, 120)
    scene = linework.loads(hand.written_back().source).scene
    assert [x.columns for x in composites_of(scene) if x.role == "edge"] == [("buyer", "id")]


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


@pytest.mark.parametrize("source", GRAPHS)
def test_every_node_ends_up_where_the_person_left_it(source):
    rng, hand = random.Random(len(source)), Hand(source)
    diagram = linework.loads(source).diagram
    moved = set(names := rng.sample(sorted(diagram.nodes), 2))
    for name in names:
        hand.move(name, rng.choice([-14, 14]), rng.choice([-9, 9]))
    result = hand.written_back()
    if diagram.kind in ("sequence", "mind-map", "comparison", "timeline", "block"):
        assert (result.source, result.kept) == (source, [])
        assert result.unexpressed
        return
    assert (len(result.kept), result.unexpressed) == (2, [])
    drawn = boxes(result.drawing.scene)
    arrows = {x.id: x for x in composites_of(result.drawing.scene) if x.role == "edge"}
    turned = [
        x
        for x in composites_of(hand.scene())
        if x.id in arrows and x.points and sides_of(x) != sides_of(arrows[x.id])
    ]
    assert len(turned) == sum("now from the" in line for line in result.side_effects)
    assert [x.id for x in turned if not moved & {end.id for end in x.ends}] == []
    for name, box in boxes(hand.scene()).items():
        assert drawn[name][:2] == pytest.approx(box[:2], abs=6), name
        assert drawn[name][2:] == pytest.approx(box[2:], abs=20), name


def split_in(scene):
    texts = (x for x in scene.elements if x["type"] == "text")
    return [word for x in texts for word in split_words(x["text"], x["originalText"])]


def test_a_longer_label_stays_whole_in_the_box_that_it_had():
    hand = Hand("kind: state-machine\nedges: [Idle -> Busy]\n")
    hand.move("Busy", 60, 90)
    hand.retype("Idle", "Waiting")
    result = hand.written_back()
    assert (split_in(result.drawing.scene), result.drawing.diagnostics) == ([], [])
    assert boxes(result.drawing.scene)["Idle"] == pytest.approx(boxes(hand.scene())["Idle"], abs=3)


def test_a_word_that_the_canvas_broke_is_made_whole_and_that_is_listed():
    hand = Hand("kind: state-machine\nedges: [Idle -> Busy]\n")
    hand.move("Busy", 160, 90)
    hand.retype("Idle", "Reconnecting")
    hand.element("node-text:Idle").update(text="Reconne\ncting", height=44)
    hand.element("node:Idle")["height"] = 54
    result = hand.written_back()
    assert ("size" in result.source, split_in(result.drawing.scene)) == (False, [])
    assert result.unexpressed == []
    assert 'Resized node "Reconnecting"' in result.side_effects


def test_a_box_made_too_narrow_for_a_word_is_kept_wide_enough():
    hand = Hand()
    hand.element("node:web")["width"] = 50
    result = hand.written_back()
    assert (split_in(result.drawing.scene), result.drawing.diagnostics) == ([], [])
    assert result.unexpressed == ['Resized node "Storefront"']


@pytest.mark.parametrize(
    ("head", "node"),
    [
        ("", "{label: Orders, kind: database, description: PostgreSQL}"),
        ("", "{label: Shopper, kind: user}"),
        ("", "{label: Mail, shape: hexagon, link: 'https://example.com'}"),
        ("classes: {hot: {color: red}}\n", "{label: '`a *b*`', class: hot, line: dashed}"),
        ("kind: class\n", "{stereotype: interface, members: [+name, +bark()]}"),
        ("kind: er-diagram\n", "[id int PK, name text]"),
        ("kind: state-machine\n", "{shape: choice}"),
    ],
)
def test_copies_are_like_their_original(head, node):
    hand = Hand(f"{head}nodes:\n  a: {node}\n  b: B\nedges: [a -> b]\n")
    hand.duplicate(["a"], 0, 400)
    hand.duplicate(["a"], 400, 400)
    result = hand.written_back()
    assert (result.unexpressed, result.side_effects, len(result.kept)) == ([], [], 2)
    original, _, *copies = result.drawing.diagram.nodes.values()
    own = {"position", "label", "size"}
    assert [x.model_dump(exclude=own) for x in copies] == [original.model_dump(exclude=own)] * 2
    looks = [(x.look, x.wording) for x in composites_of(result.drawing.scene) if x.role == "node"]
    assert looks.count(looks[0]) == 3


def test_a_copy_keeps_what_was_changed_in_it():
    hand = Hand()
    for each in hand.duplicate(["db"], 0, 400):
        if typed := {"Orders": "Stock", "PostgreSQL": "MySQL"}.get(each.get("text")):
            each["text"] = each["originalText"] = typed
    result = hand.written_back()
    copy = result.drawing.diagram.nodes["stock"]
    assert (copy.label, copy.kind, copy.description) == ("Stock", "database", "MySQL")
    assert result.kept == ['Added a copy of node "Orders", labelled "Stock"']
    assert result.unexpressed == []


def test_a_copied_group_is_a_group_with_its_nodes_and_edges():
    source = SHOP.replace("api -> db", "api -> db: {label: saves, line: dotted}")
    hand = Hand(source.replace("target: db", "position: [600, 0]"))
    hand.duplicate(["backend", "api", "db", "api -> db: saves", "(note 1)"], 0, 500)
    result = hand.written_back()
    diagram = result.drawing.diagram
    assert diagram.groups["backend-2"].nodes == ["orders-api", "orders"]
    _, new = (x for x in diagram.edges.values() if x.label == "saves")
    assert (new.source, new.target, new.line) == ("orders-api", "orders", "dotted")
    assert [note.text for note in diagram.notes] == ["Nightly"] * 2
    assert result.unexpressed == []


def test_leaving_a_group_is_listed_with_what_follows_from_it():
    hand = Hand()
    hand.move("api", 0, -300)
    result = hand.written_back()
    assert result.kept == ['Moved node "Orders API" out of group "backend"']
    assert 'Fitted group "backend" to its members' in result.side_effects
