import random
from pathlib import Path

import pytest
from support.tagged import Drawn, shape, words

import linework
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram

SAMPLES = Path(__file__).parent.parent / "languages" / "samples"


def sequence(*lines):
    return Drawn("\n".join(["sequenceDiagram", *lines]))


def test_messages_go_down_in_order_and_are_bound_to_their_participants():
    drawn = Drawn((SAMPLES / "sequence.mmd").read_text(encoding="utf-8"))
    owners = {e["id"]: e["customData"]["linework"]["id"] for e in drawn.elements}
    arrows = sorted(drawn.find(role="edge"), key=lambda arrow: arrow["y"])
    ends = [
        (owners[a["startBinding"]["elementId"]], owners[a["endBinding"]["elementId"]])
        for a in arrows
    ]
    assert ends == [(edge.source, edge.target) for edge in drawn.drawing.diagram.edges.values()]
    assert not drawn.warnings
    assert drawn.width <= 668
    for text in ("12", "Shows a card", "critical", "option", "Card refused", "Library"):
        assert drawn.text(text)


def test_xperts_order_is_kept():
    drawn = Drawn((SAMPLES / "xpert-sequence.diagram.json").read_text(encoding="utf-8"))
    labels = sorted(drawn.find(role="edge-text"), key=lambda label: label["y"])
    assert [label["text"] for label in labels] == [
        "enter code", "verify code", "door 12", "unlatch", "door opens", "collected"
    ]  # fmt: skip


def test_a_bar_runs_from_the_call_to_the_reply():
    drawn = sequence("a->>+b: call", "b-->>-a: reply", "a->>b: later")
    [bar] = drawn.find(part="activation")
    call, reply, later = drawn.find(role="edge")
    assert bar["y"] < call["y"] < reply["y"] < bar["y"] + bar["height"] < later["y"]
    assert shape(call).bounds[2] == shape(reply).bounds[2] == bar["x"]
    assert (reply["strokeStyle"], call["strokeStyle"]) == ("dashed", "solid")


def test_frames_hold_their_own_steps_and_no_others():
    drawn = sequence(
        "a->>b: before", "loop l", "alt x", "a->>b: one", "else y", "b->>b: two", "end", "end",
        "a->>c: after",
    )  # fmt: skip
    outer, inner = (shape(drawn.find("rectangle", id=f"(frame {n})")[0]) for n in (1, 2))
    assert outer.contains(inner)
    held = [t["text"] for t in drawn.find(role="edge-text") if inner.contains(shape(t))]
    assert held == ["one", "two"]
    [divider] = drawn.find("line", part="frame")
    assert drawn.text("one")["y"] < divider["y"] < drawn.text("two")["y"]


def test_a_created_participant_stands_at_its_message_and_a_destroyed_one_ends():
    drawn = sequence(
        "a->>a: x", "create participant b", "a->>b: new", "destroy b", "a->>b: end", "a->>a: y"
    )
    _, new, end, last = drawn.find(role="edge")
    assert shape(new).touches(shape(drawn.node("b")))
    lowest = max(shape(line).bounds[3] for line in drawn.find(id="b", part="lifeline"))
    assert end["y"] < lowest < last["y"]


def test_notes_stand_on_the_side_that_was_asked_for():
    drawn = sequence("a->>b: x", "note left of a: L", "note right of b: R", "note over a,b: O")
    a, b = (shape(drawn.node(name)).centroid.x for name in "ab")
    left, right, over = (shape(note).bounds for note in drawn.find("rectangle", part="note"))
    assert left[2] < a < b < right[0]
    assert over[0] < a < b < over[2]


def test_what_a_sequence_cannot_show_is_reported():
    drawn = Drawn("kind: sequence\nnodes:\n  a: A\nedges:\n  - deactivate: a")
    assert [(found.code, found.line) for found in drawn.warnings] == [("notation.undrawn", 3)]


def random_steps(rng, names, active, depth=0):
    steps = []
    for _ in range(rng.randint(0 if depth else 3, 4 if depth else 9)):
        a, b, roll = rng.choice(names), rng.choice(names), rng.random()
        if roll < 0.55:
            steps.append({"from": a, "to": b, "label": words(rng) * (roll > 0.05)})
            if roll > 0.5:
                steps[-1]["destroys"] = "to"
        elif roll < 0.6:
            bands = [{"divider": words(rng)}, {"ref": words(rng), "over": [a, b]}, {"ref": "All"}]
            steps.append(rng.choice(bands))
        elif roll < 0.7:
            steps.append(
                {"note": words(rng), "over": [a, b], "side": rng.choice([None, "left", "right"])}
            )
        elif roll < 0.8:
            active.append(a)
            steps.append({"activate": a})
        elif roll < 0.87 and active:
            steps.append({"deactivate": active.pop()})
        elif depth < 3:
            for kind in rng.choice([["loop"], ["alt", "else"], ["highlight"]]):
                inside = random_steps(rng, names, active, depth + 1)
                steps.append({"frame": kind, "label": words(rng), "edges": inside})
    return steps


