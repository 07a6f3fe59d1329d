"""Generated scenes keep their sense when someone drags a shape in the real Excalidraw."""

import pytest

import linework
from linework.scene.tags import tag_of


def dragged(add, ada, name, source, item, across, down=0):
    """The elements before and after."""
    add(name, linework.loads(source).to_excalidraw())
    before = ada.open(name).elements()
    ada.drag(key := ada.item(item), across, down)
    ada.until(lambda: ada.elements()[key]["x"] != before[key]["x"])
    return before, ada.elements()


def test_messages_stay_level_and_numbers_follow_their_sender(add, ada):
    source = "sequenceDiagram\nautonumber\na->>b: ask\nb-->>a: answer\na->>b: thank"
    before, after = dragged(add, ada, "talk.excalidraw", source, "b", 90)
    moved = after["node:b"]["x"] - before["node:b"]["x"]
    for key, element in after.items():
        if element["type"] == "arrow":
            assert element["height"] < 1
            assert element["width"] == pytest.approx(before[key]["width"] + moved, abs=10)
        elif element.get("text") in ("1", "2"):
            expected = moved * (element["text"] == "2")
            assert element["x"] - before[key]["x"] == pytest.approx(expected)


def test_a_class_takes_its_rows_and_multiplicities_along(add, ada):
    source = 'classDiagram\nOrder "1" --> "many" Line\nLine : +int count'
    before, after = dragged(add, ada, "classes.excalidraw", source, "Line", 120, 30)
    moved = {e["text"] for key, e in after.items() if "text" in e and e["x"] != before[key]["x"]}
    assert moved == {"Line", "+int count", "many"}
    [arrow] = (e for e in after.values() if tag_of(e)["role"] == "edge")
    (x0, _), (x1, y1) = arrow["points"][-2:]
    assert x0 == x1
    assert arrow["y"] + y1 == pytest.approx(after["node:Line"]["y"], abs=6)
