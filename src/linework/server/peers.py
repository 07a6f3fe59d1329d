"""One open WebSocket. Sending to it never waits, so a slow reader holds up nobody else."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from linework.workspace.actors import Actor

TRY_AGAIN = 1013
MALFORMED = 4400
LOGIN_ENDED = 4401
EPOCH_ENDED = 4409

_MOST_QUEUED_BYTES = 100_000_000


class Peer:
    def __init__(self, socket: WebSocket, actor: Actor) -> None:
        self.socket, self.actor = socket, actor
        self._queue: deque[bytes | str] = deque()
        self._queued_bytes = 0
        self._wake = asyncio.Event()
        self._close_code: int | None = None

    def send(self, message: bytes | str) -> None:
        if self._queued_bytes > _MOST_QUEUED_BYTES:  # it catches up when it connects again
            self._queue.clear()
            self.close(TRY_AGAIN)
        if self._close_code is None:
            self._queue.append(message)
            self._queued_bytes += len(message)
            self._wake.set()

    def close(self, code: int) -> None:
        """Send what is queued, then close. From now on nothing is taken from the peer."""
        self._close_code = self._close_code or code
        self._wake.set()

    async def run(self, receive: Callable[[bytes], None]) -> None:
        """Pass messages both ways until either side closes."""
        sending = asyncio.create_task(self._send_queued())
        try:
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                if message.get("bytes") is None:
                    self.close(MALFORMED)
                elif self._close_code is None:
                    receive(message["bytes"])
        finally:
            sending.cancel()

    async def _send_queued(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # both say that the peer has gone
            while self._queue or self._close_code is None:
                if not self._queue:
                    self._wake.clear()
                    await self._wake.wait()
                    continue
                message = self._queue.popleft()
                self._queued_bytes -= len(message)
                if isinstance(message, str):
                    await self.socket.send_text(message)
                else:
                    await self.socket.send_bytes(message)
            await self.socket.close(self._close_code)


def broadcast(peers: Iterable[Peer], message: bytes | str) -> None:
    for peer in peers:
        peer.send(message)
