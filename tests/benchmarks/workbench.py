"""What the workbench costs the browser on a large library and on a large scene.

Run it from the repository after `npm run build`: python tests/benchmarks/workbench.py
Times are the page's own script time, from Chromium's metrics, unless a line says wall time.
"""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.chromium import launch
from support.editing import EditServer, make_project, rectangle, scene_text
from support.workbench import Person

COUNT, REPEATS = 1000, 30


@contextmanager
def measured(person, what, times=1):
    devtools = person.context.new_cdp_session(person.page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def script_seconds():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ScriptDuration")

    before, started = script_seconds(), time.perf_counter()
    yield
    wall, script = time.perf_counter() - started, script_seconds() - before
    print(f"{what}: {script * 1000 / times:.1f} ms script, {wall * 1000 / times:.0f} ms wall")


def start(person, server):
    """As a user meets them: from the command, and from a click, until the screen shows it."""
    server.stop()
    started = time.perf_counter()
    server.start()
    listening = time.perf_counter() - started
    person.page.goto(server.login_url)
    person.page.locator("article").first.wait_for()
    shown = time.perf_counter() - started
    print(f"start to library shown: {shown:.2f} s wall, {listening:.2f} of them to listen")
    person.page.locator("[type=search]").fill("large")
    link = person.page.get_by_role("link", name="large").first
    link.wait_for()
    started = time.perf_counter()
    link.click()
    person.until(lambda: person.canvas("canvas?.visibleElements?.length"))
    print(f"open {COUNT} elements: {time.perf_counter() - started:.2f} s wall")


def library(person):
    person.visit("page=trash").sees("The trash is empty")
    with measured(person, f"show a library of {COUNT}"):
        person.page.get_by_role("link", name="Diagrams").click()
        person.page.locator("article").first.wait_for()
    query = "drawing-99"
    with measured(person, "one key of a search", len(query)):
        person.page.locator("[type=search]").press_sequentially(query)


def scene(person, server):
    person.open("large.excalidraw")
    first = "canvas.scene.getElement('e0').x"
    with (
        server.person("Bo").join("large.excalidraw") as peer,
        measured(person, f"show a peer's move among {COUNT} elements", REPEATS),
    ):
        for x in range(1, REPEATS + 1):
            peer.move("e0", x)
            while person.canvas(first) != x:
                time.sleep(0.02)


def main():
    files = {f"d{n % 10}/drawing-{n}.mmd": f"graph LR\n  a --> n{n}\n" for n in range(COUNT - 1)}
    grid = (rectangle(f"e{n}", n % 40 * 120, n // 40 * 80) for n in range(COUNT))
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        make_project(root, files | {"large.excalidraw": scene_text(*grid)})
        with EditServer(root) as server:
            person = Person(launch(playwright), server)
            start(person, server)
            library(person)
            scene(person, server)


if __name__ == "__main__":
    main()
