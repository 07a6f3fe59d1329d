import json
import random

import pytest

import linework
from linework.diagnostics import DiagramError
from linework.ir import parse_document
from linework.kinds.reader import read_diagram
from linework.kinds.sequence.model import Activate, Frame, StepNote


def read(text):
    return read_diagram(parse_document(text)).diagram


def problems(text):
    with pytest.raises(DiagramError) as raised:
        read(text)
    return [(d.line, d.column, d.code, d.text) for d in raised.value.diagnostics]


def test_edges_declare_their_ends_in_source_order():
    diagram = read("edges:\n- b -> a: go\n- a <-> c\n- c -- d\n- e <- d\n- e -> f -> g")
    assert list(diagram.nodes) == list("bacdefg")
    assert list(diagram.edges) == ["b -> a: go", "a -> c", "c -> d", "d -> e", "e -> f", "f -> g"]
    assert diagram.edges["a -> c"].tail == "arrow"
    assert diagram.edges["c -> d"].head == "none"


def test_an_edge_and_its_label_as_one_string():
    assert (
        read(json.dumps({"edges": ["a -> b: ask -> reply"]})).edges["a -> b: ask -> reply"].target
        == "b"
    )
    assert list(
        read(json.dumps({"nodes": {"a": "A", "b: c": "B"}, "edges": ["a -> b: c"]})).nodes
    ) == ["a", "b: c"]


def test_parallel_edges_get_ids_of_their_own():
    assert list(read("edges: [a -> b, a -> b]").edges) == ["a -> b", "a -> b (2)"]


@pytest.mark.parametrize("typed", ["no", "on", "null", "1.10", "2026-01-01", "0x1F", "~", "12:30"])
def test_scalars_stay_as_typed(typed):
    diagram = read(f"nodes:\n  {typed}: {typed}")
    assert diagram.nodes[typed].label == typed


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("a -> b: retry #2", 'a -> b: "retry #2"'),
        ("a -> b: !ok", 'a -> b: "!ok"'),
        ("a -> b: {color: #f00}", '{color: "#f00"}'),
        ("a -> b: {label: read, write}", '{label: "read, write"}'),
        ("a -> b:label", 'a -> b: "label"'),
        ("a -> b: [async] call", 'a -> b: "[async] call"'),
        ("a -> b: [async]", 'a -> b: "[async]"'),
        ("a -> b: {id}", 'a -> b: "{id}"'),
        ("a -> b: *all", 'a -> b: "*all"'),
        ("a -> b: &more text", 'a -> b: "&more text"'),
        ("a -> b: note: this", 'a -> b: "note: this"'),
        ("a -> b: @user", 'a -> b: "@user"'),
    ],
)
def test_yaml_eats_no_label_silently(written, advice):
    [(line, _, code, text)] = problems(f"title: T\nedges:\n  - {written}\n  - b -> c\n")
    assert (line, code) == (3, "yaml.needs_quotes")
    assert advice in text


def test_a_glob_in_a_list_is_told_to_take_quotes_of_its_own():
    [found] = linework.loads("nodes: [a, b]\nhide: [* -> b, a, *-old]\n").diagnostics[:1]
    assert found.hint == 'write hide: ["* -> b", a, "*-old"]'


def test_a_colour_taken_for_a_comment():
    [(line, column, _, text)] = problems("nodes:\n  a:\n    color: #f00\n")
    assert (line, column) == (3, 12)
    assert 'color: "#f00"' in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```yaml\nnodes: [a]\n```", "a Markdown fence"),
        ("title:\xa0T\nnodes: [a]", "a special space"),
        ("nodes:\n<<<<<<< HEAD\n  a: A\n=======\n", "a git conflict marker"),
    ],
)
def test_pasted_strays_are_named(text, cause):
    assert problems(text)[0][3].startswith(cause)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('// why\n{"edges": ["a -> b"]}', (1, 1)),
        ('{\n  // why\n  "edges": ["a -> b"]\n}', (2, 3)),
        ('{"title": "T", // why\n "edges": ["a -> b"]}', (1, 16)),
        ('{"edges": [\n  //why\n  "a -> b"]}', (2, 3)),
        ('{"edges": [\n  "a -> b", // why\n  "b -> c"]}', (2, 13)),
    ],
)
def test_a_comment_with_slashes_is_named_and_never_drawn(text, place):
    assert problems(text) == [(*place, "yaml.syntax", 'a comment with "//"; start it with "#"')]


