"""`linework convert`."""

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
        Path, typer.Argument(exists=True, dir_okay=False, help="A Mermaid or Xpert JSON file.")
    ],
) -> None:
    """Print Mermaid or Xpert JSON as DiagramIR YAML."""
    from linework import limits
    from linework.diagnostics import Diagnostic, DiagramError
    from linework.importers import is_xpert, read_mermaid, read_xpert, to_yaml
    from linework.ir import parse_document, read_diagram

    def report(found: Iterable[Diagnostic]) -> None:
        for each in found:
            typer.echo(replace(each, file=str(source)), err=True)

    try:
        limits.require(source.stat().st_size, limits.DIAGRAM_BYTES, "bytes of diagram text")
        text = source.read_text(encoding="utf-8-sig")
        if source.suffix.lower() not in (".json", ".yaml", ".yml"):
            reading = read_mermaid(text)
        elif is_xpert((document := parse_document(text)).data):
            reading = read_xpert(document.data, document.positions)
        else:
            reading = read_diagram(document)
    except UnicodeDecodeError:
        report([Diagnostic("source.encoding", "the file is not UTF-8", hint="save it as UTF-8")])
        raise typer.Exit(1) from None
    except DiagramError as error:
        report(error.diagnostics)
        raise typer.Exit(1) from None
    report(reading.diagnostics)
    typer.echo(to_yaml(reading.diagram).encode(), nl=False)
