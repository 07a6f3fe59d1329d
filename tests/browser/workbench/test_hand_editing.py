"""On a generated scene that is edited by hand, groups and shapes stay whole and in style."""

import pytest
from support.editing import elements_in

from linework import load

SHOP = """\
direction: right
gaps: {layer: 190, node: 70}
nodes:
  web: Storefront
  till: {label: Till, shape: hexagon}
  db: {label: Orders, kind: database, description: All of them}
  me: {label: Me, kind: user}
  mail: {label: Mail, icon: mail}
groups:
  shop: {label: Shop, nodes: [till, db]}
edges: [web -> till, till -> db, me -> mail]
"""
LONG = "Checks every basket against the warehouse's stock"


@pytest.fixture
def scene(add, ada, request):
    """Ada is editing it by hand. Gives the path of its scene."""
    name = f"{request.node.originalname[5:25]}.diagram.yaml"
    path = add(name, SHOP)
    ada.open(name).press("Edit by hand")
    ada.until(
        lambda: ada.canvas("canvas?.state.isLoading === false && !canvas.state.viewModeEnabled")
    )
    return path.with_name(name.replace(".diagram.yaml", ".excalidraw"))


def boxes(person):
    keys = "x", "y", "width", "height"
    return {key: [round(x[k]) for k in keys] for key, x in person.elements().items()}


def shapes_in(found):
    """An undo makes Excalidraw measure labels and route arrows again, so those are left out."""
    return {key: box for key, box in found.items() if "text:" not in key and "edge:" not in key}


def test_a_group_carries_what_lies_in_it(scene, ada):
    before = boxes(ada)

    def moves():
        now = boxes(ada)
        return {key: (now[key][0] - x, now[key][1] - y) for key, (x, y, *_) in before.items()}

    ada.drag("group-text:shop", 30, -90)
    inside = [key for key in before if key.split(":")[-1] in ("shop", "till", "db", "till -> db")]
    assert len(inside) == 11
    assert len({moves()[key] for key in inside}) == 1
    assert moves()["node:till"][1] < -80
    assert moves()["node:web"] == moves()["node:me"] == (0, 0)
    arrow, till = ada.elements()["edge:web -> till"], ada.elements()["node:till"]
    assert till["y"] < arrow["y"] + arrow["points"][-1][1] < till["y"] + till["height"]
    ada.until(lambda: ada.canvas("Object.keys(canvas.state.selectedElementIds)") == ["group:shop"])

    dragged = moves()["node:db"]
    ada.page.keyboard.press("Shift+ArrowRight")
    assert moves()["node:db"] == moves()["group:shop"] == (dragged[0] + 5, dragged[1])
    ada.press("Undo")
    ada.press("Undo")
    assert shapes_in(boxes(ada)) == shapes_in(before)


def test_a_shape_grows_with_its_label(scene, ada):
    before = boxes(ada)
    for node in "me", "mail", "db", "till":
        last = boxes(ada)
        ada.page.mouse.click(1000, 720)
        ada.click(f"node:{node}")
        ada.page.mouse.dblclick(*ada.centre(f"node-text:{node}"))
        if not ada.page.locator(".excalidraw-wysiwyg").count():  # the first opened its group
            ada.page.keyboard.press("Enter")
        ada.page.locator(".excalidraw-wysiwyg").fill(LONG)
        ada.page.keyboard.press("Escape")
        now = boxes(ada)
        (x, y, width, height), (left, top, across, down) = (
            now[f"node:{node}"],
            now[f"node-text:{node}"],
        )
        assert x + 8 < left < left + across < x + width - 8
        assert y < top < top + down < y + height
        assert ada.elements()[f"node-text:{node}"]["text"].split() == LONG.split()
    assert now["part:till"][2:] == [width, height]
    arrow = ada.elements()["edge:web -> till"]
    assert abs(arrow["x"] + arrow["points"][-1][0] - x) < 8
    assert now["group:shop"][0] < x - 10
    assert now["node-text:mail"][0] > now["part:mail"][0] + now["part:mail"][2]
    head, body = "2:part:me", "3:part:me"
    assert now[body][1] - now[head][1] == before[body][1] - before[head][1]
    assert now["part:mail"][2:] == before["part:mail"][2:]
    assert now["2:node-text:db"][1] >= now["node-text:db"][1] + now["node-text:db"][3] - 1
    ada.saved()
    assert [x.message for x in load(scene).diagnostics if x.code.startswith("text.")] == []
    ada.press("Undo")
    assert shapes_in(boxes(ada)) == shapes_in(last)


def test_new_elements_take_the_diagrams_style(scene, ada):
    box = ada.draw("rectangle", 700, 620)
    ada.relabel(box, "New")
    arrow = ada.draw("arrow", 900, 620)
    ada.saved()
    saved = elements_in(scene)
    label = next(x for x in saved.values() if x.get("containerId") == box)

    def alike(new, old, *keys):
        return [new[key] for key in keys] == [saved[old][key] for key in keys]

    line = "strokeColor", "strokeWidth", "roughness"
    assert alike(saved[box], "node:web", *line, "backgroundColor", "fillStyle", "roundness")
    assert alike(label, "node-text:web", "strokeColor", "fontFamily", "fontSize")
    assert alike(saved[arrow], "edge:web -> till", *line, "elbowed", "endArrowhead")

    ada.paint(box)  # a colour that she picks stays picked
    ellipse = ada.draw("ellipse", 500, 620)
    assert ada.elements()[ellipse]["backgroundColor"] == "#ffc9c9"
