"""One process writes. The others find it through `.linework/server.json`."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from linework.workspace.storage import files

DEFAULT_PORT = 8765


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    token: str
    """The agent token. A person's login secret is never written down."""


class ProjectLock:
    def __init__(self, root: Path) -> None:
        self.folder = root / ".linework"
        self.database = self.folder / "workspace.sqlite"
        self._card = self.folder / "server.json"
        self._lock = FileLock(self.folder / "lock", thread_local=False)

    def make_folder(self) -> Path:
        """Private, and ignored by git."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if not (ignore := self.folder / ".gitignore").exists():
            ignore.write_text("*\n")
        return self.folder

    def try_acquire(self) -> bool:
        """The system releases it when its holder dies, however that happens."""
        self.make_folder()
        # One step, or a process that is turned away could still read a killed server's address.
        with FileLock(self.folder / "gate"):
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                return False
            self._card.unlink(missing_ok=True)
        return True

    def publish(self, address: Address) -> None:
        card = {"format": 1, "url": address.url, "pid": os.getpid(), "token": address.token}
        files.write(self._card, json.dumps(card).encode(), mode=0o600)

    def server(self) -> Address | None:
        """The server that holds the lock, if it is one and it is listening."""
        try:
            card = json.loads(self._card.read_bytes())
        except FileNotFoundError:
            return None
        return Address(card["url"], card["token"])

    def release(self) -> None:
        self._card.unlink(missing_ok=True)
        self._lock.release()
