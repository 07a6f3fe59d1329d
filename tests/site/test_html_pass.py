"""Diagram sources in raw HTML, through plain Python-Markdown."""

import re

import markdown
import pytest
from support.sites import framed_drawing

from linework.project.locating import find_origins
from linework.project.project import Project
from linework.project.settings import Settings
from linework.site.checking import check


def convert(text, mermaid=True):
    options = {"linework": {"mermaid": mermaid}}
    return markdown.markdown(text, extensions=["linework"], extension_configs=options)


def labels(html):
    return re.findall(r">([^<]+)</text>", html)


@pytest.mark.parametrize(
    "text",
    [
        '<div class="mermaid">graph LR; a[x_y_z] --> b</div>',
        "Before <div class='wide MERMAID'>graph LR; a[x_y_z] --> b</div> after",
        '<div class="mermaid">\r\n\tgraph LR\r\n\ta[x_y_z] --> b\r\n</div>',
        '- item\n\n    <div class="mermaid">\n    graph LR\n    a[x_y_z]\n\n    a-->b</div>',
        '<pre><code class="mermaid">graph LR; a[&quot;x_y_z&quot;] --&gt; b</code></pre>',
        '<pre><code class="language-diagram">edges: [x_y_z -&gt; b]</code></pre>',
    ],
)
def test_a_source_in_html_is_drawn_outside_any_paragraph(text):
    html = convert(text)
    assert labels(html) == ["x_y_z", "b"]
    before = html.partition("<figure")[0]
    assert before.count("<p>") == before.count("</p>")


@pytest.mark.parametrize(
    "text",
    [
        '<div class="mermaid"></div>',
        '<div class="diagram">edges: [a -> b]</div>',
        '<div class="mermaid-legend">graph LR; a --> b</div>',
        '<div class="mermaid"><svg></svg></div>',
        '<!-- <pre class="mermaid">graph LR; a --- b</pre> -->',
    ],
)
def test_other_html_is_left_alone(text):
    assert convert(text) == text


def test_without_the_option_mermaid_in_html_is_the_themes():
    text = '<div class="mermaid">graph LR; a --> b</div>'
    assert convert(text, mermaid=False) == text


def test_a_frame_can_be_for_one_colour_scheme(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plan.excalidraw").write_text(framed_drawing())
    html = convert("![](plan.excalidraw#Step%20two#only-dark)")
    assert '<figure class="linework lw-only-dark"' in html
    assert "Beta" in labels(html) and "Alpha" not in labels(html)


def test_a_source_is_found_after_one_that_starts_alike():
    text = '# graph LR\n#   a --> b\n\n# graph LR\n#\n#   a --> "c"\n'
    origins = find_origins('graph LR\n\n  a --> "c"\n', "cells.py", text)
    assert [(x.line, x.indent) for x in origins[::2]] == [(4, 2), (6, 2)]
    assert find_origins("graph LR\n  a --> d\n", "cells.py", text) == ()


def test_check_counts_and_places_the_sources_in_html(tmp_path):
    page = tmp_path / "index.md"
    block = '<div class="mermaid">\n    graph LR\n\n    a --> b\n    click a "gone.md"\n</div>\n'
    page.write_text(f"# Title\n\n{block}\n```html\n{block}```\n")
    [found], count = check(Project(tmp_path, tmp_path, Settings(mermaid=True)), [page])
    assert (found.code, found.line, found.column, count) == ("link.not_found", 7, 14, 1)
