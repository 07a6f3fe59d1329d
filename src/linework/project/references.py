"""Finds the paths in a page, and works out how any path must be written once a file has moved."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from linework.languages.base import PathRole
from linework.project.fences import DEFINITION, INLINE_CODE, TARGET, find_embeds, verbatim_spans
from linework.project.links import is_local, quote_path, split_link
from linework.project.project import Project, is_file
from linework.project.verbatim import Span, without

Role = PathRole | Literal["image", "markdown link", "html", "include"]
"""What a path is for, which decides where it starts from and how it is escaped."""

_LINK = re.compile(rf"(?<!\\)\]{TARGET}")
_TAG = re.compile(r"""<[a-z][\w-]*+\s(?>[^<>"']|"[^"]*+"|'[^']*+')*+>""", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""(?<![\w:-])(?P<name>[\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s<>]++))""",
)
_URL_ATTRIBUTES = {"href", "xlink:href", "src", "srcset", "data"}


def find_addresses(markdown: str) -> list[tuple[Span, Role]]:
    """The targets of links, images, their definitions and HTML tags, outside code and comments."""
    prose = without(markdown, verbatim_spans(markdown))
    prose = without(prose, [code.span() for code in re.finditer(INLINE_CODE, prose, re.DOTALL)])
    images = {embed.span[0] for embed in find_embeds(markdown)}
    spans = [link.span("target") for link in _LINK.finditer(prose)]
    spans += [definition.span(2) for definition in DEFINITION.finditer(prose)]
    found: list[tuple[Span, Role]] = [
        (span, "image" if span[0] in images else "markdown link") for span in spans
    ]
    for tag in _TAG.finditer(prose):
        for attribute in _ATTRIBUTE.finditer(prose, *tag.span()):
            if attribute["name"].lower() in _URL_ATTRIBUTES:
                found.append((attribute.span(attribute.lastindex or 0), "html"))
    return found


class Viewpoint(NamedTuple):
    """From where a path is followed. A snippet or an embedded file has one for each page."""

    file: Path
    """The diagram file that has the path, or the page that has it or includes it."""
    page: Path | None


class UnwritablePath(Exception):
    """No way to write a path leads to the right file from all of its viewpoints."""


@dataclass(frozen=True, slots=True)
class Move:
    """A file that gets another path. The answers are the same before and after it happens."""

    project: Project
    old: Path
    new: Path

    def rewritten(self, written: str, role: Role, viewpoints: Collection[Viewpoint]) -> str:
        """An address or a path, changed only if it would no longer lead to the same file."""
        if role in ("file", "include"):
            return self._repointed(written, role, viewpoints)
        address, rest = split_link(written)
        if not is_local(address):
            return written
        typed = unescape(address) if role == "html" else re.sub(r"\\(\W|_)", r"\1", address)
        if (path := self._repointed(unquote(typed), role, viewpoints)) == unquote(typed):
            return written
        return (escape(quote_path(path)) if role == "html" else quote_path(path)) + rest

    def included(self, path: str) -> Path | None:
        """The file that an include names before the move."""
        found = self._follow(path, "include", Viewpoint(self.old, None), moved=False)
        return found[1] if found else None

    def _repointed(self, path: str, role: Role, viewpoints: Collection[Viewpoint]) -> str:
        before = {x: self._follow(path, role, x, moved=False) for x in viewpoints}
        goals = {x: (found[0], self.after(found[1])) for x, found in before.items() if found}

        def leads_there(candidate: str) -> bool:
            ends = ((self._follow(candidate, role, x, moved=True), x) for x in goals)
            return all(found and found[1] == goals[x][1] for found, x in ends)

        if all(self._follow(path, role, x, moved=True) == goal for x, goal in goals.items()):
            return path
        for candidate in (*self._candidates(path, role, goals), path):
            if leads_there(candidate):
                return candidate
        raise UnwritablePath(path)

    def _candidates(
        self, path: str, role: Role, goals: dict[Viewpoint, tuple[int, Path]]
    ) -> Iterator[str]:
        """From the same start as before if that can be, and else from any other."""
        for viewpoint, (index, target) in goals.items():
            absolute = f"/{_relative(target, self.project.docs)}"
            starts = self._starts(role, viewpoint, moved=True)
            if path.startswith("/") and role != "include":
                yield absolute
            for start in (starts[index], *starts):
                candidate = _relative(target, start)
                if role != "include" or not re.search(r"""["':]|^;""", candidate):
                    yield candidate if is_local(candidate) else f"./{candidate}"
            if role in ("image", "link"):  # Only Linework itself follows these from the docs.
                yield absolute

    def after(self, path: Path) -> Path:
        return self.new if path == self.old else path

    def _follow(
        self, path: str, role: Role, viewpoint: Viewpoint, *, moved: bool
    ) -> tuple[int, Path] | None:
        """Which of its starts a path is found from, and the file."""
        starts = self._starts(role, viewpoint, moved=moved)
        if path.startswith("/") and role != "include":
            path, starts = path.lstrip("/"), starts if role == "file" else [self.project.docs]
        present, absent = (self.new, self.old) if moved else (self.old, self.new)
        restricted = (self.project.snippets or {}).get("restrict_base_path", True)
        for index, start in enumerate(starts):
            target = Path(os.path.normpath(start / path.replace("\\", "/")))
            if str(target) == str(absent):  # as text, since Windows compares paths without case
                continue
            if role == "include" and restricted and not target.is_relative_to(start):
                continue
            if target == present or is_file(target):
                return index, target
        return None

    def _starts(self, role: Role, viewpoint: Viewpoint, *, moved: bool) -> list[Path]:
        """The folders from which a path is tried, in order."""
        project, page = self.project, viewpoint.page
        folder = (self.after(viewpoint.file) if moved else viewpoint.file).parent
        match role:
            case "file":
                return [folder, project.docs, project.boundary]
            case "link" if page:
                return [folder, page.parent]
            case "include":
                return [Path(os.path.normpath(x)) for x in project.snippet_folders]
            case "html" if page and page.stem.lower() not in ("index", "readme"):
                # A browser starts at the page's URL, which is usually a folder of its own.
                return [page.with_suffix(""), folder]
        return [folder]


def _relative(target: Path, start: Path) -> str:
    return Path(os.path.relpath(target, start)).as_posix()
