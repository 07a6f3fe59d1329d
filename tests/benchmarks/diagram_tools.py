"""CPU time of the diagram tools in the workspace. Run with `PYTHONPATH=tests`."""

import random
import time
from statistics import median
from tempfile import TemporaryDirectory

from support.editing import BOT, make_project, open_workspace

from linework.tools.calling import call_tool

RUNS = 15


def source(nodes, seed):
    """A tree with a quarter more edges across it, a third of them labelled."""
    rng = random.Random(seed)
    pairs = [(rng.randrange(max(0, n - 5), n), n) for n in range(1, nodes)]
    pairs += [(n, min(nodes - 1, n + 4)) for n in rng.sample(range(nodes - 1), nodes // 4)]
    declared = "".join(f"  n{n}: Service {n}\n" for n in range(nodes))
    edges = "".join(f"  - n{a} -> n{b}{rng.choice(['', '', ': calls'])}\n" for a, b in pairs)
    return f"nodes:\n{declared}edges:\n{edges}"


def measure(workspace, nodes, runs):
    times = {}

    def timed(name, **arguments):
        started = time.process_time()
        result = call_tool(workspace, BOT, name, arguments)
        times.setdefault(name, []).append(time.process_time() - started)
        return result

    for seed in range(runs):
        made = timed("create_diagram", drawing=f"d{nodes}-{seed}", source=source(nodes, seed))
        on = {"drawing": made["drawing"]}
        timed("get_diagram", **on)
        timed("save_version", **on)
        edits = [{"op": "set", "target": "node", "id": "n3", "values": {"label": "Renamed"}}]
        timed("edit_diagram", edits=edits, expected_revision=made["revision"], **on)
        timed("diff_versions", old=1, **on)
        timed("preview_diagram", **on)
        timed("update_elements", updates=[{"id": "n0", "x": -200}], detach=True, **on)
        kept = timed("keep_in_source", **on)
        assert kept["applied"], kept["unexpressed"]
    for name, each in times.items():
        print(f"{nodes:4} nodes  {name:16} {median(each) * 1000:7.1f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as root:
        make_project(root, {})
        with open_workspace(root) as opened:
            measure(opened, 20, RUNS)
            measure(opened, 200, 3)
