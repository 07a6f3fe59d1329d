import copy
import io
import json

import pytest
from PIL import Image
from support.scenes import document, element, text

from linework.render import render_png, render_svg, write_container
from linework.scene import Scene, read_scene
from linework.scene.formats import envelope, lzstring
from linework.text import font_set

DRAWING = document(element(x=1.0, plugin={"b": 1, "a": 2}), text("Old"), text("Kept", "k"))
JSON = json.dumps(DRAWING, indent=2)
HEAD = (
    "---\nexcalidraw-plugin: parsed\n---\nNotes.\n\n## Text Elements\nOld ^t\n\n[[Kept]] ^k\n\n%%\n"
)
ORIGINALS = {
    "json": JSON.encode(),
    "one line": json.dumps(DRAWING, separators=(",", ":")).encode(),
    "Windows": (json.dumps(DRAWING, indent=4) + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "png": envelope.into_png(render_png(Scene(DRAWING), font_set()), JSON),
    "svg": envelope.into_svg(render_svg(Scene(DRAWING), font_set()), JSON).encode(),
    "note": f"{HEAD}## Drawing\n```json\n{JSON}\n```\n%%".encode(),
    "packed": f"{HEAD}## Drawing\n```compressed-json\n{lzstring.compress(JSON)}\n```\n%%".encode(),
}


def edited(original):
    changed = copy.deepcopy(read_scene(original).document)
    changed["elements"][0]["width"] = 250
    changed["elements"][1]["text"] = "New"
    return Scene(changed)


@pytest.mark.parametrize("name", ORIGINALS)
def test_an_edit_survives_and_no_edit_changes_no_byte(name):
    original = ORIGINALS[name]
    assert write_container(original, read_scene(original)) == original
    saved = write_container(original, edited(original))
    assert saved[:4] == original[:4]
    assert read_scene(saved).to_json() == edited(original).to_json()


@pytest.mark.parametrize("name", ["json", "one line", "Windows"])
def test_json_changes_only_where_it_was_edited(name):
    original = ORIGINALS[name]
    expected = original.replace(b"100", b"250", 1).replace(b"Old", b"New")
    assert write_container(original, edited(original)) == expected


def test_a_picture_is_drawn_again():
    saved = write_container(ORIGINALS["png"], edited(ORIGINALS["png"]))
    assert Image.open(io.BytesIO(saved)).convert("RGB").size == (271, 80)


@pytest.mark.parametrize("name", ["note", "packed"])
def test_a_note_keeps_its_prose_and_its_list_of_texts_follows(name):
    saved = write_container(ORIGINALS[name], edited(ORIGINALS[name])).decode()
    assert saved.startswith(HEAD.replace("Old", "New"))
    assert saved.endswith("\n```\n%%")
    assert ("compressed-json" in saved) == (name == "packed")
