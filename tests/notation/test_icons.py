from base64 import b64decode

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from support.diagrams import drawn, elements, faults

import linework
from linework.scene.bitmaps import opened


def test_an_icon_is_embedded_in_the_outlines_colour(tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'
    )
    drawing = drawn("nodes: {a: {icon: set/dot}}", icons=(tmp_path,))
    [file], [node] = drawing.scene.files.values(), elements(drawing, "node")
    assert f'fill="{node["strokeColor"]}"' in b64decode(file["dataURL"].split(",")[1]).decode()
    assert "<image" in drawing.to_svg()
    missing = linework.loads(
        "nodes: {a: {icon: set/dott}}", options=linework.Options(icons=(tmp_path,))
    )
    assert 'did you mean "set/dot"?' in faults(missing)[0]


@pytest.mark.parametrize("encoding", ["Shift_JIS", "a"])
def test_an_icon_in_an_odd_encoding_is_an_error(tmp_path, encoding):
    (tmp_path / "dot.svg").write_text(f'<?xml version="1.0" encoding="{encoding}"?><svg/>')
    drawing = linework.loads("nodes: {a: {icon: dot}}", options=linework.Options(icons=(tmp_path,)))
    assert [found.code for found in drawing.diagnostics] == ["icon.invalid"]


def test_a_png_keeps_its_proportions_and_loses_its_size_and_metadata(tmp_path):
    about = PngInfo()
    about.add_text("Author", "Somebody")
    Image.new("RGB", (1000, 500), "red").save(tmp_path / "wide.png", pnginfo=about)
    drawing = drawn("nodes: {a: {icon: wide}}", icons=(tmp_path,))
    [file], [image] = drawing.scene.files.values(), elements(drawing, "part")
    stored = opened(file["dataURL"])
    assert (stored.size, stored.info, image["width"], image["height"]) == ((144, 72), {}, 20, 10)

    (tmp_path / "wide.png").write_bytes((tmp_path / "wide.png").read_bytes()[:80])
    cut = linework.loads("nodes: {a: {icon: wide}}", options=linework.Options(icons=(tmp_path,)))
    assert [found.code for found in cut.diagnostics] == ["icon.invalid"]


def test_a_black_png_turns_light_in_the_dark_and_a_coloured_one_does_not(tmp_path):
    for color, is_inverted in ("black", True), ("red", False):
        image = Image.new("RGBA", (20, 20))
        image.paste(color, (2, 2, 18, 18))
        image.save(tmp_path / f"{color}.png")
        svg = drawn(f"nodes: {{a: {{icon: {color}}}}}", icons=(tmp_path,)).to_svg()
        assert ("feColorMatrix" in svg) == is_inverted
