"""`linework schema`: print DiagramIR's JSON Schema."""

import json

import typer

app = typer.Typer()


@app.command()
def schema() -> None:
    """Print DiagramIR's JSON Schema, for an editor's completion."""
    from linework.kinds.schema import json_schema

    typer.echo(json.dumps(json_schema(), indent=2))
