"""Compare what Linework publishes with Excalidraw's own export, in light and dark.

    python tests/benchmarks/rendering/likeness.py [FOLDER] [--keep DIR] [--only png|inline]

FOLDER holds drawings, or diagram sources, which are generated in both styles. Without one, it is
the example site. Both our PNG and a Chromium screenshot of the inline SVG are scored.
"""

import argparse
import base64
import statistics
import sys
import tempfile
from pathlib import Path

from fidelity import score
from playwright.sync_api import sync_playwright
from reference import export

from linework.drawing import draw
from linework.languages import format_of, stem_of
from linework.render import render_inline, render_png
from linework.scene import read_scene
from linework.scene.colors import parse_color
from linework.source import Options, Source
from linework.text import FAMILIES, font_set

TESTS = Path(__file__).parents[2]
sys.path.insert(0, str(TESTS))
from support.chromium import launch  # noqa: E402

MEDIAN, LOWEST, SPOT = 0.995, 0.97, 60


def is_fixed(scene):
    """Excalidraw takes fallback fonts from the machine, so an export with any is no fixed truth."""
    texts = [each for each in scene.elements if each["type"] == "text"]
    return not scene.diagnostics and all(
        each["fontFamily"] in FAMILIES and run.face.path.name == FAMILIES[each["fontFamily"]].file
        for each in texts
        for run in font_set().runs(each["text"].replace("\n", " "), each["fontFamily"])
    )


def drawings_in(folder, work):
    for path in sorted(folder.rglob("*")):
        kind = format_of(path.name)
        if not kind or path.parent.name == "reference":
            continue
        if kind == "excalidraw":
            yield path
            continue
        for style in "clean", "sketch":
            source = Source(path.read_bytes(), kind, path.name, path.parent)
            if scene := draw(source, Options(style=style)).scene:
                generated = work / f"{stem_of(path.name)}-{style}.excalidraw"
                generated.write_text(scene.to_json())
                yield generated


def screenshot(page, scene, dark):
    """The inline SVG on a page of the colour that Excalidraw exports on."""
    inline = render_inline(scene, font_set(), "d")
    faces = "".join(
        face.font_face(f"data:font/woff;base64,{base64.b64encode(face.subset(text)).decode()}")
        for face, text in inline.glyphs.items()
    )
    # A see-through export is scored on white.
    ground = "#121212" if dark and parse_color(scene.background) == (255, 255, 255, 1) else "#fff"
    page.set_viewport_size({"width": int(inline.width) + 1, "height": int(inline.height) + 1})
    page.set_content(
        f"<!doctype html><style>{faces}{inline.css}svg{{display:block}}"
        f"body{{margin:0;background:{ground}}}</style>"
        f"<body data-lw-scheme={'dark' if dark else 'light'}>{inline.svg}"
    )
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    return page.screenshot(
        clip={"x": 0, "y": 0, "width": int(inline.width), "height": int(inline.height)}
    )


def report(title, scores):
    for name, (value, spot) in sorted(scores.items(), key=lambda item: item[1]):
        if value < MEDIAN or spot > SPOT:
            print(f"  {value:.3f}, worst tile {spot:.0f} px: {name}")
    values = [value for value, _ in scores.values()]
    spotless = sum(spot <= SPOT for _, spot in scores.values()) / len(scores)
    print(
        f"{title}: {len(values)} drawings, median {statistics.median(values):.4f}, "
        f"lowest {min(values):.3f}, {spotless:.0%} without a wrong spot",
        flush=True,
    )
    return statistics.median(values) >= MEDIAN and min(values) >= LOWEST


def compare(folder, work, outputs, page):
    found = {path: read_scene(path.read_bytes()) for path in drawings_in(folder, work)}
    fixed = {path: scene for path, scene in found.items() if is_fixed(scene)}
    print(f"{len(found) - len(fixed)} left out for fallback fonts or missing images")
    passed = True
    for scheme, dark in ("light", False), ("dark", True):
        # A dark theme is never inverted.
        scenes = {path: s for path, s in fixed.items() if not (dark and s.has_dark_theme)}
        references = work / f"excalidraw-{scheme}"
        export(scenes, references, "png", dark=dark)
        for output in outputs:
            (ours := work / f"{output}-{scheme}").mkdir(exist_ok=True)
            scores = {}
            for path, scene in scenes.items():
                picture = ours / f"{path.name}.png"
                picture.write_bytes(
                    render_png(scene, font_set(), dark=dark)
                    if output == "png"
                    else screenshot(page, scene, dark)
                )
                scores[path.name] = score(picture, references / picture.name)
            passed &= report(f"{output}, {scheme}", scores)
    return passed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=TESTS.parent / "example-site")
    parser.add_argument("--keep", type=Path, help="leave all the pictures in this folder")
    parser.add_argument("--only", choices=["png", "inline"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        work = (given.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        page = launch(playwright).new_page()
        outputs = [given.only] if given.only else ["png", "inline"]
        return int(not compare(given.folder.resolve(), work, outputs, page))


if __name__ == "__main__":
    sys.exit(main())
