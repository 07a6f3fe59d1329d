"""Routes for tool calls, approvals and the logs."""

from __future__ import annotations

from pydantic import BaseModel, Field

from linework import limits
from linework.server.routing import Answer, ApiRequest, route
from linework.tools import calling
from linework.tools.registry import Arguments, tools


@route("GET", "/api/tools", "viewer")
async def list_tools(request: ApiRequest) -> Answer:
    """Every tool, with its schema."""
    return {"tools": [each.to_json() for each in tools()]}


@route("POST", "/api/tools/{name}", "viewer", most_bytes=limits.DRAWING_BYTES * 3 // 2)
async def call_tool(request: ApiRequest) -> Answer:
    """Call a tool. A person confirms with the header `X-Linework-Confirm: 1`."""
    http, actor = request.http, request.actor
    confirmed = actor.kind == "person" and http.headers.get("x-linework-confirm") == "1"
    name, arguments = http.path_params["name"], request.json()
    return await calling.run_tool(request.workspace, actor, name, arguments, confirmed=confirmed)


@route("GET", "/api/calls", "editor")
async def calls(request: ApiRequest) -> Answer:
    """The latest tool calls from every source, oldest first."""
    return {"calls": list(request.context.calls)}


class ActivityPage(BaseModel):
    drawing: str | None = None
    before: int | None = Field(None, ge=0, le=2**53)


@route("GET", "/api/activity", "viewer")
async def activity(request: ApiRequest, args: ActivityPage) -> Answer:
    """Who did what, newest first, a hundred at a time."""
    return {"activity": request.workspace.activity.page(args.drawing, args.before)}


@route("GET", "/api/approvals", "editor", person=True)
async def approvals(request: ApiRequest) -> Answer:
    """The agents' requests that wait for approval, and whose drawings have not changed since."""
    return {"requests": [each.to_json() for each in calling.waiting(request.workspace)]}


class Decision(Arguments):
    approve: bool


@route("POST", "/api/approvals/{id}", "editor", person=True)
async def decide(request: ApiRequest, args: Decision) -> Answer:
    """Carry out an agent's request, or turn it down."""
    key = request.http.path_params["id"]
    return {
        "result": await calling.decide_request(request.workspace, request.actor, key, args.approve)
    }
