"""Fits figures to the plugins that copy all pages into one document, and rewrite their links.

Both keep their copy of a page on MkDocs' object for it. The page itself is not changed here.
"""

from __future__ import annotations

import re
from html import escape, unescape
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from linework.project.links import is_local, relative_url, split_link
from linework.site.build import ASSETS

if TYPE_CHECKING:
    from mkdocs.structure.pages import Page

_WAY_TO_ASSETS = rf"(?>\.\./)*+{ASSETS}"
_ASSET_IN_TAG = re.compile(rf'(<(?:a|script)\b[^<>]*? (?:href|src)=)"{_WAY_TO_ASSETS}([^"<>]*)"')
_ASSET_IN_STYLE = re.compile(rf"""(?<=url\()(["']?){_WAY_TO_ASSETS}""")
_NODE_LINK = re.compile(r'(<a (?:[^<>]*? )?)xlink:href="([^"<>]*)"')


def for_print_site(html: str, page_url: str, print_url: str) -> str:
    """mkdocs-print-site-plugin turns each `<a href="…">` into a link within its page.

    That suits a node's link, which it overlooks. It must not happen to the viewer's, so the
    addresses of our own files get single quotes, and start at the print page.
    """
    assets = relative_url(ASSETS, print_url)

    def node_link(found: re.Match[str]) -> str:
        url = unescape(found[2])
        if not is_local(url) or url.startswith("/"):
            return found[0]
        path, rest = split_link(url)
        if path and urljoin(f"/{page_url}", path) == "/":  # it knows the home page only by name
            url = relative_url("index.html", page_url) + rest
        return f'{found[1]}href="{escape(url)}"'

    html = _ASSET_IN_TAG.sub(lambda found: f"{found[1]}'{assets}{found[2]}'", html)
    html = _ASSET_IN_STYLE.sub(lambda found: found[1] + assets, html)
    return _NODE_LINK.sub(node_link, html)


def fit_to_pdf(page: Page, site_folder: Path) -> None:
    """mkdocs-with-pdf has parsed the page with Beautiful Soup, and put its path before each id."""
    article: Any = getattr(page, "pdf-article", None)
    if article is None:
        return
    for unwanted in article.select(".linework .lw-tools, .linework .lw-outline, .lw-only-dark"):
        unwanted.extract()
    # It leaves the references to a clip or an image as they were. Our ids are unique in the site.
    for definition in article.select(".lw-picture defs [id]"):
        definition["id"] = definition["id"].rpartition(":")[2]
    assets = (site_folder / ASSETS).as_uri()
    for style in article.select(".linework > style"):
        style.string = _ASSET_IN_STYLE.sub(lambda found: f"{found[1]}{assets}/", style.string)
