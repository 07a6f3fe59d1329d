"""`linework approve`: answer what agents have asked for, at a terminal."""

from __future__ import annotations

import getpass
import sys
from pathlib import Path

import typer

app = typer.Typer()


@app.command()
def approve() -> None:
    """Approve or decline what agents may not do by themselves."""
    from linework.project.project import find_project
    from linework.tools.forwarding import TerminalApprover
    from linework.workspace.refusals import Refusal

    # Input from a pipe could be a program that answers in a person's place.
    if not sys.stdin.isatty():
        typer.echo("Approving takes a person at a terminal, or in the workbench.", err=True)
        raise typer.Exit(2)
    person, failed = TerminalApprover(find_project(Path()), getpass.getuser()), False
    try:
        requests = person.waiting()
    except Refusal as refusal:
        typer.echo(refusal.message, err=True)
        raise typer.Exit(1) from None
    if not requests:
        typer.echo("Nothing is waiting.")
    for request in requests:
        typer.echo(f"\n{request['actor']['name']} asks to call {request['tool']}.")
        typer.echo("".join(filter(str.isprintable, request["message"])))
        answer = typer.prompt("Approve? yes, no, or later", default="later").strip().lower()
        if answer in ("y", "yes", "n", "no"):
            try:
                person.decide(request["id"], answer.startswith("y"))
                typer.echo("Done." if answer.startswith("y") else "Declined.")
            except Refusal as refusal:
                typer.echo(refusal.message, err=True)
                failed = True
    raise typer.Exit(int(failed))
