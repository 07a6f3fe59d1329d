"""An index of the drawings on disk, and of the pages that show them."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from linework.diagnostics import DiagramError, did_you_mean
from linework.languages import EXCALIDRAW, LANGUAGES, diagram_language, format_of, stem_of
from linework.project.fences import find_embeds
from linework.project.project import Project, is_page
from linework.project.snippets import include_lines
from linework.source import with_line_feeds
from linework.workspace import pages
from linework.workspace.places import Place, split_id
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files
from linework.workspace.storage.names import spelled_as_on_disk
from linework.workspace.storage.versions import Content


@dataclass(frozen=True, slots=True)
class LibraryEntry:
    place: Place
    title: str
    line: int
    number: int
    """Which fence of its page it is; 0 for a file."""
    modified: float
    revision: str
    """The digest of this file or fence, without its hand-edited scene."""
    scene: str | None = None
    """The id of the scene that is published in its place."""
    depends_on_others: bool = False
    """If so, what it draws can change while its revision stays the same."""

    @property
    def id(self) -> str:
        return self.place.id


@dataclass(frozen=True, slots=True)
class _File:
    stamp: files.Stamp
    items: dict[str, LibraryEntry]
    embeds: frozenset[str] = frozenset()
    left_to_theme: tuple[str, ...] = ()
    """The format of each fence that the site's theme draws, and Linework does not."""


