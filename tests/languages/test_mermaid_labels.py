"""Mermaid's labels become styled text, and no word of them is changed."""

import random
import time

import pytest

import linework
from linework.ir.markup import parse, plain
from linework.languages.mermaid.reader import read_mermaid


def node(label):
    return read_mermaid(f'flowchart LR\na["{label}"]').diagram.nodes["a"]


def message(text):
    return read_mermaid(f"sequenceDiagram\nA->>B: {text}").diagram.steps[0].label


@pytest.mark.parametrize(
    ("written", "markup"),
    [
        ("2<sup>32</sup> ids", "2<sup>32</sup> ids"),
        ("10<sup>-3</sup> s, log<sub>2</sub>", "10<sup>-3</sup> s, log<sub>2</sub>"),
        ("<s>v1</s> <U>v2</U> <code>v3</code>", "~~v1~~ <u>v2</u> `v3`"),
        ("<ol start=3><li>wash<li>dry<ul><li>well</ul></ol>", "3. wash\n4. dry\n  - well"),
        ("<b>Invoice</b><hr><align=left>a<br>b</align>", "**Invoice**\n---\na\nb"),
        ("<b>Ledger</>", "**Ledger**"),
        ("<b>Ledger<b> rest", "**Ledger** rest"),
        ("<b>Ledger", "**Ledger**"),
        ("x</b>y</br>z", "xy\nz"),
        ("if:<br/>&nbsp;&nbsp;run()<br/>\xa0\xa0stop()", "if:\n  run()\n  stop()"),
        ("&nbsp;&nbsp;wide&nbsp;&nbsp;<br>text", "wide\ntext"),
        ("<pre>a\n  b</pre>", "`a`\n  `b`"),
        ("a<br>\n  b\n  <br>c<br><br>d", "a\nb\nc\n\nd"),
        ("<span style='font-weight:700; font-style:italic'>a</span>", "***a***"),
        ("<font color=red>a</font>", '<span style="color:red">a</span>'),
        ("a <small>b</small>", 'a <span style="font-size:82%">b</span>'),
        ("<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a b\nc"),
        ("a<span style='display:none'>b<br><b>c</b></span> d<!-- e -->", "a d"),
        ("a <span style='color:#0000'>b</span><div hidden>c</div>", "a"),
        ("`- one\n    - two\n      - three`", "- one\n- two\n  - three"),
        (r"Saved in\nC:\Users\new", "Saved in\nC:\\Users\\new"),
        ("**Bold** text", "**Bold** text"),
        ("`**a *b***, __c__, ~~d~~, [e](f.md)`", "<b>a </b><b><i>b</i></b>, <b>c</b>, <s>d</s>, e"),
        ("`Do:\n  - one\n    - two\n  - three`", "Do:\n- one\n  - two\n- three"),
        ("`Head\n  ---\n  \\*body\\*`", "Head\n---\n<plain>*body*</plain>"),
    ],
)  # fmt: skip
def test_markup_becomes_styles(written, markup):
    assert parse(node(written).label) == parse(markup)


def test_alignment():
    assert node("<div style='text-align:left'>a<br>b</div>").align == "left"
    assert node("<p align=right>a</p>").align == node("<align=right>a").align == "right"


AS_TYPED = [
    "add peer <key> at <IP>/32", "GET /orders/<code>?sort=<label>", "if a<b and c>d",
    "DROP <table>, copy <source> to <output>", "wrap in <div> or <span>", "use <b> or <i>",
    "List<B>, Map<K, V>", "<id>7</id>", "</> Code", "a<b>c", r"open C:\new\notes.txt",
    r"\\host\new", r"src\net\main.c", r"split on '\n'", r"$$a \neq b<i>$$", r"\d+\.\t", "a*b*c",
    "**/*.py and src/**", "f(*args, **kwargs)", "2**3 + 4**5", "__init__ and _a_", "`x` *y*",
    "[a](b.md)", "{++x++}", "~~a~~", "?a=1&copy=2", "<plain>x</plain>",
]  # fmt: skip


@pytest.mark.parametrize("text", AS_TYPED)
def test_what_is_not_surely_markup_is_shown_as_typed(text):
    assert plain(node(text).label) == plain(message(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        r'split on "\n"',
        r"a\nb",
        '"quoted"',
        "**a**",
        "<div>a</div>",
        "fa:fa-car",
        "a </b>",
        "x <a href=y> z",
        "<img src=x>",
    ],
)
def test_a_message_is_not_html(text):
    assert plain(message(text)) == text


def test_a_code_that_names_no_character_stays():
    assert node("see #1; &notes; #hearts;#x41;").label == "see #1; &notes; ♥A"


def test_doubled_quotes_and_borders():
    diagram = read_mermaid('graph LR\nsubgraph G[""Title""]\na[|borders:lt|Text]\nend').diagram
    assert (diagram.groups["G"].label, diagram.nodes["a"].label) == ("Title", "Text")


def test_states_are_markdown_but_a_name_keeps_its_underscores():
    diagram = read_mermaid('stateDiagram\na --> b: _go_ __init__ "x" #lt;').diagram
    assert diagram.steps[0].label == '*go* __init__ "x" <'


