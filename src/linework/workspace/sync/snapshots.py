"""An immutable snapshot of a shared scene, and the three-way merge of two snapshots."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from linework.workspace.sync.records import Record

_ABSENT: Any = object()


@dataclass(frozen=True, slots=True, eq=False)
class SceneSnapshot:
    records: dict[str, Record]
    """The live elements by id, in paint order."""
    files: dict[str, dict[str, Any]]
    """The pictures that they show: `mimeType`, `created`, and the hash of a `blob`."""
    background: str
    indices: dict[str, str] = field(default_factory=dict)
    """Indices to give to elements that have none yet."""

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, SceneSnapshot)
            and (self.records, self.files) == (other.records, other.files)
            and self.background == other.background
            and list(self.records) == list(other.records)
        )


def shown_files(records: dict[str, Record], files: dict[str, Any]) -> dict[str, Any]:
    if not files:
        return {}
    named = (record.get("fileId") for record in records.values())
    return {key: files[key] for key in named if isinstance(key, str) and key in files}


def merge_snapshots(
    base: SceneSnapshot, ours: SceneSnapshot, theirs: SceneSnapshot
) -> tuple[SceneSnapshot, bool]:
    """Merge field by field, and say whether a field collided. There, `theirs` wins.

    A deletion wins over an edit, as it does between two people.
    """
    collided = False

    def choose(old: Any, mine: Any, other: Any) -> Any:
        nonlocal collided
        if other == old:
            return mine
        collided |= mine not in (old, other)
        return other

    records = {}
    for key in _merged_order(list(base.records), list(ours.records), list(theirs.records)):
        old, mine, other = (snapshot.records.get(key) for snapshot in (base, ours, theirs))
        if old and mine and other and old not in (mine, other):
            fields = {
                name: choose(*(record.get(name, _ABSENT) for record in (old, mine, other)))
                for name in old | mine | other
            }
            records[key] = {name: value for name, value in fields.items() if value is not _ABSENT}
        elif (record := choose(old, mine, other)) and not (old and mine is None):
            records[key] = record
    files = shown_files(records, ours.files | theirs.files)
    background = choose(base.background, ours.background, theirs.background)
    return SceneSnapshot(records, files, background, theirs.indices), collided


def _merged_order(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    """The order of the side that changed it, with the other side's elements after their own."""
    common = set(base) & set(theirs)
    reordered = [x for x in base if x in common] != [x for x in theirs if x in common]
    main, other = (theirs, ours) if reordered else (ours, theirs)
    known = set(main)
    following: dict[str | None, list[str]] = {}
    previous = None
    for key in other:
        if key in known:
            previous = key
        else:
            following.setdefault(previous, []).append(key)
    return following.get(None, []) + [x for key in main for x in (key, *following.get(key, ()))]
