"""No update that the server accepts can break a room."""

import random

import pycrdt
import pytest
from support.editing import ADA, make_project, open_workspace, scene_text

from linework.scene import read_scene
from linework.server.wire import check_update


def update_with(value, root="settings"):
    doc = pycrdt.Doc()
    doc.get(root, type=pycrdt.Map)["key"] = value
    return doc.get_update()


@pytest.mark.parametrize(
    "update",
    [
        update_with("text").replace(b"text", b"te\xff\xfe"),
        update_with("x").replace(b"\x77\x01x", b"\x75\x01" * 200_000 + b"\x7e"),
        update_with("x").replace(b"\x77\x01x", b"\x75\xff\xff\xff\xff\x0f"),
        update_with(b"bytes"),
        update_with(pycrdt.Array()),
        update_with(1, root="other"),
        update_with(1) + b"\0",
    ],
    ids=["not UTF-8", "deep", "huge count", "binary", "array", "unknown root", "left over"],
)
def test_what_would_break_a_peer_is_refused(update):
    check_update(update_with({"a": [1, -70000, 0.1, "文", None, True], "b": {}}))
    with pytest.raises(ValueError):
        check_update(update)


def test_corrupted_updates_leave_a_scene_that_saves_and_loads_again(tmp_path):
    file = make_project(tmp_path, {"a.excalidraw": scene_text("a", "b")}) / "a.excalidraw"
    dice, outcomes = random.Random(3), set()
    with open_workspace(tmp_path) as workspace:
        room = workspace.scene_room(workspace.find(file.name))
        for number in range(400):
            doc = pycrdt.Doc(client_id=1000 * (number + 1))
            doc.apply_update(room.shared.doc.get_update())
            state, elements = doc.get_state(), doc.get("elements", type=pycrdt.Map)
            fields = {
                "type": "ellipse",
                "index": "a7",
                "geometry": {"x": number, "points": [[0, 1]]},
            }
            elements[f"new{number % 5}"] = pycrdt.Map(fields)
            elements[dice.choice(sorted(elements.keys()))]["geometry"] = {"x": 1.5}
            update = bytearray(doc.get_update(state))
            update[dice.randrange(min(len(update), 220))] = dice.randrange(256)
            try:
                check_update(bytes(update))
                room.receive(ADA, bytes(update))
                outcomes.add("taken")
            except ValueError:
                outcomes.add("refused")
        room.save()
        assert room.state == "saved" and outcomes == {"taken", "refused"}
        before = room.shared.value
    assert read_scene(file.read_bytes()).document["elements"]
    with open_workspace(tmp_path) as workspace:
        assert workspace.scene_room(workspace.find(file.name)).shared.value == before
