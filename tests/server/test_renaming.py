"""Renaming follows every path to the file and from it, so that the site still builds strictly."""

import json

import pytest
from support.editing import EditServer, elements_in, make_project, rectangle, scene_text
from support.sites import Site, fence

ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'
SHOP = """\
theme: look.yaml  # ours
nodes:
  link: api.md
  web: {label: "See link: api.md", link: &page api.md#orders, icon: "i.svg"}
  db:
    link: *page
    icon: guide/i.svg
  far: {link: "https://example.org/api.md"}
"""
FLOW = 'flowchart LR\n  a["api.md"] --> b\n  click a "api.md"\n  click b href "shop.diagram.yaml"\n'
TALK = 'sequenceDiagram\n  a->>b: hi\n  link a: API @ api.md\n  links b: {"api.md": "api.md"}\n'
PAGE = """\
# Guide

![Shop]({0}) and [its source]({0} "Title"), [![Small]({0})](<{0}>) and [by name][shop].

!!! note

    [Nested][nested] <a href="{1}">raw</a>

    [nested]: {0}?raw=true

`[code](shop.diagram.yaml)` and [another](../shop.diagram.yaml)

--8<-- "parts/outer.md"

```yaml
# ![code](shop.diagram.yaml)
--8<-- "docs/{2}:2:3"
```

```diagram
nodes:
  --8<-- "parts/nodes.yaml"
  b: {{link: {3}}}
```

[shop]: {0}
"""
EXTENSIONS = ["admonition", "pymdownx.snippets", "pymdownx.superfences"]


def texts(shop, from_url, from_docs, in_yaml):
    """The files that refer to the shop."""
    return {
        "guide/page.md": PAGE.format(shop, from_url, from_docs, in_yaml),
        "../parts/outer.md": "--8<--\r\nparts/inner.md\r\n--8<--\r\n",
        "../parts/inner.md": f"![Again]({shop})\r\n",
        "../parts/nodes.yaml": f"a: {{link: {in_yaml}}}\n",
    }


def test_every_kind_of_path_follows(tmp_path):
    name = "shop.diagram.yaml"
    plan = scene_text(rectangle("a", link="api.md"), rectangle("b", 200, link=f"{name}#x"))
    files = texts(name, f"../{name}", f"guide/{name}", name) | {
        "index.md": "![](guide/flow.mmd) ![](guide/talk.mmd) ![](guide/plan.excalidraw)\n",
        "shop.diagram.yaml": "edges: [a -> b]\n",
        "guide/api.md": "# Orders\n",
        "guide/i.svg": ICON,
        "guide/look.yaml": "extends: classic\n",
        "guide/shop.diagram.yaml": SHOP,
        "guide/flow.mmd": FLOW,
        "guide/talk.mmd": TALK,
        "guide/plan.excalidraw": plan,
    }
    # The page links to the source of a diagram that is edited by hand below.
    options, docs = {"ignore": ["link.not_published"]}, tmp_path / "docs"
    site = Site(tmp_path, files, options, markdown_extensions=EXTENSIONS)
    with EditServer(tmp_path) as server:
        ada = server.person()
        for drawing in (f"guide/{name}", "guide/flow.mmd"):
            shape = {"type": "rectangle", "x": 900, "y": 900}
            assert "error" not in ada.tool(
                "add_elements", drawing=drawing, elements=[shape], detach=True
            )
        answer = ada.tool("rename_drawing", drawing=f"guide/{name}", to="a/b/my shop")
        assert answer["pages"] == ["guide/page.md", "parts/inner.md", "parts/nodes.yaml"]
        assert set(answer["drawings"]) >= {"guide/flow.mmd", "guide/plan.excalidraw"}
        for old in ("flow.mmd", "talk.mmd", "plan.excalidraw"):
            assert "error" not in ada.tool("rename_drawing", drawing=f"guide/{old}", to=f"a/{old}")
        for drawing in (answer["drawing"], "a/flow.mmd"):
            assert ada.tool("get_diagram", drawing=drawing)["state"] == "diverged"

    new = "a/b/my%20shop.diagram.yaml"
    expected = texts(f"../{new}", f"../../{new}", "a/b/my shop.diagram.yaml", f"../{new}")
    assert {name: (docs / name).read_bytes().decode() for name in expected} == expected
    assert (docs / answer["drawing"]).read_text() == (
        'scene: "../../guide/shop.excalidraw"\n'
        + SHOP.replace("look", "../../guide/look")
        .replace("&page ", "&page ../../guide/")
        .replace('"i.svg', '"../../guide/i.svg')
    )
    flow = FLOW.replace('a "api', 'a "../guide/api').replace(name, f"../{new}")
    assert (docs / "a/flow.mmd").read_text() == flow + "%% scene: ../guide/flow.excalidraw\n"
    talk = TALK.replace("@ api", "@ ../guide/api").replace(': "api', ': "../guide/api')
    assert (docs / "a/talk.mmd").read_text() == talk

    def links(name):
        return {x["link"] for x in elements_in(docs / name).values()} - {None}

    assert links("a/plan.excalidraw") == {"../guide/api.md", f"../{new}#x"}
    assert links("guide/flow.excalidraw") == {"../guide/api.md", f"../{new}"}
    site.build()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    root = tmp_path_factory.mktemp("renaming")
    make_project(root, {}, "markdown_extensions: [pymdownx.snippets]\nplugins: [linework]\n")
    with EditServer(root) as running:
        yield running


