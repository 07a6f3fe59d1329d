"""The extension under plain Python-Markdown."""

import re
from html.parser import HTMLParser

import pytest
from markdown import Markdown, markdown
from support.sites import BROKEN, SHOP, fence, framed_drawing, pair

NESTING = ["admonition", "attr_list", "def_list", "md_in_html", "pymdownx.tabbed", "tables", "toc"]


class Ancestry(HTMLParser):
    """The tags around each figure. It fails on HTML whose tags do not nest."""

    def __init__(self, html):
        super().__init__()
        self.open, self.figures = [], []
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        if tag == "figure" and "linework" in dict(attributes).get("class", ""):
            self.figures.append(" ".join(self.open))
        if tag not in ("img", "input", "br"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert tag in ("img", "input", "br") or self.open.pop() == tag


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_plan.excalidraw").write_text(framed_drawing())
    return tmp_path


def convert(text, fences="fenced_code", **options):
    extensions = ["linework", fences, *NESTING]
    return markdown(text, extensions=extensions, extension_configs={"linework": options})


@pytest.mark.parametrize("fences", ["fenced_code", "pymdownx.superfences"])
@pytest.mark.parametrize(
    ("text", "around"),
    [
        (fence(SHOP), ""),
        ("Before\n" + fence(SHOP).rstrip() + "\nAfter *all*", ""),
        ("!!! note\n\n" + fence(SHOP, indent="    "), "div"),
        ('=== "Tab"\n\n' + fence(SHOP, indent="    "), "div div"),
        ("- item\n\n" + fence(SHOP, indent="    "), "ul li"),
        ("- item\n" + fence(SHOP, indent="  "), "ul li"),
        ("> Quote\n>\n" + fence(SHOP, indent="> "), "blockquote"),
        ("<section>\n" + fence(SHOP) + "</section>", "section"),
        ("<section markdown>\n\n" + fence(SHOP) + "</section>", "section"),
        ("| a |\n|---|\n| ![x](my_plan.excalidraw) |", "table tbody tr td"),
        ("![x][plan]\n\n[plan]: my_plan.excalidraw", ""),
        ("![x](my\\_plan.excalidraw)", ""),
    ],
)
def test_a_figure_stands_where_it_was_written(text, around, fences):
    assert Ancestry(convert(text, fences)).figures == [around]


def test_text_around_images_keeps_its_order():
    html = convert("one ![a](my_plan.excalidraw) *two* ![b](my_plan.excalidraw) three")
    outside = re.sub(r"(?s)<figure.*?</figure>", "FIGURE", html)
    assert "".join(outside.split()) == "<p>one</p>FIGURE<p><em>two</em></p>FIGURE<p>three</p>"


@pytest.mark.parametrize("fences", ["fenced_code", "pymdownx.superfences"])
def test_an_example_in_another_fence_stays_code(fences):
    html = convert(f"````\n{fence(SHOP)}![x](my_plan.excalidraw)\n````", fences)
    assert "<figure" not in html
    assert "```diagram" in html


def test_the_result_is_self_contained_and_writes_nothing(project):
    html = convert(fence(SHOP) + fence(pair("Second")))
    assert (html.count("<style>"), html.count("<script>"), html.count("<svg role")) == (1, 1, 2)
    assert "data:font/woff" in html
    assert [path.name for path in project.iterdir()] == ["my_plan.excalidraw"]


def test_the_same_diagram_twice_repeats_no_id():
    ids = re.findall(r' id="([^"]+)"', convert("![a](my_plan.excalidraw#Step one)\n\n" * 2))
    assert ids
    assert len(set(ids)) == len(ids)


def test_a_frame_shows_only_its_part():
    html = convert("![a](my_plan.excalidraw#Step two)")
    assert ">Beta<" in html
    assert "Alpha" not in html


def test_a_linked_diagram_is_an_image():
    html = convert("[![Plan](my_plan.excalidraw)](https://example.org)")
    assert re.fullmatch(r'<p><a [^>]+><img alt="Plan" src="data:image/svg[^"]+"></a></p>', html)


def test_attributes_work_as_on_an_image():
    html = convert(
        '![Alt & more](my_plan.excalidraw "Caption"){ #plan .wide width=480 align=right }'
    )
    tag = re.search("<figure[^>]*>", html)[0]
    assert all(x in tag for x in ('id="plan"', "linework wide lw-right", "--lw-width:480px"))
    assert 'aria-label="Alt &amp; more"' in html
    assert "<figcaption>Caption</figcaption>" in html


def test_hostile_text_stays_text():
    evil = "</figure><img src=x onerror=alert(1)> & $1 \\g<0>"
    scene = framed_drawing().replace('"text": "Alpha"', '"text": "</svg><script>x</script>"')
    html = convert(
        fence(f"title: '{evil}'\nedges: [a -> b]")
        + fence(f"'{evil}': 1")
        + fence(scene, "excalidraw")
    )
    assert len(Ancestry(html).figures) == 2
    assert "<img" not in html
    assert html.count("<script>") == 1


def test_an_error_is_shown_and_the_other_diagrams_are_drawn(caplog):
    html = convert("Text\n\n" + fence(BROKEN) + fence(SHOP))
    assert html.count('class="linework-error"') == html.count("<figure") == 1
    assert re.search(r"<text>:7:\d+: error\[reference.unknown_node\]", caplog.text)


def test_mermaid_is_opt_in_and_never_lost(caplog):
    drawn, other, wrong = "graph TD\n a --> b", 'treemap\n "a": 1', "graph TD\n a --> [["
    text = "".join(fence(x, "mermaid") for x in (drawn, other, wrong))
    assert convert(text).count("language-mermaid") == 3
    html = convert(text, mermaid=True)
    assert (html.count("<figure"), html.count("language-mermaid")) == (1, 2)
    [warning] = [record.getMessage() for record in caplog.records if record.levelno >= 30]
    assert re.match(r"<text>:13:\d+: warning", warning)


def test_one_converter_serves_many_documents():
    md = Markdown(extensions=["linework"])
    first = md.convert(fence(SHOP))
    assert md.reset().convert("Nothing") == "<p>Nothing</p>"
    assert md.reset().convert(fence(SHOP)) == first


@pytest.mark.parametrize("mode", ["view", "accept", "reject"])
def test_critic_marks_in_a_diagram_are_text(mode):
    text = (
        "{++new++}\n\n```diagram\nedges: ['a -> b: {++x++}']\n```\n\n"
        '!!! note\n\n    ```mermaid\n    graph LR\n    a["{--y--}"]\n    ```\n'
    )
    configs = {"linework": {"mermaid": True}, "pymdownx.critic": {"mode": mode}}
    html = markdown(text, extensions=[*configs, "admonition"], extension_configs=configs)
    assert "{++x++}" in html and "{--y--}" in html and "{++new++}" not in html
