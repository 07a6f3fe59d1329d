"""Time the canvas tools on a scene of about 500 elements, and the router on pinned diagrams.

Run from the repository: PYTHONPATH=tests python tests/benchmarks/canvas_tools.py
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from support.placed import defects, scattered
from support.sketches import crowd

from linework.layout.fixed import lay_out_pinned
from linework.scene import Scene
from linework.site.project import find_project
from linework.tools.calling import call_tool
from linework.workspace.actors import AGENT
from linework.workspace.lock import ProjectLock
from linework.workspace.workspace import Workspace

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


def time_tools(root):
    (root / "docs").mkdir()
    (root / "mkdocs.yml").write_text("site_name: Benchmark\n")
    elements = crowd(190)
    for name in ON_THE_SCENE:
        (root / "docs" / f"{name}.excalidraw").write_text(Scene.of(elements).to_json())
    lock = ProjectLock(root)
    lock.try_acquire()
    workspace = Workspace(find_project(root), lock)
    print(f"{len(elements)} elements; median of 40 calls, in ms of CPU and of the clock")
    for name, arguments in ON_THE_SCENE.items():
        cpu, wall = [], []
        for k in range(40):
            started = time.process_time(), time.perf_counter()
            call_tool(workspace, AGENT, name, {"drawing": f"{name}.excalidraw", **arguments(k)})
            cpu.append(time.process_time() - started[0])
            wall.append(time.perf_counter() - started[1])
        print(f"{name:18} {median(cpu) * 1000:6.1f} {median(wall) * 1000:6.1f}")
    workspace.close()
    lock.release()


def time_router():
    for nodes, edges, reach in (15, 18, 1), (300, 600, 2), (300, 600, 20), (3000, 6000, 2):
        graph, started = scattered(1, nodes, edges, reach=reach), time.process_time()
        layout = lay_out_pinned(graph)
        seconds, found = time.process_time() - started, len(defects(graph, layout))
        print(
            f"{nodes} pins, {edges} edges of up to {reach} cells: {seconds:.2f} s, {found} defects"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        time_tools(Path(folder))
    time_router()