@pytest.mark.parametrize("seed", range(40))
def test_labels_are_clear_of_everything(seed):
    rng = random.Random(seed)
    names = [f"p{n}" for n in range(rng.randint(1, 7))]
    kinds = [None, "actor", "database", "queue", "decision"]
    diagram = {
        "kind": "sequence",
        "numbered": seed % 2 == 0,
        "nodes": {name: {"label": words(rng, 3), "kind": rng.choice(kinds)} for name in names},
        "edges": random_steps(rng, names, []),
    }
    if seed % 3 == 0:
        diagram["groups"] = {
            "inner": {"label": words(rng), "nodes": names[::3]},
            "outer": {"label": words(rng), "nodes": ["inner", *names[1:2]]},
        }
    drawn = Drawn(diagram, style="sketch" if seed % 4 == 0 else "clean")
    assert not drawn.warnings
    drawn.assert_texts_apart()
    frames = drawn.find(part="frame") + drawn.find(role="group") + drawn.find(part="ref")
    frames = [e for e in frames if e["strokeColor"] != "transparent"]
    obstacles = [
        *map(shape, drawn.find("line", id="inner") + drawn.find("line", id="outer")),
        *map(shape, drawn.find("line", part="lifeline") + drawn.find(part="activation")),
        *(shape(e).boundary for e in frames if e["type"] == "rectangle"),
    ]
    for label in drawn.find(role="edge-text"):
        assert not any(shape(label).intersects(each) for each in obstacles), label["text"]


def numbers(*lines):
    drawn = sequence(*lines)
    texts = (e["text"] for e in drawn.find("text", part="decoration"))
    return list(texts), drawn.drawing.diagram.numbered


def test_numbering_takes_a_step_and_can_pause():
    two = ["a->>b: x", "b->>a: y"]
    assert numbers("autonumber 3", *two) == (["3", "4"], 3)
    assert numbers("autonumber 10 10", *two) == (["10", "20"], None)
    assert numbers("autonumber 1.1 0.1", *two) == (["1.1", "1.2"], None)
    assert numbers(*two, "autonumber", *two, "autonumber off", *two) == (["3", "4"], None)


def test_a_note_stands_at_the_participant_or_message_that_it_is_about():
    notes = [{"text": "Stateless", "target": "b"}, {"text": "Retried", "target": "a -> b"}]
    edges = [{"a -> b": "ask"}, {"b -> a": "tell"}]
    drawn = Drawn({"kind": "sequence", "edges": edges, "notes": notes})
    tops = [drawn.text(each)["y"] for each in ("Stateless", "ask", "Retried", "tell")]
    assert tops == sorted(tops)


def test_in_a_crowded_sequence_labels_pass_their_lifelines_and_stay_whole():
    drawn = sequence(*(f"p{n}->>p{n + 1}: reconcileAllOrders" for n in range(6)))
    assert drawn.width <= 668
    assert {e["text"] for e in drawn.find(role="edge-text")} == {"reconcileAllOrders"}
    assert not drawn.warnings


def test_a_note_over_several_lifelines_has_room_for_its_lines():
    source = "sequenceDiagram\nA->>B: a\nB->>C: b\nC->>D: c\n"
    source += "Note over A,D: The usual way (credentials are stored)"
    elements = linework.loads(source).scene.elements
    [text] = [each for each in elements if "usual" in each.get("text", "")]
    [note] = [each for each in elements if each["id"] == text["containerId"]]
    assert text["height"] + 12 <= note["height"]


BANDS = """\
kind: sequence
nodes: [a, b, c]
edges:
  - divider: Checkout
  - a -> b: order
  - ref: Sign in
    over: [a, b]
    link: https://example.com/sign-in
  - divider
  - loop: daily
    edges:
      - ref: Settle
"""


def test_dividers_and_refs_stand_in_order_over_their_participants():
    drawn = Drawn(BANDS)
    assert not drawn.warnings
    a, b, c = (shape(drawn.node(name)).centroid.x for name in "abc")
    tops = [drawn.text(each)["y"] for each in ("Checkout", "order", "Sign in", "Settle")]
    assert tops == sorted(tops)
    sign_in, settle = (drawn.find("rectangle", id=f"(ref {n})")[0] for n in (1, 2))
    left, _, right, _ = shape(sign_in).bounds
    assert left < a < b < right < c < shape(settle).bounds[2]
    assert sign_in["link"] == "https://example.com/sign-in"
    assert shape(drawn.find("rectangle", id="(frame 1)")[0]).contains(shape(settle))
    lines = [shape(line).bounds for line in drawn.find("line", part="divider")]
    assert len(lines) == 4
    assert all(left < a and c < right for left, _, right, _ in lines)


def test_dividers_and_refs_are_written_back_and_need_a_sequence():
    diagram = parse_diagram(BANDS)
    assert parse_diagram(to_yaml(diagram)) == diagram
    found = linework.loads("edges:\n  - a -> b\n  - divider: Later").diagnostics
    assert [(each.line, each.hint) for each in found] == [(3, "add kind: sequence")]
    [found] = linework.loads(BANDS.replace("[a, b]", "[a, d]")).diagnostics
    assert (found.code, found.line) == ("reference.unknown_node", 6)


def test_a_box_keeps_its_border_but_for_the_labels_that_cross_it():
    edges = [{"a -> b": "POST /v1/card_payments"}]
    drawn = Drawn({"kind": "sequence", "groups": {"ours": ["a"]}, "edges": edges})
    [border], [box] = drawn.find("line", id="ours"), drawn.find(role="group")
    label = shape(drawn.find(role="edge-text")[0])
    assert label.intersects(shape(box).boundary)
    assert not label.intersects(shape(border))
    assert shape(border).length > 0.85 * shape(box).boundary.length


def test_numbers_do_not_make_a_sequence_scroll_sooner():
    drawn = sequence("autonumber 98", "a->>b: x", "b->>a: y", "a->>a: z")
    assert min(e["fontSize"] for e in drawn.elements if e["type"] == "text") == 13
