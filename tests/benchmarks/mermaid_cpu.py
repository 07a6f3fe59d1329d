"""CPU time from Mermaid text to a validated SVG, beside merman (`pip install merman`).

python tests/benchmarks/mermaid_cpu.py [FOLDER of .mmd files]

Both first draw the samples, which loads their code and fonts. Each diagram of the folder is then
drawn once, as in a build, so no cache has seen it. The samples themselves are not new by then.
"""

import re
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import merman

import linework
from linework.languages.mermaid.reader import read_mermaid

SAMPLES = Path(__file__).parent.parent / "languages" / "samples"


def texts(folder):
    return [path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.mmd"))]


def milliseconds(work, text):
    start = time.process_time()
    work(text)
    return 1000 * (time.process_time() - start)


def main(folder):
    peer = merman.Merman()
    works = (
        read_mermaid,
        lambda text: linework.loads(text, "mermaid").to_svg(),
        lambda text: peer.render_svg(text, None),
    )
    for text in texts(SAMPLES):
        for work in works:
            work(text)
    rows = defaultdict(list)
    for text in texts(folder):
        try:
            times = [milliseconds(work, text) for work in works]
        except merman.MermanError as error:
            print("left out, as merman refuses it:", re.sub(r"\s+", " ", str(error))[:80])
            continue
        rows[read_mermaid(text).diagram.kind].append(times)
    rows["all"] = [times for kind in list(rows) for times in rows[kind]]
    print(f"{'median ms':14}{'count':>6}{'reading':>9}{'Linework':>10}{'merman':>8}{'ratio':>7}")
    for kind, measured in rows.items():
        reading, ours, theirs = map(median, zip(*measured, strict=True))
        print(
            f"{kind:14}{len(measured):6}{reading:9.2f}{ours:10.1f}{theirs:8.1f}{ours / theirs:7.2f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SAMPLES)
