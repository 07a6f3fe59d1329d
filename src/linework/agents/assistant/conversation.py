"""One person's conversation with the assistant: runs one turn at a time, and reports progress."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from linework.agents.assistant.journal import Journal
from linework.agents.assistant.turn import (
    KEPT_TURNS,
    ChatRequest,
    NoticeCode,
    NoticePart,
    ToolCall,
    Turn,
)
from linework.agents.model import ModelConfig, configured_model
from linework.tools.calling import run_tool
from linework.tools.registry import Result, Write
from linework.workspace.actors import Actor
from linework.workspace.events import Event
from linework.workspace.listing import entry_of
from linework.workspace.operations import editing
from linework.workspace.refusals import Refusal
from linework.workspace.workspace import Workspace

if TYPE_CHECKING:
    from linework.agents.assistant.dialogue import Dialogue

FEATURE = "The assistant"
_REPORT_SECONDS = 0.05
_log = logging.getLogger("linework")


class Conversation:
    def __init__(self, workspace: Workspace, notify: Callable[[dict[str, Any]], None]) -> None:
        self.turns: list[Turn] = []
        self._workspace, self._notify = workspace, notify
        self._dialogue: Dialogue | None = None
        self._running: asyncio.Task[None] | None = None
        self._due: asyncio.TimerHandle | None = None
        self._undone: list[str] = []
        """The requests whose turns were undone since the model last heard from the person."""
        workspace.events.listeners.append(self._follow)

    def begin(self, request: ChatRequest, person: Callable[[], Actor]) -> Turn:
        """`person` is asked before each call, and refuses once their login has ended."""
        config = configured_model(FEATURE)
        self._require_idle()
        prompt = f"<workbench>{self._workbench_state(request)}</workbench>\n\n{request.message}"
        turn, self._undone = Turn(request, Journal(self._workspace)), []
        self.turns = [*self.turns, turn][-KEPT_TURNS:]
        self._running = asyncio.create_task(self._run_turn(turn, config, prompt, person))
        self._running.add_done_callback(partial(self._end, turn))
        self._report(turn)
        return turn

    async def stop(self) -> None:
        if running := self._running:
            running.cancel()
            await asyncio.wait([running])

    async def clear(self) -> None:
        await self.stop()
        self.turns, self._dialogue, self._undone = [], None, []

    def undo(self, key: str, person: Actor) -> Turn:
        self._require_idle()
        turn = next((each for each in self.turns if each.id == key), None)
        if turn is None or not turn.journal.drawings:
            raise Refusal("not_found", "that turn has nothing to undo")
        changed = len(turn.journal.drawings)
        turn.undone = turn.journal.undo(person)
        left = ", ".join(each.drawing for each in turn.undone.left)
        if len(turn.undone.left) < changed:
            self._undone.append(turn.request.message[:200] + f" (except in {left})" * bool(left))
        self._report(turn)
        return turn

    def _require_idle(self) -> None:
        if self._running:
            raise Refusal("busy", "the assistant is still at work; wait for it, or stop it")

    def _workbench_state(self, request: ChatRequest) -> str:
        workspace = self._workspace
        item = workspace.find(request.drawing)
        entry = entry_of(workspace, item)
        facts = {
            "drawing": item.id,
            **{key: entry[key] for key in ("title", "format", "state", "status")},
            "revision": workspace.content(item).revision,
            "latest_version": workspace.versions.count(item.id) or None,
            "unsaved": editing.has_unsaved_work(workspace, item.id),
            "selected": request.selected,
            "undone_requests": self._undone or None,
        }
        known = {key: value for key, value in facts.items() if value not in (None, "")}
        return json.dumps(known, ensure_ascii=False)

    async def _run_turn(
        self, turn: Turn, config: ModelConfig, prompt: str, person: Callable[[], Actor]
    ) -> None:
        def on_text(text: str) -> None:
            turn.append_text(text)
            self._report_soon(turn)

        def on_notice(code: NoticeCode) -> None:
            turn.add_notice(code)
            self._report_soon(turn)

        async def perform(name: str, arguments: dict[str, Any]) -> Result:
            return await self._perform(turn, person, name, arguments)

        # Loading the libraries takes seconds, and must not hold up other people's edits.
        self._dialogue = self._dialogue or await asyncio.to_thread(_open_dialogue, config)
        await self._dialogue.take_turn(turn.request.mode, prompt, perform, on_text, on_notice)

    async def _perform(
        self, turn: Turn, person: Callable[[], Actor], name: str, arguments: dict[str, Any]
    ) -> Result:
        asker = person()
        agent = asker.as_agent(f"{asker.name}'s assistant", "assistant")
        drawing, error = arguments.get("drawing"), None

        def record(write: Write) -> Result:
            person()  # it refuses if the login ended during the call's slow work
            return turn.journal.record(drawing, write)

        try:
            result = await run_tool(self._workspace, agent, name, arguments, around_write=record)
        except Refusal as refusal:
            result, error = refusal.to_json(), {"code": refusal.code, "message": refusal.message}
        drawing = result.get("drawing", drawing)
        turn.steps.append(ToolCall(name, drawing if isinstance(drawing, str) else None, error))
        self._report_soon(turn)
        return result

    def _end(self, turn: Turn, task: asyncio.Task[None]) -> None:
        self._running = None
        if task.cancelled():
            turn.state = "stopped"
        elif (error := task.exception()) is None:
            turn.state = "done"
        else:
            if not isinstance(error, Refusal):
                _log.error("The assistant failed", exc_info=error)
                error = Refusal("internal_error", f"a fault in Linework ({type(error).__name__})")
            turn.state, turn.error = "failed", error.to_json()["error"]
            if error.code == "model_context":  # the dialogue has put the earlier turns back
                turn.steps = [x for x in turn.steps if x != NoticePart("turns_dropped")]
        self._report(turn)

    def _report_soon(self, turn: Turn) -> None:
        loop = asyncio.get_running_loop()
        self._due = self._due or loop.call_later(_REPORT_SECONDS, self._report, turn)

    def _report(self, turn: Turn) -> None:
        if self._due:
            self._due.cancel()
        self._due = None
        turn.serial += 1
        self._notify(turn.to_json())

    def _follow(self, event: Event) -> None:
        if event["type"] == "renamed":
            for turn in self.turns:
                turn.journal.follow(event["from"], event["to"])


def _open_dialogue(config: ModelConfig) -> Dialogue:
    from linework.agents.assistant.dialogue import Dialogue

    return Dialogue(config)
