import pytest

from linework.languages.mermaid.reader import read_mermaid


def flow(body, header="flowchart TD"):
    return read_mermaid(f"{header}\n{body}").diagram


def ends(diagram):
    return [(edge.source, edge.target) for edge in diagram.edges.values()]


@pytest.mark.parametrize(
    ("written", "kind", "shape"),
    [
        ("[x]", None, None), ("(x)", None, "rounded"), ("([x])", None, "stadium"),
        ("[[x]]", None, "subroutine"), ("[(x)]", "database", None), ("((x))", None, "circle"),
        ("(((x)))", None, "double-circle"), ("(-x-)", None, "ellipse"), (">x]", None, "flag"),
        ("{x}", "decision", None), ("{{x}}", None, "hexagon"), ("[/x/]", None, "parallelogram"),
        ("[\\x\\]", None, "parallelogram-left"), ("[/x\\]", None, "trapezoid"),
        ("[\\x/]", None, "trapezoid-down"), ('@{ shape: das, label: "x" }', None, "tube"),
        ("@{\n shape: db\n label: x\n}", "database", None), ('[/"x"/]', None, "parallelogram"),
    ],
)  # fmt: skip
def test_shapes(written, kind, shape):
    node = flow(f"a{written}").nodes["a"]
    assert (node.label, node.kind, node.shape) == ("x", kind, shape)


@pytest.mark.parametrize(
    ("link", "fields"),
    [
        ("-->", {}),
        ("---", {"head": "none"}),
        ("---->", {"length": 3}),
        ("-.->", {"line": "dashed"}),
        ("-..-", {"line": "dashed", "head": "none", "length": 2}),
        ("==>", {"stroke_width": 3}),
        ("~~~", {"line": "invisible", "head": "none"}),
        ("<-->", {"tail": "arrow"}),
        ("o--o", {"tail": "circle", "head": "circle"}),
        ("--x", {"head": "cross"}),
        ("-- a-b (c) -->", {"label": "a-b (c)"}),
        ('-- "a --> b" ---', {"label": "a --> b", "head": "none"}),
        ("-. v1.2 .->", {"label": "v1.2", "line": "dashed"}),
        ("== go ===>", {"label": "go", "stroke_width": 3, "length": 2}),
        ("--goes to-->", {"label": "goes to"}),
        ("-.refers to.->", {"label": "refers to", "line": "dashed"}),
        ("==inbox==>", {"label": "inbox", "stroke_width": 3}),
        ('--> |"a|b"|', {"label": "a|b"}),
        ("e1@-->", {"id": "e1"}),
        ("\n  -->", {}),
    ],
)
def test_links(link, fields):
    [edge] = flow(f"a {link} b").edges.values()
    assert edge.model_dump(exclude_defaults=True) == {"source": "a", "target": "b"} | fields


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('"a (b) [c]; d"', "a (b) [c]; d"),
        ("one<br>two<BR />three\\nfour", "one\ntwo\nthree\nfour"),
        ('"one<br/>\n   two"', "one\ntwo"),
        ('"#quot;x#quot; #35;1 &amp; #9829; #lt;b#gt;"', '"x" #1 & ♥ <b>'),
        ('"`**bold** and _slanted_ snake_case`"', "**bold** and *slanted* snake_case"),
        ("\"<b>a</b> <span style='color:red'>b</span>\"", '**a** <span style="color:red">b</span>'),
        ('"<ul><li>a</li><li>b</li></ul>"', "- a\n- b"),
        ('"a < b > c, **/*.py"', "a < b > c, **/*.py"),
        ("fa:fa-car Drive", "Drive"),
        ('"&nbsp;"', ""),
    ],
)
def test_labels(written, shown):
    assert flow(f"a[{written}]").nodes["a"].label == shown


def test_chains_ampersands_and_semicolons():
    diagram = flow("a & b --> c-->d;d-->a;", header="graph LR;")
    assert ends(diagram) == [("a", "c"), ("b", "c"), ("c", "d"), ("d", "a")]
    assert diagram.direction == "right"
    assert flow("a", header="graph").direction is None


def test_ids_may_look_like_other_things():
    names = ["my-node", "a.b", "a/b", "1.5", "k8s:pod", "订单", "endpoint", "End", "title", "box"]
    assert list(flow("-->".join(names)).nodes) == names


def test_a_node_belongs_to_the_first_subgraph_to_end():
    diagram = flow(
        "subgraph Two words\n a --> b\n subgraph in [Inner]\n direction LR\n b\n end\nend\n"
        "subgraph last\n a --> c\nend\nin --> last"
    )
    assert diagram.parents == {"a": "subGraph1", "in": "subGraph1", "b": "in", "c": "last"}
    assert [group.label for group in diagram.groups.values()] == ["Two words", "Inner", None]
    assert diagram.groups["in"].direction == "right"
    assert list(diagram.nodes) == ["a", "b", "c"]
    assert ends(diagram)[-1] == ("in", "last")


def test_a_subgraph_keeps_the_first_of_two_titles():
    assert flow("subgraph g [One]\na\nend\nsubgraph g [Two]\nb\nend").groups["g"].label == "One"


def test_subgraphs_that_mention_each_other_stay_a_tree():
    diagram = flow("subgraph p\n a --> q\n a --> p\nend\nsubgraph q\n b --> p\nend")
    assert diagram.parents == {"a": "p", "q": "p", "b": "q"}


def test_the_authors_colours_are_kept():
    diagram = flow(
        "a:::hot --> b --> c\nclassDef hot,warm fill:#f96,stroke-dasharray: 5, 5;\n"
        "classDef default color:navy\nclass b,c warm\n"
        "style c fill:rgb(1, 2, 3),stroke:none;stroke-width:4px\n"
        "linkStyle 1 stroke:red\nlinkStyle default stroke:grey"
    )
    assert (diagram.classes["warm"].fill, diagram.classes["warm"].line) == ("#f96", "dashed")
    assert diagram.nodes["a"].classes == ["default", "hot"]
    c = diagram.nodes["c"]
    assert (c.fill, c.stroke, c.stroke_width) == ("rgb(1, 2, 3)", "transparent", 4)
    assert [edge.stroke for edge in diagram.edges.values()] == ["grey", "red"]


def test_clicks():
    diagram = flow('a --> b\nclick a "x.md#y" _blank\nclick b href "https://e.org/?a;b"')
    assert [node.link for node in diagram.nodes.values()] == ["x.md#y", "https://e.org/?a;b"]


@pytest.mark.parametrize(
    ("statement", "mentioned"),
    [
        ("click a call go()", "callback"),
        ('click a "x" "tip"', "tooltip"),
        ("style a font-size:9px", "font-size"),
        ("style typo fill:red", "typo"),
        ("class a missing", "missing"),
        ("linkStyle 7 stroke:red", '"7"'),
        ("a[fa:fa-nonesuch x]", "fa-nonesuch"),
        ("a@{ shape: hourglass }", "hourglass"),
        ('a@{ img: "x.png" }', "x.png"),
        ("e1@{ animate: true }", "animation"),
        ("%%{init: {'theme': 'dark'}}%%", "theme"),
    ],
)
def test_what_is_not_drawn_is_reported(statement, mentioned):
    [found] = read_mermaid(f"graph TD\na e1@--> b\n{statement}").diagnostics
    assert (found.severity, found.line) == ("info", 3)
    assert mentioned in found.message
