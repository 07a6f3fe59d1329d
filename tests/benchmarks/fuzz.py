"""A coverage-guided fuzz of one reader, and of all that follows it up to the pictures.

    uv pip install atheris
    PYTHONPATH=tests python tests/benchmarks/fuzz.py TARGET FOLDER [--seconds N] [--undrawn]

FOLDER/TARGET/corpus is kept from run to run, and takes further samples. FOLDER/TARGET/finds gets
the shortest input for each way of failing: an exception, two seconds of CPU, or a broken promise
of tests/support/fuzzing.py. `--undrawn` stops after reading, and so makes far more runs.
"""

import argparse
import os
import random
import re
import sys
import time
import traceback
from collections import Counter
from functools import partial
from importlib import import_module
from pathlib import Path

import atheris
from support.manual import ROOT, blocks

READERS = ["ir", "languages", "catalog", "scene", "site", "notation", "files", "canvas"]
with atheris.instrument_imports(include=[f"linework.{name}" for name in READERS]):
    from support import fuzzing
    from support.awkward import sources

    from linework.catalog import Catalog
    from linework.drawing import draw
    from linework.languages import format_of
    from linework.scene.formats import envelope
    from linework.scene.formats.lzstring import compress
    from linework.source import Source

    for reader in "flowchart sequence state classes entities mind_map timeline".split():  # noqa: SIM905
        import_module(f"linework.languages.mermaid.{reader}")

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
ICON = b"""<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE svg [<!ENTITY e "x">]>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="24"
 viewBox="0 0 24 24"><style>.a{fill:red}</style><title>&e;</title><path id="p" d="M1 1h9v9z"/>
<use xlink:href="#p" x="3"/><g transform="scale(2)"><circle r="4" class="a"/></g></svg>"""


def samples(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def in_manual(language, page="*"):
    pages = samples(f"example-site/{page}.md")
    return [found.encode() for text in pages for found in blocks(text.decode(), language)]


def with_every_field(format):
    files = sources("a", "a.md").items()
    return [content.encode() for name, content in files if format_of(name) == format]


def diagrams():
    return with_every_field("diagram") + in_manual("diagram") + in_manual("yaml", "diagramir")


def templated():
    return [each.example().encode() for each in Catalog().search()]


def mermaids(start):
    texts = with_every_field("mermaid") + in_manual("mermaid") + samples("tests/**/*.mmd")
    return [text for text in texts if re.search(rf"^\s*{start}".encode(), text, re.MULTILINE)]


def scenes():
    return [SHAPES, *with_every_field("excalidraw"), *samples("tests/**/*.excalidraw")]


def containers():
    text = scenes()[-1].decode()
    note = f"---\nexcalidraw-plugin: parsed\n---\n## Drawing\n```json\n{text}\n```\n".encode()
    packed = note.replace(f"json\n{text}".encode(), f"compressed-json\n{compress(text)}".encode())
    png = draw(Source(b"nodes: [a]", "diagram")).to_png(scale=0.1)
    svg = envelope.into_svg("<svg></svg>", text).encode()
    return [text.encode(), note, packed, svg, envelope.into_png(png, text)]


MERMAID = {
    "flowchart": "(graph|flowchart)", "sequence": "sequenceD", "state": "stateD",
    "class": "classDia", "er": "erD", "mindmap": "mindmap", "timeline": "timeline",
}  # fmt: skip
TARGETS = {
    **{name: (fuzzing.mermaid, partial(mermaids, start)) for name, start in MERMAID.items()},
    "diagram": (fuzzing.diagram, diagrams),
    "params": (fuzzing.diagram, templated),
    "edits": (fuzzing.edits, diagrams),
    "xpert": (fuzzing.diagram, lambda: samples("tests/**/xpert-*.json")),
    "theme": (fuzzing.theme, lambda: in_manual("yaml", "themes")),
    "icon": (fuzzing.icon, lambda: [ICON]),
    "template": (fuzzing.template, lambda: in_manual("yaml", "templates")),
    "scene": (fuzzing.scene, scenes),
    "container": (fuzzing.container, containers),
    "fences": (fuzzing.fences, lambda: samples("example-site/*.md", "tests/**/*.md")),
    "table": (fuzzing.table, lambda: samples("tests/**/*.csv") + in_manual("csv")),
}


def mutate(known_words, known_lines, content, most, seed):
    """Random bytes seldom get past the syntax, so mostly swap whole words and lines."""
    rng, words = random.Random(seed), list(WORD.finditer(content))
    if not words or rng.random() < 0.25:
        return atheris.Mutate(content, most)
    if rng.random() < 0.4:
        lines = content.split(b"\n")
        at = rng.randrange(len(lines))
        new = rng.choices(rng.choice([lines, known_lines]), k=rng.randrange(3))
        lines[at : at + rng.randrange(3)] = new
        return b"\n".join(lines)[:most]
    start, end = rng.choice(words).span()
    word = rng.choice(rng.choice([ODD, known_words, [each[0] for each in words]]))
    return (content[:start] + word + content[end:])[:most]


def name_of(error):
    last = [x for x in traceback.extract_tb(error.__traceback__) if "linework" in x.filename]
    if isinstance(error, AssertionError) and error.args:
        return str(error)
    where = f"-{Path(last[-1].filename).stem}-{last[-1].name}" if last else ""
    return type(error).__name__ + where


def main(target, folder, seconds, undrawn):
    read, seeds = TARGETS[target]
    corpus, finds, files = (Path(folder, target, name) for name in ("corpus", "finds", "files"))
    for each in corpus, finds, files:
        each.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    known = b"\n".join(path.read_bytes() for path in sorted(corpus.glob("seed-*")))
    vocabulary = (ROOT / "src/linework/ir/vocabulary.py").read_bytes()
    words = sorted({*WORD.findall(known), *re.findall(rb'"([a-z-]+)"', vocabulary)})
    counts, deadline = Counter(), time.process_time() + seconds

    def attempt(content):
        if (start := time.process_time()) > deadline:
            print(target, dict(counts), flush=True)
            os._exit(0)  # libFuzzer's own limit is in wall time
        counts["runs"] += 1
        try:
            if (drawn := read(content, files)) and not undrawn:
                counts["drawn"] += 1
                drawn()
            assert time.process_time() - start < 2, "slow"
        except Exception as error:
            find = finds / name_of(error)
            counts[find.name] += 1
            if not find.exists() or len(content) < find.stat().st_size:
                find.write_bytes(content)

    flags = ["-max_len=6000", "-len_control=0", f"-artifact_prefix={finds}{os.sep}"]
    mutator = partial(mutate, words, sorted(set(known.split(b"\n"))))
    atheris.Setup([sys.argv[0], *flags, str(corpus)], attempt, custom_mutator=mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("folder")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU")
    parser.add_argument("--undrawn", action="store_true")
    main(**vars(parser.parse_args()))
