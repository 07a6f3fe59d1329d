import pytest

from linework.project.fences import find_embeds, find_fences

BODY = "edges:\n  - a -> b\n"
FENCE = f"```diagram\n{BODY}```\n"


def nested(text, prefix):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    ("before", "prefix"),
    [
        ("Text\n\n", ""),
        ("!!! note\n\n", "    "),
        ('=== "Tab"\n\n    Text\n\n', "    "),
        ("- item\n", "  "),
        ("1. one\n\n    - two\n\n", "        "),
        ("> Quote\n>\n", "> "),
        ("- item\n\n", "\t"),
    ],
)
def test_a_nested_fence_gives_its_content_and_place(before, prefix):
    page = before + nested(FENCE, prefix) + "After\n"
    [fence] = find_fences(page)
    assert (fence.content, fence.line) == (BODY, before.count("\n") + 2)
    assert fence.indent == len(prefix.expandtabs(4))
    assert page[slice(*fence.span)] == nested(FENCE, prefix)
    assert page[slice(*fence.content_span)] == nested(BODY, prefix)


@pytest.mark.parametrize(
    "page",
    [
        f"````markdown\n{FENCE}````\n",
        f"~~~\n{FENCE}~~~\n",
        "Text\n\n" + nested(FENCE, "    "),
        "- item\n\n" + nested(FENCE, "        "),
        f"<!--\n{FENCE}-->\n",
        "```diagram\nnever closed\n",
        "```diagrams\nx\n```\n",
        "---\nabout: |\n" + nested(FENCE, "  ") + "---\n",
    ],
)
def test_examples_and_comments_are_not_diagrams(page):
    assert find_fences(page) == []


@pytest.mark.parametrize(
    "page", [FENCE.replace("\n", "\r\n"), "\ufeff" + FENCE, FENCE.replace("diagram", " Diagram ")]
)
def test_a_page_as_people_save_it(page):
    assert [fence.content for fence in find_fences(page)] == [BODY]


@pytest.mark.parametrize(
    "header", ["diagram {width=300}", "{ .diagram width=300 }", "{width=300 .diagram}"]
)
def test_attributes(header):
    assert find_fences(f"```{header}\n{BODY}```")[0].attributes == "width=300"


@pytest.mark.parametrize(
    ("language", "content", "name"),
    [
        ("diagram", "id: 'a b' # why\nnodes:\n  id: no", "a b"),
        ("diagram", "nodes:\n  id: no", None),
        ("diagram", '{"id": "x"}', "x"),
        ("mermaid", "graph TD\n  %% id: x", "x"),
        ("excalidraw", '{"linework": {"id": "x"}}', "x"),
        ("excalidraw", "[", None),
    ],
)
def test_declared_id(language, content, name):
    assert find_fences(f"```{language}\n{content}\n```")[0].id == name


def test_embeds():
    page = (
        'See ![a [b]](x/my%20plan.excalidraw#Step one "Title") and `![no](no.mmd)`.\n'
        "![ref][r] ![photo](p.png) ![far](https://example.org/a.mmd)\n\n"
        "```\n![no](no.excalidraw)\n```\n\n"
        "[r]: ../b.diagram.yaml\n"
    )
    first, second = find_embeds(page)
    assert (first.path, first.frame) == ("x/my plan.excalidraw", "Step one")
    assert (first.line, first.column) == (1, 5)
    assert page[slice(*first.span)] == "x/my%20plan.excalidraw"
    assert (second.line, page[slice(*second.span)]) == (2, "../b.diagram.yaml")


def test_a_query_is_no_part_of_an_embeds_path():
    page = "![a](a.excalidraw?raw=true#Step)"
    [embed] = find_embeds(page)
    assert (
        (embed.path, embed.frame) == (page[slice(*embed.span)], "Step") == ("a.excalidraw", "Step")
    )


def test_a_marker_that_is_never_closed_hides_no_later_fence():
    assert [fence.content for fence in find_fences(f"Title\n~~~~~\n\n{FENCE}")] == [BODY]


def test_a_long_run_of_spaces_in_an_address_is_read_once():
    page = "![a](a.mmd" + " " * 500_000 + "x\n\n![b](my plan.mmd  'Title' )"
    assert [embed.path for embed in find_embeds(page)] == ["my plan.mmd"]


def test_unclosed_fences_are_searched_once_and_hide_no_later_one():
    page = "!!! note\n\n" + "    ```yaml\n" * 50_000 + "x\n\n!!! note\n\n"
    [found] = find_fences(page + "    ```diagram\n    nodes: [a]\n    ```\n")
    assert found.content == "nodes: [a]\n"
