"""What a Mermaid author hid is not drawn or published, and what they chose to show is."""

import json
import random
import re
from math import dist

import pytest
from support.sites import Site

import linework
from linework.languages import LANGUAGES

_HARMLESS = ("mermaid.", "layout.scrolls")


def draw(body, header="flowchart LR", **options):
    drawing = linework.loads(f"{header}\n{body}", "mermaid", linework.Options(**options))
    assert [d for d in drawing.diagnostics if not d.code.startswith(_HARMLESS)] == [], body
    return drawing


def published(drawing, name=None, role=None):
    elements = json.loads(drawing.to_excalidraw())["elements"]
    tagged = ((element, element["customData"]["linework"]) for element in elements)
    return [e for e, tag in tagged if name in (None, tag["id"]) and role in (None, tag["role"])]


def is_seen(element):
    colours = element["strokeColor"], element["backgroundColor"]
    return element["opacity"] and (element["type"] == "image" or {*colours} != {"transparent"})


@pytest.mark.parametrize(
    "css",
    ["stroke:transparent", "stroke:none", "stroke:#0000", "stroke:rgba(1,2,3,0)", "opacity:0",
     "display:none", "stroke-width:0px", "stroke-opacity:0.0", "visibility:hidden,stroke:red"],
)  # fmt: skip
@pytest.mark.parametrize("styled", ["linkStyle 0 {}", "classDef k {}\nclass e k"])
def test_a_hidden_link_only_steers_the_layout(css, styled):
    drawing = draw("a e@--x b\n" + styled.format(css))
    assert not any(map(is_seen, published(drawing, "e")))
    [a], [b] = published(drawing, "a", "node"), published(drawing, "b", "node")
    assert a["x"] + a["width"] < b["x"]


def test_a_link_without_a_line_keeps_its_label():
    drawing = draw("a --x|said| b\nlinkStyle 0 stroke:none")
    assert [e["type"] for e in published(drawing, "a -> b: said") if is_seen(e)] == ["text"]


@pytest.mark.parametrize(
    "shape", ["[zqx]", "[(zqx)]", "[fa:fa-user zqx]", "[[zqx]]", "@{ shape: stop }",
              "@{ shape: text, label: zqx }", "@{ shape: person, label: zqx }"]
)  # fmt: skip
def test_a_hidden_node_shows_nothing(shape):
    drawing = draw(f"a ~~~ b{shape}:::gone\nclassDef gone display:none\nstyle b fill:red")
    assert not any(map(is_seen, published(drawing, "b")))


HIDING = [
    "flowchart LR\na --> b[zqx]\nstyle b color:transparent",
    "flowchart LR\na --> zqx\nstyle zqx font-size:0",
    "flowchart LR\na -->|zqx| b\nlinkStyle 0 opacity:0",
    "flowchart LR\nsubgraph g [zqx]\na\nend\nstyle g color:#fff0",
    "flowchart LR\na[\"shown <span style='display:none'>zqx</span><!-- zqx -->\"]",
    "flowchart LR\nsubgraph g\nzqx -->|zqx| b[zqx]\nend\na --> b\ng@{ view: collapsed }",
    "classDiagram\nclass A\nclass B {\n<<zqx>>\n+zqx()\n}\nstyle B display:none",
    'erDiagram\nA\nB {\nzqx zqx PK "zqx"\n}\nstyle B color:transparent',
    "stateDiagram\nA\nB: zqx\nB: zqx\nclassDef k opacity:0\nclass B k",
    "mindmap\n a\n  b[zqx]\n  :::k\nclassDef k color:transparent",
    "sequenceDiagram\nA->>B: hi <span style='opacity:0'>zqx</span>",
]


def test_hidden_words_reach_no_file_of_the_site(tmp_path):
    page = "".join(f"```mermaid\n{source}\n```\n\n" for source in HIDING)
    site = Site(tmp_path, {"index.md": page}, {"mermaid": True}, also=["search"])
    site.build()
    assert site.html().count("<figure") == len(HIDING)
    assert re.findall(".{0,60}zqx.{0,20}", site.published_text()) == []


def test_a_collapsed_subgraph_is_one_node():
    diagram = draw(
        "subgraph out\nsubgraph g [Work]\nx --> y\nsubgraph h\nz\nend\nend\nend\nstyle x fill:red\n"
        "s --> x & z\ny -->|done| t\ng@{ view: collapsed }\nh@{ view: collapsed }"
    ).diagram
    assert {name: node.label for name, node in diagram.nodes.items()} == {
        "s": None, "t": None, "g": "Work"
    }  # fmt: skip
    assert (list(diagram.edges), diagram.parents) == (["s -> g", "g -> t: done"], {"g": "out"})


