"""Blocks stand in the cells that their rows give them, and edges go round them."""

import random
from itertools import combinations

import pytest
from support.tagged import Drawn, shape, words

import linework
from linework.ir.edit import Edit, edited
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram

TIERS = """\
kind: block
rows:
  - web  web  web
  - api  .    cache
  - data data cache
groups:
  data: {label: Storage, rows: [pg s3]}
edges:
  - web -> api
  - api -> cache: reads
  - web -> s3
"""


def box(drawn, name):
    [outline] = drawn.find(role="node", id=name) or drawn.find(role="group", id=name)
    return shape(outline).bounds


def test_spans_spaces_and_nesting():
    drawn = Drawn(TIERS)
    web, api, cache, data, pg, s3 = (
        box(drawn, name) for name in ("web", "api", "cache", "data", "pg", "s3")
    )
    assert web[0] == api[0] == data[0] and web[2] == cache[2]
    assert cache[1] == api[1] and cache[3] == data[3]
    assert api[2] - api[0] == pytest.approx(cache[2] - cache[0], abs=1)
    assert data[0] < pg[0] < pg[2] < s3[0] < s3[2] < data[2] < cache[0]
    assert len(drawn.find("arrow", id="web -> api")[0]["points"]) <= 3
    assert drawn.drawing.diagnostics == []


def test_screen_readers_get_the_place_of_each_block():
    rows = linework.loads(TIERS).value_table.rows
    assert (rows["cache"], rows["data"]) == (("cache", "2 to 3", "3"), ("Storage", "3", "1 to 2"))


def test_blocks_that_no_row_places_follow_in_columns():
    grid = parse_diagram("kind: block\ncolumns: 2\nrows: [a a]\nnodes: [a, b, c, d]").grids[None]
    assert [cell[:2] for cell in grid.cells.values()] == [(0, 0), (0, 1), (1, 1), (0, 2)]


def test_text_is_wrapped_for_the_width_that_its_block_gets():
    label = "One long line of words over all the columns"
    drawn = Drawn(f'block\ncolumns 8\ntop["{label}"]:8\na b c d e f g h')
    assert drawn.text(label)["text"] == label


def test_one_wide_column_does_not_widen_the_others_past_the_page():
    drawn = Drawn("kind: block\nrows: [a b c d e SomeVeryLongIdentifierIndeed]")
    assert drawn.width <= 688


def test_the_columns_of_stacked_groups_line_up():
    first, second = "SomeVeryLongIdentifierIndeed b c d", "e f g AnotherLongIdentifierHere"
    drawn = Drawn(f"block\ncolumns 1\nblock\n{first}\nend\nblock\n{second}\nend")
    assert [box(drawn, x)[::2] for x in first.split()] == [
        box(drawn, x)[::2] for x in second.split()
    ]


@pytest.mark.parametrize("way", ["up", "right", "down", "left"])
def test_an_arrow_has_its_tip_on_the_side_that_it_points_to(way):
    drawn = Drawn(f"kind: block\nnodes: {{a: {{label: Go, arrow: {way}}}}}")
    left, top, right, bottom = box(drawn, "a")
    x, y = (left + right) / 2, (top + bottom) / 2
    tip = {"up": (x, top), "right": (right, y), "down": (x, bottom), "left": (left, y)}[way]
    [line] = drawn.find("line", id="a")
    assert tip in [(line["x"] + dx, line["y"] + dy) for dx, dy in line["points"]]


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("rows:\n  - a b\n  - b a", 4, "do not form a rectangle"),
        ("nodes: [web]\nrows:\n  - web\n  - wbe", 5, 'no node "wbe"'),
        ("rows:\n  - a g\ngroups:\n  g: [a]", 3, 'already in group "g"'),
        ("groups:\n  g: {rows: [g]}", 3, "inside itself"),
        ("rows: {a: b}", 2, "rows"),
        ("title: Nothing", 1, "nothing to draw"),
    ],
)
def test_mistakes_are_located(body, line, message):
    found = linework.loads(f"kind: block\n{body}").diagnostics[0]
    assert (found.severity, found.line) == ("error", line)
    assert message in found.message


def test_it_is_written_back_as_rows():
    written = to_yaml(diagram := parse_diagram(TIERS))
    assert "  - api . cache\n" in written
    assert parse_diagram(written).model_dump() == diagram.model_dump()


@pytest.mark.parametrize(
    ("edit", "rows", "inner"),
    [
        (("remove", "node", "cache", {}), ["web web web", "api . .", "data data ."], ["pg s3"]),
        (("remove", "node", "pg", {}), None, [". s3"]),
        (("set", "node", "s3", {"id": "files"}), None, ["pg files"]),
        (("set", "node", "web", {"id": "w"}), ["w w w", "api . cache", "data data cache"], None),
        (("set", "node", "pg", {"in": None}), None, [". s3"]),
        (("add", "node", "new", {"in": "data"}), None, None),
    ],
)
def test_edits_keep_the_rows_in_step(edit, rows, inner):
    op, target, name, values = edit
    text = edited(TIERS, [Edit(op=op, target=target, id=name, values=values)], parse_diagram)
    old, new = parse_diagram(TIERS), parse_diagram(text)
    assert new.rows == ([row.split() for row in rows] if rows else old.rows)
    assert list(map(" ".join, new.groups["data"].rows)) == (inner or ["pg s3"])
    assert len(new.nodes) == len(old.nodes) + {"add": 1, "remove": -1, "set": 0}[op]


def random_blocks(rng):
    names = [f"n{n}" for n in range(rng.randint(3, 12))]
    lines, depth = ["block", f"columns {rng.randint(1, 4)}"], 0
    for name in names:
        if rng.random() < 0.2 and depth < 2:
            lines += [f'block:g{name}["{words(rng, 2)}"]:{rng.randint(1, 2)}', "columns 2"]
            depth += 1
        lines += ["space"] * (rng.random() < 0.2)
        lines.append(f'{name}["{words(rng, 4)}"]:{rng.choice((1, 1, 2))}')
        if depth and rng.random() < 0.4:
            lines.append("end")
            depth -= 1
    lines += ["end"] * depth
    for _ in range(rng.randint(0, 4)):
        a, b = rng.sample(names, 2)
        lines.append(f"{a} {rng.choice(('-->', '-- uses -->'))} {b}")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(25))
def test_nothing_collides_in_a_random_grid(seed):
    drawn = Drawn(random_blocks(random.Random(seed)))
    assert drawn.warnings == []
    for a, b in combinations(map(shape, drawn.find(role="node")), 2):
        assert a.distance(b) >= 9


def test_a_view_leaves_the_cells_of_hidden_blocks_empty(tmp_path):
    (tmp_path / "tiers.diagram.yaml").write_text(TIERS)
    (view := tmp_path / "view.diagram.yaml").write_text("from: tiers.diagram.yaml\nhide: [api, pg]")
    diagram = linework.load(view).diagram
    assert (diagram.rows[1], diagram.groups["data"].rows) == ([".", ".", "cache"], [[".", "s3"]])
