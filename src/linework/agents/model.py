"""Connect to the language model that the environment names, and explain its failures.

Importing this module is cheap: pydantic-ai is loaded only to connect, or to explain a failure.
"""

from __future__ import annotations

import math
import os
from dataclasses import dataclass, field
from json import JSONDecodeError
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from linework.agents.extra import require_extra
from linework.workspace.refusals import Refusal

if TYPE_CHECKING:
    from pydantic_ai.models import Model
    from pydantic_ai.settings import ModelSettings

HOW_TO_SET = (
    "set LINEWORK_MODEL to PROVIDER:NAME, with that provider's key in its usual variable; or to "
    "a name, with LINEWORK_MODEL_URL at an OpenAI-compatible server"
)
_UNFINISHED = {
    "length": ("model_cut_off", "the model's reply was cut off at its length limit"),
    "content_filter": ("model_filtered", "the provider's content filter stopped the reply"),
}
_SECRET_ENDINGS = ("_KEY", "_TOKEN", "_SECRET")


@dataclass(frozen=True, slots=True)
class ModelConfig:
    name: str
    url: str
    """Of an OpenAI-compatible server. Without one, the name begins with a provider's."""
    key: str = field(repr=False)
    timeout: float
    """How many seconds the model may stay silent."""

    @property
    def settings(self) -> ModelSettings:
        return {"timeout": self.timeout}

    def connect(self) -> Model:
        """Sends nothing yet. Refuses with `bad_model` if the name or its key is unusable."""
        import pydantic_ai
        from pydantic_ai.models import infer_model

        pydantic_ai.BANNER_ENABLED = False
        try:
            return self._compatible() if self.url else infer_model(self.name)
        except (pydantic_ai.UserError, ImportError) as error:
            message = f"LINEWORK_MODEL={self.name} cannot be used. {error}"
            raise Refusal("bad_model", message) from None

    def _compatible(self) -> Model:
        from openai import AsyncOpenAI, DefaultAsyncHttpxClient
        from pydantic_ai.models.openai import OpenAIChatModel
        from pydantic_ai.profiles.openai import OpenAIModelProfile
        from pydantic_ai.providers.openai import OpenAIProvider

        is_local = urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")
        client = AsyncOpenAI(
            base_url=self.url,
            api_key=self.key or "none",  # or OPENAI_API_KEY would be sent to this other server
            http_client=DefaultAsyncHttpxClient(trust_env=not is_local),
            max_retries=1,
        )
        # Otherwise a stream that breaks off passes for a whole reply.
        strict = OpenAIModelProfile(openai_chat_streaming_requires_finish_reason=True)
        provider = OpenAIProvider(openai_client=client)
        return OpenAIChatModel(self.name, provider=provider, profile=strict)


def configured_model(feature: str) -> ModelConfig:
    """Refuses with `no_model`, `no_extra` or `bad_model`, in words that name `feature`."""
    name, url, key, seconds = (
        os.environ.get(f"LINEWORK_MODEL{x}", "").strip() for x in ("", "_URL", "_KEY", "_TIMEOUT")
    )
    if not name:
        raise Refusal("no_model", f"{feature} needs a model: {HOW_TO_SET}")
    require_extra(feature)
    if url and not url.startswith(("http://", "https://")):
        raise Refusal("bad_model", "LINEWORK_MODEL_URL must begin with http:// or https://")
    if not url and ":" not in name:
        raise Refusal("bad_model", f'"{name}" names no provider: {HOW_TO_SET}')
    try:
        timeout = float(seconds or 120)
    except ValueError:
        timeout = 0
    if not 0 < timeout < math.inf:
        raise Refusal("bad_model", "LINEWORK_MODEL_TIMEOUT must be a number of seconds")
    return ModelConfig(name, url, key, timeout)


def model_status(feature: str) -> dict[str, Any]:
    """The model's name, or why there is none."""
    try:
        return {"model": configured_model(feature).name, "problem": None}
    except Refusal as refusal:
        return {"model": None, "problem": refusal.to_json()["error"]}


def require_finished(finish_reason: str | None) -> None:
    """Refuses if the server, and not the model, ended the reply."""
    if finish_reason in _UNFINISHED:
        raise Refusal(*_UNFINISHED[finish_reason])


def is_context_overflow(error: Exception) -> bool:
    from pydantic_ai.exceptions import ModelContextWindowExceededError

    # pydantic-ai does not know llama.cpp's name for it.
    body = getattr(error, "body", None)
    is_llama_cpp = isinstance(body, dict) and body.get("type") == "exceed_context_size_error"
    return is_llama_cpp or isinstance(error, ModelContextWindowExceededError)


def explain_failure(error: Exception) -> Refusal | None:
    """The failure in words for a person, with no key in it. None if it is not the model's."""
    from pydantic_ai import exceptions as failures

    if isinstance(error, failures.OutputTokenLimitExceeded):
        return Refusal(*_UNFINISHED["length"])
    if isinstance(error, failures.ContentFilterError):
        return Refusal(*_UNFINISHED["content_filter"])
    if is_context_overflow(error):
        return _with_detail("model_context", "it is too long for the model", error)
    known: list[tuple[type[Exception] | tuple[type[Exception], ...], str, str]] = [
        (
            (failures.ModelTimeoutError, failures.ModelRequestTimeout),
            "model_timeout",
            "the model did not answer in time; LINEWORK_MODEL_TIMEOUT gives it more seconds",
        ),
        (
            (failures.ModelRateLimitError, failures.ModelQuotaExceededError),
            "model_rate_limit",
            "the model's rate limit or quota is used up",
        ),
        (failures.ModelConnectionError, "model_unreachable", "the model's server is out of reach"),
        (failures.ModelAuthenticationError, "model_key", "the model's server refused the key"),
        (failures.UsageLimitExceeded, "model_steps", "the model took too many steps"),
        (failures.UnexpectedModelBehavior, "model_bad_reply", "the model's reply was unusable"),
        (failures.AgentRunError, "model_failed", "the model's server reported an error"),
    ]
    for kinds, code, message in known:
        if isinstance(error, kinds) or (code == "model_bad_reply" and _is_garbled(error)):
            return _with_detail(code, message, error)
    return None


def _with_detail(code: str, message: str, error: Exception) -> Refusal:
    body = getattr(error, "body", None)
    said = body.get("message") if isinstance(body, dict) else None
    detail = _without_secrets(str(said or getattr(error, "message", error)))[:300]
    return Refusal(code, f"{message} ({detail})", detail=detail)


def _is_garbled(error: Exception) -> bool:
    return isinstance(error.__cause__, JSONDecodeError)


def _without_secrets(text: str) -> str:
    """Some servers quote the key that they refuse."""
    for name, value in os.environ.items():
        if name.endswith(_SECRET_ENDINGS) and len(value.strip()) >= 8:
            text = text.replace(value.strip(), "[hidden]")
    return text
