"""The steps that follow the rendering of each page's content, whichever plugin rendered it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from linework.site.hosts.mkdocs.host import host_for_rendered
from linework.site.hosts.mkdocs.printing import for_print_site
from linework.site.html_pass.blocks import may_hold_diagram
from linework.site.html_pass.finish import finish_html, report_undrawn

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import Files
    from mkdocs.structure.pages import Page

    from linework.site.hosts.mkdocs.build import MkDocsBuild

_SCRIPT = re.compile(r'<script src="[^"]*assets/linework/[^"]*" defer></script>')


def finish_contents(build: MkDocsBuild, config: MkDocsConfig, files: Files) -> None:
    """Draws what is left in each page. Every page is rendered, so links to any are known."""
    build.pages_are_rendered = True
    settings = build.compiler.project.settings
    print_page = getattr(config.plugins.get("print-site"), "print_page", None)
    for page in (file.page for file in files if file.page and file.page.content):
        for holder, key in _copies_of_content(page):
            if may_hold_diagram(holder[key], settings):
                host = host_for_rendered(build, page, config, files)
                holder[key] = finish_html(holder[key], host)
            holder[key] = _with_one_script(holder[key])
        if print_page and (html := vars(page).get("html")):
            urls = (x.file.url.removeprefix("./") for x in (page, print_page))
            vars(page)["html"] = for_print_site(html, *urls)


def check_page(
    build: MkDocsBuild, html: str, page: Page, config: MkDocsConfig, files: Files
) -> None:
    """Reports the diagrams that are in the whole page although its content was finished."""
    report_undrawn(html, host_for_rendered(build, page, config, files))


def _with_one_script(html: str) -> str:
    """Each docstring with a diagram has brought its own."""
    if not (first := _SCRIPT.search(html)):
        return html
    return html[: first.end()] + html[first.end() :].replace(first[0], "")


def _copies_of_content(page: Page) -> Iterator[tuple[dict[str, Any], str]]:
    """print-site and encryptcontent each set the content aside as soon as it is rendered."""
    own = vars(page)
    places = (own, "content"), (own, "html"), (own.get("encryptcontent", {}), "html_to_encrypt")
    return ((holder, key) for holder, key in places if isinstance(holder.get(key), str))