@pytest.mark.parametrize("css", ["width:0px,height:0px", "fill:none,stroke:none"])
@pytest.mark.parametrize("direction", ["TD", "LR"])
def test_lines_meet_at_a_node_of_no_size(css, direction):
    drawing = draw(f"a & b --- j[ ]\nj --> c & d & e\nstyle j {css}", f"flowchart {direction}")
    ends = [
        (edge["x"] + x, edge["y"] + y)
        for edge in published(drawing, role="edge")
        for x, y in [edge["points"][0 if edge["customData"]["linework"]["from"] == "j" else -1]]
    ]
    assert len(ends) == 5 and all(dist(end, ends[0]) < 1 for end in ends)


@pytest.mark.parametrize("blank", ["[ ]", '(" ")', "(( ))", "{ }", '["&nbsp;"]'])
def test_a_blank_node_is_small(blank):
    [box] = published(draw(f"a[A long label] --> c\nb{blank} --> c"), "b", "node")
    assert max(box["width"], box["height"]) <= 32


def test_automatic_colours_yield_to_the_authors():
    def fills(extra):
        drawing = draw(f"a --> q{{Why}} --> d[(Store)] --> h{{{{Hex}}}} --> z\n{extra}")
        parts = [e for name in "aqdh" for e in published(drawing, name) if e["type"] != "text"]
        return {e["strokeColor"] for e in parts if e["strokeColor"] != "transparent"}

    assert len(fills("")) == len(fills("style z fill:none")) > 1
    assert len(fills("style z fill:#fff8e1")) == len(fills("classDef k stroke:red\nclass z k")) == 1


def test_fonts_in_a_style_reach_the_label():
    diagram = draw(
        "a:::k -->|go| b\nclassDef k font-weight:bold,text-align:left\n"
        "linkStyle 0 font-style:italic"
    ).diagram
    assert (diagram.nodes["a"].label, diagram.steps[0].label) == ("**a**", "*go*")
    assert diagram.classes["k"].align == "left"


def test_icons_and_pictures_are_drawn(tmp_path):
    (tmp_path / "my logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2"/></svg>'
    )
    drawing = draw(
        "subgraph g [fa:fa-cloud Sky]\na[fa:fa-user] -->|fa:fa-envelope| b[fab:fa-github Repo]"
        "\nend\n"
        'b -->|fa:fa-key sign| c@{ icon: "fa:bell", form: "circle", label: "Alarm" }\n'
        "d[\"<i class='fa-solid fa-lock'></i>\"]\ne[\"<img src='my%20logo.svg'> Us\"]\n"
        'f@{ img: "my logo.svg" }',
        root=tmp_path,
    )
    elements = published(drawing)
    assert sum(element["type"] == "image" for element in elements) == 9
    assert sorted(e["text"] for e in elements if "text" in e) == [
        "Alarm",
        "Repo",
        "Sky",
        "Us",
        "sign",
    ]
    assert draw(" a\n ::icon(fa fa-book)", "mindmap").diagram.nodes["a"].icon == "fa/book"


@pytest.mark.parametrize("address", ["https://example.com/a.png", "../a.svg", "gone.png", "a.gif"])
def test_a_picture_that_is_not_ours_to_read_is_reported(address, tmp_path):
    drawing = draw(f"a[\"<img src='{address}'> Us\"]", root=tmp_path)
    assert [d.code for d in drawing.diagnostics] == ["mermaid.ignored"]


def test_a_picture_s_path_follows_its_file():
    text = 'graph\na["<img width=9 src=\'a.svg\'>"]\nb@{ img: "b.png" }'
    moved = LANGUAGES["mermaid"].rewrite_paths(text, lambda path, _: f"new/{path}")
    assert moved == text.replace("a.svg", "new/a.svg").replace("b.png", "new/b.png")


def test_random_flowcharts_with_junctions_and_blank_nodes_have_no_defect():
    rng = random.Random(1)
    for _ in range(40):
        links = [
            f"{a} {rng.choice(['-->', '---', '-.->', '-->|go|'])} {b}"
            for a, b in (rng.choices("abcdjkp", k=2) for _ in range(rng.randint(3, 9)))
        ]
        body = "\n".join([*links, "j[ ]:::dot & k[ ]:::dot & p(( ))\nclassDef dot width:0"])
        draw(body, f"flowchart {rng.choice(['TD', 'LR', 'BT'])}")
