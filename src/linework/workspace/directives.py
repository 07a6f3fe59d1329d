"""The few top-level keys of a source that the workspace reads or writes: `id`, `scene`, `title`.

They are found without parsing the rest, so a source that is half typed keeps its name and scene.
"""

from __future__ import annotations

import json
import re

import yaml

from linework.scene import Scene, read_scene
from linework.source import Format

_PLAIN = re.compile(r"\w[\w./-]*")
_FIRST_KEY = re.compile(r"^(?!---|%)( *)[^\s#]", re.MULTILINE)


def read(text: str, kind: Format, key: str) -> str | None:
    if kind == "excalidraw":
        return None
    if kind == "diagram" and _is_flow(text):
        entry = _flow_entry(text, key)
        return str(entry[1].value) if entry else None
    if not (line := _line(text, kind, key)):
        return None
    if kind == "mermaid" and key != "title":
        return line["value"].strip() or None
    value = _compose(line["value"])
    return (value.value or None) if isinstance(value, yaml.ScalarNode) else None


def write(text: str, kind: Format, key: str, value: str | None) -> str:
    """The text with that key set, or without it. Nothing else changes."""
    if kind == "excalidraw":
        scene = read_scene(text.encode())
        return Scene(scene.document | {"linework": scene.meta | {key: value}}).to_json() + "\n"
    if kind == "diagram" and _is_flow(text):
        return _write_flow(text, key, value)
    old = _line(text, kind, key)
    first = _FIRST_KEY.search(text)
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


def _line(text: str, kind: Format, key: str) -> re.Match[str] | None:
    if kind == "mermaid":
        lead = "" if key == "title" else r"[ \t]*%%[ \t]*"
    else:
        lead = first[1] if (first := _FIRST_KEY.search(text)) else ""
    return re.search(rf"^{lead}{key}:(?P<value>.*)\n?", text, re.MULTILINE)


def _is_flow(text: str) -> bool:
    return text.lstrip().startswith("{")


def _compose(text: str) -> yaml.Node | None:
    try:
        node: yaml.Node | None = yaml.compose(text.replace("\t", " "), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    return node


def _flow_entry(text: str, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    root = _compose(text) if key in text else None
    entries = root.value if isinstance(root, yaml.MappingNode) else ()
    return next((x for x in entries if x[0].value == key and isinstance(x[1].value, str)), None)


def _write_flow(text: str, key: str, value: str | None) -> str:
    entry = "" if value is None else f'"{key}": {json.dumps(value, ensure_ascii=False)}'
    if old := _flow_entry(text, key):
        before, after = text[: old[0].start_mark.index], text[old[1].end_mark.index :]
        if entry:
            return before + entry + after
        if comma := re.match(r"\s*,\s*", after):
            return before + after[comma.end() :]
        return before.rstrip().removesuffix(",") + after
    if not entry:
        return text
    return re.sub(r"\{(\s*)(\}?)", lambda m: f"{{{m[1]}{entry}{m[2] or ',' + m[1]}", text, count=1)
