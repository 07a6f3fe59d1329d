"""`linework.reviews.yml`: the committed record of who has passed what, and of what they asked for.

Every build with `require_review` reads it, so it is cheap to import.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, asdict, dataclass, field, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import yaml

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean

FILE = "linework.reviews.yml"
FORMAT = 1

Verdict = Literal["passed", "needs_revision", "skipped"]
Kind = Literal["person", "agent"]

_HEADER = "# Reviews of diagrams, written by Linework. Commit this file.\n"


@dataclass(kw_only=True, slots=True)
class Decision:
    decision: Verdict
    hash: str
    by: str
    kind: Kind
    at: str = ""
    notes: str = ""

    @property
    def is_sign_off(self) -> bool:
        return self.decision == "passed" and self.kind == "person"


@dataclass(kw_only=True, slots=True)
class Reply:
    text: str
    by: str
    kind: Kind
    at: str = ""


@dataclass(kw_only=True, slots=True)
class Comment(Reply):
    id: int
    ids: list[str]
    resolved: bool = False
    replies: list[Reply] = field(default_factory=list)


@dataclass(kw_only=True, slots=True)
class Record:
    decisions: list[Decision] = field(default_factory=list)
    """Oldest first."""
    rejections: int = 0
    """How often an agent has asked for a revision since a person last acted."""
    rejected: list[str] = field(default_factory=list)
    """The hashes that it asked this of."""
    comments: list[Comment] = field(default_factory=list)


@dataclass(kw_only=True, slots=True)
class Reviews:
    format: int
    drawings: dict[str, Record] = field(default_factory=dict)

    def sign_offs(self) -> dict[str, Decision]:
        """By hash: a person passes content, and it stays passed if its page is moved."""
        decisions = (each for record in self.drawings.values() for each in record.decisions)
        return {each.hash: each for each in decisions if each.is_sign_off}

    def to_yaml(self) -> str:
        """Sorted, and a line for each value, so that two branches' reviews merge."""
        drawings = {key: _sparse(asdict(self.drawings[key])) for key in sorted(self.drawings)}
        data = {"format": FORMAT, "drawings": {key: x for key, x in drawings.items() if x}}
        return _HEADER + yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=100)


def read_reviews(root: Path) -> Reviews:
    """Raises `DiagramError` for a file that is damaged, or from a newer Linework."""
    content = b""
    try:
        content = (root / FILE).read_bytes() if (root / FILE).exists() else content
        data = yaml.load(content, yaml.CBaseLoader)
        if isinstance(data, dict) and data.get("format", str(FORMAT)) != str(FORMAT):
            raise ValueError(f"its format is {data['format']}, and this Linework reads {FORMAT}")
        return _made(Reviews, data, "the file") if data else Reviews(format=FORMAT)
    except (OSError, yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line, cause = mark.line + 1 if mark else 1, getattr(error, "problem", None) or error
        if b"\n<<<<<<< " in content:
            line = content.count(b"\n", 0, content.index(b"\n<<<<<<< ")) + 2
            cause = "git has left a conflict in it"
        message = f"cannot read {FILE}: {cause}"
        raise DiagramError(Diagnostic("review.unreadable", message, line=line, file=FILE)) from None


def _made(kind: Any, data: Any, where: str) -> Any:
    """A value of this type from YAML whose scalars are all text."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is list and isinstance(data, list):
        return [_made(inner[0], each, where) for each in data]
    if origin is dict and isinstance(data, dict):
        return {key: _made(inner[1], each, f'"{key}"') for key, each in data.items()}
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(data, dict):
        types = _types(kind)
        for key in data.keys() - types.keys():
            raise ValueError(f'{where} has the unknown key "{key}". {did_you_mean(key, types)}')
        for each in fields(kind):
            if each.default is each.default_factory is MISSING and each.name not in data:
                raise ValueError(f'{where} lacks "{each.name}"')
        return kind(**{key: _made(types[key], x, f'"{key}" in {where}') for key, x in data.items()})
    if data == "" and (origin in (list, dict) or is_dataclass(kind)):
        return _made(kind, [] if origin is list else {}, where)
    if isinstance(data, str) and (kind is str or (origin is Literal and data in inner)):
        return data
    if isinstance(data, str) and kind is int and data.isdecimal():
        return int(data)
    if kind is bool and str(data).lower() in ("true", "false"):
        return str(data).lower() == "true"
    choices = f"; it can be {', '.join(inner)}" if origin is Literal else ""
    raise ValueError(f'{where} has the wrong value "{str(data)[:60]}"{choices}')


_types = cache(get_type_hints)


def _sparse(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _sparse(each) for key, each in data.items() if each or key in ("by", "text")}
    return [_sparse(each) for each in data] if isinstance(data, list) else data


def review_check(root: Path) -> Callable[[str], tuple[Diagnostic, ...]]:
    """Gives, for a diagram's hash, the errors that `require_review` finds."""
    try:
        signed = read_reviews(root).sign_offs()
    except DiagramError as error:
        unreadable = error.diagnostics
        return lambda _: unreadable

    def check(content: str) -> tuple[Diagnostic, ...]:
        message = f"no person has passed this diagram (hash {content})"
        hint = f"sign it off in the workbench (`linework edit`), and commit {FILE}"
        return () if content in signed else (Diagnostic("review.required", message, hint=hint),)

    return check
