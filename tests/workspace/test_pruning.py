"""What the database lets go in time."""

from support.editing import ADA, make_project, open_workspace, rectangle, scene_text

from linework.workspace.operations import editing
from linework.workspace.storage.pruning import KEPT_SECONDS, prune


def test_old_histories_and_pictures_are_dropped_but_no_work(tmp_path):
    names = "looked.excalidraw", "edited.excalidraw", "recent.excalidraw"
    make_project(tmp_path, dict.fromkeys(names, scene_text("a")))
    with open_workspace(tmp_path) as workspace:
        editing.current_scene(workspace, names[0])
        for name in names[1:]:
            picture = {"f": {"mimeType": "image/png", "dataURL": f"data:,{name}"}}
            image = rectangle("i", fileId="f") | {"type": "image"}
            editing.put_elements(workspace, ADA, name, [image], pictures=picture)
        for url in "data:,orphan", "data:,on-its-way":
            workspace.blobs.upload(url)
    with open_workspace(tmp_path) as workspace:
        store = workspace.store
        store.run("UPDATE rooms SET used = used - ? WHERE drawing != ?", KEPT_SECONDS, names[2])
        store.run("UPDATE blobs SET used = used - ?", KEPT_SECONDS)
        workspace.blobs.upload("data:,on-its-way")
        prune(workspace)
        assert [row[0] for row in store.all("SELECT drawing FROM rooms")] == [names[2]]
        left = {row[0] for row in store.all("SELECT content FROM blobs")}
        assert left == {"data:,on-its-way", f"data:,{names[2]}"}
        assert workspace.versions.count(names[0]) == 0
        assert b"data:,edited" in workspace.versions.content(names[1], 1).scene
        assert editing.current_scene(workspace, names[1]).files["f"]["dataURL"]
