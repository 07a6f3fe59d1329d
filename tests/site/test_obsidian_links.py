from support.sites import Site, box, drawing


def test_a_wiki_link_leads_to_its_page_wherever_that_lies(tmp_path):
    scene = drawing(*box("A", link="[[other#Part two|see]]"), *box("B", 300, link="[[far away]]"))
    pages = {
        "index.md": "![](art/plan.excalidraw.md)",
        "art/plan.excalidraw.md": f"## Drawing\n```json\n{scene}\n```\n",
        "art/other.md": "## Part two",
        "guide/Far away.md": "# Far",
    }
    site = Site(tmp_path, pages)
    site.build()
    assert 'href="art/other/#part-two"' in site.html()
    assert 'href="guide/Far%20away/"' in site.html()
