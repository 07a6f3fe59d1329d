"""Writes the Markdown that shows a drawing on a page, for people and agents to paste."""

from __future__ import annotations

import os
import re
from pathlib import Path

from linework.languages.base import PathRole
from linework.project.links import quote_path
from linework.workspace.library import LibraryEntry
from linework.workspace.places import path_from
from linework.workspace.refusals import Refusal
from linework.workspace.workspace import Workspace


def markdown_for(workspace: Workspace, item: LibraryEntry, page: str = "", title: str = "") -> str:
    """Its paths start at the docs folder and so work on any page, unless a page is named."""
    page = page and _page_in_docs(workspace, page)
    if item.place.fence is not None:
        return _fence(workspace, item, page)
    escaped = re.sub(r"([\\\[\]<`])", r"\\\1", " ".join((title or item.title).split()))
    return f"![{escaped}]({quote_path(_path(page, item.id))})"


def _path(page: str, target: str) -> str:
    return path_from(page, target) if page else f"/{target}"


def _page_in_docs(workspace: Workspace, typed: str) -> str:
    """People give a page's path from the docs folder, from the project or from the disk's root."""
    docs, typed = workspace.docs, typed.strip().replace("\\", "/")
    own = Path(os.path.normpath(docs / typed.lstrip("/")))
    outer = Path(os.path.normpath(workspace.project.root / typed))
    is_own = own.is_relative_to(docs) and own.parent != docs and own.parent.is_dir()
    path = outer if outer.is_relative_to(docs) and not is_own else own
    if not path.is_relative_to(docs):
        raise Refusal("invalid_arguments", f'"{typed}" is not a page in the docs folder')
    return path.relative_to(docs).as_posix()


def _fence(workspace: Workspace, item: LibraryEntry, page: str) -> str:
    """As it is typed, but for the paths of files, which started at its own page."""
    language, (_, fence) = item.place.language, item.place.locate()

    def moved(path: str, role: PathRole) -> str:
        target = workspace.library.target(item.place.file, path) if role == "file" else None
        return _path(page, target) if target and (workspace.docs / target).exists() else path

    if item.scene:  # Any other change would make the scene stale.
        content = language.write_key(fence.content, "scene", _path(page, item.scene))
    else:
        content = language.rewrite_paths(fence.content, moved)
    return f"{fence.marker}{fence.header}\n{content}{fence.marker}"
