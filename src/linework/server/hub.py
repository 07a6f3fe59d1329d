"""The WebSocket clients of one room. They speak y-websocket, with three further messages.

An *ack* is a number that comes back once all that the peer sent before it is committed. A *status*
says whether the file is saved. A *gesture* is an update that the server made at this person's
request, with the token that the request gave.
"""

from __future__ import annotations

import json
from typing import Any

from pycrdt import create_sync_message, create_update_message, write_message

from linework.server.peers import EPOCH_ENDED, MALFORMED, Peer, broadcast
from linework.server.presence import Presence
from linework.server.wire import Malformed, Reader, check_state_vector, check_update
from linework.workspace.actors import Actor
from linework.workspace.sync.room import Room
from linework.workspace.workspace import Workspace

_SYNC, _AWARENESS, _QUERY_AWARENESS, _ACK, _STATUS, _GESTURE = 0, 1, 3, 100, 101, 102
_STEP_1, _STEP_2, _UPDATE = 0, 1, 2


class Hub:
    def __init__(self, workspace: Workspace, room: Room[Any]) -> None:
        self._workspace, self._room = workspace, room
        self._presence = Presence(self._broadcast)
        self._peers: list[Peer] = []
        self._acks: dict[Peer, bytes] = {}
        self._behind: set[Peer] = set()
        """Peers that may hold edits which we lack. What they send may depend on those."""
        self._archived = workspace.is_archived(room.place.id)
        self._last_status = self._status(self._archived)
        self.gesture: tuple[str, str] | None = None
        """While a gesture is being written: the id of its actor, and its token."""

    def join(self, peer: Peer) -> None:
        self._room.listener = self
        self._peers.append(peer)
        self._ask_for_edits(peer)
        peer.send(self._status(not self._may_edit(peer)))
        peer.send(self._presence.everyone())

    def leave(self, peer: Peer) -> None:
        self._peers.remove(peer)
        self._acks.pop(peer, None)
        self._behind.discard(peer)
        self._presence.leave(peer)
        if not self._peers:
            self._room.listener = None

    def _ask_for_edits(self, peer: Peer) -> None:
        self._behind.add(peer)
        peer.send(create_sync_message(self._room.shared.doc))

    def receive(self, peer: Peer, frame: bytes) -> None:
        reader = Reader(frame)
        try:
            kind = reader.number()
            if kind == _SYNC:
                self._sync(peer, reader.number(), reader.block())
            elif kind == _AWARENESS:
                self._presence.receive(peer, reader.block())
            elif kind == _QUERY_AWARENESS:
                peer.send(self._presence.everyone())
            elif kind == _ACK:
                reader.number()
                reader.end()
                self._acks[peer] = frame
            else:
                raise Malformed("an unknown message")
        except ValueError:
            peer.close(MALFORMED)
        self._acknowledge()

    def _sync(self, peer: Peer, step: int, payload: bytes) -> None:
        if step == _STEP_1:
            check_state_vector(payload)
            missing = self._room.shared.doc.get_update(payload)
            peer.send(bytes((_SYNC, _STEP_2)) + write_message(missing))
            return
        if step not in (_STEP_2, _UPDATE):
            raise Malformed("an unknown step")
        if self._may_edit(peer):
            check_update(payload, is_text=not self._room.place.language.is_scene)
            self._room.receive(peer.actor, payload)
        elif step == _UPDATE or Reader(payload).number():  # it has edits, and they are dropped
            self._behind.add(peer)
            return
        if step == _STEP_2:
            self._behind.discard(peer)

    def _may_edit(self, peer: Peer) -> bool:
        return peer.actor.has("editor") and not self._archived

    def _acknowledge(self) -> None:
        if self._acks and self._room.committed:
            for peer in self._acks.keys() - self._behind:
                peer.send(self._acks.pop(peer))

    def _broadcast(self, frame: bytes) -> None:
        broadcast(self._peers, frame)

    def _status(self, read_only: bool) -> bytes:
        room = self._room
        status = {
            "drawing": room.place.id,
            "state": room.state,
            "message": room.message,
            "read_only": read_only,
            "collision": room.collision,
        }
        return bytes((_STATUS,)) + write_message(json.dumps(status).encode())

    # The room's listener.

    def on_update(self, update: bytes) -> None:
        actor, token = self.gesture or (None, "")
        broadcast((x for x in self._peers if x.actor.id != actor), create_update_message(update))
        if actor:
            frame = bytes((_GESTURE,)) + write_message(token.encode()) + write_message(update)
            broadcast((x for x in self._peers if x.actor.id == actor), frame)

    def on_status(self) -> None:
        was_archived, self._archived = (
            self._archived,
            self._workspace.is_archived(self._room.place.id),
        )
        if self._last_status != (status := self._status(self._archived)):
            self._last_status = status
            broadcast((x for x in self._peers if x.actor.has("editor")), status)
            broadcast((x for x in self._peers if not x.actor.has("editor")), self._status(True))
        for peer in self._peers if was_archived and not self._archived else ():
            self._ask_for_edits(peer)
        self._acknowledge()

    def on_agent(self, actor: Actor, ids: list[str], at: tuple[float, float]) -> None:
        self._presence.show_agent(actor, ids, at)

    def on_end(self) -> None:
        for peer in self._peers:
            peer.close(EPOCH_ENDED)

    def selections(self) -> list[dict[str, Any]]:
        return self._presence.selections()
