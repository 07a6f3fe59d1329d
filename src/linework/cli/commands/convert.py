"""`linework convert`: print a diagram in another language as DiagramIR."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def convert(
    source: Annotated[
        Path, typer.Argument(help="Mermaid, Xpert's JSON, Compose, Kubernetes manifests or SQL.")
    ],
) -> None:
    """Print a diagram or a model in another language as DiagramIR YAML."""
    from linework.diagnostics import Diagnostic, DiagramError
    from linework.files import Files
    from linework.ir.writer import to_yaml
    from linework.languages import LANGUAGES, SceneLanguage, source_of_file
    from linework.project.project import find_project

    def report(found: Iterable[Diagnostic]) -> None:
        for each in found:
            typer.echo(replace(each, file=each.file or str(source)), err=True)

    try:
        written = source_of_file(source)
        language = LANGUAGES[written.format]
        if isinstance(language, SceneLanguage):
            message = "a hand drawing has no DiagramIR"
            raise DiagramError(Diagnostic("convert.hand_drawing", message))
        options = find_project(written.folder or Path()).options
        reading = language.read(written, Files(written, options))
    except DiagramError as error:
        report(error.diagnostics)
        raise typer.Exit(1) from None
    report(reading.diagnostics)
    typer.echo(to_yaml(reading.diagram).encode(), nl=False)
