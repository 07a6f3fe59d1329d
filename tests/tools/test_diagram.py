"""The diagram toolset, on a real workspace."""

import base64
import json
import random

import pytest
import yaml
from support.editing import ADA, BOT, make_project, open_workspace, scene_text

from linework.tools.calling import call_tool, decide
from linework.tools.registry import tools
from linework.workspace.refusals import Refusal

SHOP = """\
# The shop.
title: Checkout
nodes:
  web: Storefront  # ours
  api: {label: Orders API, kind: api}
  db: {label: Orders, kind: database}
edges:
  - web -> api: place order
  - api -> db
"""
D = "shop.diagram.yaml"
FLOW = "flowchart TD\n  a[Start] --> b[Finish]\n"


@pytest.fixture
def workspace(tmp_path):
    page = f"# Guide\n\n![Flow](flow.mmd)\n\n- Item\n\n    ```mermaid\n    {FLOW[:-1]}\n    ```\n"
    page = page.replace("\n  a[", "\n      a[")
    files = {D: SHOP, "flow.mmd": FLOW, "guide.md": page, "hand.excalidraw": scene_text("a")}
    make_project(tmp_path, files)
    with open_workspace(tmp_path) as opened:
        yield opened


def call(workspace, name, drawing=D, actor=BOT, confirmed=False, **arguments):
    return call_tool(workspace, actor, name, {"drawing": drawing} | arguments, confirmed=confirmed)


def refusal(workspace, name, drawing=D, **arguments):
    with pytest.raises(Refusal) as raised:
        call(workspace, name, drawing, **arguments)
    return raised.value


def edit(workspace, *edits, drawing=D, **arguments):
    listed = [dict(zip(("op", "target", "id", "values"), each, strict=False)) for each in edits]
    revision = call(workspace, "get_diagram", drawing)["revision"]
    return call(
        workspace, "edit_diagram", drawing, expected_revision=revision, edits=listed, **arguments
    )


def nudge(workspace, drawing=D, item="web"):
    update = {"id": item, "x": 420, "y": -40}
    return call(workspace, "update_elements", drawing, updates=[update], detach=True)["drawing"]


def text(workspace, name=D):
    return (workspace.docs / name).read_text()


def test_the_schemas_are_small():
    listed = [[x.name, x.description, x.input_schema] for x in tools(["diagram"])]
    assert len(listed) == 12
    assert len(json.dumps(listed)) < 11_000


def test_all_schemas_together_stay_under_40_kb():
    listed = [[x.name, x.description, x.input_schema] for x in tools()]
    assert len(json.dumps(listed)) < 40_000


def test_icons_are_found_by_an_alias(workspace):
    found = call_tool(workspace, BOT, "search_icons", {"query": "simple storage service"})
    assert found["icons"][0] == "aws/s3" and found["more"]


def test_an_agent_is_told_of_a_new_layout_in_one_line(workspace):
    edit(workspace, ("set", "diagram", "", {"direction": "down"}))
    version = call(workspace, "save_version")["version"]["number"]
    [line] = edit(workspace, ("set", "diagram", "", {"direction": "right"}))["changes"]
    found = call(workspace, "diff_versions", old=version)
    assert (found["summary"], found["changes"], found["layout"]) == ("layout changed", [], line)


def test_every_template_can_be_listed_read_and_used(workspace):
    listed = call_tool(workspace, BOT, "list_templates", {})["templates"]
    assert len(listed) == 12
    for key in (each["key"] for each in listed):
        template = call_tool(workspace, BOT, "get_template", {"template": key})
        assert template["parameters"]["properties"]
        assert call(workspace, "create_diagram", key, source=template["example"])["ok"]
    made = call(workspace, "create_diagram", "plain", template=listed[0]["key"])
    assert text(workspace, made["drawing"]) == f"template: {listed[0]['key']}\n"
    with pytest.raises(Refusal, match='did you mean "process-flow"'):
        call_tool(workspace, BOT, "get_template", {"template": "proces-flow"})


