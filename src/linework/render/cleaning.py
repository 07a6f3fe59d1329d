"""A drawing's file with only what may be published, for those who download the file itself."""

from __future__ import annotations

from collections.abc import Sequence

from linework.render.png import render_png
from linework.render.svg import render_svg
from linework.scene import NoScene, Scene, read_scene
from linework.scene.formats import envelope
from linework.scene.reading import container_of
from linework.text import FontSet, font_set


def cleaned(content: bytes, fonts: FontSet | None = None) -> bytes:
    """Raises `DiagramError` for a bad file.

    A PNG keeps its pixels. An SVG is drawn again, as an export holds hidden text and whole images.
    """
    try:
        scene = read_scene(content).published()
    except NoScene:
        return content
    if container_of(content) == "png":
        return envelope.into_png(envelope.without_metadata(content), scene.to_json())
    return _saved_like(content, scene, fonts or font_set())


def frames_only(content: bytes, frames: Sequence[bytes], fonts: FontSet) -> bytes:
    """A file of the same kind as `content` that holds only these published scenes of its frames."""
    scene, *others = scenes = [read_scene(frame) for frame in frames]
    if others:
        # An element that reaches into two frames is in both scenes.
        elements = {(x["id"], x["x"], x["y"]): x for each in scenes for x in each.elements}
        files = {key: file for each in scenes for key, file in each.files.items()}
        meta = {key: value for key, value in scene.meta.items() if key != "frame"}
        scene = Scene.of([*elements.values()], scene.background, files, meta)
    return _saved_like(content, scene, fonts)


def _saved_like(original: bytes, scene: Scene, fonts: FontSet) -> bytes:
    container = container_of(original)
    if container == "png":
        return envelope.into_png(render_png(scene, fonts), scene.to_json())
    if container == "svg":
        return envelope.into_svg(render_svg(scene, fonts), scene.to_json()).encode()
    return scene.to_json().encode()
