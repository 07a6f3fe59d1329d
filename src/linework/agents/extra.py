"""Check that the optional `agents` extra is installed, without importing it."""

from __future__ import annotations

from importlib.util import find_spec

from linework.workspace.refusals import Refusal

_MODULES = ("mcp", "pydantic_ai", "openai", "PIL")


def require_extra(feature: str) -> None:
    if not all(map(find_spec, _MODULES)):
        message = f"{feature} needs the agents extra: pip install 'linework[agents]'"
        raise Refusal("no_extra", message)
