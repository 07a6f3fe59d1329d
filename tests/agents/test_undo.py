"""Undoing a turn takes back the assistant's changes, and nobody else's."""

import random
from contextlib import suppress

import pytest
from support.editing import ADA, BOT, make_project, open_workspace
from support.sketches import broken_bonds, crowd

from linework.agents.assistant.journal import Journal, NotUndone, UndoResult
from linework.scene import Scene
from linework.tools.calling import call_tool
from linework.workspace.operations import editing
from linework.workspace.refusals import Refusal

SKETCH, SOURCE = "a.excalidraw", "a.diagram.yaml"
TEXT = "title: Shop\n# Ours\nnodes:\n  web: Web\n  db: Store\nedges:\n  - web -> db\n"
FLOW = "flowchart LR\n  %% Ours\n  web[Web] --> db\n"
MERMAID = {
    "flow.mmd": FLOW,
    "shown.md": "![Flow](flow.mmd)\n",
    "named.md": f"Before\n\n```mermaid\n{FLOW}%% id: flow\n```\n\nAfter\n",
    "bare.md": f"```mermaid\n{FLOW}```\n",
}
CLEAN = UndoResult(0, [])


def conflict_in(drawing):
    return UndoResult(
        0, [NotUndone(drawing, "revision_conflict", "later work rests on this change")]
    )


class Desk:
    def __init__(self, workspace):
        self.workspace, self.journal = workspace, Journal(workspace)
        workspace.events.listeners.append(
            lambda x: x["type"] == "renamed" and self.journal.follow(x["from"], x["to"])
        )

    def assistant(self, tool, drawing=SKETCH, **arguments):
        return self.journal.record(drawing, lambda: self.call(BOT, tool, drawing, arguments))

    def person(self, tool, drawing=SKETCH, **arguments):
        return self.call(ADA, tool, drawing, arguments)

    def call(self, actor, tool, drawing, arguments):
        if tool == "edit_diagram":
            arguments["expected_revision"] = self.person("get_diagram", drawing)["revision"]
        return call_tool(self.workspace, actor, tool, {"drawing": drawing, **arguments})

    def undo(self):
        outcome = self.journal.undo(ADA)
        assert broken_bonds(self.elements()) == []
        return outcome

    def elements(self):
        return editing.current_scene(self.workspace, SKETCH).elements

    def items(self):
        return {x["id"]: x for x in self.person("get_canvas_state")["elements"]}

    def text(self, name=SOURCE):
        return (self.workspace.docs / name).read_text()

    def type(self, old, new):
        editing.edit_source(self.workspace, ADA, SOURCE, self.text().replace(old, new))


@pytest.fixture
def desk(tmp_path):
    files = {SKETCH: Scene.of(crowd(9)).to_json(), SOURCE: TEXT}
    make_project(tmp_path, files | MERMAID | {"page.md": "```diagram\nedges:\n  - a -> b\n```\n"})
    with open_workspace(tmp_path) as workspace:
        yield Desk(workspace)


def add_backend(desk):
    nodes = [{"id": "api", "label": "API"}, {"id": "db", "label": "DB", "kind": "database"}]
    arrows = [{"id": "in", "from": "s5", "to": "api"}, {"id": "on", "from": "api", "to": "db"}]
    desk.assistant("add_elements", elements=nodes, connections=arrows)


def test_several_calls_go_as_one_and_leave_a_version(desk):
    before = desk.items()
    add_backend(desk)
    desk.assistant("delete_elements", ids=["s1"])
    desk.assistant("apply_auto_layout")
    after = desk.items()
    assert desk.undo() == CLEAN
    assert desk.items() == before
    number = desk.person("list_versions")["total"]
    arguments = {"drawing": SKETCH, "version": number}
    call_tool(desk.workspace, ADA, "restore_version", arguments, confirmed=True)
    assert desk.items() == after


