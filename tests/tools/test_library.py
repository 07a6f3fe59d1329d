"""The library's tools, with versions, approvals and retries."""

import pytest
from support.editing import (
    ADA,
    BOT,
    elements_in,
    make_project,
    open_workspace,
    rectangle,
    scene_text,
)

from linework.tools import calling
from linework.workspace.listing import state_of
from linework.workspace.operations import editing
from linework.workspace.refusals import Refusal

PAGE = """\
![One](../a.excalidraw#Frame) and `![code](../a.excalidraw)`, ![Two][ref]

- item

    ```diagram
    edges: [a -> b]
    ```

The end.

[ref]: /a.excalidraw
"""
A = "a.excalidraw"


@pytest.fixture
def workspace(tmp_path):
    make_project(tmp_path, {A: scene_text("a"), "guide/p.md": PAGE, "m.mmd": "graph LR\na --> b\n"})
    with open_workspace(tmp_path) as opened:
        yield opened


@pytest.fixture
def bot(workspace):
    return lambda name, /, **given: calling.call_tool(workspace, BOT, name, given)


@pytest.fixture
def ada(workspace):
    return lambda name, /, **given: calling.call_tool(workspace, ADA, name, given, confirmed=True)


def refused(code, call, name, /, **given):
    with pytest.raises(Refusal) as refusal:
        call(name, **given)
    assert refusal.value.code == code, refusal.value.message
    return refusal.value


def test_listing_searches_filters_and_pages(bot):
    def ids(**given):
        return [x["id"] for x in bot("list_drawings", **given)["drawings"]]

    assert ids(query="GUIDE") == [A, "guide/p.md#1"]
    assert ids(format="mermaid") == ids(offset=2, limit=1) == ["m.mmd"]
    bot("set_status", drawing="guide/p.md#1", status="archived")
    assert ids(status="archived") == ["guide/p.md#diagram-1cef47"]


def test_mistakes_are_told_with_a_way_out(bot):
    assert "save_version" in refused("not_found", bot, "save_versions").message
    assert A in refused("not_found", bot, "save_version", drawing="b.excalidraw").message
    wrong = refused("invalid_arguments", bot, "save_version", drawng=A)
    assert [x["path"] for x in wrong.details["problems"]] == ["drawing", "drawng"]
    assert 'did you mean "drawing"' in wrong.message
    refused("already_exists", bot, "create_drawing", drawing="a")
    refused("already_exists", bot, "import_drawing", drawing=A, content=scene_text(), replace=False)
    refused("not_found", bot, "restore_version", drawing=A, version=10**30)


@pytest.mark.parametrize(
    "name",
    ["n", "x/n.diagram.yaml", "n.diagram.json", "n.mmd", "n.excalidraw.svg", "n.excalidraw.png"],
)
def test_a_new_drawing_can_be_drawn(workspace, bot, name):
    assert workspace.draw(workspace.find(bot("create_drawing", drawing=name)["drawing"])).ok


def test_mermaid_is_imported_as_bound_shapes(workspace, bot):
    bot("import_drawing", drawing="new", content="graph LR\nsubgraph S\na --> b\nend\n")
    elements = elements_in(workspace.docs / "new.excalidraw")
    (arrow,) = [x for x in elements.values() if x["type"] == "arrow"]
    assert {arrow["startBinding"]["elementId"], arrow["endBinding"]["elementId"]} < elements.keys()
    error = refused(
        "invalid_content", bot, "import_drawing", drawing="bad", content="graph LR\na -->"
    )
    assert error.details["diagnostics"][0]["line"] == 2
    assert not (workspace.docs / "bad.excalidraw").exists()


def test_an_agent_replaces_its_own_work_and_no_one_elses(workspace, bot):
    again = {"drawing": "new.excalidraw", "content": scene_text("y"), "replace": True}
    bot("import_drawing", drawing="new", content=scene_text("x"))
    assert bot("import_drawing", **again)["kept_version"] == 1
    editing.put_elements(workspace, ADA, "new.excalidraw", [rectangle("hers")])
    refused("approval_required", bot, "import_drawing", **again)
    refused("approval_required", bot, "restore_version", drawing="new.excalidraw", version=1)
    refused("approval_required", bot, "import_drawing", **again | {"drawing": A})


def test_an_approval_is_for_one_call_on_one_revision(workspace, bot):
    def ask():
        return refused("approval_required", bot, "delete_drawing", drawing=A).details["request"]

    first = ask()
    assert ask() == first
    editing.put_elements(workspace, ADA, A, [rectangle("later")])
    assert calling.waiting(workspace) == []
    with pytest.raises(Refusal, match="has changed"):
        calling.decide(workspace, ADA, first, True)

    calling.decide(workspace, ADA, ask(), False)
    refused("approval_denied", bot, "delete_drawing", drawing=A)
    assert ask() != first
    editing.put_elements(workspace, ADA, A, deleted=["a"])
    result = calling.decide(workspace, ADA, ask(), True)
    assert not (workspace.docs / A).exists()
    assert bot("delete_drawing", drawing=A) == result
    bot("restore_version", drawing=A, version=result["kept_version"])
    assert list(elements_in(workspace.docs / A)) == ["later"]
    ask()
    log = [(x["actor"]["name"], x["action"]) for x in workspace.activity.page(A)]
    assert log[:3] == [("Bot", "restore_version"), ("Ada", "approve"), ("Bot", "delete_drawing")]


