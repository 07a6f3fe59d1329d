"""Routes for tool calls and the logs."""

from __future__ import annotations

from pydantic import BaseModel, Field

from linework import limits
from linework.server.routing import Answer, ApiRequest, route
from linework.tools import calling
from linework.tools.registry import tools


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
