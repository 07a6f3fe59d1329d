"""Reads a top-level key of a source, such as `id`, without parsing all of it.

So it is cheap, and a source that is half typed still has its name and its scene.
"""

from __future__ import annotations

import re

import yaml

from linework.source import Format

_FIRST_ENTRY = re.compile(r"^(?!---|%)( *)[^\s#]", re.MULTILINE)


def read(text: str, kind: Format, key: str) -> str | None:
    if kind == "excalidraw":
        return None
    if is_flow(text, kind):
        entry = flow_entry(text, key)
        return (entry[1].value or None) if entry else None
    if not (found := line(text, kind, key)):
        return None
    if kind == "mermaid" and key != "title":
        return found["value"].strip() or None
    value = _compose(found["value"])
    return (value.value or None) if isinstance(value, yaml.ScalarNode) else None


def first_entry(text: str) -> re.Match[str] | None:
    """YAML's first character after any comments, with its indentation as a group."""
    return _FIRST_ENTRY.search(text)


def is_flow(text: str, kind: Format) -> bool:
    """Whether it is JSON, or YAML in braces."""
    first = first_entry(text) if kind == "diagram" else None
    return first is not None and first[0].endswith("{")


def line(text: str, kind: Format, key: str) -> re.Match[str] | None:
    """In Mermaid a key stands in a comment, but for the title of its front matter."""
    if kind == "mermaid":
        lead = "" if key == "title" else r"[ \t]*%%[ \t]*"
    else:
        lead = first[1] if (first := first_entry(text)) else ""
    return re.search(rf"^{lead}{key}:(?P<value>.*)\n?", text, re.MULTILINE | re.IGNORECASE)


def flow_entry(text: str, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    root = _compose(text) if key in text.lower() else None
    for name, value in root.value if isinstance(root, yaml.MappingNode) else ():
        if isinstance(value, yaml.ScalarNode) and str(name.value).lower() == key:
            return name, value
    return None


def _compose(text: str) -> yaml.Node | None:
    try:
        node: yaml.Node | None = yaml.compose(text.replace("\t", " "), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    return node
