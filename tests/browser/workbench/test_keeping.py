"""Edits made in Excalidraw itself, to shapes of several elements, come through Keep in source."""

import pytest
from playwright.sync_api import expect

import linework

SHOP = """\
direction: down
nodes:
  web: Storefront
  api: {label: Orders API, kind: api}
  db: {label: Orders, kind: database, description: PostgreSQL}
  mail: {label: Mailer, kind: user}
groups:
  backend: {label: Backend, nodes: [api]}
edges:
  - web -> api: place order
  - api -> db: insert
  - api -> mail
"""


def test_dragging_painting_and_typing_leave_nothing_unexpressed(add, server, ada):
    name = "several.diagram.yaml"
    path = add(name, SHOP)
    edit_by_hand(ada, name, "Orders")
    ada.drag(ada.item("db"), -90, 50)
    ada.drag(ada.item("mail"), 90, 30)
    ada.paint(ada.item("api"))
    ada.relabel(ada.item("web"), "The shop on the web")
    ada.saved()
    agent = server.agent()
    made = agent.tool("get_diagram", drawing=name)["boxes"]
    done = agent.tool("keep_in_source", drawing=name)
    assert (done["unexpressed"], done["state"]) == ([], "synced")
    assert "#ffc9c9" in path.read_text()
    assert "The shop on the web" in path.read_text()
    for item, box in agent.tool("get_diagram", drawing=name)["boxes"].items():
        assert box == pytest.approx(made[item], abs=24 if item == "web" else 8), item


def edit_by_hand(person, name, word):
    person.open(name).press("Edit by hand")
    person.until(lambda: person.canvas("canvas?.state.viewModeEnabled === false"))
    person.until(lambda: word in person.texts())


def test_longer_labels_are_kept_in_whole_words(add, ada):
    path = add("states.diagram.yaml", "kind: state-machine\nedges: [Idle -> Busy]\n")
    edit_by_hand(ada, path.name, "Idle")
    ada.drag(ada.item("Busy"), 120, 90)
    ada.relabel(ada.item("Idle"), "Waiting")
    ada.relabel(ada.item("Busy"), "Reconnecting")
    ada.press("Keep in source…")
    expect(ada.dialog.get_by_role("list", name="Will differ")).to_contain_text("Reconnecting")
    ada.press("Keep in source")
    ada.until(lambda: "position" in path.read_text())
    drawing = linework.load(path)
    texts = {x["text"] for x in drawing.scene.elements if x["type"] == "text"}
    assert (texts, drawing.diagnostics) == ({"Waiting", "Reconnecting"}, [])


def test_copies_keep_their_look_and_the_dialog_lists_a_change_of_group(add, server, ada):
    icon = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M0 0h8L4 8z"/></svg>'
    (server.docs / "mark.svg").write_text(icon)
    source = SHOP.replace("web: Storefront", "web: {label: Storefront, icon: mark.svg}")
    path = add("copies.diagram.yaml", source.replace("[api]", "[api, db]"))
    edit_by_hand(ada, path.name, "Orders")
    for item, across in ("db", -220), ("mail", 200), ("web", 220):
        ada.click(ada.item(item))
        before = ada.elements()
        ada.page.keyboard.press("Control+d")
        new = ada.until(lambda before=before: ada.elements().keys() - before.keys())
        elements = ada.elements()
        outline = next(x for x in new if elements[x]["customData"]["linework"]["role"] == "node")
        ada.drag(outline, across, -10)
    ada.page.keyboard.press("Escape")
    ada.drag("node:api", -260, 0)
    ada.press("Keep in source…")
    kept = ada.dialog.get_by_role("list", name="Goes into the source")
    expect(kept).to_contain_text('Moved node "Orders API" out of group "Backend"')
    expect(kept.get_by_text("Added a copy of node")).to_have_count(3)
    expect(ada.dialog.get_by_role("list", name="cannot express")).to_have_count(0)
    assert ada.violations(".dialog") == []
    ada.press("Keep in source")
    ada.until(lambda: "position" in path.read_text())
    nodes = linework.load(path).diagram.nodes
    assert (nodes["orders"].kind, nodes["orders"].description) == ("database", "PostgreSQL")
    assert (nodes["mailer"].kind, nodes["storefront"].icon) == ("user", "mark.svg")
