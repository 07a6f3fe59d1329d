"""What holds for Mermaid of every type."""

import random
from pathlib import Path

import pytest

import linework
from linework.diagnostics import DiagramError, Unsupported
from linework.ir import parse_document
from linework.ir.writer import to_yaml
from linework.kinds.reader import read_diagram
from linework.languages.mermaid.reader import read_mermaid

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.mmd"))
PIECES = [
    *"[](){}<>|\"'`:;,&#%@~*-=.\\/\n\t \0😀",
    "-->",
    "end\n",
    "%%{",
    ":::",
    "subgraph ",
    "[*]",
]


def errors(text):
    with pytest.raises(DiagramError) as raised:
        read_mermaid(text)
    return raised.value.diagnostics


def test_front_matter_of_bare_words_is_passed_over_as_in_mermaid():
    reading = read_mermaid("---\nMermaid Graph\n---\nstateDiagram-v2\n  a --> b\n")
    assert [*reading.diagram.nodes] == ["a", "b"]
    assert [(x.code, x.line) for x in reading.diagnostics] == [("mermaid.ignored", 2)]


def test_front_matter_directives_and_comments():
    reading = read_mermaid(
        "---\ntitle: 'It''s: here'\nconfig:\n  look: handDrawn\n---\n"
        "%%{\n  init: {'flowchart': {'curve': 'basis'}}\n}%%\n"
        "%% id: checkout\ngraph TD\n  %% scene: by hand.excalidraw\n  accTitle: Short\n"
        "  accDescr {\n  Two\n  lines\n  }\n  a --> b %% why\n"
    )
    diagram = reading.diagram
    assert (diagram.title, diagram.style) == ("It's: here", "sketch")
    assert (diagram.id, diagram.scene) == ("checkout", "by hand.excalidraw")
    assert diagram.description == "Short. Two lines"
    assert reading.positions == {
        "(id)": (9, 1), "(scene)": (11, 3), "a": (17, 3), "a -> b": (17, 5), "b": (17, 9)
    }  # fmt: skip
    assert [found.line for found in reading.diagnostics] == [6]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("---\ntitle: >\n  Two\n  lines\n---\ngraph TD\na", "Two lines"),
        ("---\ntitle: Mine # not this\nconfig:\n  title: Nor this\n---\ngraph TD\na", "Mine"),
        ("---\ntitle: Step 1: go\n---\ngraph TD\na", "Step 1: go"),
        ("sequenceDiagram\nTitle: Mine\nTitle->>b: x", "Mine"),
        ("timeline\nTitle Mine\n2020", "Mine"),
        ("stateDiagram\nTitle: The first screen", ""),
    ],
)
def test_titles(text, title):
    assert read_mermaid(text).diagram.title == title


@pytest.mark.parametrize(
    ("data", "label"),
    [
        ("\n  shape: hex\n  label: Hello, world\n", "Hello, world"),
        ("\n  shape: hex\n  label: |\n    two\n    lines\n", "two\nlines"),
        ('\n  shape: hex,\n  label: "two\n  lines"\n', "two\nlines"),
        (" shape: hex, label: 'say \"hi\"' ", 'say "hi"'),
    ],
)
def test_a_node_s_properties_are_yaml(data, label):
    reading = read_mermaid(f"graph TD\na@{{{data}}}")
    node = reading.diagram.nodes["a"]
    assert (node.shape, node.label, reading.diagnostics) == ("hexagon", label, [])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("---\n\ntitle: Bug #12\n---\ngraph TD\na", 3, '"Bug #12"'),
        ("graph TD\na@{ label: read, write }", 2, '"read, write"'),
        ("graph TD\n%%{init: {'a': [}}%%\na", 2, "directive"),
    ],
)
def test_what_yaml_loses_is_reported(text, line, words):
    [found] = read_mermaid(text).diagnostics
    assert (found.severity, found.line) == ("info", line) and words in found.text


def test_swimlanes_are_a_flowchart_s_outer_subgraphs():
    text = "swimlane-beta LR\nsubgraph a\nsubgraph b\nx\nend\nend\nsubgraph c\ny\nend\nx --> y"
    kinds = {name: group.kind for name, group in read_mermaid(text).diagram.groups.items()}
    assert kinds == {"a": "lane", "b": "container", "c": "lane"}


def test_a_direction_in_small_letters_is_no_node():
    diagram = read_mermaid("graph lr\na").diagram
    assert (diagram.direction, [*diagram.nodes]) == ("right", ["a"])


def test_a_shaped_branch_may_have_an_id_of_several_words():
    nodes = read_mermaid("mindmap\n My root((Plan))\n  Read a[0]").diagram.nodes
    assert [node.label or name for name, node in nodes.items()] == ["Plan", "Read a[0]"]


