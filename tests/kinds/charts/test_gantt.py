"""When tasks start and end, and how a Gantt chart shows it."""

from datetime import datetime

import pytest
from support.charts import chart, corners, errors, marks, rows, tagged, texts

from linework.kinds.charts.gantt.time_axis import formatted


def plan(*tasks, keys=""):
    return f"kind: gantt\n{keys}tasks:\n" + "".join(f"  {task}\n" for task in tasks)


def dates(*tasks, keys=""):
    return [row[2:4] for row in rows(chart(plan(*tasks, keys=keys)))]


@pytest.mark.parametrize(
    ("task", "start", "end"),
    [
        ("2024-02-27, 3d", "2024-02-27", "2024-03-01"),
        ("2024-01-31, 1M", "2024-01-31", "2024-02-29"),
        ("2024-02-29, 1 year", "2024-02-29", "2025-02-28"),
        ("2024-01-01, 1.5d", "2024-01-01", "2024-01-02 12:00"),
        ("2024-01-01 09:30, 90m", "2024-01-01 09:30", "2024-01-01 11:00"),
        ("2024-01, 2024-06", "2024-01-01", "2024-06-01"),
        ("22:00, 02:00", "22:00", "26:00"),
        ("10, 71", "10", "71"),
        ("2 Weeks", "0w", "2w"),
        ("1700000000, 1h", "2023-11-14 22:13:20", "2023-11-14 23:13:20"),
    ],
)
def test_a_tasks_dates(task, start, end):
    assert dates(f"a: {task}") == [(start, end)]


def test_tasks_follow_the_latest_that_they_name_or_the_one_above():
    found = dates(
        "a: after b, after c, 1d", "b: 2024-01-01, 5d", "c: 2d", "d: 2024-01-02, until a, until c"
    )
    assert [(start[-2:], end[-2:]) for start, end in found] == [
        ("08", "09"), ("01", "06"), ("06", "08"), ("02", "06"),
    ]  # fmt: skip


def test_days_off_lengthen_a_task_and_delay_the_next_but_do_not_trail_its_bar():
    keys = "excludes: [Weekends, 2024-01-10]\nincludes: 2024-01-13\n"
    found = dates("a: 2024-01-01, 5d", "b: 5d", "c: 2024-01-05, 2024-01-09", keys=keys)
    assert [(start[-2:], end[-2:]) for start, end in found] == [
        ("01", "06"), ("08", "14"), ("05", "09"),
    ]  # fmt: skip


def test_an_inclusive_end_takes_its_whole_day():
    assert dates("a: 2024-01-01, 2024-01-01", keys="inclusive_ends: true\n")[0][1] == "2024-01-02"


def test_bars_lie_at_their_dates_on_the_axis():
    drawing = chart(plan("a: 2024-01-01, 2M", "b: after a, 1M", "c: 2024-05-01, milestone"))
    ticks = {
        x["text"].split()[-1]: x["x"] + x["width"] / 2
        for x in tagged(chart(plan("a: 2024-01-01, 4M", keys="tick: 1M\n")), part="tick")
        if x["type"] == "text"
    }
    a, b, c = marks(drawing).values()
    found = [a["x"], a["x"] + a["width"], b["x"] + b["width"], c["x"] + c["width"] / 2]
    assert found == pytest.approx([ticks[x] for x in ("Jan", "Mar", "Apr", "May")], abs=1.5)


def test_an_arrow_leads_from_each_task_to_those_that_wait_for_it():
    drawing = chart(plan("a: after b, 3d", "b: 2024-01-01, 5d", "c: after b, 1d", "d: 1d"))
    bars, arrows = marks(drawing), tagged(drawing, part="dependency")
    assert [x["endBinding"]["elementId"] for x in arrows] == [bars["a"]["id"], bars["c"]["id"]]
    assert {corners(x)[0][0] for x in arrows} == {bars["b"]["x"] + bars["b"]["width"]}


def test_a_compact_chart_shares_rows_only_where_bars_and_names_fit():
    tasks = "a: 2024-01-01, 10d", "b: 10d", "c: 2024-01-05, 3d"
    a, b, c = (marks(chart(plan(*tasks, keys="compact: true\n")))[name]["y"] for name in "abc")
    assert a == b < c


def test_the_axis_says_each_month_and_year_once():
    shown = texts(chart(plan("a: 2024-12-16, 8w")), part="tick")
    assert shown[:5] == ["Dec 2024\n16", "23", "30", "Jan 2025\n6", "13"]
    assert "Feb\n3" in shown


def test_the_legend_names_only_the_states_in_use():
    assert texts(chart(plan("a: 1d, done", "b: 1d, critical")), part="legend") == [
        "Done",
        "Critical",
    ]
    assert texts(chart(plan("a: 1d", "b: 1d")), part="legend") == []


def test_axis_formats_are_those_of_d3():
    pattern = "%a %-d %b '%y Q%q w%V %I:%M %p %j %L %% %e"
    moment = datetime(2021, 1, 3, 0, 5, 0, 40_000)
    assert formatted(moment, pattern) == "Sun 3 Jan '21 Q1 w53 12:05 AM 003 040 % 3"


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("b: 2023-02-29, 1d", 'no such date or time as "2023-02-29"'),
        ("b: after aa, 1d", 'no task "aa"; did you mean "a"?'),
        ("b: after c, 1d\n  c: after b, 1d", "in a circle: b → c → b"),
        ("b: 2024-01-05, 2024-01-01", '"b" ends before it starts'),
        ("b: 2024-01-05", '"b" has no end'),
        ("b: 1d, until a", '"b" has both "duration" and "until"'),
        ("b: 1d, 2d", '"1d, 2d" is not a duration'),
        ("b: 1d, dnoe", 'did you mean "done"?'),
        ("b: 1000000d", "a chart covers at most 2,500 years"),
        ("b: 99999999999y", '"b" lasts too long'),
    ],
)
def test_a_mistake_is_reported_at_its_task(task, message):
    [(line, text)] = errors(plan("a: 2024-01-01, 1d", task))
    assert line == 4 and message in text


def test_counting_days_off_is_bounded():
    [(line, text)] = errors(plan("a: 2024-01-01, 1000000d", keys="excludes: weekends\n"))
    assert line == 4 and "200,000 days in all" in text
    week = "excludes: weekends, monday, tuesday, wednesday, thursday, friday\n"
    assert errors(plan("a: 1d", keys=week)) == [(2, "every day is excluded")]
