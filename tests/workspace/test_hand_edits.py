"""No order of edits, renders, restores, changes on disk and crashes loses a hand edit."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support.editing import ADA, BOT, elements_in, make_project, open_workspace, rectangle

from linework import load
from linework.project.project import find_project
from linework.tools.calling import call_tool
from linework.workspace.listing import entry_of, state_of
from linework.workspace.operations import editing, lifecycle, replacing
from linework.workspace.refusals import Refusal
from linework.workspace.storage.lock import ProjectLock
from linework.workspace.storage.versions import Content
from linework.workspace.workspace import Workspace

SOURCES = {
    "d.diagram.yaml": ("d.diagram.yaml", "# kept\nedges:\n  - a -> b\n"),
    "d.diagram.json": ("d.diagram.json", '{\n  "edges": ["a -> b"]\n}\n'),
    "d.mmd": ("d.mmd", "---\ntitle: T\n---\ngraph LR\na --> b\n"),
    "p.md#d": ("p.md", "Text\n\n> ```diagram\n> id: d\n> edges:\n>   - a -> b\n> ```\n"),
}


def render(workspace, drawing):
    item = workspace.find(drawing)
    source = Content(item.place.format, editing.source_text(workspace, item).encode())
    return replacing.replace(workspace, ADA, drawing, source, "Before a render")


@pytest.mark.parametrize("drawing", SOURCES)
def test_synced_diverged_stale_and_back(tmp_path, drawing):
    name, text = SOURCES[drawing]
    docs = make_project(tmp_path, {name: text})
    with open_workspace(tmp_path) as workspace:

        def state():
            return state_of(workspace, workspace.find(drawing))

        with pytest.raises(Refusal, match="detach"):
            editing.put_elements(workspace, BOT, drawing, [rectangle("mine")])
        assert state() == "synced" and (docs / name).read_text() == text
        editing.put_elements(workspace, BOT, drawing, [rectangle("mine")], detach=True)
        assert state() == "diverged" and len(workspace.listed()) == 1
        assert "mine" in [x["id"] for x in workspace.draw(workspace.find(drawing)).scene.elements]

        source = editing.source_text(workspace, workspace.find(drawing))
        editing.edit_source(workspace, BOT, drawing, source.replace("> b", "> c"))
        assert state() == "stale"
        editing.edit_by_hand(workspace, ADA, drawing)
        assert state() == "diverged"

        _, kept = render(workspace, drawing)
        assert state() == "synced" and [x.name for x in docs.iterdir()] == [name]
        assert (docs / name).read_text() == text.replace("> b", "> c")
        replacing.restore(workspace, ADA, drawing, kept)
        assert state() == "diverged"
        assert "mine" in elements_in(docs / workspace.find(drawing).scene)


XPERT = '{"schemaVersion": 1, "nodes": [{"id": "a", "kind": "api", "label": "A"}]}'


@pytest.mark.parametrize(
    "text",
    ["# note\n{edges: [a -> b]}", "ID: mine\nEdges: [a -> b]", XPERT, f'{{"ir": {XPERT}}}'],
)
def test_any_spelling_of_a_fence_can_be_edited_by_hand(tmp_path, text):
    make_project(tmp_path, {"p.md": f"```diagram\n{text}\n```\n"})
    with open_workspace(tmp_path) as workspace:
        drawing = editing.put_elements(workspace, ADA, "p.md#1", [rectangle("x")], detach=True)
        item = workspace.find(drawing)
        assert state_of(workspace, item) == "diverged"
        assert "x" in [x["id"] for x in workspace.draw(item).scene.elements]


def test_a_build_publishes_the_edited_scene_without_the_database(tmp_path):
    docs = make_project(tmp_path, {"d.mmd": SOURCES["d.mmd"][1]})
    with open_workspace(tmp_path) as workspace:
        editing.put_elements(workspace, ADA, "d.mmd", [rectangle("mine", 900)], detach=True)
    shutil.rmtree(tmp_path / ".linework")
    drawing = load(docs / "d.mmd")
    assert "mine" in [x["id"] for x in drawing.scene.elements] and not drawing.diagnostics
    with open_workspace(tmp_path) as workspace:
        assert state_of(workspace, workspace.find("d.mmd")) == "diverged"


def test_a_source_edit_needs_the_current_revision_and_cannot_drop_the_scene(tmp_path):
    make_project(tmp_path, {"d.diagram.yaml": "edges: [a -> b]\n"})
    with open_workspace(tmp_path) as workspace:
        old = workspace.content(workspace.find("d.diagram.yaml")).revision
        item = editing.edit_by_hand(workspace, ADA, "d.diagram.yaml")
        with pytest.raises(Refusal) as refused:
            editing.edit_source(workspace, BOT, item.id, "edges: [x -> y]\n", old)
        current = refused.value.details["current_revision"]
        assert current == entry_of(workspace, item)["revision"]
        assert editing.edit_source(workspace, BOT, item.id, "edges: [x -> y]\n", current).scene


class Editing(RuleBasedStateMachine):
    """Each hand edit adds a shape of its own, which must then always be found somewhere."""

    @initialize(drawing=st.sampled_from(sorted(SOURCES)), diverged=st.booleans())
    def start(self, drawing, diverged):
        self.root = Path(tempfile.mkdtemp())
        self.drawing, (name, text) = drawing, SOURCES[drawing]
        self.docs = make_project(self.root, {name: text})
        self.lock = ProjectLock(self.root)
        assert self.lock.try_acquire()
        self.open()
        self.marks, self.commits, self.steps = [], [{name: text.encode()}], 0
        if diverged:
            self.edit_by_hand()

    def open(self):
        self.workspace = Workspace(find_project(self.root), self.lock)

    def teardown(self):
        if hasattr(self, "workspace"):
            self.workspace.close()
            self.lock.release()
            shutil.rmtree(self.root)

    def exists(self):
        return lifecycle.exists(self.workspace, self.drawing)

    def shown(self):
        content = (
            self.workspace.content(self.workspace.find(self.drawing)) if self.exists() else None
        )
        return {mark for mark in self.marks if content and mark.encode() in (content.scene or b"")}

    @precondition(exists)
    @rule()
    def edit_by_hand(self):
        mark = f"mark-{len(self.marks)}."
        editing.put_elements(self.workspace, ADA, self.drawing, [rectangle(mark)], detach=True)
        self.marks.append(mark)

    @precondition(exists)
    @rule()
    def edit_the_source(self):
        before, self.steps = self.shown(), self.steps + 1
        text = editing.source_text(self.workspace, self.workspace.find(self.drawing))
        editing.edit_source(
            self.workspace, BOT, self.drawing, text.replace("> b", f"> b{self.steps}")
        )
        assert self.shown() == before

    @precondition(exists)
    @rule(pick=st.integers(0, 20))
    def let_an_agent_delete_one(self, pick):
        if shown := sorted(self.shown()):
            editing.put_elements(self.workspace, BOT, self.drawing, [], [shown[pick % len(shown)]])

    @precondition(exists)
    @rule()
    def render(self):
        render(self.workspace, self.drawing)

    @precondition(exists)
    @rule()
    def delete(self):
        call_tool(self.workspace, ADA, "delete_drawing", {"drawing": self.drawing}, confirmed=True)

    @rule(pick=st.integers(0, 20), by_person=st.booleans())
    def restore(self, pick, by_person):
        before = self.shown()
        if count := self.workspace.versions.count(self.drawing):
            arguments = {"drawing": self.drawing, "version": pick % count + 1}
            actor = ADA if by_person else BOT
            try:
                call_tool(self.workspace, actor, "restore_version", arguments, confirmed=by_person)
            except Refusal as refusal:
                assert refusal.code == "approval_required"
            assert by_person or self.shown() >= before

    @rule()
    def save(self):
        for room in self.workspace.rooms:
            room.save()

    @rule()
    def commit(self):
        self.commits.append({x.name: x.read_bytes() for x in self.docs.iterdir()})

    @rule(pick=st.integers(0, 20), while_down=st.booleans())
    def check_out(self, pick, while_down):
        for file in self.docs.iterdir():
            file.unlink()
        make_project(self.root, self.commits[pick % len(self.commits)])
        self.restart(crash=True) if while_down else self.workspace.refresh()

    @rule(crash=st.booleans())
    def restart(self, crash):
        if crash:
            for room in self.workspace.rooms:
                room.shared.close()
            self.workspace.store.close()
        else:
            self.workspace.close()
        self.open()

    @invariant()
    def every_hand_edit_is_in_a_drawing_or_a_version(self):
        workspace, found = self.workspace, b""
        for item in workspace.listed():
            found += workspace.content(item).scene or b""
        for identity in workspace.identities.all():
            for number in range(1, workspace.versions.count(identity.drawing) + 1):
                found += workspace.versions.content(identity.drawing, number).scene or b""
        assert [mark for mark in self.marks if mark.encode() not in found] == []


@pytest.mark.parametrize("while_down", [False, True])
def test_a_checkout_over_a_drawing_that_nobody_has_open_keeps_its_edits(while_down):
    machine = Editing()
    machine.start(drawing="d.mmd", diverged=True)
    machine.commit()
    machine.restart(crash=False)
    machine.check_out(pick=1, while_down=while_down)
    machine.every_hand_edit_is_in_a_drawing_or_a_version()
    machine.teardown()


TestEditing = Editing.TestCase
TestEditing.settings = settings(
    max_examples=30,
    stateful_step_count=20,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
