"""Turns imported content and templates into the content of a new drawing."""

from __future__ import annotations

import binascii
import json
from base64 import b64decode
from dataclasses import replace
from typing import Any

import yaml

from linework.diagnostics import Diagnostic, DiagramError
from linework.editing.tracing import trace
from linework.files import Files
from linework.ir.writer import to_yaml
from linework.languages import (
    DIAGRAMIR,
    EXCALIDRAW,
    LANGUAGES,
    SceneLanguage,
    format_of,
    guess_format,
)
from linework.languages.csv import is_edge_list, is_table, read_edge_list, read_table
from linework.render import render_png, render_svg
from linework.scene import Scene, read_scene
from linework.scene.formats import envelope
from linework.source import Options, Source
from linework.text import font_set
from linework.workspace.places import Place, split_id
from linework.workspace.refusals import Refusal, require_editable
from linework.workspace.sync.ordering import rising
from linework.workspace.workspace import Workspace


def with_suffix(name: str, suffix: str) -> str:
    return name if format_of(name) or split_id(name)[1] is not None else name + suffix


def scene_from(workspace: Workspace, place: Place, text: str) -> tuple[Scene, list[Diagnostic]]:
    """An editable scene, and its diagnostics. A source is laid out as in a build."""
    content = text.encode()
    if text.startswith("data:"):
        try:
            content = b64decode(text.partition(";base64,")[2].encode())
        except binascii.Error:
            raise Refusal("invalid_arguments", "the data URL is not valid base64") from None
    kind = guess_format(content)
    if kind == EXCALIDRAW.name:
        scene = read_scene(content)
        return scene, scene.diagnostics
    if LANGUAGES[kind].is_scene:
        return imported(
            workspace.source(replace(place, format=kind), content), workspace.project.options
        )
    problems: list[Diagnostic] = []
    if is_edge_list(text):
        edges = read_edge_list(text)
        kind, content, problems = DIAGRAMIR.name, to_yaml(edges.diagram).encode(), edges.diagnostics
    elif is_table(text):
        traced = trace(read_table(text), workspace.project.options)
        return with_indices(traced.scene), traced.diagnostics
    drawing = workspace.pictures.draw(workspace.source(replace(place, format=kind), content))
    if drawing.scene is None:
        raise DiagramError(*drawing.diagnostics)
    return with_indices(drawing.scene), problems + drawing.diagnostics


def imported(source: Source, options: Options) -> tuple[Scene, list[Diagnostic]]:
    """Another program's drawing as a scene to edit. Raises `DiagramError`."""
    language = LANGUAGES[source.format]
    assert isinstance(language, SceneLanguage)
    scene = language.imported(source, Files(source, options))
    return with_indices(scene), [source.locate(found) for found in scene.diagnostics]


def with_indices(scene: Scene) -> Scene:
    """A generated scene as Excalidraw would save it, so that the first edit is a small diff."""
    elements = scene.document["elements"]
    indexed = zip(elements, rising([None] * len(elements)), strict=True)
    return Scene(scene.document | {"elements": [x | {"index": index} for x, index in indexed]})


def new_container(name: str, scene: Scene) -> bytes:
    """A scene in the kind of file that its name announces."""
    require_editable(name, LANGUAGES[format_of(name) or EXCALIDRAW.name])
    kind, text = name.rpartition(".")[2].lower(), scene.to_json()
    if kind == "png":
        return envelope.into_png(render_png(scene, font_set()), text)
    if kind == "svg":
        return envelope.into_svg(render_svg(scene, font_set()), text).encode()
    if kind == "md":
        raise Refusal("invalid_arguments", "only Obsidian makes new notes; use .excalidraw")
    return f"{text}\n".encode()


def template_source(template: str, params: dict[str, Any], name: str = "") -> str:
    """The source that uses a template. A `title` among the parameters becomes the diagram's."""
    own = {key: value for key, value in params.items() if key != "title"}
    data = {"template": template, "title": params.get("title"), "params": own}
    data = {key: value for key, value in data.items() if value}
    if name.lower().endswith(".json"):
        return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=100)
