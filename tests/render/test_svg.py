import base64
import gzip
import io
import json
import random
import re
import struct
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops
from support.scenes import element, picture, random_document, scene_of, text

import linework
from linework.render import render_inline, render_png, render_svg
from linework.scene import Scene, read_scene
from linework.text import font_set


def inline(scene, prefix="p"):
    return render_inline(scene, font_set(), prefix)


def test_a_seed_always_gives_the_same_wobble():
    exported_by_excalidraw = [-3.6, -2.25, 43.18, 2.35, 80.16, 1.89, 197.2, -2.26]
    svg = inline(scene_of(element(width=200, height=100, seed=7, roughness=2))).svg
    first_stroke = re.split("[C ]", re.search(' d="M([^M]*)', svg)[1])
    assert list(map(float, first_stroke)) == pytest.approx(exported_by_excalidraw, abs=0.06)


def test_inline_svg_needs_nothing_but_fonts():
    scene = scene_of(
        element(link="api.md#x", backgroundColor="gold"),
        text("two\nlines", containerId="a"),
        element("image", "i", fileId="f", roundness={"type": 3}),
        files={"f": picture("red")},
    )
    made = inline(scene, "d7")
    root = ElementTree.fromstring(made.svg)
    assert "".join(root.itertext()).split() == ["two", "lines"]
    assert list(made.glyphs.values()) == ["eilnostw"]
    assert not re.search('<style|style=| href=|fill="#ffffff"', made.svg)
    assert re.findall(' id="(.*?)"', made.svg) == ["d7_0", "d7_1"]
    assert made.svg.count('<a xlink:href="api.md#x">') == 1
    assert root.get("viewBox") == "-10 -10 120 80"
    for what, color in re.findall(r'(fill|stroke)="(#\w+)"', made.svg):
        assert f'[{what}="{color}"]' in made.css
    assert all(line.startswith("@media screen{") for line in made.css.splitlines())


def test_a_dark_theme_keeps_its_canvas_and_has_no_dark_rules():
    made = inline(
        scene_of(element(), appState={"viewBackgroundColor": "#102030"}, linework={"dark": True})
    )
    assert 'fill="#102030"' in made.svg
    assert (made.css, "lw-adapts" in made.svg) == ("", False)


def test_items_are_wrapped_by_their_tags_or_else_by_their_bindings():
    def items(scene):
        groups = ElementTree.fromstring(inline(scene).svg).iterfind(".//*[@data-lw-id]")
        return [(*group.attrib.values(), "".join(group.itertext()).strip()) for group in groups]

    def tagged(made, **tag):
        return made | {"customData": {"linework": tag}}

    box, label = element(), text("Box", containerId="a")
    arrow = element("arrow", "e", points=[[0, 0], [9, 9]], startBinding={"elementId": "a"})
    assert items(scene_of(box, label, arrow, element(key="loose"))) == [
        ("a", "node", "Box"),
        ("e", "edge", "a", ""),
    ]
    generated = scene_of(
        tagged(box, role="node", id="n"),
        tagged(label, role="node-text", id="n"),
        tagged(element(key="lid"), role="part", id="n"),
        tagged(arrow, role="edge", id="n", **{"from": "n", "to": "m"}),
    )
    assert items(generated) == [("n", "node", "Box"), ("n", "edge", "n", "m", "")]
    mixed = scene_of(tagged(box, role="node", id="n"), label, arrow)
    assert items(mixed) == [("n", "node", "Box"), ("e", "edge", "n", "")]


def test_a_picture_is_stored_once():
    copies = (element("image", f"i{n}", width=10 + n, fileId="f") for n in range(5))
    assert inline(scene_of(*copies, files={"f": picture("red")})).svg.count("data:image") == 1


def test_hostile_text_stays_text():
    attack = '"><script>alert(1)</script>\0\ud800 fill="#123456" &lt;'
    scene = scene_of(
        element(key=attack, strokeColor=attack, backgroundColor="url(//example.com)"),
        text(attack, containerId=attack, fontFamily=attack, textAlign=attack),
        element("frame", "f", name=attack, width=900),
        element("embeddable", "w", link=f"https://example.com/{attack[:20]}"),
        element(key="l", link="\tjavascript:alert(1)"),
        appState={"viewBackgroundColor": attack},
    )
    for svg in inline(scene).svg, render_svg(scene, font_set(), dark=True):
        root = ElementTree.fromstring(svg)
        assert not [node for node in root.iter() if node.tag.endswith("script")]
        assert 'alert(1)</script> fill="#123456" &lt;' in "".join(root.itertext())
        assert not re.search(r"javascript|url\(//", svg)


