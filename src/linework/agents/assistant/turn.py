"""A turn of the assistant: the request, the reply and the tool calls, as the panel shows them."""

from __future__ import annotations

import secrets
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from linework.agents.assistant.journal import Journal, UndoResult
from linework.tools.registry import Arguments

Mode = Literal["drawing", "diagram"]
"""Each is also the topic of its guide."""
NoticeCode = Literal["turns_dropped", "results_dropped", "picture_dropped"]

KEPT_TURNS = 50


class ChatRequest(Arguments):
    message: str = Field(pattern=r"\S", max_length=50_000)
    mode: Mode
    drawing: str = Field(description="The one that is open.")
    selected: list[Annotated[str, Field(max_length=200)]] = Field([], max_length=500)


@dataclass(slots=True)
class TextPart:
    text: str


@dataclass(frozen=True, slots=True)
class ToolCall:
    tool: str
    drawing: str | None
    error: dict[str, str] | None


@dataclass(frozen=True, slots=True)
class NoticePart:
    """Tells the person of something that the model was not sent."""

    notice: NoticeCode


@dataclass(slots=True)
class Turn:
    request: ChatRequest
    journal: Journal
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: Literal["running", "done", "stopped", "failed"] = "running"
    steps: list[TextPart | ToolCall | NoticePart] = field(default_factory=list)
    error: dict[str, Any] | None = None
    undone: UndoResult | None = None
    serial: int = 0
    """Rises with each report, so that a page can tell which of two is the later."""

    def append_text(self, text: str) -> None:
        if self.steps and isinstance(last := self.steps[-1], TextPart):
            last.text += text
        elif text.strip():
            self.steps.append(TextPart(text))

    def add_notice(self, code: NoticeCode) -> None:
        if NoticePart(code) not in self.steps:
            self.steps.append(NoticePart(code))

    def to_json(self) -> dict[str, Any]:
        return self.request.model_dump() | {
            "id": self.id,
            "serial": self.serial,
            "state": self.state,
            "steps": [asdict(step) for step in self.steps],
            "error": self.error,
            "changed": self.journal.drawings,
            "undone": self.undone and asdict(self.undone),
        }
