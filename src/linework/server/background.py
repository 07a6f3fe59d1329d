"""The server's background tasks: saving rooms, watching files, and maintaining the store."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from pathlib import Path
from typing import Any

from watchfiles import awatch

from linework.languages import format_of
from linework.project.project import is_page
from linework.server.context import Context
from linework.workspace.listing import announce
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.review import reviewing
from linework.workspace.storage.pruning import prune
from linework.workspace.sync.room import Room
from linework.workspace.workspace import Workspace

# In seconds.
_SAVE_INTERVAL = 0.05
_STORE_INTERVAL = 0.1
_MODEL_INTERVAL = 1.0
_SWEEP_INTERVAL = 5.0
_PRUNE_INTERVAL = 24 * 3600.0

_log = logging.getLogger("linework")
_logged: set[str] = set()


async def save_rooms(workspace: Workspace, stop: asyncio.Event) -> None:
    """Write the files of rooms that are due, and tell listeners what has changed."""
    saving: dict[Room[Any], asyncio.Task[None]] = {}

    async def save(room: Room[Any]) -> None:
        """A task of its own, so that a slow file keeps no other waiting."""
        with _logging_failures():
            await room.save_in_thread()
            announce(workspace)
        del saving[room]

    while await _sleep(_SAVE_INTERVAL, stop):
        with _logging_failures():
            workspace.rooms.close_idle()
            reviewing.announce_file_change(workspace)
            for room in workspace.rooms.due():
                saving[room] = saving.get(room) or asyncio.create_task(save(room))
            announce(workspace)
    await asyncio.gather(*saving.values())


async def restore_store(workspace: Workspace, stop: asyncio.Event) -> None:
    """Put `.linework` back soon after it is removed, before a second server can start."""
    while await _sleep(_STORE_INTERVAL, stop):
        with _logging_failures():
            workspace.store.restore_files()


async def sweep(context: Context, stop: asyncio.Event) -> None:
    workspace, pruned = context.workspace, time.monotonic() - _PRUNE_INTERVAL
    while await _sleep(_SWEEP_INTERVAL, stop):
        with _logging_failures():
            context.recheck_logins()  # for invitations that expire
            workspace.refresh([])  # for disks that report no changes
            if time.monotonic() - pruned > _PRUNE_INTERVAL:
                pruned = time.monotonic()
                prune(workspace)
            workspace.store.checkpoint()


async def watch_models(workspace: Workspace, stop: asyncio.Event) -> None:
    """Have open views drawn again. A model may be anywhere in the project, so it is polled."""
    while await _sleep(_MODEL_INTERVAL, stop):
        with _logging_failures():
            if not workspace.events.listeners:
                continue
            if await asyncio.to_thread(workspace.pictures.models_have_changed):
                workspace.library.touched |= {
                    x.id for x in workspace.library if x.depends_on_others
                }
                workspace.events.emit("preview")


async def watch_files(workspace: Workspace, stop: asyncio.Event) -> None:
    def parts(path: str) -> tuple[str, ...]:
        """macOS reports the docs folder as the disk spells it, which the project may not."""
        return Path(path).parts[len(workspace.docs.parts) :]

    def matters(_: object, path: str) -> bool:
        return not any(x.startswith(".") or x == "node_modules" for x in parts(path))

    def refresh(names: set[str] | None) -> None:
        with _logging_failures():
            workspace.refresh(names)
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
                    names = {"/".join(parts(path)) for _, path in changes}
                    if "" in names:  # the folder itself went, and the watch with it
                        break
                    # A new watch has missed what happened while it was set up. Any other name
                    # may be a folder that came or went with all that is in it.
                    if is_new or not all(is_page(x) or format_of(x) for x in names):
                        refresh(None)
                    elif names:
                        refresh(names)
                    is_new = False
        if not stop.is_set():
            await asyncio.sleep(1)
            refresh(None)


async def _sleep(seconds: float, stop: asyncio.Event) -> bool:
    """Return whether the server is still running afterwards."""
    with suppress(TimeoutError):
        await asyncio.wait_for(stop.wait(), seconds)
    return not stop.is_set()


@contextmanager
def _logging_failures() -> Iterator[None]:
    """A task that fails once must go on, and a lasting cause must not flood the terminal."""
    try:
        with refusing():
            yield
    except Refusal as refusal:
        if refusal.message not in _logged:
            _logged.add(refusal.message)
            _log.error("%s", refusal.message)
    except Exception:
        _log.exception("Keeping the files up to date failed")
