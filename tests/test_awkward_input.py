"""Whatever it is given, `draw` answers with pictures or with messages."""

from xml.etree import ElementTree

import pytest
from support.awkward import sources
from support.sites import Site

from linework.drawing import draw, loads
from linework.source import Source, format_of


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


def test_a_drawing_of_millions_of_values_is_refused_unread():
    [found] = loads('{"elements": [' + "{}," * 3_000_000).diagnostics
    assert found.code == "limit.exceeded"


def test_a_site_builds_with_odd_characters_in_every_field(tmp_path):
    files = sources("a\0\x1b\uffff b", "a\0.md")
    files["half.excalidraw"] = sources("a\ud800", "a\ud800.md")["scene.excalidraw"]
    page = "".join(f"![]({name})\n\n" for name in files)
    site = Site(tmp_path, files | {"index.md": page}, also=["search"])
    assert "error[" not in site.build(strict=False)
    assert site.html().count('<figure class="linework') == len(files)
