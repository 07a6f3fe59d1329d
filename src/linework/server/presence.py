"""Relays Yjs awareness: who is in a room, their cursors and their selections.

Each socket reports for one client. Its state is rebuilt from the known fields, given the name that
it logged in with, and broadcast in a batch with everyone else's.
"""

from __future__ import annotations

import asyncio
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from pycrdt import create_awareness_message, write_message, write_var_uint
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from linework.server.peers import Peer
from linework.server.wire import Reader
from linework.workspace.actors import Actor

_INTERVAL = 0.05
_AGENT_SECONDS = 8.0
_MOST_BYTES = 64_000


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class _Pointer(_Strict):
    x: float
    y: float
    tool: Literal["pointer", "laser"] = "pointer"


class _Id(_Strict):
    client: int = Field(ge=0)
    clock: int = Field(ge=0)


class _Position(_Strict):
    """A relative position in the source, as Yjs writes it in JSON."""

    type: None = None
    tname: Literal["source"]
    item: _Id | None = None
    assoc: int = 0


class _Cursor(_Strict):
    anchor: _Position
    head: _Position


class _State(_Strict):
    pointer: _Pointer | None = None
    button: Literal["up", "down"] | None = None
    selected: list[str] | None = None
    cursor: _Cursor | None = None
    dirty: bool | None = None


@dataclass(slots=True)
class _Participant:
    client: int
    actor: Actor
    clock: int = 0
    state: _State | None = None

    def encoded(self) -> bytes:
        state = None
        if self.state:
            user = {"id": self.actor.id, "name": self.actor.name, "kind": self.actor.kind}
            state = self.state.model_dump(exclude_unset=True) | {"user": user}
        text = json.dumps(state, separators=(",", ":")).encode()
        return write_var_uint(self.client) + write_var_uint(self.clock) + write_message(text)


class Presence:
    def __init__(self, broadcast: Callable[[bytes], None]) -> None:
        self._broadcast = broadcast
        self._participants: dict[Peer | str, _Participant] = {}
        self._changed: dict[int, _Participant] = {}

    def everyone(self) -> bytes:
        return _message([each for each in self._participants.values() if each.state])

    def selections(self) -> list[dict[str, Any]]:
        return [
            {"name": x.actor.name, "selected": x.state.selected or [], "dirty": bool(x.state.dirty)}
            for x in self._participants.values()
            if x.state and x.actor.kind == "person"
        ]

    def receive(self, peer: Peer, update: bytes) -> None:
        reader = Reader(update)
        for _ in range(reader.number()):
            client, clock, text = reader.number(), reader.number(), reader.block()
            own = self._participants.get(peer) or self._claim(peer, client, text)
            if own and own.client == client and clock >= own.clock and len(text) <= _MOST_BYTES:
                try:
                    own.state = None if text == b"null" else _State.model_validate_json(text)
                except ValidationError:
                    continue
                own.clock, own.actor = clock, peer.actor
                self._queue(own)

    def _claim(self, peer: Peer, client: int, text: bytes) -> _Participant | None:
        """Bind a socket to the first client id that it reports, unless another actor has that."""
        holder = next((key for key, x in self._participants.items() if x.client == client), None)
        if text == b"null" or (holder and self._participants[holder].actor.id != peer.actor.id):
            return None
        # The same person may be back before their last socket is known to be dead.
        self._participants[peer] = (
            self._participants.pop(holder) if holder else _Participant(client, peer.actor)
        )
        return self._participants[peer]

    def leave(self, key: Peer | str) -> None:
        if gone := self._participants.pop(key, None):
            gone.state = None  # at the same clock, which Yjs takes as a removal
            self._queue(gone)

    def show_agent(self, actor: Actor, ids: list[str], at: tuple[float, float]) -> None:
        own = self._participants.setdefault(actor.id, _Participant(secrets.randbits(32), actor))
        own.clock += 1
        own.state = _State(pointer=_Pointer(x=at[0], y=at[1], tool="pointer"), selected=ids[:500])
        self._queue(own)
        asyncio.get_running_loop().call_later(_AGENT_SECONDS, self._expire, own, own.clock)

    def _expire(self, agent: _Participant, clock: int) -> None:
        if agent.clock == clock:
            self.leave(agent.actor.id)

    def _queue(self, participant: _Participant) -> None:
        if not self._changed:
            asyncio.get_running_loop().call_later(_INTERVAL, self._flush)
        self._changed[participant.client] = participant

    def _flush(self) -> None:
        changed, self._changed = self._changed, {}
        self._broadcast(_message(list(changed.values())))


def _message(participants: list[_Participant]) -> bytes:
    entries = b"".join(each.encoded() for each in participants)
    return create_awareness_message(write_var_uint(len(participants)) + entries)
