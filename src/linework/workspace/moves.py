"""Recognising a drawing after a change on disk: moved to another path, or edited."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable

from linework.diagnostics import DiagramError
from linework.scene import read_scene
from linework.workspace.library import Library
from linework.workspace.places import Place
from linework.workspace.storage.file_ids import file_id


def moved_to(
    library: Library,
    old: Place,
    revision: str,
    seen: float,
    old_file_id: str | None,
    is_taken: Callable[[Place], bool],
) -> Place | None:
    """Where a drawing has gone that was at `old`, with this revision, at the time `seen`.

    That is the same file under another name, or else the one new place with the same content.
    """

    def is_same_file(place: Place) -> bool:
        stamp = library.stamp_of(place.file)
        if not (stamp and old_file_id and old_file_id.startswith(f"{stamp.inode}:")):
            return False
        return place.fence == old.fence and file_id(place.path) == old_file_id

    def is_new(place: Place) -> bool:
        stamp = place.stamp()
        # A file's times tell of its own move, but not of its folder's.
        has_same_name = posixpath.basename(place.file) == posixpath.basename(old.file)
        with_folder = has_same_name and not (old.docs / old.file).parent.exists()
        return stamp is not None and (with_folder or stamp.changed / 1e9 >= seen)

    others = [x for x in library if x.place.format == old.format and not x.place.numbered]
    if old_file_id is None or not (found := [x for x in others if is_same_file(x.place)]):
        found = [x for x in others if x.revision == revision and is_new(x.place)]
    free = [x.place for x in found if not is_taken(x.place)]
    return free[0] if len(free) == 1 else None


def is_edit_of(place: Place, old: bytes, new: bytes) -> bool:
    """Whether `new` keeps at least half of what `old` said, much as git recognises a rename."""
    if old == new:
        return True
    try:
        before, after = (_elements(x) if place.language.is_scene else _lines(x) for x in (old, new))
    except DiagramError:
        return False
    return bool(before) and 2 * sum(map(len, before & after)) >= sum(map(len, before))


def have_nothing_in_common(place: Place, old: bytes, new: bytes) -> bool:
    """Whether two scenes share no element, or two sources no word other than their keys."""

    def names(content: bytes) -> set[str]:
        if place.language.is_scene:
            return {element["id"] for element in read_scene(content).elements}
        return set(re.findall(r"\w+\b(?!:)", "\n".join(_lines(content))))

    try:
        before, after = names(old), names(new)
    except DiagramError:
        return False
    return bool(before) and before.isdisjoint(after)


def _elements(content: bytes) -> set[str]:
    return {f"{x['id']} {x.get('text', '')}" for x in read_scene(content).elements}


def _lines(content: bytes) -> set[str]:
    """Without what unrelated sources share: a header, an id, and lines that only open a block."""
    lines = [x for line in content.decode("utf-8", "replace").splitlines() if (x := line.strip())]
    lines = [x for x in lines if not x.lstrip("% ").startswith("id:")]
    return {x for x in lines[1:] or lines if len(x) > 2 and not x.endswith((":", "{", "["))}
