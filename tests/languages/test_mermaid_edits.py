"""Edits of Mermaid in place: the exact change to the text, and the diagram that it gives."""

import difflib
import random

import pytest
from support.random_edits import random_edits

from linework.ir.edit import Edit, EditError, NeedsConversion, edited
from linework.ir.markup import plain
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram
from linework.kinds.sequence.model import walk
from linework.languages.mermaid.edit import edit_mermaid
from linework.languages.mermaid.reader import read_mermaid

FLOW = """\
%% The checkout
flowchart LR
  web[Storefront] -->|orders| api(API) %% over HTTPS
  api -- reads --> db[(Orders)] -.-> backup
  api --> mail & sms

  %% Only staff see these
  subgraph office [Back office]
    direction TB
    admin[Admin]:::staff --> report
  end
  subgraph Other systems
    bank@{ shape: cloud, label: "Bank" }
  end
  admin ==> api
  classDef staff fill:#eef
  style web,api fill:#fee, stroke:#c00
  linkStyle 2,6 stroke:#090
  click web "shop.md" "The shop"
"""
SEQUENCE = """\
sequenceDiagram
    %% Signing in
    actor U as User
    box Ours
        participant W
    end
    U->>+W: sign in
    alt known
        W->>D: look up
        %% It may be slow
        D-->>W: row
    else unknown
        W--xU: no
    end
    Note over U,W: done
    W-->>-U: cookie
"""
ONE_LINE = "graph TD; a-->b; b---c; c-->a"


def node(name, **values):
    return Edit("set", "node", name, values)


def edge(name, **values):
    return Edit("set", "edge", name, values)


def diff(text, *edits):
    lines = difflib.ndiff(text.splitlines(), edit_mermaid(text, edits).splitlines())
    return [line[0] + line[2:] for line in lines if line[0] in "+-"]


def added(text, *edits):
    return [line[1:] for line in diff(text, *edits) if line[0] == "+"]


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (
            node("api", label='Say "hi"'),
            ['  web[Storefront] -->|orders| api("Say #quot;hi#quot;") %% over HTTPS'],
        ),
        (node("sms", label="Text\nmessage"), ['  api --> mail & sms["Text<br>message"]']),
        (node("bank", label="Our bank"), ['    bank@{ shape: cloud, label: "Our bank" }']),
        (node("bank", kind="decision"), ['    bank@{ shape: diam, label: "Bank" }']),
        (node("db", shape="hexagon"), ["  api -- reads --> db{{Orders}} -.-> backup"]),
        (node("mail", shape="document"), ["  api --> mail@{ shape: doc } & sms"]),
        (node("mail", icon="fa/envelope"), ['  api --> mail["fa:fa-envelope mail"] & sms']),
        (
            node("db", icon="aws/rds"),
            ['  api -- reads --> db[(Orders)]@{ icon: "aws:rds" } -.-> backup'],
        ),
        (node("db", color="green"), ["  style db stroke:green"]),
        (
            node("api", fill="#fff"),
            ["  style web fill:#fee, stroke:#c00", "  style api fill:#fff, stroke:#c00"],
        ),
        (node("web", link="a.md"), ['  click web "a.md" "The shop"']),
        (node("admin", **{"class": []}), ["    admin[Admin] --> report"]),
        (node("sms", **{"class": ["staff"]}), ["  class sms staff"]),
        (node("sms", **{"in": "office"}), ["    sms"]),
        (node("report", **{"in": None}), ["    admin[Admin]:::staff", "  admin --> report"]),
        (node("sms", before="mail"), ["  sms"]),
        (edge("api -> db", label="asks"), ["  api -- asks --> db[(Orders)] -.-> backup"]),
        (edge("api -> db", line="dashed"), ["  api -. reads .-> db[(Orders)] -.-> backup"]),
        (edge("api -> sms", label="late"), ["  api --> mail", "  api -->|late| sms"]),
        (edge("admin -> api", to="db", tail="arrow"), ["  admin <==> db"]),
        (
            edge("admin -> api", color="red"),
            ["  linkStyle 2 stroke:#090", "  linkStyle 6 stroke:red"],
        ),
        (
            Edit("remove", "edge", "api -> mail"),
            ["  api --> sms", "  mail", "  linkStyle 2,5 stroke:#090"],
        ),
        (Edit("remove", "node", "db"), ["  backup", "  linkStyle 4 stroke:#090"]),
        (Edit("add", "edge", "sms -> web: replies"), ["  sms -->|replies| web"]),
        (
            Edit("set", "group", "subGraph1", {"label": "Third parties"}),
            ["  subgraph Third parties"],
        ),
        (
            Edit("remove", "group", "office"),
            ["  admin[Admin]:::staff --> report", "  subgraph subGraph1 [Other systems]"],
        ),
        (
            Edit("add", "group", "out", {"label": "Out", "nodes": ["mail", "sms"]}),
            ["  subgraph out [Out]", "    mail", "    sms", "  end"],
        ),
        (Edit("set", "diagram", "", {"direction": "down"}), ["flowchart TB"]),
        (Edit("set", "diagram", "", {"title": "Shop"}), ["---", "title: Shop", "---"]),
        (Edit("set", "diagram", "", {"classes": {"hot": "red"}}), ["  classDef hot stroke:red"]),
    ],
)
def test_a_flowchart_changes_only_where_the_edit_says(edit, lines):
    assert added(FLOW, edit) == lines


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (edge("U -> W", label="a; b"), ["-    U->>+W: sign in", "+    U->>+W: a#59; b"]),
        (edge("W -> D", line="dashed"), ["-        W->>D: look up", "+        W-->>D: look up"]),
        (Edit("add", "edge", "D -> D: think", {"after": "W -> D"}), ["+        D->>D: think"]),
        (Edit("add", "edge", "U -> W: out"), ["+    U->>W: out"]),
        (edge("W -> U: no", before="W -> D"), ["+        W--xU: no", "-        W--xU: no"]),
        (
            node("D", label="Orders", kind="database"),
            ['+    participant D@{ type: "database" } as Orders'],
        ),
        (node("W", kind="user"), ["-        participant W", "+        actor W"]),
        (node("D", before="U"), ["+    participant D"]),
        (node("D", **{"in": "box0"}), ["+        participant D"]),
        (Edit("remove", "node", "D"), ["-        W->>D: look up", "-        D-->>W: row"]),
        (Edit("set", "diagram", "", {"numbered": True}), ["+    autonumber"]),
    ],
)
def test_a_sequence_changes_only_where_the_edit_says(edit, lines):
    assert diff(SEQUENCE, edit) == lines


