"""Converts a diagram to another language, keeping its place and its history."""

from __future__ import annotations

import os
import posixpath
from dataclasses import replace

from linework.languages import LANGUAGES, stem_of
from linework.source import Format
from linework.workspace import pages
from linework.workspace.actors import Actor
from linework.workspace.library import LibraryEntry
from linework.workspace.operations import editing
from linework.workspace.operations.relinking import Relinking
from linework.workspace.places import Place, path_from
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files
from linework.workspace.workspace import Workspace


def converted_place(item: LibraryEntry, kind: Format) -> Place:
    """Its place after a conversion. A file gets the suffix of its new language."""
    if item.place.fence is not None or kind == item.place.format:
        return replace(item.place, format=kind)
    folder, name = posixpath.split(item.place.file)
    place = Place.of_file(
        item.place.docs, posixpath.join(folder, stem_of(name) + LANGUAGES[kind].suffixes[0])
    )
    if os.path.lexists(place.path):
        message = f'it would become "{place.id}", which exists; rename one of them first'
        raise Refusal("already_exists", message)
    return place


def convert(
    workspace: Workspace, actor: Actor, item: LibraryEntry, kind: Format, text: str
) -> LibraryEntry:
    """Replace its source with `text`. The old one must be in a version, and a fence have an id."""
    place = converted_place(item, kind)
    text = LANGUAGES[kind].write_key(
        text, "scene", item.scene and path_from(place.file, item.scene)
    )
    if place.fence is not None:
        _rewrite_fence(item.place, kind, LANGUAGES[kind].write_key(text, "id", place.fence))
        workspace.rooms.discard(item.id)
        return workspace.library.find(place.id)
    relinking = Relinking(workspace, item.place, place)
    editing.create_file(workspace, actor, place.id, text.encode())
    relinking.update_pages()
    editing.remove_file(workspace, item.id)
    workspace.written(item.place, place)
    relinking.update_drawings(actor)
    return workspace.library.find(place.id)


def _rewrite_fence(place: Place, kind: Format, text: str) -> None:
    stamp, (page, fence) = place.stamp(), place.locate()
    changed = pages.with_language(pages.with_content(page, fence, text), fence, kind)
    pages.require_utf8(place.file, page, changed)
    files.write(place.path, pages.encode(changed), over=stamp)
