"""What Linework asks of a source language. Importing a language must stay cheap, since a cached
build reads no diagram: each imports its reader inside the method that needs it."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from linework.diagnostics import Diagnostic
from linework.source import Source

if TYPE_CHECKING:
    from linework.files import Files
    from linework.ir import Diagram, ParsedDiagram
    from linework.ir.edit import Edit
    from linework.ir.parsed import Mention, Origin
    from linework.scene import Scene


PathRole = Literal["link", "file"]
"""A link is a URL, from the source's file or else its page. A file is found as a theme is."""
PathChange = Callable[[str, PathRole], str]


class Language(ABC):
    """A format of file or fence. Derive from `DiagramLanguage` or `SceneLanguage`."""

    name: ClassVar[str]
    """The `format` in the API and in the store."""
    title: ClassVar[str]
    """What people call it."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    """How its files' names end, in lower case. A new file gets the first."""
    fence: ClassVar[str | None] = None
    """The word that opens its fences in Markdown."""
    fence_option: ClassVar[str | None] = None
    """Where site themes draw such fences too, the option that hands them to Linework."""
    is_scene: ClassVar[bool]
    """Whether it holds a finished drawing, where other languages describe one to lay out."""
    is_editable: ClassVar[bool] = True
    """False for another program's files, which Linework shows and never writes."""
    image_suffixes: ClassVar[tuple[str, ...]] = ()
    """How the names end of images with its source inside. To a site they are ordinary images."""

    def recognises(self, start: bytes) -> bool:
        """Whether content that has no file name is in this language, judged by how it starts."""
        return False

    def starter(self, file_name: str) -> str:
        """The text of a new file."""
        return ""

    def read_key(self, text: str, key: str) -> str | None:
        """`id`, `scene` or `title`, found cheaply, and also in a source that is half typed."""
        return None

    def write_key(self, text: str, key: str, value: str | None) -> str:
        """The text with `id` or `scene` set, or without it. Nothing else changes."""
        return text

    def rewrite_paths(self, text: str, change: PathChange) -> str:
        """The text with each path of another file replaced by what `change` returns for it."""
        scene = self.read_key(text, "scene")
        if scene and (path := change(scene, "file")) != scene:
            return self.write_key(text, "scene", path)
        return text

    def published_source(self, source: Source) -> bytes | None:
        """The source without its comments, if a site may offer it: see `publishing.py`."""
        return None

    def theme_markup(self, text: str) -> str | None:
        """HTML that leaves a diagram which Linework does not draw to the site's theme."""
        return None


class DiagramLanguage(Language):
    """It describes a diagram, which Linework lays out."""

    is_scene = False
    keywords: ClassVar[frozenset[str]] = frozenset()
    """The words of its syntax, in lower case, which the source download keeps without a trial."""

    @abstractmethod
    def read(self, source: Source, files: Files) -> ParsedDiagram:
        """Raises `DiagramError` with all of the source's mistakes."""

    @abstractmethod
    def meaning(self, source: Source) -> object:
        """What the source says, as JSON data, without comments, spacing, `id` and `scene`."""

    def hash(self, source: Source) -> str:
        """Sign-offs and hand-edited scenes store this, so it must never change for a source."""
        return hash_of(self.meaning(source))

    def is_view(self, text: str) -> bool:
        """Whether it may take its items from a model. This is cheap, and can err towards yes."""
        return False

    def following_rename(self, source: Source, view: Diagram, old: str, new: str) -> str:
        """A view's text once its model calls an item `new`. `view` is what it drew before."""
        return source.content.decode()

    def edit(self, source: Source, files: Files, edits: Sequence[Edit]) -> str:
        """The text with all of the edits made, and its comments and formatting kept.

        Raises `EditError`, which is a `NeedsConversion` if plain DiagramIR could hold them.
        """
        from linework.ir.edit import NeedsConversion

        raise NeedsConversion(f"{self.title} cannot be edited in place")

    def dialect(self, text: str) -> str | None:
        """What the text is written in, in words, unless that is plain DiagramIR."""
        return self.title


class SceneLanguage(Language):
    """It holds a drawing whose author has placed everything."""

    is_scene = True

    @abstractmethod
    def read(self, source: Source, files: Files) -> Scene:
        """Only the part that `source.frame` names, if it names one. Raises `DiagramError`."""

    def imported(self, source: Source, files: Files) -> Scene:
        """As `read`, but made to be edited in Excalidraw."""
        return self.read(source, files)

    def parts(self, source: Source) -> list[str | None]:
        """The values of `source.frame` that together show the whole file."""
        return [None]

    def whole(self, source: Source) -> Source:
        """What shows all of a file in one picture, for whoever is to sign it off."""
        return source

    def hash(self, source: Source) -> str | None:
        """What a sign-off stores, if Linework works the scene out. With None, the scene's own."""
        return None


@dataclass(slots=True)
class ExtractedModel:
    """What a `ModelLanguage` finds. It holds only what may be drawn."""

    data: dict[str, Any]
    """DiagramIR."""
    origins: dict[str, Origin] = field(default_factory=dict)
    """Where each node and group is defined."""
    hidden: set[str] = field(default_factory=set)
    """The items that a view shows only if it names them."""
    attached: set[str] = field(default_factory=set)
    """The items that `hide` takes away with those that they belong to, such as volumes."""
    relays: set[str] = field(default_factory=set)
    """The nodes that only pass requests on, such as Kubernetes Services."""
    mentions: list[Mention] = field(default_factory=list)
    """The texts and ids that name other items, and lose those names with them."""
    diagnostics: list[Diagnostic] = field(default_factory=list)


class ModelLanguage(ABC):
    """Files that are not diagrams, from which a view's `from` takes a model.

    They are recognised by their content, only read, and never published.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    """As it stands in a sentence: "a Compose file"."""
    folder_suffixes: ClassVar[tuple[str, ...]] = ()
    """How the names end of the files that it reads from a folder. None, if it takes no folder."""
    file_keys: ClassVar[tuple[str, ...]] = ()
    """The keys under which it names further files that are part of it."""

    @abstractmethod
    def recognises(self, name: str, content: bytes) -> bool: ...

    def is_surely(self, name: str, content: bytes) -> bool:
        """Stricter than `recognises`, for a file that nobody has named as a model."""
        return self.recognises(name, content)

    def in_folder(self, paths: list[Path]) -> list[Path]:
        """Which of a folder's recognised files to read, in which order."""
        return paths

    @abstractmethod
    def read(self, paths: list[Path], files: Files) -> ExtractedModel:
        """One model of all the files. Raises `DiagramError`, which must quote no secret."""


def hash_of(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()[:32]
