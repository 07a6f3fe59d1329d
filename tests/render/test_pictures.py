"""What is drawn, read from the pixels. A drawing's origin is 10 pixels in from the corner."""

import base64
import io
import math

import pytest
from PIL import Image, ImageChops, ImageFilter
from support.scenes import HEADS, element, picture, random_document, scene_of, text

from linework import limits
from linework.render import crisp, png_notice, render_png
from linework.render.painting import painting_of
from linework.scene import Scene
from linework.text import FAMILIES, font_set

WHITE, RED, BLUE, BLACK = (255, 255, 255), (255, 0, 0), (0, 0, 255), (0, 0, 0)
PLAIN = {"roughness": 0, "strokeColor": "#000000"}


def drawn(scene, **options):
    return Image.open(io.BytesIO(render_png(scene, font_set(), **options))).convert("RGB")


def at(image, x, y):
    return image.getpixel((x + 10, y + 10))


def ink(image):
    return sum(image.convert("L").histogram()[:128])


def test_size_padding_and_scale():
    scene = scene_of(element(x=-500, y=70, width=100.7, backgroundColor="red", **PLAIN))
    image = drawn(scene)
    assert image.size == (120, 80)
    assert [at(image, x, 30) for x in (-5, 0, 50)] == [WHITE, BLACK, RED]
    assert drawn(scene, scale=2).size == (241, 160)
    assert drawn(scene_of()).size == (20, 20)


def test_full_width_punctuation_is_drawn():
    for mark in "：；？":
        assert ink(drawn(scene_of(text(mark, fontSize=40, height=50)))) > 10


def test_emoji_with_see_through_parts_are_not_black_boxes():
    for emoji in "📦💻📖":
        assert ink(drawn(scene_of(text(emoji, fontSize=40, height=50)))) < 700


def test_a_huge_png_is_scaled_down_with_a_notice(monkeypatch):
    monkeypatch.setattr(limits, "PNG_PIXELS", 10_000)
    scene = scene_of(element(width=980, height=980))
    assert drawn(scene).size == (100, 100)
    assert png_notice(scene, font_set()).code == "png.scaled_down"
    assert png_notice(scene_of(element()), font_set()) is None


@pytest.mark.parametrize("seed", range(6))
def test_the_short_markup_for_clean_shapes_looks_like_the_pen(seed, monkeypatch):
    made = random_document(seed, 30)
    for each in made["elements"]:
        each |= {"roughness": 0, "fillStyle": "solid", "strokeWidth": 2}
    short = drawn(Scene(made))
    monkeypatch.setattr(crisp, "suits", lambda _: False)
    difference = ImageChops.difference(short, drawn(Scene(made))).filter(ImageFilter.BoxBlur(1))
    assert difference.convert("L").getextrema()[1] < 60


@pytest.mark.parametrize("roughness", [0, 1])
@pytest.mark.parametrize("style", ["solid", "dotted"])
@pytest.mark.parametrize("angle", [0, math.pi])
def test_the_gap_for_a_label_shows_what_lies_beneath(roughness, style, angle):
    look = PLAIN | {"roughness": roughness, "strokeStyle": style, "angle": angle, "strokeWidth": 4}
    image = drawn(
        scene_of(
            element(key="under", width=300, backgroundColor="red", **PLAIN),
            element("arrow", y=30, points=[[0, 0], [300, 0]], **look),
            text("x", containerId="a", strokeColor="transparent"),
        )
    )
    assert image.crop((112, 30, 208, 50)).getcolors() == [(96 * 20, RED)]
    for beside in (80, 30, 108, 50), (212, 30, 240, 50):
        assert image.crop(beside).getextrema()[0][0] == 0


def test_a_label_on_a_corner_cuts_the_bend_too():
    bend = element("arrow", points=[[0, 0], [200, 0], [200, 200]], elbowed=True, **PLAIN)
    image = drawn(scene_of(bend, text("x", containerId="a", width=20, height=20, opacity=0)))
    assert image.crop((200, 10, 220, 30)).getcolors() == [(400, WHITE)]
    assert at(image, 180, 10) == at(image, 200, 30) == BLACK


def test_cutting_a_dashed_shaft_moves_no_dash():
    arrow = element("arrow", points=[[0, 0], [303, 0]], strokeStyle="dashed", **PLAIN)
    label = text("x", containerId="a", strokeColor="transparent")
    room = element(key="room", y=-30, strokeColor="transparent")
    whole, cut = (drawn(scene_of(room, arrow, *more)) for more in ([], [label]))
    left, _, right, _ = ImageChops.difference(whole, cut).getbbox()
    assert 105 < left < right < 215


@pytest.mark.parametrize("roughness", [0, 1])
def test_every_head_has_a_look_of_its_own(roughness):
    counts = "one", "many", "one_or_many", "exactly_one", "zero_or_one", "zero_or_many"
    heads = [None, *HEADS, *(f"cardinality_{count}" for count in counts)]
    room = element(key="room", y=-30, width=130, strokeColor="transparent")
    arrow = element("arrow", points=[[0, 0], [120, 0]], roughness=roughness)
    looks = {drawn(scene_of(room, arrow | {"endArrowhead": head})).tobytes() for head in heads}
    # "dot" is the old name of "circle", and "crowfoot_one" of "cardinality_one".
    assert len(looks) == len(heads) - 2


def test_fill_styles_cover_more_and_more():
    box = element(width=200, height=200, backgroundColor="#000000")
    styles = "hachure", "cross-hatch", "solid"
    amounts = [ink(drawn(scene_of(box | {"fillStyle": style}))) for style in styles]
    assert ink(drawn(scene_of(box | {"backgroundColor": "transparent"}))) < amounts[0]
    assert amounts[0] < amounts[1] < amounts[2]


