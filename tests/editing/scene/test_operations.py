import copy
import json
import math
import random

import pytest
from shapely import LineString, Point, affinity, box
from support.sketches import broken_bonds, crowd, joined, sketched, written

from linework import loads
from linework.editing import scene as ops
from linework.editing.scene import Canvas, CanvasError
from linework.editing.scene.reading import line_of
from linework.editing.scene.shorthand import Connection, NewElement, Update
from linework.notation import THEMES, built_in_theme
from linework.notation.contrast import mix, ratio
from linework.scene import Scene, build
from linework.text import EXCALIFONT, font_set
from linework.validate import validate


class Board:
    """A scene that takes edit after edit, and checks after each what must always hold."""

    def __init__(self, elements):
        self.elements, self.background = elements, "#ffffff"

    @property
    def canvas(self):
        return Canvas(self.elements, self.background)

    def do(self, operation, *args, **options):
        given, canvas = copy.deepcopy(self.elements), self.canvas
        operation(canvas, *args, **options)
        assert self.elements == given
        change, old = canvas.change(), {each["id"]: each for each in given}
        self.elements = [change.elements.get(key) or old[key] for key in change.order]
        self.background = change.background
        assert broken_bonds(self.elements) == []
        json.dumps(self.elements, allow_nan=False)
        return set(change.elements) | set(change.deleted)

    def add(self, *elements, connections=()):
        links = [Connection(source=a, target=b, **dict(*more)) for a, b, *more in connections]
        return self.do(ops.add, [NewElement(**each) for each in elements], links)

    def update(self, key, **fields):
        return self.do(ops.update, [Update(id=key, **fields)])

    def entry(self, key):
        return ops.describe(self.canvas, [key])[0]

    def area(self, key):
        return box(*self.canvas.box(key))

    def line(self, key):
        return LineString(line_of(self.canvas[key]))

    def findings(self):
        found = validate(Scene({"elements": self.elements}), font_set(), laid_out=False)
        return [each.message for each in found if "crossing" not in each.code]


@pytest.fixture
def board():
    elements = sketched("a", 0, 0, "Web") + sketched("b", 400, 0, "Orders", "ellipse")
    elements += sketched("c", 0, 300, "Far away", backgroundColor="#b2f2bb")
    joined(elements, "a", "b")
    return Board(elements)


def test_a_scene_reads_as_a_graph(board):
    assert ops.page(board.canvas, board.canvas.items(), 1, 3) == {
        "elements": [
            {"id": "b", "type": "ellipse", "label": "Orders", "box": [400, 0, 160, 80]},
            {"id": "c", "type": "rectangle", "label": "Far away", "box": [0, 300, 160, 80],
             "color": "green"},
            {"id": "a-b", "type": "arrow", "from": "a", "to": "b"},
        ],
        "total": 4,
    }  # fmt: skip
    assert ops.page(board.canvas, board.canvas.items(), 0, 3)["next_offset"] == 3


@pytest.mark.parametrize(
    ("conditions", "found"),
    [
        ({"query": "AWAY far"}, ["c"]),
        ({"kind": "rectangle"}, ["a", "c"]),
        ({"color": "green"}, ["c"]),
        ({"color": "#B2F2BB"}, ["c"]),
        ({"area": (300, -10, 700, 100)}, ["b", "a-b"]),
        ({"query": "web", "kind": "ellipse"}, []),
    ],
)
def test_search(board, conditions, found):
    assert ops.find(board.canvas, **conditions) == found


def test_broken_and_unknown_elements_are_passed_over_and_kept():
    odd = [{"id": "x", "type": "hologram"}, {"id": "y", "type": "arrow", "points": None}]
    canvas = Canvas([*odd, {"id": "z", "type": "rectangle", "width": -50, "height": 40}])
    ops.update(canvas, [Update(id="z", x=100, label="Old")])
    assert canvas.items() == ["z"]
    assert canvas.box("z")[0] == 100
    assert canvas.change().order[:3] == ["x", "y", "z"]


