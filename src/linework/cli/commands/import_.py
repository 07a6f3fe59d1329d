"""`linework import`: from a draw.io file or a photo of a whiteboard to an editable drawing."""

from __future__ import annotations

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, NoReturn

import typer

from linework.cli.output import create_file, from_here, output_stem
from linework.diagnostics import DiagramError
from linework.files import decode, read_limited
from linework.languages import (
    LANGUAGES,
    guess_format,
    parts_of,
    readable_format_of,
    source_of_file,
    split_frame,
)

if TYPE_CHECKING:
    from linework.agents.whiteboard.steps import Step
    from linework.agents.whiteboard.workflow import ImportResult
    from linework.project.project import Project

app = typer.Typer()

_NO_MODEL = """\
reading a photo takes a vision model or an agent, and no model is set.

With a model: {how}.
  It also needs: pip install 'linework[agents]'

With an agent that can see pictures, no key is needed: add `linework mcp` to it as an MCP
  server, give it the photo, and run the prompt `linework-whiteboard`."""
_TITLES = {
    "prepare": "Prepare the photo",
    "read": "Read it",
    "review": "Look for what was missed",
    "convert": "Draw and check it",
    "repair": "Mend what the check found",
    "compare": "Compare it with the photo",
}


class Form(StrEnum):
    drawing = "drawing"
    diagram = "diagram"


@app.command()
def import_(
    photo: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A draw.io file, a photo, or a .csv of elements or of edges."
        ),
    ],
    form: Annotated[
        Form | None,
        typer.Option("--as", help="A drawing keeps the arrangement; a diagram is laid out afresh."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The new file, or its folder. By default, this folder.")
    ] = None,
) -> None:
    """Turn a draw.io file or a photo into an editable drawing. It never overwrites a file."""
    from linework.agents.whiteboard.result import SUFFIXES, file_of, file_of_edges
    from linework.editing.tracing import trace
    from linework.languages.csv import is_edge_list, read_edge_list, read_table
    from linework.project.project import find_project
    from linework.workspace.refusals import Refusal, refusing

    project, outcome = find_project(Path()), None
    named = (Form(key) for key, suffix in SUFFIXES.items() if out and out.name.endswith(suffix))
    kind: Final = "diagram" if (form or next(named, None)) == Form.diagram else "drawing"
    stem = _stem_of(out, photo, SUFFIXES[kind])
    try:
        if _is_foreign_drawing(photo):
            if kind != "drawing":
                raise typer.BadParameter("a drawing is imported as it is", param_hint="--as")
            with refusing():
                _import_drawing(photo, stem, project)
        content = read_limited(photo)
        table = decode(content) if photo.suffix.lower() in (".csv", ".tsv") else None
        if table is not None and is_edge_list(table):
            result, problems = file_of_edges(read_edge_list(table), kind, project.options)
        elif table is not None:
            traced = trace(read_table(table), project.options)
            result, problems = file_of(traced, kind, project.options)
        else:
            outcome = _read_photo(project, photo, content)
            if outcome.traced is None:
                _fail(photo, f"{outcome.stop}; nothing was written")
            result, problems = file_of(outcome.traced, kind, project.options)
        with refusing():
            path = _write_new(stem, SUFFIXES[kind], result)
    except DiagramError as error:
        _fail(photo, "\n".join(found.text for found in error.diagnostics))
    except Refusal as refusal:
        _fail(photo, refusal.message)
    typer.echo(path)
    if outcome and outcome.stop:
        problems.insert(0, f"{outcome.stop}, so this is the best result so far, and may lack parts")
    for problem in problems:
        typer.echo(f"{path}: warning: {problem}", err=True)
    if outcome and not outcome.is_confirmed:
        typer.echo(f"{path}: the model has not confirmed that it matches the photo", err=True)
    raise typer.Exit(1 if problems else 0)


def _is_foreign_drawing(path: Path) -> bool:
    """By its content too, since an exported picture can have any name."""
    file = split_frame(path)[0]
    format = readable_format_of(file.name) or guess_format(read_limited(file))
    return not LANGUAGES[format].is_editable


def _import_drawing(path: Path, stem: Path, project: Project) -> NoReturn:
    from linework.workspace.operations.importing import imported

    source = source_of_file(path)
    try:
        scene, found = imported(source, project.options)
    except DiagramError as error:
        typer.echo("\n".join(str(source.locate(each)) for each in error.diagnostics), err=True)
        raise typer.Exit(1) from None
    typer.echo(_write_new(stem, ".excalidraw", f"{scene.to_json()}\n".encode()))
    problems = [each for each in found if each.severity != "info"]
    for problem in problems:
        typer.echo(problem, err=True)
    if others := len(parts_of(source)) - 1:
        how = "name one after #, or import them all with #*"
        typer.echo(f"{path}: it has {_count(others, 'other page')}; {how}", err=True)
    raise typer.Exit(1 if problems else 0)


def _fail(photo: Path, message: str) -> NoReturn:
    typer.echo(f"{photo}: error: {message}", err=True)
    raise typer.Exit(1)


def _stem_of(out: Path | None, photo: Path, suffix: str) -> Path:
    """The result's path without its suffix. A wrong one is refused before the model is called."""
    if out is None or out.is_dir():
        return (out or Path()) / output_stem(photo)
    if not out.name.endswith(suffix):
        raise typer.BadParameter(f"name a folder, or a file ending in {suffix}", param_hint="--out")
    if os.path.lexists(out):
        _fail(photo, f"{out} exists already; choose another name")
    return out.with_name(out.name.removesuffix(suffix))


def _write_new(stem: Path, suffix: str, content: bytes) -> Path:
    from linework.source import numbered

    paths = (stem.with_name(name + suffix) for name in numbered(stem.name))
    path = next(path for path in paths if not os.path.lexists(path))
    create_file(path, content)
    return path


def _read_photo(project: Project, photo: Path, content: bytes) -> ImportResult:
    import asyncio

    from rich.console import Console

    from linework.agents.model import HOW_TO_SET, configured_model
    from linework.agents.whiteboard.steps import Steps
    from linework.workspace.refusals import Refusal

    try:
        choice = configured_model("linework import")
    except Refusal as refusal:
        is_unset = refusal.code == "no_model"
        _fail(photo, _NO_MODEL.format(how=HOW_TO_SET) if is_unset else refusal.message)
    from linework.agents.whiteboard.workflow import Workflow

    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)

    def show() -> None:
        step = steps.taken[-1]
        if step.state == "running":
            status.update(_line(step))
        else:
            console.print(_line(step))

    steps = Steps(project.root, photo.stem, show)
    with console.status("Starting") as status:
        # Ctrl-C cancels the task, which then hands back what it has.
        outcome = asyncio.run(Workflow(choice, project.options, steps).run(content))
    if steps.folder:
        console.print(f"Each step's output is in {from_here(steps.folder)}")
    return outcome


def _line(step: Step) -> str:
    title = _TITLES[step.name] + (f" ({step.attempt})" if step.attempt > 1 else "")
    if step.state != "done":
        return f"{title}: {'stopped' if step.state == 'stopped' else _count(step.lines, 'line')}"
    rows = _count(step.changes, "row") + (" changed" if step.name != "read" else "")
    notes = [rows] if step.name not in ("prepare", "convert") else []
    notes += ["discarded"] * step.discarded + [_count(step.problems, "problem")] * bool(
        step.problems
    )
    return f"{title}: {', '.join(notes) or 'done'}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
