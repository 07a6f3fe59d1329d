"""Time drawing to SVG: beside Excalidraw in a warm Chromium, and at ten times the size.

    python tests/benchmarks/rendering/speed.py [FOLDER]

FOLDER holds drawings; without one, seeded random ones are used. Our time is wall time from the
file's bytes to the finished SVG with its fonts. Excalidraw's leaves out loading the file.
"""

import json
import statistics
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from reference import export

from linework.render import render_svg
from linework.scene import read_scene
from linework.text import font_set

sys.path.insert(0, str(Path(__file__).parents[2]))
from support.scenes import random_document


def to_svg(content, clock=time.perf_counter):
    start = clock()
    render_svg(read_scene(content), font_set())
    return 1000 * (clock() - start)


def beside_excalidraw(paths, work):
    to_svg(paths[0].read_bytes())
    ours = statistics.median(to_svg(path.read_bytes()) for path in paths)
    # The first drawing is given twice, so that the browser is warm for all that count.
    times = export([paths[0], *paths], work, "svg")
    theirs = statistics.median(row["svg"] for row in times.values())
    print(f"{len(paths)} drawings, median ms: ours {ours:.1f}, Excalidraw {theirs:.0f}")
    print(f"ratio {ours / theirs:.2f} (at most 0.25)")
    return ours / theirs <= 0.25


def growth():
    costs = []
    for count in 1_000, 10_000:
        content = json.dumps(random_document(count, count)).encode()
        cpu = min(to_svg(content, time.process_time) for _ in range(2))
        tracemalloc.start()
        to_svg(content)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{count:,} elements: {cpu:.0f} ms of CPU, {peak:.0f} MB")
        costs.append((cpu, peak))
    slower, larger = (big / small for small, big in zip(*costs, strict=True))
    print(f"ten times the elements: {slower:.1f}x the time, {larger:.1f}x the memory")
    return max(slower, larger) <= 12


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()
        for seed in range(0 if sys.argv[1:] else 20):
            (folder / f"{seed}.excalidraw").write_text(json.dumps(random_document(seed, 40)))
        fast = beside_excalidraw(sorted(folder.glob("*.excalidraw*")), scratch)
    return int(not (growth() and fast))


if __name__ == "__main__":
    sys.exit(main())