def test_a_backend_is_added_beside_a_sketch_in_its_manner():
    board = Board(sketched("web", 0, 0, "Web") + sketched("app", 0, 170, "App"))
    touched = board.add(
        {"id": "api", "label": "Orders API", "kind": "api"},
        {"id": "db", "label": "Orders", "kind": "database"},
        {"id": "back", "type": "group", "label": "Backend", "contains": ["api", "db"]},
        connections=[("web", "api", {"label": "HTTPS"}), ("app", "api"), ("api", "db")],
    )
    assert board.findings() == []
    assert touched.isdisjoint({"web-text", "app-text"})
    assert board.entry("back")["box"][0] > 160
    assert board.entry("db")["in"] == "back"
    label = board.canvas.label("api")
    assert (label["fontFamily"], label["fontSize"]) == (EXCALIFONT, 20)


def test_what_has_no_place_goes_in_free_space(board):
    assert board.add({"label": "One"}, {"label": "One"}, {"type": "text", "label": "Title"}) >= {
        "one",
        "one-2",
        "title",
    }
    board.add({"id": "n", "type": "note", "label": "Mind this", "near": "a", "side": "right"})
    board.add({"id": "at", "label": "Here", "x": 900, "y": -40})
    assert board.findings() == []
    assert board.entry("at")["box"][:2] == [900, -40]
    assert board.area("n").distance(board.area("a")) < 100


@pytest.mark.parametrize("kind", ["group", "frame"])
def test_a_container_is_drawn_around_things_and_grows_for_more(board, kind):
    board.add({"id": "g", "type": kind, "label": "Front", "contains": ["a", "b"]})
    board.add({"id": "n", "label": "Cache", "in": "g"}, connections=[("b", "n")])
    assert [board.entry(key).get("in") for key in ("a", "b", "n", "c")] == ["g", "g", "g", None]
    if kind == "frame":
        assert board.canvas["n"]["frameId"] == "g"
    else:
        assert board.elements[0]["id"] == "g"
    before = board.line("a-b")
    board.update("g", y=board.canvas["g"]["y"] - 500)
    assert board.line("a-b").equals_exact(affinity.translate(before, 0, -500), 0.02)
    assert board.entry("n")["in"] == "g"


@pytest.mark.parametrize("routing", ["orthogonal", "curved", "straight"])
def test_an_arrow_goes_round_what_is_in_its_way(routing):
    board = Board(
        sketched("a", 0, 0, "A")
        + sketched("x", 240, -20, "X")
        + sketched("b", 500, 0, "B", angle=0.5)
    )
    touched = board.add(connections=[("a", "b", {"id": "e", "routing": routing, "label": "go"})])
    assert touched == {"a", "b", "e", board.canvas.label("e")["id"]}
    assert not board.line("e").intersects(board.area("x"))
    turned = affinity.rotate(box(500, 0, 660, 80), 0.5, use_radians=True)
    assert turned.exterior.distance(Point(board.line("e").coords[-1])) < 0.1
    if routing == "orthogonal":
        assert min(
            min(share, 1 - share) for share in board.canvas["e"]["endBinding"]["fixedPoint"]
        ) == pytest.approx(0, abs=0.015)


def test_an_arrow_touches_a_freehand_shape_and_follows_it(board):
    ring = [[60 * math.cos(turn / 5), 40 * math.sin(turn / 5)] for turn in range(33)]
    board.elements.append(build.shape("freedraw", "blob", (500, 340, 120, 80), points=ring))
    board.add(connections=[("c", "blob")])
    board.update("blob", y=500)
    assert board.entry("c->blob")["to"] == "blob"
    assert board.line("blob").distance(Point(board.line("c->blob").coords[-1])) < 0.1


def test_connecting_twice_draws_one_arrow(board):
    assert board.add(connections=[("a", "c")])
    assert board.add(connections=[("a", "c")]) == set()


def test_a_move_takes_the_label_and_the_arrow_and_nothing_else(board):
    assert board.update("b", x=500, y=120) == {"b", "b-text", "a-b"}
    assert board.area("b").centroid.distance(board.area("b-text").centroid) < 0.1
    assert len(board.line("a-b").coords) == 2
    assert board.findings() == []


def test_a_loose_arrow_is_understood_and_follows():
    elements = sketched("a", 0, 0, "A") + sketched("b", 400, 0, "B")
    joined(elements, "a", "b", bound=False)
    board = Board(elements)
    assert board.entry("a-b").items() >= {"from": "a", "to": "b", "loose": True}.items()
    board.update("b", y=200)
    assert board.canvas.ends("a-b") == ["a", "b"]


