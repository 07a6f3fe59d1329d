"""Tool calls, a person's edits, git and a text editor interleave at random in one project.

Every edit that was acknowledged leaves a marker word, which must stay in a file or a version. At
the end of each run the site must build strictly. LINEWORK_RUNS sets how many runs there are.
"""

import json
import os
import posixpath
import re
import shutil
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from mkdocs.commands.build import build
from mkdocs.config import load_config
from support.editing import ADA, BOT, make_project, rectangle, scene_text
from support.git import commit_all, git

from linework.project.project import find_project
from linework.tools.calling import call_tool
from linework.workspace.listing import announce
from linework.workspace.operations import editing
from linework.workspace.places import path_from
from linework.workspace.refusals import Refusal
from linework.workspace.storage.lock import ProjectLock
from linework.workspace.workspace import Workspace

CONFIG = """\
site_name: Test
theme: {name: null, custom_dir: theme}
plugins: [{linework: {mermaid: true}}]
markdown_extensions: [admonition, pymdownx.superfences]
"""
FILES = {
    "index.md": "# Home\n\n![A](a.excalidraw)\n\n[A](a.excalidraw)\n\n![C](c.mmd)\n",
    "guide/page.md": (
        "# Page\n\n![B](b.diagram.yaml)\n\n!!! note\n\n"
        "    ```diagram\n    id: d\n    edges:\n      - one -> two\n    ```\n\n"
        "Between.\n\n```mermaid\ngraph LR\n  three --> four\n```\n"
    ),
    "a.excalidraw": scene_text("a"),
    "guide/b.diagram.yaml": "edges:\n  - five -> six\n",
    "c.mmd": "graph LR\n  seven --> eight\n",
}
NAMES = st.sampled_from(["a", "c", "d", "guide/a", "guide/b"])
PICKS = st.integers(0, 11)


def with_line(text, kind, word):
    """A source with a comment, which never changes its picture."""
    return f"{text.rstrip()}\n{'%%' if kind == 'mermaid' else '#'} {word}\n"