class Library:
    def __init__(self, project: Project) -> None:
        self._project, self._docs = project, project.docs
        self._files: dict[str, _File] = {}
        self._pages: dict[str, set[str]] = {}
        self._owners: dict[str, set[str]] = {}
        self.last_owners: dict[str, str] = {}
        """The last diagram that named each scene, since the first scan."""
        self.includes: set[str] = set()
        """The lines with which fences on disk have included snippets since the first scan."""
        self.touched: set[str] = set()
        """The drawings that may have changed since this set was last emptied."""

    def scan(self, names: Iterable[str] | None = None) -> None:
        """Read again those of these files, or of all files, that have changed."""
        listed = set(self._walk()) if names is None else set()
        for name in {*listed, *self._files} if names is None else names:
            path, old = self._docs / name, self._files.get(name)
            stamp = files.stamp(path) if name in listed else files.stamp_in(self._docs, name)
            if stamp == (old.stamp if old else None):
                continue
            if old:
                self._index(name, self._files.pop(name), present=False)
            if stamp and files.is_inside(self._docs, path):
                self._files[name] = self._read(name, stamp)
                self._index(name, self._files[name], present=True)

    def _walk(self) -> Iterator[str]:
        """Links to folders are not followed: they lead outside, or to what is listed anyway."""
        for parent, folders, names in os.walk(self._docs):
            folders[:] = [x for x in folders if x[0] != "." and x != "node_modules"]
            folder = Path(parent).relative_to(self._docs).as_posix()
            for name in names:
                if name[0] != "." and (is_page(name) or format_of(name)):
                    name = name if folder == "." else f"{folder}/{name}"
                    if name.isprintable():
                        yield name

    def _index(self, name: str, file: _File, *, present: bool) -> None:
        change = set.add if present else set.discard
        for target in file.embeds:
            change(self._pages.setdefault(target, set()), name)
        for item in file.items.values():
            self.touched |= {item.id, *self._owners.get(item.id, ())}
            if item.scene:
                change(self._owners.setdefault(item.scene, set()), item.id)
                self.last_owners[item.scene] = item.id
                self.touched.add(item.scene)
        self.touched |= file.embeds | ({name} if file.left_to_theme else set())

    def _read(self, name: str, stamp: files.Stamp) -> _File:
        try:
            content = files.read(self._docs / name)
        except (OSError, DiagramError):  # it is listed, and opening it says what is wrong
            content = b""
        if kind := format_of(name):
            item = self._item(Place(self._docs, name, kind), content, 1, 0, stamp)
            return _File(stamp, {name: item})
        page = pages.decode(content)
        items, left = {}, []
        for number, (key, fence) in enumerate(pages.fences_in(page).items(), 1):
            if self._project.edits_fences(fence.format):
                place = Place(self._docs, name, fence.format, key)
                content = pages.encode(fence.content)
                self.includes |= set() if ">" in fence.prefix else include_lines(fence.content)
                items[place.id] = self._item(place, content, fence.line, number, stamp)
            else:
                left.append(fence.format)
        targets = (self.target(name, embed.path) for embed in find_embeds(page))
        return _File(stamp, items, frozenset(filter(None, targets)), tuple(left))

    def _item(
        self, place: Place, content: bytes, line: int, number: int, stamp: files.Stamp
    ) -> LibraryEntry:
        title = stem_of(PurePosixPath(place.file).name)
        if place.fence:
            says_nothing = re.fullmatch(r"\d+|diagram(-\d+)?", place.fence)
            title = f"{title} {place.fence}" if says_nothing else place.fence
        modified, revision = stamp.modified / 1e9, Content.of(place.format, content).revision
        if place.language.is_scene:
            return LibraryEntry(place, title, line, number, modified, revision)
        text = with_line_feeds(content.decode("utf-8-sig", "replace"))
        title = place.language.read_key(text, "title") or title
        scene = self.scene_of(place, text)
        depends_on_others = place.fence is not None and bool(include_lines(text))
        depends_on_others |= diagram_language(place.format).is_view(text)
        return LibraryEntry(
            place, title, line, number, modified, revision, scene, depends_on_others
        )

    def scene_of(self, place: Place, text: str) -> str | None:
        """The scene that a source names, looked for as the pipeline does."""
        given = place.language.read_key(text, "scene")
        if not given or format_of(given) != EXCALIDRAW.name or not given.isprintable():
            return None
        starts = place.file, "index.md"
        tried = [x for start in starts if (x := self.target(start, given.lstrip("/")))]
        found = (spelled_as_on_disk(self._docs, x) for x in tried if files.stamp(self._docs / x))
        return next(found, tried[0] if tried else None)

    def target(self, file: str, path: str) -> str | None:
        """The id that a path in a file leads to, unless it leaves the docs."""
        found = self._project.embedded(self._docs / file, path)
        return (
            found.relative_to(self._docs).as_posix() if found.is_relative_to(self._docs) else None
        )

    def __iter__(self) -> Iterator[LibraryEntry]:
        return (item for name in sorted(self._files) for item in self._files[name].items.values())

    def get(self, drawing: str) -> LibraryEntry | None:
        """Look up a drawing as of the last scan."""
        file = self._files.get(split_id(drawing)[0])
        return file.items.get(drawing) if file else None

    def stamp_of(self, name: str) -> files.Stamp | None:
        """A file's stamp at the last scan."""
        return self._files[name].stamp if name in self._files else None

    def in_file(self, name: str) -> list[LibraryEntry]:
        """The drawings that a file holds on disk now."""
        files.confine(self._docs, name)
        if format_of(name) or is_page(name):
            self.scan([name])
        return [*self._files[name].items.values()] if name in self._files else []

    def look_up(self, drawing: str) -> LibraryEntry | None:
        """Look up a drawing on disk now. Any fence can also be given by its number."""
        name, key = split_id(drawing)
        items = self.in_file(name)
        return self.get(drawing) or next((x for x in items if str(x.number) == key), None)

    def find(self, drawing: str) -> LibraryEntry:
        if item := self.look_up(drawing):
            return item
        # A name without its suffix is too short to pass for a misspelling of the whole.
        whole = next((x.id for x in self if x.id.startswith(f"{drawing}.")), drawing)
        hint = did_you_mean(whole, (x.id for x in self.in_file(split_id(drawing)[0]) or self))
        advice = hint or "list_drawings gives the ids"
        raise Refusal("not_found", f'no drawing "{drawing}"; {advice}')

    def pages(self, drawing: str) -> list[str]:
        page, fence = split_id(drawing)
        return [page] if fence else sorted(self._pages.get(drawing, ()))

    def left_to_theme(self) -> list[dict[str, Any]]:
        """How many fences of each language are not listed, and the option that would list them."""
        counts = Counter(name for file in self._files.values() for name in file.left_to_theme)
        return [
            {"language": LANGUAGES[name].title, "option": LANGUAGES[name].fence_option, "count": n}
            for name, n in sorted(counts.items())
        ]

    def owners(self, scene: str) -> list[str]:
        """The diagrams in whose place this scene is published."""
        return sorted(self._owners.get(scene, ()))

    def is_listed(self, drawing: str) -> bool:
        """A diagram's hand-edited scene is part of that diagram, unless a page shows it too."""
        return bool(self._pages.get(drawing) or not self._owners.get(drawing))
