"""A person's work stays with its drawing when another takes its name, or its branch is left."""

from support.editing import elements_in, scene_text
from support.git import commit_all, git


def test_a_deleted_drawing_stays_in_the_trash_when_its_name_is_taken(add, server, ada):
    add("untitled.excalidraw", scene_text("first"))
    client = server.person()
    client.tool("delete_drawing", True, drawing="untitled.excalidraw")
    ada.visit().page.get_by_text("Trash", exact=True).click()
    ada.sees("Deleted by Ada")
    client.tool("create_drawing", drawing="untitled")
    ada.sees("Comes back as untitled-old.excalidraw")
    ada.press("Restore")
    ada.sees("The trash is empty")
    assert [*elements_in(server.docs / "untitled-old.excalidraw")] == ["first"]
    assert elements_in(server.docs / "untitled.excalidraw") == {}


def test_an_offline_edit_becomes_a_version_when_the_branch_was_switched(serve, enter):
    other = scene_text("a", "theirs")
    server = serve({"a.excalidraw": other})
    git(server.root, "init", "-b", "other")
    commit_all(server.root)
    git(server.root, "checkout", "-b", "main")
    (server.docs / "a.excalidraw").write_text(scene_text("a"))
    commit_all(server.root)
    ada = enter(server=server).open("a.excalidraw")
    ada.until(ada.elements)
    ada.go_offline()
    drawn = ada.draw("ellipse", 800, 600)
    git(server.root, "checkout", "other")
    ada.go_online()
    ada.sees("Your changes are kept as a version")
    ada.until(lambda: {*ada.elements()} == {"a", "theirs"})
    query = {"id": "a.excalidraw", "format": "excalidraw", "version": 1}
    assert drawn in server.person().get("/api/export", params=query).text
    assert (server.docs / "a.excalidraw").read_text() == other
