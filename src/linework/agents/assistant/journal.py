"""Record what a turn changes, so that it can be undone while other people's edits stay.

A tool runs with nothing in between, so the difference across one call is the assistant's alone.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from linework.agents.assistant.reverting import revert
from linework.languages import EXCALIDRAW
from linework.text import font_set
from linework.tools.registry import Result
from linework.workspace.actors import Actor
from linework.workspace.library import LibraryEntry
from linework.workspace.operations import editing, lifecycle, renaming, replacing
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.storage.versions import Content
from linework.workspace.sync.snapshots import SceneSnapshot
from linework.workspace.workspace import Workspace

_WHY = "Before undoing the assistant's turn"


@dataclass(frozen=True, slots=True)
class _State:
    format: str
    text: str | None
    snapshot: SceneSnapshot | None
    archived: bool = field(compare=False)
    item: LibraryEntry = field(compare=False)
    content: Content = field(compare=False)


@dataclass(slots=True)
class _JournalEntry:
    drawing: str
    """Its id now, whatever it was called then."""
    before: _State | None
    after: _State

    @property
    def moves(self) -> bool:
        return self.before is not None and self.before.item.id != self.after.item.id

    @property
    def sets_status(self) -> bool:
        return self.before is not None and self.before.archived != self.after.archived


@dataclass(frozen=True, slots=True)
class NotUndone:
    """A drawing in which the turn's changes stay, and the refusal that says why."""

    drawing: str
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class UndoResult:
    kept: int
    """How many of the assistant's items stay, because someone has changed or used them."""
    left: list[NotUndone]


