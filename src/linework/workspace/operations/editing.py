"""Changes a drawing's source or elements. Each function does all of its work or none."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from linework import limits
from linework.diagnostics import DiagramError
from linework.files import retry_while_in_use
from linework.languages import stem_of
from linework.render import write_container
from linework.scene import Element, Scene
from linework.source import numbered
from linework.workspace.actors import Actor
from linework.workspace.library import LibraryEntry
from linework.workspace.operations.importing import with_indices
from linework.workspace.operations.safeguards import safeguard
from linework.workspace.places import Place, path_from
from linework.workspace.refusals import Refusal, require_editable
from linework.workspace.storage import files
from linework.workspace.sync import scene_files
from linework.workspace.sync.records import (
    Record,
    changed_strings,
    geometry_of,
    is_valid,
    portable,
    record_of,
)
from linework.workspace.sync.room import Room
from linework.workspace.sync.snapshots import SceneSnapshot, shown_files
from linework.workspace.sync.texts import spelled_like, text_of
from linework.workspace.workspace import Workspace


def editable(workspace: Workspace, drawing: str) -> LibraryEntry:
    item = workspace.find(drawing)
    if workspace.is_archived(item.id):
        raise Refusal("archived", f'"{item.id}" is archived; set_status makes it a draft again')
    return item


def current_scene(workspace: Workspace, drawing: str) -> Scene:
    """The scene as stored, or as generated, with only its live elements. Do not change it."""
    item = workspace.find(drawing)
    if room := workspace.scene_room(item):
        room.require_readable()
        assert isinstance(room.base, scene_files.SceneFile)
        return scene_files.live_scene(room.base, room.shared.value, workspace.blobs)
    return _generated(workspace, item)


async def load_scene(workspace: Workspace, drawing: str) -> Scene:
    """Like `current_scene`, but a generated scene is laid out in a thread."""
    if workspace.scene_place(workspace.find(drawing)) is None:
        await workspace.draw_in_thread(drawing)
    return current_scene(workspace, drawing)


def _generated(workspace: Workspace, item: LibraryEntry) -> Scene:
    drawing = workspace.draw(item)
    if drawing.scene is None:
        raise DiagramError(*drawing.diagnostics)
    return drawing.scene


def selections(workspace: Workspace, drawing: str) -> list[dict[str, Any]]:
    """Each person who has it open: `name`, `selected` (ids), and whether they have unsent edits."""
    rooms = _loaded(workspace, drawing)
    return [x for room in rooms if room.listener for x in room.listener.selections()]


def is_saved(workspace: Workspace, drawing: str) -> bool:
    return all(room.unsaved_since is None for room in _loaded(workspace, drawing))


def has_unsaved_work(workspace: Workspace, drawing: str) -> bool:
    """In its rooms, or in someone's browser."""
    people = selections(workspace, drawing)
    return not is_saved(workspace, drawing) or any(person["dirty"] for person in people)


def _loaded(workspace: Workspace, drawing: str) -> list[Room[Any]]:
    return workspace.rooms_of(workspace.find(drawing).id)


def put_elements(
    workspace: Workspace,
    actor: Actor,
    drawing: str,
    changed: Iterable[Element] = (),
    deleted: Iterable[str] = (),
    *,
    order: Sequence[str] | None = None,
    background: str | None = None,
    pictures: Mapping[str, Any] | None = None,
    detach: bool = False,
) -> str:
    """Replace or add whole elements, by id, and delete others. Gives the drawing's id afterwards.

    New elements go on top, unless `order` lists ids in paint order. `pictures` are entries of
    Excalidraw's `files`. A generated scene is refused as `locked`, unless `detach` is set.
    """
    item = editable(workspace, drawing)
    room = workspace.scene_room(item)
    if room is None and not detach:
        message = (
            f'"{item.id}" is drawn from its source. Change that with edit_diagram, or pass '
            "detach: true to edit the scene by hand, after which the source no longer draws it"
        )
        raise Refusal("locked", message)
    put = dict(_checked_record(element, room) for element in changed)
    if room is None:
        item = edit_by_hand(workspace, actor, item.id)
        room = _room(workspace, item)
    snapshot, gone = room.shared.value, set(deleted)
    records = {key: record for key, record in (snapshot.records | put).items() if key not in gone}
    limits.require(len(records), limits.ELEMENTS, "elements")
    if order is not None:
        records = {key: records[key] for key in order if key in records} | records
    known = snapshot.files | scene_files.file_entries(pictures or {}, workspace.blobs)
    room.require_writable()
    after = SceneSnapshot(records, shown_files(records, known), background or snapshot.background)
    safeguard(workspace, actor, item, room, _parts(snapshot), _parts(after))
    room.edit(actor, after)
    if room.listener and actor.kind == "agent" and (ids := [x for x in put if x in records]):
        # The agent's name is shown under its pointer, so at the lower corner it hides no label.
        x, y, width, height = (
            geometry_of(records[ids[0]]).get(name) or 0 for name in ("x", "y", "width", "height")
        )
        room.listener.on_agent(actor, ids, (x + width, y + height))
    return room.place.id if item.place.language.is_scene else item.id


def _checked_record(element: Element, room: Room[Any] | None) -> tuple[str, Record]:
    """An element's id and record. Refuses a new value that a canvas could not be given."""
    held = room.shared.value.records.get(key := element["id"], {}) if room else {}
    if room and held and held is room.base.value.records.get(key):
        assert isinstance(room.base, scene_files.SceneFile)
        if strings := changed_strings(room.base.elements[key], element):
            return key, held | strings
    element = portable(element)
    key, record = element["id"], record_of(element)
    wrong = [x for x, value in record.items() if value != held.get(x) and not is_valid(x, value)]
    if wrong or "type" not in record or not (key and key.isprintable()):
        message = f'element "{key}" has no usable {wrong[0] if wrong else "id or type"}'
        raise Refusal("invalid_arguments", message)
    return key, record


