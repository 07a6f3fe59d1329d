"""A published image holds nothing that it does not show, and looks as it did."""

import base64
import html
import io
import random
import re
import zlib

import pytest
from PIL import Image, ImageChops
from support.scenes import element, scene_of

import linework
from linework.render import render_png
from linework.scene import bitmaps
from linework.text import font_set

LIME = (0, 255, 0)
SHOWN = '<rect width="90" height="90" fill="#1971c2"/><text x="100" y="40">shown</text>'
WORD = '<text x="100" y="80"{}>zqx</text>'.format
SHAPE = '<path d="M100 60h77.125v20h-77z"{}/>'.format
HTML = (
    '<foreignObject x="{}" y="50" width="90" height="40"><p xmlns="http://www.w3.org/1999/xhtml">'
)
LABEL_BOX = (210, 60, 300, 100)
"""Where the PNG has `HTML.format(200)`."""


def svg(body, root=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor"'
    return f'<svg {names} viewBox="0 0 300 100" width="300" height="100"{root}>{body}</svg>'


def url_of(content):
    is_svg = isinstance(content, str)
    return bitmaps.as_url(content.encode() if is_svg else content, "svg+xml" if is_svg else "png")


def scene_with(content, *more):
    image = element("image", width=300, height=100, fileId="f")
    return scene_of(image, *more, files={"f": {"dataURL": url_of(content)}})


def layers(url):
    """The bytes of a picture, and of each picture inside it."""
    yield (content := base64.b64decode(url.partition(",")[2]))
    for inner in re.findall(rb"data:image/[\w+]+;base64,[\w+/=]+", content):
        yield from layers(inner.decode())


def published(scene, most=0, within=None):
    """The layers of its one image. The picture may differ in `most` pixels, all `within` a box."""
    before, after = (
        Image.open(io.BytesIO(render_png(x, font_set()))) for x in (scene, scene.published())
    )
    change = ImageChops.difference(before.convert("RGB"), after.convert("RGB"))
    assert sum(change.convert("L").histogram()[40:]) <= most
    if within:
        change.paste(0, within)
        assert not any(change.convert("L").histogram()[40:])
    return list(layers(*scene.published().pictures.values()))


def saved(image, kind="png", **options):
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def colors(content):
    return {
        color[:3] for _, color in Image.open(io.BytesIO(content)).convert("RGBA").getcolors(9999)
    }


HIDDEN = [
    "<!-- zqx --><?note zqx?>zqx<![CDATA[zqx]]>",
    "<metadata>zqx</metadata><title>zqx</title><desc>zqx</desc><script>zqx</script>",
    '<e:layer e:name="zqx">zqx</e:layer><unknown>zqx</unknown>',
    '<g id="zqx" class="zqx" data-a="zqx" aria-label="zqx" e:id="zqx" style="--zqx:zqx;/*zqx*/">'
    '<a href="https://zqx.example"><circle cx="280" cy="20" r="9" onclick="zqx"/></a></g>',
    "<style>/* zqx */ .zqx {fill: red} @keyframes zqx {} @import 'zqx.css';</style>",
    "<style>g > .off:first-child {display: none}</style><g>" + WORD(' class="off"') + "</g>",
    *(
        form(f" {attribute}")
        for form in (WORD, SHAPE)
        for attribute in (
            'display="none"',
            'style="visibility:hidden"',
            'opacity="0"',
            'fill-opacity="0.004"',
            'fill="none"',
            'fill="#0000"',
            'transform="translate(900)"',
            'transform="scale(0)"',
        )
    ),
    WORD(' font-size="0"'),
    WORD("") + SHAPE("") + '<rect x="95" y="55" width="99" height="35" fill="red"/>',
    '<text x="10" y="40" fill="#1971c2">zqx</text>',
    '<text x="240" y="95">leftmost word zqx</text>',
    '<clipPath id="zqx"><rect width="1" height="1"/></clipPath>' + WORD(' clip-path="url(#zqx)"'),
    '<mask id="m"><rect width="300" height="9" fill="#fff"/></mask>' + WORD(' mask="url(#m)"'),
    f'<defs>{WORD("")}</defs><symbol>{SHAPE("")}</symbol><pattern id="zqx">{WORD("")}</pattern>',
    '<symbol id="zqx"><circle cx="260" cy="50" r="9"/>' + WORD(' opacity="0"') + "</symbol>"
    '<use href="#zqx"/>',
    HTML.format(200) + 'html<b hidden="">zqx</b><i style="font-size:0">zqx</i></p></foreignObject>',
    '<switch><foreignObject requiredExtensions="urn:editor" width="90" height="40">'
    '<p xmlns="http://www.w3.org/1999/xhtml">zqx</p></foreignObject><g/></switch>',
    HTML.format(900) + "zqx</p></foreignObject>",
    *(
        HTML.format(200).replace('height="40"', hiding) + "zqx</p></foreignObject>"
        for hiding in (
            'height="0"',
            'height="2"',
            'height="40" opacity="0"',
            'height="40" style="display:none"',
            'height="40" visibility="hidden"',
            'height="40" transform="scale(0)"',
        )
    ),
    f'<image x="200" width="60" height="20" href="{url_of(svg(SHOWN + "<!-- zqx -->"))}"/>',
    '<image href="/home/zqx/photo.png" width="9" height="9"/>',
]


def assert_clean_and_still_a_vector(body):
    most = 300 * body.count("html<b")  # only once it is published does the PNG show HTML's words
    found = published(scene_with(svg(SHOWN + body, ' content="zqx"')), most, LABEL_BOX)
    assert not any(b"zqx" in each or b"77.125" in each for each in found)
    assert b">shown<" in found[0]


@pytest.mark.parametrize("body", HIDDEN, ids=range(len(HIDDEN)))
def test_an_svg_loses_what_is_hidden_in_it(body):
    assert_clean_and_still_a_vector(body)


@pytest.mark.parametrize("seed", range(5))
def test_random_mixtures_of_hidden_things(seed):
    plain = [each for each in HIDDEN if 'id="' not in each]
    assert_clean_and_still_a_vector("".join(random.Random(seed).sample(plain, 12)))


def test_a_variable_can_hide_a_word():
    body = "<style>:root {--o: 0}</style>" + WORD(' style="opacity: var(--o)"')
    assert b"zqx" not in next(layers(*scene_with(svg(body)).published().pictures.values()))


def label_with(fallback):
    return f"<switch>{HTML.format(200)}open zqx</p></foreignObject>{fallback}</switch>"


COVER = '<rect x="238" y="50" width="60" height="40"/>'
DIV = '<div xmlns="http://www.w3.org/1999/xhtml" style="{}">{}</div>'.format


def as_mermaid_writes(words):
    style = "display:table;width:90px;line-height:1.5;text-align:center"
    inner = DIV(style, f'<span><p style="margin:0">{words}</p></span>')
    box = f'<foreignObject width="90" height="72">{inner}</foreignObject>'
    return f'<g transform="translate(200 14)" font-size="16">{box}</g>'


def as_drawio_writes(words):
    flex = "display:flex;align-items:unsafe center;justify-content:unsafe center"
    place = "width:88px;height:1px;padding-top:50px;margin-left:201px"
    inner = DIV("display:inline-block;font-size:16px;line-height:1.5;text-align:center", words)
    box = (
        f'<foreignObject width="100%" height="100%">{DIV(f"{flex};{place}", inner)}</foreignObject>'
    )
    return f'<switch>{box}<text x="245" y="55" text-anchor="middle">alpha se...</text></switch>'


def words_left(body):
    (public,) = layers(*scene_with(svg(body)).published().pictures.values())
    html = re.search(rb"<foreignObject.*</foreignObject>", public)
    in_html, anywhere = (
        re.findall("[a-z]+", re.sub(rb"<[^>]*>", b" ", x).decode())
        for x in (html[0] if html else b"", public)
    )
    assert set(anywhere) == set(in_html)
    return " ".join(in_html)


@pytest.mark.parametrize("label", [as_mermaid_writes, as_drawio_writes])
@pytest.mark.parametrize("gap", [" ", "<br/>"])
@pytest.mark.parametrize(
    ("cover", "left"),
    [
        ((0, 0, 1, 1), "alpha secret common ends alpha"),
        ((190, 14, 110, 24), "common ends alpha"),
        ((190, 38, 110, 24), "alpha secret ends alpha"),
        ((241, 62, 60, 24), "alpha secret common ends"),
        ((190, 0, 110, 100), ""),
    ],
)
def test_an_html_label_loses_its_covered_words(label, gap, cover, left):
    words = gap.join(["alpha secret", "common", "ends alpha"])
    assert (
        words_left(label(words) + '<rect x="{}" y="{}" width="{}" height="{}"/>'.format(*cover))
        == left
    )


def test_a_label_that_runs_from_the_right_loses_the_word_that_is_covered():
    body = as_mermaid_writes("סוד גלוי") + '<rect x="246" width="54" height="100"/>'
    public = html.unescape(
        next(layers(*scene_with(svg(body)).published().pictures.values())).decode()
    )
    assert "גלוי" in public
    assert "סוד" not in public


@pytest.mark.parametrize("crop", [None, {"x": 0, "y": 0, "width": 150, "height": 100}])
def test_letters_beyond_helvetica_are_drawn_in_an_svg_image(crop):
    def drawn(letter):
        scene = scene_with(svg(f'<text y="60" font-size="50">{letter}</text>'))
        if crop:
            scene.document["elements"][0]["crop"] = crop | {
                "naturalWidth": 300,
                "naturalHeight": 100,
            }
        return render_png(scene.published(), font_set())

    assert len({drawn(letter) for letter in "订单✓①"}) == 4


@pytest.mark.parametrize("crop", [None, {"x": 0, "y": 0, "width": 299, "height": 100}])
@pytest.mark.parametrize("word", ["السلام", "น้ำ", "क्षत्रिय"])
def test_a_word_looks_the_same_in_a_line_of_mixed_scripts(word, crop):
    def drawn(before):
        text = f'<text x="290" y="60" font-size="20" text-anchor="end">{before}{word}</text>'
        scene = scene_with(svg(text))
        if crop:
            whole = {"naturalWidth": 300, "naturalHeight": 100}
            scene.document["elements"][0]["crop"] = crop | whole
        png = Image.open(io.BytesIO(render_png(scene.published(), font_set())))
        return ImageChops.invert(png.convert("L"))

    alone, mixed = drawn(""), drawn("لا हिन्दी น้ำ 订 office ")
    left, _, right, _ = box = alone.getbbox()
    assert right == pytest.approx(300, abs=4)
    assert ImageChops.difference(alone, mixed).crop(box).getextrema()[1] < 100
    assert mixed.getbbox()[0] < left - 100


def test_an_svg_text_inside_a_label_does_not_shift_which_words_go():
    inner = '<svg xmlns="http://www.w3.org/2000/svg" height="16"><text y="12">one two</text></svg>'
    page = '<rect width="300" height="100" fill="#fff"/>'
    body = as_mermaid_writes(f'{inner}<br/><i style="color:#fff">secret</i><br/>last')
    assert words_left(page + body) == "one two last"
    assert words_left(body + '<rect x="190" y="38" width="110" height="24"/>') == ""


@pytest.mark.parametrize(
    "size",
    [
        'width="3cm" height="2cm"',
        'style="width:90px;height:72px"',
        'style="x:-190px;width:60px;height:30px"',
    ],
)
def test_a_label_stays_however_its_box_is_measured(size):
    assert words_left(as_mermaid_writes("kept").replace('width="90" height="72"', size)) == "kept"


@pytest.mark.parametrize(
    ("cover", "left"),
    [
        ((135, 0, 165, 100), "user ada"),
        ((0, 50, 300, 50), "user pass"),
        ((135, 50, 165, 50), "user pass ada"),
    ],
)
def test_a_table_in_a_label_loses_its_covered_cells(cover, left):
    rows = "<tr><td>user</td><td>pass</td></tr><tr><td>ada</td><td>zqx</td></tr>"
    table = DIV("height:100px", f'<table style="width:100%;height:100%">{rows}</table>')
    label = f'<foreignObject width="300" height="100">{table}</foreignObject>'
    box = '<rect x="{}" y="{}" width="{}" height="{}"/>'.format(*cover)
    assert words_left(label + box) == left


def test_light_words_on_a_background_of_their_own_stay():
    words = '<span style="color:#fff;background-color:#000">light words</span>'
    page = '<rect width="300" height="100" fill="#fff"/>'
    assert words_left(page + as_drawio_writes(words)) == "light words"
    assert words_left(page + as_drawio_writes(words.replace("#000", "transparent"))) == ""


def test_a_picture_in_a_label_outlasts_its_covered_words():
    picture = f'<img src="{url_of(saved(Image.new("RGB", (9, 9), LIME)))}"/>'
    body = as_mermaid_writes(f"zqx<br/>{picture}") + '<rect x="190" width="110" height="38"/>'
    public, bitmap = layers(*scene_with(svg(body)).published().pictures.values())
    assert b"zqx" not in public
    assert LIME in colors(bitmap)


def test_the_png_shows_an_html_label_on_its_lines():
    scene = scene_with(svg(as_mermaid_writes("one<br/>two<br/>three"))).published()
    ink = ImageChops.invert(Image.open(io.BytesIO(render_png(scene, font_set()))).convert("L"))
    left, top, right, bottom = (edge - 10 for edge in ink.getbbox())
    assert (left + right) / 2 == pytest.approx(245, abs=2)
    assert (top, bottom) == pytest.approx((23, 80), abs=3)


def test_partly_covered_html_gives_way_to_what_shows_of_its_bitmap():
    words = Image.new("RGB", (360, 160), "red")
    words.paste(LIME, (200, 0, 360, 160))
    fallback = f'<image x="200" y="50" width="90" height="40" href="{url_of(saved(words))}"/>'
    public, bitmap = published(scene_with(svg(label_with(fallback) + COVER)))
    assert b"zqx" not in public
    assert (255, 0, 0) in colors(bitmap)
    assert LIME not in colors(bitmap)


def test_what_only_a_browser_draws_stays():
    body = "<style>@media screen {p {color: light-dark(teal, red)}}</style>"
    body += HTML.format(200) + 'Two <b>words</b></p></foreignObject><text y="95">订单</text>'
    public = published(scene_with(svg(body)), most=600, within=LABEL_BOX)[0].decode()
    assert re.search('style="color:teal"[^>]*>Two <b>words</b>', public)
    assert "&#35746;&#21333;" in public


@pytest.mark.parametrize(
    "body",
    [
        '<text x="100" y="80">one <tspan opacity="0" fill="none">zqxzqx</tspan> two</text>',
        '<filter id="f"><feGaussianBlur stdDeviation="5"/></filter>' + WORD(' filter="url(#f)"'),
    ],
)
def test_an_svg_that_cannot_just_lose_it_becomes_pixels(body):
    found = published(scene_with(svg(SHOWN + body)), most=900)
    assert b"<text" not in found[0]
    assert (0x19, 0x71, 0xC2) in colors(found[1])


@pytest.mark.parametrize(
    "body",
    ['<image width="600" height="200" href="{}"/>', '<image width="300" height="100" href="{}"/>'
    '<rect x="195" width="105" height="100"/>'],
)  # fmt: skip
def test_a_bitmap_in_an_svg_loses_its_hidden_part(body):
    photo = Image.new("RGB", (600, 200), "red")
    photo.paste(LIME, (400, 0, 600, 200))
    found = published(scene_with(svg(body.format(url_of(saved(photo))) + SHOWN)))
    assert b">shown<" in found[0]
    assert LIME not in colors(found[1])


@pytest.mark.parametrize(
    "body", ["<g>zqx", "<style>" + "@media all{" * 3000 + "</style>zqx"], ids=range(2)
)
def test_an_svg_that_cannot_be_read_becomes_a_placeholder(body):
    assert not scene_with(svg(body)).published().files


def test_a_line_or_a_label_across_it_leaves_an_svg_as_it_is():
    logo = f'<image x="95" width="90" height="60" href="{url_of(svg(SHOWN))}"/>'
    line = element(
        "freedraw", "pen", 0, 20, points=[[x, x / 9] for x in range(0, 300, 9)], strokeWidth=1
    )
    assert b">shown<" in published(scene_with(svg(logo + SHOWN), line))[0]


def test_an_icon_of_the_project_is_cleaned_too(tmp_path):
    (tmp_path / "logo.svg").write_text(svg(SHOWN + WORD(' opacity="0"'), ' content="zqx"'))
    (tmp_path / "a.diagram.yaml").write_text("nodes: {a: {icon: logo.svg}}")
    [url] = linework.load(tmp_path / "a.diagram.yaml").scene.published().pictures.values()
    assert b">shown<" in next(layers(url))
    assert b"zqx" not in next(layers(url))


def chunk(body):
    return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)


