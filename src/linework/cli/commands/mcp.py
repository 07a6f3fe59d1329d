"""`linework mcp`: the tools, for an MCP client that starts this command."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def mcp(
    path: Annotated[
        Path, typer.Argument(exists=True, help="The project, or anything inside it.")
    ] = Path(),
    toolsets: Annotated[
        str, typer.Option(help="Some of library, canvas and diagram, with commas. Default: all.")
    ] = "",
    agent: Annotated[
        str, typer.Option(help="The name that others see. Default: the client's own.")
    ] = "",
) -> None:
    """Serve the tools over MCP, on standard input and output."""
    import asyncio

    from linework.agents.extra import require_extra
    from linework.project.project import find_project
    from linework.tools.registry import chosen_toolsets
    from linework.workspace.refusals import Refusal

    try:
        chosen = chosen_toolsets(toolsets)
        require_extra("linework mcp")
    except Refusal as refusal:
        typer.echo(refusal.message, err=True)
        raise typer.Exit(2) from None
    from linework.agents.mcp_stdio import serve

    asyncio.run(serve(find_project(path), chosen, agent))
