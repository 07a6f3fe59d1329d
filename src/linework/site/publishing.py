"""Keeps raw drawings, and the other files that diagrams are made from, out of a site.

A drawing's file holds deleted elements, unused images and other programs' notes.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urljoin

from mkdocs.structure.files import File, Files, InclusionLevel

from linework.languages import EXCALIDRAW, format_of
from linework.project.links import split_link
from linework.site.compiler import Compiler

_REFERENCE = re.compile(
    r"""(?:href|src)=["']([^"']*\.(?i:excalidraw|diagram\.|mmd|ya?ml|json)[^"']*)"""
)


def withhold(compiler: Compiler, sources: Iterable[Path], files: Files) -> None:
    """One that a page also links to stays, so that the link works."""
    docs = compiler.project.docs
    names = (path.relative_to(docs).as_posix() for path in sources if path.is_relative_to(docs))
    found = (files.src_uris[name] for name in names if name in files.src_uris)
    copied = [file for file in found if file.inclusion is not InclusionLevel.EXCLUDED]
    linked = _linked(files) if copied else set()
    for file in copied:
        if file.is_documentation_page() or unquote(file.url) not in linked:
            file.inclusion = InclusionLevel.EXCLUDED


def clean(compiler: Compiler, files: Files) -> None:
    """Any other drawing keeps its address, since a template or another site may refer to it."""
    for file in filter(_is_raw_drawing, files):
        assert file.abs_src_path
        public = compiler.public(Path(file.abs_src_path))
        if public is None:
            file.inclusion = InclusionLevel.EXCLUDED
        else:
            file.content_bytes = public


def _is_raw_drawing(file: File) -> bool:
    return (
        format_of(file.src_uri) == EXCALIDRAW.name
        and file.inclusion is not InclusionLevel.EXCLUDED
        and not file.is_documentation_page()
        and bool(file.abs_src_path)
    )


def _linked(files: Files) -> set[str]:
    return {
        unquote(split_link(urljoin(f"/{file.url}", unescape(reference)))[0]).lstrip("/")
        for file in files.documentation_pages()
        if file.page and file.page.content
        for reference in _REFERENCE.findall(file.page.content)
    }
