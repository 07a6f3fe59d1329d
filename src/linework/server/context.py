"""What lives as long as the server does."""

from __future__ import annotations

import asyncio
import json
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from starlette.requests import HTTPConnection

from linework.agents.assistant.conversation import Conversation
from linework.agents.whiteboard.photo_imports import PhotoImports
from linework.project import configuration
from linework.server.access import Access
from linework.server.peers import LOGIN_ENDED, Peer, broadcast
from linework.server.tickets import Tickets
from linework.workspace.actors import Actor, Role
from linework.workspace.events import Event
from linework.workspace.workspace import Workspace

_T = TypeVar("_T")


class Context:
    def __init__(self, workspace: Workspace, access: Access) -> None:
        self.workspace, self.access = workspace, access
        project = workspace.project
        config = configuration.load(project.config_file) if project.config_file else {}
        self.site_name = str(config.get("site_name") or project.root.name)
        self.peers: set[Peer] = set()
        """Every open WebSocket."""
        self.listeners: set[Peer] = set()
        """Those of them that want events."""
        self.calls: deque[dict[str, Any]] = deque(maxlen=200)
        self.conversations: dict[str, Conversation] = {}
        """With the assistant, by login."""
        self.tickets = Tickets()
        self.photos = PhotoImports(workspace)
        self._painter = ThreadPoolExecutor(1, "linework-pictures")
        workspace.events.listeners.append(self._relay)

    @staticmethod
    def of(connection: HTTPConnection) -> Context:
        context: Context = connection.state.context
        return context

    def identify(self, connection: HTTPConnection) -> Actor | None:
        return self.access.identify(self.workspace, connection)

    async def paint(self, work: Callable[[], _T]) -> _T:
        """Draw beside the event loop, so that edits flow on. `work` may only use `pictures`."""
        return await asyncio.get_running_loop().run_in_executor(self._painter, work)

    def review_logins(self) -> None:
        """Apply to open sockets whatever has happened to their logins."""
        for peer in list(self.peers):
            actor = self.identify(peer.socket)
            if actor is None or actor.role != peer.actor.role:
                peer.close(LOGIN_ENDED)
            else:
                peer.actor = actor

    def _relay(self, event: Event) -> None:
        if event["type"] == "call":
            self.calls.append(event["call"])
        elif event["type"] == "people":
            self.review_logins()
        if self.listeners:
            role: Role = "editor" if event["type"] == "call" else "viewer"
            broadcast((x for x in self.listeners if x.actor.has(role)), json.dumps(event))

    def close(self) -> None:
        self._painter.shutdown(cancel_futures=True)
