"""One open WebSocket. Sending to it never waits, so a slow reader holds up nobody else."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from linework.workspace.actors import Actor

TRY_AGAIN = 1013
MALFORMED = 4400
LOGIN_ENDED = 4401
EPOCH_ENDED = 4409

_EXTENSION = "linework.direct"
_MOST_WAITING_BYTES = 100_000_000


class DirectProtocol(WebSocketsSansIOProtocol):
    """Lets the application write finished frames, which requires that compression is off.

    Through ASGI, a broadcast wakes a task and frames the message again for each peer.
    """

    async def run_asgi(self) -> None:
        self.scope["extensions"] = self.scope["extensions"] | {_EXTENSION: {"write": self._write}}
        await super().run_asgi()

    def _write(self, frame: bytes) -> None:
        if self.close_sent or self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > _MOST_WAITING_BYTES:
            self.transport.abort()  # it catches up when it connects again
        else:
            self.transport.write(frame)


class Peer:
    def __init__(self, socket: WebSocket, actor: Actor) -> None:
        self.socket, self.actor = socket, actor
        self.write: Callable[[bytes], None] = socket.scope["extensions"][_EXTENSION]["write"]
        self._closing: asyncio.Task[None] | None = None

    def send(self, message: bytes | str) -> None:
        broadcast([self], message)

    def close(self, code: int) -> None:
        """From now on nothing is sent to it, and nothing is taken from it."""
        self.write = lambda _: None
        self._closing = self._closing or asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # both say that it has gone already
            await self.socket.close(code)

    async def run(self, receive: Callable[[bytes], None]) -> None:
        """Until either side closes."""
        while (message := await self.socket.receive())["type"] == "websocket.receive":
            if message.get("bytes") is None:
                self.close(MALFORMED)
            elif self._closing is None:
                receive(message["bytes"])


def broadcast(peers: Iterable[Peer], *messages: bytes | str) -> None:
    """In one write for each peer, since the cost is in the system call."""
    frames = b"".join(map(_framed, messages))
    for peer in peers:
        peer.write(frames)


def _framed(message: bytes | str) -> bytes:
    if isinstance(message, str):
        return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)
    return Frame(Opcode.BINARY, message).serialize(mask=False)
