"""How the time and memory of drawing a graph grow with its size.

    PYTHONPATH=tests python tests/benchmarks/layout_scale.py [NAME...]

Each diagram goes from DiagramIR to a validated SVG in a process of its own. Time is CPU time, the
best of three unless one run takes seconds. Memory is the peak of the process. Needs Unix.
"""

import json
import resource
import subprocess
import sys
import time
from math import isqrt
from random import Random


def dense(count):
    """Edges between any two of 150 nodes."""
    pairs = Random(1).sample([(a, b) for b in range(150) for a in range(b)], count)
    return {"direction": "down", "edges": [f"n{a} -> n{b}" for a, b in pairs]}


def states(count):
    """A chain in which every fifth state leads back by up to twenty."""
    dice = Random(1)
    edges = [f"s{i - 1} -> s{i}: next" for i in range(1, count)]
    edges += [f"s{i} -> s{max(0, i - dice.randint(2, 20))}: retry" for i in range(5, count, 5)]
    return {"kind": "state-machine", "edges": edges}


def pinned(count):
    """A grid of pins, with two edges from each to its near neighbours."""
    dice, side = Random(1), isqrt(count)
    nodes = {f"n{i}": {"position": [i % side * 180, i // side * 120]} for i in range(count)}
    steps = 1, side - 1, side, side + 1, 2 * side
    pairs = [(i, i + step) for i in range(count) for step in dice.sample(steps, 2)]
    return {"nodes": nodes, "edges": [f"n{a} -> n{b}" for a, b in pairs if b < count]}


def dependencies(count):
    """Each node depends on one or two of all the earlier ones."""
    dice = Random(1)
    pairs = {(dice.randrange(i), i): None for i in range(1, count) for _ in range(1 + i % 2)}
    return {"direction": "down", "edges": [f"n{a} -> n{b}" for a, b in pairs]}


CASES = {dense: (900, 9000), states: (400, 4000), pinned: (200, 1000), dependencies: (200, 2000)}


def measure(name, count):
    import linework

    text, times = json.dumps(globals()[name](count)), []
    linework.loads("edges: [a -> b -> c -> a]").to_svg()
    while len(times) < 3 and sum(times) < 2:
        start = time.process_time()
        linework.loads(text, "diagram").to_svg()
        times.append(time.process_time() - start)
    print(min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def main(names):
    for make, counts in CASES.items():
        if make.__name__ in names or not names:
            command = [sys.executable, __file__, "--measure", make.__name__]
            outputs = [subprocess.check_output([*command, str(count)]) for count in counts]
            (small, _), (large, memory) = (map(float, output.split()) for output in outputs)
            print(
                f"{make.__name__}: {counts[0]:,} in {small:.2f} s, {counts[1]:,} in {large:.2f} s",
                f"({large / small:.1f}x), {memory:,.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2], int(sys.argv[3]))
    else:
        main(sys.argv[1:])
