"""A covered word of an HTML label is not published, wherever its HTML puts it.

Each cover lies where Chromium draws the word "zqx".
"""

import base64
import re

import pytest
from support.scenes import element, scene_of

from linework.scene import bitmaps

DIV = '<div xmlns="http://www.w3.org/1999/xhtml" style="{}">{}</div>'.format
RECT = '<rect x="{}" y="{}" width="{}" height="{}"/>'.format
TABLE = "<table>{}</table>".format
MOVED = {
    "float": ('<span style="float:right">zqx</span>open', (250, 68, 50, 22)),
    "class": ('open <span class="aside">zqx</span>', (250, 68, 50, 22)),
    "absolute": (DIV("position:absolute;left:110px;top:70px", "zqx") + "open", (215, 138, 40, 22)),
    "relative": ('open <i style="position:relative;top:50px">zqx</i>', (146, 118, 40, 22)),
    "transform": ("open" + DIV("transform:translate(90px,40px)", "zqx"), (195, 126, 40, 22)),
    "margin": ("open<br/>open" + DIV("margin:-36px 0 0 90px", "zqx"), (195, 68, 40, 22)),
    "upright": (DIV("writing-mode:vertical-rl;height:99px", "open zqx"), (108, 108, 22, 30)),
    "grid": (
        DIV("display:grid;grid-template-columns:1fr 1fr", "<div>open</div><div>zqx</div>"),
        (195, 68, 40, 22),
    ),
    "row span": (
        TABLE('<tr><td rowspan="2">open</td><td>open</td></tr><tr><td>zqx</td></tr>'),
        (150, 93, 40, 22),
    ),
    "nested table": (
        TABLE(
            f"<tr><td>open</td><td>{TABLE('<tr><td>open</td></tr><tr><td>zqx</td></tr>')}</td></tr>"
        ),
        (152, 96, 40, 22),
    ),
    "unknown property": (
        "open" + DIV("inset-inline-start:90px;position:relative", "zqx"),
        (195, 86, 40, 22),
    ),
    "unknown tag": ("open<fieldset>zqx</fieldset>", (122, 93, 40, 24)),
}
SET_EXACTLY = {
    "list": ("<ul><li>open<ol><li>zqx</li></ol></li></ul>", (186, 104, 40, 22)),
    "padding": ("open" + DIV("padding:20px 0 0 60px", "zqx"), (166, 106, 40, 22)),
    "rule": ("open<hr/>" + DIV("height:20px", "") + "zqx", (106, 124, 40, 23)),
    "spaces": ("&#160;" * 20 + "zqx<br/>open", (194, 68, 40, 20)),
    "font size": ('<font size="6">open</font> zqx', (183, 80, 40, 26)),
    "monospace": ('<font face="Courier New">open iiiiii zqx</font>', (220, 68, 40, 22)),
}


def in_a_box(html):
    return f'<foreignObject x="110" y="70" width="180" height="160">{DIV("", html)}</foreignObject>'


def as_drawio_writes(html, style=""):
    flex = "display:flex;align-items:unsafe center;justify-content:unsafe center;width:178px"
    inner = DIV(f"text-align:center;{style}", DIV("display:inline-block", html))
    placed = DIV(f"{flex};height:1px;padding-top:150px;margin-left:111px", inner)
    return f'<foreignObject overflow="visible" width="100%" height="100%">{placed}</foreignObject>'


def published(body, *covers, **keys):
    start = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300" style="background:#fff">'
    svg = f"{start}<style>.aside {{float: right}}</style>{body}</svg>"
    image = element("image", fileId="f", **{"width": 400, "height": 300} | keys)
    files = {"f": {"dataURL": bitmaps.as_url(svg.encode(), "svg+xml")}}
    [url] = scene_of(image, *covers, files=files).published().pictures.values()
    return base64.b64decode(url.partition(",")[2]).decode()


def words_left(body):
    return set(re.findall(r"\b(?:open|zqx)\b", published(body)))


def has_ink(svg):
    """Of a picture that was turned into pixels."""
    image = bitmaps.opened(re.search('href="([^"]*)', svg)[1]).convert("RGBA")
    return (0, 0, 0, 255) in {color for _, color in image.getcolors(9999)}


