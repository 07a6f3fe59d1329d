"""Markup in any field stays text: in the page, the viewer, the SVG and the workbench."""

from urllib.parse import quote

import pytest
from support.awkward import sources
from support.editing import EditServer
from support.sites import MATERIAL, Site, fence
from support.workbench import Person

MARKUP = (
    "\"' data-got-out=1 ]]>--></script></style></title></text></svg>"
    "<img data-got-out src=x onerror=ran=1><script>ran=1</script>"
)
FILE_NAME = "a'&<img data-got-out src=x onerror=ran=1>.diagram.json"
FILES = sources(MARKUP, " jaVa\tscript:ran=1")
FILES |= {f"linked-{k}": v for k, v in sources(MARKUP, f"https://a.example/{MARKUP}").items()}
FILES[FILE_NAME] = FILES["class.diagram.json"]
DAMAGE = """() => [
  ...(window.ran ? ["a script ran"] : []),
  ...[...document.querySelectorAll("[data-got-out], parsererror")].map((e) => e.outerHTML),
  ...[...document.querySelectorAll("*")].flatMap((e) => [...e.attributes])
    .filter((a) => /href|src/.test(a.name) && /^javascript:/i.test(a.value.replace(/\\s/g, "")))
    .map((a) => a.value),
]"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    images = "".join(f"![]({quote(name)})\n\n" for name in FILES)
    fences = fence(FILES["architecture.diagram.json"]) + fence(FILES["flow.mmd"], "mermaid")
    wrong = sources(MARKUP, "")["class.diagram.json"].replace('"red"', '"<img data-got-out>"')
    pages = {"index.md": images + fences, "wrong.md": fence(wrong), "wrong.diagram.json": wrong}
    built = Site(
        tmp_path_factory.mktemp("site"),
        FILES | pages,
        {"mermaid": True},
        theme=MATERIAL,
        markdown_extensions=["attr_list", "pymdownx.superfences"],
    )
    built.build(strict=False)
    return built


def test_in_all_that_is_published(site, page):
    page.goto((site.out / "index.html").as_uri())
    assert page.locator("figure.linework svg[viewBox] text").count() > len(FILES)
    assert page.locator("figure.linework").count() == len(FILES) + 2
    assert page.locator("figcaption").first.text_content().count(MARKUP)
    published = [*site.assets("*.html"), *site.assets("*.svg")]
    assert len(published) > len(FILES)
    for path in site.out / "index.html", site.out / "wrong/index.html", *published:
        page.goto(path.as_uri())
        assert page.evaluate(DAMAGE) == [], path.name
        assert "data-got-out" in page.evaluate("document.documentElement.textContent"), path.name


def test_in_the_workbench(site, browser):
    """Without the content security policy, which would hide a fault."""
    with EditServer(site.root) as server:
        agent, drawing = server.agent("<img data-got-out>"), "architecture.diagram.json"
        revision = agent.tool("get_diagram", drawing=drawing)["revision"]
        review = {"decision": "needs_revision", "expected_revision": revision, "notes": MARKUP}
        issue = {"ids": [f"{MARKUP} a"], "correction": MARKUP}
        for answer in (
            agent.tool("save_version", drawing=drawing, name=MARKUP[-80:]),
            agent.tool("record_review", drawing=drawing, issues=[issue], **review),
            agent.tool("report_failure", drawing=drawing, message=MARKUP),
        ):
            assert "error" not in answer
        assert (
            agent.tool("delete_drawing", drawing=FILE_NAME)["error"]["code"] == "approval_required"
        )
        person = Person(browser, server, "<img data-got-out>", bypass_csp=True)
        person.visit().sees("data-got-out")
        assert person.page.evaluate(DAMAGE) == []
        views = [(drawing, panel) for panel in ("history", "review", "activity", "inspector")]
        views += [(name, "review") for name in ("scene.excalidraw", "flow.mmd", FILE_NAME)]
        for view in views:
            person.open(*view).page.locator(".panel-body").wait_for()
            person.page.get_by_text("data-got-out").first.wait_for(state="attached")
            assert person.page.evaluate(DAMAGE) == [], view
        person.visit("drawing=wrong.diagram.json").sees("<img data-got-out>")
        assert person.page.evaluate(DAMAGE) == []
        person.context.close()
    assert person.complaints == []
