"""Pictures, as data URLs named by their hash. They are too large to travel in a Yjs update."""

from __future__ import annotations

from linework.workspace.files import digest
from linework.workspace.store import Store


class Blobs:
    def __init__(self, store: Store) -> None:
        self._store = store

    def put(self, url: str) -> str:
        key = digest(url.encode())
        if key not in self:
            self._store.insert("blobs", hash=key, content=url)
        return key

    def get(self, key: str) -> str | None:
        row = self._store.one("SELECT content FROM blobs WHERE hash = ?", key)
        return row["content"] if row else None

    def __contains__(self, key: str) -> bool:
        return self._store.one("SELECT 1 FROM blobs WHERE hash = ?", key) is not None
