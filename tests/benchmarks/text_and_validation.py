"""CPU time of measuring labels, and of validating scenes of growing size.

python tests/benchmarks/text_and_validation.py
"""

import random
import statistics
import time

import linework
from linework.scene import Scene
from linework.text import NUNITO, font_set
from linework.validate import validate

WORDS = ["order", "api", "payment", "service", "queue", "user", "cache", "store", "gateway"]


def milliseconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def label(rng):
    return " ".join(rng.choices(WORDS, k=rng.choice([1, 1, 2, 2, 3, 5]))) + str(rng.randrange(9999))


def typical(rng):
    """Fifteen nodes, two groups and eighteen edges, a third of them labelled."""
    lines = ["direction: down", "nodes:", *(f"  n{n}: {label(rng)}" for n in range(15))]
    lines += ["groups: {g: [n3, n4, n5], h: [n9, n10]}", "edges:"]
    for n in [*range(1, 15), 6, 8, 11, 14]:
        words = f": {rng.choice(WORDS)}" if n % 3 == 0 else ""
        lines.append(f"  - n{rng.randrange(max(0, n - 4), n)} -> n{n}{words}")
    return linework.loads("\n".join(lines)).scene.document["elements"]


def tiled(elements, copies):
    """The same diagram again and again, on a grid, under other ids."""

    def renamed(value, suffix, key=""):
        if isinstance(value, dict):
            return {name: renamed(each, suffix, name) for name, each in value.items()}
        if isinstance(value, list):
            return [renamed(each, suffix) for each in value]
        is_id = key in ("id", "containerId", "elementId", "parent", "from", "to")
        return f"{value}/{suffix}" if is_id and value else value

    return Scene.of(
        [
            renamed(each, n) | {"x": each["x"] + n % 30 * 2000, "y": each["y"] + n // 30 * 2000}
            for n in range(copies)
            for each in elements
        ]
    )


if __name__ == "__main__":
    rng, fonts = random.Random(1), font_set()
    batches = [[label(rng) for _ in range(25)] for _ in range(100)]
    taken = milliseconds(
        lambda: [fonts.block(each, NUNITO, 16, 170) for each in batches.pop()], 100
    )
    print(f"25 new labels: {taken:.2f} ms")
    elements = typical(rng)
    for copies in 1, 10, 100, 50_000 // len(elements):
        scene = tiled(elements, copies)
        findings = len(validate(scene, fonts))
        taken = milliseconds(lambda scene=scene: validate(scene, fonts), max(1, 100 // copies))
        print(f"validate {len(scene.elements):,} elements: {taken:.2f} ms, {findings} findings")
