"""`linework new`: start a diagram from a template."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from linework.cli.output import create_file

app = typer.Typer()


@app.command()
def new(
    template: Annotated[str, typer.Argument(help="One of those that `linework templates` lists.")],
    file: Annotated[
        Path | None, typer.Argument(help="A new NAME.diagram.yaml. Without one, it is printed.")
    ] = None,
    language: Annotated[str | None, typer.Option(help="en or zh.")] = None,
    expand: Annotated[
        bool, typer.Option("--expand", help="Write the nodes and edges, not the parameters.")
    ] = False,
) -> None:
    """Start a diagram from a template's example."""
    from linework import catalog
    from linework.diagnostics import DiagramError
    from linework.files import Files
    from linework.ir import parse_document
    from linework.ir.writer import to_yaml
    from linework.kinds.reader import read_diagram
    from linework.project.project import find_project
    from linework.source import Source

    if file and not file.name.lower().endswith((".diagram.yaml", ".diagram.yml")):
        raise typer.BadParameter("its name must end in .diagram.yaml", param_hint="FILE")
    options = find_project(Path.cwd()).options
    try:
        chosen = catalog.Catalog(options).get(template)
        if language and language not in (languages := chosen.descriptor.languages):
            raise typer.BadParameter(f"it has {', '.join(languages)}", param_hint="--language")
        text = chosen.example(language)
        if expand:
            files = Files(Source(b"", "diagram"), options)
            text = to_yaml(read_diagram(catalog.expand(parse_document(text), files)).diagram)
    except DiagramError as error:
        for found in error.diagnostics:
            typer.echo(found if found.file else found.text, err=True)
        raise typer.Exit(1) from None
    if file is None:
        typer.echo(text.encode(), nl=False)
        return
    try:
        create_file(file, text.encode())
    except OSError as error:
        typer.echo(f"cannot write {file}: {error.strerror}", err=True)
        raise typer.Exit(1) from None
    typer.echo(file)
