"""The one path of every call: role, arguments, retries, the work, and the logs."""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from math import isfinite
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel, ValidationError

from linework.diagnostics import did_you_mean
from linework.tools.registry import Call, OnDrawing, Result, Tool, find_tool
from linework.workspace.actors import Actor
from linework.workspace.aside import patiently
from linework.workspace.listing import announce
from linework.workspace.refusals import Refusal, refusing
from linework.workspace.review.approvals import Request
from linework.workspace.storage.files import digest
from linework.workspace.workspace import Workspace

_T = TypeVar("_T")
_Model = TypeVar("_Model", bound=BaseModel)

_RETRY_SECONDS = 24 * 3600
_log = logging.getLogger("linework")
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
_asked_at: ContextVar[float] = ContextVar("asked_at")


def call_tool(
    workspace: Workspace, actor: Actor, name: str, arguments: Any, *, confirmed: bool = False
) -> Result:
    """Raises `Refusal`, and nothing else. `confirmed` must come from a person."""
    started = _asked_at.get(time.perf_counter())

    def log(failure: Refusal | None) -> None:
        announce(workspace)
        call = {
            "id": secrets.token_hex(8),
            "at": time.time(),
            "tool": name[:100],
            "actor": actor.to_json(),
            "arguments": _shortened(arguments),
            "error": failure and {"code": failure.code, "message": failure.message},
            "duration_ms": round((time.perf_counter() - started) * 1000, 2),
        }
        workspace.events.emit("call", call=call)

    try:
        with refusing():
            result = _perform(workspace, actor, find_tool(name), arguments, confirmed)
    except Refusal as refusal:
        log(refusal)
        raise
    except Exception as error:
        _log.exception("The tool %s failed", name)
        log(failure := Refusal("internal_error", f"a fault in Linework ({type(error).__name__})"))
        raise failure from None
    log(None)
    return result


async def in_turn(actor: Actor, call: Callable[[], _T]) -> _T:
    """Make a call in the server: after the actor's earlier ones, and with edits flowing on."""
    async with _turns.setdefault(actor.id, asyncio.Lock()):
        token = _asked_at.set(time.perf_counter())
        try:
            return await patiently(call)
        finally:
            _asked_at.reset(token)


def _perform(
    workspace: Workspace, actor: Actor, tool: Tool, arguments: Any, confirmed: bool
) -> Result:
    actor.require(tool.role)
    if not isinstance(arguments, dict):
        raise Refusal("invalid_arguments", "the arguments must be a JSON object")
    given = {key: value for key, value in arguments.items() if key != "operation_id"}
    args = checked(tool.arguments, given)
    call = Call(workspace, actor, tool.name, given, confirmed)
    if tool.toolset != "canvas" and isinstance(args, OnDrawing):
        workspace.prepare(args.drawing)
    if tool.read_only:
        return tool.handler(call, args)
    operation = arguments.get("operation_id")
    key = None if operation is None else (actor.id, digest(json.dumps(operation).encode()))
    signature = digest(json.dumps([tool.name, given], sort_keys=True).encode())
    if key and (
        row := workspace.store.one("SELECT * FROM operations WHERE actor = ? AND id = ?", *key)
    ):
        if row["call"] != signature:
            raise Refusal("invalid_arguments", "that operation_id was used for another call")
        return dict(json.loads(row["result"]))
    result = workspace.approvals.collect(actor, tool.name, given, partial(_revision, workspace))
    is_new = result is None
    result = tool.handler(call, args) if result is None else result
    try:
        with refusing():
            if key:
                _remember(workspace, key, signature, result)
            if is_new and result.get("applied", True):
                about = result.get("drawing", given.get("drawing"))
                detail = str(given.get("name") or given.get("message") or given.get("access") or "")
                workspace.activity.record(
                    actor, tool.name, about if isinstance(about, str) else None, detail
                )
    except Refusal as refusal:  # the work is done, and a failure would say that it is not
        _log.warning("A call of %s was not logged: %s", tool.name, refusal.message)
    return result


def _remember(workspace: Workspace, key: tuple[str, str], signature: str, result: Result) -> None:
    now = time.time()
    workspace.store.run("DELETE FROM operations WHERE at < ?", now - _RETRY_SECONDS)
    row = (*key, signature, json.dumps(result), now)
    workspace.store.run("INSERT INTO operations VALUES (?, ?, ?, ?, ?)", *row)


def checked(model: type[_Model], given: Any) -> _Model:
    """Refuses with every problem at once, each with its path."""
    try:
        json.dumps(given, ensure_ascii=False).encode()
        return model.model_validate(given)
    except UnicodeEncodeError:
        raise Refusal("invalid_arguments", "a text holds half of a surrogate pair") from None
    except ValidationError as error:
        problems = []
        for found in error.errors()[:20]:
            path, message = ".".join(map(str, found["loc"])), found["msg"]
            if found["type"] == "extra_forbidden" and len(found["loc"]) == 1:
                known = ", ".join(model.model_fields) or "none"
                hint = did_you_mean(path, model.model_fields) or f"the arguments are: {known}"
                message = f"no such argument; {hint}"
            elif found["type"] == "extra_forbidden":
                hint = did_you_mean(str(found["loc"][-1]), _inner_keys(model))
                message = f"no such key here; {hint or 'use only those in the schema'}"
            problems.append({"path": path, "message": message})
        summary = "; ".join(": ".join(filter(None, x.values())) for x in problems)
        raise Refusal("invalid_arguments", summary, problems=problems) from None


def _inner_keys(model: type[BaseModel]) -> list[str]:
    inner = model.model_json_schema().get("$defs", {}).values()
    return [key for each in inner for key in each.get("properties", ())]


def _shortened(value: Any, depth: int = 0) -> Any:
    if isinstance(value, str):
        return value[:200].encode(errors="replace").decode() + "…" * (len(value) > 200)
    if isinstance(value, float) and not isfinite(value):  # JSON has no such number
        return str(value)
    if not isinstance(value, dict | list):
        return value
    if depth > 4:
        return "…"
    if isinstance(value, list):
        return [_shortened(x, depth + 1) for x in value[:10]] + ["…"] * (len(value) > 10)
    return {_shortened(key): _shortened(x, depth + 1) for key, x in list(value.items())[:30]}


def waiting(workspace: Workspace) -> list[Request]:
    """The requests that a person can still approve."""
    return [
        x for x in workspace.approvals.waiting() if _revision(workspace, x.drawing) == x.revision
    ]


def _revision(workspace: Workspace, drawing: str) -> str:
    try:
        with refusing():
            return workspace.content(workspace.find(drawing)).revision
    except Refusal:
        return ""


def decide(workspace: Workspace, person: Actor, key: str, approve: bool) -> Result | None:
    """Carry out an agent's request, under the agent's name, or turn it down."""
    if person.kind != "person":
        raise Refusal("forbidden", "only a person can approve")
    person.require("editor")
    request = next((x for x in workspace.approvals.waiting() if x.id == key), None)
    if request is None:
        raise Refusal("not_found", "that request is no longer waiting")
    if approve and _revision(workspace, request.drawing) != request.revision:
        message = f'"{request.drawing}" has changed since the agent asked, so it must ask again'
        raise Refusal("revision_conflict", message)
    result = None
    if approve:
        result = call_tool(
            workspace, request.actor, request.tool, request.arguments, confirmed=True
        )
    workspace.approvals.settle(request, result, _revision(workspace, request.drawing))
    action = "approve" if approve else "deny"
    workspace.activity.record(person, action, request.drawing, request.message)
    return result
