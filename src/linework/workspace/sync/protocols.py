"""The interfaces through which a room reaches its workspace and its connected clients."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Protocol

from linework.workspace.actors import Actor
from linework.workspace.library import Library
from linework.workspace.places import Place
from linework.workspace.storage.branch import GitBranch
from linework.workspace.storage.store import Store
from linework.workspace.storage.versions import Origin
from linework.workspace.tracking import Tracker


class RoomOwner(Protocol):
    """The workspace that a room belongs to."""

    docs: Path
    store: Store
    library: Library
    branch: GitBranch
    tracker: Tracker

    def keep_version(self, place: Place, content: bytes, origin: Origin, name: str) -> int: ...
    def with_id(self, place: Place, content: bytes) -> bytes: ...
    def written(self, before: Place, after: Place) -> None: ...
    def moved_on_disk(self, before: Place, after: Place) -> None: ...
    def edited(self, place: Place, actor: Actor) -> None: ...


class RoomListener(Protocol):
    """The clients that have a room open."""

    def on_update(self, update: bytes) -> None: ...
    def on_status(self) -> None: ...
    def on_agent(self, actor: Actor, ids: list[str], at: tuple[float, float]) -> None: ...
    def on_end(self) -> None: ...
    def selections(self) -> list[dict[str, Any]]: ...
