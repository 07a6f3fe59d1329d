"""Finds drawings by the words in their names, their pages and their pictures."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from linework.diagnostics import DiagramError
from linework.files import Files
from linework.ir import Diagram
from linework.ir.graph.models import graph_of
from linework.ir.markup import plain
from linework.languages import SceneLanguage, diagram_language
from linework.workspace.library import LibraryEntry
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files
from linework.workspace.workspace import Workspace

_SHOWN_KEYS = frozenset(
    """title subtitle label description technology text note divider ref members name stereotype
    from_label to_label""".split()  # noqa: SIM905
)


class _Labels(NamedTuple):
    revision: str
    stamps: dict[Path, files.Stamp | None]
    """Of the other files that it reads, such as a view's model."""
    text: str


_known: WeakKeyDictionary[Workspace, dict[str, _Labels]] = WeakKeyDictionary()


async def search(workspace: Workspace, query: str) -> list[LibraryEntry]:
    """The listed drawings that have every word of the query. Nothing is laid out for this."""
    words, library = query.casefold().split(), workspace.library
    candidates = [
        (
            item,
            item.scene and library.get(item.scene),
            [item.id, item.title, *library.pages(item.id)],
        )
        for item in workspace.listed()
    ]
    known = _known.setdefault(workspace, {})

    def matches(item: LibraryEntry, names: list[str]) -> bool:
        text = " ".join(names).casefold()
        missing = [word for word in words if word not in text]
        labels = _labels(workspace, item, known) if missing else ""
        return all(word in labels for word in missing)

    def find() -> list[LibraryEntry]:
        # A hand-edited scene is what its diagram shows.
        return [item for item, scene, names in candidates if matches(scene or item, names)]

    return await asyncio.to_thread(find) if words else find()


def _labels(workspace: Workspace, item: LibraryEntry, known: dict[str, _Labels]) -> str:
    found = known.get(item.id)
    if (
        not found
        or found.revision != item.revision
        or item.depends_on_others
        or any(files.stamp(path) != stamp for path, stamp in found.stamps.items())
    ):
        found = known[item.id] = _read(workspace, item)
    return found.text


def _read(workspace: Workspace, item: LibraryEntry) -> _Labels:
    language, texts, used = item.place.language, [], []
    with suppress(DiagramError, Refusal, OSError):
        source = workspace.source(item.place, item.place.read())
        reading = Files(source, workspace.project.options)
        if isinstance(language, SceneLanguage):
            elements = language.read(source, reading).elements
            texts = [x.get("originalText") or x.get("text") or x.get("name") for x in elements]
        else:
            texts = [source.content.decode(errors="replace")]  # in case it has a mistake
            diagram = diagram_language(source.format).read(source, reading).diagram
            used = list(reading.looked_at)
            # The workbench shows nothing from outside the docs, and so finds nothing there.
            is_inside = all(files.is_inside(workspace.docs, x) for x in used if x.is_file())
            texts = [*map(plain, _shown_texts(diagram))] if is_inside else texts
    stamps = {path: files.stamp(path) for path in used}
    return _Labels(item.revision, stamps, " ".join(map(str, filter(None, texts))).casefold())


def _shown_texts(diagram: Diagram) -> Iterator[str]:
    graph, table = graph_of(diagram), diagram.value_table()
    yield from (name for name, x in (graph.nodes | graph.groups).items() if x.label is None)
    yield from (cell for row in table.rows.values() for cell in row) if table else ()
    yield from _texts_in(diagram.model_dump(exclude_defaults=True), is_shown=False)


def _texts_in(data: Any, *, is_shown: bool) -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _texts_in(value, is_shown=key in _SHOWN_KEYS)
    elif isinstance(data, list):
        for value in data:
            yield from _texts_in(value, is_shown=is_shown)
    elif is_shown and isinstance(data, str):
        yield data
