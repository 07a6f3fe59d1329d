"""Time the router on diagrams whose nodes are all pinned.

PYTHONPATH=tests python tests/benchmarks/router.py
"""

import time

from support.placed import defects, scattered

from linework.layout.fixed import lay_out_pinned

if __name__ == "__main__":
    for nodes, edges, reach in (15, 18, 1), (300, 600, 2), (300, 600, 20), (3000, 6000, 2):
        graph, started = scattered(1, nodes, edges, reach=reach), time.process_time()
        layout = lay_out_pinned(graph)
        seconds, found = time.process_time() - started, len(defects(graph, layout))
        print(
            f"{nodes} pins, {edges} edges of up to {reach} cells: {seconds:.2f} s, {found} defects"
        )
