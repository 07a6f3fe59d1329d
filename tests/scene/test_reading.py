import base64
import json
import random
import zlib

import pytest
from lzstring import LZString
from support.scenes import document, element, picture, scene_of, text

from linework import limits
from linework.diagnostics import DiagramError
from linework.scene import NoScene, read_scene
from linework.scene.formats import envelope, lzstring

DRAWING = document(element(), text("Grüße 🚀"))
JSON = json.dumps(DRAWING, indent=2, ensure_ascii=False)
PNG = base64.b64decode(picture("red")["dataURL"].split(",")[1])
SVG = '<svg xmlns="http://www.w3.org/2000/svg"></svg>'


def note(kind, body, head=""):
    return f"---\nexcalidraw-plugin: parsed\n---\n{head}%%\n## Drawing\n```{kind}\n{body}\n```\n%%"


def units(words):
    """As JavaScript holds a string: astral characters are two surrogates."""
    data = words.encode("utf-16-le")
    return "".join(chr(low | high << 8) for low, high in zip(data[::2], data[1::2], strict=True))


def old_svg(payload):
    encoded = base64.b64encode(payload.encode()).decode()
    return f"<?xml version='1.0'?><svg><!-- payload-start -->{encoded}<!-- payload-end --></svg>"


CONTAINERS = {
    "json": JSON.encode(),
    "json from Windows": JSON.replace("\n", "\r\n").encode("utf-8-sig"),
    "png": envelope.into_png(PNG, JSON),
    "svg": envelope.into_svg(SVG, JSON).encode(),
    "oldest svg": old_svg(JSON).encode(),
    "note": note("json", JSON).encode(),
    "note from Windows": note("json", JSON).replace("\n", "\r\n").encode("utf-8-sig"),
    "compressed note": note("compressed-json", LZString.compressToBase64(units(JSON))).encode(),
}


def refusal(content):
    with pytest.raises(DiagramError) as caught:
        read_scene(content if isinstance(content, bytes) else content.encode())
    [found] = caught.value.diagnostics
    return found


@pytest.mark.parametrize("name", CONTAINERS)
def test_every_container_gives_the_same_document(name):
    assert read_scene(CONTAINERS[name]).document == DRAWING


@pytest.mark.parametrize("content", [PNG, SVG.encode()])
def test_an_ordinary_picture_is_told_apart(content):
    with pytest.raises(NoScene):
        read_scene(content)


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        ("", "scene.empty", 1),
        ('{\n"type": "excalidraw",\n"elements": [{"id": "a', "scene.truncated", 3),
        ('{\n"type": "excalidraw",\n"elements": [{"isDeleted": fal', "scene.truncated", 3),
        ('{\n"type": "excalidraw"\n"elements": []}', "scene.invalid_json", 3),
        ('{\n"a": 1,\n<<<<<<< HEAD\n"b": 2\n=======\n>>>>>>> x\n}', "scene.conflict", 3),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "scene.lfs_pointer", 1),
        ('{"type": "excalidrawlib", "libraryItems": []}', "scene.not_a_drawing", 1),
        ('{"type": "excalidraw", "elements": 3}', "scene.not_a_drawing", 1),
        ("[]", "scene.not_a_drawing", 1),
        ("# Just a page", "scene.not_a_drawing", 1),
        (JSON.encode("utf-16"), "file.encoding", 1),
        (note("json", '{\n"elements": [}'), "scene.invalid_json", 8),
        (note("compressed-json", "N4KAkARALgngDgUw"), "scene.damaged", 1),
        (CONTAINERS["png"][:-40], "scene.damaged", 1),
        ("[" * 100_000, "scene.invalid_json", 1),
        ('{"elements": [' + "[" * 50 + "]" * 50 + "]}", "limit.exceeded", 1),
        ('{"elements": [' + "0," * limits.ELEMENTS + "0]}", "limit.exceeded", 1),
        ('{"elements": [{"points": [' + "0," * limits.LINE_POINTS + "0]}]}", "limit.exceeded", 1),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_gets_its_cause_and_line(content, code, line):
    found = refusal(content)
    assert (found.code, found.line) == (code, line)


@pytest.mark.parametrize("name", CONTAINERS)
def test_damage_anywhere_is_refused_or_harmless(name):
    content, rng = CONTAINERS[name], random.Random(name)
    refused = 0
    for _ in range(100):
        place = rng.randrange(len(content))
        for damaged in content[:place], content[:place] + rng.randbytes(2) + content[place + 2 :]:
            try:
                assert len(read_scene(damaged).elements) <= len(DRAWING["elements"])
            except DiagramError:
                refused += 1
    assert refused > 50


def test_decompression_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "INFLATED_BYTES", 5000)
    bomb = {"compressed": True, "encoded": zlib.compress(b" " * 10**6).decode("latin-1")}
    for content in (
        old_svg(json.dumps(bomb)),
        note("compressed-json", lzstring.compress(" " * 9000)),
    ):
        assert "once decompressed" in refusal(content).message


@pytest.mark.parametrize("seed", range(40))
def test_lz_string_agrees_with_another_implementation(seed):
    rng = random.Random(seed)
    words = "".join(
        rng.choices(rng.choice(["a", "ab", "abcdé語🚀 "]), k=rng.randrange(1, 12 * seed + 3))
    )
    assert lzstring.decompress(LZString.compressToBase64(units(words))) == words
    assert LZString.decompressFromBase64(lzstring.compress(words)) == units(words)


def test_a_note_gets_its_linked_pictures_without_storing_them():
    body = json.dumps(
        document(*(element("image", f"f{n}", 200 * n, fileId=f"f{n}") for n in (1, 2)))
    )
    head = "## Embedded Files\nf1: [[img/Shot 1.png|100%]]\n\nf2: [[gone.png]]\n"
    scene = read_scene(note("json", body, head).encode(), {"img/Shot 1.png": PNG}.get)
    assert scene.pictures == {"f1": picture("red")["dataURL"]}
    assert list(scene.published().files) == ["f1"]
    assert "files" not in scene.document
    [found] = scene.diagnostics
    assert "gone.png" in found.message


def test_an_unknown_element_is_reported_at_its_line():
    content = json.dumps(document(element(), element("sticker", "s")), indent=2)
    [found] = read_scene(content.encode()).diagnostics
    assert (found.code, found.severity, found.ids) == ("scene.unknown_element", "warning", ("s",))
    assert '"id": "s"' in content.splitlines()[found.line - 1]
    assert not scene_of(element("sticker", isDeleted=True), element("selection")).diagnostics
