"""Other themes and hosts, as a reader and an author see them."""

import pytest
from playwright.sync_api import expect
from support.sites import BROKEN, SHOP, Site, fence, pair

PAGES = {
    "index.md": "# Home\n\n![](a.diagram.yaml)\n\n" + fence(SHOP),
    "a.diagram.yaml": pair("First"),
}
ZENSICAL = {"plugins": [], "markdown_extensions": ["linework"], "theme": {"font": False}}


def assert_works(page):
    page.get_by_role("button", name="Full screen").last.click()
    page.locator("dialog").get_by_role("button", name="Storefront").click()
    expect(page.locator(".lw-card")).to_contain_text("place order")
    states = "[...document.fonts].filter(x => x.family.startsWith('lw-')).map(x => x.status)"
    assert page.evaluate(f"document.fonts.ready.then(() => {states})") == ["loaded"]


def test_readthedocs(tmp_path, page):
    site = Site(tmp_path, PAGES, theme={"name": "readthedocs", "highlightjs": False})
    site.build()
    page.goto((site.out / "index.html").as_uri())
    assert_works(page)


@pytest.mark.parametrize(("host", "config"), [("mkdocs", {}), ("zensical", ZENSICAL)])
def test_an_open_page_follows_a_saved_file(tmp_path, page, host, config):
    site = Site(tmp_path, PAGES, **config)

    def save(text):
        page.wait_for_load_state()
        expect(page).not_to_have_title("Waiting for connection")  # Zensical's, until it listens
        site.write("a.diagram.yaml", text)

    with site.served(host) as url:
        page.goto(url)
        assert_works(page)
        save(BROKEN)
        expect(page.locator(".linework-error")).to_contain_text("apii", timeout=30_000)
        save(pair("Second"))
        expect(page.locator("figure svg").first).to_contain_text("Second", timeout=30_000)
