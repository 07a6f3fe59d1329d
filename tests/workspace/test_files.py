"""Between rooms and files: what is written, what is left alone, and how two sides merge."""

import json
from base64 import b64encode

import pytest
from support.editing import ADA, elements_in, make_project, open_workspace, rectangle, scene_text

from linework.scene import read_scene
from linework.workspace.operations import editing
from linework.workspace.operations.importing import new_container


def move(workspace, drawing, key, x):
    stored = editing.current_scene(workspace, drawing).document["elements"]
    element = next(each for each in stored if each["id"] == key)
    return editing.put_elements(workspace, ADA, drawing, [element | {"x": x}])


def test_an_odd_file_changes_by_one_number(tmp_path):
    elements = [
        {"type": "draw", "id": "old", "x": 1.0, "points": [[0, 0], [1e-7, 2]], "seed": 2**70},
        {"id": "gone", "type": "ellipse", "isDeleted": True},
        None,
        {"zzz": {"b": 1, "a": [True]}, "y": 2.0, "x": 12345, "type": "diamond", "id": "moved"},
    ]
    text = json.dumps({"elements": elements, "type": "excalidraw", "mine": {"k": 1}}, indent="\t")
    content = ("\ufeff" + text + "\n\n").replace("\n", "\r\n").encode()
    file = make_project(tmp_path, {"A.Excalidraw": content}) / "A.Excalidraw"
    with open_workspace(tmp_path) as workspace:
        move(workspace, file.name, "moved", 6)
    assert file.read_bytes() == content.replace(b"12345", b"6")


def test_elements_without_an_id_of_their_own_all_survive(tmp_path):
    nameless = {"type": "ellipse", "width": 5, "height": 5}
    file = make_project(tmp_path, {"a.excalidraw": scene_text("a", "a", nameless)}) / "a.excalidraw"
    with open_workspace(tmp_path) as workspace:
        move(workspace, file.name, "a", 6)
    assert [x.get("x") for x in elements_in(file).values()] == [6, 150, None]


def test_a_new_element_is_written_as_excalidraw_would(tmp_path):
    file = make_project(tmp_path, {"a.excalidraw": scene_text("a")}) / "a.excalidraw"
    new = rectangle("b", 1.5, boundElements=[{"id": "t", "type": "text"}])
    with open_workspace(tmp_path) as workspace:
        editing.put_elements(
            workspace, ADA, file.name, [dict(reversed(new.items()))], order=["b", "a"]
        )
    saved = elements_in(file)
    assert list(saved) == ["b", "a"]
    assert json.dumps(saved["b"]) == json.dumps(new | {"index": "Zz", "versionNonce": 1})


@pytest.mark.parametrize("suffix", ["svg", "png", "md"])
def test_a_scene_goes_back_into_its_container(tmp_path, suffix):
    name, text = f"a.excalidraw.{suffix}", scene_text("a")
    note = f"---\nexcalidraw-plugin: parsed\n---\nMy words\n\n# Drawing\n```json\n{text}```\n%%"
    content = note.encode() if suffix == "md" else new_container(name, read_scene(text.encode()))
    file = make_project(tmp_path, {name: content}) / name
    with open_workspace(tmp_path) as workspace:
        move(workspace, name, "a", 6)
    assert file.read_bytes()[:4] == content[:4]
    assert read_scene(file.read_bytes()).elements[0]["x"] == 6


def test_a_scene_in_a_fence_gets_an_id_and_keeps_its_neighbours(tmp_path):
    other = "```diagram\nid: diagram\nedges:\t[a -> b]\n```\n"
    file = (
        make_project(tmp_path, {"p.md": f"{other}\n~~~excalidraw\n{scene_text('a')}~~~\n"}) / "p.md"
    )
    with open_workspace(tmp_path) as workspace:
        assert move(workspace, "p.md#2", "a", 6) == "p.md#diagram-f959be"
    with open_workspace(tmp_path) as workspace:
        assert editing.current_scene(workspace, "p.md#diagram-f959be").elements[0]["x"] == 6
    assert file.read_text().startswith(other)


def test_a_picture_goes_when_its_last_element_does(tmp_path):
    url = "data:image/svg+xml;base64," + b64encode(b"<svg/>").decode()
    files = {key: {"mimeType": "image/svg+xml", "id": key, "dataURL": url} for key in "fg"}
    shown = [rectangle(key, type="image", fileId=key) for key in "fg"]
    file = (
        make_project(tmp_path, {"a.excalidraw": scene_text(*shown, files=files)}) / "a.excalidraw"
    )
    with open_workspace(tmp_path) as workspace:
        editing.put_elements(workspace, ADA, file.name, deleted=["f"])
    assert json.loads(file.read_text())["files"] == {"g": files["g"]}


def test_unsaved_work_merges_with_a_change_on_disk_to_other_fields(tmp_path):
    file = make_project(tmp_path, {"a.excalidraw": scene_text("a", "b", "c")}) / "a.excalidraw"
    with open_workspace(tmp_path) as workspace:
        editing.put_elements(workspace, ADA, file.name, [rectangle("a", 6), rectangle("mine")])
        file.write_text(scene_text(rectangle("c", 300), rectangle("a", opacity=50), "theirs"))
        workspace.refresh()
        assert workspace.rooms.loaded(file.name).collision is None
    saved = elements_in(file)
    assert list(saved) == ["c", "mine", "a", "theirs"]
    assert (saved["a"]["x"], saved["a"]["opacity"]) == (6, 50)


def test_work_that_a_checkout_replaces_is_kept_as_a_version(tmp_path):
    file = make_project(tmp_path, {"a.excalidraw": (committed := scene_text("a"))}) / "a.excalidraw"
    with open_workspace(tmp_path) as workspace:
        move(workspace, file.name, "a", 6)
    file.write_text(committed)
    with open_workspace(tmp_path) as workspace:
        assert editing.current_scene(workspace, file.name).elements[0]["x"] == 0
        assert read_scene(workspace.versions.content(file.name, 1).scene).elements[0]["x"] == 6
        file.write_text(scene_text("b"))
        workspace.refresh()
        assert workspace.versions.count(file.name) == 1


def test_a_page_that_changed_elsewhere_keeps_that_change(tmp_path):
    fence = "```diagram\nid: d\nedges: [a -> b]\n```\n"
    file = make_project(tmp_path, {"p.md": fence}) / "p.md"
    with open_workspace(tmp_path) as workspace:
        room = workspace.rooms.open(workspace.find("p.md#d").place)
        room.edit(ADA, "edges: [a -> c]\n")
        file.write_text(f"New words\n\n{fence}")
    assert file.read_text() == "New words\n\n" + fence.replace("> b", "> c")