@pytest.mark.parametrize(
    "new",
    [
        {"kind": "database", "description": "SQL"},
        {"kind": "user"},
        {"type": "diamond"},
        {"type": "ellipse"},
    ],
)
def test_a_shape_grows_for_its_label(board, new):
    board.add({"id": "n", "label": "N", **new}, connections=[("c", "n")])
    board.update("n", label="A label that is a good deal longer than it was")
    assert board.findings() == []
    assert all(board.area("n").buffer(1).covers(board.area(k)) for k in board.canvas.followers("n"))


def test_labels_come_and_go(board):
    board.update("a-b", label="calls")
    board.update("a", label="")
    assert [board.entry(key).get("label") for key in ("a-b", "a")] == ["calls", None]
    assert board.line("a-b").distance(board.area("a-b:label").centroid) < 0.1


def test_an_arrow_can_be_led_elsewhere(board):
    board.update("a-b", target="c", routing="orthogonal", head="none")
    assert board.entry("a-b") == {
        "id": "a-b",
        "type": "arrow",
        "from": "a",
        "to": "c",
        "heads": "none",
    }


def test_an_exact_fill_changes_only_that_and_keeps_the_label_legible(board):
    board.update("a", fill="#101040")
    assert (board.canvas["a"]["backgroundColor"], board.canvas["a"]["strokeColor"]) == (
        "#101040",
        "#1e1e1e",
    )
    assert ratio(board.canvas["a-text"]["strokeColor"], "#101040") > 4.5


def test_deleting_leaves_nothing_dangling(board):
    assert board.do(ops.delete, ["b"]) == {"a", "b", "b-text", "a-b"}
    board.add(connections=[("a", "c")])
    board.do(ops.delete, ["c"], keep_arrows=True)
    assert board.canvas.ends("a->c") == ["a", None]


def test_a_pasted_copy_keeps_its_own_parts():
    board = Board([])
    board.add({"id": "db", "label": "Orders", "kind": "database"})
    pasted = json.dumps(board.elements).replace('"whole:db"', '"fresh"')
    for element in board.elements:
        pasted = pasted.replace(f'{{"id": "{element["id"]}"', f'{{"id": "copy {element["id"]}"')
    board.elements += json.loads(pasted.replace('"containerId": "db"', '"containerId": "copy db"'))
    assert all(key.startswith("copy") for key in board.update("copy db", x=300))
    assert board.canvas.items() == ["db", "copy db"]


@pytest.mark.parametrize(
    ("action", "corners"),
    [
        ("align_left", [(0, 0), (0, 110), (0, 500)]),
        ("align_right", [(600, 0), (500, 110), (600, 500)]),
        ("align_middle", [(0, 250), (130, 250), (600, 250)]),
        ("distribute_horizontally", [(0, 0), (250, 110), (600, 500)]),
        ("distribute_vertically", [(0, 0), (130, 250), (600, 500)]),
        ("row", [(0, 0), (160, 0), (420, 0)]),
        ("column", [(0, 0), (-50, 110), (0, 220)]),
    ],
)
def test_arranging(action, corners):
    places = {"a": (0, 0, 100), "b": (130, 110, 200), "c": (600, 500, 100)}
    board = Board(
        [e for k, (x, y, w) in places.items() for e in sketched(k, x, y, k, size=(w, 50))]
    )
    board.do(ops.arrange, list(places), action)
    assert [board.canvas.box(key)[:2] for key in places] == corners


def test_grouping_can_be_undone(board):
    board.add({"id": "db", "label": "Orders", "kind": "database"})
    before = copy.deepcopy(board.elements)
    board.do(ops.arrange, ["a", "db"], "group")
    assert board.entry("a")["group"] == board.entry("db")["group"]
    board.do(ops.arrange, ["db"], "ungroup")
    assert board.elements == before


@pytest.mark.parametrize("routing", ["orthogonal", "curved"])
@pytest.mark.parametrize("seed", range(6))
def test_a_mess_is_laid_out_clean(seed, routing):
    rng, elements = random.Random(seed), [written("title", 0, -80, "A title")]
    for k in range(8):
        elements += sketched(f"s{k}", rng.randint(0, 500), rng.randint(0, 400), f"Step {k}")
        if k:
            joined(elements, f"s{rng.randrange(k)}", f"s{k}")
    board = Board(elements)
    assert "title" not in board.do(ops.auto_layout, direction="down", routing=routing)
    assert board.findings() == []


