"""Authenticates requests, and refuses those with a foreign Host or Origin."""

from __future__ import annotations

import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from linework.workspace.actors import AGENT, Actor, Role, display_name
from linework.workspace.refusals import Refusal
from linework.workspace.storage.people import KEY_HEADER, join_secret
from linework.workspace.workspace import Workspace

_HEADERS = {
    # Whatever is not the workbench or a share is data, even if someone opens it in a tab.
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class Proxy:
    """A reverse proxy that signs people in, and that the owner has said to trust."""

    networks: tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...]
    header: str
    role: Role = "guest"
    """The role of people whom the proxy signs in and nobody has invited."""

    def identity(self, connection: HTTPConnection) -> str | None:
        names = connection.headers.getlist(self.header)
        # With two headers, one may be the client's own, which the proxy failed to replace.
        if len(names) != 1 or connection.client is None:
            return None
        address = ipaddress.ip_address(connection.client.host)
        if not any(address in network for network in self.networks):
            return None
        return names[0].encode("latin-1").decode(errors="replace").strip() or None


@dataclass(frozen=True, slots=True)
class Access:
    token: str
    """The agent token."""
    url: str
    """Where people reach the server."""
    host: str = "127.0.0.1"
    """The address that the server listens on."""
    proxy: Proxy | None = None

    def knows(self, host: str) -> bool:
        """Whether a Host header is ours. A page can rebind a name to us, but not an address."""
        try:
            name = urlsplit(f"//{host}").hostname
            if name in ("localhost", self.host.lower(), urlsplit(self.url).hostname):
                return True
            return ipaddress.ip_address(name or "").is_loopback or not is_loopback(self.host)
        except ValueError:
            return False

    def refusal(self, headers: Headers) -> Refusal | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self.knows(host):
            return Refusal("forbidden", "unknown Host; start the server with --url to use a name")
        if origin not in (None, self.url, f"http://{host}", f"https://{host}"):
            return Refusal("forbidden", "requests from other origins are refused")
        return None

    def identify(self, workspace: Workspace, connection: HTTPConnection) -> Actor | None:
        headers = connection.headers
        name = unquote(headers.get("x-linework-agent", ""))
        via = display_name(headers.get("x-linework-via", ""))[:20]
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and secrets.compare_digest(
            token.encode(), self.token.encode()
        ):
            return AGENT.as_agent(name, via or AGENT.via)
        person = workspace.people.person(session_secret(workspace, connection))
        if person is None and self.proxy and (identity := self.proxy.identity(connection)):
            person = workspace.people.signed_in(identity, self.proxy.role)
        return person.as_agent(name, via) if person and via else person


def session_secret(workspace: Workspace, connection: HTTPConnection) -> str:
    """Join the cookie and the key. Pictures and WebSockets send the key in their query."""
    key = connection.headers.get(KEY_HEADER) or connection.query_params.get("key", "")
    return join_secret(connection.cookies.get(workspace.people.cookie, ""), key)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def admit(actor: Actor | None, role: Role, *, person: bool = False) -> Actor:
    """Return the actor, or refuse one who lacks the role or, with `person`, is an agent."""
    if actor is None:
        how = "open the link that `linework edit` printed, or send Authorization: Bearer TOKEN"
        raise Refusal("unauthorized", f"not logged in; {how}")
    if person and actor.kind != "person":
        raise Refusal("forbidden", "only a person can do this, in the workbench")
    actor.require(role)
    return actor


class Guard:
    """Checks Host and Origin before anything else runs, and gives each response safe headers."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app, is_http = self._app, scope["type"] == "http"
        if scope["type"] != "lifespan" and (refusal := self._access.refusal(Headers(scope=scope))):
            app = JSONResponse(refusal.to_json(), refusal.status) if is_http else WebSocketClose()
        await app(scope, receive, send_with_headers if is_http else send)
