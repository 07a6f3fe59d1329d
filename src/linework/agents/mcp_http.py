"""MCP over streamable HTTP.

The server keeps nothing between requests, so a client outlives a restart. A client that names
itself only in its handshake is given that name as its session id, which it sends back each time.
"""

from __future__ import annotations

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from linework.agents.mcp_server import create_server
from linework.tools.calling import run_tool
from linework.tools.registry import Result
from linework.workspace.actors import Actor, display_name
from linework.workspace.workspace import Workspace

_SESSION = "mcp-session-id"


class Exchange(Response):
    """The answer to one request, whose sender has been admitted and whose body has been read."""

    def __init__(
        self, workspace: Workspace, actor: Actor, toolsets: Collection[str], request: bytes
    ) -> None:
        super().__init__()
        self._workspace, self._actor = workspace, actor
        self._toolsets, self._request = toolsets, request

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        unread = [{"type": "http.request", "body": self._request}]
        greeted = "" if _SESSION in headers else _name_in_handshake(self._request)

        async def perform(client: str, name: str, arguments: dict[str, Any]) -> Result:
            chosen = unquote(headers.get("x-linework-agent", ""))
            agent = chosen or client or unquote(headers.get(_SESSION, ""))
            actor = self._actor.as_agent(agent, "mcp")
            return await run_tool(self._workspace, actor, name, arguments)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_session(message: Message) -> None:
            if greeted and message["type"] == "http.response.start":
                MutableHeaders(scope=message)[_SESSION] = quote(greeted)
            await send(message)

        manager = StreamableHTTPSessionManager(
            create_server(perform, self._toolsets),
            json_response=True,
            stateless=True,
            max_request_body_size=len(self._request) + 1,  # the route has set the limit
        )
        async with manager.run():
            await manager.handle_request(scope, receive_again, send_with_session)


def _name_in_handshake(request: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        client = json.loads(request)["params"]["clientInfo"]
        return display_name(client.get("title") or client["name"])
    return ""  # another message, or a wrong one, which the SDK answers
