"""Fields of today's Excalidraw, and files that programs write, drawn as their authors meant."""

import base64
import io
import json

import pytest
from PIL import Image, ImageChops
from support.scenes import document, element, scene_of, text

import linework
from linework.render import render_png, render_svg, write_container
from linework.scene import Scene, bounds, read_scene
from linework.text import font_set

WHITE, RED, BLUE = (255, 255, 255), (255, 0, 0), (0, 0, 255)


def drawn(scene, **options):
    png = render_png(scene.published(), font_set(), **options)
    return Image.open(io.BytesIO(png)).convert("RGB")


def inked(image):
    return ImageChops.invert(image).getbbox()


def texts(scene):
    return {each["text"]: each for each in scene.published().elements if each["type"] == "text"}


def centre(item):
    left, top, right, bottom = bounds(item)
    return pytest.approx(((left + right) / 2, (top + bottom) / 2), abs=0.5)


def test_the_constant_pen_has_one_width_in_the_picture_and_in_the_download():
    pen = {"variability": "constant", "streamline": 0.5}
    points = [[x * x / 2, 0] for x in range(21)]  # faster and faster
    stroke = element("freedraw", points=points, strokeWidth=5, strokeColor="#000")
    scene = scene_of(stroke | {"strokeOptions": pen, "simulatePressure": True})
    image = drawn(scene)
    assert [inked(image.crop((x, 0, x + 1, 20)))[1::2] for x in (20, 100, 180)] == [(3, 17)] * 3
    assert scene.published().elements[0]["strokeOptions"] == pen


@pytest.mark.parametrize(
    "off", [{"enabled": False}, {"clip": False, "name": False, "outline": False}]
)
def test_frames_can_be_switched_off(off):
    ball = element("ellipse", x=60, frameId="f", backgroundColor="red", roughness=0)
    scene = scene_of(element("frame", "f", name="Part"), ball, appState={"frameRendering": off})
    image = drawn(scene)
    assert (image.size, image.getpixel((150, 40)), image.getpixel((10, 40))) == (
        (180, 80),
        RED,
        WHITE,
    )
    assert "Part" not in scene.published().to_json()
    assert drawn(read_scene(scene.published().to_json().encode())) == image


def halves(kind, mime, **options):
    image = Image.new("RGB", (40, 40), "blue")
    image.paste("red", (0, 0, 20, 40))
    image.save(out := io.BytesIO(), kind, **options)
    url = f"data:image/{mime};base64,{base64.b64encode(out.getvalue()).decode()}"
    return scene_of(element("image", height=100, fileId="f"), files={"f": {"dataURL": url}})


def test_a_photograph_is_turned_as_its_exif_data_says():
    exif = Image.Exif()
    exif[274] = 6  # a quarter turn to the right
    scene = halves("jpeg", "jpeg", exif=exif)
    for shown in scene, scene.published():
        image = Image.open(io.BytesIO(render_png(shown, font_set()))).convert("RGB")
        assert image.getpixel((90, 30)) == pytest.approx(RED, abs=9)
        assert image.getpixel((30, 90)) == pytest.approx(BLUE, abs=9)


@pytest.mark.parametrize(
    ("kind", "mime"),
    [("png", "gif"), ("png", "bmp"), ("gif", "gif"), ("bmp", "bmp"), ("avif", "avif")],
)
def test_an_image_is_in_the_png_whatever_its_type_says(kind, mime):
    assert drawn(halves(kind, mime)).getpixel((30, 60)) == pytest.approx(RED, abs=9)


@pytest.mark.parametrize("align", ["left", "center", "right"])
def test_text_whose_stored_size_is_wrong_is_whole(align):
    words = "右边的说明文字很长\n第二行"
    image = drawn(scene_of(text(words, width=60, textAlign=align)))
    left, _, right, bottom = inked(image)
    assert right - left == pytest.approx(180, abs=6)
    assert (left > 3, right < image.width - 3, bottom < image.height - 3) == (True, True, True)


