"""Mermaid's C4, architecture, git graph and block diagrams, as DiagramIR.

The parents of commits and the places of blocks are those of Mermaid 13: see
`tests/benchmarks/mermaid_graphs.py`.
"""

import time
from pathlib import Path

import pytest

import linework
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram
from linework.languages import LANGUAGES
from linework.languages.mermaid.reader import read_mermaid
from linework.languages.publishing import source_download
from linework.source import Options, Source

SAMPLES = Path(__file__).parent / "graph_samples"


def read(name):
    return read_mermaid((SAMPLES / f"{name}.mmd").read_text(encoding="utf-8")).diagram


def given(item):
    return item.model_dump(exclude_defaults=True)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.mmd")), ids=lambda path: path.stem)
def test_each_sample_is_drawn_cleanly_and_converts_to_the_same_picture(path):
    drawing = linework.load(path)
    assert [x.text for x in drawing.diagnostics if x.code != "mermaid.ignored"] == []
    written = to_yaml(drawing.diagram)
    assert parse_diagram(written).model_dump() == drawing.diagram.model_dump()
    assert linework.loads(written).to_svg() == drawing.to_svg()
    typed = "\ufeff" + path.read_text(encoding="utf-8").replace("\n", " \r\n\r\n")
    assert linework.loads(typed, "mermaid").scene.elements == drawing.scene.elements


@pytest.mark.parametrize(
    "body",
    [
        "block\nnodes: {a: {label: Codename, class: unseen}, b: B}",
        "git-graph\nhistory: [{commit: Codename, class: unseen}, commit]",
    ],
)
def test_a_transparent_label_is_in_neither_the_picture_nor_the_table(body):
    drawing = linework.loads(f"classes: {{unseen: {{text_color: transparent}}}}\nkind: {body}")
    assert "Codename" not in drawing.to_html() + drawing.to_excalidraw()


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.mmd")), ids=lambda path: path.stem)
def test_each_sample_has_a_source_download_that_draws_the_same(path):
    source, drawing = Source(path.read_bytes(), "mermaid"), linework.load(path)
    shown = "\n".join(x.get("text", "") for x in drawing.scene.published().elements)
    public = source_download(LANGUAGES["mermaid"], source, Options(), drawing.diagram, shown)
    assert linework.loads(public).to_svg() == drawing.to_svg() and "not ours" not in public


def test_a_c4_link_follows_its_page():
    moved = LANGUAGES["mermaid"].rewrite_paths(
        'C4Context\nSystem(a, "A", $link="a.md")', lambda path, _: f"../{path}"
    )
    assert '$link="../a.md"' in moved


def test_c4_elements_say_what_they_are():
    diagram = read("c4")
    assert {name: node.technology for name, node in diagram.nodes.items()} == {
        "reader": "Person",
        "desk": "Container: Django, 5",
        "loans": "Container: SQL",
        "mail": "External System",
    }
    assert (diagram.nodes["loans"].shape, diagram.nodes["loans"].link) == ("cylinder", "loans.md")
    assert (diagram.nodes["mail"].fill, diagram.nodes["mail"].kind) == ("#fee", "external")
    assert diagram.parents == {"host": "library", "desk": "host", "loans": "library"}
    assert (diagram.groups["host"].technology, diagram.groups["host"].description) == (
        "Debian",
        "Rented",
    )


def test_c4_relations():
    assert [given(edge) for edge in read("c4").steps] == [
        {"source": "reader", "target": "desk", "label": "Renews", "technology": "HTTPS",
         "number": "1", "stroke": "red"},
        {"source": "desk", "target": "loans", "label": "Updates", "number": "2",
         "toward": ["right"]},
        {"source": "mail", "target": "reader", "label": "Reminds", "number": "3"},
        {"source": "desk", "target": "mail", "label": "Talks", "number": "4", "tail": "arrow"},
    ]  # fmt: skip


def test_a_c4_element_and_boundary_may_share_an_alias():
    source = 'C4Context\nBoundary(a, "Frame") {\nSystem(a, "Box")\n}\nSystem(b, "B")\nRel(b, a, "")'
    diagram = read_mermaid(source).diagram
    assert (diagram.nodes[diagram.steps[0].target].label, diagram.groups["a"].label) == (
        "Box",
        "Frame",
    )


def test_c4_beta():
    diagram = read("c4-beta")
    assert given(diagram.nodes["db"]) == {
        "label": "Loans", "technology": "Container: SQL", "color": "teal", "shape": "cylinder",
    }  # fmt: skip
    assert diagram.groups["host"].label == "Host \N{MULTIPLICATION SIGN}2..4"
    assert [(x.source, x.number, x.line) for x in diagram.steps] == [
        ("reader", "1", None), ("desk", "2", "dashed"), ("desk", "2", None), ("mail", "3", None),
    ]  # fmt: skip


def test_architecture():
    diagram = read("architecture")
    assert given(diagram.nodes["api"]) == {
        "label": "Orders API",
        "icon": "aws/lambda",
        "icon_position": "top",
    }
    assert diagram.nodes["old"].icon == "box"
    assert [(x.source, x.target, x.toward, x.tail, x.head) for x in diagram.steps] == [
        ("users", "api", ["right"], None, None),
        ("api", "fork", ["right"], None, "none"),
        ("fork", "db", ["up", "right"], None, None),
        ("fork", "old", ["down", "right"], None, None),
        ("shop", "log", ["down"], "arrow", None),
        ("db", "old", ["down"], None, None),
    ]


