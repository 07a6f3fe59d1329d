"""Archives and deletes drawings, brings deleted ones back, and adds fences to pages."""

from __future__ import annotations

from collections.abc import Callable

from linework.languages import LANGUAGES
from linework.scene import read_scene
from linework.workspace import pages
from linework.workspace.actors import Actor
from linework.workspace.blocks import end_of_block
from linework.workspace.fence_positions import surroundings, with_fence_back
from linework.workspace.library import LibraryEntry
from linework.workspace.operations import editing
from linework.workspace.places import Place, split_id
from linework.workspace.refusals import require_editable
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
        item = workspace.with_stable_id(item)
        workspace.store.insert("archived", replace=True, drawing=item.id)
    else:
        workspace.store.run("DELETE FROM archived WHERE drawing = ?", item.id)
    workspace.library.touched.add(item.id)
    for room in workspace.rooms:
        if room.listener and room.place.id in (item.id, item.scene):
            room.listener.on_status()
    return item


def delete(workspace: Workspace, actor: Actor, item: LibraryEntry) -> tuple[LibraryEntry, int]:
    """Returns the drawing as it was last known, and the version that restores it."""
    require_editable(item.id, item.place.language)
    files.require_writable(item.place.path)
    item = workspace.with_stable_id(item)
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
        workspace.refresh([item.place.file])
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


def undelete(workspace: Workspace, actor: Actor, drawing: str, content: Content) -> LibraryEntry:
    require_editable(drawing, content.language)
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
    """Add a fence below the block that has the words `after`, or else at the page's end."""
    text = place.language.write_key(text, "id", place.fence)

    def with_fence(page: str) -> str:
        at = len(page) if after is None else end_of_block(page, after)
        return pages.with_new_fence(page, at, place.format, text, workspace.library.includes)

    return _add_fence(workspace, place.id, with_fence)


def _add_fence(workspace: Workspace, drawing: str, change: Callable[[str], str]) -> LibraryEntry:
    name, _ = split_id(drawing)
    workspace.tracker.make_way(drawing)
    pages.rewrite(files.confine(workspace.docs, name), change)
    workspace.refresh([name])
    return workspace.library.find(drawing)
