"""What we measure is what Chromium draws from our subsets, and resvg from the whole fonts."""

import base64
import io
from html import escape

import pytest
import resvg_py
from PIL import Image

from linework.text import FAMILIES, NUNITO, font_set
from linework.text.families import FILE_VARIANTS

LINES = [
    "AVATAR To office -> x != y",
    "Żółć Ωμέγα Привет ├─→",
    "订单、サーバー 한국",
    "👩‍💻🇩🇪1️⃣❤️👍🏽",
    "مرحبا",
]
SIZE = 100


def runs_of(family_id):
    return [run for line in LINES for run in font_set().runs(line, family_id) if run.text.strip()]


def embedded(runs):
    """A page with one span for each run, in that run's own subset."""
    page = ""
    for index, run in enumerate(runs):
        data = base64.b64encode(run.face.subset(run.text)).decode()
        rule = run.face.font_face(f"data:font/woff;base64,{data}")
        page += (
            f"<style>{rule.replace(run.face.css_name, f'f{index}', 1)}</style>"
            f'<p style="margin:0"><span style="font:{SIZE}px f{index};white-space:pre;'
            f'text-rendering:geometricPrecision">{escape(run.text)}</span></p>'
        )
    return page


def test_chromium_sets_the_subsets_as_wide_as_we_measure(page):
    runs = [run for family_id in FAMILIES for run in runs_of(family_id)]
    for variant in FILE_VARIANTS.values():
        runs += font_set().runs(LINES[0], NUNITO, variant)
    page.set_content(embedded(runs))
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    widths = page.evaluate(
        "[...document.querySelectorAll('span')].map((span) => span.getBoundingClientRect().width)"
    )
    assert widths == pytest.approx([run.advance * SIZE for run in runs], abs=0.1)


def ink(run, x, anchor):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="200">'
        f'<text x="{x}" y="130" text-anchor="{anchor}" font-size="{SIZE}" xml:space="preserve" '
        f"font-family=\"'{run.face.name}'\">{escape(run.text)}</text></svg>"
    )
    png = resvg_py.svg_to_bytes(svg, font_files=[str(run.face.path)], skip_system_fonts=True)
    return Image.open(io.BytesIO(png))


@pytest.mark.parametrize("family_id", FAMILIES)
def test_resvg_sets_text_as_wide_as_we_measure(family_id):
    for run in runs_of(family_id) if family_id == NUNITO else runs_of(family_id)[:1]:
        from_start = ink(run, 50, "start").getbbox()
        from_end = ink(run, 50 + run.advance * SIZE, "end").getbbox()
        assert from_end == pytest.approx(from_start, abs=1)


def test_emoji_are_coloured_in_both(page):
    (run,) = font_set().runs("❤️", NUNITO)
    page.set_content(embedded([run]))
    page.evaluate("document.fonts.ready")
    for picture in ink(run, 0, "start"), Image.open(io.BytesIO(page.locator("span").screenshot())):
        _, commonest = max(
            (count, colour)
            for count, colour in picture.convert("RGB").getcolors(100_000)
            if len(set(colour)) > 1
        )
        red, green, blue = commonest
        assert red > 200 and green < 100 and blue < 100
