"""The state that all of the server's requests share."""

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
        """The peers that receive the project's events."""
        self.calls: deque[dict[str, Any]] = deque(maxlen=200)
        self.conversations: dict[str, Conversation] = {}
        """Each login's conversation with the assistant."""
        self.tickets = Tickets()
        self.photos = PhotoImports(workspace)
        self._render_thread = ThreadPoolExecutor(1, "linework-pictures")
        workspace.events.listeners.append(self._relay)

    @staticmethod
    def of(connection: HTTPConnection) -> Context:
        context: Context = connection.state.context
        return context

    def identify(self, connection: HTTPConnection) -> Actor | None:
        return self.access.identify(self.workspace, connection)

    async def render(self, work: Callable[[], _T]) -> _T:
        """Run `work` on the render thread. Of the workspace, it may use only `pictures`."""
        return await asyncio.get_running_loop().run_in_executor(self._render_thread, work)

    def recheck_logins(self) -> None:
        """Close the sockets whose login has ended or changed role, and update the others' names."""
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
            self.recheck_logins()
        if self.listeners:
            role: Role = "editor" if event["type"] == "call" else "viewer"
            broadcast((x for x in self.listeners if x.actor.has(role)), json.dumps(event))

    def close(self) -> None:
        self._render_thread.shutdown(cancel_futures=True)
