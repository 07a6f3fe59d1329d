"""The registry and the skills as an MCP server, whatever the transport."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Collection
from importlib import metadata
from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server

from linework.tools.guide import find_guide, guides
from linework.tools.registry import Result, Tool, find_tool, tools
from linework.workspace.refusals import Refusal

Perform = Callable[[str, str, dict[str, Any]], Awaitable[Result]]
"""From the client's name, a tool's and its arguments. Raises `Refusal`."""

_Context = ServerRequestContext[Any]
_VERSION = metadata.version("linework")
_INSTRUCTIONS = (
    "Linework edits the diagrams of a documentation site, live, beside the people who have them "
    "open. It does the layout: never work out coordinates."
)
_START = " Before your first edit, call get_guide; list_drawings finds what exists."


def create_server(perform: Perform, toolsets: Collection[str]) -> Server[Any]:
    async def list_tools(_: _Context, __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(each) for each in tools(toolsets)])

    async def call_tool(
        context: _Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            if (toolset := find_tool(params.name).toolset) not in toolsets:
                message = f"{params.name} is in the toolset {toolset}, which is not switched on"
                raise Refusal("not_found", message)
        except Refusal as refusal:
            raise MCPError(types.INVALID_PARAMS, refusal.message) from None
        try:
            hello = context.session.client_params
            client = (hello.client_info.title or hello.client_info.name) if hello else ""
            return _answer(await perform(client, params.name, params.arguments or {}))
        except Refusal as refusal:
            return _answer(refusal.to_json(), is_error=True)

    return Server(
        "linework",
        title="Linework",
        version=_VERSION,
        instructions=_INSTRUCTIONS + _START * ("library" in toolsets),
        get_tool_input_schema=lambda _: None,  # no argument travels in a header
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=_list_prompts,
        on_get_prompt=_get_prompt,
    )


def _described(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=tool.read_only, destructive_hint=tool.destructive, open_world_hint=False
    )
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_schema,
        annotations=hints,
    )


def _answer(result: Result, *, is_error: bool = False) -> types.CallToolResult:
    words = {key: value for key, value in result.items() if key != "image"}
    text = types.TextContent(text=json.dumps(words, ensure_ascii=False, separators=(",", ":")))
    if "image" in result:
        # With no structured content, since some clients would show that and drop the picture.
        return types.CallToolResult(content=[text, types.ImageContent(**result["image"])])
    return types.CallToolResult(content=[text], structured_content=words, is_error=is_error)


async def _list_prompts(_: _Context, __: object) -> types.ListPromptsResult:
    task = types.PromptArgument(name="task", description="What to draw or change", required=False)
    prompts = [
        types.Prompt(name=guide.name, description=guide.description, arguments=[task])
        for guide in guides().values()
    ]
    return types.ListPromptsResult(prompts=prompts)


async def _get_prompt(_: _Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    try:
        guide = find_guide(params.name)
    except Refusal as refusal:
        raise MCPError(types.INVALID_PARAMS, refusal.message) from None
    task = (params.arguments or {}).get("task")
    text = f"{guide.text}\n\n## Your task\n\n{task}" if task else guide.text
    message = types.PromptMessage(role="user", content=types.TextContent(text=text))
    return types.GetPromptResult(description=guide.description, messages=[message])
