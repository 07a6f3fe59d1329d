"""What the readers of charts share: items named by their labels, settings, and numbers."""

from __future__ import annotations

import re
from typing import Any

from linework import limits
from linework.ir.markup import plain
from linework.ir.naming import Namer
from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.labels import unquoted
from linework.languages.mermaid.preamble import read_title
from linework.scene.colors import parse_color

NUMBER = r"[+-]?+(?>\d++(?:\.\d*+)?|\.\d++)(?>(?:[eE][+-]?+\d++)?)"
_COMMENT = re.compile(r'"[^"]*+"|(%%.*+)')


class Items:
    """The mapping under one key of the chart. Its ids differ from those under `other_key`."""

    def __init__(self, draft: MermaidDraft, key: str, other_key: str = "") -> None:
        self.draft, self.key = draft, key
        self.by_id: dict[str, Fields] = draft.fields.setdefault(key, {})
        self._namer = Namer(self.by_id, draft.fields.setdefault(other_key or key, {}))

    def add(self, label: str, fields: Fields, wanted: str = "") -> str:
        """Gives the item's id, which is made from its label unless one is `wanted`."""
        scanner = self.draft.scanner
        name = self._namer.unused(wanted or " ".join(plain(label).split())[:80].strip() or "item")
        self.by_id[name] = fields if name == label else {"label": label} | fields
        self.draft.places[self.key, name] = scanner.start
        scanner.require(len(self.by_id), limits.NODES, self.key)
        return name


def start_chart(draft: MermaidDraft, kind: str) -> None:
    draft.fields["kind"] = kind
    draft.places[("kind",)] = draft.scanner.at


def read_chart_title(draft: MermaidDraft) -> bool:
    """A title or a description. Quotes around a title are not shown."""
    title = draft.fields.get("title")
    if not read_title(draft, any_case=True):
        return False
    if draft.fields.get("title") != title:
        draft.fields["title"] = unquoted(without_comment(draft.fields["title"]))
    return True


def without_comment(line: str) -> str:
    return _COMMENT.sub(lambda found: "" if found[1] else found[0], line).strip()


def setting_at(draft: MermaidDraft, *path: str) -> Any:
    """What the last directive or front matter that has this path sets there, or None."""
    for settings in reversed(draft.settings):
        for root in "config", "init", "initialize", None:
            value: Any = settings.get(root) if root else settings
            for key in path:
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None:
                draft.unused_settings.pop(path[-1], None)
                return value
    return None


def setting(draft: MermaidDraft, *path: str) -> str:
    value = setting_at(draft, *path)
    return value if isinstance(value, str) else ""


def color_fields(draft: MermaidDraft, color: str, key: str = "color") -> Fields:
    """The field for a CSS colour. A bad one is ignored, as in a browser."""
    color = color.strip()
    if color and not parse_color(color):
        draft.scanner.ignore(f'"{color[:40]}", which is not a colour')
        return {}
    return {key: color} if color else {}
