"""What has just happened, for whoever listens."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

Event = dict[str, Any]
Listener = Callable[[Event], None]


class Events:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []

    def emit(self, kind: str, **fields: Any) -> None:
        for listener in tuple(self.listeners):
            listener({"type": kind, **fields})
