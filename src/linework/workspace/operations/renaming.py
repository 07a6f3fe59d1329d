"""Renames or moves a drawing, with its history and with every path to it or from it."""

from __future__ import annotations

import os
import posixpath
from dataclasses import replace
from typing import NamedTuple

from linework.files import folded, retry_while_in_use
from linework.languages import format_of, stem_of
from linework.workspace import pages
from linework.workspace.actors import Actor
from linework.workspace.library import LibraryEntry
from linework.workspace.operations.relinking import Relinking
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files
from linework.workspace.workspace import Workspace


class Renamed(NamedTuple):
    item: LibraryEntry
    pages: list[str]
    """The pages and snippets whose paths were changed."""
    drawings: list[str]
    """The other drawings whose paths were changed."""


def rename(workspace: Workspace, actor: Actor, item: LibraryEntry, to: str) -> Renamed:
    """`to` is a fence's new id, or a file's new path, with or without its suffix."""
    if item.place.fence is not None:
        key = to.removeprefix(f"{item.place.file}#")
        return Renamed(_rename_fence(workspace, actor, item, key), [], [])
    place = Place.of_new_file(workspace.docs, _with_suffix_of(item.id, to), renaming=item.id)
    is_respelled = folded(place.id) == folded(item.id)
    if place.stamp() or (os.path.lexists(place.path) and not is_respelled):
        raise Refusal("already_exists", f'"{place.id}" exists already; choose another name')
    if owners := workspace.library.owners(item.id):
        raise Refusal("invalid_arguments", f'this is the scene of "{owners[0]}"; rename that')
    room = workspace.rooms.open(item.place)
    room.require_writable()
    relinking = Relinking(workspace, item.place, place)
    workspace.tracker.make_way(place.id)
    old_path = item.place.path
    if is_respelled:  # Where both names are one file, removing the old would remove the new.
        retry_while_in_use(lambda: old_path.rename(place.path))
    else:
        files.write(place.path, room.base.content, old_path.stat().st_mode & 0o777)
    changed_pages = relinking.update_pages()
    room.move(place)
    if not is_respelled:
        retry_while_in_use(old_path.unlink)
    changed_drawings = relinking.update_drawings(actor)
    return Renamed(workspace.library.find(place.id), changed_pages, changed_drawings)


def _with_suffix_of(old: str, new: str) -> str:
    name = posixpath.basename(old)
    suffix = name[len(stem_of(name)) :]
    if new.lower().endswith(suffix.lower()):
        return new
    if format_of(new):
        message = f'renaming converts nothing: the name must end in "{suffix}"'
        raise Refusal("invalid_arguments", message)
    return new + suffix


def _rename_fence(workspace: Workspace, actor: Actor, item: LibraryEntry, key: str) -> LibraryEntry:
    pages.require_free(item.place.path, key)
    room = workspace.rooms.open(item.place)
    room.require_writable()
    workspace.tracker.make_way(replace(item.place, fence=key).id)
    text = item.place.language.write_key(pages.decode(room.content()), "id", key)
    room.replace(actor, pages.encode(text))
    return workspace.library.find(room.place.id)
