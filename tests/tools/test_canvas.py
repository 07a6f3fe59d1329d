import io
import json
from base64 import b64decode

import pytest
from PIL import Image
from support.editing import (
    ADA,
    BOT,
    EditServer,
    elements_in,
    make_project,
    open_workspace,
    scene_text,
)
from support.sketches import broken_bonds, joined, sketched

from linework.tools.calling import call_tool
from linework.tools.registry import tools
from linework.workspace.refusals import Refusal

BACKEND = {
    "elements": [
        {"id": "api", "label": "Orders API", "kind": "api"},
        {"id": "db", "label": "Orders", "kind": "database"},
    ],
    "connections": [
        {"from": "web", "to": "api", "label": "HTTPS"},
        {"from": "app", "to": "api"},
        {"from": "api", "to": "db"},
    ],
}


@pytest.fixture
def workspace(tmp_path):
    sketch = [*sketched("web", 0, 0, "Web"), *sketched("app", 0, 170, "App")]
    sketch += sketched("aside", -400, 0, "Aside", customData={"plugin": [1.50, None]})
    files = {"s.excalidraw": scene_text(*sketch), "g.diagram.yaml": "edges:\n  - a -> b\n"}
    make_project(tmp_path, files)
    with open_workspace(tmp_path) as opened:
        yield opened


@pytest.fixture
def call(workspace):
    def call(name, drawing="s.excalidraw", actor=BOT, **arguments):
        return call_tool(workspace, actor, name, {"drawing": drawing, **arguments})

    return call


@pytest.fixture
def on_disk(workspace, call):
    def on_disk():
        assert call("save_scene")["saved"]
        return elements_in(workspace.docs / "s.excalidraw")

    return on_disk


def refusal(call, *args, **arguments):
    with pytest.raises(Refusal) as caught:
        call(*args, **arguments)
    return caught.value


def test_the_toolset_is_whole_and_its_schemas_are_small():
    assert {each.name for each in tools(["canvas"])} == {
        "get_canvas_state", "get_selected_elements", "find_elements", "add_elements",
        "update_elements", "delete_elements", "connect_elements", "arrange_elements",
        "apply_auto_layout", "apply_theme", "save_scene", "export_canvas",
    }  # fmt: skip
    sent = [[each.name, each.description, each.input_schema] for each in tools(["canvas"])]
    assert len(json.dumps(sent, separators=(",", ":"))) < 14_000


def test_a_backend_is_added_to_a_sketch_in_one_call(call, on_disk):
    before = on_disk()
    result = call("add_elements", **BACKEND)
    assert [each["id"] for each in result["elements"]][:3] == ["api", "db", "web->api"]
    assert not call("get_canvas_state")["unsaved"]
    after = on_disk()
    assert broken_bonds(list(after.values())) == []
    assert {key for key in before if json.dumps(before[key]) != json.dumps(after[key])} == {
        "web",
        "app",
    }
    assert after["web"] | {"boundElements": None} == before["web"] | {"boundElements": None}
    exported = call("export_canvas")
    assert exported["findings"] == []
    assert Image.open(io.BytesIO(b64decode(exported["image"]["data"]))).width > 900


def test_each_edit_is_seen_by_the_next_read(call, on_disk):
    call("add_elements", **BACKEND)
    call("update_elements", updates=[{"id": "db", "text": "Ledger", "color": "red"}])
    [found] = call("find_elements", query="ledger", color="red")["elements"]
    assert found["id"] == "db"
    call("connect_elements", connections=[{"from": "aside", "to": "db", "routing": "curved"}])
    call("arrange_elements", ids=["web", "app"], action="row")
    assert call("find_elements", type="rectangle", area=[0, 0, 200, 10])["total"] == 1
    call("apply_auto_layout", direction="down")
    call("apply_theme", theme="Solarized")
    assert call("delete_elements", ids=["api"])["deleted"] == [
        "api",
        "web->api",
        "app->api",
        "api->db",
    ]
    state = call("get_canvas_state", limit=2)
    assert (state["total"], state["next_offset"], len(state["elements"])) == (5, 2, 2)
    assert broken_bonds(list(on_disk().values())) == []
    assert "#fdf6e3" in call("export_canvas", format="excalidraw")["content"]


def test_a_batch_with_one_fault_changes_nothing(call, on_disk):
    before, state = on_disk(), call("get_canvas_state")
    refused = refusal(
        call, "update_elements", updates=[{"id": "web", "x": 9}, {"id": "ap", "x": 9}]
    )
    assert (refused.code, refused.message) == (
        "not_found",
        'no element has the id "ap"; did you mean "app"?',
    )
    assert (on_disk(), call("get_canvas_state")) == (before, state)


def test_a_retry_adds_nothing(call):
    arguments = {"elements": [{"label": "Once"}], "operation_id": "first"}
    assert call("add_elements", **arguments) == call("add_elements", **arguments)
    assert call("find_elements", query="once")["total"] == 1


def test_an_overlap_that_was_asked_for_is_made_and_reported(call):
    assert call("update_elements", updates=[{"id": "app", "y": 40}])["overlaps"] == [["app", "web"]]


