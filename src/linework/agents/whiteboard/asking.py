"""Ask the model for CSV, over as many calls as it takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pydantic_ai import BinaryContent, ModelMessage, ModelRequest, ModelResponse
from pydantic_ai.direct import model_request_stream
from pydantic_ai.messages import SystemPromptPart, TextPart, UserPromptPart
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings

from linework import limits
from linework.agents.model import require_finished
from linework.agents.whiteboard import prompts
from linework.workspace.refusals import Refusal

MOST_CALLS = 8


@dataclass(slots=True)
class ModelReply:
    """The reply so far. It grows as the model writes, so a broken stream loses nothing."""

    on_line: Callable[[], None]
    text: str = ""
    """Whole lines only: a row that is cut off may look complete, and be wrong."""


async def ask(
    model: Model, settings: ModelSettings, content: list[str | BinaryContent], answer: ModelReply
) -> None:
    """Each question stands alone, so that none is sent more pictures than it needs."""
    first = ModelRequest([SystemPromptPart(prompts.system()), UserPromptPart(content)])
    messages: list[ModelMessage] = [first]
    for _ in range(MOST_CALLS):
        before = answer.text
        async with model_request_stream(model, messages, model_settings=settings) as stream:
            async for _ in stream:
                _extend(answer, before + (stream.get().text or ""))
            response = stream.get()
        if response.finish_reason != "length":
            require_finished(response.finish_reason)
            answer.text = before + (response.text or "")
            return
        if answer.text == before:
            break
        further = ModelRequest([UserPromptPart(prompts.CONTINUE)])
        messages = [first, ModelResponse([TextPart(answer.text)]), further]
    raise Refusal("model_cut_off", "the model's answer was cut off, and it did not finish it")


def _extend(answer: ModelReply, text: str) -> None:
    if len(text) > limits.DIAGRAM_BYTES // 10:
        raise Refusal("model_bad_reply", "the model's answer does not end")
    if (end := text.rfind("\n") + 1) > len(answer.text):
        answer.text = text[:end]
        answer.on_line()
