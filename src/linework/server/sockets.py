"""The two WebSocket endpoints: a room, and the project's events. Both are for people."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from linework.server.access import admit
from linework.server.context import Context
from linework.server.hub import Hub
from linework.server.peers import EPOCH_ENDED, LOGIN_ENDED, TRY_AGAIN, Peer
from linework.workspace.refusals import Refusal, refusing


@asynccontextmanager
async def _admitted(socket: WebSocket) -> AsyncIterator[Peer | None]:
    """Accept even a stranger's socket before closing it, so that the browser gets a close code."""
    context = Context.of(socket)
    await socket.accept()
    try:
        peer = Peer(socket, admit(context.identify(socket), "viewer", person=True))
    except Refusal:
        await socket.close(LOGIN_ENDED)
        yield None
        return
    context.peers.add(peer)
    try:
        yield peer
    finally:
        context.peers.discard(peer)
        context.listeners.discard(peer)


async def _room(socket: WebSocket) -> None:
    async with _admitted(socket) as peer:
        if peer is None:
            return
        workspace = Context.of(socket).workspace
        try:
            with refusing():
                room = workspace.rooms.resume(socket.path_params["epoch"])
        except Refusal:  # the disk is failing; the history is still good
            await socket.close(TRY_AGAIN)
            return
        if room is None:
            await socket.close(EPOCH_ENDED)
            return
        hub = room.listener if isinstance(room.listener, Hub) else Hub(workspace, room)
        hub.join(peer)
        try:
            await peer.run(partial(hub.receive, peer))
        finally:
            hub.leave(peer)


async def _events(socket: WebSocket) -> None:
    async with _admitted(socket) as peer:
        if peer:
            Context.of(socket).listeners.add(peer)
            await peer.run(lambda _: None)


SOCKETS = [WebSocketRoute("/ws/rooms/{epoch}", _room), WebSocketRoute("/ws/events", _events)]
