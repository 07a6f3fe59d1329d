"""Edits made in Excalidraw itself, to shapes of several elements, come through Keep in source."""

import pytest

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
    ada.open(name).press("Edit by hand")
    ada.until(lambda: ada.canvas("canvas?.state.viewModeEnabled === false"))
    ada.until(lambda: "Orders" in ada.texts())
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
