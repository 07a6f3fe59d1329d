"""The forms of a draw.io file, its pages, and what is wrong with a damaged one."""

import base64
import random
import re
import zlib

import pytest
from support.drawio import (
    compressed,
    edge,
    in_png,
    in_svg,
    model,
    mxfile,
    shape,
    two_pages,
    words,
)
from support.fuzzing import check_drawing
from support.manual import page

import linework
from linework import limits
from linework.languages import LANGUAGES
from linework.source import Source

PLAIN = model(shape("a", "Café"), shape("b", "B", (200, 0, 80, 40)), edge("e", "a", "b"))
FILE = mxfile(One=PLAIN)
FORMS = {
    "bare.drawio": PLAIN.encode(),
    "packed.drawio": mxfile(One=compressed(PLAIN)).encode(),
    "windows.DRAWIO": b"\xef\xbb\xbf" + FILE.replace("\n", "\r\n").encode(),
    "pasted.dio": f'\n <?xml version="1.0"?>\n{FILE}'.encode(),
    "wide.drawio.xml": FILE.encode("utf-16"),
    "picture.drawio.svg": in_svg(FILE).encode(),
    "picture.drawio.png": in_png(FILE),
    "unnamed.svg": in_svg(FILE).encode(),
    "unnamed.png": in_png(FILE),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_picture(tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name])
    drawing = linework.load(tmp_path / name)
    assert words(drawing) == ["Café", "B"]
    assert drawing.to_svg() == linework.loads(FILE).to_svg()


def test_a_page_is_picked_by_its_name_or_id(tmp_path):
    (file := tmp_path / "a#1.drawio").write_text(two_pages())
    assert words(linework.load(file)) == ["Shop"]
    assert words(linework.load(f"{file}#Draft")) == words(linework.load(f"{file}#id-Draft"))
    [found] = linework.load(f"{file}#Prodution").diagnostics
    assert (found.code, found.hint) == ("drawio.unknown_page", 'did you mean "Production"?')
    whole = linework.load(f"{file}#*").scene
    assert [x["name"] for x in whole.elements if x["type"] == "frame"] == [
        "Overview",
        "Production",
        "Draft",
    ]
    assert len({x["id"] for x in whole.elements}) == len(whole.elements)


def _bomb():
    packed = zlib.compress(b" " * (limits.INFLATED_BYTES + 9), 1, wbits=-15)
    return mxfile(One=base64.b64encode(packed).decode())


@pytest.mark.parametrize(
    ("make", "line", "message"),
    [
        (lambda: "", 1, "empty"),
        (lambda: FILE[:200], 4, "cut short"),
        (lambda: FILE.replace("Café", "A & B"), 4, "invalid XML"),
        (lambda: "<html/>", 1, "not a draw.io diagram"),
        (lambda: "\n" + mxfile(One=compressed(PLAIN)[:-12]), 2, "damaged"),
        (lambda: f'<!DOCTYPE x [<!ENTITY e "word">]>{FILE}', 1, "entities"),
        (lambda: FILE.replace("\n", "\n<<<<<<< HEAD\n", 1), 2, "conflict"),
        (lambda: model(shape("a", parent="b"), shape("b", parent="a")), 4, "inside itself"),
        (lambda: model(*["<mxCell/>"] * limits.ELEMENTS), 1, "50,000 cells"),
        (_bomb, 1, "once decompressed"),
    ],
)
def test_a_damaged_file_gives_an_error_at_its_line(make, line, message):
    [found] = linework.loads(make(), "drawio").diagnostics
    assert (found.severity, found.line) == ("error", line)
    assert message in found.message


def test_the_hash_for_sign_offs_covers_what_any_page_shows_and_never_changes():
    def hashed(text):
        return LANGUAGES["drawio"].hash(Source(text.encode(), "drawio"))

    assert hashed(FILE) == "b7a8b0c8deb53ae168a8aa6d19f882cf"
    resaved = mxfile(One=compressed(PLAIN.replace("<mxGraphModel", '<mxGraphModel dx="9"')))
    assert hashed(resaved) == hashed(FILE) != hashed(FILE.replace('x="200"', 'x="210"'))
    assert hashed(two_pages()) != hashed(two_pages().replace("secret7", "other"))


def test_seeded_mutations_give_a_drawing_or_a_located_error():
    original, dice = page("drawings/deploy.drawio"), random.Random(1)
    pieces = re.split(r'([";=])', original)
    values = [*pieces[::2], "", "-1", "0", "1e308", "nan", "none", "inherit", "stencil(", "%a%"]
    for _ in range(60):
        mutated = list(pieces)
        for _ in range(dice.randint(1, 12)):
            at = dice.randrange(0, len(pieces), 2)
            if re.fullmatch(r"[\w.#-]*", pieces[at]):
                mutated[at] = dice.choice([x for x in dice.sample(values, 30) if "<" not in x])
        drawing = linework.loads("".join(mutated), "drawio")
        check_drawing(drawing)
        assert all(1 <= found.line <= original.count("\n") + 12 for found in drawing.diagnostics)
