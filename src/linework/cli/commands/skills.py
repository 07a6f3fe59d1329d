"""`linework skills`: the guides for agents, as files."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from linework.cli.output import write_file

app = typer.Typer(no_args_is_help=True)


@app.callback()
def skills() -> None:
    """Teach a coding agent to draw with Linework."""


@app.command()
def install(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", file_okay=False, help="Your agent's skills, such as .claude/skills."
        ),
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace skills that differ.")] = False,
) -> None:
    """Write each skill as DIR/NAME/SKILL.md."""
    from linework.tools.guide import guides

    failed = False
    for guide in guides().values():
        target, content = folder / guide.name / "SKILL.md", guide.path.read_bytes()
        try:
            if not force and target.exists() and target.read_bytes() != content:
                raise FileExistsError(0, "it differs and is left as it is; --force replaces it")
            write_file(target, content)
        except OSError as error:
            failed = True
            typer.echo(f"{target}: {error.strerror}", err=True)
        else:
            typer.echo(target)
    raise typer.Exit(failed)
