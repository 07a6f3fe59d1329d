"""Time the tools in a running edit server, called by the MCP SDK's client over HTTP.

A person has the scene of about 500 elements open, so each edit is committed and broadcast.
Run from the repository: PYTHONPATH=tests python tests/benchmarks/agent_tools.py
"""

import json
import math
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from support.editing import EditServer, make_project, scene_text
from support.mcp_clients import over_http
from support.sketches import crowd

ROUNDS = 40
ON_THE_SCENE = {
    "get_canvas_state": lambda k: {},
    "get_selected_elements": lambda k: {},
    "find_elements": lambda k: {"query": f"step {k}"},
    "add_elements": lambda k: {"elements": [{"id": f"n{k}", "label": "New", "near": f"s{4 * k}"}]},
    "connect_elements": lambda k: {"connections": [{"from": f"s{4 * k}", "to": f"s{4 * k + 16}"}]},
    "update_elements": lambda k: {"updates": [{"id": f"s{4 * k + 2}", "label": "A longer label"}]},
    "arrange_elements": lambda k: {"ids": [f"s{4 * k}", f"s{4 * k + 1}"], "action": "align_top"},
    "delete_elements": lambda k: {"ids": [f"s{4 * k + 3}"]},
}


def diagram(seed):
    """20 nodes, 24 edges of which a third are labelled, and two groups. No two are alike."""
    rng = random.Random(seed)
    kinds = ["service", "api", "database", "queue", "process"]
    pairs = {(rng.randrange(max(0, n - 4), n), n) for n in range(1, 20)}
    while len(pairs) < 24:
        pairs.add((start := rng.randrange(15), start + rng.randint(2, 5)))
    nodes = [f"  n{n}: {{label: Part {seed}.{n}, kind: {rng.choice(kinds)}}}" for n in range(20)]
    edges = [
        f"  - n{a} -> n{b}" + ": calls" * (k % 3 == 0) for k, (a, b) in enumerate(sorted(pairs))
    ]
    groups = ["groups:", "  Front: [n2, n3, n4, n5]", "  Back: [n12, n13, n14]"]
    return "\n".join(["nodes:", *nodes, *groups, "edges:", *edges])


def server_seconds(server):
    """Its CPU time, which a busy machine does not inflate. Only Linux tells."""
    stat = Path(f"/proc/{server.process.pid}/schedstat")
    return int(stat.read_text().split()[0]) / 1e9 if stat.exists() else math.nan


def measure(server, session, person, name, calls):
    trips, cpu = [], []
    for arguments in calls:
        spent, started = server_seconds(server), time.perf_counter()
        result = session.tool(name, **arguments)
        trips.append((time.perf_counter() - started) * 1000)
        cpu.append((server_seconds(server) - spent) * 1000)
        assert "error" not in result, result
    inside = [each["duration_ms"] for each in person.get("/api/calls").json()["calls"][-ROUNDS:]]
    print(f"{name:24} {median(inside):9.1f} {median(trips):11.1f} {median(cpu):14.1f}")


def main(root):
    elements = crowd(190)
    make_project(root, {f"{name}.excalidraw": scene_text(*elements) for name in ON_THE_SCENE})
    with EditServer(root) as server, over_http(server) as session:
        person = server.person()
        listed = session.ask("list_tools").tools
        sent = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in listed]
        size = len(json.dumps(sent, separators=(",", ":")).encode())
        print(f"{len(listed)} tools, {size:,} bytes as listed; {len(elements)} elements")
        print(f"{f'median of {ROUNDS}, ms':24} in server  round trip  CPU, with MCP")
        for name, arguments in ON_THE_SCENE.items():
            drawing = f"{name}.excalidraw"
            with person.join(drawing) as room:
                calls = [{"drawing": drawing, **arguments(k)} for k in range(ROUNDS)]
                measure(server, session, person, name, calls)
                room.committed()
        calls = [{"drawing": f"made{k}", "source": diagram(k)} for k in range(ROUNDS)]
        measure(server, session, person, "create_diagram", calls)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
