import pytest

import linework
from linework.text import split_words


@pytest.mark.parametrize(
    ("wrapped", "split"),
    [
        ("Wai\nting", ["Waiting"]),
        ("Ожида\nние", ["Ожидание"]),
        ("Order\nServi\nce", ["Service"]),
        ("1234\n5678", ["12345678"]),
        ("Order\nService", []),
        ("well-\nknown", []),
        ("src/\nmain", []),
        ("订单\n服务", []),
        ("0f3a9c1b2d\n4e5f60718293", []),
        ("a" * 30 + "\n" + "a" * 30, []),
    ],
)
def test_a_break_is_a_split_only_inside_a_word(wrapped, split):
    assert split_words(wrapped, wrapped.replace("\n", "")) == split


def test_the_authors_own_breaks_and_spaces_split_nothing():
    assert split_words("Wai\nting\nroom", "Wai\nting room") == []


@pytest.mark.parametrize("shape", ["rounded", "diamond", "cylinder", "circle"])
@pytest.mark.parametrize("width", [30, 72, 110])
def test_no_size_splits_a_word(shape, width):
    words = "label: Waiting for OrderProcessing, description: Internationalization"
    drawing = linework.loads(f"nodes:\n  a: {{{words}, shape: {shape}, size: [{width}, 62]}}\n")
    texts = [x["text"].split() for x in drawing.scene.elements if x["type"] == "text"]
    assert ("Waiting" in texts[0], texts[1]) == (True, ["Internationalization"])
    assert [found.code for found in drawing.diagnostics] == ["layout.unmet_wish"]


CROWDED = [
    "kind: gantt\nsections: {WORD: {WORD: 3d, b: {label: WORD, marker: true}}}",
    "kind: xy-chart\nx: [WORD, WORD, WORD, WORD, WORD, WORD]\ny: WORD\nbars: {WORD: [1, 2]}",
    "kind: pie\nslices: {WORD: 1}",
    "kind: quadrant\nx: [WORD, WORD]\nquadrants: {top-left: WORD}\npoints: {WORD: [0, 0]}",
    "kind: journey\nsections: {WORD: {WORD: [1, WORD], a: 1, b: 2, c: 3, d: 4}}",
    "kind: sankey\nflows: [a -> b: 1, b -> WORD: 1, WORD -> c: 1, c -> d: 1, d -> e: 1]",
    """\
title: WORD
nodes: {a: {label: WORD, description: WORD}, b: {label: WORD, shape: diamond}}
groups: {g: {label: WORD, nodes: [a]}}
edges: [a -> b: {label: WORD, from_label: WORD, technology: WORD, number: 1}]
notes: [{text: WORD}, {text: WORD, target: a}]
""",
    """\
kind: sequence
nodes: {a: WORD, b: WORD, c: WORD, d: WORD, e: WORD, f: WORD}
edges:
  - a -> b: WORD
  - c -> c: WORD
  - {note: WORD, over: [d]}
  - {note: WORD, over: [e], side: right}
  - divider: WORD
  - {ref: WORD, over: [b]}
  - {frame: loop, label: WORD, edges: [a -> b]}
""",
    "kind: sequence\nedges:\n" + "".join(f"  - p{n + 1} -> p{n}: WORD\n" for n in range(12)),
    "kind: comparison\ncolumns: [WORD, WORD, WORD, WORD]\nnodes: {WORD: [WORD, WORD, WORD, WORD]}",
    "kind: timeline\nnodes: {WORD: [WORD], b: [WORD], c: [WORD], d: [WORD], e: [WORD]}",
    "kind: timeline\nnodes: {a: {label: WORD, events: [WORD]}}\ndirection: down",
    "kind: comparison\nnodes: {a: [b]}\ngroups: {g: {label: WORD, technology: WORD, nodes: [a]}}",
    "kind: mind-map\nnodes: {a: [WORD]}",
    "kind: block\nnodes: {a: WORD, b: WORD, c: WORD, d: {label: WORD, arrow: up}}\n"
    "edges: [a -> b: WORD]",
    "kind: git-graph\nmain: WORD\nhistory: [{commit: WORD, tags: WORD}, commit: WORD]",
    "kind: class\nnodes: {WORD: [WORD]}",
    "kind: er-diagram\nnodes: {a: {attributes: [{name: WORD, type: WORD, comment: WORD}]}}",
]
LONG_WORDS = [
    "W" * 12,
    "WWWWWWWWWW " * 6,
    "Internationalization",
    "Ожиданиеподтверждения",
    "org.example.Unsynchronizable/Authentication",
    "W" * 32,
    "Pneumonoultramicroscopicsilicovolcanoconiosis",
]


@pytest.mark.parametrize("source", CROWDED)
def test_no_layout_splits_a_word_or_collides_to_avoid_it(source):
    for word in LONG_WORDS:
        drawing = linework.loads(source.replace("WORD", word))
        assert [x.text for x in drawing.diagnostics if x.severity != "info"] == [], word
