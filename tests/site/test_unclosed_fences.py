"""A diagram's fence that its author forgot to close."""

from support.sites import Site, fence, pair

OPEN = "# Page\n\n```diagram\nedges: [a -> b]\n\nSome prose.\n\n"


def test_the_advice_is_to_close_it(tmp_path):
    pages = {
        "before-code.md": OPEN + fence("x = 1", "python"),
        "last.md": OPEN,
        "mermaid.md": "```mermaid\ngraph LR\n  a --> b\n\n## Next\n\n" + fence(pair("A")),
        "example.md": f"````markdown\n{OPEN}````\n\n    ```diagram\n",
    }
    site = Site(tmp_path, pages, {"mermaid": True})
    for log in (site.build(strict=False), site.run("-m", "linework", "check").stdout):
        found = [line for line in log.splitlines() if "docs/" in line]
        assert len(found) == 3
        for place in (
            "before-code.md:8:1: error",
            "last.md:3:1: warning",
            "mermaid.md:7:1: warning",
        ):
            [line] = [x for x in found if f"{place}[fence.unclosed]" in x]
            assert line.endswith("add a line with ``` where the diagram ends")