RED = Image.new("RGB", (30, 10), "red")
PNG, JPEG = saved(RED), saved(RED, "jpeg", progressive=True)


@pytest.mark.parametrize(
    "content",
    [
        PNG + b"zqx",
        PNG[:33] + chunk(b"mkBFzqx") + chunk(b"tEXtSoftware\0zqx") + PNG[33:],
        JPEG + b"zqx" + JPEG,
        JPEG[:2] + b"\xff\xed\0\x09zqx\xff\xd9!!" + b"\xff\xfe\0\x05zqx" + JPEG[2:],
        saved(RED, "webp", xmp=b"zqx"),
        saved(RED, "webp") + b"zqx",
        saved(RED, "gif") + b"zqx",
    ],
    ids=range(7),
)
def test_a_bitmap_loses_the_data_beside_its_pixels(content):
    [public] = published(scene_with(content))
    assert b"zqx" not in public


def test_a_photograph_is_not_compressed_again():
    [public] = published(scene_with(saved(RED, "jpeg", comment=b"zqx")))
    assert saved(RED, "jpeg").endswith(public[2:])


@pytest.mark.parametrize("kind", ["png", "gif", "webp"])
def test_only_the_first_frame_is_published(kind):
    frames = {"save_all": True, "append_images": [Image.new("RGB", RED.size, LIME)]}
    [public] = published(scene_with(saved(RED, kind, **frames)))
    assert getattr(Image.open(io.BytesIO(public)), "n_frames", 1) == 1


@pytest.mark.parametrize("kind", ["png", "webp"])
def test_erased_pixels_lose_their_colour(kind):
    erased = RED.convert("RGBA")
    erased.paste((*LIME, 0), (10, 0, 20, 10))
    erased.paste((9, 9, 9, 0), (20, 0, 30, 10))
    [public] = published(scene_with(saved(erased, kind, lossless=True, exact=True)))
    assert colors(public) == {(255, 0, 0), (0, 0, 0)}


@pytest.mark.parametrize("roughness", [0, 2])
def test_no_rim_is_left_under_a_cover(roughness):
    photo = Image.new("RGB", (300, 100), "red")
    photo.paste(LIME, (101, 41, 199, 59))
    solid = {"backgroundColor": "#000000", "fillStyle": "solid", "roughness": roughness}
    scene = scene_with(saved(photo), element("rectangle", "bar", 100, 40, 100, 20, **solid))
    assert colors(*published(scene, most=200 * roughness)) == {(255, 0, 0)}
