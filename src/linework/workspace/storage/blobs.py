"""Pictures, as data URLs named by their hash. They are too large to travel in a Yjs update."""

from __future__ import annotations

import time

from linework.workspace.storage.files import digest
from linework.workspace.storage.store import Store


class Blobs:
    def __init__(self, store: Store) -> None:
        self._store = store

    def put(self, url: str) -> str:
        key = digest(url.encode())
        if key not in self:
            self._store.insert("blobs", hash=key, used=time.time(), content=url)
        return key

    def upload(self, url: str) -> str:
        """A picture from a browser, which may be offline for long before any room refers to it."""
        key = self.put(url)
        self._store.run("UPDATE blobs SET used = ? WHERE hash = ?", time.time(), key)
        return key

    def get(self, key: str) -> str | None:
        row = self._store.one("SELECT content FROM blobs WHERE hash = ?", key)
        return row["content"] if row else None

    def __contains__(self, key: str) -> bool:
        return self._store.one("SELECT 1 FROM blobs WHERE hash = ?", key) is not None
