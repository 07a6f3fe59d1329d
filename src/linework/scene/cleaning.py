"""A drawing's file with only what may be published, for those who download the file itself."""

from __future__ import annotations

from linework.scene import envelope
from linework.scene.reading import NoScene, container_of, read_scene


def cleaned(content: bytes) -> bytes:
    """An SVG or PNG keeps its picture as it was exported. Raises `DiagramError` for a bad file."""
    try:
        scene_json = read_scene(content).published().to_json()
    except NoScene:
        return content
    container = container_of(content)
    if container == "png":
        return envelope.into_png(content, scene_json)
    if container == "svg":
        return envelope.into_svg(content.decode("utf-8-sig"), scene_json).encode()
    return scene_json.encode()
