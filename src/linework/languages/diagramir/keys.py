"""Reads and writes one top-level key of DiagramIR, such as `id`, without parsing all of it.

That is cheap, and a source that is half typed still has its name and its scene.
"""

from __future__ import annotations

import json
import re

import yaml

_FIRST_ENTRY = re.compile(r"^(?!---|%)(?P<indent> *)(?P<character>[^\s#])", re.MULTILINE)
_PLAIN = re.compile(r"\w[\w./-]*")


def read(text: str, key: str) -> str | None:
    first = _FIRST_ENTRY.search(text)
    if first and first["character"] == "{":
        entry = _flow_entry(text, key)
        return (entry[1].value or None) if entry else None
    found = _block_entry(text, first["indent"] if first else "", key)
    return scalar(found["value"]) if found else None


def write(text: str, key: str, value: str | None) -> str:
    first = _FIRST_ENTRY.search(text)
    if first and first["character"] == "{":
        return _write_flow(text, first.end(), key, value)
    indent, line = first["indent"] if first else "", ""
    if value is not None:
        spelled = value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
        line = f"{indent}{key}: {spelled}\n"
    if old := _block_entry(text, indent, key):
        return text[: old.start()] + line + text[old.end() :]
    if first:
        return text[: first.start()] + line + text[first.start() :]
    return text + ("\n" if line and text and not text.endswith("\n") else "") + line


def has_any(text: str, keys: tuple[str, ...]) -> bool:
    """Whether one of the keys is at the top level. In JSON, one further in counts too."""
    first = _FIRST_ENTRY.search(text)
    start = (
        r"[{,]\s*"
        if first and first["character"] == "{"
        else f"^{first['indent'] if first else ''}"
    )
    pattern = rf"""{start}["']?(?:{"|".join(keys)})["']? *:"""
    return bool(re.search(pattern, text, re.MULTILINE | re.IGNORECASE))


def scalar(text: str) -> str | None:
    """The text of a YAML scalar, unless it is empty or something else."""
    node = compose(text)
    return (node.value or None) if isinstance(node, yaml.ScalarNode) else None


def _block_entry(text: str, indent: str, key: str) -> re.Match[str] | None:
    return re.search(rf"^{indent}{key}:(?P<value>.*)\n?", text, re.MULTILINE | re.IGNORECASE)


def _flow_entry(text: str, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    """The key and its value in JSON, or in YAML that stands in braces."""
    root = compose(text) if key in text.lower() else None
    for name, value in root.value if isinstance(root, yaml.MappingNode) else ():
        if isinstance(value, yaml.ScalarNode) and str(name.value).lower() == key:
            return name, value
    return None


def _write_flow(text: str, inside: int, key: str, value: str | None) -> str:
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
    rest = text[inside:].lstrip()
    gap = text[inside : len(text) - len(rest)]
    return text[:inside] + gap + entry + ("" if rest.startswith("}") else f",{gap}") + rest


def compose(text: str) -> yaml.Node | None:
    try:
        node: yaml.Node | None = yaml.compose(text.replace("\t", " "), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    return node
