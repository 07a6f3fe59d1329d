"""Routes for outside agents: MCP, and the documents that describe the tools."""

from __future__ import annotations

import asyncio
import sys
from importlib import import_module, metadata

from pydantic import BaseModel, Field

from linework import limits
from linework.agents.extra import require_extra
from linework.server import openapi
from linework.server.routing import Answer, ApiRequest, route
from linework.tools.registry import chosen_toolsets, tools


class Toolsets(BaseModel):
    toolsets: str = Field("", description="Some of library, canvas and diagram, with commas.")


@route("POST", "/mcp", "viewer", most_bytes=limits.DRAWING_BYTES * 3 // 2)
async def mcp(request: ApiRequest) -> Answer:
    """MCP over streamable HTTP. `?toolsets=` offers only some of the tools."""
    toolsets = chosen_toolsets(request.http.query_params.get("toolsets", ""))
    if not hasattr(sys.modules.get(module := "linework.agents.mcp_http"), "Exchange"):
        require_extra("MCP")
        await asyncio.to_thread(import_module, module)  # a second, in which edits flow on
    from linework.agents.mcp_http import Exchange

    return Exchange(request.workspace, request.actor, toolsets, request.body)


@route("GET", "/webmcp.json", None)
async def manifest(request: ApiRequest, args: Toolsets) -> Answer:
    """The tools that the workbench registers on `document.modelContext`."""
    return {
        "name": "Linework",
        "description": "Edit the diagrams of a documentation site.",
        "version": metadata.version("linework"),
        "mcp": "/mcp",
        "openapi": "/openapi.json",
        "tools": [
            {
                "name": tool.name,
                "toolset": tool.toolset,
                "description": tool.description,
                "inputSchema": tool.input_schema,
                "annotations": {
                    "readOnlyHint": tool.read_only,
                    "consequentialHint": tool.destructive,
                    "untrustedContentHint": True,  # results quote what others have written
                },
            }
            for tool in tools(chosen_toolsets(args.toolsets))
        ],
    }


@route("GET", "/openapi.json", None)
async def openapi_document(request: ApiRequest, args: Toolsets) -> Answer:
    """This document."""
    url, cookie = request.context.access.url, request.workspace.people.cookie
    return openapi.document(url, cookie, chosen_toolsets(args.toolsets))
