"""Styled labels in every kind: in the scene, in the picture, and through edits and diffs."""

import io
import json
import random
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

import linework
from linework.diff.drawings import compare
from linework.editing.write_back.rewording import reworded
from linework.kinds import KINDS
from linework.render import render_svg
from linework.render.viewer import outline_of
from linework.scene import read_scene
from linework.text import font_set
from linework.text.stored import stored_text
from linework.text.typeset import Typesetter, height_of

SVG = "{http://www.w3.org/2000/svg}"
AS_TYPED = [
    "a*b*c", "snake_case_name", "*.py", "__init__", "2 * 3", "C:\\new", "if a<b and c>d", "List<T>",
    "$$x^2 *y* z$$", "&lt;", "订单", "Ωμέγα", "🚀", "order", "AbstractSingletonProxyFactory", "~5",
]  # fmt: skip
WORDS = ["pay", "two words", "x2", "重要", "naïve"]
MARKS = [
    "**{}**",
    "*{}*",
    "`{}`",
    "~~{}~~",
    "<u>{}</u>",
    "n<sup>{}</sup>",
    "***{}***",
    "[{}](a.md)",
]


def draw(data):
    drawing = linework.loads(json.dumps(data))
    assert drawing.ok, drawing.diagnostics
    return drawing


def texts_of(drawing):
    return [each for each in drawing.scene.elements if each["type"] == "text"]


def letters_in(svg):
    texts = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return "".join("".join("".join(text.itertext()) for text in texts).split())


def pieces_of(svg):
    """Each stretch of text, with the attributes that it has or inherits."""

    def walk(element, inherited):
        own = inherited | element.attrib
        if element.tag in (f"{SVG}text", f"{SVG}tspan") and element.text:
            yield element.text.strip(), own
        for child in element:
            yield from walk(child, own)

    return dict(walk(ElementTree.fromstring(svg), {}))


class Labels:
    """Makes random labels, and remembers what each must show."""

    def __init__(self, seed):
        self.chance, self.shown = random.Random(seed), []

    def __call__(self, most_lines=3):
        chance, typed, shown = self.chance, "", ""
        for number in range(chance.randint(1, most_lines)):
            start = chance.choice(["\n", "<br>", "\n- ", "\n---\n", "\n    "]) if number else ""
            typed, shown = typed + start, shown + "•" * (start == "\n- ")
            for _ in range(chance.randint(1, 5)):
                if chance.random() < 0.5:
                    word = written = chance.choice(AS_TYPED)
                else:
                    mark, word = chance.choice(MARKS), chance.choice(WORDS)
                    written, word = mark.format(word), "n" * mark.startswith("n") + word
                typed, shown = f"{typed}{written} ", shown + word
        self.shown.append("".join(shown.split()))
        return typed.strip()


def random_diagram(kind, label):
    nodes = {"a": {"label": label(), "description": label()}, "b": {"label": label()}}
    data = {"kind": kind, "nodes": nodes, "notes": [{"text": label(), "target": "a"}]}
    if kind == "comparison":
        data["columns"] = [label(), label()]
        for node in nodes.values():
            node["cells"] = [label(), label()]
    else:
        data["edges"] = [{"from": "a", "to": "b", "label": label()}]
    if kind != "mind-map":
        data["groups"] = {"g": {"label": label(), "nodes": ["b"]}}
    if kind == "sequence":
        data["edges"] += [{"loop": label(), "edges": [{"note": label(), "over": "a"}]}]
    elif kind == "timeline":
        nodes["a"]["events"] = [label(), label()]
    elif kind == "class":
        nodes["a"]["members"] = [label(1), label(1)]
    elif kind == "er-diagram":
        nodes["a"]["attributes"] = [{"name": label(1), "type": "int", "comment": label(1)}]
    return data


@pytest.mark.parametrize("kind", [x for x in KINDS if "groups" in KINDS[x].model.model_fields])
def test_every_character_that_is_not_markup_is_in_the_picture_in_order(kind):
    for seed in range(4):
        labels = Labels(f"{kind} {seed}")
        drawing = draw(random_diagram(kind, labels) | {"style": ["clean", "sketch"][seed % 2]})
        picture = letters_in(drawing.to_svg())
        published = json.loads(drawing.to_excalidraw())["elements"]
        scene = "".join("".join(each.get("text", "") for each in published).split())
        for shown in labels.shown:
            assert shown in picture
            assert shown in scene
        assert [x for x in drawing.diagnostics if x.code.startswith("text.")] == []
        for text in texts_of(drawing):
            assert_fits_either_way(text)


