"""The review status in the library's entries."""

import shutil

from support.editing import ADA, make_project, open_workspace, scene_text

from linework.workspace import listing
from linework.workspace.review import reviewing


def test_a_sign_off_holds_for_a_copy_and_a_diagram_s_has_no_scene_hashed(tmp_path):
    files = {"a.mmd": "graph LR\na --> b\n", "b.excalidraw": scene_text("b")}
    docs = make_project(tmp_path, files | {"other.excalidraw": scene_text("c")})
    with open_workspace(tmp_path) as workspace:

        def reviewed_after_passing(name):
            revision = workspace.content(workspace.find(name)).revision
            reviewing.decide(workspace, ADA, name, "passed", revision)
            shutil.copy(docs / name, docs / f"copy-{name}")
            workspace.library.scan()
            entries = listing.entries_of(workspace, workspace.library)
            return {x["id"] for x in entries if x["status"] == "reviewed"}

        assert reviewed_after_passing("a.mmd") == {"a.mmd", "copy-a.mmd"}
        hashed = workspace.store.all("SELECT drawing FROM memos WHERE name = 'review'")
        assert {row[0] for row in hashed} == {"a.mmd", "copy-a.mmd"}
        assert reviewed_after_passing("b.excalidraw") == {*files, *(f"copy-{x}" for x in files)}
