"""The application: its routes behind the guard, and the work that goes on beside them."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from watchfiles import awatch

from linework.languages import format_of
from linework.project.project import is_page
from linework.server.access import Access, Guard
from linework.server.context import Context
from linework.server.routing import endpoints, json_response
from linework.server.sockets import SOCKETS
from linework.workspace.listing import announce
from linework.workspace.storage.pruning import prune
from linework.workspace.storage.store import Store
from linework.workspace.sync.room import Room
from linework.workspace.workspace import Workspace

_TICK = 0.05
_SWEEP = 5.0
_PRUNE = 24 * 3600.0
_log = logging.getLogger("linework")


def create_app(workspace: Workspace, access: Access) -> Starlette:
    """It must run on the thread that opened the workspace."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Any]]:
        context, stop = Context(workspace, access), asyncio.Event()
        chores = asyncio.gather(
            _tend(context, stop), _watch(workspace, stop), _flush(workspace.store, stop)
        )
        try:
            yield {"context": context}
        finally:
            await context.photos.close()
            stop.set()
            await chores
            context.close()

    routes: list[BaseRoute] = [Route(x.path, x.respond, methods=[x.method]) for x in endpoints()]
    return Starlette(
        routes=routes + SOCKETS,
        middleware=[Middleware(Guard, access)],
        exception_handlers={HTTPException: _no_route},
        lifespan=lifespan,
    )


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = f"there is no {request.method} {request.url.path[:200]}"
    return json_response({"error": {"code": "not_found", "message": message}}, error.status_code)


async def _tend(context: Context, stop: asyncio.Event) -> None:
    workspace, swept = context.workspace, time.monotonic()
    pruned = swept - _PRUNE
    saving: dict[Room[Any], asyncio.Task[None]] = {}

    async def save(room: Room[Any]) -> None:
        """A task of its own, so that a slow file keeps no other waiting."""
        with _carrying_on():
            await room.save_in_thread()
            announce(workspace)
        del saving[room]

    while not stop.is_set():
        await asyncio.sleep(_TICK)
        with _carrying_on():
            for room in workspace.rooms.tend():
                saving[room] = saving.get(room) or asyncio.create_task(save(room))
            if time.monotonic() - swept > _SWEEP:
                swept = time.monotonic()
                context.review_logins()  # for invitations that expire
                workspace.notice([])  # for disks that report no changes
                if swept - pruned > _PRUNE:
                    pruned = swept
                    prune(workspace)
            announce(workspace)
    await asyncio.gather(*saving.values())


async def _flush(store: Store, stop: asyncio.Event) -> None:
    store.defer_checkpoints()
    while not stop.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), _SWEEP)
        with suppress(sqlite3.OperationalError):  # a full disk, which each room reports
            await asyncio.to_thread(store.checkpoint)


async def _watch(workspace: Workspace, stop: asyncio.Event) -> None:
    def name(path: str) -> str:
        return Path(path).relative_to(workspace.docs).as_posix()

    def matters(_: object, path: str) -> bool:
        parts = Path(path).relative_to(workspace.docs).parts
        return not any(x.startswith(".") or x == "node_modules" for x in parts)

    def notice(names: set[str] | None) -> None:
        with _carrying_on():
            workspace.notice(names)
            announce(workspace)  # before a browser can ask what a fence's number means now

    options: dict[str, Any] = {"debounce": 300, "step": 30, "ignore_permission_denied": True}
    options |= {"yield_on_timeout": True, "rust_timeout": 500}
    while not stop.is_set():
        watching = awatch(workspace.docs, watch_filter=matters, stop_event=stop, **options)
        with suppress(OSError, RuntimeError):  # it is gone for now, or there are no watches left
            workspace.docs.stat()  # watchfiles would wait for ever on a folder that is not there
            async with aclosing(watching):
                is_new = True
                async for changes in watching:
                    names = {name(path) for _, path in changes}
                    if "." in names:  # the folder itself went, and the watch with it
                        break
                    # A new watch has missed what happened while it was set up. Any other name
                    # may be a folder that came or went with all that is in it.
                    if is_new or not all(is_page(x) or format_of(x) for x in names):
                        notice(None)
                    elif names:
                        notice(names)
                    is_new = False
        if not stop.is_set():
            await asyncio.sleep(1)
            notice(None)


@contextmanager
def _carrying_on() -> Iterator[None]:
    """A chore that fails once must not end all saving."""
    try:
        yield
    except Exception:
        _log.exception("Keeping the files up to date failed")
