"""Finds and rewrites the links in a drawn SVG, and takes URLs apart."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape, unescape
from urllib.parse import quote

# Text in an SVG is escaped, so only a real link can match.
_LINK = re.compile(r'(<a (?:[^<>]*? )?(?:xlink:)?href=")([^"<>]*)')
_REMOTE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def is_local(url: str) -> bool:
    return not _REMOTE.match(url)


def find_links(svg: str) -> tuple[str, ...]:
    """The local links of an SVG, as their author typed them."""
    found = dict.fromkeys(unescape(link[2]) for link in _LINK.finditer(svg))
    return tuple(filter(is_local, found))


def split_link(link: str) -> tuple[str, str]:
    """A link's path, and the rest: its query and fragment."""
    path = re.split(r"[?#]", link, maxsplit=1)[0]
    return path, link[len(path) :]


def quote_path(path: str) -> str:
    """Escapes only what would end or split an address, so that other letters stay readable."""
    return "".join(quote(x) if x in " ()<>#%?\"'" else x for x in path)


def relink(markup: str, targets: Mapping[str, str]) -> str:
    if not targets:
        return markup
    return _LINK.sub(lambda link: link[1] + escape(targets.get(x := unescape(link[2]), x)), markup)


@lru_cache(maxsize=64)
def relative_url(target: str, page: str) -> str:
    """The relative URL of `target` from `page`. Both start at the site's root, with no slash."""
    path, rest = split_link(target)
    way = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{page}"))
    return way + ("/" if path.endswith("/") or not path else "") + rest
