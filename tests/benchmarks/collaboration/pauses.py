"""How long one heavy job holds up other people's editing.

    python tests/benchmarks/collaboration/pauses.py

A peer edits a small drawing and waits for each commit, while another client has the server lay
out, draw or save something large. Prints how long the job took, and the peer's longest wait.
"""

import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from support.editing import EditServer, eventually, make_project, rectangle, scene_text

from linework.scene import read_scene
from linework.workspace.operations.importing import new_container


def graph(seed, count=200):
    chance = random.Random(seed)
    pairs = [(chance.randrange(max(0, n - 20), n), n) for n in [*range(1, count)] * 2]
    return "graph TD\n" + "".join(f"  n{a} --> n{b}\n" for a, b in pairs)


def jobs(client):
    def tool(name, **arguments):
        answer = client.tool(name, confirm=True, **arguments)
        assert "error" not in answer, answer

    def get(path, **query):
        client.get(path, params=query).raise_for_status()

    def edit_picture():
        tool("update_elements", drawing="big.excalidraw.png", updates=[{"id": "e0", "x": -200}])
        get("/api/thumbnail", id="big.excalidraw.png")
        get("/api/review", id="big.excalidraw.png")
        eventually(lambda: not client.tool("get_canvas_state", **picture)["unsaved"], 120)

    picture = {"drawing": "big.excalidraw.png", "limit": 1}
    return {
        "thumbnail": lambda: get("/api/thumbnail", id="a.mmd"),
        "create_diagram": lambda: tool("create_diagram", drawing="c.mmd", source=graph(3)),
        "preview_diagram": lambda: tool("preview_diagram", drawing="b.mmd"),
        "request_share": lambda: tool("request_share", drawing="b.mmd"),
        "import_drawing": lambda: tool("import_drawing", drawing="d", content=graph(4)),
        "apply_auto_layout": lambda: tool("apply_auto_layout", drawing="d.excalidraw"),
        "open a large PNG": lambda: tool("get_canvas_state", **picture),
        "edit and save it": edit_picture,
    }


def main():
    grid = scene_text(*(rectangle(f"e{n}", n % 40 * 150, n // 40 * 100) for n in range(1000)))
    files = {
        "small.excalidraw": scene_text("a"),
        "big.excalidraw.png": new_container("big.png", read_scene(grid.encode())),
        "a.mmd": graph(1),
        "b.mmd": graph(2),
    }
    with tempfile.TemporaryDirectory() as root, ThreadPoolExecutor(1) as other:
        make_project(root, files)
        with EditServer(root) as server, server.person().join("small.excalidraw") as peer:
            for name, job in jobs(server.person("Bo")).items():
                started, running, waits = time.perf_counter(), other.submit(job), []
                while not running.done():
                    sent = time.perf_counter()
                    peer.move("a", sent)
                    peer.committed()
                    waits.append(time.perf_counter() - sent)
                    time.sleep(0.02)
                running.result()
                took = time.perf_counter() - started
                print(f"{name:20} {took * 1000:6.0f} ms, longest wait {max(waits) * 1000:5.0f} ms")


if __name__ == "__main__":
    main()
