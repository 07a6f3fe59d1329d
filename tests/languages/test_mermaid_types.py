from pathlib import Path

import pytest

from linework.kinds.sequence.model import Frame, StepNote, walk
from linework.languages.mermaid.reader import read_mermaid

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return read_mermaid((SAMPLES / f"{name}.mmd").read_text(encoding="utf-8")).diagram


def said(model):
    return model.model_dump(exclude_defaults=True)


@pytest.mark.parametrize(
    ("arrow", "fields"),
    [
        ("->>", {}),
        ("-->>", {"kind": "reply"}),
        ("->", {"head": "none"}),
        ("--x", {"kind": "reply", "head": "cross"}),
        ("-)", {"kind": "async"}),
        ("--)", {"kind": "async", "line": "dashed"}),
        ("<<->>", {"tail": "arrow"}),
        ("-|\\", {}),
    ],
)
def test_messages(arrow, fields):
    [edge] = read_mermaid(f"sequenceDiagram\nweb-app{arrow}My API: a: b#59; #1").diagram.steps
    assert said(edge) == {"source": "web-app", "target": "My API", "label": "a: b; #1"} | fields


def test_a_sequence():
    diagram = sample("sequence")
    assert {name: node.kind for name, node in diagram.nodes.items()} == {
        "Reader": "actor", "Desk": None, "Stock": "database", "Slip": None
    }  # fmt: skip
    assert said(diagram.groups["box0"]) == {
        "label": "Library", "fill": "rgb(230, 240, 255)", "nodes": ["Desk", "Stock"]
    }  # fmt: skip
    assert diagram.numbered == 1
    assert [said(step) for step in diagram.steps[1:3]] == [
        {"activate": "Desk"},
        {"note": "Shows a card", "over": ["Reader"], "side": "right"},
    ]
    steps = list(walk(diagram.steps))
    frames = [step.frame for step in steps if isinstance(step, Frame)]
    assert frames == [
        "loop", "alt", "else", "opt", "par", "and", "highlight", "critical", "option", "break"
    ]  # fmt: skip
    assert [s.over for s in steps if isinstance(s, StepNote)][-1] == ["Reader", "Stock"]
    assert diagram.edges["Desk -> Slip: Print"].creates
    assert diagram.edges["Desk -> Slip: Shred"].destroys == "to"


def test_a_minus_deactivates_the_sender():
    steps = read_mermaid("sequenceDiagram\na->>+b: x; b-->>-a: List<T>").diagram.steps
    assert (steps[2].label, steps[3].deactivate) == ("List<T>", "b")


@pytest.mark.parametrize(
    ("header", "fill", "label"),
    [("Aqua Our side", "aqua", "Our side"), ("Our side", None, "Our side"),
     ("transparent Red", None, "Red")],
)  # fmt: skip
def test_a_box_may_start_with_a_colour(header, fill, label):
    [box] = read_mermaid(f"sequenceDiagram\nbox {header}\nactor a\nend").diagram.groups.values()
    assert (box.fill, box.label) == (fill, label)


def test_a_state_machine():
    diagram = sample("state")
    nodes = diagram.nodes
    assert [nodes[name].shape for name in ("root_start", "pick", "split", "root_end")] == [
        "initial", "choice", "fork", "final"
    ]  # fmt: skip
    assert nodes["Idle"].label == "Waiting for a cup"
    assert said(nodes["Empty"]) == {
        "label": "Tank empty", "description": "the light blinks", "classes": ["alarm"]
    }  # fmt: skip
    regions = [diagram.groups[name] for name in diagram.groups["Brewing"].nodes]
    assert [(region.kind, len(region.nodes)) for region in regions] == [("region", 3)] * 2
    assert "Brewing" not in nodes
    assert said(diagram.notes[0]) == {"text": "Refill it\nfrom the tap", "target": "Empty"}


def test_classes():
    diagram = sample("class")
    assert said(diagram.nodes["Vehicle"]) == {
        "label": "Vehicle<Cargo>",
        "stereotype": "abstract",
        "members": [
            "+List<Cargo> load", "~int axles", "<i>+drive(km): bool</i>", "<u>+count()</u>"
        ],
    }  # fmt: skip
    assert diagram.groups["Fleet"].nodes == ["Vehicle", "Van"]
    assert [(e.tail, e.line, e.head) for e in diagram.edges.values()] == [
        ("triangle", None, "none"), ("diamond", None, "none"), ("hollow-diamond", None, "none"),
        (None, "dashed", "open"), (None, "dashed", "triangle"), (None, None, "hollow-circle"),
    ]  # fmt: skip
    wheels = diagram.edges["Van -> Wheel: rolls on"]
    assert (wheels.from_label, wheels.to_label) == ("1", "4..6")
    assert said(diagram.nodes["interface0"]) == {"label": "Booking", "shape": "text"}
    assert diagram.nodes["Tracked"].stereotype == "interface"
    assert diagram.notes[0].text == "Serviced\nevery spring"


