import random

import pytest
from support.tagged import Drawn, shape, words


def timeline(count, **more):
    nodes = {f"Year {n}": [f"What happened in year {n}"] for n in range(count)}
    return Drawn({"kind": "timeline", "nodes": nodes, **more})


@pytest.mark.parametrize(("count", "along", "level"), [(4, "x", "y"), (12, "y", "x")])
def test_it_goes_across_if_that_fits_and_else_down(count, along, level):
    drawn = timeline(count)
    periods = drawn.find(role="node")
    assert sorted(periods, key=lambda period: period[along]) == periods
    assert len({period[level] for period in periods}) == 1
    assert len(drawn.find(part="axis")) == count - 1
    assert drawn.width <= 668


def test_edges_from_period_to_period_are_the_axis_and_others_are_reported():
    drawn = timeline(3, edges=[{"Year 0 -> Year 1": "soon"}, "Year 0 -> Year 2"])
    assert (len(drawn.find(role="edge")), len(drawn.find(part="axis"))) == (1, 1)
    assert drawn.text("soon")
    assert [found.ids for found in drawn.warnings] == [("Year 0 -> Year 2",)]


@pytest.mark.parametrize("seed", range(30))
def test_events_stay_apart_and_in_their_sections(seed):
    rng = random.Random(seed)
    nodes = {
        f"p{n}": {
            "label": words(rng, 2),
            "events": [words(rng, 7) for _ in range(rng.randint(0, 4))],
        }
        for n in range(rng.randint(2, 6))
    }
    groups = {"g": {"label": words(rng), "nodes": ["p1"]}, "h": ["g", "p0"], "empty": []}
    drawn = Drawn(
        {
            "kind": "timeline",
            "direction": rng.choice(["right", "down"]),
            "nodes": nodes,
            "groups": groups,
            "edges": [{"p0 -> p1": words(rng, 3)}] * (seed % 2),
        }
    )
    assert not drawn.warnings
    drawn.assert_texts_apart()
    [section] = drawn.find(role="group", id="g")
    assert all(shape(section).contains(shape(element)) for element in drawn.find(id="p1"))
    for text in (text for node in nodes.values() for text in node["events"]):
        assert drawn.text(text)


def test_a_note_follows_the_events_of_its_period():
    nodes = {"2020": {"events": ["Founded"]}, "2021": {"events": ["Launched"]}}
    notes = [{"text": "Roughly", "target": "2021"}]
    drawn = Drawn({"kind": "timeline", "nodes": nodes, "notes": notes})
    note, event = drawn.text("Roughly"), drawn.text("Launched")
    assert note["y"] > event["y"]
    assert note["x"] + note["width"] / 2 == pytest.approx(event["x"] + event["width"] / 2, abs=1)
