"""One Material site under a sub-path, with instant navigation, served on loopback."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.explorable import ARROWS, FLOW, SEQUENCE, WORKERS, nested_drawing
from support.sites import BROKEN, MATERIAL, SHOP, Site, fence, framed_drawing, pair

WIDE = "direction: right\nedges:\n" + "".join(
    f"  - Step {n} -> Step {n + 1}\n  - Step 0 -> Step {n + 1}\n" for n in range(1, 24)
)
CLICK = 'graph LR\n  a[Start] --> b[Reference]\n  click b "api.md#orders"'
PAGES = {
    "index.md": "# Home\n\n[Diagrams](diagrams.md)\n",
    "api.md": "# API\n\n## Orders\n",
    "diagrams.md": "# Diagrams\n\n"
    + fence(SHOP.replace("kind: api,", "kind: api, link: 'api.md#orders',"))
    + fence(WIDE)
    + fence(CLICK, "mermaid")
    + "![Plan](plan.excalidraw){ width=300 align=right }\n\nText.\n",
    "explore.md": "# Explore\n\n![](nested.excalidraw)\n\n## Tabs\n\n"
    + fence(SEQUENCE)
    + '=== "First tab"\n\n    Text.\n\n=== "Second tab"\n\n'
    + fence(FLOW, indent="    ")
    + "??? note\n\n    ![](arrows.mmd)\n\n"
    + fence(WORKERS)
    + "## Aside { data-search-exclude }\n\n"
    + '![](aside.diagram.yaml "Infrastructure"){ width=120 align=left }\n\nText.\n',
    "nested.excalidraw": nested_drawing(),
    "arrows.mmd": ARROWS,
    "aside.diagram.yaml": pair("Unlisted"),
    "broken.md": "# Broken\n\n" + fence(BROKEN),
    "plan.excalidraw": framed_drawing(),
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """`site.url` is where it is served."""
    root = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        url = f"http://127.0.0.1:{server.server_port}/site/"
        built = Site(
            root,
            PAGES,
            {"mermaid": True, "png": True},
            site_url=url,
            also=["search"],
            theme=MATERIAL | {"features": ["navigation.instant"]},
            markdown_extensions=[
                "attr_list",
                "pymdownx.superfences",
                "pymdownx.details",
                {"pymdownx.tabbed": {"alternate_style": True}},
            ],
        )
        built.build(strict=False)
        built.url = url
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield built
        server.shutdown()


@pytest.fixture
def complaints(page):
    """What the page has logged as errors, or thrown."""
    found = []
    page.on("pageerror", lambda error: found.append(str(error)))
    page.on("console", lambda line: line.type == "error" and found.append(line.text))
    return found


@pytest.fixture
def view(site, page):
    def open_viewer(name="checkout", place=""):
        page.emulate_media(reduced_motion="reduce")
        page.goto(site.assets(f"{name}-*.html")[0].as_uri() + place)
        return page.locator(".lw-stage > svg")

    return open_viewer
