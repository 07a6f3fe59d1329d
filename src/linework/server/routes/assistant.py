"""The assistant. Each login has one conversation, whose turns reach it as `turn` events."""

from __future__ import annotations

import json

from linework.agents.assistant.conversation import FEATURE, Conversation
from linework.agents.assistant.turn import ChatRequest
from linework.agents.model import model_status
from linework.server.access import admit
from linework.server.peers import broadcast
from linework.server.routing import Answer, ApiRequest, route
from linework.workspace.actors import Actor


def _conversation(request: ApiRequest) -> Conversation:
    context, person = request.context, request.actor.id
    if person not in context.conversations:

        def tell(turn: object) -> None:
            own = (peer for peer in context.listeners if peer.actor.id == person)
            broadcast(own, json.dumps({"type": "turn", "turn": turn}))

        context.conversations[person] = Conversation(request.workspace, tell)
    return context.conversations[person]


@route("GET", "/api/assistant", "editor", person=True)
async def conversation(request: ApiRequest) -> Answer:
    """The model's name, or why there is none, and your conversation so far."""
    turns = [turn.to_json() for turn in _conversation(request).turns]
    return model_status(FEATURE) | {"turns": turns}


@route("DELETE", "/api/assistant", "editor", person=True)
async def start_afresh(request: ApiRequest) -> Answer:
    """Forget your conversation. The drawings stay as they are."""
    await _conversation(request).clear()
    return {}


@route("POST", "/api/assistant/turns", "editor", person=True, most_bytes=500_000)
async def ask(request: ApiRequest, args: ChatRequest) -> Answer:
    """Begin a turn, which goes on after this answer."""

    def person() -> Actor:
        return admit(request.context.identify(request.http), "editor", person=True)

    return {"turn": _conversation(request).begin(args, person).to_json()}


@route("POST", "/api/assistant/stop", "editor", person=True)
async def stop(request: ApiRequest) -> Answer:
    """End the running turn. What it has done stays, and can be undone."""
    await _conversation(request).stop()
    return {}


@route("POST", "/api/assistant/turns/{id}/undo", "editor", person=True)
async def undo(request: ApiRequest) -> Answer:
    """Take back a turn's changes, and nobody else's."""
    rooms = request.workspace.rooms
    with rooms.watching_edits() as edited:
        turn = _conversation(request).undo(request.http.path_params["id"], request.actor)
    await rooms.require_saved(edited)
    return {"turn": turn.to_json()}