def test_labels_and_ends_in_the_short_form_are_drawn():
    box = element(width=160, height=70, label={"text": "Intake of all parcels", "fontSize": 18})
    arrow = element("arrow", "c", 160, 35, 140, 0, label={"text": "files"}, start={"id": "a"})
    heading = {"type": "text", "x": 0, "y": -50, "text": "Heading"}
    scene = scene_of(box, arrow, heading)
    found = texts(scene)
    assert centre(found["Intake of\nall parcels"]) == (80, 35)
    assert centre(found["files"]) == (230, 35)
    assert found["Heading"]["width"] == font_set().width("Heading", 5, 20)
    assert scene.items[2].start == "a"
    assert linework.loads(json.dumps(scene.document)).diagnostics == []


def test_a_dragged_label_keeps_its_place_on_the_arrow():
    arrow = element("arrow", points=[[0, 0], [100, 0], [100, 300]])
    scene = scene_of(arrow, text("x", containerId="a", labelPosition=0.75))
    assert centre(texts(scene)["x"]) == (100, 200)


def test_a_sticky_note_is_a_card_with_its_text_and_date():
    note = element("stickynote", width=200, height=200, backgroundColor="red", created=1.7e12)
    scene = scene_of(note, text("Ask", y=80, containerId="a"))
    assert set(texts(scene)) == {"Ask", "14 Nov 2023"}
    assert drawn(scene).getpixel((50, 50)) == RED
    assert scene.diagnostics == []


def note(sections, *elements):
    return (
        f"{sections}\n%%\n## Drawing\n```json\n{json.dumps(document(*elements))}\n```\n%%".encode()
    )


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_lists_of_an_obsidian_note_outrank_its_scene(line_end):
    sections = (
        "## Text Elements\nNew\nwords ^a\n\nSee [[Plan B#Next Steps|the plan]] ^b\n\n"
        "[[Same]] ^c\n\n"
        "## Element Links\nd: [[Renamed]]\n"
    )
    content = note(
        sections,
        text("Old", "a", rawText="Old"),
        text("Old", "b", y=60, rawText="Old"),
        text("📍Same", "c", y=90, rawText="[[Same]]"),
        element(key="d", y=200, link="[[Former]]"),
    ).replace(b"\n", line_end)
    scene = read_scene(content)
    assert list(texts(scene)) == ["New\nwords", "See the plan", "📍Same"]
    assert [x["link"] for x in scene.elements] == [
        None,
        "Plan%20B.md#next-steps",
        None,
        "Renamed.md",
    ]
    assert "Old" not in scene.published().to_json()
    assert write_container(content, scene) == content

    edited = json.loads(scene.to_json())
    edited["elements"][3]["link"] = "[[Third]]"
    saved = read_scene(write_container(content, Scene(edited)))
    assert (list(texts(saved)), saved.elements[3]["link"]) == (list(texts(scene)), "Third.md")


@pytest.mark.parametrize(
    ("paint", "in_the_dark", "has_plate"),
    [
        ('<rect width="9" height="9" fill="#c925d1"/>', (201, 37, 209), False),
        ('<path d="M0 0h9v9" fill="#111"/><path d="M0 2h7v5H0" style="fill:red"/>', RED, True),
        ('<circle cx="4" cy="4" r="4" fill="red" stroke="#111" stroke-width=".3"/>', RED, False),
        ('<rect width="9" height="9" fill="#000"/>', (237, 237, 237), False),
    ],
)
def test_a_logo_keeps_its_colours_in_the_dark(tmp_path, paint, in_the_dark, has_plate):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{paint}</svg>'
    (tmp_path / "logo.svg").write_text(svg)
    (tmp_path / "a.diagram.yaml").write_text("nodes: {a: {icon: logo.svg}}")
    scene = linework.load(tmp_path / "a.diagram.yaml").scene
    [icon] = [each for each in scene.elements if each["type"] == "image"]
    left, top, _, _ = bounds(scene.elements[0])
    middle = round(icon["x"] - left + 20), round(icon["y"] - top + 20)
    assert drawn(scene, dark=True).getpixel(middle) == in_the_dark
    assert ('rx="4" class="lw-dark"' in render_svg(scene, font_set())) == has_plate
