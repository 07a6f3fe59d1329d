import random

import jsonschema
import pytest
import yaml

from linework.bundled import TEMPLATES
from linework.catalog import Catalog
from linework.catalog.builders import BUILDERS
from linework.diagnostics import DiagramError
from linework.drawing import loads
from linework.kinds.sequence.model import Frame


def ends(diagram):
    return [(edge.source, edge.target) for edge in diagram.edges.values()]


def test_there_are_twelve_and_each_descriptor_has_a_builder():
    assert len(BUILDERS) == 12
    assert {path.stem for path in TEMPLATES.glob("*.yaml")} == set(BUILDERS)


@pytest.mark.parametrize("key", BUILDERS)
def test_both_languages_are_complete(key):
    about = Catalog().get(key).descriptor
    english, chinese = about.languages["en"], about.languages["zh"]
    assert set(english.help) == set(chinese.help) == set(about.parameters)
    assert set(english.labels) == set(chinese.labels)
    assert set(english.defaults) == set(chinese.defaults)
    assert not chinese.title.isascii()


@pytest.mark.parametrize("key", BUILDERS)
def test_the_schema_accepts_examples_and_defaults_and_refuses_a_stray_key(key, read):
    described = Catalog().get(key).describe()
    schema = described["parameters"]
    validator = jsonschema.Draft202012Validator(schema)
    validator.check_schema(schema)
    for example in described["examples"].values():
        validator.validate(yaml.safe_load(example)["params"])
    defaults = {name: p["default"] for name, p in schema["properties"].items() if "default" in p}
    validator.validate(defaults)
    spelt_out = yaml.safe_dump({"template": key, "params": defaults})
    assert read(spelt_out).diagram == read(f"template: {key}").diagram
    for language, starter in described["starters"].items():
        validator.validate(starter)
        from_form = read(yaml.safe_dump({"template": key, "params": starter})).diagram
        assert from_form.nodes == read(described["examples"][language]).diagram.nodes
    assert not validator.is_valid({"stray": 1})


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("key", BUILDERS)
def test_examples_and_defaults_are_drawn_with_no_finding(key, language):
    defaults = f"template: {key}\nparams: {{language: {language}}}"
    for text in Catalog().get(key).example(language), defaults:
        drawing = loads(text)
        assert (drawing.ok, drawing.diagnostics) == (True, [])


def test_search_takes_words_in_either_language_a_category_and_tags():
    def keys(*query, **filters):
        return [template.key for template in Catalog().search(*query, **filters)]

    assert keys("RETRIEVAL question") == keys("检索") == ["rag-pipeline"]
    assert len(keys(category="AI")) == 4
    assert keys(tags=["agent", "tools"]) == ["agent-tool-loop"]
    assert keys("agent", category="general") == []


def test_decisions_branch_and_owners_make_lanes(read):
    diagram = read("""
        template: process-flow
        params:
          start:
          steps:
            - Write: {owner: Author}
            - Good?: {owner: Editor, otherwise: Comment, back_to: Write}
    """).diagram
    assert diagram.nodes["Good?"].kind == "decision"
    assert list(diagram.edges) == [
        "Write -> Good?",
        "Good? -> Comment: no",
        "Good? -> Done: yes",
        "Comment -> Write",
    ]
    assert {name: (lane.kind, lane.nodes) for name, lane in diagram.groups.items()} == {
        "Author": ("lane", ["Write"]),
        "Editor": ("lane", ["Good?", "Comment", "Done"]),
    }


def test_nested_calls_return_in_reverse_order(read):
    diagram = read("""
        template: sequence-interaction
        params:
          calls:
            - ask: {to: A, reply: done, calls: [fetch: {to: B, reply: rows, repeat: each page}]}
    """).diagram
    assert ends(diagram) == [("User", "A"), ("A", "B"), ("B", "A"), ("A", "User")]
    assert [step.label for step in diagram.steps if isinstance(step, Frame)] == ["each page"]


def test_services_bring_their_stores_and_events(read):
    diagram = read("""
        template: microservices-platform
        params:
          clients: []
          services:
            A: {database: Shared, publishes: sold, calls: B}
            B: {database: Shared}
            C: {consumes: sold}
    """).diagram
    assert sorted(ends(diagram)) == [
        ("A", "B"),
        ("A", "Event bus"),
        ("A", "Shared"),
        ("API gateway", "A"),
        ("B", "Shared"),
        ("Event bus", "C"),
    ]


def test_each_level_of_c4_opens_one_more_box_and_lifts_what_is_inside_the_others(read):
    example = Catalog().get("c4-model").example()
    context, containers, components = (
        read(example.replace("level: containers", f"level: {level}")).diagram
        for level in ("context", "containers", "components")
    )
    assert list(context.edges) == ["Reader -> Library: reserves books", "Library -> Mail: sends"]
    assert "Lending API -> Records: stores, reads" in containers.edges
    assert components.groups["Lending API"].nodes == ["Loans", "Reminders"]
    assert ("Catalogue", "Loans") in ends(components)


