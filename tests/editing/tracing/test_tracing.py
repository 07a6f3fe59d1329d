"""Rough boxes become a clean drawing in the same arrangement."""

import random
from itertools import permutations
from pathlib import Path

import pytest
from support.editing import elements_in, make_project, open_workspace
from support.traced import defects, joins, tagged, traced, words

import linework
from linework.diagnostics import DiagramError
from linework.editing.tracing import diagram_of
from linework.ir.writer import to_yaml
from linework.tools.calling import call_tool
from linework.workspace.actors import AGENT

SAMPLES = Path(__file__).parents[2] / "languages" / "samples"
BOARD, MASTRA = ((SAMPLES / name).read_text("utf-8") for name in ("whiteboard.csv", "elements.csv"))
TYPES = ["rounded"] * 4 + ["rectangle", "diamond", "circle", "cylinder", "document", "person"]
WORDS = [
    "",
    "X",
    "Pay",
    "Check the order",
    "Send the customer a long and polite letter",
    "用户下单",
]


def by_id(result):
    return {element["id"]: element for element in result.scene.elements}


def centre(element):
    return element["x"] + element["width"] / 2, element["y"] + element["height"] / 2


def rough_board(seed):
    """Shapes near the cells of a grid, some of them overlapping, in lanes or not."""
    rng = random.Random(seed)
    columns, rows = rng.randint(2, 6), rng.randint(2, 4)
    lines = [
        f"lane{y},group,{rng.randint(-30, 0)},{y * 200 + rng.randint(-8, 8)},{columns * 220},200,Us"
        for y in range(rows * (seed % 3 == 0))
    ]
    cells = [(x, y) for x in range(columns) for y in range(rows) if rng.random() < 0.75] or [(0, 0)]
    for x, y in cells:
        box = x * 200 + rng.randint(0, 70), y * 200 + rng.randint(20, 70), rng.randint(70, 190), 90
        said = f"{rng.choice(WORDS)},,,{rng.choice(['', '', '', 'A name beside it'])}"
        lines.append(f"n{x}{y},{rng.choice(TYPES)},{','.join(map(str, box))},{said}")
    for n, (a, b) in enumerate(permutations(cells, 2)):
        if rng.random() < 0.3 / (abs(a[0] - b[0]) + abs(a[1] - b[1])) ** 2:
            label = rng.choice(["", "", "yes", "if it is late"])
            lines.append(f"e{n},arrow,n{a[0]}{a[1]},n{b[0]}{b[1]},{label}")
    return "\n".join(lines)


def test_a_board_is_aligned_nested_and_bound():
    result = traced(BOARD)
    drawn = by_id(result)
    assert result.diagnostics == defects(result.scene) == []
    row = "check", "ok", "label", "inspect", "refund"
    assert len({centre(drawn[key])[1] for key in row}) == 1
    assert len({centre(drawn[key])[0] for key in ("ask", "check", "orders")}) == 1
    assert len({(drawn[key]["width"], drawn[key]["height"]) for key in ("ask", "refund")}) == 1
    assert len({(drawn[key]["x"], drawn[key]["width"]) for key in ("customer", "shop")}) == 1
    parents = {tag["id"]: tag["parent"] for _, tag in tagged(result.scene, "node")}
    assert (parents["ask"], parents["orders"], parents["title"]) == ("customer", "shop", None)
    assert joins(result.scene)[:2] == [("ask", "check"), ("check", "ok")]
    assert words(result.scene)["ok"] == "? Within 30 days?"
    for element in drawn.values():
        for bound in element["boundElements"] or ():
            other = drawn[bound["id"]]
            ends = [(other.get(f"{end}Binding") or {}).get("elementId") for end in ("start", "end")]
            assert element["id"] in (other.get("containerId"), *ends)


@pytest.mark.parametrize("seed", range(60))
def test_rough_boards_keep_their_arrangement_and_have_no_defect(seed):
    result = traced(rough_board(seed))
    assert [found for found in result.diagnostics if found.severity != "info"] == []
    assert defects(result.scene) == []
    drawn = by_id(result)
    shapes = [piece.row for piece in result.sketch.pieces.values() if not piece.is_container]
    for a, b in permutations(shapes, 2):
        for axis in 0, 1:
            if a.box[axis] + a.box[axis + 2] + 60 < b.box[axis]:
                assert centre(drawn[a.id])[axis] < centre(drawn[b.id])[axis]