def test_a_frame_clips_and_fades_its_children():
    image = drawn(
        scene_of(
            element(key="room", y=-40, width=300, strokeColor="transparent"),
            element("frame", "f", name="Title", opacity=50),
            element(x=50, width=200, frameId="f", backgroundColor="#000000", **PLAIN),
        )
    )
    assert at(image, 80, 70) in ((127,) * 3, (128,) * 3)
    assert at(image, 120, 70) == WHITE
    assert image.crop((10, 30, 60, 46)).getextrema()[0][0] < 200


def test_one_frame_fills_the_picture():
    child = element(
        x=-20, y=-20, width=300, height=300, frameId="f", backgroundColor="red", **PLAIN
    )
    image = drawn(scene_of(element("frame", "f", name="One"), child).frame("One"))
    assert (image.size, image.getpixel((50, 1))) == ((100, 60), RED)


def test_images_are_cropped_flipped_and_left_alone_in_the_dark():
    files = {"f": picture("red", "blue", "lime")}
    crop = {"x": 0, "y": 0, "width": 40, "height": 20, "naturalWidth": 60, "naturalHeight": 20}
    scene = scene_of(
        element("image", width=30, fileId="f"),
        element("image", "b", y=100, fileId="f", crop=crop, scale=[-1, 1]),
        files=files,
    )
    for dark in False, True:
        image = drawn(scene, dark=dark)
        assert [at(image, x, 130) for x in (20, 80)] == [BLUE, RED]
        assert at(image, -5, 130) == ((18, 18, 18) if dark else WHITE)


def art(content):
    size = 'width="6mm" height="6mm" viewBox="0 0 60 60"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>'
    return {
        "f": {"dataURL": f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"}
    }


def test_text_in_an_svg_image_shows_and_stays_inside_it():
    files = art('<text y="40" font-size="40" font-family="Arial, sans-serif">HHHHHH</text>')
    image = drawn(scene_of(element("image", width=60, fileId="f"), files=files))
    assert ink(image) > 100
    assert ImageChops.invert(image).getbbox()[2] <= 70


def test_line_art_turns_dark_with_the_page_and_a_dark_theme_does_not():
    files = art('<rect width="60" height="60"/>')
    black = element("image", width=60, fileId="f")
    assert at(drawn(scene_of(black, files=files)), 30, 30) == BLACK
    assert at(drawn(scene_of(black, files=files), dark=True), 30, 30) == (237, 237, 237)
    night = {"files": files, "appState": {"viewBackgroundColor": "#102030"}}
    tagged = black | {"customData": {"linework": {"role": "node", "id": "n"}}}
    for themed in scene_of(black, **night, linework={"dark": True}), scene_of(tagged, **night):
        assert drawn(themed, dark=True) == drawn(themed)
    assert drawn(scene_of(black, **night), dark=True) != drawn(scene_of(black, **night))


@pytest.mark.parametrize("font", [*FAMILIES, 4])
def test_each_font_is_drawn_as_wide_as_it_measures(font):
    for words in "Hamburg  fonts H", "Hamburg 語 🚀 H":
        width = font_set().width(words, font, 20)
        image = drawn(scene_of(text(words, fontFamily=font, width=width + 50, textAlign="right")))
        left, _, right, _ = ImageChops.invert(image).getbbox()
        assert (left, right) == pytest.approx((60, 60 + width), abs=4)


def inked_box(image):
    return ImageChops.invert(image).getbbox()


@pytest.mark.parametrize("word", ["ทำทำทำ", "किकिकि"])
def test_syllables_of_several_glyphs_do_not_run_into_each_other(word):
    left, _, right, _ = inked_box(drawn(scene_of(text(word, fontSize=40, width=400, height=60))))
    assert right - left == pytest.approx(font_set().width(word, 5, 40), abs=8)


def test_a_text_that_starts_in_hebrew_runs_from_the_right():
    image = drawn(scene_of(text("שלום ........", fontSize=40, width=400, height=60)))
    upper_half = image.crop((0, 0, image.width, 34))
    assert inked_box(upper_half)[0] > inked_box(image)[0] + 40  # the dots end it, on the left


@pytest.mark.parametrize("roughness", [0, 0.01])
def test_a_labelled_curve_drifts_as_in_excalidraws_png(roughness):
    points = [[0, 0], [20, 100], [200, 100], [220, 0]]
    arrow = element("arrow", "a", points=points, roundness={"type": 2}, roughness=roughness)
    frame = element("rectangle", "f", x=-50, y=-50, width=320, height=220, strokeColor="#fff")
    plain = drawn(scene_of(frame, arrow))
    labelled = drawn(scene_of(frame, arrow, text("x", containerId="a", width=10, height=10)))
    # The curve sags 12.5 px under its points.
    assert inked_box(labelled)[1] - inked_box(plain)[1] == pytest.approx(6, abs=1)


@pytest.mark.parametrize("words", ["سلام 😀 الاسم", "لا file office 图表", "Authentication שער"])
def test_a_line_of_both_directions_is_as_wide_as_measured(words):
    image = drawn(scene_of(text(words, fontFamily=6, fontSize=30, width=500, height=50)))
    left, _, right, _ = ImageChops.invert(image).getbbox()
    assert right - left == pytest.approx(font_set().width(words, 6, 30), abs=6)


@pytest.mark.parametrize("kind", ["freedraw", "line"])
def test_a_stroke_with_too_many_corners_is_drawn_plainly(kind):
    points = [[k / 100, k % 2 * 60] for k in range(40_000)]
    scene = scene_of(element(kind, points=points, width=400, strokeColor="#000000", roughness=1))
    assert len(painting_of(scene, font_set()).markup) < 20 * len(points)
    assert at(drawn(scene), 200, 30) == BLACK