def assert_fits_either_way(text):
    fonts, font, size, lines = (
        font_set(),
        text["fontFamily"],
        text["fontSize"],
        text["text"].split("\n"),
    )
    assert max(fonts.width(line, font, size) for line in lines) <= text["width"] + 0.01
    assert len(lines) * size * text["lineHeight"] <= text["height"] + 0.01
    styled, bold = stored_text(text)
    if styled:
        drawn = Typesetter(fonts, styled, font, bold=bold).set_lines(lines)
        assert max(line.width for line in drawn) * size <= text["width"] + 0.01
        assert height_of(drawn, text["lineHeight"]) * size <= text["height"] + 0.01


def test_each_style_has_its_own_font_which_the_picture_carries():
    svg = draw({"nodes": {"a": "p **b** *i* ***bi*** `c` **`bc`**"}}).to_svg()
    families = {
        word: at["font-family"].split(",")[0] for word, at in pieces_of(svg).items() if word
    }
    assert len(set(families.values())) == len(families) == 6
    assert set(re.findall(r"@font-face\{font-family:([\w-]+)", svg)) == set(families.values())


def test_an_exponent_is_raised_and_an_index_lowered():
    pieces = pieces_of(draw({"nodes": {"a": "x<sup>32</sup><sub>k</sub>"}}).to_svg())
    assert float(pieces["32"]["y"]) < float(pieces["x"]["y"]) < float(pieces["k"]["y"])
    assert float(pieces["32"]["font-size"]) < float(pieces["x"]["font-size"])


@pytest.mark.parametrize("style", ["clean", "sketch"])
@pytest.mark.parametrize("words", ["word", "重要", "שלום"])
def test_every_style_shows_in_the_png_whatever_the_font(style, words):
    pictures = []
    for mark in "{}", "**{}**", "*{}*", "~~{}~~", "<u>{}</u>":
        node = {"label": mark.format(words), "size": [120, 50]}
        png = draw({"style": style, "nodes": {"a": node}}).to_png()
        pictures.append(Image.open(io.BytesIO(png)).convert("L"))
    for picture in pictures[1:]:
        changed = ImageChops.difference(picture, pictures[0]).histogram()[40:]
        assert sum(changed) > 20


def test_a_wrapped_list_item_hangs_under_its_first_word():
    label = "- *first* " + "and more " * 8 + "\n- *second*\n  - *inner*"
    drawing = draw({"nodes": {"a": label}})
    pieces = pieces_of(drawing.to_svg())
    hanging = next(at for words, at in reversed(pieces.items()) if words.endswith("more"))
    assert hanging["x"] == pieces["first"]["x"] == pieces["second"]["x"]
    assert float(pieces["inner"]["x"]) > float(pieces["first"]["x"])
    assert texts_of(drawing)[0]["textAlign"] == "left"


def test_indentation_is_kept():
    pieces = pieces_of(draw({"nodes": {"a": "if ok:\n    run()\nelse:\n\tstop()"}}).to_svg())
    assert pieces["if ok:"]["x"] == pieces["else:"]["x"]
    assert pieces["run()"]["x"] == pieces["stop()"]["x"]
    assert float(pieces["run()"]["x"]) > float(pieces["else:"]["x"]) + 20


@pytest.mark.parametrize("kind", ["flowchart", "sequence", "timeline", "comparison", "mind-map"])
def test_a_class_aligns_the_text_of_its_items(kind):
    nodes = {"a": {"label": "one\nand two", "description": "three", "class": "end"}, "b": None}
    data = {"kind": kind, "classes": {"end": {"align": "right"}}, "nodes": nodes}
    if kind == "comparison":
        nodes["a"]["cells"] = ["four"]
    else:
        data["edges"] = [{"a -> b": {"label": "four", "class": "end"}}]
    texts = {text["originalText"]: text for text in texts_of(draw(data))}
    label, more = texts["one\nand two"], texts["three"]
    assert {each["textAlign"] for each in (label, more, texts["four"])} == {"right"}
    assert label["x"] + label["width"] == pytest.approx(more["x"] + more["width"], abs=0.02)


def test_a_title_goes_where_it_is_aligned_unless_a_line_is_there():
    data = {"direction": "down", "groups": {"g": {"nodes": ["b", "c", "d"], "align": "center"}}}
    for edges in [], ["a -> c"]:
        drawing = draw(data | {"nodes": ["a", "b", "c", "d"], "edges": edges})
        by_id = {each["id"]: each for each in drawing.scene.elements}
        frame, title = by_id["group:g"], by_id["group-text:g"]
        off = abs(title["x"] + title["width"] / 2 - frame["x"] - frame["width"] / 2)
        assert off < (30 if edges else 2)
        assert drawing.diagnostics == []


