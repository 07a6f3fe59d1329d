"""The three outputs of one scene look alike, and follow the reader's colour scheme."""

import base64
import io

import pytest
from PIL import Image, ImageChops, ImageFilter
from support.scenes import element, picture, random_document, scene_of

from linework.render import render_inline, render_png, render_svg
from linework.render.svg import font_faces
from linework.scene import Scene
from linework.text import font_set

ART = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="1" fill="teal"/></svg>'


@pytest.fixture(scope="module")
def scene():
    made = random_document(3, 14)
    made["elements"] += [
        element("image", "photo", x=380, y=460, fileId="photo"),
        element("image", "art", x=570, y=460, width=60, fileId="art"),
    ]
    art = {"dataURL": f"data:image/svg+xml;base64,{base64.b64encode(ART).decode()}"}
    return Scene(made | {"files": {"photo": picture("red"), "art": art}})


def show(page, body, style=""):
    page.set_content(f"<!doctype html><style>body{{margin:0}}{style}</style>{body}")
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def as_img(svg):
    return f'<img src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'


def assert_like_the_png(shown, scene, dark):
    png = Image.open(io.BytesIO(render_png(scene, font_set(), dark=dark))).convert("RGB")
    ours, theirs = (
        each.filter(ImageFilter.BoxBlur(2)) for each in (png, shown.crop((0, 0, *png.size)))
    )
    assert ImageChops.difference(ours, theirs).convert("L").getextrema()[1] < 70


@pytest.mark.parametrize(("media", "dark"), [("screen", True), ("print", False)])
def test_inline_svg_follows_a_dark_page_except_in_print(page, scene, media, dark):
    inline = render_inline(scene, font_set(), "d")
    page.emulate_media(media=media)
    style = f"{font_faces(inline.glyphs)}{inline.css}@media screen{{body{{background:#121212}}}}"
    shown = show(page, f'<div data-md-color-scheme="slate">{inline.svg}</div>', style)
    assert_like_the_png(shown, scene, dark)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_svg_file_brings_its_fonts_and_follows_the_scheme_in_an_img(page, scene, scheme):
    page.emulate_media(color_scheme=scheme)
    shown = show(page, as_img(render_svg(scene, font_set())), ":root{color-scheme:light dark}")
    assert_like_the_png(shown, scene, scheme == "dark")


def test_a_see_through_canvas_gets_a_ground_under_light_ink(page):
    svg = render_svg(
        scene_of(element(), appState={"viewBackgroundColor": "transparent"}), font_set()
    )
    for scheme, ground in ("light", (255, 255, 0)), ("dark", (18, 18, 18)):
        page.emulate_media(color_scheme=scheme)
        shown = show(page, as_img(svg), ":root{color-scheme:light dark;background:yellow}")
        assert shown.getpixel((60, 40)) == ground
