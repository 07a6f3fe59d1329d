"""Each folder in formats/ is a project as one version of the stored format left it, mid-edit.

They are never changed. A new version of the format adds one, and all must go on opening.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.editing import ADA, make_project, open_workspace

from linework.tools import calling
from linework.workspace.listing import entry_of
from linework.workspace.refusals import Refusal

FORMATS = sorted((Path(__file__).parent / "formats").iterdir())


def with_database(root, script):
    docs = make_project(root, {})
    (root / ".linework").mkdir()
    with closing(sqlite3.connect(root / ".linework/workspace.sqlite")) as database:
        database.executescript(script)
    return docs


@pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.name)
def test_an_older_project_opens_with_all_that_it_held(tmp_path, stored):
    docs = with_database(tmp_path, (stored / "workspace.sql").read_text())
    shutil.copytree(stored / "docs", docs, dirs_exist_ok=True)
    with open_workspace(tmp_path) as workspace:
        recovered = json.loads((docs / "a.excalidraw").read_text())
        assert [x["id"] for x in recovered["elements"]] == ["a", "i"]
        assert recovered["files"]["f"]["dataURL"].endswith("AAAA")
        entry = entry_of(workspace, workspace.find("d.diagram.yaml"))
        assert (entry["state"], entry["status"]) == ("diverged", "archived")
        assert [x.tool for x in calling.waiting(workspace)] == ["delete_drawing"]
        assert workspace.shares.at("fixture-share")[1] == "<p>Shared</p>"
        assert workspace.people.person(workspace.people.log_in("fixture-link")).role == "editor"
        assert workspace.activity.page()[-1]["detail"] == "First"
        for drawing in "a.excalidraw", "p.md#gone":
            arguments = {"drawing": drawing, "version": 1}
            calling.call_tool(workspace, ADA, "restore_version", arguments, confirmed=True)
        assert (docs / "a.excalidraw").read_text() == (stored / "docs/a.excalidraw").read_text()
        assert "```diagram\nid: gone\n" in (docs / "p.md").read_text()


def test_what_the_released_server_left_when_it_was_killed_opens_whole(tmp_path):
    """Its store was dumped as it was, except that each shared page was cut down to one line."""
    released = Path(__file__).parent / "released"
    docs = with_database(tmp_path, (released / "workspace.sql").read_text())
    shutil.copytree(released, tmp_path, dirs_exist_ok=True)
    with open_workspace(tmp_path) as workspace:

        def names(drawing):
            return [each["name"] for each in workspace.versions.page(drawing)]

        assert "title: Unsaved" in (docs / "index.md").read_text()
        assert names("a.excalidraw") == ["First"]
        assert names("new.mmd") == ["Before renaming"] and workspace.is_archived("new.mmd")
        assert workspace.current_id("old.mmd") == "new.mmd"
        assert entry_of(workspace, workspace.find("a.excalidraw"))["status"] == "reviewed"
        assert [share.drawing for share in workspace.shares.all()] == ["a.excalidraw"]
        review = calling.call_tool(workspace, ADA, "get_diagram", {"drawing": "index.md#d"})[
            "review"
        ]
        assert [each["text"] for each in review["comments"]] == ["Name it"]
        (gone,) = workspace.identities.trash()
        assert (gone["id"], gone["author"]["name"]) == ("gone.excalidraw", "Ada")
        arguments = {"drawing": gone["id"], "version": gone["version"]}
        calling.call_tool(workspace, ADA, "restore_version", arguments)
        assert '"late"' in (docs / gone["id"]).read_text()
        assert workspace.store.all("PRAGMA foreign_key_check") == []
    reviews = "linework.reviews.yml"
    assert (tmp_path / reviews).read_bytes() == (released / reviews).read_bytes()


def test_todays_format_has_a_fixture(tmp_path):
    make_project(tmp_path, {})
    with open_workspace(tmp_path) as workspace:
        assert workspace.store.one("PRAGMA user_version")[0] == len(FORMATS)


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    with_database(tmp_path, "PRAGMA user_version = 999")
    database = tmp_path / ".linework/workspace.sqlite"
    for content, cause in (database.read_bytes(), "newer Linework"), (b"junk" * 2000, "damaged"):
        database.write_bytes(content)
        with pytest.raises(Refusal, match=cause), open_workspace(tmp_path):
            pass
        assert database.read_bytes() == content
