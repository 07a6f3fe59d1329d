"""Reads `linework.reviews.yml`, the committed file of review decisions and comments.

Every build with `require_review` reads it, so it is cheap to import.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from datetime import UTC, datetime
from functools import cache
from math import inf
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import yaml

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.project.review_repeats import load_merging_repeats

FILE = "linework.reviews.yml"
FORMAT = 1

Verdict = Literal["passed", "needs_revision", "skipped"]
Kind = Literal["person", "agent"]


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
    """The hashes of the content that it sent back."""
    comments: list[Comment] = field(default_factory=list)


@dataclass(kw_only=True, slots=True)
class Reviews:
    format: int
    drawings: dict[str, Record] = field(default_factory=dict)

    def sign_offs(self) -> dict[str, Decision]:
        """By hash: a person passes content, and it stays passed if its page is moved."""
        decisions = (each for record in self.drawings.values() for each in record.decisions)
        return {each.hash: each for each in decisions if each.is_sign_off}


def read_reviews(root: Path) -> Reviews:
    """Raises `DiagramError` for a file that is damaged, or from a newer Linework."""
    content = b""
    try:
        content = (root / FILE).read_bytes() if (root / FILE).exists() else content
        return parse_reviews(content)
    except (OSError, yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line, cause = mark.line + 1 if mark else 1, getattr(error, "problem", None) or error
        if b"\n<<<<<<< " in content:
            line = content.count(b"\n", 0, content.index(b"\n<<<<<<< ")) + 2
            cause = "git has left a conflict in it"
        message = f"cannot read {FILE}: {cause}"
        raise DiagramError(Diagnostic("review.unreadable", message, line=line, file=FILE)) from None


def parse_reviews(content: bytes | str) -> Reviews:
    """Entries that a git merge has repeated are merged into one."""
    node = yaml.compose(content, yaml.CBaseLoader)
    data = node and load_merging_repeats(node)
    if isinstance(data, dict) and data.get("format", str(FORMAT)) != str(FORMAT):
        raise ValueError(f"its format is {data['format']}, and this Linework reads {FORMAT}")
    reviews: Reviews = _convert(Reviews, data, "the file") if data else Reviews(format=FORMAT)
    for record in reviews.drawings.values():
        record.decisions = _latest_decisions(record.decisions)
        record.comments = _distinct_comments(record.comments)
        record.rejected = sorted(set(record.rejected))
    return reviews


def timestamp(at: str) -> float:
    """Return an ISO time in seconds since 1970, or 0 if it is none. With no zone, it is in UTC."""
    try:
        time = datetime.fromisoformat(at)
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return 0


def _latest_decisions(decisions: list[Decision]) -> list[Decision]:
    """Keep the last decision of a person, and of an agent, on each hash.

    So a merge cannot bring back a sign-off that was withdrawn. One with no time was added by hand,
    and counts as the latest.
    """
    by_time = sorted(decisions, key=lambda x: (timestamp(x.at) or inf, not x.is_sign_off))
    latest = {(each.kind, each.hash): each for each in by_time}
    return [each for each in by_time if latest[each.kind, each.hash] is each]


def _distinct_comments(comments: list[Comment]) -> list[Comment]:
    """Join the copies of a comment, and renumber comments that two branches gave one number."""
    distinct: dict[tuple[int, str, str, str], Comment] = {}
    for comment in comments:
        first = distinct.setdefault((comment.id, comment.text, comment.by, comment.at), comment)
        # The copy that was answered last says whether it is resolved.
        first.resolved = max(
            (max((timestamp(reply.at) for reply in copy.replies), default=0), copy.resolved)
            for copy in (first, comment)
        )[1]
        if added := [reply for reply in comment.replies if reply not in first.replies]:
            first.replies = sorted(first.replies + added, key=lambda reply: timestamp(reply.at))
    highest, taken = max((each.id for each in comments), default=0), {0}
    for comment in distinct.values():
        if comment.id in taken:
            comment.id = highest = highest + 1
        taken.add(comment.id)
    return list(distinct.values())


def _convert(kind: Any, data: Any, where: str) -> Any:
    """Check YAML whose scalars are all text against a type, and convert it to that type."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is list and isinstance(data, list):
        return [_convert(inner[0], each, where) for each in data]
    if origin is dict and isinstance(data, dict):
        return {key: _convert(inner[1], each, f'"{key}"') for key, each in data.items()}
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(data, dict):
        types = _types(kind)
        for key in data.keys() - types.keys():
            raise ValueError(f'{where} has the unknown key "{key}". {did_you_mean(key, types)}')
        for each in fields(kind):
            if each.default is each.default_factory is MISSING and each.name not in data:
                raise ValueError(f'{where} lacks "{each.name}"')
        return kind(
            **{key: _convert(types[key], x, f'"{key}" in {where}') for key, x in data.items()}
        )
    if data == "" and (origin in (list, dict) or is_dataclass(kind)):
        return _convert(kind, [] if origin is list else {}, where)
    if isinstance(data, str) and (kind is str or (origin is Literal and data in inner)):
        return data
    if isinstance(data, str) and kind is int and data.isdecimal():
        return int(data)
    if kind is bool and str(data).lower() in ("true", "false"):
        return str(data).lower() == "true"
    choices = f"; it can be {', '.join(inner)}" if origin is Literal else ""
    raise ValueError(f'{where} has the wrong value "{str(data)[:60]}"{choices}')


_types = cache(get_type_hints)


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
