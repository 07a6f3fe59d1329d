"""Thumbnails, exports and live previews: all from the renderer that the site uses."""

from __future__ import annotations

import posixpath
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import quote

from pydantic import BaseModel, Field
from starlette.responses import Response

from linework import limits
from linework.catalog import Catalog
from linework.drawing import Export, export
from linework.kinds.schema import json_schema
from linework.languages import LANGUAGES, guess_format, stem_of
from linework.scene import Scene
from linework.server.routing import Answer, ApiRequest, route
from linework.server.structure import structure_of
from linework.source import Format, Source
from linework.tools.registry import Arguments, FormatName
from linework.workspace.listing import state_of
from linework.workspace.operations import lifecycle
from linework.workspace.operations.importing import template_source
from linework.workspace.places import Place, split_id
from linework.workspace.refusals import Refusal
from linework.workspace.workspace import Workspace

_MEDIA: dict[Export, str] = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "excalidraw": "application/vnd.excalidraw+json",
    "html": "text/html",
}
_FOR_AN_HOUR = {"Cache-Control": "private, max-age=3600"}


def _stored(workspace: Workspace, drawing: str, version: int | None) -> Source:
    if version is None:
        return workspace.current_source(workspace.find(drawing))
    drawing = lifecycle.known_id(workspace, drawing)
    content = workspace.versions.content(drawing, version)
    return workspace.source_of_content(Place.of(workspace.docs, drawing, content.format), content)


def _draft(workspace: Workspace, text: str, kind: Format | None = None) -> Source:
    content = text.encode()
    return Source(content, kind or guess_format(content), "draft", workspace.docs)


async def _exported(request: ApiRequest, source: Source, kind: Export, **options: Any) -> Response:
    pictures = request.workspace.pictures
    content = await request.context.render(lambda: export(pictures.draw(source), kind, **options))
    return Response(content, media_type=_MEDIA[kind])


class Shade(BaseModel):
    dark: bool = False


class Thumbnail(Shade):
    id: str
    version: int | None = None
    revision: str = ""
    """With one, the browser may keep the picture."""


@route("GET", "/api/thumbnail", "viewer")
async def thumbnail(request: ApiRequest, args: Thumbnail) -> Answer:
    """A drawing or one of its versions, as SVG."""
    source = _stored(request.workspace, args.id, args.version)
    response = await _exported(request, source, "svg", dark=args.dark)
    response.headers.update(_FOR_AN_HOUR if args.revision else {})
    return response


class Download(Shade):
    id: str
    format: Export
    scale: float = Field(1, ge=0.1, le=10)
    version: int | None = None


@route("GET", "/api/export", "viewer")
async def download(request: ApiRequest, args: Download) -> Answer:
    """A drawing as a file."""
    source = _stored(request.workspace, args.id, args.version)
    file, fence = split_id(args.id)
    name = "-".join(filter(None, (stem_of(posixpath.basename(file)), fence)))
    options = {"scale": args.scale, "dark": args.dark, "name": name}
    response = await _exported(request, source, args.format, **options)
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}.{args.format}"
    response.headers["Content-Disposition"] = disposition
    return response


class Preview(Arguments):
    drawing: str | None = None
    version: int | None = None
    source: str | None = None
    format: FormatName | None = None
    template: str | None = None
    params: dict[str, Any] = Field(default_factory=dict)
    generated: bool = False
    """Show what the source draws, even if a hand-edited scene is published in its place."""
    dark: bool = False
    want: tuple[Literal["svg", "scene", "structure"], ...] = ("svg", "scene")


@route("POST", "/api/preview", "viewer", most_bytes=limits.DIAGRAM_BYTES * 3)
async def preview(request: ApiRequest, args: Preview) -> Answer:
    """Draw a source, a template or a stored drawing, and say what is wrong with it."""
    workspace, state = request.workspace, None
    if args.drawing is not None and args.version is None:
        item = workspace.find(args.drawing)
        source, state = workspace.current_source(item), state_of(workspace, item)
        if args.source is not None:
            source = workspace.draft_source(item, args.source)
    elif args.drawing is not None:
        source = _stored(workspace, args.drawing, args.version)
    elif args.template is not None:
        source = _draft(workspace, template_source(args.template, args.params), "diagram")
    elif args.source is not None:
        source = _draft(workspace, args.source, args.format)
    else:
        raise Refusal("invalid_arguments", "give a drawing, a source or a template")
    if args.generated and not LANGUAGES[source.format].is_scene:
        text = LANGUAGES[source.format].write_key(
            source.content.decode("utf-8-sig", "replace"), "scene", None
        )
        source = replace(source, content=text.encode())

    return {"state": state} | await request.context.render(
        lambda: preview_of(workspace, source, args.want, dark=args.dark)
    )


def preview_of(
    workspace: Workspace, source: Source, want: tuple[str, ...], *, dark: bool = False
) -> dict[str, Any]:
    """It draws, so it belongs on the render thread."""
    drawing = workspace.pictures.draw(source)
    answer: dict[str, Any] = {"ok": drawing.ok, "svg": None, "scene": None, "structure": None}
    if (scene := drawing.scene) and "svg" in want:
        answer["svg"] = drawing.to_svg(dark=dark)
    if scene and "scene" in want:
        answer["scene"] = Scene.of(
            scene.elements, scene.background, scene.files, scene.meta
        ).document
    if "structure" in want:
        answer["structure"] = structure_of(drawing, workspace.project)
    return answer | {"diagnostics": [found.to_json() for found in drawing.diagnostics]}


@route("GET", "/api/schema", "viewer")
async def schema(request: ApiRequest) -> Answer:
    """DiagramIR's JSON Schema."""
    return json_schema()


@route("GET", "/api/templates", "viewer")
async def templates(request: ApiRequest) -> Answer:
    """The templates, each with the schema of its parameters."""
    return {
        "templates": [x.describe() for x in Catalog(request.workspace.project.options).search()]
    }


class Example(Shade):
    language: Literal["en", "zh"] = "en"


@route("GET", "/api/templates/{key}/thumbnail", "viewer")
async def template_thumbnail(request: ApiRequest, args: Example) -> Answer:
    """A template's example, as SVG."""
    template = Catalog(request.workspace.project.options).get(request.http.path_params["key"])
    source = _draft(request.workspace, template.example(args.language), "diagram")
    response = await _exported(request, source, "svg", dark=args.dark)
    response.headers.update(_FOR_AN_HOUR)
    return response
