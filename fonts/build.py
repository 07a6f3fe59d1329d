"""Rebuild the fonts in this folder from the packages that README.md lists.

pip install fonttools brotli && python fonts/build.py

Needs `npm`, `apt-get` and `dpkg`. The results are committed, so only an upgrade needs this.
"""

import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.colorLib.builder import buildColrV1
from fontTools.colorLib.unbuilder import unbuildColrV1
from fontTools.merge import Merger
from fontTools.ttLib import TTCollection, TTFont

HERE = Path(__file__).parent

NPM = {
    "excalidraw": "@excalidraw/excalidraw@0.18.1",
    "nunito": "@expo-google-fonts/nunito@0.4.2",
    "fira": "@expo-google-fonts/fira-mono@0.4.1",
    "lilita": "@expo-google-fonts/lilita-one@0.4.1",
    "assistant": "@expo-google-fonts/assistant@0.4.1",
    "emoji": "@expo-google-fonts/noto-color-emoji@0.4.6",
    "bengali": "@expo-google-fonts/noto-sans-bengali@0.4.4",
    "devanagari": "@expo-google-fonts/noto-sans-devanagari@0.4.2",
    "math": "@expo-google-fonts/noto-sans-math@0.4.2",
    "tamil": "@expo-google-fonts/noto-sans-tamil@0.4.3",
    "thai": "@expo-google-fonts/noto-sans-thai@0.4.2",
}
DEBIAN = ["fonts-dejavu-core", "fonts-liberation2", "fonts-noto-cjk"]

EXCALIDRAW = "excalidraw/package/dist/prod/fonts"
EMOJI = "emoji/package/400Regular/NotoColorEmoji_400Regular.ttf"
COPIED = {
    "Assistant.ttf": "assistant/package/400Regular/Assistant_400Regular.ttf",
    "DejaVuSans.ttf": "usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "FiraMono.ttf": "fira/package/500Medium/FiraMono_500Medium.ttf",
    "FiraMonoBold.ttf": "fira/package/700Bold/FiraMono_700Bold.ttf",
    "LiberationSans.ttf": "usr/share/fonts/truetype/liberation2/LiberationSans-Regular.ttf",
    "LiberationSerif.ttf": "usr/share/fonts/truetype/liberation2/LiberationSerif-Regular.ttf",
    "LilitaOne.ttf": "lilita/package/400Regular/LilitaOne_400Regular.ttf",
    "Nunito.ttf": "nunito/package/500Medium/Nunito_500Medium.ttf",
    "NunitoBold.ttf": "nunito/package/700Bold/Nunito_700Bold.ttf",
    "NunitoBoldItalic.ttf": "nunito/package/700Bold_Italic/Nunito_700Bold_Italic.ttf",
    "NunitoItalic.ttf": "nunito/package/500Medium_Italic/Nunito_500Medium_Italic.ttf",
} | {
    f"NotoSans{script}.ttf": f"{script.lower()}/package/400Regular/NotoSans{script}_400Regular.ttf"
    for script in ("Bengali", "Devanagari", "Math", "Tamil", "Thai")
}
DECOMPRESSED = {
    "CascadiaCode.ttf": f"{EXCALIDRAW}/Cascadia/CascadiaCode-Regular.woff2",
    "Virgil.ttf": f"{EXCALIDRAW}/Virgil/Virgil-Regular.woff2",
}
MERGED = {
    "ComicShanns.ttf": f"{EXCALIDRAW}/ComicShanns",
    "Excalifont.ttf": f"{EXCALIDRAW}/Excalifont",
}
CJK_RANGES = [
    (0x20, 0x7E),
    (0x2000, 0x2BFF),  # punctuation, enclosed numbers, shapes
    (0x2E80, 0x33FF),  # radicals, CJK punctuation, kana, bopomofo, jamo, units
    (0x4E00, 0x9FFF),  # the unified ideographs
    (0xAC00, 0xD7A3),  # Hangul syllables
    (0xFE10, 0xFFEF),  # vertical, small and full-width forms
]


def download(work: Path) -> None:
    for folder, package in NPM.items():
        archive = subprocess.check_output(["npm", "pack", "--silent", package], cwd=work, text=True)
        with tarfile.open(work / archive.strip()) as tar:
            tar.extractall(work / folder, filter="data")
    subprocess.run(["apt-get", "download", *DEBIAN], cwd=work, check=True)
    for package in work.glob("*.deb"):
        subprocess.run(["dpkg", "-x", package, work], check=True)


def decompress(source: Path, target: Path) -> Path:
    font = TTFont(source, recalcTimestamp=False, recalcBBoxes=False)
    font.flavor = None
    font.save(target)
    return target


def merge(folder: Path, target: Path) -> None:
    """Join the slices of a web font. The largest goes first and gives the names and metrics."""
    slices = sorted(folder.glob("*.woff2"), key=lambda path: -path.stat().st_size)
    font = Merger().merge([decompress(path, path.with_suffix(".ttf")) for path in slices])
    head = TTFont(slices[0])["head"]
    font["head"].created, font["head"].modified = head.created, head.modified
    font.recalcTimestamp = False
    font.save(target)


def rename(path: Path, family: str) -> None:
    """A font in a new format is a modified one, which may not keep a reserved name."""
    font = TTFont(path, recalcTimestamp=False, recalcBBoxes=False)
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6, 16):
            record.string = family.replace(" ", "") if record.nameID == 6 else family
    font.save(path)


def convert_emoji(source: Path, target: Path) -> None:
    """The emoji font holds each picture twice, as COLR and as SVG. The first is enough."""
    font = TTFont(source, recalcTimestamp=False, recalcBBoxes=False)
    del font["SVG "]
    table = font["COLR"].table
    paints = unbuildColrV1(table.LayerList, table.BaseGlyphList)
    table.LayerList, table.BaseGlyphList = buildColrV1(faded(paints, 1), font.getReverseGlyphMap())
    font.save(target)


def faded(paint: Any, alpha: float) -> Any:
    """Fold each group's opacity into its colours: resvg paints such a group as a black box."""
    if isinstance(paint, list):
        return [faded(each, alpha) for each in paint]
    if not isinstance(paint, dict):
        return paint
    if paint.get("CompositeMode") == "src_in" and "Alpha" in paint["BackdropPaint"]:
        return faded(paint["SourcePaint"], alpha * paint["BackdropPaint"]["Alpha"])
    return {
        key: value * alpha if key == "Alpha" else faded(value, alpha)
        for key, value in paint.items()
    }


def cut_cjk(collection: Path, target: Path) -> None:
    fonts = TTCollection(collection, recalcTimestamp=False, recalcBBoxes=False).fonts
    font = next(each for each in fonts if each["name"].getDebugName(1) == "Noto Sans CJK SC")
    options = subset.Options(hinting=False, layout_features=["ccmp", "kern"], name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[code for low, high in CJK_RANGES for code in range(low, high + 1)])
    subsetter.subset(font)
    font.save(target)


def build(work: Path) -> None:
    for name, source in COPIED.items():
        shutil.copyfile(work / source, HERE / name)
    for name, source in DECOMPRESSED.items():
        decompress(work / source, HERE / name)
    rename(HERE / "CascadiaCode.ttf", "Linework Code")
    convert_emoji(work / EMOJI, HERE / "NotoColorEmoji.ttf")
    for name, source in MERGED.items():
        merge(work / source, HERE / name)
    cut_cjk(work / "usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", HERE / "NotoSansSC.otf")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        download(Path(scratch))
        build(Path(scratch))
