"""`linework check`: report what is wrong with diagrams, without building the site."""

from __future__ import annotations

import json
import os
from collections import Counter, defaultdict
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from linework.cli.output import from_here
from linework.diagnostics import Diagnostic
from linework.languages import readable_format_of, split_frame
from linework.project.project import Project, find_project, is_page
from linework.project.settings import SettingsError

app = typer.Typer()

_ANNOTATIONS = {"error": "error", "warning": "warning", "info": "notice"}
_COLOURS = {"error": "red", "warning": "yellow", "info": None}


class ReportFormat(StrEnum):
    text = "text"
    json = "json"
    github = "github"


@app.command()
def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Diagram files, Markdown pages or folders. By default, the whole site."
        ),
    ] = None,
    format: Annotated[
        ReportFormat, typer.Option(help="How to print the findings.")
    ] = ReportFormat.text,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Report what is wrong with diagram files, pages or a site."""
    from linework.site import checking
    from linework.site.progress import log_to_terminal
    from linework.site.workers import WorkerDied

    found: list[Diagnostic] = []
    diagrams = 0
    try:
        for project, files in _by_project(paths or []):
            with log_to_terminal():
                findings, count = checking.check(project, files)
            found += (replace(x, file=from_here(project.root / x.file)) for x in findings)
            diagrams += count
    except (SettingsError, WorkerDied) as error:
        typer.echo(error, err=True)
        raise typer.Exit(2 if isinstance(error, SettingsError) else 1) from None

    counts = Counter(each.severity for each in found)
    if format is ReportFormat.json:
        typer.echo(json.dumps([each.to_json() for each in found], indent=2))
    else:
        for each in found:
            styled = typer.style(str(each), fg=_COLOURS[each.severity])
            typer.echo(_annotation(each) if format is ReportFormat.github else styled)
        tally = ((diagrams, "diagram"), (counts["error"], "error"), (counts["warning"], "warning"))
        typer.echo(", ".join(f"{n} {what}{'s' * (n != 1)}" for n, what in tally), err=True)
    if counts["error"] or (strict and counts["warning"]):
        raise typer.Exit(1)


def _by_project(paths: list[Path]) -> list[tuple[Project, list[Path]]]:
    from linework.site.checking import published_files

    nearest: dict[Path, Project] = {}
    files: dict[Path, list[Path]] = defaultdict(list)
    for named in paths or [Path()]:
        given, frame = split_frame(named)
        if not os.path.exists(given):  # noqa: PTH110 (`exists` raises on a name that is too long)
            raise typer.BadParameter(f"{given} does not exist")
        if not (given.is_dir() or is_page(given.name) or readable_format_of(given.name)):
            raise typer.BadParameter(f"{given} is not a Markdown page or a diagram file")
        path = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
        folder = path if given.is_dir() else path.parent
        project = nearest[folder] = nearest.get(folder) or find_project(folder)
        if not given.is_dir():
            files[project.root].append(Path(f"{path}#{frame}") if frame else path)
            continue
        whole_site = not paths or path == project.root
        if whole_site and not project.docs.is_dir():
            raise SettingsError(f"the docs folder {project.docs} does not exist")
        files[project.root] += published_files(project, project.docs if whole_site else path)
    projects = {project.root: project for project in nearest.values()}
    return [(projects[root], found) for root, found in files.items()]


def _annotation(found: Diagnostic) -> str:
    def data(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    file = data(found.file).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={found.line},col={found.column},title={found.code}"
    return f"::{_ANNOTATIONS[found.severity]} {place}::{data(found.text)}"
