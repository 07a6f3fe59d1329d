import pytest

from linework.catalog import Catalog

SERVICE = """\
about:
  title: Service context
  tags: [house-style]
params:
  name: Orders
  stores: [Postgres]
title: $name costs $5, or $$name
nodes:
  service: {label: $name, kind: service, description: uses $stores}
  $stores: {kind: database}
groups:
  data: $stores
edges:
  - service -> $stores: ${name}Repo
"""


@pytest.fixture
def save(options):
    def save(text, name="service.diagram.yaml"):
        path = options.templates[0] / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def test_a_list_repeats_the_entries_that_mention_it(save, read, files):
    path = save(SERVICE)
    diagram = read("template: service\nparams: {name: Cart, stores: [Redis, S3]}").diagram
    assert diagram.title == "Cart costs $5, or $name"
    assert list(diagram.nodes) == ["service", "Redis", "S3"]
    assert diagram.nodes["service"].description == "uses Redis, S3"
    assert diagram.groups["data"].nodes == ["Redis", "S3"]
    assert list(diagram.edges) == ["service -> Redis: CartRepo", "service -> S3: CartRepo"]
    assert path in files.looked_at


def test_an_empty_list_drops_them(save, read):
    save(SERVICE)
    diagram = read("template: service\nparams: {stores: []}").diagram
    assert (list(diagram.nodes), diagram.edges) == (["service"], {})


def test_a_value_is_only_ever_text(save, read, refusals):
    save(SERVICE)
    nodes = read("template: service\nparams: {name: '$stores}, kind: {{ 7*7 }}'}").diagram.nodes
    assert (nodes["service"].label, nodes["service"].kind) == (
        "$stores}, kind: {{ 7*7 }}",
        "service",
    )
    (found,) = refusals("template: service\nparams:\n  stores:\n    - a -> b")
    assert (found.line, found.file) == (4, "")


def test_it_is_listed_with_an_example_that_works(save, options, read):
    save(b"\xef\xbb\xbf" + SERVICE.replace("\n", "\r\n").encode(), "Service.Diagram.YML")
    (template,) = Catalog(options).search(tags=["house-style"])
    assert template.describe()["title"] == {"en": "Service context"}
    assert read(template.example()).diagram == read("template: service").diagram


def test_it_may_replace_a_built_in_and_the_cache_is_told_where_to_look(save, read, files):
    read("template: rag-pipeline")
    looked_at = set(files.looked_at)
    assert save("edges: [a -> b]", "rag-pipeline.diagram.yaml") in looked_at
    assert list(read("template: rag-pipeline\nnodes: [c]").diagram.nodes) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("params: {name: x}\nnodes:\n  a: $nmae", 3, 'did you mean "name"?'),
        ("nodes: [a]\nedges:\n  - a -> b", 3, 'no node "b"'),
        ("about:\n  titel: x\nnodes: [a]", 2, 'did you mean "title"?'),
        ("template: service", 1, "a diagram of its own"),
        ("nodes: [caf\xe9]".encode("latin-1"), 1, "UTF-8"),
    ],
)
def test_a_fault_in_the_template_is_reported_in_its_own_file(save, refusals, text, line, words):
    save(text)
    (found,) = refusals("\n\ntitle: x\ntemplate: service")
    assert (found.file, found.line) == ("own/service.diagram.yaml", line)
    assert words in found.text


def test_a_broken_template_hides_no_other(save, options):
    save("nodes: [")
    catalog = Catalog(options)
    assert len(catalog.search()) == 12
    assert [each.file for each in catalog.problems] == ["own/service.diagram.yaml"]


def test_lists_cannot_multiply_without_bound(save, refusals):
    values = list(range(99))
    save(f"params: {{a: {values}, b: {values}, c: {values}, d: {values}}}\nnodes: [$a$b$c$d]")
    assert [each.code for each in refusals("template: service")] == ["limit.exceeded"]


def test_a_link_out_of_the_project_is_not_read(options, tmp_path_factory, refusals):
    outside = tmp_path_factory.mktemp("elsewhere") / "secret.yaml"
    outside.write_text("nodes: [secret]")
    (options.templates[0] / "linked.diagram.yaml").symlink_to(outside)
    assert [each.code for each in refusals("template: linked")] == ["file.outside"]


RING = """\
from pathlib import Path
from linework.catalog import Draft, Template

def build(params):
    draft = Draft("network-topology")
    hosts = draft.add(params["hosts"], "service")
    draft.chain([*hosts, hosts[0]])
    return draft.data

template = Template.load(Path(__file__).with_name("ring.yaml"), build)
"""


def test_a_package_adds_one_through_an_entry_point(tmp_path, monkeypatch, read, refusals, files):
    (tmp_path / "ring_template.py").write_text(RING)
    (tmp_path / "ring.yaml").write_text(
        "parameters: {hosts: {type: nodes}}\nlanguages: {en: {title: Ring}}"
    )
    (info := tmp_path / "ring-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: ring\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[linework.templates]\nring = ring_template:template\nbroken = ring_template:absent\n"
    )
    monkeypatch.syspath_prepend(tmp_path)

    assert list(read("template: ring\nparams: {hosts: [a, b]}").diagram.edges) == [
        "a -> b",
        "b -> a",
    ]
    assert tmp_path / "ring_template.py" in files.looked_at
    assert "IndexError" in refusals("template: ring")[0].text
    assert refusals("template: broken")[0].code == "template.failed"


def test_markup_in_a_template_is_kept_as_typed(save, read):
    save("nodes:\n  a: '`*args*`'\n")
    diagram = read("template: service\ntitle: '`*own*`'").diagram
    assert (diagram.nodes["a"].label, diagram.title) == ("`*args*`", "`*own*`")
