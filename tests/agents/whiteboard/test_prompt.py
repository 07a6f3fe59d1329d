"""The same workflow for an author's own agent, through a real MCP client."""

import asyncio
import re
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from support.editing import make_project


def test_an_agent_can_follow_the_prompt(tmp_path):
    make_project(tmp_path, {"index.md": "# Home\n"})
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "linework", "mcp"], cwd=tmp_path
    )

    async def follow():
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            prompt = (await session.get_prompt("linework-whiteboard")).messages[0].content.text
            [example] = re.findall(r"```csv.*?```", prompt, re.DOTALL)
            drawing = {"drawing": "shop.excalidraw"}
            for content in example.replace("ok,db", "ok,dbb"), example:
                arguments = drawing | {"content": content, "replace": True}
                result = await session.call_tool("import_drawing", arguments)
                found.append([each["code"] for each in result.structured_content["diagnostics"]])
            return await session.call_tool("export_canvas", drawing)

    found = []
    assert asyncio.run(follow()).content[1].mime_type == "image/png"
    assert found == [["csv.unknown_end"], []]
