"""A Material site needs Mermaid's script only for a diagram that Linework does not draw."""

from pathlib import Path

from playwright.sync_api import expect
from support.sites import MATERIAL, Site, fence

from linework.languages.mermaid.reader import _READERS

LANGUAGES = Path(__file__).parents[2] / "languages"
SOURCES = [
    *(path.read_text(encoding="utf-8") for path in sorted(LANGUAGES.glob("*samples/*.mmd"))),
    "swimlane-beta\nsubgraph Desk\na --> b\nend",
    "gantt\nBuild: 2030-01-07, 3d",
    'pie\n"Cats": 3',
    "xychart-beta\nbar [1, 2]",
    "quadrantChart\nA: [0.2, 0.8]",
    "journey\nAsk: 4: Reader",
    "sankey-beta\nCoal,Power,5",
]
CONFIG = """\
markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
"""


def test_a_page_with_every_type_makes_no_request_for_mermaid(tmp_path, page):
    words = {word for source in SOURCES for line in source.split("\n") for word in line.split()[:1]}
    assert {_READERS[word] for word in words & _READERS.keys()} == set(_READERS.values())
    pages = {
        "index.md": "# All\n\n" + "".join(fence(source, "mermaid") for source in SOURCES),
        "other.md": "# Other\n\n" + fence("radar-beta\naxis a, b, c", "mermaid"),
        "loans.md": "# Loans",
    }
    site = Site(tmp_path, pages, {"mermaid": True}, theme=MATERIAL)
    config = tmp_path / "mkdocs.yml"
    config.write_text(config.read_text() + CONFIG)
    site.build(strict=False)
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    page.route("http*://**", refuse)
    page.goto((site.out / "index.html").as_uri(), wait_until="networkidle")
    expect(page.locator("figure.linework .lw-picture > svg")).to_have_count(len(SOURCES))
    assert outside == []
    with page.expect_request(lambda request: "mermaid" in request.url):
        page.goto((site.out / "other" / "index.html").as_uri())