def _parts(snapshot: SceneSnapshot) -> dict[str, Any]:
    """The elements and pictures by key. A picture's key starts with a line feed, as no id does."""
    return snapshot.records | {f"\n{key}": file["blob"] for key, file in snapshot.files.items()}


def source_text(workspace: Workspace, item: LibraryEntry) -> str:
    require_editable(item.id, item.place.language)
    if item.place.language.is_scene:
        message = f'"{item.id}" is a hand drawing and has no source; use the canvas tools'
        raise Refusal("invalid_arguments", message)
    room: Room[str] = workspace.rooms.open(item.place)
    room.require_readable()
    return text_of(room.content())


def require_revision(workspace: Workspace, item: LibraryEntry, expected: str | None) -> None:
    if expected is not None and expected != (current := workspace.content(item).revision):
        message = f'"{item.id}" has changed since revision {expected}; read it again, then retry'
        raise Refusal("revision_conflict", message, current_revision=current)


def edit_source(
    workspace: Workspace,
    actor: Actor,
    drawing: str,
    text: str,
    expected_revision: str | None = None,
    *,
    removes: bool = False,
) -> LibraryEntry:
    """Put new text in a source, on disk and in its room. It keeps the scene that it has.

    `removes` says that the text lacks items that the source has.
    """
    item = editable(workspace, drawing)
    require_revision(workspace, item, expected_revision)
    scene = item.place.language.read_key(source_text(workspace, item), "scene")
    if item.place.language.read_key(text, "scene") != scene:
        text = item.place.language.write_key(text, "scene", scene)
    if removes:
        room: Room[str] = workspace.rooms.open(item.place)
        room.require_writable()
        safeguard(
            workspace, actor, item, room, {"source": text_of(room.content())}, {"source": text}
        )
        item = workspace.library.find(room.place.id)
    return write_source(workspace, actor, item, text)


def write_source(workspace: Workspace, actor: Actor, item: LibraryEntry, text: str) -> LibraryEntry:
    room: Room[str] = workspace.rooms.open(item.place)
    room.replace(actor, spelled_like(room.base.content, text))
    return workspace.library.find(room.place.id)


def edit_by_hand(workspace: Workspace, actor: Actor, drawing: str) -> LibraryEntry:
    """Save the generated scene beside its source, which from then on publishes that scene.

    For a diagram that is stale, this says that its scene matches the source as it is now.
    """
    item = editable(workspace, drawing)
    text = source_text(workspace, item)
    if item.scene:
        scene = current_scene(workspace, item.id)
    else:
        scene = with_indices(_generated(workspace, item))
    recorded = {"source": workspace.source_hash(item.place, text.encode())}
    if item.scene and scene.meta.get("source") == recorded["source"]:
        return item
    return attach(
        workspace, actor, item, text, Scene(scene.document | {"linework": scene.meta | recorded})
    )


def attach(
    workspace: Workspace, actor: Actor, item: LibraryEntry, text: str, scene: Scene
) -> LibraryEntry:
    """Make `text` a diagram's source, and `scene` what is published in its place."""
    workspace.rooms.open(item.place).require_writable()
    item = workspace.with_stable_id(item)
    if item.scene and workspace.library.get(item.scene):
        target, is_new = item.scene, False
        room = _room(workspace, item)
        room.replace(actor, write_container(room.base.content, scene))
    else:
        lost = item.scene if (item.scene or "").endswith(".excalidraw") else None
        target, is_new = lost or _free_name(workspace, item.place), True
        create_file(workspace, actor, target, (scene.to_json() + "\n").encode())
    path = path_from(item.place.file, target)
    try:
        return write_source(
            workspace, actor, item, item.place.language.write_key(text, "scene", path)
        )
    except Exception:
        if is_new:
            remove_file(workspace, target)
        raise


def _room(workspace: Workspace, item: LibraryEntry) -> Room[SceneSnapshot]:
    room = workspace.scene_room(item)
    assert room is not None
    return room


def _free_name(workspace: Workspace, place: Place) -> str:
    folder, name = posixpath.split(place.file)
    stem = "-".join(filter(None, (stem_of(name), re.sub(r"[^\w-]+", "-", place.fence or "")[:60])))
    paths = (posixpath.join(folder, f"{name}.excalidraw") for name in numbered(stem))
    return next(
        x
        for x in paths
        if not os.path.lexists(workspace.docs / x) and not workspace.library.owners(x)
    )


def create_file(workspace: Workspace, actor: Actor, name: str, content: bytes) -> LibraryEntry:
    place = Place.of_file(workspace.docs, name)
    if os.path.lexists(place.path):
        raise Refusal("already_exists", f'"{name}" exists already; choose another name')
    workspace.tracker.make_way(name)
    files.write(place.path, content)
    with suppress(DiagramError):  # a deleted file comes back as it was, even if that is broken
        workspace.rooms.open(place).history.mark(edited=True, by_hand=actor.kind == "person")
    return workspace.library.find(name)


def remove_file(workspace: Workspace, name: str) -> None:
    """Delete a file. The caller must have kept it as a version."""
    path = files.confine(workspace.docs, name)
    files.require_writable(path)
    retry_while_in_use(lambda: path.unlink(missing_ok=True))
    workspace.rooms.discard(name)
    workspace.library.scan([name])