def test_no_picture_comes_from_outside_the_file(tmp_path):
    content = base64.b64decode(picture("red")["dataURL"].split(",")[1])
    (local := tmp_path / "private.png").write_bytes(content)
    nested = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
        f'<image href="{local}" width="9" height="9"/></svg>'
    ).encode()
    vast = content[:16] + struct.pack(">II", 60_000, 60_000) + content[24:]

    def showing(url):
        return scene_of(element("image", fileId="f"), files={"f": {"dataURL": url}})

    def data(kind, content):
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    refused = str(local), "https://example.com/a.png", "data:text/html;base64,AAAA"
    for url in *refused, data("svg+xml", gzip.compress(nested)), data("png", vast):
        scene = showing(url)
        assert "href" not in inline(scene).svg
        assert [found.code for found in scene.diagnostics] == ["scene.missing_image"]
    blank = showing(data("svg+xml", nested.replace(b"private", b"absent")))
    assert render_png(showing(data("svg+xml", nested)), font_set()) == render_png(blank, font_set())


ODD = [None, True, -1, 0, 1e-320, 1e300, -(10**40), float("nan"), float("inf"), "", "x", [], {}]
ODD += [[[]], [[1e300, "x"], [0, 0], [0, 0]], [[0, 0]] * 4, {"type": [], "id": {}}, [{"id": []}]]


@pytest.mark.parametrize("seed", range(60))
def test_malformed_elements_are_still_drawn(seed):
    rng = random.Random(seed)
    made = random_document(seed, 8) | {"files": {"f": picture("red")}}
    crop = dict.fromkeys(("x", "y", "width", "height", "naturalWidth", "naturalHeight"), 9)
    made["elements"] += [
        element("frame", "f", name="F"),
        element("embeddable", "w", link="https://example.com"),
        element("image", "i", fileId="f", scale=[1, 1], crop=crop, frameId="f"),
        element("arrow", elbowed=True, roughness=0, points=[[0, 0], [50, 0], [50, 50]]),
        text("label", containerId="a", customData={"linework": {"role": "node", "id": "n"}}),
    ]
    more = ["boundElements", "groupIds", "startBinding", "pressures", "font", "originalText"]
    keys = sorted({*more, *(key for each in made["elements"] for key in each)} - {"type"})
    for each in *made["elements"], crop:
        each |= {key: rng.choice(ODD) for key in rng.sample(keys, 6)}
    made[rng.choice(["appState", "files", "linework", "other"])] = rng.choice(ODD)
    made["elements"].append(rng.choice(ODD))
    scene = read_scene(json.dumps(made).encode())
    for shown in scene, scene.published():
        svg = inline(shown).svg
        ElementTree.fromstring(svg)
        assert not re.search(r"[ \"(MLC-](nan|inf)", svg)
    assert render_png(scene, font_set(), scale=100 / max(inline(scene).width, inline(scene).height))


def test_hatching_a_vast_area_takes_little_markup():
    vast = {"width": 9e6, "height": 9e6, "backgroundColor": "red", "fillStyle": "cross-hatch"}
    kinds = "rectangle", "ellipse", "diamond"
    scene = scene_of(*(element(kind, kind, strokeWidth=0.001, **vast) for kind in kinds))
    assert len(inline(scene).svg) < 50_000


@pytest.mark.parametrize("seed", range(3))
def test_publishing_changes_nothing_in_the_picture(seed):
    scene = Scene(random_document(seed, 40))
    reopened = read_scene(scene.published().to_json().encode())
    assert render_svg(reopened, font_set()) == render_svg(scene, font_set())


def test_the_dashes_of_lines_that_join_one_trunk_fall_on_each_other():
    drawing = linework.loads("graph TD\n a --> b --> c --> d\n a & b & c -.-> log\n d --> log\n")
    shafts = re.findall(r'<path d="([^"]*)"[^>]*stroke-dasharray', drawing.to_svg())
    starts = [re.match(r"M[\d. -]+", shaft)[0] for shaft in shafts]
    assert len(starts) == 3 and len(set(starts)) < 3


@pytest.mark.parametrize("style", ["clean", "sketch"])
@pytest.mark.parametrize("shape", ["cloud", "stadium", "cylinder", "tube", "document"])
def test_a_dashed_outline_has_gaps_along_its_curves_too(shape, style):
    def ink(line):
        node = f"{{label: Planned, shape: {shape}, line: {line}, stroke: red, fill: white}}"
        png = linework.loads(f"style: {style}\nnodes:\n  a: {node}").to_png(scale=2)
        red, green, _ = Image.open(io.BytesIO(png)).convert("RGB").split()
        return sum(ImageChops.subtract(red, green).histogram()[128:])

    assert 0.3 < ink("dashed") / ink("solid") < 0.62
