"""`linework tool`: one tool call, as an agent."""

from __future__ import annotations

import json
import sys
from base64 import b64decode
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from linework.cli.output import write_file

app = typer.Typer()


@app.command()
def tool(
    name: Annotated[
        str | None, typer.Argument(help="The tool. Without one, all are listed.")
    ] = None,
    arguments: Annotated[
        str, typer.Argument(metavar="JSON", help="Its arguments; - reads them from standard input.")
    ] = "{}",
    agent: Annotated[str, typer.Option(help="The name that others see.")] = "Command line",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", dir_okay=False, help="Write its picture here, in place of base64."
        ),
    ] = None,
) -> None:
    """Call one tool and print its JSON result. A running edit server does the work."""
    from linework.project.project import find_project
    from linework.tools.forwarding import Caller
    from linework.workspace.refusals import Refusal

    if name is None:
        from linework.tools.registry import tools

        typer.echo(json.dumps({"tools": [each.to_json() for each in tools()]}, indent=2))
        return
    try:
        given = json.loads(sys.stdin.buffer.read() if arguments == "-" else arguments)
    except (ValueError, RecursionError) as error:
        raise typer.BadParameter(f"this is not JSON: {error}", param_hint="JSON") from None
    try:
        with closing(Caller(find_project(Path()), "cli")) as caller:
            result, status = caller.call(name, given, agent), 0
    except Refusal as refusal:
        result, status = refusal.to_json(), 1
    if output and "image" in result:
        image = result["image"]
        try:
            write_file(output, b64decode(image["data"]))
        except OSError as error:
            raise typer.BadParameter(f"cannot write {output}: {error.strerror}") from None
        result["image"] = {"mime_type": image["mime_type"], "path": str(output)}
    elif output and not status:
        typer.echo(f"{name} gave no picture, so {output} was not written.", err=True)
    typer.echo(json.dumps(result, indent=2, ensure_ascii=False).encode(errors="backslashreplace"))
    raise typer.Exit(status)
