"""The library, previews, templates and exports."""

import pytest
from support.editing import scene_text

PAGE = """\
![Sketch](../art/my%20sketch.excalidraw)

```diagram
title: Shop
edges: [a -> b]
```

```mermaid
graph LR
%% id: flow
a --> b
```
"""


@pytest.fixture(scope="module")
def ada(serve):
    files = {"guide/p.md": PAGE, "art/my sketch.excalidraw": scene_text("a"), "bad.excalidraw": "{"}
    return serve(files).person()


def test_the_library_lists_files_and_fences_with_their_pages(ada):
    listed = [
        (x["id"], x["title"], x["pages"], x["state"])
        for x in ada.get("/api/library").json()["drawings"]
    ]
    assert listed == [
        ("art/my sketch.excalidraw", "my sketch", ["guide/p.md"], None),
        ("bad.excalidraw", "bad", [], None),
        ("guide/p.md#1", "Shop", ["guide/p.md"], "synced"),
        ("guide/p.md#flow", "flow", ["guide/p.md"], "synced"),
    ]
    assert ada.drawing("guide/p.md#2")["id"] == "guide/p.md#flow"
    assert ada.drawing("guide/p.md#1")["markdown"] in PAGE
    opened = ada.get("/api/drawing", params={"id": listed[0][0], "page": "guide/p.md"}).json()
    assert opened["markdown"] == "![my sketch](../art/my%20sketch.excalidraw)"


def test_a_broken_file_says_why(ada):
    opened = ada.drawing("bad.excalidraw")
    assert opened["scene_room"] is None and "truncated" in opened["problem"]
    assert ada.get("/api/thumbnail", params={"id": "bad.excalidraw"}).status_code == 422


def test_a_preview_counts_lines_in_the_editors_text(ada):
    asked = {"drawing": "guide/p.md#1", "source": "nodes: {api: API}\nedges:\n  - api -> apii\n"}
    answer = ada.post("/api/preview", json=asked).json()
    assert [(x["code"], x["line"]) for x in answer["diagnostics"]] == [
        ("reference.unknown_node", 3)
    ]
    answer = ada.post("/api/preview", json={"drawing": "guide/p.md#1"}).json()
    assert answer["svg"].startswith("<svg") and answer["scene"]["elements"]


@pytest.mark.parametrize(
    ("kind", "start"),
    [("svg", b"<svg"), ("png", b"\x89PNG"), ("excalidraw", b"{"), ("html", b"<!")],
)
def test_exports(ada, kind, start):
    response = ada.get("/api/export", params={"id": "guide/p.md#flow", "format": kind})
    assert response.content.startswith(start)
    assert response.headers["content-disposition"].endswith(f"''p-flow.{kind}")


def test_a_template_is_previewed_and_created(ada):
    key = ada.get("/api/templates").json()["templates"][0]["key"]
    assert ada.get(f"/api/templates/{key}/thumbnail").text.startswith("<svg")
    assert ada.post("/api/preview", json={"template": key}).json()["ok"]
    wrong = ada.tool("create_drawing", drawing="t", template=key, params={"nonsense": 1})
    assert wrong["error"]["code"] == "invalid_content"
    made = ada.tool("create_drawing", drawing="t", template=key, params={"title": "no: #1"})
    assert ada.drawing(made["drawing"])["title"] == "no: #1"
    ada.tool("delete_drawing", True, **made)
    assert [x["id"] for x in ada.get("/api/library").json()["deleted"]] == ["t.diagram.yaml"]
