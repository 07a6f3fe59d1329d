"""A drawing's file with only what may be published, for those who download the file itself."""

from __future__ import annotations

from linework.render.svg import render_svg
from linework.scene import NoScene, envelope, read_scene
from linework.scene.reading import container_of
from linework.text import font_set


def cleaned(content: bytes) -> bytes:
    """Raises `DiagramError` for a bad file.

    A PNG keeps its pixels. An SVG is drawn again, as an export holds hidden text and whole images.
    """
    try:
        scene = read_scene(content).published()
    except NoScene:
        return content
    container = container_of(content)
    if container == "png":
        return envelope.into_png(envelope.without_metadata(content), scene.to_json())
    if container == "svg":
        return envelope.into_svg(render_svg(scene, font_set()), scene.to_json()).encode()
    return scene.to_json().encode()
