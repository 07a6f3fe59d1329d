"""The official SDK's client on either transport, for tests that are not async."""

import json
import sys
from contextlib import asynccontextmanager, contextmanager

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client
from support.editing import TOKEN


class Session:
    def __init__(self, portal, client):
        self._portal, self.client = portal, client

    def ask(self, method, *arguments):
        return self._portal.call(getattr(self.client, method), *arguments)

    def tool(self, name, /, **arguments):
        """What a model reads, be it a result or an error."""
        return json.loads(self.ask("call_tool", name, arguments).content[0].text)


@contextmanager
def _session(transport, mode):
    client = Client(transport, mode=mode, client_info=types.Implementation(name="Zoë", version="1"))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Session(portal, client)


def over_stdio(root, *options, mode="auto"):
    arguments = ["-m", "linework", "mcp", *options]
    return _session(StdioServerParameters(command=sys.executable, args=arguments, cwd=root), mode)


def over_http(server, query="", mode="auto"):
    @asynccontextmanager
    async def transport():
        headers = {"Authorization": f"Bearer {TOKEN}"}
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
            streamable_http_client(f"{server.url}/mcp{query}", http_client=http) as streams,
        ):
            yield streams

    return _session(transport(), mode)
