"""Keeps the raw files of embedded diagrams out of an MkDocs site.

A drawing's file holds deleted elements, unused images and other programs' notes.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urljoin

from mkdocs.structure.files import Files, InclusionLevel

from linework.diagnostics import DiagramError
from linework.site.links import split_link
from linework.site.studio import Studio
from linework.source import format_of

_REFERENCE = re.compile(r"""(?:href|src)=["']([^"']*\.(?i:excalidraw|diagram\.|mmd)[^"']*)""")


def withhold(studio: Studio, sources: Iterable[Path], files: Files) -> None:
    """One that a page also links to stays, so that the link works: a drawing, as published."""
    docs = studio.project.docs
    names = (path.relative_to(docs).as_posix() for path in sources if path.is_relative_to(docs))
    found = [files.src_uris[name] for name in names if name in files.src_uris]
    copied = [
        file
        for file in found
        if file.abs_src_path and file.inclusion is not InclusionLevel.EXCLUDED
    ]
    linked = _linked(files) if copied else set()
    for file in copied:
        if unquote(file.url) in linked and not file.is_documentation_page():
            with suppress(DiagramError):
                if format_of(file.src_uri) == "excalidraw":
                    file.content_bytes = studio.public(file.content_bytes)
                continue
        file.inclusion = InclusionLevel.EXCLUDED


def _linked(files: Files) -> set[str]:
    return {
        unquote(split_link(urljoin(f"/{file.url}", unescape(reference)))[0]).lstrip("/")
        for file in files.documentation_pages()
        if file.page and file.page.content
        for reference in _REFERENCE.findall(file.page.content)
    }
