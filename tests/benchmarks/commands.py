"""Time each command as a whole process, and each notation in process, small and ten times larger.

python tests/benchmarks/commands.py
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import linework

SIZES = (15, 150)
WORDS = ["order", "payment", "search", "ledger", "session", "audit", "report", "token", "media"]


def diagram(kind, count, seed):
    rng = random.Random(seed)

    def words():
        return " ".join(rng.sample(WORDS, 2))

    tree = [(rng.randrange(max(0, end - 5), end), end) for end in range(1, count)]
    edges = [f"n{a} -> n{b}" for a, b in tree]
    nodes = {f"n{n}": {"label": words()} for n in range(count)}
    data = {"kind": kind, "nodes": nodes, "edges": edges}
    rows = {"class": "members", "er-diagram": "attributes", "comparison": "cells"}
    if key := (rows | {"timeline": "events"}).get(kind):
        for node in nodes.values():
            node[key] = [words() for _ in range(3)]
    if kind in ("comparison", "timeline"):
        data |= {"edges": [], "columns": ["A", "B", "C"] if kind == "comparison" else []}
    if kind == "sequence":
        messages = [{f"n{a % 6} -> n{b % 6}": words()} for a, b in tree]
        data |= {"nodes": dict(list(nodes.items())[:6]), "edges": messages}
    return json.dumps(data)


def seconds(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def draw(text):
    return linework.loads(text).to_svg()


def run(command, folder):
    arguments = [sys.executable, "-m", "linework", *command.split()]
    subprocess.run(arguments, cwd=folder, capture_output=True, check=True)


def notations():
    kinds = "flowchart state-machine class er-diagram use-case sequence mind-map comparison"
    print(f"{'to validated SVG, ms':44}", *(f"{size:>7}" for size in SIZES))
    for kind in (*kinds.split(), "timeline"):
        times = (median(seconds(draw, diagram(kind, n, seed)) for seed in range(5)) for n in SIZES)
        print(f"{kind:44}", *(f"{1000 * each:7.1f}" for each in times))


def commands(root):
    for size in SIZES:
        folder = root / str(size)
        folder.mkdir()
        for name, seed in ("a", 1), ("b", 2):
            (folder / f"{name}.diagram.json").write_text(diagram("flowchart", size, seed))
        links = "".join(f"  n{n // 2} --> n{n}\n" for n in range(1, size))
        (folder / "c.mmd").write_text(f"flowchart TB\n{links}")
    print(f"{'whole process, s':44}", *(f"{size:>7}" for size in SIZES))
    for command in (
        *(f"render a.diagram.json --format {to}" for to in ("svg", "png", "excalidraw", "html")),
        "check a.diagram.json",
        "convert c.mmd",
        "diff a.diagram.json b.diagram.json",
        "tool list_drawings {}",
        "templates",
        "schema",
        "--help",
    ):
        times = (median(seconds(run, command, root / str(n)) for _ in range(3)) for n in SIZES)
        print(f"{command:44}", *(f"{each:7.2f}" for each in times))


if __name__ == "__main__":
    notations()
    with tempfile.TemporaryDirectory() as temporary:
        commands(Path(temporary))
