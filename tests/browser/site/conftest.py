"""One Material site under a sub-path, with instant navigation, served on loopback."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.sites import BROKEN, MATERIAL, SHOP, Site, fence, framed_drawing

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
            markdown_extensions=["attr_list", "pymdownx.superfences"],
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
