"""What is kept of a person's work before an agent overwrites it."""

import pytest
from support.editing import ADA, BOT, make_project, open_workspace, rectangle, scene_text

from linework import load
from linework.tools.calling import call_tool
from linework.workspace.operations import editing
from linework.workspace.refusals import Refusal

S, D = "s.excalidraw", "d.diagram.yaml"


def test_a_run_of_an_agents_edits_keeps_one_version_and_newer_hand_work_another(tmp_path):
    make_project(tmp_path, {S: scene_text("a", "b", "c", "d")})

    def kept_by(name, **arguments):
        with open_workspace(tmp_path) as workspace:  # as `linework tool` does
            return call_tool(workspace, BOT, name, {"drawing": S, **arguments}).get("kept_version")

    own = [{"id": "own", "type": "rectangle", "label": "Own"}]
    assert not kept_by("add_elements", elements=own, connections=[{"from": "a", "to": "own"}])
    assert not kept_by("update_elements", updates=[{"id": "own", "label": "Still its own"}])
    assert kept_by("delete_elements", ids=["a"]) == 1
    assert not kept_by("update_elements", updates=[{"id": "b", "x": -500}])
    with open_workspace(tmp_path) as workspace:
        editing.put_elements(workspace, ADA, S, [rectangle("c", 777, 777)])
    assert not kept_by("delete_elements", ids=["b"])
    assert kept_by("delete_elements", ids=["c"]) == 2
    with open_workspace(tmp_path) as workspace:
        assert b'"id": "a"' in workspace.versions.content(S, 1).scene
        assert b'"x": 777' in workspace.versions.content(S, 2).scene


def test_a_source_is_kept_before_an_agent_first_takes_from_it(tmp_path):
    make_project(tmp_path, {D: "nodes:\n  a: Mine\n  b: B\n  c: C\n"})
    with open_workspace(tmp_path) as workspace:
        for op, node, versions in ("add", "x", 0), ("remove", "a", 1), ("remove", "b", 1):
            revision = workspace.content(workspace.find(D)).revision
            edits = [{"op": op, "target": "node", "id": node}]
            arguments = {"drawing": D, "expected_revision": revision, "edits": edits}
            call_tool(workspace, BOT, "edit_diagram", arguments)
            assert workspace.versions.count(D) == versions
        assert b"Mine" in workspace.versions.content(D, 1).source


def test_a_scene_edited_under_its_own_name_is_kept_in_its_diagrams_history(tmp_path):
    make_project(tmp_path, {D: "edges: [a -> b]\n"})
    with open_workspace(tmp_path) as workspace:
        editing.put_elements(workspace, ADA, D, [rectangle("mine", 500)], detach=True)
        call_tool(workspace, BOT, "delete_elements", {"drawing": "d.excalidraw", "ids": ["mine"]})
        assert b'"mine"' in workspace.versions.content(D, 1).scene


def test_no_diagram_comes_to_own_anothers_scene(tmp_path):
    make_project(tmp_path, {D: "edges: [a -> b]\n", f"sub/{D}": "edges: [x -> y]\n"})
    with open_workspace(tmp_path) as workspace:
        editing.edit_by_hand(workspace, ADA, D)
        claim = {"drawing": "new.diagram.yaml", "content": "scene: d.excalidraw\nedges: [a -> b]"}
        with pytest.raises(Refusal, match="leave out"):
            call_tool(workspace, BOT, "create_drawing", claim)
        call_tool(workspace, ADA, "rename_drawing", {"drawing": D, "to": "sub/moved"})
        editing.edit_by_hand(workspace, ADA, f"sub/{D}")
        workspace.refresh()
        assert load(workspace.docs / "sub/moved.diagram.yaml").diagram.scene == "../d.excalidraw"
