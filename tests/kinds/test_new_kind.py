"""A kind costs one module and one row in the table, and then works everywhere."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import bars
from support.extending import extended_copy
from support.sites import Site, fence

import linework
from linework.diff.drawings import compare
from linework.editing.write_back import refining
from linework.ir.edit import Edit, EditError, edited
from linework.ir.writer import to_yaml
from linework.kinds import KINDS, Kind
from linework.kinds.reader import parse_diagram
from linework.kinds.schema import json_schema
from linework.languages.mermaid.draft import MermaidDraft
from linework.languages.mermaid.scanner import Scanner

PETS = "title: Pets\nkind: bars\nbars:\n  Cats: 3\n  Dogs & co: {color: green, value: 5}\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A project whose copy of Linework has the module and the row, and no other change."""
    page = fence(PETS) + "![Pets](pets.diagram.yaml)\n"
    site = Site(tmp_path_factory.mktemp("site"), {"index.md": page, "pets.diagram.yaml": PETS})
    code, row = Path(bars.__file__).read_text("utf-8"), '"bars": Kind(".bars", "Bars", "Bars"),'
    extended_copy(site.root, "kinds/bars.py", code, "KINDS = {", row)
    return site


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setitem(KINDS, "bars", Kind("support.bars", "Bars", "A bar for each label"))


def tool(site, name, **arguments):
    done = site.run("-m", "linework", "tool", name, json.dumps(arguments))
    assert done.returncode == 0, done.stdout
    return json.loads(done.stdout)


def problems(text):
    return [(x.severity, x.line, x.column, x.text) for x in linework.loads(text).diagnostics]


def test_a_build_draws_it_with_a_table_of_its_values(site):
    site.build()
    row = '<th scope="row">Dogs &amp; co</th><td>5</td>'
    assert site.html().count('<figure class="linework') == site.html().count(row) == 2
    assert row in site.assets("*.html")[0].read_text("utf-8")


def test_check_reports_its_mistakes_at_their_line(site):
    site.write("bad.md", "# Bad\n\n" + fence(PETS + "most: 4\n"))
    done = site.run("-m", "linework", "check")
    (site.root / "docs/bad.md").unlink()
    assert done.returncode == 1
    assert "bad.md:8:14" in done.stdout and '"Dogs & co" is too long' in done.stdout


def test_the_tools_list_read_and_edit_it(site):
    name = "new.diagram.yaml"
    tool(site, "create_diagram", drawing=name, source=PETS)
    assert name in [x["id"] for x in tool(site, "list_drawings")["drawings"]]
    read = tool(site, "get_diagram", drawing=name)
    assert list(read["boxes"]) == ["Cats", "Dogs & co"]
    edits = [{"op": "set", "target": "diagram", "values": {"bars": {"Cats": 4}}}]
    done = tool(site, "edit_diagram", drawing=name, expected_revision=read["revision"], edits=edits)
    assert 'Changed the Value of Cats: "3" to "4"' in done["changes"]
    assert (site.root / "docs" / name).read_text() == "title: Pets\nkind: bars\nbars:\n  Cats: 4\n"


def test_the_library_draws_it_and_writes_it_back_tersely(registered):
    drawing = linework.loads(PETS)
    assert drawing.diagnostics == []
    assert drawing.diagram.bars["Cats"].value == 3
    assert ">Cats<" in drawing.to_svg() and "<td>3</td>" in drawing.to_html()
    assert to_yaml(drawing.diagram) == PETS


def test_its_errors_are_located_and_name_its_own_keys(registered):
    text = "kind: bars\nbars:\n  Cats: many\n  Dogs: {valeu: 1, value: nan}\n"
    assert problems(text) == [
        ("error", 3, 3, '"value" must be a number'),
        ("error", 4, 10, 'unknown key "valeu"; did you mean "value"?'),
        ("error", 4, 27, '"value" must be a number'),
    ]
    assert problems("kind: barz\n") == [
        ("error", 1, 7, 'unknown kind "barz"; did you mean "bars"?')
    ]


def test_keys_on_the_wrong_kind_are_reported_both_ways(registered):
    [(severity, line, _, text)] = problems(PETS + "edges: [a -> b]\n")
    assert (severity, line) == ("info", 6) and 'kind: bars does not draw "edges"' in text
    assert problems("bars: {Cats: 3}\n")[-1][3].endswith("it is for kind: xy-chart or bars")


def test_the_schema_offers_its_keys_and_no_others(registered):
    validator, data = jsonschema.Draft202012Validator(json_schema()), yaml.safe_load(PETS)
    assert validator.is_valid(data)
    assert not validator.is_valid(data | {"edges": ["a -> b"]})
    assert not validator.is_valid(data | {"kind": "flowchart"})


def test_a_diff_gives_the_value_that_changed_and_marks_its_bar(registered):
    found = compare(linework.loads(PETS), linework.loads(PETS.replace("3", "4")))
    assert found.lines() == ['Changed the Value of Cats: "3" to "4"', 'Resized node "Cats"']


def test_an_edit_of_a_node_says_what_to_do_instead(registered):
    with pytest.raises(EditError, match="kind: bars has no nodes; set its keys"):
        edited(PETS, [Edit("add", "node", "a")], parse_diagram)


def test_hand_edits_that_its_source_cannot_hold_leave_it_alone(registered):
    hand = linework.loads(PETS.replace("3", "4")).scene
    assert refining.write_back(PETS, hand, linework.loads, parse_diagram).source == PETS


def test_a_mermaid_reader_gets_its_checks_at_mermaids_lines(registered):
    draft = MermaidDraft(Scanner("bars\n  Cats 3\n"))
    draft.fields |= {"kind": "bars", "bars": {"Cats": {"value": 3}}}
    draft.places["bars", "Cats"] = 7
    assert draft.finish().positions["Cats"] == (2, 3)
    draft.fields["most"] = 2
    with pytest.raises(linework.DiagramError, match=":2:3: error"):
        draft.finish()
