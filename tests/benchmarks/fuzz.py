"""A coverage-guided fuzz of one reader, and of all that follows it up to the pictures.

    uv pip install atheris
    PYTHONPATH=tests python tests/benchmarks/fuzz.py TARGET FOLDER [SECONDS]

FOLDER keeps the corpus from run to run, and the shortest input for each way of failing: an
exception, an SVG that is not XML, a message that cannot be printed, or a second of CPU.
"""

import os
import random
import re
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import atheris
from support.awkward import sources

READERS = ["ir", "importers", "catalog", "scene", "site", "notation", "files"]
with atheris.instrument_imports(include=[f"linework.{name}" for name in READERS]):
    from linework.canvas.tracing import trace
    from linework.diagnostics import DiagramError
    from linework.drawing import Drawing, draw
    from linework.importers import read_mermaid
    from linework.importers.table import read_table
    from linework.render import write_container
    from linework.scene import envelope, read_scene
    from linework.site.fences import find_embeds, find_fences
    from linework.source import Options, Source, format_of

ROOT = Path(__file__).parents[2]
WORD = re.compile(rb'"[^"\n]*"|[\w.#-]+|\[[^][]*\]|\{[^{}]*\}')
ODD = [
    *rb'null true [] {} "" 0 -1 1e-9 0.5 99999 1e308 1e999 NaN inf [[]] [null] {"a":1}'.split(),
    *rb'"\u0000" "\ud800" "\u001b" "\uffff" "\n" "\t" "\u200b" #0; #55296; &#1; #9999999;'.split(),
    *(text.encode() for text in ["\0", "\x1b", "²", "٣", "\u2028", "👩‍💻", "İ", '" "', "<&]]>"]),
    b"9" * 400,
    b"9" * 5000,
]
SHAPES = b"""{"elements": [
{"type": "freedraw", "points": [[0, 0], [9, 5], [0, 1]], "pressures": [0.5], "strokeWidth": 1},
{"type": "diamond", "id": "d", "width": 50, "height": 40, "angle": 1, "roundness": {"type": 2},
 "backgroundColor": "red", "fillStyle": "zigzag", "strokeStyle": "dashed", "roughness": 2},
{"type": "arrow", "id": "a", "points": [[0, 0], [40, 0], [40, 30]], "elbowed": true, "seed": 3,
 "startBinding": {"elementId": "d"}, "boundElements": [{"id": "t", "type": "text"}]},
{"type": "text", "id": "t", "text": "a", "containerId": "a", "fontSize": 9, "lineHeight": 1},
{"type": "line", "points": [[0, 0], [9, 9], [0, 9], [0, 0]], "roundness": {"type": 2},
 "backgroundColor": "red", "fillStyle": "hachure", "customData": {"linework": {"role": "edge"}}}
]}"""
USER = "nodes:\n  a: {kind: service, class: deprecated}\nedges:\n  - a -> a: {flow: primary}\n"


