"""Each chart's marks are to scale."""

from itertools import pairwise
from math import atan2, degrees

import pytest
from support.charts import chart, corners, errors, marks, rows, tagged, texts

from linework.ir.writer import to_yaml
from linework.kinds.charts.placement import spread
from linework.kinds.charts.scales import round_range, tick_texts


def heights(drawing):
    return {name: mark["height"] for name, mark in marks(drawing).items()}


def value_at(drawing, y):
    """Reads a value off the upright axis, as a reader would."""
    ticks = [x for x in tagged(drawing, id="(axis)") if x["type"] == "text" and x["x"] < 0]
    (low, bottom), (high, top) = (
        (float(x["text"].replace("\N{MINUS SIGN}", "-")), x["y"] + x["height"] / 2)
        for x in (ticks[0], ticks[-1])
    )
    return round(low + (y - bottom) / (top - bottom) * (high - low), 1)


def test_slices_start_at_the_top_and_take_their_share_of_the_circle():
    drawing = chart("kind: pie\nslices: {a: 1, b: 2, c: 5}")
    starts = [corners(line)[0] for line in marks(drawing).values()]
    assert [round(degrees(atan2(x, -y))) for x, y in starts] == [0, 45, 135]
    assert rows(drawing) == [("a", "1", "13%"), ("b", "2", "25%"), ("c", "5", "63%")]


def test_a_sliver_is_not_rounded_away_and_a_pie_of_slivers_is_turned_to_name_them():
    drawing = chart("kind: pie\nslices: {a: 99999, b: 1, c: 1, d: 1, e: 0}")
    assert [row[2] for row in rows(drawing)] == [">99.9%", "<0.1%", "<0.1%", "<0.1%", "0%"]
    assert corners(marks(drawing)["c"])[0][1] == pytest.approx(0, abs=1)


def test_bars_reach_from_zero_to_their_values_and_stand_side_by_side():
    drawing = chart("kind: xy-chart\nx: [p, q]\nbars: {a: [80, -20], b: [90, null]}")
    bars = marks(drawing)
    assert {
        name: (value_at(drawing, x["y"]), value_at(drawing, x["y"] + x["height"]))
        for name, x in bars.items()
    } == {"a: p": (80, 0), "a: q": (0, -20), "b: p": (90, 0)}
    assert bars["a: p"]["x"] + bars["a: p"]["width"] < bars["b: p"]["x"]
    assert rows(drawing) == [("p", "80", "90"), ("q", "\N{MINUS SIGN}20", "")]


def test_stacked_bars_stand_on_each_other():
    drawing = chart("kind: xy-chart\nstacked: true\nbars: {a: [3], b: [-2], c: [4]}")
    assert [value_at(drawing, bar["y"]) for bar in marks(drawing).values()] == [3, 0, 7]


def test_an_axis_keeps_its_range_unless_a_value_lies_beyond_it():
    text = "kind: xy-chart\ny: {min: 40, max: 60}\nlines: [45, 55]"
    assert texts(chart(text), id="(axis)")[:5] == ["40", "45", "50", "55", "60"]
    drawing = chart(text.replace("55", "95"))
    assert [value_at(drawing, y) for _, y in corners(marks(drawing)["lines"])] == [45, 95]
    assert min(y for _, y in corners(marks(drawing)["lines"])) >= 0


def test_a_gap_breaks_a_line():
    drawing = chart("kind: xy-chart\nlines: [1, 2, null, 4, 5, 6]")
    assert [len(line["points"]) for line in tagged(drawing, role="node")] == [2, 3]
    assert chart(to_yaml(drawing.diagram)).to_svg() == drawing.to_svg()


