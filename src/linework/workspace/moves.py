"""Telling that a drawing which has gone from its place was moved, as by `git mv`."""

from __future__ import annotations

import posixpath

from linework.workspace.library import Library
from linework.workspace.places import Place
from linework.workspace.storage.history import History
from linework.workspace.storage.store import Store
from linework.workspace.storage.versions import Content


def moved_to(library: Library, store: Store, old: Place, history: History) -> Place | None:
    """The one place that has come to hold just what `old` held, and has no history of its own."""

    def is_new(place: Place) -> bool:
        if place.numbered or History.find(store, place) or not (stamp := place.stamp()):
            return False
        # A file's times tell of its own move, but not of its folder's.
        is_namesake = posixpath.basename(place.file) == posixpath.basename(old.file)
        with_folder = is_namesake and not (old.docs / old.file).parent.exists()
        return with_folder or stamp.changed / 1e9 >= history.used

    revision = Content.of(old.format, history.base()).revision
    alike = (x.place for x in library if (x.revision, x.place.format) == (revision, old.format))
    found = [*filter(is_new, alike)]
    return found[0] if len(found) == 1 else None
