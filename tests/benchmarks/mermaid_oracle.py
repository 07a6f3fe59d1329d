"""Compare what we accept and show with Mermaid 13, on seeded sources of each type.

    npm install --prefix FOLDER mermaid@13      or mermaid@11 jsdom, for acceptance alone
    python tests/benchmarks/mermaid_oracle.py FOLDER [SOURCES_PER_TYPE] [SEED] [varied]

Every source that Mermaid draws must be drawn, with each of Mermaid's words. A word that only we
show is listed but is no miss: Mermaid cuts a message at "#", for one, and we do not. With
`varied`, each source is changed by one character, which finds what the documentation leaves out.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from mermaid_sources import HEADERS, source, varied
from scoring import verdict

import linework

WORD = re.compile(r"w\d+q")


def drawn_by_mermaid(folder, sources):
    command = ["node", str(Path(__file__).with_name("mermaid_text.mjs")), folder]
    return json.loads(subprocess.check_output(command, input=json.dumps(sources).encode()))


def texts_in(svg):
    texts = (e for e in ElementTree.fromstring(svg).iter() if e.tag.endswith("}text"))
    return ["".join("".join(text.itertext()).split()) for text in texts]


def compare(text, svg):
    """What is missed, and the words that only we show."""
    drawing = linework.loads(text, "mermaid")
    if not drawing.ok:
        return f"refused: {drawing.diagnostics[0]}", set()
    if svg == "<svg/>":  # version 11, which only parsed it
        return "", set()
    shown = [drawing.title, *(e.get("text", "") for e in drawing.scene.published().elements)]
    ours = "".join("".join(shown).split())
    theirs = [each for each in texts_in(svg) if WORD.search(each)]
    # Mermaid puts a condition in brackets and each stereotype in its own, and we do not.
    lacking = [each for each in theirs if each.strip("[]«»").replace("~T~", "<T>") not in ours]
    extra = set(WORD.findall(ours)) - set(WORD.findall("".join(theirs)))
    extra -= {drawing.title}  # Mermaid drops a mind map's
    return f"lacks {lacking}" if lacking else "", extra


def main(folder, count="150", seed="1", is_varied=""):
    checks = {}
    for kind in HEADERS:
        rng = random.Random(f"{kind} {seed}")
        sources = [source(kind, rng) for _ in range(int(count))]
        sources = [varied(text, rng) for text in sources] if is_varied else sources
        results = zip(sources, drawn_by_mermaid(folder, sources), strict=True)
        valid = [(text, result["svg"]) for text, result in results if "svg" in result]
        whole = 0
        for text, svg in valid:
            missed, extra = compare(text, svg)
            whole += not missed
            if missed or extra:
                print(f"{text!r}\n    {missed or f'also shows {sorted(extra)}'}")
        checks[f"{kind} {whole} of {len(valid)}"] = whole == len(valid) > 0
    return verdict(checks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