@pytest.mark.parametrize(
    "header",
    [
        "radar-beta",
        "treemap title Pets",
        "kanban",
        "eventmodeling",
        "railroad-peg-beta",
        "wardley",
        "treeView",
        "nextYearDiagram LR",
        "graph-v9",
    ],
)
def test_other_types_are_left_to_mermaid(header):
    with pytest.raises(Unsupported) as raised:
        read_mermaid(f"%% a comment\n{header}\n")
    [found] = raised.value.diagnostics
    assert (found.severity, found.line) == ("info", 2)


def test_a_mistyped_type_is_left_alone_with_a_warning():
    with pytest.raises(Unsupported) as raised:
        read_mermaid("flowchat TD\na")
    [found] = raised.value.diagnostics
    assert (found.severity, found.hint) == ("warning", 'did you mean "flowchart"?')


@pytest.mark.parametrize(
    "header",
    ["graph TD", "swimlane-beta", "sequenceDiagram", "stateDiagram", "classDiagram", "erDiagram",
     "mindmap", "timeline\ntitle Soon", "sequenceDiagram\nloop never\nend"],
)  # fmt: skip
def test_a_diagram_may_have_nothing_in_it(header):
    drawing = linework.loads(f"{header}\n%% to come", "mermaid")
    assert [(d.code, d.severity) for d in drawing.diagnostics] == [("mermaid.empty", "info")]
    assert drawing.to_svg() and drawing.to_png() and drawing.to_html() and drawing.to_excalidraw()


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("", (1, 1), "no type"),
        ("a[Start] --> b", (1, 1), "no type"),
        ("---\na: 1\n\tb: 2\n---\ngraph TD\na", (3, 1), "tab"),
        ("graph TD\n a -> b", (2, 4), "a link"),
        ("graph TD\n a -->", (2, 7), "a node"),
        ("graph TD\n a[f(x)]", (2, 5), "double quotes"),
        ("graph TD\n a[open --> b\n b[x]", (2, 3), "never closed"),
        ("graph TD\n subgraph s\n a", (2, 2), 'no "end"'),
        ("graph TD\n a\n end", (3, 2), "no subgraph"),
        ("sequenceDiagram\n a->>b hello", (2, 13), '":"'),
        ("sequenceDiagram\n loop x\n a->>b: y", (2, 2), 'no "end"'),
        ("sequenceDiagram\n a->>b: y\n else", (3, 2), '"alt"'),
        ("stateDiagram\n a -> b", (2, 4), "a state"),
        ("stateDiagram\n note left of a\n text", (2, 2), "end note"),
        ("classDiagram\n class A {\n +x", (2, 10), "never closed"),
        ("erDiagram\n A ||--o{ B", (2, 12), "a label"),
        ("erDiagram\n A {\n int\n }", (3, 2), "a type and a name"),
        ("mindmap\n a\n b", (3, 2), "one root"),
        ("timeline\n : event", (2, 2), "no period"),
    ],
)
def test_a_mistake_has_a_place_and_a_cause(text, place, words):
    [found] = errors(text)
    assert (found.line, found.column) == place
    assert words in found.text


def test_mistakes_are_reported_together():
    assert [e.line for e in errors("graph TD\nsubgraph s\na -> b\nc --> d\ne[(]")] == [2, 3, 5]


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("graph TD\n" + "\n".join(f"n{i}" for i in range(5001)), "nodes"),
        ("graph TD\n" + " & ".join("a" * 101) + " --> " + " & ".join("b" * 101), "edges"),
        ("graph TD\n" + "subgraph a b\n" * 33, "nesting"),
        ("sequenceDiagram\n" + "loop\n" * 33, "nesting"),
        ("mindmap\n" + "".join(" " * i + "a\n" for i in range(40)), "nesting"),
        ("graph TD\n" + "é" * 1_000_001, "bytes"),
    ],
    ids=lambda value: value[:8],
)
def test_limits(text, what):
    [found] = errors(text)
    assert found.code == "limit.exceeded"
    assert what in found.message


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_file_as_windows_saves_it(path):
    text = path.read_text(encoding="utf-8")
    assert read_mermaid("\ufeff" + text.replace("\n", " \r\n")) == read_mermaid(text)


def mutate(text, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(text)), rng.randrange(len(text))
        added = rng.choice(["", rng.choice(PIECES), text[other : other + rng.randint(1, 30)]])
        text = text[:at] + added + text[at + rng.choice([0, 0, 1, 8]) :]
    return text


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_mutations_give_sound_diagrams_or_located_errors(path):
    rng, original = random.Random(path.stem), path.read_text(encoding="utf-8")
    for text in [original, *(mutate(original, rng) for _ in range(200))]:
        try:
            reading = read_mermaid(text)
        except DiagramError as error:
            found = error.diagnostics
            assert found
        else:
            found = reading.diagnostics
            if any(each.code == "mermaid.empty" for each in found):
                continue
            # The reader of DiagramIR checks every reference.
            again = read_diagram(parse_document(to_yaml(reading.diagram))).diagram
            assert again.model_dump_json() == reading.diagram.model_dump_json(), text
        lines = text.split("\n")
        assert all(1 <= each.column <= len(lines[each.line - 1]) + 1 for each in found), text
