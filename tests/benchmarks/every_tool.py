"""Time every tool by each way in, on a small project and on a large one.

    PYTHONPATH=tests python tests/benchmarks/every_tool.py [--size large] [--way http] [--only WORD]

The large project has 1,000 drawings, one of 5,000 elements, a page of 200 fences that have all been
edited, a history of 1,000 versions, and a sign-off. Figures are milliseconds of CPU in all of our
processes, the median of three calls; a save that the server makes meanwhile counts too. It reads
/proc, so it needs Linux.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from agent_tools import ON_THE_SCENE, diagram
from support.editing import ADA, BOT, EditServer, make_project, open_workspace, scene_text
from support.mcp_clients import over_http, over_stdio
from support.sketches import crowd

from linework.tools.calling import call_tool
from linework.tools.registry import tools
from linework.workspace.review import reviewing

SIZES = {"small": (10, 30, 3, 5), "large": (1000, 1900, 200, 1000)}
"""Drawings, shapes in the big one, fences, and versions."""
WAYS = ("http", "mcp-http", "mcp-stdio", "mcp-alone", "cli", "cli-alone")
"""`alone` is without an edit server."""
BIG, FENCE, OLD = "big.excalidraw", "long.md#f1", "old.diagram.yaml"


def build(root, drawings, shapes, fences, versions):
    sketch = scene_text(*crowd(10))
    files = {f"part{n % 20}/d{n}.diagram.yaml": diagram(n) for n in range(0, drawings, 2)}
    files |= {
        f"part{n % 20}/d{n}.excalidraw": sketch.replace("Step 1", f"Step {n}")
        for n in range(1, drawings, 2)
    }
    prose = "Some words about what follows.\n" * 10
    page = (
        f"## Part {n}\n\n{prose}\n```diagram\nid: f{n}\n{diagram(n)}\n```\n\n"
        for n in range(fences)
    )
    files |= {"long.md": "".join(page), BIG: scene_text(*crowd(shapes)), OLD: diagram(1)}
    make_project(root, files | {f"hand{k}.diagram.yaml": diagram(k) for k in range(3)})
    with open_workspace(root) as workspace:
        for n in range(fences):
            workspace.rooms.open(workspace.find(f"long.md#f{n}").place).history.mark(
                edited=True, by_hand=True
            )
        for n in range(versions):
            call_tool(workspace, BOT, "save_version", {"drawing": OLD, "name": str(n)})
        call_tool(workspace, BOT, "save_version", {"drawing": BIG})
        item = workspace.find("part0/d0.diagram.yaml")
        reviewing.decide(workspace, ADA, item.id, "passed", workspace.content(item).revision)


def steps(call):
    """Each tool with a function that gives its arguments, and may make untimed calls."""

    def seen(drawing):
        revision = call("get_diagram", {"drawing": drawing})["revision"]
        return {"drawing": drawing, "expected_revision": revision}

    def nudged(k):
        drawing, updates = f"hand{k}.diagram.yaml", [{"id": "n0", "label": "Mine"}]
        call("update_elements", {"drawing": drawing, "updates": updates, "detach": True})
        return {"drawing": drawing}

    def edit(k):
        return [{"op": "set", "target": "node", "id": "n1", "values": {"label": f"Now {k}"}}]

    issues = [{"ids": ["n1"], "correction": "Say more"}]
    return {
        "get_guide": lambda k: {},
        "list_drawings": lambda k: {},
        "create_drawing": lambda k: {"drawing": f"blank{k}"},
        "import_drawing": lambda k: {"drawing": f"imported{k}", "content": diagram(2000 + k)},
        "rename_drawing": lambda k: {"drawing": f"blank{k}.excalidraw", "to": f"moved{k}"},
        "set_status": lambda k: {"drawing": f"moved{k}.excalidraw", "status": "archived"},
        "delete_drawing": lambda k: {"drawing": f"moved{k}.excalidraw"},
        "save_version": lambda k: {"drawing": OLD},
        "list_versions": lambda k: {"drawing": OLD},
        "restore_version": lambda k: {"drawing": OLD, "version": 1},
        "request_share": lambda k: {"drawing": f"long.md#f{k}"},
        "revoke_share": lambda k: {"drawing": f"long.md#f{k}"},
        "report_failure": lambda k: {"message": "No luck"},
        **{
            name: lambda k, given=given: {"drawing": BIG, **given(k)}
            for name, given in ON_THE_SCENE.items()
        },
        "save_scene": lambda k: {"drawing": BIG},
        "diff_versions": lambda k: {"drawing": BIG, "old": 1},
        "export_canvas": lambda k: {"drawing": BIG},
        "apply_theme": lambda k: {"drawing": BIG, "theme": ("minimal-dark", "classic")[k % 2]},
        "apply_auto_layout": lambda k: {"drawing": BIG},
        "search_icons": lambda k: {"query": ("kafka", "queue", "database")[k]},
        "list_templates": lambda k: {},
        "get_template": lambda k: {"template": call("list_templates", {})["templates"][k]["key"]},
        "create_diagram": lambda k: {"drawing": f"long.md#new{k}", "source": diagram(3000 + k)},
        "get_diagram": lambda k: {"drawing": f"long.md#f{k}"},
        "edit_diagram": lambda k: seen(FENCE) | {"edits": edit(k)},
        "validate_diagram": lambda k: {"drawing": FENCE},
        "preview_diagram": lambda k: {"drawing": FENCE},
        "record_review": lambda k: seen(FENCE) | {"decision": "needs_revision", "issues": issues},
        "resolve_comment": lambda k: {"drawing": FENCE, "comment": k + 1},
        "keep_in_source": nudged,
        "render_diagram": lambda k: {"drawing": f"hand{k}.diagram.yaml"},
    }


def cpu_seconds():
    """Of the processes that this one has started, be they running or ended."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    total = ended.ru_utime + ended.ru_stime
    for children in Path("/proc/self/task").glob("*/children"):
        with suppress(OSError):
            for pid in children.read_text().split():
                total += time.clock_gettime(~int(pid) << 3 | 2)  # that process's CPU clock
    return total