def test_namespaces_nest_and_give_way_to_a_class_of_their_name():
    diagram = read_mermaid("classDiagram\nnamespace a.b {\nclass a\n}").diagram
    assert diagram.parents == {"namespace a.b": "namespace a", "a": "namespace a.b"}
    assert [group.label for group in diagram.groups.values()] == ["a", "b"]


def test_entities():
    diagram = sample("er")
    assert list(diagram.nodes) == ["m", "LOAN", "Book copy", "TITLE", "SEQUEL-PLAN"]
    assert diagram.nodes["m"].label == "Club member"
    assert said(diagram.nodes["m"].attributes[1]) == {
        "name": "email", "type": "varchar(80)", "keys": ["UK"], "comment": "for reminders"
    }  # fmt: skip
    assert diagram.nodes["LOAN"].attributes[0].keys == ["PK", "FK"]
    assert [(e.tail, e.line, e.head) for e in diagram.edges.values()] == [
        ("one", None, "zero-or-many"), ("one-or-many", "dashed", "one"),
        ("one", None, "zero-or-many"), ("zero-or-one", None, "zero-or-one"),
    ]  # fmt: skip


def test_a_mind_map():
    diagram = sample("mindmap")
    above = {edge.target: edge.source for edge in diagram.edges.values()}
    assert [name for name in above if above[name] == "root"] == ["Soil", "w", "Crops", "p"]
    assert (above["Worm bin"], above["Testing (pH)"]) == ("Compost", "Soil")
    assert (above["Compost (2)"], diagram.nodes["Compost (2)"].label) == ("Crops", "Compost")
    assert said(diagram.nodes["root"]) == {"label": "Kitchen\ngarden", "shape": "circle"}
    assert above["Slugs and snails"] == "p"


def test_a_timeline():
    diagram = sample("timeline")
    assert diagram.title == "The town bridge"
    assert diagram.groups["Iron"].nodes == ["1888", "1923"]
    assert diagram.nodes["1851"].events == ["Widened for carts", "Tolls begin at 6:00"]
    assert diagram.nodes["1888"].events == ["Rebuilt in iron", "Gas lamps"]


def test_a_condition_may_touch_its_keyword():
    text = "sequenceDiagram\nalt成功\nloop.x->>b: hi\nelse[late]\nopt(once)\nend\nend"
    first, second = read_mermaid(text).diagram.steps
    assert (first.label, second.label, second.steps[0].label) == ("成功", "[late]", "(once)")
    assert first.steps[0].source == "loop.x"


@pytest.mark.parametrize(
    ("written", "color", "label"),
    [("rgb(1,2,3) Setup", "rgb(1,2,3)", "Setup"), ("Setup", None, "Setup"), ("rgb(1)", None, "")],
)
def test_a_rect_takes_whatever_mermaid_takes(written, color, label):
    [frame] = read_mermaid(f"sequenceDiagram\nrect {written}\na->>b: hi\nend").diagram.steps
    assert (frame.color, frame.label) == (color, label)


def test_a_participant_may_hold_entity_codes():
    text = "sequenceDiagram\nweb#58;80->>B: ping\nNote over web#58;80: hi\nactivate web#58;80"
    nodes = read_mermaid(text).diagram.nodes
    assert [node.label or name for name, node in nodes.items()] == ["web:80", "B"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('sequenceDiagram\nproperties A: {"class": "k"}\ndetails B: card', ["A", "B"]),
        ("sequenceDiagram\ntitle (draft)\ntitle ->> b: x", ["title", "b"]),
        ("mindmap root\n  leaf", ["root", "leaf"]),
        (
            "mindmap root((Plan))\n  My idea[Sell it]\n  up 5%% %% why",
            ["Plan", "Sell it", "up 5%%"],
        ),
        ("erDiagram\nA b", ["A", "b"]),
        ("stateDiagram\nstate h <<history>>\nstate a b\na --> Some<T>", ["h", "a", "b", "Some<T>"]),
        ("graph\naccTitle\n: Short\na", ["a"]),
    ],
)
def test_what_mermaid_accepts(text, shown):
    nodes = read_mermaid(text).diagram.nodes
    assert [node.label or name for name, node in nodes.items()] == shown


def test_percent_signs_that_touch_an_event_are_no_comment():
    nodes = read_mermaid("timeline\n2020 : up 5%% a year %% check").diagram.nodes
    assert nodes["2020"].events == ["up 5%% a year"]


def test_a_mistyped_colour_is_only_information():
    reading = read_mermaid("graph TD\na\nstyle a fill:#ff,stroke:red")
    assert (reading.diagram.nodes["a"].fill, reading.diagram.nodes["a"].stroke) == (None, "red")
    assert [(found.severity, found.line) for found in reading.diagnostics] == [("info", 3)]