def test_a_generated_diagram_is_read_freely_but_edited_only_when_detached(workspace, call):
    assert call("get_canvas_state", "g.diagram.yaml")["generated"]
    update = {"updates": [{"id": "b", "label": "Bee"}]}
    assert refusal(call, "update_elements", "g.diagram.yaml", **update).code == "locked"
    wrong = {"updates": [{"id": "nobody", "label": "x"}], "detach": True}
    assert refusal(call, "update_elements", "g.diagram.yaml", **wrong).code == "not_found"
    assert "scene:" not in (workspace.docs / "g.diagram.yaml").read_text()
    call("update_elements", "g.diagram.yaml", detach=True, **update)
    assert call("find_elements", "g.diagram.yaml", query="bee")["elements"][0]["id"] == "node:b"


def test_an_agent_cannot_wipe_or_overwrite_a_persons_drawing(call, on_disk):
    before = on_disk()
    for name, arguments in (
        ("delete_elements", {"ids": ["web", "app", "aside"]}),
        ("save_scene", {"replace": True}),
        ("save_scene", {"elements": sketched("web", 5, 5)}),
    ):
        assert refusal(call, name, **arguments).code == "approval_required"
    assert on_disk() == before


def test_a_sweeping_edit_of_a_persons_drawing_can_be_undone(workspace, call):
    call("add_elements", **BACKEND)
    before = workspace.content(workspace.find("s.excalidraw")).scene
    kept = call("apply_theme", theme="blueprint")["kept_version"]
    assert workspace.versions.content("s.excalidraw", kept).scene == before


def test_raw_elements_are_added_and_a_replaced_scene_is_kept(workspace, call, on_disk):
    call("save_scene", elements=sketched("raw", 600, 0))
    assert "raw" in on_disk()
    arguments = {"drawing": "s.excalidraw", "elements": sketched("only", 0, 0), "replace": True}
    kept = call_tool(workspace, ADA, "save_scene", arguments, confirmed=True)["kept_version"]
    assert list(on_disk()) == ["only"]
    assert b'"raw"' in workspace.versions.content("s.excalidraw", kept).scene


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("add_elements", {"elements": []}),
        ("add_elements", {"elements": [{"x": float("nan"), "y": 0}]}),
        ("add_elements", {"elements": [{"type": "blob"}]}),
        ("add_elements", {"elements": [{"id": "two\nlines"}]}),
        ("update_elements", {"updates": [{"id": "web", "width": -1}]}),
        ("find_elements", {"color": "plaid"}),
        ("save_scene", {"elements": [{"type": "rectangle"}]}),
        ("save_scene", {"elements": [{"id": "n", "type": "rectangle", "x": "left"}]}),
    ],
)
def test_bad_arguments_are_refused(call, name, arguments):
    assert refusal(call, name, **arguments).code == "invalid_arguments"


def test_an_agent_sees_what_a_person_selected_and_the_person_sees_its_edit(tmp_path):
    make_project(tmp_path, {"s.excalidraw": scene_text(*sketched("web", 0, 0, "Web"), "other")})
    with EditServer(tmp_path) as server, server.person().join("s.excalidraw") as room:
        room.say({"selected": ["web-text"], "dirty": True})
        room.committed()
        agent = server.agent()
        selected = agent.tool("get_selected_elements", drawing="s.excalidraw")
        assert selected["people"] == [{"name": "Ada", "selected": ["web"]}]
        assert [each["label"] for each in selected["elements"]] == ["Web"]
        assert agent.tool("get_canvas_state", drawing="s.excalidraw")["unsaved"]
        agent.tool("add_elements", drawing="s.excalidraw", elements=[{"id": "n", "near": "web"}])
        room.until(lambda: "n" in room.elements)


def edit(workspace, name, **arguments):
    return call_tool(workspace, BOT, name, {"drawing": "s.excalidraw", **arguments})


def test_a_row_of_groups_is_level_at_the_top(workspace):
    notes = [{"id": key, "label": key, "shape": "note"} for key in "abc"]
    groups = [{"id": x, "type": "group", "label": x, "contains": [*x[1:]]} for x in ("_a", "_bc")]
    edit(workspace, "add_elements", elements=notes + groups, direction="TB")
    one, other = edit(workspace, "arrange_elements", ids=["_a", "_bc"], action="row")["elements"]
    assert (one["type"], one["box"][1]) == ("group", other["box"][1])
    assert edit(workspace, "find_elements", type="group")["total"] == 2


def test_a_label_with_no_room_is_reported_until_it_has_some(workspace):
    close = [*sketched("a", 0, 0, "A"), *sketched("b", 216, 0, "B")]
    joined(close, "a", "b")
    (workspace.docs / "s.excalidraw").write_text(scene_text(*close))
    label = [{"id": "a-b", "label": "yes"}]
    assert "a-b" in edit(workspace, "update_elements", updates=label)["notice"]
    edit(workspace, "apply_auto_layout")
    assert "notice" not in edit(workspace, "update_elements", updates=label)


def test_near_misses_get_the_right_word(workspace):
    with pytest.raises(Refusal, match='did you mean "font_size"'):
        edit(workspace, "add_elements", elements=[{"label": "A", "fontSize": 20}])
    with pytest.raises(Refusal, match=r'did you mean "s\.excalidraw"'):
        edit(workspace, "get_canvas_state", drawing="s")