def test_headings_are_bold_unless_their_author_has_chosen_what_is():
    nodes = {"a": {"description": "more"}, "b": None, "c": {"label": "**c** d", "description": "e"}}
    pieces = pieces_of(draw({"nodes": nodes, "groups": {"g": ["a"]}}).to_svg())
    assert {words for words, at in pieces.items() if "font-weight" in at} == {"a", "g", "c"}
    pieces = pieces_of(draw({"kind": "class", "nodes": {"A": ["x"]}}).to_svg())
    assert {words for words, at in pieces.items() if "font-weight" in at} == {"A"}


def edited(label, **fields):
    document = json.loads(draw({"nodes": {"a": label}}).to_excalidraw())
    next(each for each in document["elements"] if each["type"] == "text").update(fields)
    return read_scene(json.dumps(document).encode())


def test_words_that_are_retyped_by_hand_lose_the_old_styles():
    scene = edited("**Secret** plan", text="Public plan", originalText="Public plan")
    assert "font-weight" not in render_svg(scene, font_set())
    assert not re.search("Secret|styles", scene.published().to_json())


def test_styles_outlast_a_change_of_wrapping():
    pieces = pieces_of(render_svg(edited("one **two** three", text="one\ntwo\nthree"), font_set()))
    assert [words for words, at in pieces.items() if "font-weight" in at] == ["two"]


@pytest.mark.parametrize(
    "damage",
    [{"runs": 3}, {"runs": [[0, 99, {}]]}, {"runs": [[0.5, 1, {}]]}, {"runs": [[0, 1, {"x": 1}]]},
     {"runs": [[0, 1, {"size": 1e9}]]}, {"runs": [[0, 1, {"size": "a"}]]}, {"rules": ["a"]},
     {"runs": [[2, 3, {}], [0, 1, {}]]}, {"runs": [[0, 1, {"color": '"/><script>'}]]},
     {"runs": [[1, 1, {"bold": True}]]}],
)  # fmt: skip
def test_damaged_styles_leave_the_words(damage):
    tag = texts_of(draw({"nodes": {"a": "*one* two"}}))[0]["customData"]["linework"]
    scene = edited("*one* two", customData={"linework": tag | {"styles": tag["styles"] | damage}})
    assert letters_in(render_svg(scene, font_set())) == "onetwo"


def test_a_change_of_style_is_a_change():
    old, new = (draw({"edges": [{"a -> b": label}]}) for label in ("pay *now*", "pay ~~now~~"))
    assert compare(old, new).lines()[0] == 'Restyled edge a → b "pay now": text style'
    assert compare(old, old).lines() == []


@pytest.mark.parametrize(
    ("markup", "typed", "kept"),
    [
        ("**Title**\n---\n- one\n- `two`", "Title\n• uno\n• two", "**Title**\n---\n- uno\n- `two`"),
        ("**Old** name", "New name", "New name"),
        ("**one two three**", "one 2 three", "**one 2 three**"),
        ("2<sup>32</sup> ids", "2³² keys", "2<sup>32</sup> keys"),
        ("plain", "*args*", "<plain>*args*</plain>"),
    ],
)
def test_retyped_words_go_into_the_source_with_the_markup_of_those_that_stay(markup, typed, kept):
    assert reworded(markup, typed) == kept


def test_screen_readers_hear_what_is_struck_out_and_search_finds_the_words():
    outline = outline_of(draw({"nodes": {"a": "~~$5~~ now **free**"}}).scene)
    assert "(struck out: $5) now free" in outline.html
    assert list(outline.texts) == ["$5 now free"]


def test_a_word_is_covered_where_its_styles_put_it():
    document = json.loads(draw({"nodes": {"a": "`iiiiiiiiii` hid\n- a\n- b"}}).to_excalidraw())
    hid = pieces_of(render_svg(read_scene(json.dumps(document).encode()), font_set()))["hid"]
    x, y = float(hid["x"]), float(hid["y"])
    cover = {"type": "rectangle", "id": "cover", "x": x, "y": y - 16, "width": 40, "height": 20}
    document["elements"].append(
        cover | {"backgroundColor": "#000", "fillStyle": "solid", "roughness": 0}
    )
    published = read_scene(json.dumps(document).encode()).published().to_json()
    assert "iiiiiiiiii" in published
    assert not re.search(r"\bhid\b", published)


def test_code_that_outgrows_a_shape_resized_by_hand_is_reported():
    def codes(label):
        document = json.loads(draw({"nodes": {"a": label}}).to_excalidraw())
        for each in document["elements"]:
            each["x"], each["width"] = 0, 70
        return [found.code for found in linework.loads(json.dumps(document)).diagnostics]

    assert (codes("iiiiiiiiiiii"), codes("`iiiiiiiiiiii`")) == ([], ["text.node_overflow"])