def test_line_ends_a_byte_order_mark_and_terse_spacing_are_kept():
    windows = "\ufeff" + FLOW.replace("\n", "\r\n")
    assert edit_mermaid(windows, [node("api", label="Core")]) == windows.replace("(API)", "(Core)")
    assert edit_mermaid(ONE_LINE, [node("c", id="ok")]) == "graph TD; a-->b; b--- ok; ok-->a"


def test_the_first_node_can_be_added_and_the_last_removed():
    one = edit_mermaid("flowchart LR\n", [Edit("add", "node", "a", {"label": "Start"})])
    assert one == "flowchart LR\n    a[Start]\n"
    assert edit_mermaid(one, [Edit("remove", "node", "a")]) == "flowchart LR\n"


def test_a_new_edge_takes_the_default_link_style():
    text = "graph\n  a --> b\n  linkStyle default stroke:red\n"
    assert diff(text, Edit("add", "edge", "b -> a")) == ["+  b --> a"]


def test_a_created_participant_outlives_its_message():
    text = (
        "sequenceDiagram\n  A->>B: hi\n  create actor C\n  B->>C: new\n  destroy C\n  A->>C: go\n"
    )
    removals = Edit("remove", "edge", "B -> C"), Edit("remove", "edge", "A -> C")
    assert edit_mermaid(text, removals) == "sequenceDiagram\n  A->>B: hi\n  actor C\n"


@pytest.mark.parametrize(
    ("text", "edit", "says"),
    [
        (FLOW, node("db", position=[1, 2]), 'the position of "db"'),
        (FLOW, node("db", description="All of them"), 'the description of "db"'),
        (FLOW, node("db", kind="agent"), 'this kind of "db"'),
        (FLOW, node("db", id="end"), '"end" cannot be an id'),
        (FLOW, node("db", id="two words"), "cannot be an id"),
        (FLOW, edge("api -> db", head="diamond"), "arrows, circles and crosses"),
        (FLOW, Edit("add", "note", "", {"text": "Hm"}), "a note"),
        (SEQUENCE, node("U", color="red"), 'the colour of "U"'),
        ("stateDiagram-v2\n  a --> b\n", node("a", label="A"), "only flowcharts and sequences"),
    ],
)
def test_what_mermaid_cannot_hold_asks_for_a_conversion(text, edit, says):
    with pytest.raises(NeedsConversion, match=says):
        edit_mermaid(text, [edit])


def test_a_mistaken_edit_is_no_reason_to_convert():
    with pytest.raises(EditError, match='no node "dbb"; did you mean "db"') as error:
        edit_mermaid(FLOW, [node("dbb", label="x")])
    assert not isinstance(error.value, NeedsConversion)


def facts(diagram):
    """What a reader sees. It is written apart from the editor's own comparison."""

    def item(name, x, *keys):
        label = plain(name if x.label is None else x.label)
        return label, x.fill, x.stroke, x.link, sorted(x.classes), [getattr(x, k) for k in keys]

    def line(x):
        is_dashed = x.line == "dashed" or x.kind == "reply"
        return x.source, x.target, is_dashed, x.head or "arrow", str(item("", x, "stroke_width"))

    nodes = {name: item(name, x, "kind", "shape") for name, x in diagram.nodes.items()}
    groups = {name: item(name, x, "direction") for name, x in diagram.groups.items()}
    if diagram.kind != "sequence":
        edges = sorted(map(line, diagram.edges.values()))
        return diagram.title, nodes, groups, diagram.parents, edges
    steps = [
        line(x)
        if hasattr(x, "source")
        else (x.model_dump(exclude={"steps"}), len(getattr(x, "steps", ())))
        for x in walk(diagram.steps)
    ]
    boxes = {name: groups[box] for name, box in diagram.parents.items()}
    return diagram.title, nodes, [x for x in nodes if x not in boxes], boxes, steps


@pytest.mark.parametrize("start", [FLOW, SEQUENCE, ONE_LINE])
def test_an_edit_of_mermaid_gives_what_it_gives_on_its_diagramir(start):
    comments = [line.strip() for line in start.splitlines() if line.lstrip().startswith("%%")]
    refused = []
    for seed in range(12):
        rng, text = random.Random(seed), start
        for _ in range(12):
            diagram = read_mermaid(text).diagram
            edits = random_edits(rng, diagram)
            wanted = parse_diagram(edited(to_yaml(diagram), edits, parse_diagram))
            try:
                text = edit_mermaid(before := text, edits)
            except NeedsConversion as error:
                refused.append((str(error), edits, before))
                continue
            assert facts(read_mermaid(text).diagram) == facts(wanted), (edits, before, text)
            assert all(comment in text for comment in comments)
    # Mermaid cannot end an activation before it has begun, which a moved message may ask for.
    assert [each for each in refused if "steps" not in each[0]] == []
    assert len(refused) <= 7