@pytest.mark.parametrize("words", ["/moai:fix", ".env", "docs/", "a,"])
def test_a_markdown_string_makes_a_path_bold_and_a_plain_label_does_not(words):
    assert parse(node(f"`run **{words}** now`").label) == parse(f"run <b>{words}</b> now")
    assert plain(node(f"**{words}**").label) == f"**{words}**"


def test_a_state_makes_a_path_bold_and_keeps_a_glob():
    text = "stateDiagram\na --> b: **/moai:fix**\nb --> c: **/*.py and **/test/**"
    first, second = read_mermaid(text).diagram.steps
    assert parse(first.label) == parse("<b>/moai:fix</b>")
    assert plain(second.label) == "**/*.py and **/test/**"


def test_a_state_s_note_may_hold_a_list():
    text = "stateDiagram\nnote left of a\n  - one\n  - two\nend note"
    assert plain(read_mermaid(text).diagram.notes[0].text) == "• one\n• two"


def test_an_id_that_is_shown_is_not_markup():
    assert plain(read_mermaid("graph LR\n*a*").diagram.nodes["*a*"].label) == "*a*"


@pytest.mark.parametrize("piece", ["<b>", "<b a=", "**a ", "_a ", "<!--", "$$a$", "[a](", "</b>"])
def test_a_long_label_is_read_in_linear_time(piece):
    before = time.process_time()
    node(f"`{piece * 20_000}`")
    assert time.process_time() - before < 5


PLACES = {
    "flowchart": 'flowchart LR\nsubgraph g["{}"]\na["{}"] -->|"{}"| b("{}")\nend',
    "swimlanes": 'swimlane-beta\nsubgraph g["{}"]\na["{}"] -- "{}" --> b\nend',
    "sequence": "sequenceDiagram\nactor A as {}\nloop {}\nA->>B: {}\nend\nNote over A: {}",
    "state": 'stateDiagram-v2\nstate "{}" as a\na --> b: {}\nb: {}\nnote left of a: {}',
    "class": 'classDiagram\nclass A["{}"]\nA : {}\nA --> B: {}\nnote "{}"',
    "er": 'erDiagram\nA["{}"] {{\nint n "{}"\n}}\nA ||--o{{ B: "{}"',
    "mindmap": 'mindmap\n r["{}"]\n  a("{}")\n  {}',
    "c4": 'C4Context\nBoundary(g, "{}") {{\nSystem(a, "{}", "{}")\n}}\nRel(a, a, "{}")',
    "c4-beta": 'c4-beta\ncontainer a "{}" "{}" "{}"\na --> a : "{}"',
    "architecture": 'architecture\ngroup g["{}"]\nservice a(disk)["{}"] in g\na:R -["{}"]- B:a',
    "block": 'block\nblock:g["{}"]\na["{}"] b<["{}"]>(x)\nend\na -- "{}" --> b',
    "git": 'gitGraph\ncommit id: "{}" tag: "{}"\ncommit "{}"',
    "timeline": "timeline\nsection {}\n{} : {} : {}",
    "gantt": "gantt\nsection {}\n{} : 2025-01-01, 2d\n{} : vert, 2025-01-02, 0d",
    "pie": 'pie\n"{}" : 1\n"{}" : 2',
    "xychart": 'xychart\nx-axis "{}" ["{}"]\ny-axis "{}"\nbar "{}" [1]',
    "quadrant": 'quadrantChart\nx-axis "{}" --> "{}"\nquadrant-1 {}\n"{}": [0.2, 0.2]',
    "journey": "journey\nsection {}\n{}: 3: {}",
    "sankey": 'sankey\n"{}","{}",1',
}
WORDS = [
    *((word, word) for word in (
        "go", "to", "box", "naïve", "订单", "a<b", "c>d", "<key>", "List<T>", "a*b", "*.py", "x_y",
        "__all__", "2**8", "R&D", "50%", "a|b", r"D:\new\file", r"\t", "x=1", "it's", "a--b", "#7",
    )),
    ("<b>bold</b>", "bold"), ("<i>it</i>", "it"), ("x<sup>k</sup>", "xk"), ("a<br>b", "ab"),
    ("#quot;", '"'), ("#35;", "#"), ("&lt;u&gt;", "<u>"), ("<code>f</code>", "f"),
]  # fmt: skip


@pytest.mark.parametrize("kind", PLACES)
def test_every_character_of_a_random_label_is_in_the_picture_in_order(kind):
    rng = random.Random(kind)
    for _ in range(15):
        labels = [[(f"w{n}", f"w{n}"), *rng.choices(WORDS, k=rng.randint(1, 6))] for n in range(4)][
            : PLACES[kind].count("{}")
        ]
        text = PLACES[kind].format(*(" ".join(typed for typed, _ in each) for each in labels))
        drawing = linework.loads(text, "mermaid")
        assert drawing.ok, (text, drawing.diagnostics)
        texts = ["".join(e.get("text", "").split()) for e in drawing.scene.published().elements]
        for label in labels:
            shown = "".join(word for _, word in label)
            assert any(shown in each for each in texts), (text, shown)
