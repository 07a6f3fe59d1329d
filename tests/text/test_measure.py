import shutil
import struct
import zlib

import pytest

from linework.bundled import FONTS
from linework.diagnostics import DiagramError
from linework.text import EXCALIFONT, FAMILIES, NUNITO, Face, family, font_set

fonts = font_set()
ASCII = "".join(map(chr, range(32, 127)))
CUT_SHORT = (FONTS / "LiberationSans.ttf").read_bytes()[:-100]


def files(line, family_id=NUNITO):
    return [(run.text, run.face.path.stem) for run in fonts.runs(line, family_id)]


def unwrap_woff(woff):
    """The font inside, read by the WOFF specification."""
    flavour, length, count = struct.unpack_from(">4sIH", woff, 4)
    assert woff[:4] == b"wOFF" and length == len(woff)
    head, body = flavour + struct.pack(">H6x", count), b""
    for tag, offset, stored, size, checksum in struct.iter_unpack(
        ">4sIIII", woff[44 : 44 + 20 * count]
    ):
        table = woff[offset : offset + stored]
        head += struct.pack(">4sIII", tag, checksum, 12 + 16 * count + len(body), size)
        body += (zlib.decompress(table) if stored < size else table) + bytes(-size % 4)
    return head + body


@pytest.mark.parametrize("family_id", [*FAMILIES, 4, 99])
def test_every_family_has_all_of_ascii(family_id):
    (run,) = fonts.runs(ASCII, family_id)
    assert all(map(run.face.has, ASCII))


def test_every_font_has_its_licence_and_origin():
    readme = (FONTS / "README.md").read_text()
    for font in FONTS.glob("*.?tf"):
        name = font.stem.removesuffix("Italic").removesuffix("Bold")
        assert (FONTS / "licences" / f"{name}.txt").stat().st_size > 1000
        assert f"`{font.name}`" in readme


def test_an_unknown_id_is_placed_as_virgil_is():
    assert (family(77).ascent, family(77).descent) == (family(1).ascent, family(1).descent)


@pytest.mark.parametrize("family_id", [NUNITO, EXCALIFONT, 9])
def test_pairs_are_kerned(family_id):
    apart = sum(fonts.width(letter, family_id, 20) for letter in "AVTo")
    assert fonts.width("AVTo", family_id, 20) < apart


def test_each_cluster_goes_to_the_first_font_that_has_it():
    assert files("a订单→한") == [
        ("a", "Nunito"),
        ("订单", "NotoSansSC"),
        ("→", "DejaVuSans"),
        ("한", "NotoSansSC"),
    ]


@pytest.mark.parametrize("emoji", ["🚀", "👩‍💻", "👍🏽", "🇩🇪", "1️⃣", "❤️", "⚡", "©️", "🏳️‍🌈"])
def test_an_emoji_is_one_coloured_glyph(emoji):
    assert files(f"a{emoji}") == [("a", "Nunito"), (emoji, "NotoColorEmoji")]
    assert fonts.width(emoji, NUNITO, 20) == fonts.width("😀", NUNITO, 20)


@pytest.mark.parametrize("symbol", ["©", "✔", "⚡\ufe0e", "↔"])
def test_a_symbol_stays_text_unless_it_asks_for_colour(symbol):
    assert files(symbol)[0][1] != "NotoColorEmoji"


def test_a_combining_accent_measures_as_the_composed_letter():
    assert fonts.width("cafe\u0301", NUNITO, 16) == fonts.width("café", NUNITO, 16)


def test_only_characters_that_no_font_has_are_missing():
    assert (
        fonts.missing("ok\n\tΩ Ж ש ع ├─ ⤷ \U0001d465 订 🚀 \u200b\ufe0f\u00a0 កខក", NUNITO) == "កខ"
    )


@pytest.mark.parametrize("word", ["ผู้ใช้", "क्षत्रिय", "ব্যবহারকারী", "பயனர்"])
def test_a_word_of_an_asian_script_is_shaped_by_one_font(word):
    assert len(files(word)) == 1
    assert not fonts.missing(word, NUNITO)


def test_a_mark_that_its_letters_font_lacks_is_missing():
    assert files("订\u05b8") == [("订\u05b8", "NotoSansSC")]
    assert fonts.missing("订\u05b8", NUNITO) == "\u05b8"


def test_half_a_surrogate_pair_is_missing_and_still_measured():
    assert fonts.missing("a\ud83d", NUNITO) == "\ud83d"
    assert fonts.width("a\ud83d", NUNITO, 16) > fonts.width("a", NUNITO, 16)


def test_a_sites_font_comes_after_the_family_and_before_the_fallbacks(tmp_path):
    own = shutil.copy(FONTS / "LiberationSans.ttf", tmp_path / "own.ttf")
    latin, hebrew = font_set((own,)).runs("aש", NUNITO)
    assert (latin.face.name, hebrew.face.path) == ("Nunito", own)
    assert hebrew.face.css_name.startswith("lw-liberationsans-")


@pytest.mark.parametrize(
    "content",
    [None, b"", b"wOF2" + bytes(99), b"version https://git-lfs", CUT_SHORT],
    ids=["absent", "empty", "woff2", "pointer", "cut short"],
)
def test_an_unreadable_font_is_named(tmp_path, content):
    path = tmp_path / "brand.ttf"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(DiagramError, match=r"font\.unreadable.*brand\.ttf"):
        font_set((path,))


@pytest.mark.parametrize("family_id", FAMILIES)
def test_a_subset_sets_its_text_as_the_whole_font_does(tmp_path, family_id):
    line = "AVATAR office -> != e\u0301 订单 👩‍💻 مرحبا น้ำแข็ง क्षत्रिय কোড கொடு"
    for index, run in enumerate(fonts.runs(line, family_id)):
        woff = run.face.subset(run.text)
        assert woff == run.face.subset(reversed(run.text))
        assert len(woff) < 25_000
        path = tmp_path / f"{index}.ttf"
        path.write_bytes(unwrap_woff(woff))
        assert Face(path, bundled=True).advance(run.text) == run.advance


def test_joined_consonants_stay_in_one_syllable():
    [run] = fonts.runs("हिन्दी", NUNITO)
    pieces, widths = zip(*run.face.syllables(run.text), strict=True)
    assert pieces == ("हि", "न्दी")
    assert sum(widths) == pytest.approx(run.advance)
