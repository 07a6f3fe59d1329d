from base64 import b64decode

import pytest
from support.diagrams import drawn, elements, faults

import linework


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
