"""Keeping the images of pages pointed at a file that gets another name."""

from __future__ import annotations

from functools import partial

from linework.project.fences import find_embeds
from linework.workspace import pages
from linework.workspace.places import link_from
from linework.workspace.storage import files
from linework.workspace.workspace import Workspace


def pages_showing(workspace: Workspace, drawing: str) -> list[str]:
    """Refuses if one of them could not be changed."""
    workspace.library.scan()
    names = workspace.library.pages(drawing)
    for name in names:
        files.require_writable(files.confine(workspace.docs, name))
    return names


def repoint(workspace: Workspace, names: list[str], old: str, new: str) -> None:
    def pointed(name: str, page: str) -> str:
        spans = {x.span for x in find_embeds(page) if workspace.library.target(name, x.path) == old}
        for start, end in sorted(spans, reverse=True):
            link = "/" + link_from("", new) if page[start] == "/" else link_from(name, new)
            page = page[:start] + link + page[end:]
        return page

    for name in names:
        pages.rewrite(files.confine(workspace.docs, name), partial(pointed, name))
