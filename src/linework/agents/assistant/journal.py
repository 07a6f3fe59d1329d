"""What a turn has changed, so that it can be taken back while others' edits stay.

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
from linework.workspace.operations import editing, lifecycle, replacing
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.storage.versions import Content
from linework.workspace.sync.snapshots import SceneSnapshot
from linework.workspace.workspace import Workspace

_WHY = "Before undoing the assistant's turn"


@dataclass(frozen=True, slots=True)
class _State:
    text: str | None
    snapshot: SceneSnapshot | None
    archived: bool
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


@dataclass(frozen=True, slots=True)
class UndoResult:
    kept: int
    """How many of the assistant's items stay, because someone has changed or used them."""
    left: list[str]
    """The drawings in which changes stay, because later work rests on them."""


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
        if last and last.after == change.before and not (last.moves or change.moves):
            last.after = change.after  # nobody came between
        elif change.moves or change.before != change.after:
            self._changes.append(change)

    def follow(self, old: str, new: str) -> None:
        for change in self._changes:
            if change.drawing == old:
                change.drawing = new

    def undo(self, person: Actor) -> UndoResult:
        """A version of each drawing is kept first, so this too can be taken back."""
        kept: set[tuple[str, str]] = set()
        left: list[str] = []
        begun: set[str] = set()
        while self._changes:
            change = self._changes[-1]
            try:
                with refusing():
                    now = self._read(change.drawing)
                    if change.drawing not in begun:
                        replacing.checkpoint(self._workspace, person, now.item, _WHY, "replaced")
                        self._workspace.activity.record(person, "undo_turn", change.drawing)
                    kept |= {(change.drawing, x) for x in self._undo_change(change, now, person)}
                    begun.add(change.drawing)
            except Refusal as refusal:
                if refusal.code == "disk_error":  # what is left can be undone once it is mended
                    raise
                left.append(change.drawing)
            self._changes = [x for x in self._changes[:-1] if x.drawing not in left]
        return UndoResult(len(kept), left)

    def _undo_change(self, change: _JournalEntry, now: _State, person: Actor) -> list[str]:
        """Gives the items that stay. Refuses if the whole change must."""
        workspace, before, after, item = self._workspace, change.before, change.after, now.item
        if before is None and now == after:
            lifecycle.delete(workspace, person, item)
            return []
        if before is None:
            if after.snapshot is None or after.text is not None:
                raise _conflict()
            before = replace(after, snapshot=SceneSnapshot({}, {}, after.snapshot.background))
        if change.moves:
            if before.content.format != after.content.format:
                raise _conflict()
            lifecycle.rename(workspace, person, item, before.item.id)
            return []
        if before.archived != after.archived:
            lifecycle.set_archived(workspace, item, before.archived)
        if (before.text, before.snapshot) == (after.text, after.snapshot):
            return []
        if len({state.snapshot is None for state in (before, after, now)}) > 1:
            # The diagram has gained or lost its hand-edited scene, which is all or nothing.
            if now != after:
                raise _conflict()
            replacing.replace(workspace, person, item.id, before.content, _WHY)
            return []
        editing.editable(workspace, item.id)
        if before.text is not None and after.text is not None and before.text != after.text:
            self._undo_text(before.text, after.text, item, person)
        if not (
            before.snapshot
            and after.snapshot
            and now.snapshot
            and (room := workspace.scene_room(item))
        ):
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
        return _State(text, snapshot, workspace.is_archived(item.id), item, content)


def _conflict() -> Refusal:
    return Refusal("revision_conflict", "later work rests on this change")


def _under_id(before: _State, after: _State) -> _State:
    """A fence is given an id by its first edit, and keeps it when that edit is undone."""
    place = after.item.place
    if not before.item.place.numbered or place.numbered:
        return before
    text = before.text and place.language.write_key(before.text, "id", place.fence)
    return replace(before, text=text, item=after.item)