@pytest.mark.parametrize(
    ("name", "source", "drawing", "written"),
    [
        ("new", "edges: [a -> b]", "new.diagram.yaml", "edges: [a -> b]\n"),
        ("new", {"edges": [{"a -> b": "no"}]}, "new.diagram.yaml", "edges:\n  - a -> b: no\n"),
        ("x/new", FLOW, "x/new.mmd", FLOW),
        (
            "guide.md#new",
            "edges: [a -> b]",
            "guide.md#new",
            "```diagram\nid: new\nedges: [a -> b]\n```\n",
        ),
    ],
)
def test_creating(workspace, name, source, drawing, written):
    made = call(workspace, "create_diagram", name, source=source)
    assert (made["drawing"], made["state"]) == (drawing, "synced")
    assert text(workspace, drawing.partition("#")[0]).endswith(written)
    assert made["revision"] == call(workspace, "get_diagram", drawing)["revision"]
    assert refusal(workspace, "create_diagram", name, source=source).code == "already_exists"


def test_setting_one_parameter_keeps_the_others(workspace):
    params = {"language": "zh", "model": "Qwen"}
    made = call(workspace, "create_diagram", "rag", template="rag-pipeline", params=params)
    name = made["drawing"]
    changes = {"after_retrieval": ["重排"]}, {"model": None}
    edit(workspace, *(("set", "diagram", "", {"params": x}) for x in changes), drawing=name)
    assert yaml.safe_load(text(workspace, name))["params"] == {"language": "zh"} | changes[0]
    edit(workspace, ("set", "diagram", "", {"params": None}), drawing=name)
    assert text(workspace, name) == "template: rag-pipeline\n"


def test_setting_one_class_keeps_the_others(workspace):
    for name, color in ("hot", "red"), ("cold", "blue"):
        edit(workspace, ("set", "diagram", "", {"classes": {name: {"color": color}}}))
    assert list(yaml.safe_load(text(workspace))["classes"]) == ["hot", "cold"]


def test_a_diagram_with_errors_is_not_made_and_all_are_told(workspace):
    source = "nodes: {api: {kind: apii}}\nedges: [api -> dbb]\n"
    refused = refusal(workspace, "create_diagram", "bad", source=source)
    assert sorted(x["line"] for x in refused.details["diagnostics"]) == [1, 2]
    assert not list(workspace.docs.glob("bad*"))


def test_a_new_diagram_cannot_claim_a_drawing_as_its_scene(workspace):
    made = call(workspace, "create_diagram", "n", source="scene: hand.excalidraw\nedges: [a -> b]")
    assert made["state"] == "synced"
    source = "? scene\n: hand.excalidraw\nedges: [a -> b]"
    assert refusal(workspace, "create_diagram", "m", source=source).code == "invalid_arguments"


def test_reading_and_previewing(workspace):
    read = call(workspace, "get_diagram")
    assert (read["source"], read["edges"]) == (SHOP, ["web -> api: place order", "api -> db"])
    assert list(read["boxes"]) == ["web", "api", "db"]
    for drawing in D, "hand.excalidraw":
        image = call(workspace, "preview_diagram", drawing)["image"]
        assert base64.b64decode(image["data"]).startswith(b"\x89PNG")
    assert call(workspace, "validate_diagram")["revision"] == read["revision"]


def test_a_batch_edits_anything_and_keeps_comments(workspace):
    done = edit(
        workspace,
        ("set", "diagram", "", {"title": "Sale", "legend": {"write": "Stores"}}),
        ("add", "node", "mail", {"label": "Mailer"}),
        ("add", "edge", "api -> mail", {"flow": "write"}),
        ("add", "group", "ours", {"nodes": ["web", "api"]}),
        ("add", "note", "", {"text": "Backed up", "target": "db"}),
    )
    assert 'Added node "Mailer"' in done["changes"]
    assert text(workspace).startswith(SHOP.replace("Checkout", "Sale").partition("edges")[0])
    assert done["revision"] == call(workspace, "get_diagram")["revision"]
    assert call(workspace, "list_versions")["total"] == 0


