"""Calling tools from a command: through the server if one runs, or else in this process."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlsplit

from linework.project.project import Project
from linework.workspace.actors import AGENT, Actor
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.storage.lock import Address, ProjectLock
from linework.workspace.storage.people import KEY_HEADER, People, split_secret
from linework.workspace.storage.store import Store

if TYPE_CHECKING:
    from linework.workspace.workspace import Workspace

_WAIT_SECONDS = 60.0


def _acquire_or_find(lock: ProjectLock) -> Address | None:
    """Take the lock, or else give the server that holds it. Waits for another command to end."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while not lock.try_acquire():
        if address := lock.server():
            return address
        if time.monotonic() > deadline:
            raise Refusal("unavailable", f"another process has held {lock.folder} for a minute")
        time.sleep(0.05)
    return None


@contextmanager
def server_or_workspace(
    project: Project, lock: ProjectLock | None = None
) -> Iterator[Workspace | Address]:
    """The project's running server, or else its workspace for as long as the block lasts."""
    lock = lock or ProjectLock(project.root)
    with refusing():
        if address := _acquire_or_find(lock):
            yield address
            return
        from linework.workspace.workspace import Workspace  # forwarding needs none of its imports

        try:
            workspace = Workspace(project, lock)
            try:
                yield workspace
            finally:
                workspace.close()
        finally:
            lock.release()


class Caller:
    """An agent's calls, all from one thread. The lock is held only during each of them.

    Opening a large project or drawing takes a second, so the workspace is kept for the next call,
    which uses it unless another process has written to its database.
    """

    def __init__(self, project: Project, via: str) -> None:
        self._project, self._via, self._lock = project, via, ProjectLock(project.root)
        self._workspace: Workspace | None = None
        self._left_at: object = None

    def call(self, name: str, arguments: Any, agent: str) -> dict[str, Any]:
        """Raises `Refusal`."""
        with refusing():
            if server := _acquire_or_find(self._lock):
                self.close()
                headers = {
                    "Authorization": f"Bearer {server.token}",
                    "X-Linework-Agent": quote(agent),
                    "X-Linework-Via": self._via,
                }
                path = f"/api/tools/{quote(name, safe='')}"
                return _request(server, "POST", path, headers, arguments)
            try:
                return self._call_here(name, arguments, AGENT.as_agent(agent, self._via))
            finally:
                self._lock.release()

    def _call_here(self, name: str, arguments: Any, actor: Actor) -> dict[str, Any]:
        from linework.tools.calling import call_tool
        from linework.workspace.workspace import Workspace

        if self._workspace and self._workspace.store.stamp() == self._left_at:
            self._workspace.rooms.close_idle()
            self._workspace.refresh()
        else:
            self.close()
            self._workspace = Workspace(self._project, self._lock)
        rooms, self._left_at = self._workspace.rooms, self._workspace.store.stamp()
        try:
            return call_tool(self._workspace, actor, name, arguments)
        finally:
            for room in rooms:
                room.save()

    def close(self) -> None:
        if self._workspace:
            self._workspace.abandon()
        self._workspace = None


@dataclass(frozen=True, slots=True)
class TerminalApprover:
    """Lists and decides agents' requests for the person at a terminal, locking only briefly."""

    project: Project
    name: str

    def waiting(self) -> list[dict[str, Any]]:
        with server_or_workspace(self.project) as found:
            if isinstance(found, Address):
                return list(self._ask(found, "GET", "/api/approvals")["requests"])
            from linework.tools.calling import waiting

            return [each.to_json() for each in waiting(found)]

    def decide(self, key: str, approve: bool) -> None:
        with server_or_workspace(self.project) as found:
            if isinstance(found, Address):
                self._ask(found, "POST", f"/api/approvals/{key}", {"approve": approve})
            else:
                from linework.tools.calling import decide

                decide(found, Actor("terminal", "person", self.name, "owner", "cli"), key, approve)

    def _ask(self, server: Address, method: str, path: str, body: Any = None) -> dict[str, Any]:
        """Send a request as an owner, with a temporary login that is written into the database."""
        with closing(Store(ProjectLock(self.project.root).database)) as store:
            people = People(store)
            invitation, link = people.invite("owner", "linework approve", 600)
            try:
                cookie, key = split_secret(people.log_in(link, name=self.name) or "")
                headers = {"Cookie": f"{people.cookie}={cookie}", KEY_HEADER: key}
                return _request(server, method, path, headers, body)
            finally:
                people.revoke(invitation)


def _request(
    address: Address, method: str, path: str, headers: Mapping[str, str], body: Any = None
) -> dict[str, Any]:
    """Send a request. It uses no proxy from the environment, which must never see a token."""
    connection = HTTPConnection(urlsplit(address.url).netloc, timeout=300)
    try:
        connection.request(
            method, path, None if method == "GET" else json.dumps(body), dict(headers)
        )
        response = connection.getresponse()
        answer: dict[str, Any] = json.load(response)
    except (OSError, HTTPException, ValueError) as error:
        message = f"the edit server at {address.url} did not answer ({error}); try again"
        raise Refusal("unavailable", message) from None
    finally:
        connection.close()
    if response.status != 200:
        raise Refusal(**answer["error"])
    return answer