@pytest.mark.parametrize("label", ['"a \\" // b"', "'a // b'", "https://a.example", "a # b // c\n"])
def test_slashes_in_a_text_are_no_comment(label):
    assert [*read(f'{{"nodes": {{"a": {label}}}}}').nodes] == ["a"]


def test_real_comments_are_comments():
    diagram = read("#top\ndirection: down #why\nedges: #list\n  - a -> b: go  # because\n")
    assert diagram.edges["a -> b: go"].label == "go"


def test_all_problems_come_together_in_source_order():
    found = problems(
        "nodes:\n  api: {kind: databse}\n  api: Again\n  web: {lable: W}\n"
        "edges:\n  - web -> apii\n  - web->api\n  - web -> api: @x\n"
    )
    assert [(line, code) for line, _, code, _ in found] == [
        (2, "ir.invalid_value"),
        (3, "yaml.duplicate_key"),
        (4, "ir.unknown_key"),
        (6, "reference.unknown_node"),
        (7, "ir.invalid_edge"),
        (8, "yaml.needs_quotes"),
    ]
    assert found[0][3].endswith('did you mean "database"?')
    assert found[3][1:] == (5, "reference.unknown_node", 'no node "apii"; did you mean "api"?')


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "ir.empty"),
        ("title: Only", "ir.empty"),
        ("just words", "ir.empty"),
        ("nodes: [a]\ngroups: {g: [a], h: [a]}", "reference.two_groups"),
        ("groups: {g: [h], h: [g]}", "reference.group_cycle"),
        ("nodes: [a]\ngroups: {a: []}", "reference.duplicate_id"),
        ("nodes: [a]\nnotes: [{text: x, target: b}]", "reference.unknown_target"),
        ("edges: [{loop: x, edges: [a -> b]}]", "ir.invalid_edge"),
        ("kind: sequence\nedges: [{else: x, edges: [a -> b]}]", "ir.invalid_edge"),
        ("nodes:\n\ta: b", "yaml.syntax"),
        ("nodes: [a]\n---\nnodes: [b]", "yaml.syntax"),
        ("nodes: {a: {position: [1, nan]}}", "ir.invalid_value"),
    ],
)
def test_refusals(text, code):
    assert [found[2] for found in problems(text)] == [code]


@pytest.mark.parametrize(
    "text",
    [
        "nodes: " + "[" * 100_000,
        "a: &a0 [x, x, x, x, x, x, x, x]\n"
        + "".join(f"k{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 12)),
        "nodes: [" + ", ".join(f"n{n}" for n in range(5001)) + "]",
        "edges:\n" + "- a -> b\n" * 10_001,
        "groups:\n" + "".join(f"  g{n}: [g{n + 1}]\n" for n in range(34)),
        "title: " + "x" * 2_000_001,
    ],
    ids=["depth", "aliases", "nodes", "edges", "groups", "bytes"],
)
def test_limits(text):
    assert [found[2] for found in problems(text)] == ["limit.exceeded"]


def test_letter_case_and_line_ends_change_nothing():
    clean = "direction: right\nnodes:\n  a: {kind: database}\n"
    assert read("Direction: LR\r\n\r\nNodes:\r\n  a: {Kind: Database}\r\n") == read(clean)


def test_json_as_programs_write_it():
    data = {"nodes": {"a": {"label": "ok 😀", "icon": None, "layer": 2}}, "numbered": True}
    diagram = read(json.dumps(data, indent="\t"))
    assert (diagram.nodes["a"].label, diagram.nodes["a"].layer) == ("ok 😀", 2)


def test_anchors_share_a_look():
    diagram = read("nodes:\n  a: &hot {color: red}\n  b: {<<: *hot, label: B}")
    assert (diagram.nodes["b"].color, diagram.nodes["b"].label) == ("red", "B")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**bold** and `code`<br>[docs](a.md)", "bold and code\ndocs"),
        ("f(*args, **kwargs) **/*.py List<T> a[i](x)", None),
    ],
)
def test_a_label_keeps_its_markup_and_an_edge_is_named_by_its_words(typed, shown):
    diagram = read(json.dumps({"nodes": {"a": typed}, "edges": [{"a -> a": typed}]}))
    assert diagram.nodes["a"].label == typed
    assert list(diagram.edges) == [f"a -> a: {shown or typed}"]


