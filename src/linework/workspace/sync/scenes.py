"""Holds a scene as Yjs maps, and undoes updates that would make it invalid.

`elements` maps each id to a map of its record's fields, its `index` and `isDeleted`. Deleting only
sets that flag, which no edit touches: so delete wins over a concurrent edit, and undoing the delete
brings back the edited element. `files` and `settings` hold plain values.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pycrdt import Doc, Map

from linework.workspace.storage.blobs import Blobs
from linework.workspace.sync import scene_files
from linework.workspace.sync.ordering import is_index, rising
from linework.workspace.sync.records import (
    GEOMETRY_FIELDS,
    Record,
    changed_strings,
    is_plain,
    is_valid,
    split_size,
)
from linework.workspace.sync.scene_files import SceneFile
from linework.workspace.sync.shared import Stored
from linework.workspace.sync.snapshots import SceneSnapshot, merge_snapshots, shown_files

_BACKGROUND = "viewBackgroundColor"
_ABSENT: Any = object()


class SharedScene:
    """Keeps a copy of the document in plain dicts, since reading a whole one back is slow."""

    def __init__(self, blobs: Blobs) -> None:
        self.doc: Doc[Any] = Doc()
        self._blobs = blobs
        self._elements: Map[Any] = self.doc.get("elements", type=Map)
        self._files: Map[Any] = self.doc.get("files", type=Map)
        self._settings: Map[Any] = self.doc.get("settings", type=Map)
        self._records: dict[str, Record] = {}
        self._indices: dict[str, str] = {}
        self._deleted: set[str] = set()
        self._snapshot: SceneSnapshot | None = None
        self._touched: dict[str, dict[str, Any] | None] = {}
        """The fields that updates have set, by element; `None` if they set the whole element."""
        self._subscription = self._elements.observe_deep(self._note_changes)

    def _note_changes(self, events: list[Any]) -> None:
        for event in events:
            if len(event.path) != 1 or not hasattr(event, "keys"):
                self._touched |= dict.fromkeys(event.path[:1] or event.keys)
            elif (fields := self._touched.setdefault(event.path[0], {})) is not None:
                fields |= {name: x.get("newValue", _ABSENT) for name, x in event.keys.items()}

    @property
    def value(self) -> SceneSnapshot:
        if self._snapshot is None:
            order = sorted((x, key) for key, x in self._indices.items() if key not in self._deleted)
            records = {key: self._records[key] for _, key in order}
            files = shown_files(records, dict(self._files.items()))
            files = {key: file for key, file in files.items() if self._is_file(file)}
            background = self._settings.get(_BACKGROUND)
            background = background if isinstance(background, str) and background else "#ffffff"
            self._snapshot = SceneSnapshot(records, files, background, dict(self._indices))
        return self._snapshot

    def _is_file(self, file: Any) -> bool:
        return isinstance(file, dict) and is_plain(file) and str(file.get("blob")) in self._blobs

    def set(self, value: SceneSnapshot) -> None:
        now = self.value
        indices = [self._indices.get(key) or value.indices.get(key) for key in value.records]
        if list(value.records) != list(now.records):
            indices = list(rising(indices))
        with self._unobserved(), self.doc.transaction():
            for key in now.records.keys() - value.records.keys():
                self._elements[key]["isDeleted"] = True
                self._deleted.add(key)
            for (key, record), index in zip(value.records.items(), indices, strict=True):
                if record is not now.records.get(key) or index != self._indices[key]:
                    self._put(key, record, str(index))
            for key, file in value.files.items():
                if file != now.files.get(key):
                    self._files[key] = file
            if self._settings.get(_BACKGROUND) != value.background:
                self._settings[_BACKGROUND] = value.background
        self._touched.clear()
        self._snapshot = None

    @contextmanager
    def _unobserved(self) -> Iterator[None]:
        """Reporting a change costs as much as making it, and our own need no report."""
        self._elements.unobserve(self._subscription)
        try:
            yield
        finally:
            self._subscription = self._elements.observe_deep(self._note_changes)

    def _put(self, key: str, record: Record, index: str) -> None:
        held = self._records.get(key)
        is_in_place = index == self._indices.get(key) and key not in self._deleted
        if held is None:
            self._elements[key] = Map(record | {"index": index, "isDeleted": False})
        elif is_in_place and (strings := changed_strings(held, record)):
            shared = self._elements[key]
            for name, string in strings.items():
                if string != held[name]:
                    shared[name] = string
        elif (old := self._fields(key)) != (
            fields := record | {"index": index, "isDeleted": False}
        ):
            shared = self._elements[key]
            for name in old.keys() - fields.keys():
                del shared[name]
            shared.update({name: x for name, x in fields.items() if old.get(name, _ABSENT) != x})
        self._records[key], self._indices[key] = record, index
        self._deleted.discard(key)

    def _fields(self, key: str) -> dict[str, Any]:
        return self._records[key] | {"index": self._indices[key], "isDeleted": key in self._deleted}

    def settle(self, trusted: bool = False) -> None:
        """Copy the updates' changes and revert invalid ones. Stored updates are `trusted`."""
        touched, self._touched = self._touched, {}
        with self.doc.transaction():
            for key, changes in touched.items():
                self._settle_element(key, changes, trusted)
        self._touched.clear()
        self._snapshot = None

    def _settle_element(self, key: str, changes: dict[str, Any] | None, trusted: bool) -> None:
        fields = self._fields(key) if key in self._records else {}
        if changes is None or not fields:
            shared = self._elements.get(key, _ABSENT)
            if shared is _ABSENT:  # undoing an element's creation removes it
                self._forget(key)
                return
            held = dict(shared.items()) if isinstance(shared, Map) else {}
            if not (key and key.isprintable() and _is_complete(held, trusted or bool(fields))):
                self._revert_element(key, fields)
                return
            changes = dict.fromkeys(fields, _ABSENT) | held
        for name, value in changes.items():
            old = fields.get(name, _ABSENT)
            if trusted or value == old or _is_allowed(name, value):
                fields[name] = value
            elif old is _ABSENT:
                del self._elements[key][name]
            else:
                self._elements[key][name] = old
        self._indices[key] = fields.pop("index")
        (self._deleted.add if fields.pop("isDeleted", None) is True else self._deleted.discard)(key)
        self._records[key] = {name: x for name, x in fields.items() if x is not _ABSENT}

    def _revert_element(self, key: str, fields: dict[str, Any]) -> None:
        if fields:
            self._elements[key] = Map(fields)
        else:
            del self._elements[key]

    def _forget(self, key: str) -> None:
        self._records.pop(key, None)
        self._indices.pop(key, None)
        self._deleted.discard(key)

    def migrate(self) -> None:
        """Histories of Linework 0.1 hold a shape's position and size in one field."""
        with self.doc.transaction():
            for key, old in self._records.items():
                if (new := split_size(old)) is not old:
                    self._elements[key].update({name: new[name] for name in GEOMETRY_FIELDS})
                    self._records[key] = new
        self._touched.clear()
        self._snapshot = None

    def decode(self, content: bytes) -> SceneFile:
        return scene_files.read_file(content, self._blobs)

    def encoder(self, base: Stored[SceneSnapshot], value: SceneSnapshot) -> Callable[[], SceneFile]:
        assert isinstance(base, SceneFile)
        return scene_files.file_writer(base, value, self._blobs)

    def merge(
        self, base: SceneSnapshot, ours: SceneSnapshot, theirs: SceneSnapshot
    ) -> tuple[SceneSnapshot, bool]:
        return merge_snapshots(base, ours, theirs)

    def close(self) -> None:
        self._elements.unobserve(self._subscription)


_REQUIRED = ("type", "geometry", "index")


def _is_complete(fields: dict[str, Any], present_is_enough: bool) -> bool:
    if present_is_enough:
        return all(name in fields for name in _REQUIRED)
    return all(_is_allowed(name, fields.get(name, _ABSENT)) for name in _REQUIRED)


def _is_allowed(name: str, value: Any) -> bool:
    if value is _ABSENT:
        return name not in _REQUIRED
    return is_index(value) if name == "index" else is_valid(name, value)
