import json
import random
from pathlib import Path

import pytest

from linework.diagnostics import DiagramError
from linework.ir import parse_document
from linework.ir.writer import to_yaml
from linework.kinds.reader import read_diagram
from linework.languages.xpert import is_xpert, read_xpert


def sample(name):
    path = Path(__file__).parent / "samples" / f"xpert-{name}.diagram.json"
    return json.loads(path.read_text(encoding="utf-8"))


def read(data):
    document = parse_document(json.dumps(data, indent=1))
    return read_xpert(document.data, document.positions)


def line_of(data, text):
    return next(n for n, ln in enumerate(json.dumps(data, indent=1).split("\n"), 1) if text in ln)


def test_messages_follow_their_order_and_not_the_list():
    diagram = read(sample("sequence")).diagram
    assert (diagram.kind, diagram.style) == ("sequence", "sketch")
    assert list(diagram.edges) == [
        "enter-code", "verify", "confirm", "unlatch", "open", "collected"
    ]  # fmt: skip


def test_a_layered_diagram():
    data = sample("layered")
    reading = read(data)
    diagram = reading.diagram
    assert diagram.groups["backend"].nodes == ["svc:catalog", "svc:loans"]
    assert (diagram.nodes["desk.api"].size.width, diagram.nodes["titles"].layer) == (220, 3)
    assert (diagram.edges["peer"].head, diagram.edges["hold"].from_port) == ("none", "right")
    assert (diagram.notes[0].target, diagram.notes[0].position) == ("svc:loans", None)
    assert diagram.legend == {"async": "Queued work"}
    assert reading.positions["titles"][0] == line_of(data, '"id": "titles"') - 1
    [ignored] = reading.diagnostics
    assert all(word in ignored.message for word in ("canvas", "tags", "corridorX"))
    assert read_diagram(parse_document(to_yaml(diagram))).diagram == diagram


def test_the_version_may_be_written_as_a_decimal_but_must_be_one():
    data = sample("layered")
    assert read(data | {"schemaVersion": 1.0}).diagram == read(data).diagram
    with pytest.raises(DiagramError, match="schemaVersion 1 only"):
        read(data | {"schemaVersion": 1.1})


def test_the_wrapper_that_its_tools_return():
    wrapped = {"revision": 3, "ir": sample("layered")}
    assert is_xpert(wrapped)
    assert not is_xpert({"nodes": {"ir": "x"}})
    assert read(wrapped).diagram == read(wrapped["ir"]).diagram


@pytest.mark.parametrize(("strategy", "pin"), [("explicit", (5, 7)), ("layered", None)])
def test_only_explicit_positions_are_pins(strategy, pin):
    data = sample("layered")
    data["layout"]["strategy"] = strategy
    data["nodes"][0]["position"] = {"x": 5, "y": 7}
    data["edges"][0]["routing"] = {"points": [{"x": 5, "y": 7}]}
    diagram = read(data).diagram
    assert diagram.nodes["reader"].position == pin
    assert diagram.edges["reserve"].via == ([pin] if pin else [])


def test_the_centre_of_a_radial_map_comes_first():
    data = sample("layered")
    data["layout"]["strategy"] = "radial"
    diagram = read(data).diagram
    assert (diagram.kind, next(iter(diagram.nodes))) == ("mind-map", "reader")


def test_ids_are_unique_within_a_list_only():
    data = sample("layered")
    data["groups"].append({"id": "reader", "label": "People", "kind": "cluster"})
    data["nodes"][0]["groupId"] = data["edges"][0]["id"] = "reader"
    diagram = read(data).diagram
    assert diagram.parents["reader"] == "reader (group)"
    assert diagram.edges["reader (edge)"].source == "reader"


def test_mistakes_are_reported_together_at_their_lines():
    data = sample("layered")
    data["nodes"][1] |= {"kind": "apy", "groupId": "nowhere", "colour": "red"}
    with pytest.raises(DiagramError) as raised:
        read(data)
    wanted = sorted(line_of(data, word) for word in ("apy", "nowhere", '"colour"'))
    assert [found.line for found in raised.value.diagnostics] == wanted


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_mutations_give_diagrams_or_errors():
    rng, outcomes = random.Random(1), set()
    for _ in range(300):
        data = sample(rng.choice(["layered", "sequence"]))
        for holder, key in rng.sample(list(places(data)), 2):
            holder[key] = rng.choice([None, "", "reader", "explicit", -1, 1.5, [], [[]], {"x": {}}])
        try:
            outcomes.add(bool(read(data).diagram.nodes))
        except DiagramError as error:
            outcomes.add(error.diagnostics[0].severity)
    assert outcomes == {True, "error"}
