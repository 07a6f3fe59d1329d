"""Renaming, archiving and deleting drawings, and bringing deleted ones back."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable
from dataclasses import replace

from linework.languages import LANGUAGES, format_of, stem_of
from linework.scene import read_scene
from linework.workspace import pages
from linework.workspace.actors import Actor
from linework.workspace.blocks import end_of_block
from linework.workspace.fence_positions import surroundings, with_fence_back
from linework.workspace.library import LibraryEntry
from linework.workspace.operations import editing, embeds
from linework.workspace.places import Place, path_from, split_id
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files
from linework.workspace.storage.versions import Content
from linework.workspace.sync.texts import text_of
from linework.workspace.workspace import Workspace


def exists(workspace: Workspace, drawing: str) -> bool:
    return workspace.look_up(drawing) is not None


def known_id(workspace: Workspace, drawing: str) -> str:
    """The id of a drawing that exists, or that was deleted and has versions."""
    return drawing if workspace.versions.count(drawing) else workspace.find(drawing).id


def set_archived(workspace: Workspace, item: LibraryEntry, archived: bool) -> LibraryEntry:
    if archived:
        item = workspace.named(item)
        workspace.store.insert("archived", replace=True, drawing=item.id)
    else:
        workspace.store.run("DELETE FROM archived WHERE drawing = ?", item.id)
    workspace.library.touched.add(item.id)
    for room in workspace.rooms:
        if room.audience and room.place.id in (item.id, item.scene):
            room.audience.hear_status()
    return item


def rename(
    workspace: Workspace, actor: Actor, item: LibraryEntry, to: str
) -> tuple[LibraryEntry, list[str]]:
    """Gives the drawing afterwards, and the pages whose images now point at it."""
    if item.place.fence is not None:
        return _rename_fence(workspace, actor, item, to.removeprefix(f"{item.place.file}#")), []
    name = posixpath.basename(item.id)
    suffix = name[len(stem_of(name)) :]
    place = Place.of_file(
        workspace.docs, to if to.lower().endswith(suffix.lower()) else _with(to, suffix)
    )
    if os.path.lexists(place.path):
        raise Refusal("already_exists", f'"{place.id}" exists already; choose another name')
    if owners := workspace.library.owners(item.id):
        raise Refusal("invalid_arguments", f'this is the scene of "{owners[0]}"; rename that')
    using = embeds.pages_showing(workspace, item.id)
    room = workspace.rooms.open(item.place)
    room.require_sound()
    if not item.place.language.is_scene:
        _require_portable(workspace, item.place, place, room.shared.value)
    workspace.tracker.make_way(place.id)
    # The new name comes first and the old one goes last, so that no page ever points at nothing.
    files.write(place.path, room.base.content, item.place.path.stat().st_mode & 0o777)
    embeds.repoint(workspace, using, item.id, place.id)
    old_path = item.place.path
    room.move(place)
    old_path.unlink()
    workspace.library.scan([item.id, *using])
    moved = workspace.library.find(place.id)
    if item.scene and posixpath.dirname(place.id) != posixpath.dirname(item.id):
        text = place.language.write_key(room.shared.value, "scene", path_from(place.id, item.scene))
        moved = editing.write_source(workspace, actor, moved, text)
    return moved, using


def _require_portable(workspace: Workspace, old: Place, new: Place, text: str) -> None:
    content = old.language.write_key(text, "scene", None).encode()
    sources = [workspace.source(x, content) for x in (old, new)]
    before, after = map(workspace.pictures.draw, sources)
    used = [{path for path in x.dependencies if path.is_file()} for x in (before, after)]
    if lost := sorted(used[0] - used[1]):
        message = (
            f'from there it would not find "{lost[0].name}"; give its path from the docs first'
        )
        raise Refusal("invalid_arguments", message)


def _with(name: str, suffix: str) -> str:
    if format_of(name):
        raise Refusal(
            "invalid_arguments", f'renaming converts nothing: the name must end in "{suffix}"'
        )
    return name + suffix


def _rename_fence(workspace: Workspace, actor: Actor, item: LibraryEntry, key: str) -> LibraryEntry:
    pages.require_free(item.place.path, key)
    room = workspace.rooms.open(item.place)
    room.require_sound()
    workspace.tracker.make_way(replace(item.place, fence=key).id)
    text = item.place.language.write_key(pages.decode(room.content()), "id", key)
    room.replace(actor, pages.encode(text))
    return workspace.library.find(room.place.id)


def delete(workspace: Workspace, actor: Actor, item: LibraryEntry) -> tuple[LibraryEntry, int]:
    """Gives the drawing as it was last known, and the version that brings it back."""
    files.require_writable(item.place.path)
    item = workspace.named(item)
    content = workspace.content(item)
    if item.place.fence is None:
        kept = workspace.versions.keep(item.id, content, actor, "deleted", "Deleted")
        editing.remove_file(workspace, item.id)
    else:
        stamp, (page, fence) = item.place.stamp(), item.place.locate()
        around, (start, end) = surroundings(page, fence), fence.span
        kept = workspace.versions.keep(item.id, content, actor, "deleted", "Deleted", around)
        files.write(item.place.path, pages.encode(page[:start] + page[end:]), over=stamp)
        workspace.rooms.discard(item.id)
        workspace.notice([item.place.file])
    workspace.tracker.deleted(item.id, actor)
    remove_scene_of(workspace, item)
    return item, kept


def remove_scene_of(workspace: Workspace, item: LibraryEntry) -> None:
    """Remove the scene that a diagram had, unless something else still shows it."""
    if item.scene is None:
        return
    library = workspace.library
    library.scan()
    if not library.owners(item.scene) and not library.pages(item.scene):
        editing.remove_file(workspace, item.scene)


def bring_back(workspace: Workspace, actor: Actor, drawing: str, content: Content) -> LibraryEntry:
    name, key = split_id(drawing)
    own = content.scene if content.language.is_scene else content.source
    assert own is not None
    text = pages.decode(own)
    if content.source is not None:
        text = content.language.write_key(text, "scene", None)
    if key is None:
        item = editing.create_file(workspace, actor, name, pages.encode(text))
    else:
        around, kind = workspace.versions.surroundings(drawing), content.format
        text = LANGUAGES[kind].write_key(text, "id", key)
        item = _add_fence(workspace, drawing, lambda x: with_fence_back(x, around, kind, text))
    if content.source is None or content.scene is None:
        return item
    return editing.attach(
        workspace, actor, item, text_of(content.source), read_scene(content.scene)
    )


def create_fence(workspace: Workspace, place: Place, text: str, after: str | None) -> LibraryEntry:
    """It follows the block of its page that has the words `after`, or else the last one."""
    text = place.language.write_key(text, "id", place.fence)

    def with_fence(page: str) -> str:
        at = len(page) if after is None else end_of_block(page, after)
        return pages.with_new_fence(page, at, place.format, text, workspace.library.includes)

    return _add_fence(workspace, place.id, with_fence)


def _add_fence(workspace: Workspace, drawing: str, change: Callable[[str], str]) -> LibraryEntry:
    name, _ = split_id(drawing)
    workspace.tracker.make_way(drawing)
    pages.rewrite(files.confine(workspace.docs, name), change)
    workspace.notice([name])
    return workspace.library.find(drawing)