def test_layout_keeps_containers_and_what_is_written_in_boxes():
    elements = [*sketched("zone", 0, 0, size=(600, 400)), written("name", 20, 10, "Zone")]
    elements += [*sketched("a", 30, 250), written("words", 50, 270, "Loose")]
    elements += sketched("b", 400, 80, "B") + sketched("out", 900, 0, "Out")
    joined(elements, "a", "b")
    joined(elements, "b", "out")
    board = Board(elements)
    board.do(ops.auto_layout)
    inside = [board.entry(key).get("in") for key in ("name", "a", "words", "b", "out")]
    assert inside == ["zone", "zone", "a", "zone", None]
    assert board.findings() == []


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_keeps_hues_and_legibility_and_is_followed(board, name):
    board.elements.append(written("t", 0, -60, "Title"))
    board.do(ops.apply_theme, name)
    canvas, theme = board.canvas, built_in_theme(name)
    assert board.background == theme.canvas
    assert canvas["c"]["backgroundColor"] == mix(theme.canvas, theme.colors["green"], theme.tint)
    assert ratio(canvas["c-text"]["strokeColor"], canvas["c"]["backgroundColor"]) >= 4.5
    assert ratio(canvas["t"]["strokeColor"], theme.canvas) >= 4.5
    board.add({"id": "n", "label": "New", "color": "green"})
    assert board.canvas["n"]["backgroundColor"] == canvas["c"]["backgroundColor"]


def test_a_theme_keeps_plain_shapes_apart_from_blue_ones(board):
    board.update("b", color="blue")
    board.do(ops.apply_theme, "minimal-dark")
    assert board.canvas["a"]["strokeColor"] != board.canvas["b"]["strokeColor"]


def test_a_generated_diagram_is_edited_by_its_own_ids():
    source = 'edges:\n  - a -> b: {label: has, from_label: "1", to_label: many}\n'
    board = Board(loads(source).scene.document["elements"])
    board.update("b", x=-400, y=0)
    assert board.findings() == []
    assert len(board.canvas.items()) == 3


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda b: b.update("Orders", x=1), '"b" has that label'),
        (lambda b: b.update("a-bb", label="x"), 'did you mean "a-b"'),
        (lambda b: b.update("a-b", x=1), "move its shapes"),
        (lambda b: b.update("a", head="none"), "only an arrow has head"),
        (lambda b: b.update("a"), "nothing to change"),
        (lambda b: b.update("a", color="gren"), 'did you mean "green"'),
        (lambda b: b.update("a", link="javascript:x"), "a link must be"),
        (lambda b: (b.update("a", locked=True), b.update("a", x=5)), "locked: false"),
        (lambda b: b.add({"id": "a"}), "update_elements"),
        (lambda b: b.add({"id": "n", "x": 4}), "both x and y"),
        (lambda b: b.add({"id": "n", "near": "m"}, {"id": "m", "near": "n"}), "no place yet"),
        (lambda b: b.add({"id": "n", "contains": ["n"]}), "contain itself"),
        (lambda b: b.add(connections=[("a", "a-b")]), "is an arrow"),
        (lambda b: b.do(ops.arrange, ["a"], "row"), "two or more"),
        (lambda b: b.do(ops.apply_theme, "gothic"), "there are classic"),
    ],
)
def test_errors_say_what_to_do(board, attempt, advice):
    with pytest.raises(CanvasError, match=advice):
        attempt(board)


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_edits_keeps_the_bonds_whole(seed):
    rng, board = random.Random(seed), Board(crowd(9, seed))
    for step in range(12):
        a, b = rng.sample(board.canvas.shapes(), 2)
        routing = rng.choice(["orthogonal", "curved", "straight"])
        match rng.randrange(7):
            case 0:
                board.add({"id": f"n{step}", "kind": "queue"}, connections=[(a, f"n{step}")])
            case 1:
                board.add(connections=[(a, rng.choice([a, b]), {"routing": routing, "label": "x"})])
            case 2:
                board.update(a, x=rng.randint(0, 600), y=rng.randint(0, 400), label="word " * step)
            case 3 if len(board.canvas.shapes()) > 4:
                board.do(ops.delete, [a], keep_arrows=bool(step % 2))
            case 4:
                board.do(ops.arrange, [a, b], rng.choice(["group", "ungroup"]))
            case 5:
                board.do(ops.auto_layout, routing=routing)
            case _:
                board.do(ops.apply_theme, rng.choice(THEMES), style="clean")
