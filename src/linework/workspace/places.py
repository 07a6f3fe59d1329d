"""Reads and writes a drawing where it lies on disk: a whole file, or the inside of a fence."""

from __future__ import annotations

import posixpath
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from linework.languages import LANGUAGES, Language, format_of
from linework.project.fences import Fence, is_number
from linework.project.project import is_page
from linework.source import Format
from linework.workspace import pages
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files
from linework.workspace.storage.names import require_portable


def split_id(drawing: str) -> tuple[str, str | None]:
    """The file, and the fence in it, that an id names."""
    page, _, key = drawing.rpartition("#")
    return (page, key) if is_page(page) else (drawing, None)


def path_from(file: str, target: str) -> str:
    """How a page or a source under the docs refers to another file there."""
    return posixpath.relpath(f"/{target}", posixpath.dirname(f"/{file}"))


@dataclass(frozen=True, slots=True)
class Place:
    docs: Path
    file: str
    format: Format
    fence: str | None = None

    @classmethod
    def of(cls, docs: Path, drawing: str, kind: Format) -> Place:
        file, fence = split_id(drawing)
        return cls(docs, file, kind, fence)

    @classmethod
    def of_file(cls, docs: Path, name: str) -> Place:
        files.confine(docs, name)
        if not (kind := format_of(name)):
            suffixes = ", ".join(x.suffixes[0] for x in LANGUAGES.values() if x.suffixes)
            message = f'"{name}" does not end in one of {suffixes}'
            raise Refusal("invalid_arguments", message)
        return cls(docs, name, kind)

    @classmethod
    def of_new_file(cls, docs: Path, name: str, *, renaming: str | None = None) -> Place:
        """For a name that somebody has just chosen, which must suit every system."""
        place = cls.of_file(docs, name)
        require_portable(docs, name, renaming=renaming)
        return place

    @property
    def language(self) -> Language:
        return LANGUAGES[self.format]

    @property
    def id(self) -> str:
        return self.file if self.fence is None else f"{self.file}#{self.fence}"

    @property
    def path(self) -> Path:
        """Checked at each use, since a file can become a link at any time."""
        return files.confine(self.docs, self.file)

    @property
    def numbered(self) -> bool:
        return self.fence is not None and is_number(self.fence)

    def stamp(self) -> files.Stamp | None:
        return files.stamp_in(self.docs, self.file)

    def read(self) -> bytes:
        """Refuses with `missing` if it is gone."""
        if self.fence is None:
            return self._read_file()
        return pages.encode(self.locate()[1].content)

    def locate(self) -> tuple[str, Fence]:
        """The page, and this fence in it."""
        page = pages.decode(self._read_file())
        fence = pages.fences_in(page).get(self.fence or "")
        if fence is None or fence.format != self.format:
            raise Refusal("missing", f'{self.file} no longer has the fence "{self.fence}"')
        return page, fence

    def _read_file(self) -> bytes:
        if self.stamp() is None:
            raise Refusal("missing", f"{self.file} is gone from the disk")
        return files.read(self.path)

    def prepare(
        self, expected: bytes, content: bytes, includes: Collection[str] = ()
    ) -> PendingWrite:
        """Work out the write of `content`. Refuses if the place does not hold `expected`.

        `includes` are further lines with which a fence may include a snippet.
        """
        stamp = self.stamp()
        if self.read() != expected:
            raise files.changed_on_disk(self.path)
        if self.fence is None:
            return PendingWrite(self, content, content, stamp)
        page, fence = self.locate()
        changed = pages.with_content(page, fence, pages.decode(content), includes)
        pages.require_utf8(self.file, page, changed)
        after = pages.fences_in(changed)
        renamed = dict(zip(pages.fences_in(page), after, strict=True))
        key = renamed.pop(self.fence)
        if is_number(key) or any(old != new for old, new in renamed.items()):
            message = "a fence needs an id of its own that is not a number; it is not saved"
            raise Refusal("refused", message)
        held = pages.encode(after[key].content)
        return PendingWrite(replace(self, fence=key), held, pages.encode(changed), stamp)


@dataclass(frozen=True, slots=True)
class PendingWrite:
    place: Place
    """Where the drawing is afterwards: editing a fence's id renames it."""
    content: bytes
    """What reading the place will give afterwards."""
    whole_file: bytes
    over: files.Stamp | None
    """The stamp of the file from which this was worked out."""

    def carry_out(self, staged: Path | None = None) -> None:
        if staged:
            files.put_in_place(staged, self.place.path, self.over)
        else:
            files.write(self.place.path, self.whole_file, over=self.over)