class Journal:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._changes: list[_JournalEntry] = []

    @property
    def drawings(self) -> list[str]:
        return list(dict.fromkeys(change.drawing for change in self._changes))

    def record(self, name: object, call: Callable[[], Result]) -> Result:
        """Make a call that may change the drawing `name`, or create the one in its result."""
        known = {item.id for item in self._workspace.library}
        # Some tools add the suffix themselves.
        completed = {x: self._state(x) for x in known if x.startswith(f"{name}.")}
        before = self._state(name)
        result = call()
        if after := self._state(result.get("drawing")):
            before = before or completed.get(after.item.id)
            if before or after.item.id not in known:
                self._add(_JournalEntry(after.item.id, before and _under_id(before, after), after))
        return result

    def _add(self, change: _JournalEntry) -> None:
        last = next((x for x in reversed(self._changes) if x.drawing == change.drawing), None)
        stands_alone = change.moves or change.sets_status
        if (
            last
            and last.after == change.before
            and not (stands_alone or last.moves or last.sets_status)
        ):
            # Nobody edited it in between. Its status, if that has changed, is another's doing.
            last.after = replace(change.after, archived=last.after.archived)
        elif stands_alone or change.before != change.after:
            self._changes.append(change)

    def follow(self, old: str, new: str) -> None:
        for change in self._changes:
            if change.drawing == old:
                change.drawing = new

    def undo(self, person: Actor) -> UndoResult:
        """A version of each drawing is kept first, so this too can be taken back."""
        kept: set[tuple[str, str]] = set()
        left: list[NotUndone] = []
        to_retry: list[_JournalEntry] = []
        begun: set[str] = set()
        while self._changes:
            change = self._changes[-1]
            try:
                with refusing():
                    if change.drawing not in begun:
                        item = self._workspace.find(change.drawing)
                        replacing.checkpoint(self._workspace, person, item, _WHY, "replaced")
                        self._workspace.activity.record(person, "undo_turn", change.drawing)
                    kept |= {(change.drawing, x) for x in self._undo_change(change, person)}
                    begun.add(change.drawing)
                self._changes.pop()
            except Refusal as refusal:
                left.append(NotUndone(change.drawing, refusal.code, refusal.message))
                if refusal.code != "revision_conflict":  # a full disk, say, or a name that is taken
                    to_retry += [x for x in reversed(self._changes) if x.drawing == change.drawing]
                self._changes = [x for x in self._changes if x.drawing != change.drawing]
        self._changes = to_retry[::-1]
        return UndoResult(len(kept), left)

    def _undo_change(self, change: _JournalEntry, person: Actor) -> list[str]:
        """Gives the items that stay. Refuses if the whole change must."""
        workspace, now = self._workspace, self._read(change.drawing)
        if change.sets_status:
            lifecycle.set_archived(workspace, now.item, not change.after.archived)
            return []
        if not now.archived:
            return self._undo_edit(change, now, person)
        # An archived drawing is read-only, so it is a draft for as long as the undo takes.
        lifecycle.set_archived(workspace, now.item, False)
        try:
            return self._undo_edit(change, now, person)
        finally:
            if item := workspace.look_up(change.drawing):
                lifecycle.set_archived(workspace, item, True)

    def _undo_edit(self, change: _JournalEntry, now: _State, person: Actor) -> list[str]:
        workspace, before, after, item = self._workspace, change.before, change.after, now.item
        if before is None and now == after:
            lifecycle.delete(workspace, person, item)
            return []
        if before is None:
            if after.snapshot is None or after.text is not None:
                raise _conflict()
            before = replace(after, snapshot=SceneSnapshot({}, {}, after.snapshot.background))
        if change.moves and before.format == after.format:
            renaming.rename(workspace, person, item, before.item.id)
            return []
        if before == after:
            return []
        # Edits cannot be merged across a change of language, or the gain or loss of a scene.
        can_merge = len({(x.format, x.snapshot is None) for x in (before, after, now)}) == 1
        # A scene records the hash of its source, so the two go back together where they can.
        has_both = before.text != after.text and before.snapshot is not None
        if now == after and (has_both or not can_merge):
            replacing.replace(workspace, person, item.id, before.content, _WHY)
            return []
        if not can_merge:
            raise _conflict()
        if before.text is not None and after.text is not None and before.text != after.text:
            self._undo_text(before.text, after.text, item, person)
        room = workspace.scene_room(item)
        if not (before.snapshot and after.snapshot and now.snapshot and room):
            return []
        fonts = font_set(workspace.project.options.fonts)
        snapshot, kept = revert(before.snapshot, after.snapshot, now.snapshot, fonts)
        room.edit(person, snapshot)
        return kept

    def _undo_text(self, before: str, after: str, item: LibraryEntry, person: Actor) -> None:
        workspace = self._workspace

        def draws(text: str) -> bool:
            return workspace.pictures.draw(workspace.source(item.place, text.encode())).ok

        now = editing.source_text(workspace, item)
        text, collided = workspace.rooms.open(item.place).shared.merge(after, before, now)
        # Someone's new edge may end on the assistant's node, though no line is in dispute.
        if collided or (now != after and not draws(text) and draws(before)):
            raise _conflict()
        editing.write_source(workspace, person, item, text)

    def _state(self, drawing: object) -> _State | None:
        with suppress(Refusal), refusing():
            return self._read(drawing) if isinstance(drawing, str) else None
        return None

    def _read(self, drawing: str) -> _State:
        workspace = self._workspace
        item = workspace.find(drawing)
        text = None if item.place.language.is_scene else editing.source_text(workspace, item)
        room = workspace.scene_room(item)
        snapshot = room.shared.value if room else None
        # A plain scene is taken back by its snapshot, and its file may be slow to make.
        content = Content(EXCALIDRAW.name) if text is None else workspace.content(item)
        archived = workspace.is_archived(item.id)
        return _State(item.place.format, text, snapshot, archived, item, content)


def _conflict() -> Refusal:
    return Refusal("revision_conflict", "later work rests on this change")


def _under_id(before: _State, after: _State) -> _State:
    """A fence is given an id by its first edit, and keeps it when that edit is undone."""
    place = after.item.place
    if not before.item.place.numbered or place.numbered:
        return before
    text = before.text and before.item.place.language.write_key(before.text, "id", place.fence)
    return replace(before, text=text, item=after.item)
