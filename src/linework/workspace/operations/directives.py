"""The two keys that the workspace writes into a source: `id` and `scene`."""

from __future__ import annotations

import json
import re

from linework.project import keys
from linework.project.keys import read
from linework.scene import Scene, read_scene
from linework.source import Format

__all__ = ["read", "write"]

_PLAIN = re.compile(r"\w[\w./-]*")


def write(text: str, kind: Format, key: str, value: str | None) -> str:
    """The text with that key set, or without it. Nothing else changes."""
    if kind == "excalidraw":
        scene = read_scene(text.encode())
        return Scene(scene.document | {"linework": scene.meta | {key: value}}).to_json() + "\n"
    old, first = keys.line(text, kind, key), keys.first_entry(text)
    if first and keys.is_flow(text, kind):
        return _write_flow(text, first.end(), key, value)
    if value is None:
        line = ""
    elif kind == "mermaid":
        line = f"%% {key}: {value}\n"
    else:
        spelled = value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
        line = f"{first[1] if first else ''}{key}: {spelled}\n"
    if old:
        return text[: old.start()] + line + text[old.end() :]
    if kind == "diagram" and first:
        return text[: first.start()] + line + text[first.start() :]
    # Last, since Mermaid's front matter has to come first.
    return text + ("\n" if line and text and not text.endswith("\n") else "") + line


def _write_flow(text: str, inside: int, key: str, value: str | None) -> str:
    entry = "" if value is None else f'"{key}": {json.dumps(value, ensure_ascii=False)}'
    if old := keys.flow_entry(text, key):
        before, after = text[: old[0].start_mark.index], text[old[1].end_mark.index :]
        if entry:
            return before + entry + after
        if comma := re.match(r"\s*,\s*", after):
            return before + after[comma.end() :]
        return before.rstrip().removesuffix(",") + after
    if not entry:
        return text
    rest = text[inside:].lstrip()
    gap = text[inside : len(text) - len(rest)]
    return text[:inside] + gap + entry + ("" if rest.startswith("}") else f",{gap}") + rest
