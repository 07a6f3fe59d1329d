"""Mermaid's charts. The dates are those that Mermaid 13 draws, unless a test says otherwise."""

import pytest
from support.charts import chart, errors, marks, rows, texts

from linework.ir.writer import to_data, to_yaml
from linework.languages.mermaid.reader import read_mermaid


def data(text):
    return to_data(read_mermaid(text).diagram)


def notices(text):
    return [(x.line, x.message) for x in read_mermaid(text).diagnostics]


PLAN = """\
gantt
    title "A plan"
    dateFormat YYYY-MM-DD
    excludes weekends
    todayMarker off
    section One %% the first
    Done     :done, a, 2014-01-06,2014-01-08
    Active   :active, b, 2014-01-09, 3d
    Later    :c, after a b gone, 5d
    section Two
    Hours    :crit, done, 2014-01-06,24h
    Follows  :2d
    Waits    :until m
    Shipped  :milestone, m, 2014-01-25, 0d
    click a,b href "plan.md"
"""


def test_a_gantt_charts_tasks():
    drawing = chart(PLAN)
    assert [(*row[:2], row[2][-2:], row[3][-2:], *row[4:]) for row in rows(drawing)] == [
        ("Done", "One", "06", "08", "done", ""),
        ("Active", "One", "09", "14", "active", ""),
        ("Later", "One", "14", "21", "planned", "Done, Active"),
        ("Hours", "Two", "06", "07", "done, critical", ""),
        ("Follows", "Two", "07", "09", "planned", ""),
        ("Waits", "Two", "09", "25", "planned", ""),
        ("Shipped", "Two", "25", "25", "planned, milestone", ""),
    ]
    assert drawing.title == "A plan" and marks(drawing)["b"]["link"] == "plan.md"
    assert notices(PLAN) == [(9, 'ignored "gone", which is no task')]


def test_a_converted_gantt_chart_is_terse_and_draws_the_same():
    drawing = chart("gantt\nsection One\nDesign :done, 2024-01-01, 3d\nBuild :2w")
    text = to_yaml(drawing.diagram)
    assert 'One: {Design: "2024-01-01, 3d, done", Build: 2w}' in text
    assert chart(text).to_svg() == drawing.to_svg()


@pytest.mark.parametrize(
    ("form", "written", "start"),
    [
        ("DD.MM.YY", "03.02.99", "1999-02-03"),
        ("MMMM Do YYYY", "March 3rd 2024", "2024-03-03"),
        ("YYYY", "1984", "1984-01-01"),
        ("YYYYMMDD", "20240203", "2024-02-03"),
        ("YYYY-MM-DD[T]HH:mmZ", "2024-01-01T00:30+02:00", "2023-12-31 22:30"),
        ("h:mm A", "12:05 AM", "00:05"),
        ("mm:ss", "01:30", "00:01:30"),
        ("MM-DD", "03-15", "03-15"),
        ("x", "1700000000500", "2023-11-14 22:13:20.5"),
        ("DD/MM/YYYY", "2024-02-03", "2024-02-03"),
        ("YYYY-Q", "2025-Q3", "2025-07-01"),  # which Mermaid refuses
    ],
)
def test_date_formats(form, written, start):
    assert rows(chart(f"gantt\nA :{written}, 1s\ndateFormat {form}"))[0][2] == start


def test_numbers_are_ends_unless_one_comes_too_early():
    text = "gantt\ndateFormat X\naxisFormat %L\nA :a, 0, 2000\nB :after a, 2500"
    assert [row[2:4] for row in rows(chart(text))] == [("0", "2000"), ("2000", "2500")]
    assert texts(chart(text), part="tick") == ["0", "500", "1000", "1500", "2000", "2500"]
    text += "\nC :100"
    assert [row[3] for row in rows(chart(text))] == ["2000s", "4500s", "4600s"]
    assert [line for line, _ in notices(text)] == [6]


def test_a_weekend_may_start_on_friday():
    text = "gantt\nexcludes weekends\nweekend friday\nA :2024-01-04, 2d"
    assert rows(chart(text))[0][3] == "2024-01-08"


def test_a_task_may_have_a_colon_in_its_name_and_an_id_with_no_start():
    tasks = data("gantt\ndateFormat HH:mm\nAt 09:30: Talk :09:30, 1h\nNext :n, 2h # why")["tasks"]
    assert tasks == {
        "At 09:30: Talk": {"start": "09:30", "duration": "1h"},
        "n": {"label": "Next", "duration": "2h"},
    }