def samples(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def in_manual(language, page="*"):
    fence = re.compile(rb"^```%b\b[^\n]*\n(.*?)^```" % language.encode(), re.DOTALL | re.MULTILINE)
    return [found for text in samples(f"example-site/{page}.md") for found in fence.findall(text)]


def with_every_field(format):
    files = sources("a", "a.md").items()
    return [content.encode() for name, content in files if format_of(name) == format]


def diagrams():
    return with_every_field("diagram") + in_manual("diagram") + in_manual("yaml", "diagramir")


def mermaids():
    return with_every_field("mermaid") + in_manual("mermaid") + samples("tests/**/*.mmd")


def scenes():
    return [SHAPES, *with_every_field("excalidraw"), *samples("tests/**/*.excalidraw")]


def containers():
    text = scenes()[-1].decode()
    note = f"---\nexcalidraw-plugin: parsed\n---\n## Drawing\n```json\n{text}\n```\n".encode()
    png = draw(Source(b"nodes: [a]", "diagram")).to_png(scale=0.1)
    return [note, envelope.into_svg("<svg></svg>", text).encode(), envelope.into_png(png, text)]


def show(drawing):
    "\n".join(map(str, drawing.diagnostics)).encode()
    if drawing.ok:
        ElementTree.fromstring(drawing.to_svg().encode())
        drawing.to_html().encode()
        drawing.to_excalidraw().encode()
        drawing.to_png(scale=0.02)


def drawn(format):
    return lambda content, folder: show(draw(Source(content, format, folder=folder)))


def mermaid_undrawn(content, folder):
    with suppress(DiagramError):
        read_mermaid(content.decode(errors="replace"))


def container(content, folder):
    if (drawing := draw(Source(content, "excalidraw"))).ok:
        read_scene(write_container(content, drawing.scene))


def theme(content, folder):
    (folder / "theme.yaml").write_bytes(content)
    show(draw(Source(f"theme: theme.yaml\n{USER}".encode(), "diagram", folder=folder)))


def template(content, folder):
    (folder / "own.diagram.yaml").write_bytes(content)
    options = Options(root=folder, templates=(folder,))
    show(draw(Source(b"template: own", "diagram", folder=folder), options))


def fences(content, folder):
    page = content.decode(errors="replace")
    for fence in find_fences(page):
        assert fence.marker in page[slice(*fence.span)]
        (fence.id or "").encode()
    find_embeds(page)


def table(content, folder):
    with suppress(DiagramError):
        traced = trace(read_table(content.decode(errors="replace")), Options())
        show(Drawing(traced.diagnostics, traced.scene))


TARGETS = {
    "diagram": (drawn("diagram"), diagrams),
    "mermaid": (drawn("mermaid"), mermaids),
    "mermaid-undrawn": (mermaid_undrawn, mermaids),
    "xpert": (drawn("diagram"), lambda: samples("tests/**/xpert-*.json")),
    "theme": (theme, lambda: in_manual("yaml", "themes")),
    "template": (template, lambda: in_manual("yaml", "templates")),
    "scene": (drawn("excalidraw"), scenes),
    "container": (container, containers),
    "fences": (fences, lambda: samples("example-site/*.md", "tests/**/*.md")),
    "table": (table, lambda: samples("tests/**/*.csv") + in_manual("csv")),
}


def mutate(content, most, seed):
    """Random bytes seldom get past the syntax, so mostly swap whole words and lines."""
    rng, words = random.Random(seed), list(WORD.finditer(content))
    if not words or rng.random() < 0.3:
        return atheris.Mutate(content, most)
    if rng.random() < 0.25:
        lines = content.split(b"\n")
        at = rng.randrange(len(lines))
        lines[at : at + rng.randrange(3)] = rng.choices(lines, k=rng.randrange(2))
        return b"\n".join(lines)[:most]
    start, end = rng.choice(words).span()
    word = rng.choice(ODD) if rng.random() < 0.7 else rng.choice(words)[0]
    return (content[:start] + word + content[end:])[:most]


def main(target, folder, seconds="60"):
    read, seeds = TARGETS[target]
    corpus, finds, files = (Path(folder, target, name) for name in ("corpus", "finds", "files"))
    for each in corpus, finds, files:
        each.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

    def attempt(content):
        start = time.process_time()
        try:
            read(content, files)
            assert time.process_time() - start < 1, "slow"
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [x for x in frames if "linework" in x.filename or x.filename == __file__][-1]
            find = finds / f"{type(error).__name__}-{Path(last.filename).stem}-{last.name}"
            if not find.exists():
                print(f"FOUND {find.name}:{last.lineno}: {ascii(error)[:150]}", flush=True)
            if not find.exists() or len(content) < find.stat().st_size:
                find.write_bytes(content)

    flags = [f"-max_total_time={seconds}", "-max_len=12000", "-timeout=60", "-len_control=0"]
    flags.append(f"-artifact_prefix={finds}{os.sep}")
    atheris.Setup([sys.argv[0], *flags, str(corpus)], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
