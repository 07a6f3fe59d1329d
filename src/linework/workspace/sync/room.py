"""A room: one drawing's Yjs document, synchronised with SQLite and with its file.

An update is committed before it is broadcast, and the file is written later. `base` is the content
that room and disk last agreed on: what differs from it in the room is unsaved work, and what
differs on disk is someone else's change.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal

from pycrdt import merge_updates

from linework.workspace.actors import DISK, Actor
from linework.workspace.moves import is_edit_of
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal, damaged_store, refusing
from linework.workspace.storage import files
from linework.workspace.storage.history import History
from linework.workspace.storage.versions import Content
from linework.workspace.sync.protocols import RoomListener, RoomOwner
from linework.workspace.sync.shared import Shared, Stored, Value

State = Literal["saved", "saving", "disk_error", "unreadable", "missing", "refused"]


@dataclass(frozen=True, slots=True)
class StagedFile(Generic[Value]):
    """A file that is written but not yet in place, and what it was made from."""

    place: Place
    base: Stored[Value]
    stored: Stored[Value]
    path: Path


class Room(Generic[Value]):
    def __init__(self, owner: RoomOwner, place: Place, shared: Shared[Value]) -> None:
        self.place, self.shared, self._owner = place, shared, owner
        self.listener: RoomListener | None = None
        self.state: State = "saved"
        self.message = ""
        self.collision: dict[str, float] | None = None
        self.ended = False
        self.unsaved_since: float | None = None
        self.edited_at = 0.0
        self.edit_count = 0
        """How often `edit` has changed the document."""
        self._stamp: files.Stamp | None = None
        self._uncommitted: list[bytes] = []
        self._saving = asyncio.Lock()
        self._encoded_ahead: tuple[Stored[Value], Stored[Value]] | None = None
        try:
            self.history, self.base = self._resume() or self._begin()
        except BaseException:
            shared.close()
            raise
        self._subscription = shared.doc.observe(_collector(self._uncommitted))
        shared.migrate()  # the next save commits this
        if self._uncommitted or shared.value != self.base.value:
            self.state, self.unsaved_since = "saving", 0.0

    def _resume(self) -> tuple[History, Stored[Value]] | None:
        history = History.find(self._owner.store, self.place)
        if history is None:
            return None
        base = history.base()
        if self.place.numbered and base != self.place.read():
            return None
        try:
            with self.shared.doc.transaction():
                for update in history.updates():
                    self.shared.doc.apply_update(update)
        except ValueError:
            raise damaged_store() from None
        self.shared.settle(trusted=True)
        return history, self.shared.decode(base)

    def _begin(self) -> tuple[History, Stored[Value]]:
        base = self.shared.decode(self.place.read())
        self.shared.set(base.value)
        seed = self.shared.doc.get_update()
        return History.start(self._owner.store, self.place, base.content, seed), base

    @property
    def committed(self) -> bool:
        return not self._uncommitted

    def content(self) -> bytes:
        """The file as it is, or as it will be once the room is saved."""
        if self.unsaved_since is None or self.shared.value == self.base.value:
            return self.base.content
        return self._encoded().content

    def _encoded(self) -> Stored[Value]:
        value = self.shared.value
        if (
            self._encoded_ahead
            and self._encoded_ahead[0] is self.base
            and self._encoded_ahead[1].value == value
        ):
            return self._encoded_ahead[1]
        return self.shared.encoder(self.base, value)()

    async def encode_in_thread(self) -> None:
        """Do the slow part of `content` ahead of time, which for a PNG is to draw it."""
        base, value = self.base, self.shared.value
        if self.unsaved_since is not None and value != base.value:
            self._encoded_ahead = base, await asyncio.to_thread(self.shared.encoder(base, value))

    def receive(self, actor: Actor, update: bytes) -> None:
        """Take a peer's update. Raises `ValueError` if Yjs cannot apply it."""
        try:
            self.shared.doc.apply_update(update)
        finally:
            self.shared.settle()
            if self._uncommitted:
                self.unsaved_since = self.unsaved_since or time.monotonic()
                self._attempt(lambda: self._accept(actor))
                self._note_edit()  # last, so that the status is sent after the edit

    def edit(self, actor: Actor, value: Value) -> None:
        """Change the document. The file is written by the next save."""
        self.require_writable()
        before = self.shared.value
        if value == before:
            return
        self.assign_id()
        self.shared.set(value)
        try:
            self._accept(actor)
        except Exception:
            self.shared.set(before)
            raise
        finally:
            self._note_edit()
        self.edit_count += 1

    def replace(self, actor: Actor, content: bytes) -> None:
        """Write the file at once and update the document, dropping any unsaved edits."""
        self.require_writable()
        self.assign_id()
        stored = self.shared.decode(self._owner.with_id(self.place, content))
        self.history.mark(edited=True, by_hand=self.history.by_hand or actor.kind == "person")
        writing = self.place.prepare(
            self.base.content, stored.content, self._owner.library.includes
        )
        if writing.content != self.base.content:
            writing.carry_out()
        self.base = stored.read_back_as(writing.content)
        self.shared.set(stored.value)
        self.commit()
        self._rebase(writing.place, saved=True)

    def require_writable(self) -> None:
        """Refuse unless an edit made now can reach the file."""
        self.require_readable()
        files.require_writable(self.place.path)

    def require_readable(self) -> None:
        if self.ended or self.state == "missing":
            raise Refusal("not_found", f'"{self.place.id}" is gone from the disk')
        if self.state == "unreadable":
            raise Refusal("unreadable", self.message)

    def assign_id(self) -> None:
        """Write an id into a fence that has none, since its number in the page can change."""
        if not self.place.numbered:
            return
        named = self.shared.decode(self._owner.with_id(self.place, self.base.content))
        writing = self.place.prepare(self.base.content, named.content)
        writing.carry_out()
        unnamed, self.base = self.base, self.shared.decode(writing.content)
        self._rebase(writing.place, saved=False)
        # The text changes only if it has an id that cannot be used, such as another fence's.
        merged, collided = self.shared.merge(unnamed.value, self.shared.value, self.base.value)
        if not collided:
            self.shared.set(merged)
        self.commit()

    def _note_edit(self) -> None:
        self.edited_at = time.monotonic()
        if self.unsaved_since is None:
            self.unsaved_since = self.edited_at
        if self.state == "saved":
            self._set_state("saving")

    def _accept(self, actor: Actor) -> None:
        self.assign_id()
        self.history.mark(edited=True, by_hand=self.history.by_hand or actor.kind == "person")
        self._owner.edited(self.place, actor)
        self.commit()

    def commit(self) -> None:
        if pending := self._uncommitted:
            update = pending[0] if len(pending) == 1 else merge_updates(*pending)
            self.history.append(update)
            pending.clear()
            if self.listener:
                self.listener.on_update(update)

    def refresh(self) -> None:
        """Merge a change on disk, if there is one."""
        if self.ended:
            return
        branch = self._owner.branch.current()  # first, since git changes it after the files
        if self._stamp is None or self._stamp != self.place.stamp():
            self._attempt(self._read_file)
        elif branch != self.history.branch:
            self._attempt(lambda: self.history.note_branch(branch))

    def _stager(self) -> Callable[[], StagedFile[Value] | None]:
        """Return a function that encodes and stages the file, and may run on any thread."""
        place, base, value = self.place, self.base, self.shared.value
        if place.fence or self.state != "saving" or not self.committed or value == base.value:
            return lambda: None
        encode = self.shared.encoder(base, value)

        def stage() -> StagedFile[Value] | None:
            with suppress(Refusal), refusing():  # `save` then meets the same fault, and reports it
                stored = encode()
                return StagedFile(place, base, stored, files.stage(place.path, stored.content))
            return None

        return stage

    async def save_in_thread(self) -> bool:
        """Like `save`, but the file is encoded and flushed to disk in a thread."""

        async def stage_and_save() -> bool:
            async with self._saving:
                return self.save(await asyncio.to_thread(self._stager()))

        # A cancelled caller must not release the lock while the thread still stages the file.
        return await asyncio.shield(stage_and_save())

    def save(self, staged: StagedFile[Value] | None = None) -> bool:
        """Write the file, and return whether it now holds the edits that were made before.

        A failure becomes the room's state, and loses nothing.
        """
        self.refresh()
        is_saved = self.unsaved_since is None
        if not is_saved and self._stamp and not self.ended:
            fits = staged and staged.base is self.base and staged.place == self.place
            is_saved = self._attempt(lambda: self._write_file(staged if fits else None))
        if self.state == "missing":  # edits can still arrive, from someone who was offline
            self._attempt(self._keep_as_deleted)
        if staged:
            staged.path.unlink(missing_ok=True)
        if self.unsaved_since is not None:
            self.unsaved_since = self.edited_at = time.monotonic()
        return is_saved

    def _attempt(self, step: Callable[[], None]) -> bool:
        try:
            with refusing():
                step()
        except Refusal as refusal:
            if refusal.code == "revision_conflict":  # the next refresh takes the change in
                self._stamp = None
            else:
                failed = refusal.code == "disk_error"
                self._set_state("disk_error" if failed else "refused", refusal.message)
            return False
        return True

    def _write_file(self, staged: StagedFile[Value] | None) -> None:
        self.assign_id()
        self.commit()
        place = self.place
        if staged or self.shared.value != self.base.value:
            stored = staged.stored if staged else self._encoded()
            writing = place.prepare(self.base.content, stored.content, self._owner.library.includes)
            self.history.note_writing(files.digest(writing.content))
            writing.carry_out(staged.path if staged else None)
            self.base, place = stored.read_back_as(writing.content), writing.place
        self._rebase(place, saved=self.shared.value == self.base.value)

    def _rebase(self, place: Place, *, saved: bool) -> None:
        before, self.place = self.place, place
        with self._owner.store.transaction():
            if place != before:
                self.history.rename(place.id)
            if self.history.is_long and self.committed:
                self.history.compact(self.shared.doc.get_update())
            self.history.rebase(self.base.content, saved=saved)
        if saved:
            self.unsaved_since = None
        self._owner.written(before, place)
        self._set_state("saved" if self.unsaved_since is None else "saving")

    def _read_file(self) -> None:
        stamp, self._stamp = self.place.stamp(), None
        try:
            with refusing():
                content = self.place.read()
                theirs = None if content == self.base.content else self.shared.decode(content)
        except Refusal as refusal:
            self._handle_read_failure(refusal)
            return
        if theirs and self.place.numbered:  # the number may now belong to another diagram
            self.end()
            return
        if theirs and self._is_unrelated(theirs):
            self._keep_edits()
            self.end()
            return
        self._owner.tracker.check(self.place.id)
        if self.ended:
            return
        if theirs:
            self._merge_from_disk(theirs)
        elif self.state in ("missing", "unreadable"):
            self._set_state("saved" if self.unsaved_since is None else "saving")
        self._stamp = stamp
        self.history.note_branch(self._owner.branch.current())

    def _is_unrelated(self, theirs: Stored[Value]) -> bool:
        """Whether the file is another branch's or another drawing, which no edit may land on."""
        if files.digest(theirs.content) == self.history.writing:
            return False
        if self.state == "missing" and not is_edit_of(
            self.place, self.base.content, theirs.content
        ):
            return True
        self._owner.branch.wait_for_git()
        return self.history.branch not in (None, self._owner.branch.current())

    def _keep_edits(self) -> None:
        if self.history.edited:
            self._owner.keep_version(self.place, self.content(), "disk", "Before a change on disk")
            self.history.mark(edited=False, by_hand=True)

    def _handle_read_failure(self, refusal: Refusal) -> None:
        if self.place.numbered:
            self.end()
        elif refusal.code != "missing":
            cause = f"{self.place.file} cannot be read, and is left as it is: {refusal.message}"
            self._set_state("unreadable", cause)
        elif not self._follow_move() and self.state != "missing":
            self._keep_as_deleted()
            self._set_state("missing", refusal.message)

    def _follow_move(self) -> bool:
        owner, before = self._owner, self.place
        if owner.library.get(before.id):  # the library has not seen the removal yet
            owner.library.scan()
        revision = Content.of(before.format, self.base.content).revision
        if place := owner.tracker.destination(before, revision, self.history.used):
            self.history.rename(place.id)
            self.place = place
            owner.moved_on_disk(before, place)
            self._set_state("saved" if self.unsaved_since is None else "saving")
            self._read_file()
        return place is not None

    def _keep_as_deleted(self) -> None:
        if self.history.edited:
            self._owner.keep_version(self.place, self.content(), "deleted", "Gone from the disk")
            self.history.mark(edited=False, by_hand=True)

    def _merge_from_disk(self, theirs: Stored[Value]) -> None:
        if files.digest(theirs.content) != self.history.writing:
            merged, collided = self.shared.merge(self.base.value, self.shared.value, theirs.value)
            if collided:
                keep = self._owner.keep_version
                self.collision = {
                    "at": time.time(),
                    "ours": keep(self.place, self.content(), "collision", "Unsaved work"),
                    "theirs": keep(self.place, theirs.content, "collision", DISK.name),
                }
            elif self.history.edited and merged != self.shared.value:
                self._owner.keep_version(
                    self.place, self.content(), "disk", "Before a change on disk"
                )
            self.shared.set(merged)
            self.commit()
            still_ours = merged != theirs.value or theirs.value == self.base.value
            self.history.mark(edited=self.history.edited and still_ours, by_hand=True)
        self.base = theirs
        saved = self.shared.value == theirs.value
        if not saved:
            self._note_edit()
        self._rebase(self.place, saved=saved)

    def _set_state(self, state: State, message: str = "") -> None:
        self.state, self.message = state, message
        if self.listener:
            self.listener.on_status()

    def move(self, place: Place) -> None:
        """Follow a file that the workspace has renamed."""
        self._rebase(place, saved=self.unsaved_since is None)

    def end(self) -> None:
        """End this history for good."""
        self.close()
        self.history.end()

    def close(self) -> None:
        if self.state == "missing" and not self.ended:
            self._attempt(self._keep_as_deleted)
        self.unload()

    def unload(self) -> None:
        """Free the document without writing anything."""
        if self.ended:
            return
        self.ended = True
        # An observer would keep the document alive.
        self.shared.doc.unobserve(self._subscription)
        self.shared.close()
        if self.listener:
            self.listener.on_end()


def _collector(updates: list[bytes]) -> Callable[[Any], None]:
    return lambda event: updates.append(event.update)