def caller(way, root, stack):
    server = None if way.endswith("alone") else stack.enter_context(EditServer(root))
    if way.startswith("cli"):

        def run(name, arguments):
            command = [sys.executable, "-m", "linework", "tool", name, json.dumps(arguments)]
            return json.loads(subprocess.run(command, cwd=root, capture_output=True).stdout)

        return run
    if way == "http":
        client = server.agent()
    else:
        client = stack.enter_context(over_http(server) if way == "mcp-http" else over_stdio(root))
    return lambda name, arguments: client.tool(name, **arguments)


def measure(way, root, only):
    with ExitStack() as stack:
        call, figures = caller(way, root, stack), {}
        assert steps(call).keys() == {tool.name for tool in tools()}
        for name, arguments in steps(call).items():
            if only and not any(word in name for word in only):
                continue
            spent = []
            for k in range(3):
                given, before = arguments(k), cpu_seconds()
                error = call(name, given).get("error")
                spent.append(cpu_seconds() - before)
                assert not error or error["code"] == "approval_required", (name, error)
            figures[name] = median(spent) * 1000
        return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, action="append")
    parser.add_argument("--way", choices=WAYS, action="append")
    parser.add_argument("--only", action="append", help="tools with this word in their name")
    options = parser.parse_args()
    for size in options.size or SIZES:
        with tempfile.TemporaryDirectory() as folder:
            build(model := Path(folder, "model"), *SIZES[size])
            columns = {
                way: measure(way, shutil.copytree(model, Path(folder, way)), options.only)
                for way in options.way or WAYS
            }
        print(f"{size:22}", *(f"{way:>10}" for way in columns))
        for name in next(iter(columns.values())):
            print(f"{name:22}", *(f"{each[name]:10.0f}" for each in columns.values()), flush=True)


if __name__ == "__main__":
    main()