def test_long_categories_are_turned_and_all_shown():
    names = [f"organisation{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    drawing = chart(f"kind: xy-chart\nx: [{', '.join(names)}]\nbars: [1]")
    assert [x["text"] for x in drawing.scene.elements if x["angle"]] == names


def test_points_lie_at_their_coordinates_and_may_coincide():
    drawing = chart(
        "kind: quadrant\nquadrants: {top-left: Now}\n"
        "points: {o: [0, 0], i: [1, 1], a: [0.25, 0.8], b: '0.25, 0.8'}"
    )
    o, i, a, b = ((x["x"], x["y"]) for x in marks(drawing).values())
    assert a == b and i[1] < o[1]
    assert [(a[n] - o[n]) / (i[n] - o[n]) for n in (0, 1)] == pytest.approx([0.25, 0.8])
    assert rows(drawing)[2] == ("a", "0.25", "0.8", "Now")


@pytest.mark.parametrize(("count", "key", "sign"), [(0, "y", -1), (20, "x", 1)])
def test_a_journey_places_faces_by_score_and_goes_down_when_long(count, key, sign):
    more = "".join(f", step {n}: 3" for n in range(count))
    faces = marks(chart(f"kind: journey\nsteps: {{a: 1, b: [2, Me], c: 5{more}}}"))
    a, b, c = (faces[name][key] * sign for name in "abc")
    assert c - a == pytest.approx(4 * (b - a)) and b > a


def test_flows_are_as_wide_as_their_values_and_pass_no_node():
    drawing = chart("kind: sankey\nflows: [a -> b: 3, b -> c: 2, a -> c: 5, c -> d: 7]")
    unit, nodes = heights(drawing)["a"] / 8, marks(drawing)
    assert [x / unit for x in heights(drawing).values()] == pytest.approx([8, 3, 7, 7], abs=0.01)
    outline, b = corners(marks(drawing, "edge")["a -> c"]), nodes["b"]
    assert outline[-2][1] - outline[0][1] == pytest.approx(5 * unit, abs=0.05)
    beside = [y for x, y in outline if b["x"] - 1 <= x <= b["x"] + b["width"] + 1]
    assert max(beside) < b["y"] or min(beside) > b["y"] + b["height"]


@pytest.mark.parametrize(
    ("align", "columns"),
    [("justify", "0 1 2 0 2"), ("left", "0 1 2 0 1"), ("center", "0 1 2 1 1")],
)
def test_a_sankeys_nodes_are_aligned(align, columns):
    text = f"kind: sankey\nalign: {align}\nflows: [a -> b: 1, b -> c: 1, d -> c: 1, a -> e: 1]"
    xs = [node["x"] for node in marks(chart(text)).values()]
    assert " ".join(str(sorted(set(xs)).index(x)) for x in xs) == columns


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pie\nslices:\n  a: -1", "greater than or equal to 0"),
        ("pie\nslices:\n  a: 1,5", '"value" must be a number'),
        ("pie\nslices:\n  a: 0", "every slice is zero"),
        ("xy-chart\nx: [p]\nbars: {a: [1, 2]}", '"a" has 2 values for 1 categories'),
        ("xy-chart\nbars:\n  a: [1, two]", '"values" must be a number'),
        ("quadrant\npoints:\n  a: [0.5, 2]", "less than or equal to 1"),
        ("quadrant\nquadrants:\n  top-lfet: a", 'did you mean "top-left"?'),
        ("journey\nsteps:\n  a: Me", '"score" must be a number'),
        ("sankey\nflows: [a -> b: 1,\n  b -> a: 1]", "in a circle: a → b → a"),
        ("sankey\nflows:\n  - a -> b", "a flow has two ends and a value"),
        ("sankey\nflows: [a -> b: 1]\nnodes: {c: C}", '"c" has no flow'),
    ],
)
def test_a_mistake_is_reported_at_its_line(text, message):
    [(line, found)] = errors(f"kind: {text}")
    assert line == 3 and message in found


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([0, 3], "0 1 2 3"),
        ([0.1, 0.7], "0.1 0.2 0.3 0.4 0.5 0.6 0.7"),
        ([0, 2_400_000], "0 0.5M 1M 1.5M 2M 2.5M"),
        ([0, 0], "0 0.2 0.4 0.6 0.8 1"),
    ],
)
def test_ticks_are_round(values, shown):
    assert " ".join(tick_texts(round_range(values, None, None, 7)[2])) == shown


def test_spread_moves_things_apart_evenly_and_keeps_them_in_range():
    assert spread([50, 50, 99], [10, 10, 10], 0, 100) == [45, 55, 95]
    assert all(b - a == 10 for a, b in pairwise(spread([0] * 20, [10] * 20, 0, 100)))