def test_junctions_join_the_group_that_all_their_lines_are_in():
    items = "group g\nservice a in g\nservice b in g\nservice c\njunction i\njunction j\njunction k"
    edges = "a:R -- L:i\ni:R -- L:j\nj:R -- L:b\nb:B -- T:k\nk:B -- T:c"
    assert read_mermaid(f"architecture\n{items}\n{edges}").diagram.groups["g"].nodes == [*"abij"]


def test_git_graph():
    diagram = read("git")
    assert diagram.lanes == ["fix/login", "trunk", "next"]
    assert [(x.name, x.branch, x.parents, x.copied) for x in diagram.history.commits.values()] == [
        ("A", "trunk", (), None),
        ("B", "next", ("A",), None),
        ("Mend the form", "fix/login", ("B",), None),
        ("M", "trunk", ("A", "B"), None),
        ("commit 2 of fix/login", "fix/login", ("Mend the form",), "M"),
        ("B (2)", "next", ("B",), None),
    ]
    assert diagram.commands[0].tags == ["v1", "first"] and diagram.commands[2].mark == "revert"
    assert diagram.branches["fix/login"].color == "#c00"


def test_git_graph_settings_hide_words_but_keep_the_history():
    settings = "%%{init: {'gitGraph': {'showCommitLabel': false, 'showBranches': false}}}%%"
    source = (
        'gitGraph\ncommit id:"A"\nbranch b\ncommit id:"B"\ncheckout main\ncherry-pick id:"B" tag:""'
    )
    drawing = linework.loads(f"{settings}\n{source}", "mermaid")
    assert drawing.diagnostics == [] and len(drawing.diagram.history.commits) == 3
    assert not any(element["type"] == "text" for element in drawing.scene.elements)


def test_block():
    diagram = read("block")
    assert diagram.rows == [["web", "web", "web"], ["api", "go", "data", "data"], [".", ".", "log"]]
    assert diagram.groups["data"].rows == [["db"], ["files"]]
    assert (diagram.nodes["go"].arrow, diagram.nodes["web"].label) == (["left", "right"], "Shop")
    assert [(x.source, x.target, x.label) for x in diagram.steps] == [
        ("web", "api", "calls"), ("data", "log", ""),
    ]  # fmt: skip
    assert (diagram.nodes["log"].classes, diagram.groups["data"].fill) == (["old"], "#eef")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('C4Context\nSystem(api, "A")\nRel(api, aip, "x")', 'no element or boundary "aip"'),
        ('C4Context\n\nSytem(a, "A")', 'did you mean "System"?'),
        ('C4Context\n\nSystem(a, "A"', "expected an argument"),
        ('C4Context\n\nBoundary(a, "A") {\nSystem(b, "B")', 'has no "}"'),
        ('C4Context\nSystem(a, "A")\n}', "no boundary to close"),
        ('C4Context\nSystem(a, "A")\nRel(a)', '"to" is missing'),
        ('c4-beta\nperson a "A"\nperson a "B"', "already in use"),
        ("architecture-beta\nservice a\na:R --> L:b", 'no service "b"'),
        ("architecture-beta\nservice a\na --> a", "a:R --> L:b"),
        ("architecture-beta\ngroup api\nservice a in apj", 'did you mean "api"?'),
        ("architecture-beta\nservice a\ngroup g in g", "inside itself"),
        ("architecture-beta\nservice a\na{group}:R -- L:a", "is in no group"),
        ("gitGraph\ncommit\nmerge dev", 'no branch "dev"'),
        ("gitGraph\ncommit\ncommit type: BOLD", "type: HIGHLIGHT"),
        ("gitGraph\ncommit\ncherry-pick", 'needs the "id"'),
        ('gitGraph\ncommit\ncommit parent: "a"', 'takes no "parent"'),
        ("block\na\nblock:g\nb", 'has no "end"'),
        ("block\na\nend", "no block to close"),
        ('block\na\nb<["x"]>(sideways)', "an arrow points"),
        ("block\na\nb:999999999999", "more than 20,000 cells"),
    ],
)
def test_a_mistake_is_reported_at_its_line(source, message):
    [found] = linework.loads(source, "mermaid").diagnostics
    assert (found.severity, found.line) == ("error", 3)
    assert message in found.text


@pytest.mark.parametrize(
    "header", ["C4Context", "c4-beta", "architecture-beta", "gitGraph", "block"]
)
def test_long_broken_statements_are_refused_quickly(header):
    start = time.process_time()
    for piece in "System(a, ", 'commit "', "service a[", "a<[", "block\n", 'person a "" ', "a-":
        assert not linework.loads(f"{header}\n{piece * 20_000}]", "mermaid").ok
    assert time.process_time() - start < 10


def test_boundaries_run_across_the_page_where_only_that_fits():
    lines = ["C4Component"]
    for area in "ab":
        about = '"TypeScript", "Keeps the records of one department"'
        parts = (f'Component({area}{n}, "RecordKeeper{area}{n}", {about})' for n in range(4))
        lines += [f'Boundary({area}, "Area {area}") {{', *parts, "}"]
    for ends in "b0, b1", "b2, b3", "a0, b0", "a1, b1", "a2, b2", "a3, b3":
        lines.append(f'Rel({ends}, "Provides background records")')
    assert linework.loads("\n".join(lines), "mermaid").diagnostics == []
