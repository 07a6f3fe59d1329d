"""Writing into a page: where a fence goes, and that nothing else in the page is touched."""

import os

import markdown
import pytest
from support.editing import ADA, EditServer, make_project, open_workspace

from linework.tools.calling import call_tool

SOURCE = "edges: [a -> b]\n"
NEW = f"```diagram\nid: new\n{SOURCE}```\n"
PAGE = """\
---
title: Setting up

description: How orders flow
---
# Setting up

How orders flow,
in two lines.

## Orders
Right under the heading.

- A list

- that goes on

    and on.

```python
# Billing

print("How to pay")
```

```diagram
id: old
edges: [x -> y]
```

## Billing

The last words."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("fences")
    make_project(root, {}, "site_name: Test\nplugins: [linework]\n")
    with EditServer(root) as running:
        yield running


@pytest.fixture
def page(server, tmp_path):
    path = server.docs / f"{tmp_path.name}.md"
    path.write_text(PAGE)
    return path


def create(server, page, source=SOURCE, key="new", **more):
    return server.agent().tool(
        "create_diagram", drawing=f"{page.name}#{key}", source=source, **more
    )


def is_contained(page):
    html = markdown.markdown(page.read_text(), extensions=["pymdownx.superfences"])
    return "<b>" not in html


@pytest.mark.parametrize(
    ("after", "follows"),
    [
        ("how orders FLOW", "in two lines.\n\n"),
        ("Setting up", "# Setting up\n\n"),
        ("## Orders", "Right under the heading.\n\n"),
        ("Orders", "Right under the heading.\n\n"),
        ("flow, in two", "in two lines.\n\n"),
        ("A list", "    and on.\n\n"),
        ("How to pay", 'pay")\n```\n\n'),
        ("id: old", "y]\n```\n\n"),
        ("Billing", "## Billing\n\n"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_new_fence_follows_the_block_that_is_named(server, page, after, follows, ending):
    page.write_text(PAGE, newline=ending)
    assert create(server, page, after=after)["ok"]
    expected = PAGE.replace(follows, f"{follows}{NEW}\n")
    assert page.read_bytes() == expected.replace("\n", ending).encode()


@pytest.mark.parametrize("more", [{}, {"after": "last words"}])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_new_fence_at_the_end_is_set_apart(server, page, more, ending):
    page.write_text(PAGE, newline=ending)
    assert create(server, page, **more)["ok"]
    assert page.read_bytes() == f"{PAGE}\n\n{NEW}".replace("\n", ending).encode()


@pytest.mark.parametrize(("after", "says"), [("Shipping", '"Billing"'), ("How", "2 places")])
def test_a_place_that_is_unclear_is_refused(server, page, after, says):
    assert says in create(server, page, after=after)["error"]["message"]
    assert page.read_text() == PAGE


def test_an_id_that_another_renderers_fence_has_is_taken(server, page):
    page.write_text(before := "```mermaid\ngraph LR\n  a\n%% id: new\n```\n")
    assert create(server, page)["error"]["code"] == "already_exists"
    assert page.read_text() == before


def test_a_fence_comes_back_in_the_language_of_its_version(tmp_path):
    before = "Above\n\n```mermaid\ngraph LR\n  a --> b\n%% id: d\n```\n\nBelow\n"
    page = make_project(tmp_path, {"p.md": before}) / "p.md"
    with EditServer(tmp_path) as server:
        ada, on = server.person(), {"drawing": "p.md#d"}
        revision = ada.tool("get_diagram", **on)["revision"]
        ada.tool("edit_diagram", **on, expected_revision=revision, convert=True)
        ada.tool("delete_drawing", confirm=True, **on)
        ada.tool("restore_version", **on, version=1)
        assert page.read_text() == before
        ada.tool("delete_drawing", confirm=True, **on)
        ada.tool("create_diagram", **on, source=SOURCE)
        assert page.read_text() == f"Above\n\n\nBelow\n\n{NEW.replace('new', 'd')}"


SECTIONS = """\
# Shop

Intro.

## Orders

!!! note "Flow"

    How orders flow.

    ```diagram
    id: d
    edges: [a -> b]
    ```

    Read it from the left.

## Billing

!!! note "Money"

    How bills are paid.