def add(server, files):
    for name, content in files.items():
        (path := server.docs / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def test_a_path_in_a_snippet_suits_every_page_that_includes_it(server):
    include = '--8<-- "both.md"\n'
    files = {"x/p.md": include, "y/q.md": include, "x/one.mmd": "graph LR\na"}
    add(server, files | {"../both.md": "[Source](../x/one.mmd)\n"})
    assert server.person().tool("rename_drawing", drawing="x/one.mmd", to="x/two")["pages"]
    assert (server.root / "both.md").read_text() == "[Source](../x/two.mmd)\n"


@pytest.mark.parametrize(
    ("files", "says"),
    [
        (
            {"../own.md": "![](d.mmd)\n", "m/p.md": '--8<-- "own.md"', "n/p.md": '--8<-- "own.md"'},
            '"d.mmd" in own.md',
        ),
        ({"m/p.md": "![](d.mmd)\n".encode("utf-16")}, "m/p.md is not UTF-8"),
    ],
)
def test_a_rename_that_would_break_a_page_changes_nothing(server, files, says):
    add(server, files | {"m/d.mmd": "graph LR\na", "n/d.mmd": "graph LR\nb"})
    before = {x: x.read_bytes() for x in server.docs.rglob("*.*")}
    answer = server.person().tool("rename_drawing", drawing="m/d.mmd", to="m/e")
    assert says in answer["error"]["message"]
    assert {x: x.read_bytes() for x in server.docs.rglob("*.*")} == before
    (server.docs / "m/p.md").unlink()


def test_a_diagram_that_a_fence_includes_keeps_the_links_of_that_page(server):
    page = fence('--8<-- "docs/s/body.diagram.json"')
    body = json.dumps({"nodes": {"a": {"link": "p.md"}}})
    add(server, {"s/p.md": page, "s/body.diagram.json": body})
    ada = server.person()
    ada.tool("rename_drawing", drawing="s/body.diagram.json", to="t/u/body")
    assert (server.docs / "s/p.md").read_text() == page.replace("/s/", "/t/u/")
    assert (server.docs / "t/u/body.diagram.json").read_text() == body
    assert "a" in ada.tool("get_diagram", drawing="s/p.md#1")["boxes"]


def test_converting_a_file_follows_links_too_unless_it_is_a_snippet(server):
    add(server, {"c/a.mmd": "graph LR\na", "c/p.md": '[Source](a.mmd)\n--8<-- "docs/c/a.mmd"\n'})
    ada = server.person()

    def convert():
        revision = ada.tool("get_diagram", drawing="c/a.mmd")["revision"]
        return ada.tool("edit_diagram", drawing="c/a.mmd", expected_revision=revision, convert=True)

    assert "as a snippet" in convert()["error"]["message"]
    add(server, {"c/p.md": "[Source](a.mmd)\n"})
    assert convert()["ok"]
    assert (server.docs / "c/p.md").read_text() == "[Source](a.diagram.yaml)\n"
