"""Excalidraw's files as a source language. `linework.scene` reads them."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from linework.languages.base import PathChange, SceneLanguage
from linework.source import Source

if TYPE_CHECKING:
    from linework.files import Files
    from linework.scene import Scene

_START = re.compile(
    rb'\x89PNG|<|\{.*"(?:type": *"excalidraw|elements":)|---.*\nexcalidraw-plugin:', re.DOTALL
)
# Inside a JSON string a quote is escaped, so only a real key can match.
_LINK = re.compile(r"""([{,]\s*"link"\s*:\s*)("(?>[^"\\\n]|\\.)*+")""")


class Excalidraw(SceneLanguage):
    name = "excalidraw"
    title = "Excalidraw"
    suffixes = tuple(f".excalidraw{end}" for end in ("", ".json", ".svg", ".png", ".md"))
    fence = "excalidraw"

    def recognises(self, start: bytes) -> bool:
        return bool(_START.match(start))

    def read(self, source: Source, files: Files) -> Scene:
        from linework.scene import read_scene

        scene = read_scene(source.content, files.picture)
        return scene.frame(source.frame) if source.frame else scene

    def read_key(self, text: str, key: str) -> str | None:
        if key != "id":
            return None
        try:
            name = json.loads(text)["linework"]["id"]
        except (ValueError, LookupError, TypeError, RecursionError):
            return None
        return str(name) if name else None

    def rewrite_paths(self, text: str, change: PathChange) -> str:
        def link(found: re.Match[str]) -> str:
            with suppress(ValueError):
                if (new := change(old := json.loads(found[2]), "link")) != old:
                    return found[1] + json.dumps(new, ensure_ascii=False)
            return found[0]

        return _LINK.sub(link, text)

    def write_key(self, text: str, key: str, value: str | None) -> str:
        from linework.scene import Scene, read_scene

        scene = read_scene(text.encode())
        return Scene(scene.document | {"linework": scene.meta | {key: value}}).to_json() + "\n"
