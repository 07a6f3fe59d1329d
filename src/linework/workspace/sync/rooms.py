"""Opening, recovering and closing rooms, and deciding when each is saved."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Row
from typing import Any

from linework.diagnostics import DiagramError
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal, damaged_store, require_editable
from linework.workspace.storage.blobs import Blobs
from linework.workspace.storage.history import History
from linework.workspace.storage.versions import Content
from linework.workspace.sync.protocols import RoomOwner
from linework.workspace.sync.room import Room
from linework.workspace.sync.scenes import SharedScene
from linework.workspace.sync.shared import Shared
from linework.workspace.sync.texts import SharedText

# In seconds. The file follows a pause in editing, and within a second if there is no pause.
_PAUSE = 0.2
_LONGEST_DELAY = 0.7
_IDLE = 60.0


class Rooms:
    def __init__(self, owner: RoomOwner, blobs: Blobs) -> None:
        self._owner, self._blobs = owner, blobs
        self._used: dict[Room[Any], float] = {}

    def __iter__(self) -> Iterator[Room[Any]]:
        return iter([room for room in self._used if not room.ended])

    def loaded(self, drawing: str) -> Room[Any] | None:
        return next((x for x in self._used if x.place.id == drawing and not x.ended), None)

    def open(self, place: Place) -> Room[Any]:
        """The room of a place, with any change on disk merged. Every edit needs one."""
        require_editable(place.id, place.language)
        if room := self.loaded(place.id):
            room.refresh()
            if room.place.id == place.id and room.place != place:  # a fence's language was changed
                room.end()
        if room is None or room.ended:
            self._owner.tracker.check(place.id)
            room = self._load(place)
            room.refresh()
            if room.ended:  # its stored history was of other content, and is gone now
                return self.open(place)
        self._used[room] = time.monotonic()
        return room

    def _load(self, place: Place) -> Room[Any]:
        shared: Shared[Any] = (
            SharedScene(self._blobs)
            if place.language.is_scene
            else SharedText(place.language, is_fence=place.fence is not None)
        )
        try:
            return Room(self._owner, place, shared)
        except DiagramError:
            if not place.numbered and History.find(self._owner.store, place):
                raise damaged_store() from None  # it read its stored base, and not the file
            raise

    def resume(self, epoch: str) -> Room[Any] | None:
        """The room with this history, if that has not ended."""
        row = self._owner.store.one("SELECT drawing, format FROM rooms WHERE epoch = ?", epoch)
        if row is None:
            return None
        try:
            room = self.open(Place.of(self._owner.docs, row["drawing"], row["format"]))
        except (Refusal, DiagramError):
            return None
        return room if room.history.epoch == epoch and not room.ended else None

    def recover(self, drawings: Collection[str] | None = None) -> None:
        """For these or all rooms that are not in memory: save what a crash left unsaved, follow a
        move, and take in a change on disk that replaces work done here, which becomes a version.

        It goes by the library's last scan.
        """
        query = """SELECT drawing, format, epoch, edited,
            saved_through < (SELECT max(id) FROM updates WHERE epoch = rooms.epoch) AS unsaved
            FROM rooms"""
        store = self._owner.store
        if drawings is None:
            rows = store.all(query)
        else:
            others = set(drawings).difference(room.place.id for room in self)
            rows = [
                x for key in sorted(others) for x in store.all(f"{query} WHERE drawing = ?", key)
            ]
        for row in rows:
            if (row["unsaved"] or self._changed_on_disk(row)) and (
                room := self.resume(row["epoch"])
            ):
                room.save()

    def _changed_on_disk(self, row: Row) -> bool:
        library, store = self._owner.library, self._owner.store
        place = Place.of(self._owner.docs, row["drawing"], row["format"])
        if (item := library.get(place.id)) and not row["edited"]:
            return False
        if (history := History.find(store, place)) is None:  # another room has just taken its name
            return False
        revision = Content.of(place.format, history.base()).revision
        if item:
            return item.revision != revision
        return history.edited or bool(
            self._owner.tracker.destination(place, revision, history.used)
        )

    def refresh(self, drawing: str) -> None:
        """Merge a change on disk to one drawing, whether its room is in memory or not."""
        self.recover([drawing])
        if room := self.loaded(drawing):
            room.refresh()

    def keep_and_discard(self, drawing: str) -> None:
        """End a removed drawing's history, after keeping its edits as a version."""
        self._owner.library.look_up(drawing)
        self.refresh(drawing)
        self.discard(drawing)

    def discard(self, drawing: str) -> None:
        """End a drawing's history."""
        if room := self.loaded(drawing):
            room.close()
        self._owner.store.run("DELETE FROM rooms WHERE drawing = ?", drawing)

    @contextmanager
    def watching_edits(self) -> Iterator[list[Room[Any]]]:
        """Yield a list that afterwards holds the rooms which were edited in the block."""
        before = {room: room.edit_count for room in self}
        edited: list[Room[Any]] = []
        yield edited
        edited += [room for room in self if room.edit_count != before.get(room, 0)]

    async def require_saved(self, rooms: Iterable[Room[Any]]) -> None:
        """Write these rooms' files now. Refuses with `not_saved` if one cannot be written."""
        for room in rooms:
            # The second try is for a file that someone else wrote during the first.
            if room.unsaved_since is None or await room.save_in_thread() or room.save():
                continue
            if room.ended or room.state == "missing":
                outcome = "the file was replaced or removed just now; the edit is kept as a version"
            else:
                cause = room.message or "the file keeps changing"
                outcome = f"{cause}; the edit is kept, and is written once that is mended"
            raise Refusal("not_saved", f'"{room.place.id}" is not saved: {outcome}')

    def due(self) -> list[Room[Any]]:
        """The rooms whose files should be written now."""
        now = time.monotonic()
        return [
            room
            for room in self
            if room.unsaved_since is not None
            and (
                now - room.unsaved_since >= _LONGEST_DELAY
                or (room.state == "saving" and now - room.edited_at >= _PAUSE)
            )
        ]

    def close_idle(self) -> None:
        """Free the memory of saved rooms that nobody has used for a while."""
        now = time.monotonic()
        for room, used in list(self._used.items()):
            if room.ended:
                del self._used[room]
            elif room.listener:
                self._used[room] = now
            elif room.unsaved_since is None and now - used > _IDLE:
                room.close()
