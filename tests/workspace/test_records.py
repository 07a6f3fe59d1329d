"""How the fields of an element merge, and how histories of the release take on that layout."""

import pycrdt
import pytest
from support.editing import ADA, elements_in, make_project, open_workspace, rectangle, scene_text

from linework.workspace.sync.records import element_of, geometry_of, portable, record_of


def change(peer, client, key, field, **values):
    """Return the update of a peer that was offline since `peer` was copied from the room."""
    doc = pycrdt.Doc(client_id=client)
    doc.apply_update(peer)
    before, element = doc.get_state(), doc.get("elements", type=pycrdt.Map)[key]
    element[field] = element[field] | values
    return doc.get_update(before)


def store_as_the_release_did(root):
    """Leave a history with position and size in one field, an unsaved move, and a deletion."""
    with open_workspace(root) as workspace:
        room = workspace.rooms.open(workspace.find("a.excalidraw").place)
        doc = pycrdt.Doc()
        elements = doc.get("elements", type=pycrdt.Map)
        for key, fields in room.shared.doc.get("elements", type=pycrdt.Map).to_py().items():
            fields["geometry"] |= fields.pop("size")
            elements[key] = pycrdt.Map(fields)
        with workspace.store.transaction():
            room.history.compact(doc.get_update())
        before = doc.get_state()
        elements["a"]["geometry"] |= {"y": 7.0}
        elements["b"]["isDeleted"] = True
        room.history.append(doc.get_update(before))
        room.unload()


@pytest.mark.parametrize("clients", [(1, 2), (2, 1)])
@pytest.mark.parametrize("released", [False, True])
def test_a_move_and_a_resize_both_survive(tmp_path, clients, released):
    file = make_project(tmp_path, {"a.excalidraw": scene_text("a", "b")}) / "a.excalidraw"
    if released:
        store_as_the_release_did(tmp_path)
    with open_workspace(tmp_path) as workspace:
        room = workspace.rooms.open(workspace.find(file.name).place)
        peer = room.shared.doc.get_update()
        elements = room.shared.doc.get("elements", type=pycrdt.Map)
        assert elements["b"]["size"] == {"width": 100, "height": 60}
        del elements
    with open_workspace(tmp_path) as workspace:
        room = workspace.rooms.open(workspace.find(file.name).place)
        room.receive(ADA, change(peer, clients[0], "a", "geometry", x=300.0))
        room.receive(ADA, change(peer, clients[1], "a", "size", height=90.0))
    expected = {"a": rectangle("a", 300, 7 * released) | {"height": 90}, "b": rectangle("b", 150)}
    assert [geometry_of(record_of(x)) for x in elements_in(file).values()] == [
        geometry_of(record_of(expected[key])) for key in ("a" if released else "ab")
    ]


def test_a_line_is_one_field_and_a_foreign_size_key_is_kept():
    line = rectangle("l") | {"type": "line", "points": [[0, 0], [100, 60]]}
    assert "size" not in record_of(portable(line))
    stored = rectangle("a") | {"size": "a plugin's own"}
    moved = record_of(portable(stored | {"x": 5}))
    assert element_of("a", moved, "", stored) == stored | {"x": 5}
