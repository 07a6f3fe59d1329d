import json

import pytest

import linework
from linework.languages import LANGUAGES, guess_format
from linework.languages.publishing import source_download
from linework.source import Options, Source


def download(text):
    source, drawing = Source(text.encode(), guess_format(text.encode())), linework.loads(text)
    assert drawing.ok, drawing.diagnostics
    shown = "\n".join(x.get("text", "") for x in drawing.scene.published().elements)
    public = source_download(LANGUAGES[source.format], source, Options(), drawing.diagram, shown)
    assert public is None or linework.loads(public).to_svg() == drawing.to_svg()
    return public


FLOW = "flowchart LR\n  a --> b\n"
CASES = [
    ("# SECRET\nedges: # SECRET\n  - é -> b\n  # - b -> SECRET\n# SECRET", "edges:\n  - é -> b"),
    ("\ufeffnodes: [a, # SECRET\r\n  b]\r\n", "nodes: [a,\n  b]\n"),
    ("nodes:\n  a: 'C # sharp' # SECRET\n", "nodes:\n  a: 'C # sharp'\n"),
    (
        "nodes:\n  a: | # SECRET\n    one\n    # two\n  # SECRET\n  b: B\n",
        "nodes:\n  a: |\n    one\n    # two\n  b: B\n",
    ),
    ("classes:\n  SECRET: {color: red}\n  c: {color: red}\nnodes:\n  a: {class: c}\n", None),
    ("nodes:\n  a:\n    label: A\n    events: [SECRET]\n", "nodes:\n  a:\n    label: A\n"),
    ("%% SECRET\nflowchart LR\n  a --> b %% SECRET\n  %% b --> SECRET\n%% id: shop\n", FLOW),
    (
        "---\ntitle: Shop # SECRET\n# SECRET\nowner: SECRET\n---\n" + FLOW,
        "---\ntitle: Shop\n---\n" + FLOW,
    ),
    ("sequenceDiagram\n  a->>b: 50%% more\n  %% SECRET\n", "sequenceDiagram\n  a->>b: 50%% more\n"),
    (FLOW + "  click a SECRET\n", FLOW),
    (FLOW + '  click a "https://example.com" "SECRET"\n', None),
    ("flowchart LR\n  a[SECRET] --> b\n  a[New]\n", "flowchart LR\n  a[x] --> b\n  a[New]\n"),
]


@pytest.mark.parametrize(("written", "expected"), CASES)
def test_the_download_says_no_more_than_the_picture(written, expected):
    public = download(written)
    assert "SECRET" not in public
    assert expected in (None, public)


@pytest.mark.parametrize(
    "text",
    [
        "title: Shop\nnodes:\n  label: {label: Two words, kind: api, color: '#f00'}\n\n  b: B\n",
        "edges:\n  - a <-> b: {line: dashed}\n",
        json.dumps({"nodes": {"a": "Rocket 🚀 #1"}}, indent=2),
        "graph TD\n  a([Start<br>here]) -.->|yes| b{Why?}\n  style a fill:#f9f,stroke-width:4px\n",
    ],
)
def test_a_source_that_hides_nothing_is_offered_as_typed(text):
    assert download(text) == text


def test_a_source_is_not_offered_if_the_picture_lacks_one_of_its_labels():
    text = "nodes:\n  a: SECRET\n  b: Shown\n"
    source, diagram = Source(text.encode(), "diagram"), linework.loads(text).diagram
    assert source_download(LANGUAGES["diagram"], source, Options(), diagram, "Shown") is None


def test_mermaid_that_is_left_to_the_theme_loses_its_comments():
    text = '%%{init: {"theme": "dark"}}%%\nzenuml %% SECRET\n  %% SECRET\n  a->b: "5 %% 2"\n'
    public = LANGUAGES["mermaid"].published_source(Source(text.encode(), "mermaid")).decode()
    assert public == '%%{init: {"theme": "dark"}}%%\nzenuml\n  a->b: "5 %% 2"\n'
    assert "SECRET" not in LANGUAGES["mermaid"].theme_markup(text)


def test_the_notation_of_architecture_is_offered_but_for_a_class_label_that_is_not_shown():
    source = """\
classes:
  ours: {label: SECRET, kind: service}
nodes:
  web: {technology: Django, count: 3, class: ours}
  t: {attributes: [id int PK]}
groups:
  shop: {description: Sells parts, nodes: [web]}
edges:
  - web -> t.id: {technology: SQL, number: 1}
"""
    assert download(source + "legend: true\n") == source + "legend: true\n"
    assert "SECRET" not in download(source)
    assert "technology: Django, count: 3" in download(source)