@pytest.mark.parametrize("factor", [0.001, 20])
def test_the_units_do_not_matter(factor):
    def scaled(line):
        cells = line.split(",")
        if cells[2].isdigit():
            cells[2:6] = [f"{int(cell) * factor:g}" for cell in cells[2:6]]
        return ",".join(cells)

    plain, other = (by_id(traced(x)) for x in (BOARD, "\n".join(map(scaled, BOARD.splitlines()))))
    for key in "shop", "refund", "report":
        assert centre(other[key]) == pytest.approx(centre(plain[key]), abs=3)


def test_shapes_in_one_place_are_parted():
    result = traced("\n".join(f"n{n},box,10,10,100,60,Copy {n}" for n in range(12)))
    assert result.diagnostics == defects(result.scene) == []


def test_mastras_rows_keep_their_places_and_colours():
    result = traced(MASTRA)
    inbox = by_id(result)["inbox"]
    assert [inbox[key] for key in ("x", "y", "width", "height")] == [40, 40, 160, 80]
    assert (inbox["strokeColor"], inbox["roughness"]) == ("#1971c2", 1)
    assert words(result.scene) == {"inbox": "Inbox,\nunsorted", "triage": "Triage"}
    assert joins(result.scene) == [("inbox", "triage")]


def test_texts_containers_and_ends_are_derived_from_places():
    result = traced(
        "outer,box,0,0,700,300\nt,text,10,5,90,30,Cloud\n"
        "a,box,50,100,150,90\nw,text,70,130,90,30,Web\nb,ellipse,450,100,150,90,Store\n"
        "near,arrow,205,140,240,8\nout,arrow,605,150,300,0\nrule,line,0,400,700,20\n"
        "says,text,300,110,60,28,saves"
    )
    assert words(result.scene) == {"outer": "Cloud", "a": "Web", "b": "Store", "near": "saves"}
    assert joins(result.scene) == [("a", "b"), ("b", None)]
    assert by_id(result)["rule"]["height"] == 0
    assert result.diagnostics == []


def test_branches_share_a_trunk_at_a_diamonds_tip():
    result = traced(
        "s,box,0,0,100,60,S\nd,diamond,200,0,60,60\na,box,350,0,150,60,One\n"
        "b,box,350,120,150,60,Two\nc,box,350,240,150,60,Three\n"
        + "".join(f"{x}{y},arrow,{x},{y}\n" for x, y in ("sd", "da", "db", "dc"))
    )
    drawn = by_id(result)
    tip = centre(drawn["d"])[0], drawn["d"]["y"] + drawn["d"]["height"]
    assert {(drawn[key]["x"], drawn[key]["y"]) for key in ("db", "dc")} == {tip}


def test_a_link_to_nothing_is_reported():
    [found] = traced("store,box,0,0,9,9\ne,arrow,store,stor").diagnostics
    assert (found.code, found.line, found.hint) == ("csv.unknown_end", 2, 'did you mean "store"?')


def test_no_shape_is_an_error():
    with pytest.raises(DiagramError, match="no row describes a shape"):
        traced("a,box,1,2")


def test_as_a_diagram():
    diagram, lost = diagram_of(traced(BOARD + "rule,line,0,900,700,0").sketch)
    drawing = linework.loads(to_yaml(diagram))
    assert [found for found in drawing.diagnostics if found.severity != "info"] == []
    assert drawing.diagram.groups["customer"].nodes == ["ask", "post", "paid"]
    assert len(drawing.diagram.edges) == 10
    assert [found.ids for found in lost] == [("rule",)]


def test_an_imported_table_is_edited_by_its_own_ids(tmp_path):
    docs = make_project(tmp_path, {"index.md": "# Home\n"})
    with open_workspace(tmp_path) as workspace:

        def tool(name, **arguments):
            return call_tool(workspace, AGENT, name, {"drawing": "a.excalidraw", **arguments})

        result = tool("import_drawing", content=f"Here:\n```csv\n{BOARD}bad,box,1\n```")
        assert [found["code"] for found in result["diagnostics"]] == ["csv.unreadable_row"]
        tool("update_elements", updates=[{"id": "report", "x": 900, "y": 900}])
    texts = [x for x in elements_in(docs / "a.excalidraw").values() if x.get("text")]
    assert next(x for x in texts if x["text"] == "Damage report")["y"] > 900
