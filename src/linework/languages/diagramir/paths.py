"""Finds the paths of other files in DiagramIR, and rewrites them without touching anything else."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from linework.languages.base import PathChange, PathRole
from linework.languages.diagramir.keys import compose


class _PathKey(NamedTuple):
    role: PathRole
    top_level_only: bool


# The keys that hold a path, or a list of paths. `scene` is every language's, in `Language`.
_PATH_KEYS = {
    "link": _PathKey("link", top_level_only=False),
    "icon": _PathKey("file", top_level_only=False),
    "from": _PathKey("file", top_level_only=True),
    "theme": _PathKey("file", top_level_only=True),
}
# Under these, a key is an id that the author chose.
_ID_MAPPINGS = ("nodes", "groups", "classes")
_PLAIN = re.compile(r"[\w./][\w./%-]*(?:#[\w-]+)?")
_ANCHOR = re.compile(r"(?:&\S+\s+)?")


def rewrite(text: str, change: PathChange) -> str:
    """A source that is not valid YAML stays as it is."""
    skipped = len(text) - len(text.removeprefix("\ufeff"))
    head, text = text[:skipped], text[skipped:]
    found = dict(_paths(compose(text)))
    for node in sorted(found, key=lambda node: -node.start_mark.index):
        if (path := change(node.value, found[node])) != node.value:
            anchor = _ANCHOR.match(text, node.start_mark.index)
            assert anchor is not None
            is_plain = not node.style and _PLAIN.fullmatch(path)
            spelled = path if is_plain else json.dumps(path, ensure_ascii=False)
            end = len(text[: node.end_mark.index].rstrip())
            text = text[: anchor.end()] + spelled + text[end:]
    return head + text


def _paths(root: yaml.Node | None) -> Iterator[tuple[yaml.ScalarNode, PathRole]]:
    pending, seen = [(root, "")], set()
    while pending:
        node, parent = pending.pop()
        if node in seen:  # An alias gives the same node again.
            continue
        seen.add(node)
        if isinstance(node, yaml.SequenceNode):
            pending += ((item, "") for item in node.value)
        for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
            name = "" if parent in _ID_MAPPINGS else str(key.value).lower()
            pending.append((value, name))
            if (row := _PATH_KEYS.get(name)) and (node is root or not row.top_level_only):
                values = value.value if isinstance(value, yaml.SequenceNode) else [value]
                yield from ((x, row.role) for x in values if isinstance(x, yaml.ScalarNode))
