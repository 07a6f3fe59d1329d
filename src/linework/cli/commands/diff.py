"""`linework diff`: what changed in a drawing, in words or as a picture."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linework.diagnostics import DiagramError
from linework.source import format_of, stem_of

if TYPE_CHECKING:
    from linework.cli.revisions import Side
    from linework.scene.change import Diff
    from linework.text import FontSet

app = typer.Typer()

_SIDE = "A file, page.md#ID, REV:path, or a git revision."
_COLOURS = {"Added": "green", "Removed": "red", "Moved": "blue", "Resized": "blue", "The": None}


class Output(StrEnum):
    text = "text"
    json = "json"
    svg = "svg"
    png = "png"


@app.command()
def diff(
    old: Annotated[str, typer.Argument(help=_SIDE)],
    new: Annotated[str, typer.Argument(help=_SIDE)],
    format: Annotated[Output, typer.Option(case_sensitive=False)] = Output.text,
    out: Annotated[
        Path, typer.Option(help="The folder for pictures, or the file for one.")
    ] = Path(),
    scale: Annotated[float, typer.Option(min=0.05, max=16, help="Of a PNG.")] = 1,
    dark: Annotated[bool, typer.Option("--dark", help="Draw the picture dark.")] = False,
) -> None:
    """Say or show what changed between two files or git revisions."""
    from linework.cli.revisions import GitError, Side

    if is_file := out.suffix.lower() in (".svg", ".png"):
        format = Output(out.suffix.lower()[1:])
    if format_of(out.name):
        raise typer.BadParameter(f"{out} is the name of a drawing; choose another --out")
    try:
        found, failed = _compared(Side.parse(old), Side.parse(new))
    except GitError as error:
        raise typer.BadParameter(str(error)) from None
    except DiagramError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    if is_file and len(found) > 1:
        raise typer.BadParameter(f"{len(found)} diagrams changed; give --out a folder")
    if format is Output.json:
        listed = [{"drawing": name} | each.to_json() for name, (each, _) in found.items()]
        typer.echo(json.dumps(listed, indent=2))
        raise typer.Exit(int(failed))
    for name, (each, fonts) in found.items():
        typer.echo(f"{name}: {each.summary}")
        for line in each.lines():
            typer.secho(f"  {line}", fg=_COLOURS.get(line.split()[0], "yellow"))
        if format is not Output.text:
            page, _, fence = name.partition("#")
            whole = page if len(found) > 1 else Path(page).name
            stem = f"{Path(whole).parent}-{stem_of(Path(whole).name)}-{fence}"
            target = out / (re.sub(r"\W+", "-", stem).strip("-") + f".diff.{format}")
            failed |= not _write(each, fonts, out if is_file else target, scale, dark)
    if not (found or failed):
        typer.echo("No changes")
    raise typer.Exit(int(failed))


def _compared(old: Side, new: Side) -> tuple[dict[str, tuple[Diff, FontSet]], bool]:
    """By name, the diagrams that differ or the one that was asked for; and whether any failed."""
    from linework.changes import compare
    from linework.cli import revisions

    if named := new if new.path else old if old.path else None:
        sides = [tuple(x if x.path else replace(named, revision=x.revision) for x in (old, new))]
    else:
        paths = revisions.changed_files(str(old.revision), str(new.revision))
        sides = [(replace(old, path=a), replace(new, path=b)) for a, b in paths]
    found, failed = {}, False
    for a, b in sides:
        before, after = a.sources(), b.sources()
        # Only the same file can be new or gone. Under another name, that is a slip of the hand.
        for side, own, other in (a, before, after), (b, after, before):
            is_absent = not own and (side.fence or side.read() is None)
            if named and is_absent and (a.path != b.path or not other):
                raise revisions.missing(side)
        for key, pair in revisions.paired(before, after).items():
            drawings = [side.draw(x) if x else None for side, x in zip((a, b), pair, strict=True)]
            if not named and any(drawing and drawing.skipped for drawing in drawings):
                continue
            try:
                result = compare(*drawings)
            except DiagramError as error:
                typer.echo(error, err=True)
                failed = True
                continue
            if result.changes or result.whole or (named and not key):
                name = "#".join(filter(None, (replace(b, revision=None).name, key or b.fence)))
                found[name] = result, next(x.fonts for x in drawings if x)
    return found, failed


def _write(found: Diff, fonts: FontSet, target: Path, scale: float, dark: bool) -> bool:
    from linework.render import render_png, render_svg
    from linework.render.comparison import diff_scene

    scene = diff_scene(found, fonts)
    if target.suffix.lower() == ".png":
        content = render_png(scene, fonts, scale=scale, dark=dark)
    else:
        content = render_svg(scene, fonts, dark=dark).encode()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    except OSError as error:
        typer.echo(f"cannot write {target}: {error.strerror}", err=True)
        return False
    typer.echo(f"Wrote {target}", err=True)
    return True
