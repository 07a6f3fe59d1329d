"""Obsidian's links, `[[Page#Heading|words]]`, as ordinary links and as the words that they show."""

from __future__ import annotations

import re
from urllib.parse import quote

_WIKI_LINK = re.compile(r"\[\[([^\[\]|#]*+)(?:#([^\[\]|]*+))?(?:\|([^\[\]]*+))?\]\]")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*+)\]\(([^()\s]*+)\)")
_HAS_SUFFIX = re.compile(r"\.(?:md|pdf|png|jpe?g|gif|svg|webp|excalidraw)$", re.IGNORECASE)


def from_wiki_link(link: object) -> object:
    """`page.md#heading`. Any other link comes back as it is."""
    if not isinstance(link, str) or not (found := _WIKI_LINK.fullmatch(link.strip())):
        return link
    from markdown.extensions.toc import slugify

    page, heading = found[1].strip(), (found[2] or "").rpartition("#")[2]
    path = quote(page if _HAS_SUFFIX.search(page) or not page else f"{page}.md", errors="replace")
    # No page has an anchor for a block, which Obsidian names with a caret.
    anchor = "" if heading.startswith("^") else slugify(heading, "-")
    return f"{path}#{anchor}" if anchor else path


def shown_words(text: str) -> str:
    return _MARKDOWN_LINK.sub(r"\1", _WIKI_LINK.sub(lambda x: x[3] or x[0][2:-2], text))


def first_link(text: str) -> str | None:
    wiki, plain = _WIKI_LINK.search(text), _MARKDOWN_LINK.search(text)
    return wiki[0] if wiki else plain[2] if plain else None