def test_a_list_holds_what_the_kind_needs():
    assert read("kind: class\nnodes: {A: [x, f()]}").nodes["A"].members == ["x", "f()"]
    assert read("kind: timeline\nnodes: {2020: [x]}").nodes["2020"].events == ["x"]
    text = 'kind: er-diagram\nnodes:\n  A:\n    - id big int PK, FK "the key"\n    - name: text'
    first, second = read(text).nodes["A"].attributes
    assert (first.type, first.keys, first.comment) == ("big int", ["PK", "FK"], "the key")
    assert (second.name, second.type) == ("name", "text")


def test_a_mind_map_may_repeat_its_words():
    diagram = read("kind: mind-map\nnodes:\n  Root:\n    - A: [Cost]\n    - B: [Cost]")
    assert list(diagram.edges) == ["Root -> A", "A -> Cost", "Root -> B", "B -> B/Cost"]
    assert diagram.nodes["B/Cost"].label == "Cost"


def test_sequence_steps():
    diagram = read(
        "kind: sequence\nedges:\n- a -> b\n- activate: b\n- alt: ok\n  edges: [b -> a]\n"
        "- else: [b -> c]\n- {note: hi, left_of: a}"
    )
    _, activate, first, second, remark = diagram.steps
    assert activate == Activate(activate="b")
    assert isinstance(first, Frame) and (first.label, second.frame) == ("ok", "else")
    assert remark == StepNote(note="hi", over=["a"], side="left")
    assert list(diagram.edges) == ["a -> b", "b -> a", "b -> c"]


SEEDS = [
    "title: T\nkind: sequence\nnodes:\n  a: {label: A, kind: user, size: [90, 40]}\n  b: B\n"
    "groups:\n  g: {nodes: [a, b]}\nedges:\n  - a -> b: {label: x, via: [[1, 2]]}\n"
    "  - loop: y\n    edges:\n      - {from: b, to: a}\n  - note: n\n    over: [a]\n"
    "notes:\n  - {text: t, target: a}\nlegend: true\nclasses: {c: red}\n",
    "kind: er-diagram\nnodes:\n  A: [id int PK, {x: y}]\n  B:\nedges: {A -> B: has}\n",
    "kind: mind-map\nnodes:\n  R:\n    - A: [x, y]\n    - B: {branches: [z]}\nlegend: [read]\n",
]
SCRAPS = [*"{}[]:,-#&*!|>'\"?\n\t ", " -> ", "null", ": ", "- ", "{a: b}", "[[]]", "\n  ", "&q "]


@pytest.mark.parametrize("seed", range(6))
def test_mutations_give_a_diagram_or_located_diagnostics(seed):
    rng = random.Random(seed)
    for _ in range(400):
        text = rng.choice(SEEDS)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(SCRAPS) + text[at + rng.choice((0, 0, 1, 6)) :]
        try:
            diagram = read(text)
            known = {*diagram.nodes, *diagram.groups}
            assert all({x.source, x.target} <= known for x in diagram.edges.values()), text
        except DiagramError as error:
            assert error.diagnostics
            assert all(1 <= d.line <= text.count("\n") + 1 for d in error.diagnostics), text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("flowchart LR\n  A --> B", '"mermaid" fence'),
        ("graph -> b\nb -> c", 'under "edges:"'),
    ],
)
def test_a_newcomers_mistake_is_named(text, words):
    with pytest.raises(DiagramError, match=words):
        read(text)


def test_an_arrow_with_one_end_is_not_advised_again():
    with pytest.raises(DiagramError, match=r"write a -> b$"):
        read("edges:\n  - x ->\n")


def test_a_block_of_text_does_not_end_in_an_empty_line():
    diagram = read(
        "nodes:\n  a: |\n    two\n    lines\nedges:\n  - a -> a: >\n      go\n      on\n"
    )
    assert diagram.nodes["a"].label == "two\nlines"
    assert list(diagram.edges) == ["a -> a: go on"]


def test_the_words_of_other_languages_lead_to_ours():
    found = problems("type: flowchart\nnodes: {a: {kind: db}}\nedges: [{source: a, to: a}]")
    hints = [text.partition("; ")[2] for *_, text in found if "unknown" in text]
    assert hints == [f'did you mean "{word}"?' for word in ("kind", "database", "from")]