"""
NESTED = "    ```diagram\n    id: d\n    edges: [a -> b]\n    ```\n"


def swap_sections(text):
    head, orders, billing = text.split("\n## ")
    return "\n## ".join([head, billing, orders])


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: text.replace("How orders flow.", "Something else entirely!"),
        lambda text: text.replace("Intro.", "One.\n\nTwo.").replace("Flow", "The way"),
        lambda text: text.replace("flow.", "flow,\n    in two lines.").replace("left", "top"),
        lambda text: text.replace("## Orders", "## Sales").replace("How orders", "Sales"),
        lambda text: text.replace("\n\n\n", "\n\n"),
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        swap_sections,
    ],
)
def test_a_deleted_fence_returns_to_its_place_in_a_changed_page(server, page, change):
    page.write_text(SECTIONS)
    ada, on = server.person(), {"drawing": f"{page.name}#d"}
    kept = ada.tool("delete_drawing", confirm=True, **on)["kept_version"]
    page.write_bytes(change(page.read_text()).encode())
    ada.tool("restore_version", **on, version=kept)
    assert page.read_bytes().decode() == change(SECTIONS)


def test_a_fence_whose_admonition_has_gone_returns_to_its_section(server, page):
    page.write_text(SECTIONS)
    ada, on = server.person(), {"drawing": f"{page.name}#d"}
    kept = ada.tool("delete_drawing", confirm=True, **on)["kept_version"]
    plain = SECTIONS.replace('!!! note "Flow"\n\n    How', "How").replace("    Read", "Read")
    page.write_text(plain.replace(NESTED, ""))
    ada.tool("restore_version", **on, version=kept)
    assert page.read_text() == plain.replace(NESTED, NESTED.replace("    ", ""))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_no_fence_is_added_or_restored_to_a_page_in_another_encoding(server, page, encoding):
    page.write_text(NEW.replace("new", "old").replace("> b", "> Café"))
    ada, on = server.person(), {"drawing": f"{page.name}#old"}
    kept = ada.tool("delete_drawing", confirm=True, **on)["kept_version"]
    page.write_bytes(before := "# Café\n".encode(encoding))
    created = create(server, page, "edges: [a -> Café]\n")
    for answer in (created, ada.tool("restore_version", **on, version=kept)):
        assert "save it as UTF-8" in answer["error"]["message"]
    assert page.read_bytes() == before


def test_a_carriage_return_does_not_close_a_new_fence(server, page):
    answer = create(server, page, 'nodes:\n  a: "x\r```\r\r<b>out</b>\r"\n')
    assert is_contained(page) and answer["error"]["code"] == "refused"


@pytest.mark.parametrize("closing", ["\x02```", "`\x03``"])
def test_what_markdown_strips_does_not_hide_a_closing_line(server, page, closing):
    with server.person().join(f"{page.name}#old", "source") as peer:
        with peer.editing():
            peer.source += f"{closing}\n\n<b>out</b>\n"
        peer.committed()
        peer.until(lambda: peer.status["state"] != "saving")
        assert is_contained(page) and peer.status["state"] == "refused"


def test_words_that_an_editor_saves_while_a_fence_is_being_written_stay(tmp_path, monkeypatch):
    page = make_project(tmp_path, {"p.md": NEW}) / "p.md"

    def slow_disk(_):
        monkeypatch.undo()
        page.write_text(f"New words\n\n{NEW}")

    with open_workspace(tmp_path) as workspace:
        room = workspace.rooms.open(workspace.find("p.md#new").place)
        room.edit(ADA, "id: new\nedges: [a -> c]\n")
        monkeypatch.setattr(os, "fsync", slow_disk)
        room.save()
    assert page.read_text() == "New words\n\n" + NEW.replace("> b", "> c")


def test_words_that_an_editor_saves_during_a_rename_stay(tmp_path, monkeypatch):
    page = make_project(tmp_path, {"p.md": "![](a.mmd)\n", "a.mmd": "graph LR\na"}) / "p.md"
    saves = ["Two", "One"]

    def slow_disk(_):
        if saves:
            page.write_text(f"{page.read_text()}{saves.pop()}\n")

    with open_workspace(tmp_path) as workspace:
        monkeypatch.setattr(os, "fsync", slow_disk)
        call_tool(workspace, ADA, "rename_drawing", {"drawing": "a.mmd", "to": "b"})
    assert page.read_text() == "![](b.mmd)\nOne\nTwo\n"
