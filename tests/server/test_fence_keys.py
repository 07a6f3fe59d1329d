"""A file keeps its `id` and `scene` whatever is typed, and neither merges with the typing."""

import pytest
from support.editing import EditServer, make_project

PASTED = {"diagram": "edges:\n  - Shop -> Bank", "mermaid": "graph LR\n  K --> L"}
FIRST = {"diagram": "edges: [a -> b]\n", "mermaid": "graph LR\n  a --> b\n"}
NAMED = {"diagram": "id: {}\n{}\n", "mermaid": "{1}\n%% id: {0}\n"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    make_project(root := tmp_path_factory.mktemp("keys"), {})
    with EditServer(root) as running:
        yield running


@pytest.fixture
def ada(server):
    return server.person()


@pytest.fixture
def page(server, tmp_path):
    return server.docs / f"{tmp_path.name}.md"


def type_over(peer, text):
    with peer.editing():
        del peer.source[:]
        peer.source.insert(0, text)
    peer.saved()


@pytest.mark.parametrize("language", PASTED)
@pytest.mark.parametrize("key", ["1", "own"])
def test_a_fence_is_cleared_saved_and_filled_again(ada, page, language, key):
    first = FIRST[language] if key == "1" else NAMED[language].format(key, FIRST[language].strip())
    page.write_text(f"```{language}\n{first}```\n")
    with ada.join(f"{page.name}#{key}", "source") as peer:
        type_over(peer, "")
        assert str(peer.source) == ""
        type_over(peer, PASTED[language])
        name = peer.status["drawing"].partition("#")[2]
        assert name == key or (key == "1" and not name.isdigit())
        content = NAMED[language].format(name, PASTED[language])
        assert page.read_text() == f"```{language}\n{content}```\n"
        assert ada.tool("get_diagram", drawing=f"{page.name}#{name}")["source"] == content


def test_edits_by_a_tool_or_on_disk_bring_no_id_into_the_text(ada, page):
    page.write_text(f"```diagram\nid: own\n{FIRST['diagram']}```\n")
    on = {"drawing": f"{page.name}#own"}
    with ada.join(on["drawing"], "source") as peer:
        type_over(peer, "edges: [c -> d]\n")
        revision = ada.tool("get_diagram", **on)["revision"]
        ada.tool("edit_diagram", **on, expected_revision=revision, source="edges: [e -> f]\n")
        peer.until(lambda: "e -> f" in str(peer.source))
        page.write_text(page.read_text().replace("e -> f", "g -> h"))
        peer.until(lambda: "g -> h" in str(peer.source))
        assert str(peer.source) == "edges: [g -> h]\n"
        type_over(peer, "id: typed\nedges: [g -> h]\n")
        assert peer.status["drawing"] == f"{page.name}#typed"
        assert page.read_text().count("id:") == 1


def test_a_copy_of_a_fence_gets_an_id_of_its_own(ada, page):
    page.write_text(2 * f"```diagram\nid: own\n{FIRST['diagram']}```\n\n")
    with ada.join(f"{page.name}#2", "source") as peer:
        with peer.editing():
            peer.source += "title: Copy\n"
        peer.saved()
        assert page.read_text().count("id: own\n") == 1 and "title: Copy" in page.read_text()
        assert str(peer.source) in page.read_text() and page.read_text().count("id:") == 2


@pytest.mark.parametrize(
    ("name", "language"),
    [("a.diagram.yaml", "diagram"), ("b.mmd", "mermaid"), ("c.md#c", "diagram")],
)
def test_pasting_over_a_hand_edited_source_keeps_its_scene(server, ada, name, language):
    path = server.docs / name.partition("#")[0]
    path.write_text(
        f"```diagram\nid: c\n{FIRST[language]}```\n" if "#" in name else FIRST[language]
    )
    rectangle = {"type": "rectangle", "x": 400, "y": 400}
    assert "error" not in ada.tool("add_elements", drawing=name, elements=[rectangle], detach=True)
    with ada.join(name, "source") as peer:
        type_over(peer, PASTED[language])
        assert ada.drawing(name)["state"] == "stale"
        assert path.read_text().count("scene: ") == 1 and PASTED[language] in path.read_text()

        def problems(source):
            answer = ada.post("/api/preview", json={"drawing": name, "source": source}).json()
            return [(x["code"], x["line"]) for x in answer["diagnostics"]]

        assert "scene.stale" in dict(problems(PASTED[language]))
        assert [line for _, line in problems(PASTED[language] + "\n]]\n")] == [3]
        assert ada.tool("render_diagram", confirm=True, drawing=name)["state"] == "synced"
        type_over(peer, FIRST[language])
        assert "scene" not in path.read_text()
