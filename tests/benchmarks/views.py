"""Builds 100 views of a model of 2,000 nodes, beside the same 100 diagrams written out.

python tests/benchmarks/views.py [RUNS]
"""

import random
import resource
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.sites import Site, fence

import linework
from linework.ir.writer import to_yaml


def model(rng):
    lines = ["groups:"]
    for team in range(200):
        lines += [f"  team{team}:", f"    label: Team {team}", "    nodes:"]
        lines += [f"      s{team}-{k}: Service {team}.{k}" for k in range(10)]
    lines.append("edges:")
    for team in range(200):
        lines += [f"  - s{team}-{rng.randrange(k)} -> s{team}-{k}" for k in range(1, 10)]
        lines.append(f"  - s{team}-9 -> s{rng.randrange(200)}-0: calls")
    return "\n".join(lines) + "\n"


def cpu_of_cold_build(site):
    shutil.rmtree(site.root / ".cache", ignore_errors=True)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    site.build()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(runs):
    with TemporaryDirectory() as folder:
        views = Site(Path(folder, "views"), {"model.diagram.yaml": model(random.Random(1))})
        plain = Site(Path(folder, "plain"), {})
        for number in range(100):
            text = f"from: model.diagram.yaml\nshow: team{number}\n"
            views.write(f"p{number}.md", fence(text))
            views.write("../docs/one.diagram.yaml", text)
            resolved = linework.load(views.root / "docs/one.diagram.yaml").diagram
            plain.write(f"p{number}.md", fence(to_yaml(resolved)))
        times = [(cpu_of_cold_build(views), cpu_of_cold_build(plain)) for _ in range(runs)]
    ours, theirs = (median(each) for each in zip(*times, strict=True))
    print(f"CPU of a cold build: views {ours:.2f} s, plain {theirs:.2f} s, {ours / theirs:.2f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
