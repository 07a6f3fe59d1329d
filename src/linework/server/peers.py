"""One open WebSocket. Sending to it never waits, so a slow reader holds up nobody else."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from linework.workspace.actors import Actor

TRY_AGAIN = 1013
MALFORMED = 4400
LOGIN_ENDED = 4401
EPOCH_ENDED = 4409

_MOST_WAITING_BYTES = 16_000_000


class Peer:
    def __init__(self, socket: WebSocket, actor: Actor) -> None:
        self.socket, self.actor = socket, actor
        self.close_code: int | None = None
        self._waiting: deque[bytes | str] = deque()
        self._waiting_bytes = 0
        self._stirred = asyncio.Event()

    def send(self, frame: bytes | str) -> None:
        if self._waiting_bytes > _MOST_WAITING_BYTES:
            self.close(TRY_AGAIN)  # it catches up when it connects again
        if self.close_code is None:
            self._waiting.append(frame)
            self._waiting_bytes += len(frame)
            self._stirred.set()

    def close(self, code: int) -> None:
        """From now on nothing is sent to it, and nothing is taken from it."""
        if self.close_code is None:
            self.close_code = code
            self._waiting.clear()
            self._stirred.set()

    async def run(self, receive: Callable[[bytes], None]) -> None:
        """Until either side closes."""
        writer = asyncio.create_task(self._write())
        try:
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                if message.get("bytes") is None:
                    self.close(MALFORMED)
                elif self.close_code is None:
                    receive(message["bytes"])
        finally:
            self.close(1001)
            writer.cancel()

    async def _write(self) -> None:
        # Both are how Starlette says that the other side has gone.
        with suppress(WebSocketDisconnect, RuntimeError):
            while self.close_code is None:
                await self._stirred.wait()
                self._stirred.clear()
                while self._waiting:
                    frame = self._waiting.popleft()
                    self._waiting_bytes -= len(frame)
                    kind = "bytes" if isinstance(frame, bytes) else "text"
                    await self.socket.send({"type": "websocket.send", kind: frame})
            await self.socket.close(self.close_code)
