"""Whatever it is given, `draw` answers with pictures or with messages."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image
from support.awkward import sources
from support.sites import Site

from linework import limits
from linework.drawing import draw, loads
from linework.languages import format_of
from linework.render import png_notice
from linework.source import Options, Source


def outputs_are_sound(drawing):
    for found in drawing.diagnostics:
        assert str(found).isprintable(), ascii(found)
    if drawing.ok:
        ElementTree.fromstring(drawing.to_svg().encode())
        assert drawing.to_html().encode() and drawing.to_excalidraw().encode()
        assert drawing.to_png(scale=0.1)
    else:
        assert any(found.severity == "error" for found in drawing.diagnostics)


@pytest.mark.parametrize(
    "text",
    ["a\0b", "\ud800", "\x1b[2J\x07", "\uffff", "a\r\nb\tc", "\u202e\u2028", " ", "\u0301"],
    ids=ascii,
)
def test_odd_characters_in_every_field(text):
    for name, content in sources(text, text).items():
        outputs_are_sound(draw(Source(content.encode(), format_of(name))))


def test_the_sources_are_drawn_when_the_text_is_plain():
    for name, content in sources("Plain", "https://a.example/").items():
        drawing = draw(Source(content.encode(), format_of(name)))
        assert drawing.ok, (name, drawing.diagnostics)


def test_a_message_cannot_command_the_terminal():
    [found] = loads('nodes: [a]\nedges:\n  - "a -> \\e[2J\\0"').diagnostics
    assert 'no node "\\x1b[2J\\x00"' in str(found)


@pytest.mark.parametrize("values", [("{},", 3_000_000), ("[0,0],", 1_000_000)])
def test_a_drawing_of_millions_of_values_is_refused_unread(values):
    [found] = loads('{"elements": [' + values[0] * values[1]).diagnostics
    assert found.code == "limit.exceeded"


def test_a_site_builds_with_odd_characters_in_every_field(tmp_path):
    files = sources("a\0\x1b\uffff b", "a\0.md")
    files["half.excalidraw"] = sources("a\ud800", "a\ud800.md")["scene.excalidraw"]
    page = "".join(f"![]({name})\n\n" for name in files)
    site = Site(tmp_path, files | {"index.md": page}, also=["search"])
    assert "error[" not in site.build(strict=False)
    assert site.html().count('<figure class="linework') == len(files)


@pytest.mark.parametrize("entry", ["!a b, ", "&a{} b, ", "{{k{}: a}}, "])
def test_a_flood_of_errors_is_cut_short(entry):
    found = loads(f"nodes: [a]\nnotes: [{''.join(map(entry.format, range(900)))}]").diagnostics
    assert len(found) == limits.PROBLEMS
    assert max(len(each.text) for each in found) < 2100


@pytest.mark.parametrize(
    "text",
    [
        f"graph TD\n{' & '.join('abcdefghij')} -->|{'word ' * 20_000}| {' & '.join('klmnopqrst')}",
        f"kind: comparison\nnodes: {list(range(300))}\ncolumns: {list(range(300))}",
        f"nodes: [a]\nnotes: {list(range(limits.NODES + 1))}",
    ],
    ids=["a label on every edge of a fan", "cells", "notes"],
)
def test_a_small_source_that_stands_for_too_much_is_refused(text):
    assert [found.code for found in loads(text).diagnostics] == ["limit.exceeded"]


def test_a_png_of_too_much_text_is_smaller_and_says_what_it_lacks():
    drawing = loads(f"nodes:\n  a: {'some words ' * 30_000}")
    notice = png_notice(drawing.scene, drawing.fonts)
    assert "within 16 megapixels" in notice.message and "has no text" in notice.message
    picture = Image.open(BytesIO(drawing.to_png(scale=0.1))).convert("L")
    middle = picture.crop((10, 100, picture.width - 10, 200))
    assert len(middle.getcolors()) == 1


def test_edges_too_long_to_be_curved_stay_square(monkeypatch):
    monkeypatch.setattr("linework.layout.fixed.curves.LONGEST", 10)
    drawing = loads("edges: [a -> b, a -> c]\nrouting: curved")
    assert [(found.code, found.line) for found in drawing.diagnostics] == [("layout.unmet_wish", 2)]
    assert all(each["elbowed"] for each in drawing.scene.elements if each["type"] == "arrow")


@pytest.mark.parametrize("name", ["图" * 300 + "/a", "loop/a", "loop/../outside"])
def test_a_path_that_the_system_refuses_is_a_missing_file(tmp_path, name):
    (root := tmp_path / "project").mkdir()
    (tmp_path / "secret").write_text("radius: 1")
    (root / "loop").symlink_to("loop")
    (root / "outside.yaml").symlink_to(tmp_path / "secret")
    options = Options(root=root, icons=(root,))
    themed = draw(Source(f"nodes: [a]\ntheme: {name}.yaml".encode(), "diagram"), options)
    assert [found.code for found in themed.diagnostics] in (["file.missing"], ["file.outside"])
    marked = draw(Source(f"nodes: {{a: {{icon: {name}}}}}".encode(), "diagram"), options)
    assert [found.code for found in marked.diagnostics] == ["icon.unknown"]
