"""Keeps every path that leads to a file, or out of it, working when the file gets another name.

Paths stand in pages, in the snippets that those include, in diagrams and in drawings.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from linework.diagnostics import DiagramError
from linework.languages import EXCALIDRAW, LANGUAGES, Language, suffix_of
from linework.languages.base import PathRole
from linework.project.fences import find_fences, verbatim_spans
from linework.project.project import is_page
from linework.project.references import Move, Role, UnwritablePath, Viewpoint, find_addresses
from linework.project.snippets import appended, find_includes, include_lines
from linework.project.verbatim import Span
from linework.render import write_container
from linework.scene import Scene, read_scene
from linework.workspace import pages
from linework.workspace.actors import Actor
from linework.workspace.library import LibraryEntry
from linework.workspace.listing import state_of
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files
from linework.workspace.workspace import Workspace

# What a file is read as, if it is not the source in a fence of some language.
_MARKDOWN, _CODE = "(markdown)", "(code)"


class Relinking:
    """Making one changes no file, and refuses if a path could not follow the move.

    Then create the new file, call `update_pages`, remove the old file, and call `update_drawings`.
    That way no page ever points at nothing.
    """

    def __init__(self, workspace: Workspace, old: Place, new: Place) -> None:
        self._workspace, self._old, self._new = workspace, old, new
        self._move = Move(workspace.project, old.path, new.path)
        for room in workspace.rooms:
            room.save()
        workspace.library.scan()
        self._texts: dict[Path, str] = {}
        self._uses: dict[Path, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
        """For each page and snippet: what it is read as, and in which pages."""
        for page in filter(partial(files.is_inside, workspace.docs), workspace.project.files()):
            if is_page(page.name):
                self._note_use(page, _MARKDOWN, page)
        if old.format != new.format and old.path in self._uses:
            page = next(iter(self._uses[old.path].values()))[0]
            message = (
                f'{self._name(page)} includes "{old.id}" as a snippet, in its present language'
            )
            raise Refusal("invalid_arguments", message)

        items = [x for x in workspace.library if x.place.fence is None]
        self._viewpoints = {item.id: self._viewpoints_of(item) for item in items}
        self._drawings = [item.place for item in items if self._needs_update(item.place)]
        own = {item.place.path for item in items}
        self._pages = [x for x in self._uses if x not in own and self._page_needs_update(x)]
        others = (x for x in workspace.library if x.id != old.id or old.format == new.format)
        self._diverged = [x for x in others if x.scene and state_of(workspace, x) == "diverged"]

    def update_pages(self) -> list[str]:
        """Returns the pages and snippets that changed."""
        for path in self._pages:
            pages.rewrite(path, partial(self._relinked_text, path))
        return [self._name(path) for path in self._pages]

    def update_drawings(self, actor: Actor) -> list[str]:
        """Returns the other drawings that changed."""
        workspace = self._workspace
        workspace.library.scan()
        for place in self._drawings:
            room = workspace.rooms.open(self._new if place == self._old else place)
            room.replace(actor, self._relinked_drawing(place, room.place.language, room.content()))
        for item in self._diverged:
            moved = workspace.library.get(self._new.id if item.id == self._old.id else item.id)
            if moved and state_of(workspace, moved) == "stale":
                self._mark_up_to_date(actor, moved)
        return [place.id for place in self._drawings if place != self._old]

    def _mark_up_to_date(self, actor: Actor, item: LibraryEntry) -> None:
        """A new path changes the source's hash, but the hand-edited scene matches it as before."""
        if room := self._workspace.scene_room(item):
            said = self._workspace.source_hash(item.place, item.place.read())
            scene = read_scene(content := room.content())
            marked = Scene(scene.document | {"linework": scene.meta | {"source": said}})
            room.replace(actor, write_container(content, marked))

    # Finding what refers to the file.

    def _note_use(self, path: Path, read_as: str, page: Path) -> None:
        if page in self._uses[path][read_as]:
            return
        self._uses[path][read_as].append(page)
        if path not in self._texts:
            self._texts[path] = pages.decode(_read(path))
        project = self._workspace.project
        text = self._texts[path] + (appended(project) if path == page else "")
        if project.snippets is None or not (includes := find_includes(text)):
            return
        blocks = dict.fromkeys(verbatim_spans(text), _CODE) if read_as == _MARKDOWN else {}
        blocks |= {x.span: x.format for x in find_fences(text) if x.span in blocks}
        for include in includes:
            snippet = self._move.included(include.path)
            if snippet and snippet.resolve().is_relative_to(project.boundary):
                inside = (x for (a, b), x in blocks.items() if a <= include.span[0] < b)
                self._note_use(snippet, next(inside, read_as), page)

    def _viewpoints_of(self, item: LibraryEntry) -> list[Viewpoint]:
        """The links of a hand-edited scene are followed as its source's are."""
        library, path = self._workspace.library, self._workspace.docs / item.place.file
        uses = self._uses.get(path, {}) if item.place.fence is None else {}
        found = [Viewpoint(page, page) for page in uses.get(item.place.format, ())]
        found += (Viewpoint(path, self._workspace.docs / x) for x in library.pages(item.id))
        for owner in filter(None, map(library.get, library.owners(item.id))):
            found += self._viewpoints_of(owner)
        return found or [Viewpoint(path, None)]

    def _may_refer(self, text: str) -> bool:
        return suffix_of(self._old.file) in unquote(text).lower()

    def _needs_update(self, place: Place) -> bool:
        content = _read(place.path)
        is_packed = place.language.is_scene and not content.lstrip().startswith(b"{")
        is_moved = self._old.id in (place.id, *self._workspace.library.owners(place.id))
        if not (is_moved or is_packed or self._may_refer(pages.decode(content))):
            return False
        with self._explaining(place.path):
            if self._relinked_drawing(place, place.language, content) == content:
                return False
        self._workspace.rooms.open(place).require_writable()
        return True

    def _page_needs_update(self, path: Path) -> bool:
        text = self._texts[path]
        if self._old.path.name in text.replace("\0", ""):
            pages.require_utf8(self._name(path), text)
        if not self._may_refer(text):
            return False
        with self._explaining(path):
            changed = self._relinked_text(path, text)
        if changed != text:
            pages.require_utf8(self._name(path), text, changed)
            files.require_writable(path)
        return changed != text

    @contextmanager
    def _explaining(self, path: Path) -> Iterator[None]:
        try:
            yield
        except UnwritablePath as error:
            message = (
                f'"{error}" in {self._name(path)} could not be made to lead to the same file from '
                "every page that uses it; choose another name, or change that path first"
            )
            raise Refusal("invalid_arguments", message) from None

    def _name(self, path: Path) -> str:
        docs = self._workspace.docs
        is_page = path.is_relative_to(docs)
        return path.relative_to(docs).as_posix() if is_page else self._workspace.project.name(path)

    # Rewriting the paths.

    def _relinked_text(self, path: Path, text: str) -> str:
        for read_as, used_in in self._uses[path].items():
            viewpoints = [Viewpoint(page, page) for page in used_in]
            if read_as == _MARKDOWN:
                text = self._relinked_markdown(text, viewpoints)
            elif read_as != _CODE:
                text = self._relinked_source(text, LANGUAGES[read_as], viewpoints)
        return self._relinked_includes(text)

    def _relinked_markdown(self, text: str, viewpoints: list[Viewpoint]) -> str:
        for fence in reversed(find_fences(text)):
            content = self._relinked_source(fence.content, LANGUAGES[fence.format], viewpoints)
            if content != fence.content:
                text = pages.with_content(text, fence, content)
        return self._with_paths(text, find_addresses(text), viewpoints)

    def _relinked_includes(self, text: str) -> str:
        if self._workspace.project.snippets is None:
            return text
        found: list[tuple[Span, Role]] = [(x.span, "include") for x in find_includes(text)]
        return self._with_paths(text, found, [Viewpoint(self._move.old, None)])

    def _with_paths(
        self, text: str, found: Collection[tuple[Span, Role]], viewpoints: list[Viewpoint]
    ) -> str:
        for (start, end), role in sorted(found, reverse=True):
            if self._may_refer(written := text[start:end]):
                text = text[:start] + self._move.rewritten(written, role, viewpoints) + text[end:]
        return text

    def _relinked_source(self, text: str, language: Language, viewpoints: list[Viewpoint]) -> str:
        """Includes are no part of any language, so they pass for comments meanwhile."""
        includes, mark = include_lines(text), "#(include)"
        lines = (mark * (x.strip() in includes) + x for x in text.split("\n"))
        relinked = language.rewrite_paths("\n".join(lines), self._change(viewpoints))
        return re.sub(f"(?m)^{re.escape(mark)}", "", relinked) if includes else relinked

    def _relinked_drawing(self, place: Place, language: Language, content: bytes) -> bytes:
        viewpoints = self._viewpoints[place.id]
        if not language.is_scene:
            text = self._relinked_source(pages.decode(content), language, viewpoints)
            return pages.encode(self._relinked_includes(text))
        with suppress(DiagramError):  # A damaged drawing stays as it is.
            text = read_scene(content).to_json()
            relinked = EXCALIDRAW.rewrite_paths(text, self._change(viewpoints))
            if relinked != text:
                return write_container(content, read_scene(relinked.encode()))
        return content

    def _change(self, viewpoints: list[Viewpoint]) -> Callable[[str, PathRole], str]:
        return lambda path, role: self._move.rewritten(path, role, viewpoints)


def _read(path: Path) -> bytes:
    """Nothing for a file that cannot be read, since no build can follow its paths either."""
    try:
        return files.read(path)
    except (OSError, DiagramError):
        return b""
