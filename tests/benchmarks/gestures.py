"""The time from a gesture on the picture to the new picture, in Chromium on a real server.

Run it from the repository after `npm run build`: python tests/benchmarks/gestures.py [NODES]
The clock starts at the key's event, and stops after the first frame that holds the new layout. So
it includes the request, the edit, the layout, writing the file to disk, and painting. Motion is
reduced, or that frame would be the first of the animation. CPU is that of the server and of the
page's main thread over the same span, and is the figure to go by on a busy machine.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.chromium import launch
from support.editing import EditServer, make_project
from support.picture import Picture
from support.workbench import Person

REPEATS = 15

# Resolves `window.timed` once the canvas has painted a text or an item of that name.
WATCH = """(() => {
  let start;
  addEventListener("keydown", (event) => (start = event.timeStamp), true);
  const show = canvas.scene.replaceAllElements.bind(canvas.scene);
  window.watch = (name) => {
    window.timed = new Promise((done) => {
      canvas.scene.replaceAllElements = (all) => {
        show(all);
        if (!canvas.scene.nonDeletedElements.some((e) => e.text === name || e.id === name)) return;
        canvas.scene.replaceAllElements = show;
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
      };
    });
  };
})()"""


def sources(count):
    """A tree with some edges across it, and two groups."""
    edges = [((n - 1) // 2, n) for n in range(1, count)] + [
        (n, n + 4) for n in range(3, count - 4, 5)
    ]
    groups = {"left": (3, 7, 8), "right": (6, 13, 14)}
    diagram = ["nodes:", *(f"  n{n}: Service {n}" for n in range(count)), "groups:"]
    diagram += [f"  {name}: [{', '.join(f'n{n}' for n in held)}]" for name, held in groups.items()]
    diagram += ["edges:", *(f"  - n{a} -> n{b}" for a, b in edges)]
    mermaid = ["flowchart TD", *(f"  n{n}[Service {n}]" for n in range(count))]
    for name, held in groups.items():
        mermaid += [f"  subgraph {name}", *(f"    n{n}" for n in held), "  end"]
    mermaid += [f"  n{a} --> n{b}" for a, b in edges]
    return {"a.diagram.yaml": "\n".join(diagram) + "\n", "a.mmd": "\n".join(mermaid) + "\n"}


def server_seconds(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in tasks) / 1e9


def measure(person, server, drawing):
    picture, page = Picture(person.open(drawing)), person.page
    person.canvas(WATCH)
    devtools = person.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        own = next(each["value"] for each in metrics if each["name"] == "TaskDuration")
        return server_seconds(server), own

    gestures = {
        "relabel": lambda n: ("Enter", f"Name {n}", f"Name {n}"),
        "add a node": lambda n: ("n", f"New {n}", f"New {n}"),
        "connect": lambda n: ("c", f"n{n + 14}", f"edge:n5 -> n{n + 14}"),
    }
    for name, steps in gestures.items():
        runs = []
        for repeat in range(REPEATS + 1):
            key, text, awaited = steps(repeat)
            before = picture.look()
            picture.click("n5")
            picture.keys(key)
            page.locator(".label-editor, .picker").wait_for()
            picture.keyboard.insert_text(text)
            page.evaluate("(name) => watch(name)", awaited)
            page.wait_for_timeout(100)
            start = cpu()
            picture.keys("Enter")
            wall = page.evaluate("timed")
            runs.append((wall, *((b - a) * 1000 for a, b in zip(start, cpu(), strict=True))))
            picture.keys("Control+z")
            person.until(lambda: picture.look() == before)  # noqa: B023
            person.saved()
        wall, *cpus = zip(*runs[1:], strict=True)
        on_server, on_page = map(statistics.median, cpus)
        print(
            f"{drawing}, {name}: median {statistics.median(wall):.0f} ms, fastest {min(wall):.0f}, "
            f"slowest {max(wall):.0f}, first {runs[0][0]:.0f}; CPU "
            f"{on_server:.0f} ms server, {on_page:.0f} ms page"
        )


def main():
    files = sources(int(sys.argv[1]) if sys.argv[1:] else 30)
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        make_project(root, files)
        with EditServer(root) as server:
            person = Person(launch(playwright), server)
            for drawing in files:
                measure(person, server, drawing)


if __name__ == "__main__":
    main()