class Project(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp()).resolve()
        self.docs = make_project(self.root, FILES, CONFIG)
        (self.root / "theme").mkdir()
        (self.root / "theme/main.html").write_text("{{ page.content }}")
        git(self.root, "init", "-b", "main")
        commit_all(self.root)
        git(self.root, "branch", "other")
        self.branches, self.numbers, self.markers = ["main", "other"], count(1), []
        self.drawn_on = {branch: [] for branch in self.branches}
        self.lock = ProjectLock(self.root)
        assert self.lock.try_acquire()
        self.workspace = Workspace(find_project(self.root), self.lock)

    def teardown(self):
        self.workspace.close()
        self.lock.release()
        build(load_config(str(self.root / "mkdocs.yml"), strict=True))
        shutil.rmtree(self.root)

    def call(self, tool, drawing, *, may_refuse=None, **arguments):
        arguments["drawing"] = drawing
        try:
            return call_tool(self.workspace, BOT, tool, arguments, confirmed=True)
        except Refusal as refusal:
            if refusal.code != may_refuse:
                raise
        return None

    def pick(self, number, wanted=lambda item: True):
        self.workspace.refresh()
        items = [item for item in self.workspace.listed() if wanted(item)]
        return items[number % len(items)] if items else None

    def marker(self):
        number = next(self.numbers)
        return f"marker{number}x", 2000 + 200 * number

    def in_files(self):
        return b"".join(path.read_bytes() for path in self.docs.rglob("*") if path.is_file())

    def acknowledged(self, word):
        assert word.encode() in self.in_files()
        self.markers.append(word)

    def unpath_from_pages(self, drawing):
        """What an author does after removing a file that pages show."""
        for page in "index.md", "guide/page.md":
            link = re.escape(path_from(page, drawing))
            text = (self.docs / page).read_text()
            (self.docs / page).write_text(re.sub(rf"(?m)^!?\[\w\]\({link}\)\n", "", text))

    def on_disk(self, change, is_down):
        """The server either watches the change, or is killed before it and started after it."""
        if is_down:
            self.workspace.abandon()
        change()
        if is_down:
            self.workspace = Workspace(find_project(self.root), self.lock)
        self.workspace.refresh()
        announce(self.workspace)

    @rule(pick=PICKS)
    def an_agent_edits(self, pick):
        if item := self.pick(pick):
            word, x = self.marker()
            if item.place.language.is_scene or item.scene:
                self.call("add_elements", item.id, elements=[{"id": word, "x": x, "y": 0}])
            else:
                now = self.call("get_diagram", item.id)
                source = with_line(now["source"], item.place.format, word)
                self.call("edit_diagram", item.id, expected_revision=now["revision"], source=source)
            self.acknowledged(word)

    @rule(pick=PICKS)
    def a_person_draws_and_the_file_is_not_written_yet(self, pick):
        if item := self.pick(pick):
            word, x = self.marker()
            editing.put_elements(self.workspace, ADA, item.id, [rectangle(word, x)], detach=True)
            self.drawn_on[self.branches[0]].append(word)
            self.markers.append(word)

    @rule()
    def the_rooms_are_saved(self):
        for room in self.workspace.rooms:
            room.save()

    @rule(pick=PICKS)
    def convert_or_drop_hand_edits(self, pick):
        if item := self.pick(pick, lambda item: item.scene):
            self.call("render_diagram", item.id)
        elif item := self.pick(pick, lambda item: item.place.format == "mermaid"):
            given = {"expected_revision": self.workspace.content(item).revision, "convert": True}
            self.call("edit_diagram", item.id, may_refuse="already_exists", **given)

    @rule(name=NAMES, suffix=st.sampled_from([".excalidraw", ".mmd"]))
    def create(self, name, suffix):
        word, _ = self.marker()
        content = f"graph LR\n  {word}\n" if suffix == ".mmd" else scene_text(word)
        if self.call("create_drawing", name + suffix, content=content, may_refuse="already_exists"):
            self.acknowledged(word)
            assert self.workspace.versions.count(name + suffix) == 0

    @rule(pick=PICKS, name=NAMES)
    def rename(self, pick, name):
        if item := self.pick(pick):
            to = posixpath.basename(name) if item.place.fence else name
            self.call("rename_drawing", item.id, to=to, may_refuse="already_exists")

    @rule(pick=PICKS)
    def delete(self, pick):
        if item := self.pick(pick):
            drawing = self.call("delete_drawing", item.id)["drawing"]
            assert drawing in [x["id"] for x in self.workspace.identities.trash()]
            self.unpath_from_pages(drawing)

    @rule(pick=PICKS)
    def restore_from_the_trash(self, pick):
        self.on_disk(lambda: None, is_down=False)
        if trash := self.workspace.identities.trash():
            entry = trash[pick % len(trash)]
            self.call("restore_version", entry["id"], version=entry["version"])
            assert entry["id"] not in [x["id"] for x in self.workspace.identities.trash()]

    @rule(pick=PICKS, version=PICKS)
    def restore_a_version(self, pick, version):
        versions = self.workspace.versions
        if item := self.pick(pick, lambda item: versions.count(item.id)):
            self.call("restore_version", item.id, version=version % versions.count(item.id) + 1)

    @rule(pick=PICKS, is_down=st.booleans())
    def a_text_editor_saves(self, pick, is_down):
        def change():
            path, (word, x) = item.place.path, self.marker()
            if item.place.language.is_scene:
                scene = json.loads(path.read_text())
                text = json.dumps(scene | {"elements": [*scene["elements"], rectangle(word, x)]})
            elif item.place.fence:
                text = path.read_text().replace("# Page\n", f"# Page\n\n{word}\n")
            else:
                text = with_line(path.read_text(), item.place.format, word)
            (draft := self.root / "draft").write_text(text)
            draft.replace(path)

        if item := self.pick(pick):
            self.on_disk(change, is_down)

    @rule(pick=PICKS, name=st.none() | NAMES, is_down=st.booleans())
    def a_file_is_moved_or_removed(self, pick, name, is_down):
        def change():
            path = item.place.path
            self.unpath_from_pages(item.id)
            if name is None:
                path.unlink()
            else:
                target = path.with_name(posixpath.basename(name) + "".join(path.suffixes))
                with suppress(FileExistsError):
                    target.touch(exist_ok=False)
                    path.replace(target)

        if item := self.pick(pick, lambda item: item.place.fence is None):
            self.on_disk(change, is_down)

    @rule(is_down=st.booleans())
    def switch_branches(self, is_down):
        def change():
            commit_all(self.root)
            self.branches.reverse()
            git(self.root, "checkout", self.branches[0])

        self.on_disk(change, is_down)
        self.the_rooms_are_saved()
        if names := git(self.root, "diff", "--name-only", "--diff-filter=M", *self.branches):
            written = git(self.root, "diff", "--unified=0", "--", *names.split())
            assert [word for word in self.drawn_on[self.branches[1]] if word in written] == []

    @rule(is_down=st.booleans())
    def discard_uncommitted_changes(self, is_down):
        def change():
            git(self.root, "reset", "--hard")
            git(self.root, "clean", "-df")

        self.on_disk(change, is_down)

    @invariant()
    def every_acknowledged_edit_is_in_a_file_or_a_version_or_about_to_be_saved(self):
        workspace = self.workspace
        found = self.in_files() + b"".join(room.content() for room in workspace.rooms)
        for identity in workspace.identities.all():
            for number in range(workspace.versions.count(identity.drawing)):
                content = workspace.versions.content(identity.drawing, number + 1)
                found += (content.source or b"") + (content.scene or b"")
        assert [word for word in self.markers if word.encode() not in found] == []


TestProject = Project.TestCase
TestProject.settings = settings(
    max_examples=int(os.environ.get("LINEWORK_RUNS", "15")),
    stateful_step_count=20,
    deadline=None,
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # Shrinking would take many minutes.
    suppress_health_check=list(HealthCheck),
)