@pytest.mark.parametrize(
    "wrong",
    [
        ("remove", "node", "nobody"),
        ("set", "node", "db", {"kind": "nonsense"}),
        ("set", "diagram", "", {"theme": "nonsense"}),
        ("set", "diagram", "", {"scene": "hand.excalidraw"}),
        ("set", "node", "db", {"label": {"a": [None]}}),
        ("set", "node", "db", {"in": ["x"]}),
        ("set", "edge", "api -> db", {"label": ["x"], "id": 5}),
        ("set", "edge", "api -> db", {"to": None}),
        ("add", "note", "", {"text": {"a": 1}, "target": [1]}),
    ],
)
def test_a_batch_with_one_wrong_edit_changes_nothing(workspace, wrong):
    with pytest.raises(Refusal) as raised:
        edit(workspace, ("add", "node", "extra"), wrong)
    assert raised.value.code in ("invalid_arguments", "invalid_content")
    assert text(workspace) == SHOP


def test_a_stale_revision_is_refused_with_the_current_one(workspace):
    old = call(workspace, "get_diagram")["revision"]
    new = edit(workspace, ("add", "node", "extra"))["revision"]
    refused = refusal(workspace, "edit_diagram", expected_revision=old, source="edges: [a -> b]")
    assert (refused.code, refused.details["current_revision"]) == ("revision_conflict", new)


def test_a_broken_source_can_be_rewritten_and_is_kept(workspace):
    (workspace.docs / D).write_bytes(b"edges: [a -> b\n")
    assert not call(workspace, "get_diagram")["ok"]
    assert edit(workspace, source=SHOP)["ok"]
    assert workspace.versions.content(D, 1).source == b"edges: [a -> b\n"


def test_mermaid_is_edited_in_place_and_converted_only_on_request(workspace):
    edit(workspace, ("add", "edge", "b -> a"), drawing="flow.mmd")
    assert text(workspace, "flow.mmd").startswith(FLOW.rstrip(";\n"))
    assert "b --> a" in text(workspace, "flow.mmd")
    describe = ("set", "node", "a", {"description": "First"})
    with pytest.raises(Refusal, match=r'the description of "a".*convert: true') as refused:
        edit(workspace, describe, drawing="flow.mmd")
    assert refused.value.code == "needs_conversion"
    converted = edit(workspace, describe, drawing="flow.mmd", convert=True)
    assert converted["drawing"] == "flow.diagram.yaml"
    assert "![Flow](flow.diagram.yaml)" in text(workspace, "guide.md")


def test_nothing_but_a_persons_approval_lets_a_render_replace_hand_edits(workspace):
    assert call(workspace, "render_diagram")["kept_version"] is None
    nudge(workspace)
    revision = call(workspace, "validate_diagram")["revision"]
    call(workspace, "record_review", decision="passed", expected_revision=revision)
    assert refusal(workspace, "render_diagram").code == "approval_required"
    assert edit(workspace, ("add", "node", "extra"))["state"] == "stale"
    assert edit(workspace, source=SHOP + "  - db -> web\n")["state"] == "stale"
    assert refusal(workspace, "render_diagram", actor=ADA).code == "confirmation_required"
    request = refusal(workspace, "render_diagram").details["request"]
    done = decide(workspace, ADA, request, True)
    assert done["state"] == "synced"
    assert b'"x": 420' in workspace.versions.content(D, done["kept_version"]).scene


def test_keeping_hand_edits_syncs_the_diagram_and_keeps_the_scene(workspace):
    nudge(workspace)
    preview = call(workspace, "keep_in_source", dry_run=True)
    assert (preview["applied"], preview["state"]) == (False, "diverged")
    assert workspace.activity.page()[0]["action"] != "keep_in_source"
    done = call(workspace, "keep_in_source")
    assert (done["state"], done["kept"]) == ("synced", ['Moved node "Storefront"'])
    assert text(workspace) == done["source"] == preview["source"]
    assert "web: {label: Storefront, position: [420, -40]}  # ours" in text(workspace)
    assert not (workspace.docs / "shop.excalidraw").exists()
    call(workspace, "restore_version", version=done["kept_version"])
    assert call(workspace, "get_diagram")["state"] == "diverged"


def test_what_cannot_be_kept_is_dropped_only_by_a_person(workspace):
    nudge(workspace)
    call(workspace, "add_elements", elements=[{"type": "text", "label": "Ask Sam"}])
    asked = call(workspace, "keep_in_source")
    assert (asked["applied"], asked["unexpressed"]) == (False, ['Added text "Ask Sam"'])
    assert refusal(workspace, "keep_in_source", drop_unexpressed=True).code == "approval_required"
    done = call(workspace, "keep_in_source", actor=ADA, confirmed=True, drop_unexpressed=True)
    assert done["state"] == "synced"


