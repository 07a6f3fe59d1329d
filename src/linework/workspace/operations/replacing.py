"""Replaces a drawing's whole content, after keeping the old content as a version.

Whether the actor may do so is for the caller to settle: see `Call.confirm`.
"""

from __future__ import annotations

from difflib import SequenceMatcher

from linework.languages import format_of, guess_format
from linework.project.fences import is_number
from linework.render import write_container
from linework.scene import read_scene
from linework.workspace.actors import Actor
from linework.workspace.background import compute
from linework.workspace.library import LibraryEntry
from linework.workspace.operations import converting, editing, lifecycle
from linework.workspace.places import split_id
from linework.workspace.refusals import Refusal, require_editable
from linework.workspace.storage.versions import Content, Origin
from linework.workspace.sync.texts import text_of
from linework.workspace.workspace import Workspace


def checkpoint(
    workspace: Workspace, actor: Actor, item: LibraryEntry, name: str, origin: Origin = "checkpoint"
) -> tuple[LibraryEntry, int]:
    item = workspace.with_stable_id(item)
    return item, workspace.versions.keep(item.id, workspace.content(item), actor, origin, name)


async def encode_in_thread(workspace: Workspace, drawing: str, content: Content) -> bytes | None:
    """The file that `replace` would write for a scene. For a PNG or SVG, this draws it."""
    item = workspace.look_up(drawing)
    if not (item and content.scene and content.source is None and item.place.language.is_scene):
        return None
    scene = content.scene
    return await compute(
        lambda: workspace.rooms.open(item.place).base.content,
        lambda held: write_container(held, read_scene(scene)),
    )


def replace(
    workspace: Workspace,
    actor: Actor,
    drawing: str,
    content: Content,
    why: str,
    encoded: bytes | None = None,
) -> tuple[LibraryEntry, int]:
    """Gives the drawing afterwards, and the version that holds what was there, named `why`.

    A source without a scene makes the diagram synced, and its hand-edited scene is removed.
    `encoded` is the result of `encode_in_thread`, if the caller has just awaited that.
    """
    item = editing.editable(workspace, drawing)
    require_editable(item.id, item.place.language)
    converts = content.format != item.place.format
    if converts and (content.language.is_scene or item.place.language.is_scene):
        message = f'"{item.id}" holds {item.place.format}, and cannot take {content.format}'
        raise Refusal("invalid_arguments", message)
    scene = None if content.scene is None else read_scene(content.scene)
    text = None if content.source is None else text_of(content.source)
    room = workspace.rooms.open(item.place)
    room.require_writable()
    if item.scene and workspace.library.get(item.scene) and (hand := workspace.scene_room(item)):
        hand.require_writable()
    converting.converted_place(item, content.format)
    if text is None:
        assert scene is not None
        file = encoded or write_container(room.base.content, scene)
        item, kept = checkpoint(workspace, actor, item, why, "replaced")
        room.replace(actor, file)
        room.history.mark(edited=True, by_hand=actor.kind == "person")
        return workspace.library.find(item.id), kept
    item, kept = checkpoint(workspace, actor, item, why, "replaced")
    if converts:
        item = converting.convert(workspace, actor, item, content.format, text)
    if item.place.fence and content.language.read_key(text, "id") != item.place.fence:
        text = content.language.write_key(text, "id", item.place.fence)
    if scene is not None:
        return editing.attach(workspace, actor, item, text, scene), kept
    text = content.language.write_key(text, "scene", None)
    after = editing.write_source(workspace, actor, item, text)
    lifecycle.remove_scene_of(workspace, item)
    return after, kept


def restore(
    workspace: Workspace, actor: Actor, drawing: str, number: int, encoded: bytes | None = None
) -> tuple[LibraryEntry, int, int | None]:
    """Gives the drawing, the new version, and the version of what was there, if anything was."""
    content = workspace.versions.content(drawing, number)
    if lifecycle.exists(workspace, drawing):
        item, kept = replace(
            workspace, actor, drawing, content, f"Before restoring version {number}", encoded
        )
    else:
        with workspace.tracker.restoring(drawing):
            item, kept = lifecycle.undelete(workspace, actor, drawing, content), None
    if room := workspace.rooms.loaded(item.id):  # whoever restores it, a person may have drawn it
        room.history.mark(edited=True, by_hand=True)
    return (
        item,
        checkpoint(workspace, actor, item, f"Version {number}, restored", "restore")[1],
        kept,
    )


def rescue(
    workspace: Workspace, actor: Actor, drawing: str, source: bytes | None, scene: bytes | None
) -> tuple[str, int]:
    """Keep a browser's unsent work as a version, when its room or its drawing is gone."""
    if scene is not None:
        read_scene(scene)
    drawing = workspace.tracker.origin_of(
        workspace.history_owner_of(drawing), source or scene or b""
    )
    page, key = split_id(drawing)
    if key and is_number(key):
        drawing = _fence_like(workspace, page, source or scene or b"")
    if lifecycle.exists(workspace, drawing):
        item = workspace.with_stable_id(workspace.find(drawing))
        drawing, known = item.id, workspace.content(item)
    elif count := workspace.versions.count(drawing):
        known = workspace.versions.content(drawing, count)
    else:
        known = Content(format_of(drawing) or guess_format(source or scene or b""))
    source = None if known.language.is_scene else source or known.source
    content = Content(known.format, source, scene or known.scene)
    if (content.scene if known.language.is_scene else source) is None:
        raise Refusal("invalid_arguments", f'"{drawing}" needs its {known.format} to be kept')
    workspace.library.touched.add(drawing)
    return drawing, workspace.versions.keep(drawing, content, actor, "rescue", "Unsent work")


def _fence_like(workspace: Workspace, page: str, content: bytes) -> str:
    """The fence that `content` is an edit of, since its number may be another's by now.

    If there is none, it returns an id under which the content is kept in the trash.
    """
    kind = guess_format(content)
    lines = [line.strip() for line in content.splitlines()]

    def likeness(item: LibraryEntry) -> float:
        held = [line.strip() for line in item.place.read().splitlines()]
        return SequenceMatcher(None, held, lines).quick_ratio()

    fences = [x for x in workspace.library.in_file(page) if x.place.format == kind]
    best = max(fences, key=likeness, default=None)
    return best.id if best and likeness(best) > 0.5 else f"{page}#unsent-{kind}"