def test_edits_between_and_after_its_calls_stay(desk):
    before = desk.items()
    desk.assistant("update_elements", updates=[{"id": "s0", "label": "Bot"}])
    desk.person("update_elements", updates=[{"id": "s0", "fill": "#ffc9c9"}])
    desk.assistant("update_elements", updates=[{"id": "s2", "label": "Bot"}])
    add_backend(desk)
    desk.person(
        "update_elements", updates=[{"id": "s2", "label": "Ada"}, {"id": "s5", "x": 200, "y": 900}]
    )
    assert desk.undo() == CLEAN
    items = desk.items()
    assert items.keys() == before.keys()
    assert (items["s0"]["label"], items["s2"]["label"]) == ("Step 0", "Ada")
    assert items["s5"]["box"][1] == 900
    assert next(x for x in desk.elements() if x["id"] == "s0")["backgroundColor"] == "#ffc9c9"


def test_what_someone_has_changed_or_tied_to_stays_whole(desk):
    before = desk.items()
    add_backend(desk)
    desk.person("connect_elements", connections=[{"id": "mine", "from": "s0", "to": "db"}])
    desk.person("update_elements", updates=[{"id": "api", "label": "Gateway"}])
    assert desk.undo() == UndoResult(2, [])
    items = desk.items()
    assert items.keys() - before.keys() == {"api", "db", "mine"}
    assert (items["api"]["label"], items["db"]["label"]) == ("Gateway", "DB")


def test_an_arrow_reaches_a_shape_that_moves_back(desk):
    desk.assistant("update_elements", updates=[{"id": "s0", "x": -900, "y": -900}])
    desk.person("connect_elements", connections=[{"id": "mine", "from": "s0", "to": "s4"}])
    desk.undo()
    arrow = next(x for x in desk.elements() if x["id"] == "mine")
    x, y, width, height = desk.items()["s0"]["box"]
    assert -10 < arrow["x"] - x < width + 10
    assert -10 < arrow["y"] - y < height + 10


@pytest.mark.parametrize("seed", range(12))
def test_any_interleaving_keeps_bonds_whole_and_the_persons_shapes(desk, seed):
    rng, own = random.Random(seed), set()
    for step in range(12):
        act, key = rng.choice([desk.assistant, desk.person]), f"n{step}"
        one, other = rng.sample([k for k, x in desk.items().items() if "box" in x], 2)
        tool, arguments = rng.choice(
            [
                ("add_elements", {"elements": [{"id": key, "label": key, "near": one}]}),
                ("connect_elements", {"connections": [{"from": one, "to": other, "label": key}]}),
                ("update_elements", {"updates": [{"id": one, "label": key}]}),
                ("update_elements", {"updates": [{"id": one, "x": step * 300, "y": -300}]}),
                ("delete_elements", {"ids": [one]}),
            ]
        )
        with suppress(Refusal):
            act(tool, **arguments)
            if act == desk.person:
                own = (own | {key}) - {one} if tool == "delete_elements" else own | {key}
                own -= set() if tool == "add_elements" else {key}
    desk.undo()
    assert own <= desk.items().keys()


CACHE = [{"op": "add", "target": "node", "id": "cache", "values": {"label": "Cache"}}]


def test_a_source_keeps_what_was_typed_elsewhere(desk):
    desk.assistant("edit_diagram", SOURCE, edits=CACHE)
    desk.type("Shop", "Our shop")
    assert desk.undo() == CLEAN
    assert desk.text() == TEXT.replace("Shop", "Our shop")


@pytest.mark.parametrize("typed", [("Cache", "Redis"), ("web -> db", "web -> cache")])
def test_a_source_that_was_built_on_is_left(desk, typed):
    desk.assistant("edit_diagram", SOURCE, edits=CACHE)
    desk.type(*typed)
    text = desk.text()
    assert desk.undo() == conflict_in(SOURCE)
    assert desk.text() == text


def test_a_fence_keeps_the_id_that_it_was_given(desk):
    desk.assistant("edit_diagram", "page.md#1", edits=CACHE)
    assert desk.undo() == CLEAN
    assert desk.text("page.md") == "```diagram\nid: diagram-1c2481\nedges:\n  - a -> b\n```\n"


def test_new_renamed_detached_and_archived_drawings(desk):
    files = sorted(desk.workspace.docs.iterdir())
    desk.assistant("create_diagram", "new", source="edges: [a -> b]")
    desk.assistant("add_elements", SOURCE, elements=[{"label": "Extra"}], detach=True)
    add_backend(desk)
    desk.assistant("rename_drawing", to="b.excalidraw")
    desk.assistant("set_status", "b.excalidraw", status="archived")
    assert desk.undo() == CLEAN
    assert (sorted(desk.workspace.docs.iterdir()), desk.text()) == (files, TEXT)
    assert "api" not in desk.items()