def test_versions_are_explicit_and_restoring_adds_one(workspace, ada):
    editing.put_elements(workspace, ADA, A, [rectangle("b")])
    assert ada("list_versions", drawing=A)["total"] == 0
    ada("save_version", drawing=A, name="Two boxes")
    editing.put_elements(workspace, ADA, A, [rectangle("c")])
    assert ada("restore_version", drawing=A, version=1)["kept_version"] == 2
    assert list(elements_in(workspace.docs / A)) == ["a", "b"]
    versions = ada("list_versions", drawing=A)["versions"]
    assert [x["origin"] for x in versions] == ["restore", "replaced", "checkpoint"]
    assert (versions[2]["name"], versions[2]["author"]["name"]) == ("Two boxes", "Ada")
    ada("restore_version", drawing=A, version=2)
    assert list(elements_in(workspace.docs / A)) == ["a", "b", "c"]


def test_a_retry_does_the_work_once(workspace, bot):
    first = bot("save_version", drawing=A, operation_id="1")
    assert bot("save_version", drawing=A, operation_id="1") == first
    assert workspace.versions.count(A) == 1
    refused("invalid_arguments", bot, "save_version", drawing="m.mmd", operation_id="1")


def test_renaming_takes_versions_shares_and_pages_along(workspace, ada):
    ada("save_version", drawing=A)
    link = ada("request_share", drawing=A)["share"]["url"]
    new = "guide/b (2).excalidraw"
    assert ada("rename_drawing", drawing=A, to="guide/b (2)") == {
        "drawing": new,
        "pages": ["guide/p.md"],
    }
    expected = PAGE.replace("../a.excalidraw#", "b%20%282%29.excalidraw#")
    expected = expected.replace(": /a.", ": /guide/b%20%282%29.")
    assert (workspace.docs / "guide/p.md").read_text() == expected
    assert ada("list_versions", drawing=new)["total"] == 1
    assert ada("request_share", drawing=new)["share"]["url"] == link
    assert workspace.library.pages(new) == ["guide/p.md"]
    refused("invalid_arguments", ada, "rename_drawing", drawing=new, to="b.mmd")


def test_a_moved_diagram_keeps_its_hand_edited_scene(workspace, ada):
    editing.edit_by_hand(workspace, ADA, "m.mmd")
    ada("rename_drawing", drawing="m.mmd", to="deep/er/n.mmd")
    item = workspace.find("deep/er/n.mmd")
    assert state_of(workspace, item) == "diverged" and workspace.draw(item).ok


def test_a_fence_is_renamed_deleted_and_put_back_where_it_was(workspace, ada):
    page, drawing = workspace.docs / "guide/p.md", "guide/p.md#shop"
    assert ada("rename_drawing", drawing="guide/p.md#1", to="shop")["drawing"] == drawing
    named = page.read_text()
    assert named == PAGE.replace("    edges", "    id: shop\n    edges")
    kept = ada("delete_drawing", drawing=drawing)["kept_version"]
    assert "```" not in page.read_text()
    page.write_text("# New title\n\n" + page.read_text())
    ada("restore_version", drawing=drawing, version=kept)
    assert page.read_text() == "# New title\n\n" + named


def test_a_read_only_page_stops_a_rename_before_anything_moves(workspace, ada):
    (workspace.docs / "guide/p.md").chmod(0o444)
    refused("disk_error", ada, "rename_drawing", drawing=A, to="b")
    assert sorted(x.name for x in workspace.docs.iterdir()) == [A, "guide", "m.mmd"]


def test_an_archived_drawing_refuses_changes(workspace, ada):
    ada("set_status", drawing=A, status="archived")
    refused("archived", ada, "import_drawing", drawing=A, content=scene_text(), replace=True)
    with pytest.raises(Refusal, match="archived"):
        editing.put_elements(workspace, ADA, A, deleted=["a"])


def test_every_call_is_told_to_listeners_and_a_failure_to_the_log(workspace, bot):
    events = []
    workspace.events.listeners.append(events.append)
    bot("report_failure", message="x" * 1000, drawing=A)
    refused("not_found", bot, "nothing")
    calls = [event["call"] for event in events if event["type"] == "call"]
    assert [(x["tool"], bool(x["error"])) for x in calls] == [
        ("report_failure", False),
        ("nothing", True),
    ]
    assert len(calls[0]["arguments"]["message"]) == 201
    assert workspace.activity.page()[0]["detail"] == "x" * 1000


def test_a_broken_file_can_be_deleted_and_comes_back_as_it_was(workspace, ada):
    (workspace.docs / A).write_bytes(b"\xff{")
    ada("restore_version", drawing=A, version=ada("delete_drawing", drawing=A)["kept_version"])
    assert (workspace.docs / A).read_bytes() == b"\xff{"
