"""MCP on standard input and output.

Each call looks for the edit server anew, so one may start or stop while a client stays connected.
"""

from __future__ import annotations

import asyncio
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from mcp.server.stdio import stdio_server

from linework.agents.mcp_server import create_server
from linework.project.project import Project
from linework.tools.forwarding import Caller
from linework.tools.registry import Result


async def serve(project: Project, toolsets: Collection[str], agent: str) -> None:
    """Until the client closes its end. `agent` overrides the name that the client gives."""
    caller = Caller(project, "mcp")
    # One thread: calls keep their order, and a Yjs document may not change threads.
    with ThreadPoolExecutor(1, "linework-tools") as worker:

        async def perform(client: str, name: str, arguments: dict[str, Any]) -> Result:
            job = worker.submit(caller.call, name, arguments, agent or client)
            return await asyncio.wrap_future(job)

        server = create_server(perform, toolsets)
        try:
            async with stdio_server() as (reading, writing):
                await server.run(reading, writing, server.create_initialization_options())
        finally:
            worker.submit(caller.close)
