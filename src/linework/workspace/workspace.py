"""The workspace: one project's library, rooms and store, and the queries that combine them.

`operations/` changes drawings, `listing` describes them, and `tracking` follows their identities.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from linework.drawing import Drawing
from linework.languages import EXCALIDRAW, format_of, source_hash, whole_of
from linework.project.project import Project, read_page
from linework.project.snippets import Expansion, expand, include_lines, with_snippets
from linework.source import Source
from linework.workspace import pages
from linework.workspace.actors import DISK, Actor
from linework.workspace.events import Events
from linework.workspace.library import Library, LibraryEntry
from linework.workspace.operations import naming
from linework.workspace.pictures import Pictures
from linework.workspace.places import Place, path_from
from linework.workspace.refusals import Refusal
from linework.workspace.review.approvals import Approvals
from linework.workspace.review.reviews_file import ReviewsFile
from linework.workspace.storage.activity import Activity
from linework.workspace.storage.blobs import Blobs
from linework.workspace.storage.branch import GitBranch
from linework.workspace.storage.identities import Identities
from linework.workspace.storage.lock import DEFAULT_PORT, ProjectLock
from linework.workspace.storage.people import People
from linework.workspace.storage.shares import Share, Shares
from linework.workspace.storage.store import Store
from linework.workspace.storage.versions import Content, Origin, Versions
from linework.workspace.sync.room import Room
from linework.workspace.sync.rooms import Rooms
from linework.workspace.sync.scene_files import SceneFile, live_scene
from linework.workspace.sync.snapshots import SceneSnapshot
from linework.workspace.tracking import Tracker


class Workspace:
    def __init__(self, project: Project, lock: ProjectLock) -> None:
        """Requires the lock to be held whenever it is used."""
        self.project, self.docs = project, project.docs
        self.store = Store(lock.database, lock)
        if not (key := self.store.setting("project")):
            self.store.set_setting("project", key := secrets.token_hex(6))
        self.id = key
        self.events = Events()
        self.library = Library(project)
        self.pictures = Pictures(project)
        self.blobs = Blobs(self.store)
        self.people = People(self.store)
        self.activity = Activity(self.store, self.events)
        self.approvals = Approvals(self.store, self.events)
        self.shares = Shares(self.store, self.events)
        self.identities = Identities(self.store)
        self.versions = Versions(self.store, self.identities, self.events)
        self.branch = GitBranch(project.docs)
        self.reviews = ReviewsFile(project.root)
        self.rooms = Rooms(self, self.blobs)
        self.tracker = Tracker(self)
        self.library.scan()
        self.rooms.recover()
        self.tracker.sync()
        self.library.touched.clear()

    def close(self) -> None:
        try:
            for room in self.rooms:
                room.save()
        finally:
            self.abandon()

    def abandon(self) -> None:
        """Close without writing, so without the lock. The next workspace saves what is left."""
        for room in self.rooms:
            room.unload()
        self.store.close()

    def refresh(self, names: Iterable[str] | None = None) -> None:
        """Read the changes on disk to these files, or to all."""
        self.library.scan(names)
        for room in self.rooms:
            room.refresh()
        self.rooms.recover(self.library.touched)

    # What a drawing holds. Each of these sees the room's current state, saved or not.

    def find(self, drawing: str) -> LibraryEntry:
        """Refuses with `not_found`."""
        return self.look_up(drawing) or self.library.find(drawing)

    def look_up(self, drawing: str) -> LibraryEntry | None:
        """Return None if there is no such drawing. A source is saved first: it names the scene."""
        room = self.rooms.loaded(drawing)
        if room and not room.place.language.is_scene and room.unsaved_since is not None:
            room.save()
            drawing = room.place.id
        return self.library.look_up(drawing)

    def current_id(self, drawing: str) -> str:
        """Follow renames, for an old link or a tab that was offline during one."""
        name, seen = drawing, set()
        while name and name not in seen:
            if self.library.get(name):
                return name
            seen.add(name)
            name = self.store.setting(f"renamed:{name}") or ""
        return drawing

    def scene_place(self, item: LibraryEntry) -> Place | None:
        """Where its editable scene is; a generated one has no place, nor has another program's."""
        if item.place.language.is_scene:
            return item.place if item.place.language.is_editable else None
        return Place.of_file(self.docs, item.scene) if item.scene else None

    def scene_room(self, item: LibraryEntry) -> Room[SceneSnapshot] | None:
        place = self.scene_place(item)
        return self.rooms.open(place) if place else None

    def rooms_of(self, drawing: str) -> list[Room[Any]]:
        """The rooms in memory for a drawing and for its hand-edited scene."""
        item = self.library.get(drawing)
        return [x for x in self.rooms if item and x.place.id in (item.id, item.scene)]

    def _part(self, place: Place | None) -> bytes | None:
        if place is None:
            return None
        if room := self.rooms.loaded(place.id):
            room.refresh()
            if not room.ended and room.state not in ("missing", "unreadable"):
                return room.content()
        try:
            return place.read()
        except Refusal:  # a hand-edited scene that has gone
            return None

    def content(self, item: LibraryEntry) -> Content:
        self.library.scan(filter(None, [item.scene]))
        self.rooms.recover([part for part in (item.id, item.scene) if part])
        own = self._part(item.place)
        if item.place.language.is_scene:
            return Content(item.place.format, scene=own)
        return Content(item.place.format, own, self._part(self.scene_place(item)))

    def source(self, place: Place, content: bytes) -> Source:
        """For the pipeline. Diagnostics count lines from the start of `content`."""
        return self._with_snippets(place, self._as_typed(place, content))

    def draft_source(self, item: LibraryEntry, text: str) -> Source:
        """The text of an editor, with the scene that its file keeps although the text lacks it."""
        language = item.place.language
        source = self._as_typed(item.place, text.encode())
        if item.scene and not language.read_key(text, "scene"):
            whole = language.write_key(text, "scene", path_from(item.place.file, item.scene))
            old, new = text.split("\n"), whole.split("\n")
            same = next((i for i, line in enumerate(old) if line != new[i]), len(old))
            lines = [*range(1, same + 1), *[min(same + 1, len(old))] * (len(new) - len(old))]
            origins = tuple(map(source.origin, [*lines, *range(same + 1, len(old) + 1)]))
            source = replace(source, content=whole.encode(), origins=origins)
        return self._with_snippets(item.place, source)

    def _as_typed(self, place: Place, content: bytes) -> Source:
        return whole_of(Source(content, place.format, place.id, (self.docs / place.file).parent))

    def _with_snippets(self, place: Place, source: Source) -> Source:
        if b"8<" in source.content and self.expansion(place, pages.decode(source.content)):
            return with_snippets(self.project, source, into_files=False)
        return source

    def expansion(self, place: Place, text: str) -> Expansion | None:
        """A fence's text with its snippets, unless it has none, or one that no page on disk has."""
        if place.fence is None or "8<" not in text or include_lines(text) - self.library.includes:
            return None
        expansion = expand(self.project, text)
        # People can type into a diagram file here, so it must not bring in further files.
        editable = (x for x in expansion.files if format_of(x.name) and x.is_relative_to(self.docs))
        return None if any(include_lines(read_page(x)) for x in editable) else expansion

    def source_hash(self, place: Place, content: bytes) -> str:
        """Raises `DiagramError` for a source, or a view's model, that cannot be read."""
        return source_hash(self.source(place, content), self.project.options)

    def source_of_content(self, place: Place, content: Content) -> Source:
        """What to draw for a version: its scene if it has one."""
        if content.scene is not None:
            format = content.format if content.language.is_scene else EXCALIDRAW.name
            return self.source(replace(place, format=format), content.scene)
        return self.source(replace(place, format=content.format), content.source or b"")

    def current_source(self, item: LibraryEntry) -> Source:
        """What to draw to see the drawing as it is now."""
        room = self.rooms.loaded(item.scene) if item.scene else None
        if room and room.unsaved_since is not None:
            room.save()
        if item.scene and not (room and room.unsaved_since is not None):
            return self.source(item.place, self._part(item.place) or b"")
        room = room or self.rooms.loaded(item.id)
        if room and room.state == "saving" and isinstance(room.base, SceneFile):
            scene = live_scene(room.base, room.shared.value, self.blobs)  # its file may be a PNG
            content = Content(EXCALIDRAW.name, scene=json.dumps(scene.document).encode())
            return self.source_of_content(item.place, content)
        return self.source_of_content(item.place, self.content(item))

    def draw(self, item: LibraryEntry) -> Drawing:
        """This blocks, unless `draw_in_thread` has just drawn the same content."""
        return self.pictures.draw(self.current_source(item))

    async def draw_in_thread(self, drawing: str) -> Drawing:
        """Draw a drawing's current content. Look up its entry afterwards, since it may change."""
        return await self.pictures.draw_in_thread(lambda: self.current_source(self.find(drawing)))

    async def encode_in_thread(self, drawing: str) -> None:
        """Encode a drawing's unsaved edits now, so that `content` need not block."""
        if room := self.rooms.loaded(drawing):
            await room.encode_in_thread()

    # What is stored about a drawing.

    def listed(self) -> list[LibraryEntry]:
        return [item for item in self.library if self.library.is_listed(item.id)]

    def is_archived(self, drawing: str) -> bool:
        query = "SELECT 1 FROM archived WHERE drawing = ?"
        return any(self.store.one(query, x) for x in (drawing, *self.library.owners(drawing)))

    def is_hand_work(self, item: LibraryEntry) -> bool:
        """Whether replacing it would replace something that a person may have drawn."""
        if not item.place.language.is_scene:
            return item.scene is not None
        room = self.rooms.open(item.place)
        by_hand = room.history.by_hand or bool(self.library.owners(item.id))
        return by_hand and bool(room.shared.value.records)

    def describe_share(self, share: Share) -> dict[str, Any]:
        url = self.store.setting("url") or f"http://127.0.0.1:{DEFAULT_PORT}"
        item = self.library.get(share.drawing)
        current = item is not None and self.content(item).revision == share.revision
        known = {key: getattr(share, key) for key in ("drawing", "access", "at", "author")}
        return known | {"url": f"{url}/s/{share.token}", "current": current}

    def with_stable_id(self, item: LibraryEntry) -> LibraryEntry:
        """Give a drawing an identity, and a fence an id. Call it before storing anything."""
        if item.place.numbered:
            room = self.rooms.open(item.place)
            room.assign_id()
            item = self.library.find(room.place.id)
        self.tracker.track(item.id)
        return item

    # What rooms call.

    def keep_version(self, place: Place, content: bytes, origin: Origin, name: str) -> int:
        """Keep a version in which this file or fence holds `content`, and the rest is as it is."""
        if not place.language.is_scene:
            scene = self.library.scene_of(place, pages.decode(content))
            part = self._part(Place(self.docs, scene, EXCALIDRAW.name)) if scene else None
            drawing, whole = place.id, Content(place.format, content, part)
        elif (home := self.history_owner_of(place.id)) != place.id and (
            owner := self.library.get(home)
        ):
            drawing, whole = owner.id, Content(owner.place.format, self._on_disk(owner), content)
        else:
            drawing, whole = place.id, Content(place.format, None, content)
        if origin == "collision" and name == DISK.name:
            self.activity.record(DISK, "collision", drawing)
        self.library.touched.add(drawing)  # the trash offers its newest version
        number = self.versions.keep(drawing, whole, DISK, origin, name)
        if drawing == place.id:
            self.tracker.last_held(place, content)
        return number

    def _on_disk(self, item: LibraryEntry) -> bytes | None:
        try:
            return item.place.read()
        except Refusal:
            return None

    def owner_of(self, drawing: str) -> str:
        """The diagram whose hand-edited scene this is, or else the drawing itself."""
        return next(iter(self.library.owners(drawing)), drawing)

    def history_owner_of(self, drawing: str) -> str:
        """The drawing whose versions hold it. A removed scene belongs to its last diagram."""
        last = self.library.last_owners.get(drawing)
        is_orphan = last and self.library.get(last) and not self.library.get(drawing)
        return last if last and is_orphan else self.owner_of(drawing)

    def with_id(self, place: Place, content: bytes) -> bytes:
        named = naming.with_id(self.project, place, content, self.versions)
        if place.numbered and b"8<" in content:
            naming.require_room_for_id(self.source(place, content), self.source(place, named))
        return named

    def written(self, before: Place, after: Place) -> None:
        self.library.scan({before.file, after.file})
        if before.id != after.id:
            self.tracker.displace(after.id)
            self.reviews.rename(before.id, after.id)
            self._moved(before, after)
        self.tracker.written(after.id)

    def moved_on_disk(self, before: Place, after: Place) -> None:
        self.branch.wait_for_git()  # a checkout brings its own reviews file
        self.tracker.displace(after.id, on_disk=True)
        with suppress(Refusal):
            # A sign-off holds by content, so only comments are worth changing a committed file.
            if (record := self.reviews.read().drawings.get(before.id)) and record.comments:
                self.reviews.rename(before.id, after.id)
        self._moved(before, after)

    def _moved(self, before: Place, after: Place) -> None:
        self.tracker.moved(before.id, after.id)
        if not before.numbered:
            self.store.set_setting(f"renamed:{before.id}", after.id)
        self.events.emit("renamed", **{"from": before.id, "to": after.id})

    def edited(self, place: Place, actor: Actor) -> None:
        if actor.kind == "person":  # an agent's edits are logged as the calls that they are
            self.activity.record_edit(actor, self.owner_of(place.id))