@pytest.mark.parametrize("provider", ["aws", "azure", "gcp", "generic"])
def test_every_zone_gets_the_services_and_a_database(provider):
    params = f"{{provider: {provider}, zones: [A, B, C], files: Files, managed: [Queue]}}"
    drawing = loads(f"template: cloud-deployment\nparams: {params}")
    assert (drawing.ok, drawing.diagnostics) == (True, [])
    nodes, groups = drawing.diagram.nodes, drawing.diagram.groups
    roles = [nodes[groups[zone].nodes[-1]].description for zone in "ABC"]
    assert roles == ["primary", "standby", "standby"]


def test_a_pattern_changes_how_agents_connect(read):
    text = "template: multi-agent-collaboration\nparams: {agents: [A, B], pattern: %s}"
    assert ("A", "B") in ends(read(text % "pipeline").diagram)
    assert ("Coordinator", "B") in ends(read(text % "parallel").diagram)


@pytest.mark.parametrize(
    "tools",
    [
        "[Grep: finds]",
        "{Grep: finds}",
        "[Grep: {description: finds}]",
        "[{label: Grep, Description: finds}]",
        "{label: Grep, description: finds}",
    ],
)
def test_every_form_of_an_item_means_the_same(read, tools):
    diagram = read(f"template: Agent-Tool-Loop\nparams:\n  tools: {tools}").diagram
    assert (diagram.nodes["Grep"].kind, diagram.nodes["Grep"].description) == ("tool", "finds")


def test_labels_stay_text_and_repeats_stay_apart(read):
    nodes = read("template: agent-tool-loop\nparams: {tools: [a -> b, Agent, Agent]}").diagram.nodes
    assert nodes["a -> b"].label == "a -> b"
    assert [name for name in nodes if nodes[name].label == "Agent"] == [
        "Agent",
        "Agent (2)",
        "Agent (3)",
    ]


def test_the_templates_own_words_follow_language_and_labels(read):
    text = "template: rag-pipeline\nparams: {language: zh, labels: {answer: Antwort}}"
    assert {"提问", "Antwort"} <= set(read(text).diagram.nodes)


def test_the_documents_own_keys_are_merged_at_their_own_lines(read):
    reading = read("""
        template: agent-tool-loop
        direction: right
        params:
          tools:
            - Grep
            - Edit
        nodes:
          Agent: {description: tireless}
          shell: Shell
        groups:
          Tools: [shell]
        edges:
          - User -> shell: takes over
    """)
    diagram = reading.diagram
    assert diagram.direction == "right"
    assert (diagram.nodes["Agent"].kind, diagram.nodes["Agent"].description) == (
        "agent",
        "tireless",
    )
    assert diagram.groups["Tools"].nodes == ["Grep", "Edit", "shell"]
    lines = {name: line for name, (line, _) in reading.positions.items()}
    assert [lines[name] for name in ("User", "Edit", "shell", list(diagram.edges)[-1])] == [
        1,
        6,
        9,
        13,
    ]


def test_every_bad_parameter_is_reported_where_it_stands(refusals):
    found = refusals("""
        template: agent-tool-loop
        params:
          tols: [a]
          title: Mine
          approval: maybe
          agent:
          tools:
            - Grep: {kind: databse}
            - [x]
    """)
    assert [(each.line, each.hint) for each in found] == [
        (3, 'did you mean "tools"?'),
        (4, "write it beside `template`, not under `params`"),
        (5, "use true or false"),
        (6, ""),
        (8, 'did you mean "database"?'),
        (9, "if it is, write it in quotes"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("title: x\ntemplate: rag-pipline", 2, 'did you mean "rag-pipeline"?'),
        ("params: {a: b}", 1, "no template is named"),
        ("template: process-flow\nparams: [a]", 2, "must be a mapping"),
        ("template: process-flow\nparams:\n steps:\n - Go\n - Ok?: {back_to: Goo}", 5, '"Go"?'),
        ("template: comparison-matrix\nparams:\n criteria:\n  Cost: [1, 2, 3, 4]", 4, "4 cells"),
        ("template: rag-pipeline\nedges:\n- Answer -> Questoin", 3, 'did you mean "Question"?'),
        ("template: rag-pipeline\nnodes:\n  Answer:\n    kind: nope", 4, "unknown kind"),
        ("template: rag-pipeline\nparams:\n  model: GPT #4", 3, "#"),
    ],
)
def test_a_mistake_is_located(refusals, text, line, words):
    (found,) = refusals(text)
    assert found.line == line
    assert words in found.text


JUNK = [None, "", "x", "Agent", "true", [], ["x", "x"], [None], [[]], {}, {"x": {}}, {"": ["x"]}]


@pytest.mark.parametrize("key", BUILDERS)
def test_any_values_give_a_diagram_or_a_diagnostic_never_a_builders_failure(key, read):
    rng, parameters = random.Random(key), Catalog().get(key).descriptor.parameters
    for _ in range(40):
        name = rng.choice([*parameters, "labels"])
        fields = list(parameters[name].item_fields()) if name in parameters else ["answer", "user"]
        inner = {rng.choice(fields or ["x"]): rng.choice(JUNK)}
        value = rng.choice([rng.choice(JUNK), inner, [{"x": inner}]])
        try:
            assert read(yaml.safe_dump({"template": key, "params": {name: value}})).diagram.nodes
        except DiagramError as error:
            assert "template.failed" not in str(error)
