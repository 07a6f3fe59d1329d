"""The tools that make a hand-edited diagram synced again: redraw it, or keep its edits."""

from __future__ import annotations

from typing import NamedTuple

from pydantic import Field

from linework.editing.write_back import WriteBackResult, write_back
from linework.ir.edit import EditError
from linework.scene import read_scene
from linework.tools.diagram import diagram_summary, editable_source
from linework.tools.registry import Call, OnDrawing, Result, Write, tool
from linework.workspace.background import compute
from linework.workspace.listing import state_of
from linework.workspace.operations import converting, editing, replacing
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal
from linework.workspace.sources import Sources
from linework.workspace.storage.versions import Content
from linework.workspace.workspace import Workspace

_LISTED = 100


class RenderDiagram(OnDrawing):
    expected_revision: str | None = None


@tool("diagram", destructive=True)
async def render_diagram(call: Call, args: RenderDiagram) -> Write:
    """Draw a diverged or stale diagram from its source again, dropping its hand edits (kept as a
    version). That takes a person's approval, so try keep_in_source first. A synced diagram never
    needs this: it follows its source.
    """
    workspace = call.workspace

    def read() -> tuple[Place, str]:
        item, text = editable_source(workspace, args.drawing, args.expected_revision)
        return item.place, text

    drawing = await compute(read, lambda given: Sources(workspace, given[0]).draw(given[1]))

    def write() -> Result:
        (item, text), kept = editable_source(workspace, args.drawing, None), None
        if item.scene:
            content = Content(item.place.format, text.encode())
            message = f'Drawing "{item.id}" again would drop its hand edits.'
            call.confirm("replace", item, message, content)
            item, kept = replacing.replace(workspace, call.actor, item.id, content, "Hand edits")
        workspace.events.emit("focus", drawing=item.id, ids=[])
        return diagram_summary(workspace, item, drawing) | {"kept_version": kept}

    return write


class KeepInSource(RenderDiagram):
    dry_run: bool = False
    convert: bool = Field(False, description="Turn Mermaid or a template into DiagramIR first.")
    drop_unexpressed: bool = Field(False, description="Takes a person's approval.")


@tool("diagram", destructive=True)
async def keep_in_source(call: Call, args: KeepInSource) -> Write:
    """Write a diagram's hand edits into its source as pins and values, so that it is synced again.
    The scene is kept as a version. If `applied` is false nothing changed, and `notice` says which
    option it needs: tell the person what is `unexpressed` before you drop it. `side_effects`
    are the other ways in which the picture will differ from the canvas.
    """
    outcome = await compute(
        lambda: _hand_edits(call.workspace, args), lambda edits: _rewrite(edits, args.convert)
    )
    return lambda: _write(call, args, outcome)


class _HandEdits(NamedTuple):
    sources: Sources
    text: str
    scene: bytes
    is_stale: bool


class _Rewrite(NamedTuple):
    result: WriteBackResult
    language: str | None
    """What the source would have to be converted from, if anything."""
    sources: Sources
    text: str


def _hand_edits(workspace: Workspace, args: KeepInSource) -> _HandEdits:
    item, text = editable_source(workspace, args.drawing, args.expected_revision)
    if not item.scene:
        raise Refusal("invalid_arguments", f'"{item.id}" is synced: it has no hand edits to keep')
    if (scene := workspace.content(item).scene) is None:
        raise Refusal("not_found", f'its scene "{item.scene}" is gone; call render_diagram')
    is_stale = state_of(workspace, item) == "stale"
    return _HandEdits(Sources(workspace, item.place), text, scene, is_stale)


def _rewrite(edits: _HandEdits, convert: bool) -> _Rewrite:
    sources, text, scene, is_stale = edits
    own = sources.detached(text)
    language = sources.language(own)
    plain, start = sources.converted(own) if language else (sources, sources.expanded(own))
    try:
        result = write_back(start, read_scene(scene), plain.draw, plain.read, is_stale=is_stale)
    except EditError as error:
        raise Refusal(
            "invalid_content", f"the source cannot take the hand edits: {error}"
        ) from None
    if result.source == start and not convert:  # nothing has to be written into it
        return _Rewrite(result, None, sources, own)
    return _Rewrite(result, language, plain, sources.collapsed(own, result.source))


def _write(call: Call, args: KeepInSource, outcome: _Rewrite) -> Result:
    workspace, (result, language, plain, source) = call.workspace, outcome
    item = workspace.find(args.drawing)
    needs = {
        f"It is {language}, which cannot hold these; pass convert: true.": language
        and not args.convert,
        "Pass drop_unexpressed: true to go on without what is unexpressed.": result.unexpressed
        and not args.drop_unexpressed,
    }
    converting.converted_place(item, plain.place.format)
    applied, kept = not (args.dry_run or any(needs.values())), None
    content = Content(plain.place.format, source.encode())
    if applied and (lost := result.unexpressed):
        listed = "; ".join(lost[:5]) + f"; and {len(lost) - 5} more" * (len(lost) > 5)
        message = f'Keeping "{item.id}" in its source would drop: {listed}.'
        call.confirm("replace", item, message, content)
    if applied:
        item, kept = replacing.replace(workspace, call.actor, item.id, content, "Hand edits")
    return diagram_summary(workspace, item, result.drawing) | {
        "applied": applied,
        "needs_conversion": bool(language),
        "kept": _shortened(result.kept),
        "unexpressed": _shortened(result.unexpressed),
        "side_effects": _shortened(result.side_effects),
        "source": editing.source_text(workspace, item) if applied else source,
        "kept_version": kept,
        "notice": " ".join(notice for notice, holds in needs.items() if holds),
    }


def _shortened(lines: list[str]) -> list[str]:
    return lines[:_LISTED] + [f"And {len(lines) - _LISTED} more"] * (len(lines) > _LISTED)
