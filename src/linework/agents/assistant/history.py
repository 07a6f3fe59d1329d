"""Shorten the messages that the model is sent: drop pictures, old turns and long tool results.

Guarantees: every tool call that remains still has its result, which servers insist on.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic_ai.messages import ModelMessage, ModelRequest, ToolReturnPart, UserPromptPart

History = list[ModelMessage]

_OMITTED = "(This result was too long to keep. If you need it, ask for less at a time.)"
_SHORT_RESULT = 500
"""In characters. Leaving out a result of this length would gain next to nothing."""


def without_pictures(history: History, note: str) -> History:
    def with_note(part: Any) -> Any:
        if not isinstance(part, UserPromptPart) or isinstance(part.content, str):
            return part
        return replace(part, content=[x if isinstance(x, str) else note for x in part.content])

    return _with_parts(history, with_note)


def count_turns(history: History) -> int:
    return len(_prompts(history))


def last_turns(history: History, count: int) -> History:
    prompts = _prompts(history)
    if len(prompts) <= count:
        return history
    # After a turn that was stopped, one message holds its last results and the next prompt.
    at, part = prompts[-count]
    first = history[at]
    assert isinstance(first, ModelRequest)
    return [replace(first, parts=first.parts[part:]), *history[at + 1 :]]


def without_long_results(history: History) -> History:
    """Without the older half of the long tool results, or without the only one."""
    results = [
        part
        for message in history
        for part in message.parts
        if isinstance(part, ToolReturnPart) and len(part.model_response_str()) > _SHORT_RESULT
    ]
    older = {id(part) for part in results[: (len(results) + 1) // 2]}
    return _with_parts(history, lambda x: replace(x, content=_OMITTED) if id(x) in older else x)


def _prompts(history: History) -> list[tuple[int, int]]:
    """The message and the part at which each turn begins. A tool's picture is never plain text."""
    return [
        (at, number)
        for at, message in enumerate(history)
        for number, part in enumerate(message.parts)
        if isinstance(part, UserPromptPart) and isinstance(part.content, str)
    ]


def _with_parts(history: History, change: Callable[[Any], Any]) -> History:
    return [
        replace(x, parts=[*map(change, x.parts)]) if isinstance(x, ModelRequest) else x
        for x in history
    ]
