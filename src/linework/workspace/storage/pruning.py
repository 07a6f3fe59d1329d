"""Deleting Yjs histories and pictures that have long been unused. Versions keep their own copy."""

from __future__ import annotations

import re
import time

from linework.workspace.places import Place
from linework.workspace.storage.history import History
from linework.workspace.workspace import Workspace

KEPT_SECONDS = 30 * 24 * 3600
"""As long as a login lasts. A tab that returns after that has its edits kept as a version."""

_HASH = re.compile(rb"\x18([0-9a-f]{24})")
"""A picture's hash in an update: its length, then its digits."""


def prune(workspace: Workspace) -> None:
    store, before = workspace.store, time.time() - KEPT_SECONDS
    query = """SELECT * FROM rooms WHERE used < ?
        AND saved_through >= (SELECT max(id) FROM updates WHERE epoch = rooms.epoch)"""
    for row in store.all(query, before):
        if not workspace.rooms.loaded(row["drawing"]):
            history = History(store, row["epoch"])
            if history.edited:  # nothing would keep it any more from a `git checkout`
                place = Place.of(workspace.docs, row["drawing"], row["format"])
                workspace.keep_version(place, history.base(), "disk", "As last edited here")
            history.end()
    for (drawing,) in store.all("SELECT DISTINCT drawing FROM memos"):
        if not workspace.library.get(drawing):
            store.run("DELETE FROM memos WHERE drawing = ?", drawing)
    unused = {row[0] for row in store.all("SELECT hash FROM blobs WHERE used < ?", before)}
    for (update,) in store.run("SELECT content FROM updates") if unused else ():
        unused -= {found.decode() for found in _HASH.findall(update)}
    for key in unused:
        store.run("DELETE FROM blobs WHERE hash = ?", key)