def test_a_new_drawing_that_someone_has_drawn_in_stays(desk):
    desk.assistant("create_drawing", "new")
    desk.assistant("add_elements", "new.excalidraw", elements=[{"id": "bot", "label": "Bot"}])
    desk.person("add_elements", "new.excalidraw", elements=[{"id": "ada", "label": "Ada"}])
    desk.undo()
    assert [x["id"] for x in desk.person("get_canvas_state", "new.excalidraw")["elements"]] == [
        "ada"
    ]


def files_of(desk):
    return {path.name: path.read_text() for path in desk.workspace.docs.iterdir()}


@pytest.mark.parametrize("drawing", ["flow.mmd", "named.md#flow"])
@pytest.mark.parametrize("is_hand_edited", [False, True])
@pytest.mark.parametrize("archiver", [None, "assistant", "person"])
def test_a_conversion_is_taken_back_with_the_rest(desk, drawing, is_hand_edited, archiver):
    if is_hand_edited:
        desk.person("update_elements", drawing, updates=[{"id": "web", "y": 300}], detach=True)
        desk.person("save_scene", drawing)
    before, state = files_of(desk), desk.person("get_diagram", drawing)["state"]
    converted = desk.assistant("edit_diagram", drawing, convert=True)["drawing"]
    desk.assistant("edit_diagram", converted, edits=CACHE)
    if archiver:
        getattr(desk, archiver)("set_status", converted, status="archived")
    assert desk.undo() == CLEAN
    assert files_of(desk).keys() == before.keys()
    assert [desk.text(name) for name in MERMAID] == [before[name] for name in MERMAID]
    assert desk.person("get_diagram", drawing)["state"] == state
    assert desk.workspace.is_archived(drawing) == (archiver == "person")


def test_a_converted_fence_without_an_id_is_mermaid_again(desk):
    drawing = desk.assistant("edit_diagram", "bare.md#1", convert=True, edits=CACHE)["drawing"]
    assert desk.undo() == CLEAN
    assert desk.text("bare.md") == f"```mermaid\n{FLOW}%% id: {drawing.partition('#')[2]}\n```\n"


def test_keeping_in_source_with_a_conversion_is_taken_back(desk):
    desk.person("update_elements", "flow.mmd", updates=[{"id": "web", "y": 300}], detach=True)
    before = desk.text("flow.mmd"), desk.person("get_diagram", "flow.mmd")["boxes"]
    assert desk.assistant("keep_in_source", "flow.mmd", convert=True)["applied"]
    assert desk.undo() == CLEAN
    assert (desk.text("flow.mmd"), desk.person("get_diagram", "flow.mmd")["boxes"]) == before


@pytest.mark.parametrize("converter", ["assistant", "person"])
def test_edits_are_never_merged_across_languages(desk, converter):
    if converter == "assistant":
        desk.assistant("edit_diagram", "named.md#flow", convert=True)
        desk.person("edit_diagram", "named.md#flow", edits=CACHE)
    else:
        desk.assistant("edit_diagram", "named.md#flow", source=FLOW + "  db --> cache\n")
        desk.person("edit_diagram", "named.md#flow", convert=True)
    page = desk.text("named.md")
    assert (desk.undo(), desk.text("named.md")) == (conflict_in("named.md#flow"), page)


def test_a_drawing_that_the_turn_took_out_of_the_archive_goes_back_unchanged(desk):
    before = desk.items()
    desk.person("set_status", status="archived")
    desk.assistant("set_status", status="draft")
    add_backend(desk)
    assert (desk.undo(), desk.items(), desk.workspace.is_archived(SKETCH)) == (CLEAN, before, True)


def test_another_obstacle_is_named_and_the_undo_can_be_tried_again(desk):
    desk.assistant("edit_diagram", "flow.mmd", convert=True)
    desk.person("create_diagram", "flow.mmd", source="graph LR\na --> b\n")
    [left] = desk.undo().left
    assert (left.code, '"flow.mmd", which exists' in left.message) == ("already_exists", True)
    desk.person("rename_drawing", "flow.mmd", to="other.mmd")
    assert (desk.undo(), desk.text("flow.mmd")) == (CLEAN, FLOW)