def test_an_xy_chart():
    text = """%%{init: {"themeVariables": {"xyChart": {"plotColorPalette": "#f00, rgb(0,0,9)"}},
      "xyChart": {"showDataLabel": true, "yAxis": {"showTitle": false}}}}%%
    xychart-beta horizontal
      title "Sales; net"
      x-axis Month of year [jan, "feb, late"]
      y-axis Hidden -5 --> 1e1
      line [+1.5 "peak", .5, 9] bar "Web" [
        1, -2]"""
    assert data(text) == {
        "title": "Sales; net",
        "kind": "xy-chart",
        "x": {"title": "Month of year", "categories": ["jan", "feb, late"]},
        "y": {"min": -5, "max": 10},
        "bars": {"Web": {"color": "rgb(0,0,9)", "values": [1, -2]}},
        "lines": {
            "line 1": {"color": "#f00", "label": "", "values": [1.5, 0.5], "notes": ["peak", ""]}
        },
        "horizontal": True,
        "show_values": True,
    }
    assert notices(text) == [(7, "ignored the values after the first 2, which have no category")]
    assert texts(chart(text), part="legend") == ["Web"]


def test_a_pie_keeps_the_first_of_two_slices_with_one_label():
    text = "---\nconfig: {pie: {donutHole: 0.4, highlightSlice: b}}\n---\n"
    found = data(text + 'pie showData title Pets\n"a \\"1\\"" : 1.5\n\'b\': 2\n"b": 9')
    assert found["slices"] == {'a "1"': {"value": 1.5}, "b": {"value": 2, "highlight": True}}
    assert (found["title"], found["hole"], found["show_values"]) == ("Pets", 0.4, True)


def test_a_quadrant_charts_own_styles_outrank_its_classes():
    found = data(
        'quadrantChart\nx-axis "a --> b" ---> High\ny-axis Up -->\nquadrant-2 Now\n'
        "P: 1:::big: [0, 1] color: #0f0\nclassDef big radius: 12, color: #f00, stroke-width: 3px"
    )
    assert (found["x"], found["y"]) == ({"low": "a --> b", "high": "High"}, {"low": "Up →"})
    assert found["quadrants"] == {"top-left": {"label": "Now"}}
    point = {"x": 0, "y": 1, "fill": "#0f0", "radius": 12, "stroke_width": 3}
    assert found["points"] == {"P: 1": point}


def test_too_many_points_or_markers_are_refused():
    [(_, points)] = errors("quadrantChart" + "\nP: [0.5, 0.5]" * 501)
    [(_, markers)] = errors("gantt" + "\nM :vert, 2024-01-01, 0d" * 201)
    assert points.startswith("more than 500 points") and markers.startswith("more than 200 markers")


def test_a_journeys_steps_may_repeat():
    drawing = chart("journey\nsection Day\nWork: 3: Me, You\n# a note\nWork:5")
    assert rows(drawing) == [("Work", "Day", "3", "Me, You"), ("Work", "Day", "5", "")]


def test_a_sankey_is_csv():
    text = "---\nconfig: {sankey: {prefix: $, nodeColors: {title: red}}}\n---\nsankey\n\n"
    drawing = chart(text + '"a, ""b""",title,1.5\ntitle , c , 2')
    assert rows(drawing) == [('a, "b" to title', "$1.5"), ("title to c", "$2")]
    assert drawing.diagram.nodes["title"].color == "red" and drawing.diagnostics == []


@pytest.mark.parametrize(
    "header", ["gantt", "pie", "xychart", "journey", "sankey", "quadrantChart"]
)
def test_an_empty_chart_is_no_mistake(header):
    assert chart(header).to_svg()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gantt\nA :2024-01-01, 1d\nB :2024-02-30, 1d", 'no such date or time as "2024-02-30"'),
        ("gantt\nA :2024-01-01, 1d\nB :2024-01-01, soon", '"soon" is not a date or a duration'),
        ("gantt\nA :2024-01-01, 1d\nB :after z, 1d", 'no task "z"'),
        ("gantt\n\nA :a, after b, 1d\nB :b, after a, 1d", "in a circle: a → b → a"),
        ("gantt\n\nA :2024-01-01, 1000000d", "at most 2,500 years"),
        ('pie\n"a": 1\n"b": -1', "a slice cannot be negative"),
        ('pie\n"a": 1\n"b": 1,5', "expected the end of the statement"),
        ("xychart\n\nbar [1, x]", "expected a number"),
        ("xychart\n\nbar [1e999]", "must be a number"),
        ("quadrantChart\n\nA: [0.5, 1.2]", "y must be from 0 to 1"),
        ("journey\n\nNo score", "expected a step"),
        ("sankey\na,b,1\nb,a,1", "in a circle"),
        ("sankey\na,b,1\nb,c", "expected a flow"),
    ],
)
def test_a_mistake_is_reported_at_its_line(text, message):
    [(line, found)] = errors(text)
    assert line == 3 and message in found
