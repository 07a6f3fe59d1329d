"""CPU time and peak memory of drawing a draw.io page, at two sizes.

python tests/benchmarks/drawio.py
"""

import resource
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.drawio import drawn, edge, shape


def cells(count):
    """Half are labelled boxes in a grid, and half are labelled edges between them."""
    for n in range(count // 2):
        box = 200 * (n % 50), 120 * (n // 50), 120, 60
        yield shape(f"n{n}", f"<b>Service</b> number {n}", box, "rounded=1;html=1;whiteSpace=wrap")
        other = f"n{max(0, n - (51 if n % 50 else 50))}" if n >= 50 else (box[0], -60)
        yield edge(f"e{n}", f"n{n}", other, "edgeStyle=orthogonalEdgeStyle;html=1", f"call {n}")


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


if __name__ == "__main__":
    drawn(*cells(200)).to_svg()
    before = peak_megabytes()
    for count in 1_000, 10_000:
        started = time.process_time()
        drawn(*cells(count)).to_svg()
        seconds, grown = time.process_time() - started, peak_megabytes() - before
        print(f"{count:,} cells: {seconds:.2f} s, {grown:.0f} MB more")
