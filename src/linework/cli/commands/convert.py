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
    source: Annotated[Path, typer.Argument(help="A file of Mermaid or of Xpert's JSON.")],
) -> None:
    """Print Mermaid or Xpert JSON as DiagramIR YAML."""
    from linework.diagnostics import Diagnostic, DiagramError
    from linework.files import Files, read_limited
    from linework.ir.writer import to_yaml
    from linework.languages import LANGUAGES, SceneLanguage, format_of, guess_format
    from linework.source import Options, Source

    def report(found: Iterable[Diagnostic]) -> None:
        for each in found:
            typer.echo(replace(each, file=str(source)), err=True)

    try:
        content = read_limited(source)
        written = Source(content, format_of(source.name) or guess_format(content))
        language = LANGUAGES[written.format]
        if isinstance(language, SceneLanguage):
            message = "a hand drawing has no DiagramIR"
            raise DiagramError(Diagnostic("convert.hand_drawing", message))
        reading = language.read(written, Files(written, Options()))
    except DiagramError as error:
        report(error.diagnostics)
        raise typer.Exit(1) from None
    report(reading.diagnostics)
    typer.echo(to_yaml(reading.diagram).encode(), nl=False)
