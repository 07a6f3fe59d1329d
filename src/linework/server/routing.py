"""The table of HTTP routes, which checks each request's role, size and arguments."""

from __future__ import annotations

import inspect
import json
import pkgutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, TypeVar, get_type_hints

from pydantic import BaseModel
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from linework.server.access import admit
from linework.server.context import Context
from linework.tools.calling import checked
from linework.workspace.actors import Actor, Role
from linework.workspace.listing import announce
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.workspace import Workspace

Method = Literal["GET", "POST", "DELETE"]
Answer = Response | dict[str, Any]


@dataclass(frozen=True, slots=True)
class ApiRequest:
    http: Request
    context: Context
    visitor: Actor | None
    """None only on a route that is open to all."""
    body: bytes

    @property
    def workspace(self) -> Workspace:
        return self.context.workspace

    @property
    def actor(self) -> Actor:
        assert self.visitor is not None
        return self.visitor

    def json(self) -> Any:
        try:
            return json.loads(self.body or b"{}", parse_constant=_refuse_constant)
        except (ValueError, RecursionError) as error:
            raise Refusal("invalid_arguments", f"the body is not JSON: {error}") from None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


@dataclass(frozen=True, slots=True)
class Endpoint:
    method: Method
    path: str
    role: Role | None
    """The lowest role that may use it; None for a route that is open to all."""
    person: bool
    """Whether agents are refused."""
    most_bytes: int
    summary: str
    arguments: type[BaseModel] | None
    """Of the JSON body of a POST, and otherwise of the query."""
    handler: Callable[..., Awaitable[Answer]]

    async def respond(self, request: Request) -> Response:
        context = Context.of(request)
        try:
            with refusing():
                answer = await self._answer(request, context)
        except Refusal as refusal:
            return refusal_response(refusal)
        finally:
            with suppress(Refusal), refusing():  # a failing store is reported by what needs it
                announce(context.workspace)
        return answer if isinstance(answer, Response) else json_response(answer)

    async def _answer(self, request: Request, context: Context) -> Answer:
        visitor, body = self._visitor(request, context), b""
        if self.method == "POST":
            body = await _read(request, self.most_bytes)
            visitor = self._visitor(request, context)  # it may have been revoked meanwhile
        api_request = ApiRequest(request, context, visitor, body)
        if self.arguments is None:
            return await self.handler(api_request)
        given = api_request.json() if self.method == "POST" else dict(request.query_params)
        return await self.handler(api_request, checked(self.arguments, given))

    def _visitor(self, request: Request, context: Context) -> Actor | None:
        visitor = context.identify(request)
        return admit(visitor, self.role, person=self.person) if self.role else visitor


async def _read(request: Request, most: int) -> bytes:
    too_large = Refusal("too_large", f"the body is larger than {most:,} bytes")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large
    except ClientDisconnect:
        raise Refusal("invalid_arguments", "the body was cut short") from None
    return bytes(body)


def json_response(answer: dict[str, Any], status: int = 200) -> Response:
    return Response(
        json.dumps(answer, separators=(",", ":")), status, media_type="application/json"
    )


def refusal_response(refusal: Refusal) -> Response:
    response = json_response(refusal.to_json(), refusal.status)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[Answer]])
_defined: list[Endpoint] = []


def route(
    method: Method, path: str, role: Role | None, *, person: bool = False, most_bytes: int = 100_000
) -> Callable[[_Handler], _Handler]:
    """Register `async def name(request: ApiRequest[, args: SomeModel]) -> Answer`, in `routes/`."""

    def register(handler: _Handler) -> _Handler:
        summary, arguments = inspect.getdoc(handler) or "", get_type_hints(handler).get("args")
        _defined.append(
            Endpoint(method, path, role, person, most_bytes, summary, arguments, handler)
        )
        return handler

    return register


@cache
def endpoints() -> list[Endpoint]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent / "routes")]):
        import_module(f"{__package__}.routes.{module.name}")
    return _defined