@pytest.mark.parametrize("drawing", ["flow.mmd", "guide.md#1"])
def test_mermaid_is_converted_on_request_and_can_be_brought_back(workspace, drawing):
    drawing = nudge(workspace, drawing, "a")
    before = text(workspace, "guide.md")
    offer = call(workspace, "keep_in_source", drawing)
    assert (offer["applied"], offer["needs_conversion"]) == (False, True)
    done = call(workspace, "keep_in_source", drawing, convert=True)
    read = call(workspace, "get_diagram", done["drawing"])
    assert (read["format"], read["state"], read["boxes"]["a"][:2]) == (
        "diagram",
        "synced",
        [420, -40],
    )
    back = call(workspace, "restore_version", done["drawing"], version=done["kept_version"])
    read = call(workspace, "get_diagram", back["drawing"])
    assert (read["drawing"], read["format"], read["state"]) == (drawing, "mermaid", "diverged")
    assert sorted(text(workspace, "guide.md").splitlines()) == sorted(before.splitlines())


def test_a_template_is_converted_on_request(workspace):
    drawing = call(workspace, "create_diagram", "t", template="process-flow")["drawing"]
    nudge(workspace, drawing, next(iter(call(workspace, "get_diagram", drawing)["boxes"])))
    assert call(workspace, "keep_in_source", drawing)["needs_conversion"]
    assert call(workspace, "keep_in_source", drawing, convert=True)["state"] == "synced"
    assert "template:" not in text(workspace, drawing)


def test_a_stale_diagram_keeps_its_places_and_the_sources_news(workspace):
    nudge(workspace)
    edit(workspace, ("set", "node", "db", {"label": "Ledger"}), ("add", "node", "extra"))
    assert not call(workspace, "keep_in_source")["applied"]
    call(workspace, "keep_in_source", actor=ADA, confirmed=True, drop_unexpressed=True)
    read = call(workspace, "get_diagram")
    assert (read["boxes"]["web"][:2], "extra" in read["boxes"]) == ([420, -40], True)
    assert "Ledger" in read["source"]


def test_versions_are_compared(workspace):
    call(workspace, "save_version")
    assert call(workspace, "diff_versions", old=1) == {"summary": "No changes", "changes": []}
    edit(workspace, ("set", "node", "web", {"label": "Shop"}))
    found = call(workspace, "diff_versions", old=1)
    change = found["changes"][0]
    assert (change["id"], change["old_label"], change["label"]) == ("web", "Storefront", "Shop")
    assert "+  web: Shop  # ours" in found["source_diff"]
    assert refusal(workspace, "diff_versions", old=9).code == "not_found"


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_an_agents_calls_drops_a_persons_mark(tmp_path, seed):
    rng, drawing = random.Random(seed), [D, "flow.mmd"][seed % 2]
    make_project(tmp_path, {D: SHOP, "flow.mmd": FLOW})
    with open_workspace(tmp_path) as workspace:
        call(workspace, "save_version", drawing)
        mark = [{"type": "text", "label": "Mine"}]
        call(workspace, "add_elements", drawing, ADA, elements=mark, detach=True)
    for number in range(20):
        with open_workspace(tmp_path) as workspace:  # a restart each time
            read = call(workspace, "get_diagram", drawing)
            seen = {"expected_revision": read["revision"]}
            add = [{"op": "add", "target": "node", "id": f"n{number}"}]
            name, arguments = rng.choice(
                [
                    ("validate_diagram", {}),
                    ("render_diagram", {}),
                    ("restore_version", {"version": 1}),
                    ("rename_drawing", {"to": f"r{number}"}),
                    ("record_review", seen | {"decision": "passed"}),
                    ("edit_diagram", seen | {"edits": add, "convert": True}),
                    ("edit_diagram", seen | {"source": rng.choice([SHOP, FLOW])}),
                    ("keep_in_source", {"convert": True, "drop_unexpressed": rng.random() < 0.5}),
                ]
            )
            try:
                drawing = call(workspace, name, drawing, **arguments)["drawing"]
            except Refusal as refused:
                assert refused.code in ("approval_required", "invalid_content"), name
            assert "Mine" in workspace.draw(workspace.find(drawing)).to_excalidraw(), name