@pytest.mark.parametrize("name", MOVED)
def test_a_partly_covered_label_loses_all_words_if_their_places_are_not_known(name):
    html, cover = MOVED[name]
    assert words_left(in_a_box(html) + RECT(*cover)) == set()


@pytest.mark.parametrize("name", MOVED)
def test_it_keeps_them_beside_a_cover_and_under_a_line(name):
    line = '<path d="M0 0L400 300" stroke="red" stroke-width="2"/>'
    assert words_left(in_a_box(MOVED[name][0]) + RECT(300, 0, 99, 300) + line) == {"open", "zqx"}


@pytest.mark.parametrize("name", ["float", "grid", "row span", "nested table"])
def test_a_label_with_no_box_of_its_own_minds_only_covers_near_it(name):
    label = as_drawio_writes(MOVED[name][0])
    assert words_left(RECT(0, 0, 400, 9) + label + RECT(0, 260, 400, 40)) == {"open", "zqx"}
    assert words_left(label + RECT(0, 0, 90, 300) + RECT(0, 0, 400, 90)) == {"open", "zqx"}
    assert words_left(label + RECT(200, 140, 90, 30)) == set()


@pytest.mark.parametrize("name", SET_EXACTLY)
def test_a_label_that_is_set_exactly_loses_only_the_covered_word(name):
    html, cover = SET_EXACTLY[name]
    assert words_left(in_a_box(html) + RECT(*cover)) == {"open"}


def test_a_drawio_label_loses_the_lines_that_its_box_cuts_off():
    label = as_drawio_writes("open<br/>open<br/>zqx", "max-height:36px;overflow:hidden")
    assert words_left(label) == {"open"}


@pytest.mark.parametrize(
    "html",
    [
        DIV("position:absolute;left:-999px", "zqx"),
        DIV("transform:translateY(200px)", "zqx"),
        DIV("text-indent:-999px", "zqx"),
        DIV("height:18px;overflow:hidden", "open<br/>zqx"),
        DIV("height:200px", "open") + "zqx",
        DIV("width:40px", "open " * 9 + "zqx"),
        DIV("clip-path:inset(50%)", "zqx"),
        DIV("transform:scale(0)", "zqx"),
        " zqx" + DIV("position:absolute;top:0;left:38px;width:40px;height:20px;background:red", ""),
    ],
    ids=range(9),
)
def test_a_label_that_hides_a_word_of_its_own_loses_its_words(html):
    assert words_left(in_a_box(f"open{html}")) == set()


@pytest.mark.parametrize(
    "around",
    [
        '<g transform="translate(150)">{}</g>',
        '<svg width="250" height="300">{}</svg>',
        '<clipPath id="c"><path d="M0 0h250v300H0z"/></clipPath><g clip-path="url(#c)">{}</g>',
    ],
)
def test_so_does_one_that_the_picture_cuts(around):
    assert words_left(around.format(in_a_box(MOVED["float"][0]))) == set()


def test_a_writing_mode_from_outside_the_label_counts():
    body = f'<g style="writing-mode:vertical-rl">{in_a_box("open zqx")}</g>'
    assert words_left(body) == {"open", "zqx"}
    assert words_left(body + RECT(268, 108, 24, 30)) == set()


def test_a_blanked_label_keeps_its_table():
    html, cover = MOVED["row span"]
    assert published(in_a_box(html) + RECT(*cover)).count("<td") == 3


@pytest.mark.parametrize(("left", "is_drawn"), [(250, False), (320, True)])
def test_pixels_do_not_show_a_word_that_the_drawing_covers_or_crops(left, is_drawn):
    label = in_a_box(MOVED["float"][0])
    solid = {"backgroundColor": "#ff0000", "fillStyle": "solid", "roughness": 0}
    cover = element("rectangle", "bar", left, 60, 60, 40, **solid)
    crop = {"x": 0, "y": 0, "width": left, "height": 300, "naturalWidth": 400, "naturalHeight": 300}
    assert has_ink(published(label, cover)) is is_drawn
    assert has_ink(published(label, crop=crop, width=left)) is is_drawn
