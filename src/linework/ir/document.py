"""Read YAML or JSON as plain data that remembers where each value was written.

Guarantees: every scalar is the text that was typed (an absent one is None), no key is repeated,
nesting and alias expansion are bounded, and YAML has eaten no part of a label.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.ir import pitfalls, typos
from linework.ir.position import Position

Path = tuple[str | int, ...]

_MAX_DEPTH = 2 * limits.NESTING + 8  # each level of frames or branches is a list and a mapping
_MAX_VALUES = 1_000_000
_MAX_REPAIRS = 20
LINE_END = re.compile(r"\r\n|[\n\r\x85\u2028\u2029]")
JSON_START = re.compile(r'\s*\{\s*"')
SURROGATE_PAIR = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)


@dataclass(slots=True)
class Document:
    data: Any
    positions: dict[Path, Position] = field(default_factory=dict)
    """Where each entry starts: at its key, or in a list at the value itself."""
    values: dict[Path, Position] = field(default_factory=dict)
    """Where the value after each key starts."""
    problems: list[Diagnostic] = field(default_factory=list)
    """Errors that did not stop the reading, to be reported together with later ones."""
    notices: list[Diagnostic] = field(default_factory=list)
    corrected: str | None = None
    """The text that was read, if typos in its edges were corrected."""

    @property
    def uses_template(self) -> bool:
        keys = self.data if isinstance(self.data, dict) else ()
        return any(key.lower() in ("template", "params") for key in keys)

    def position(self, path: Path, *, of_value: bool = False) -> Position:
        """Where `path` was written, or else the nearest entry around it."""
        if of_value and path in self.values:
            return self.values[path]
        while path and path not in self.positions:
            path = path[:-1]
        return self.positions.get(path, (1, 1))


def parse_document(text: str) -> Document:
    limits.require(len(text), limits.DIAGRAM_BYTES, "bytes of diagram text")
    is_json = bool(JSON_START.match(text))
    if is_json:
        # The one thing in JSON that is not also YAML.
        text = SURROGATE_PAIR.sub(_whole_character, text)
    lines = LINE_END.split(text)
    if is_json and (comment := pitfalls.slash_comment(lines)):
        raise DiagramError(comment)
    changed = [] if is_json else typos.add_missing_dashes(lines)
    document = _read_lines(lines, is_json)
    has_edges = isinstance(document.data, dict) and "edges" in document.data
    if has_edges and (more := typos.correct_edges(lines, document)):
        problems, changed = document.problems, changed + more
        document = _read_lines(lines, is_json)
        document.problems = problems or document.problems
    if changed:
        ends = [*LINE_END.findall(text), ""]
        document.corrected = "".join(map(str.__add__, lines, ends))
        document.notices = [
            typos.notice(lines, index) for index in sorted({*changed})[: limits.PROBLEMS]
        ]
    return document


def _read_lines(lines: list[str], is_json: bool) -> Document:
    repaired: list[Diagnostic] = []
    while True:
        try:
            document = _Builder(lines, is_json).build()
        except yaml.YAMLError as error:
            from linework.ir.syntax_errors import explain  # slow to import, and seldom needed

            found, quoted = explain(error, lines, is_json)
            if quoted is None or len(repaired) == _MAX_REPAIRS:
                raise DiagramError(*repaired, found) from None
            # Read on as if the author had taken the advice, to find the other problems too.
            repaired.append(found)
            lines[found.line - 1] = quoted
        else:
            document.problems += repaired
            return document


def _whole_character(pair: re.Match[str]) -> str:
    return bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")


@dataclass(slots=True)
class _Open:
    """A mapping or list whose end has not been read yet."""

    value: Any
    path: Path
    start: Any
    count_before: int
    key: Any = None
    """The event of the key that waits for its value."""
    last_text: Any = None


class _Builder:
    """Builds from the parser's events, so that no depth of input can overflow a stack."""

    def __init__(self, lines: list[str], is_json: bool) -> None:
        self.lines, self.is_json = lines, is_json
        self.document = Document(None)
        self.stack: list[_Open] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.unused_anchors: dict[str, Any] = {}
        self.count = 0

    def build(self) -> Document:
        stack, problems, documents = self.stack, self.document.problems, 0
        for event in yaml.parse("\n".join(self.lines), Loader=yaml.CSafeLoader):
            kind = type(event)
            if kind is yaml.ScalarEvent:
                self._scalar(event)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                self._open(event, {} if kind is yaml.MappingStartEvent else [])
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self._close(stack.pop())
            elif kind is yaml.AliasEvent:
                self._alias(event)
            elif kind is yaml.DocumentStartEvent and (documents := documents + 1) > 1:
                self._report(event, "yaml.syntax", "a second document starts here", "remove ---")
                break
            if len(problems) >= limits.PROBLEMS:
                raise DiagramError(*problems)
        unused = list(self.unused_anchors.values())[: limits.PROBLEMS]
        problems += [pitfalls.eaten(self.lines, event, "&") for event in unused]
        return self.document

    def _scalar(self, event: Any) -> None:
        top = self.stack[-1] if self.stack else None
        if event.tag:
            self.document.problems.append(pitfalls.eaten(self.lines, event, "!"))
        if top and top.key is None and type(top.value) is dict:
            top.key = event
            return
        value = event.value
        if not event.style:
            if top and (found := pitfalls.cut_short(self.lines, event, top.key)):
                self.document.problems.append(found)
            if not value or (self.is_json and value == "null"):
                value = None
                if top and top.start.flow_style and pitfalls.lacks_colon(self.lines, top.key):
                    self._bare_key(top)
                    return
        if event.anchor:
            self.anchors[event.anchor] = value, len(event.value) // 20 + 1
            self.unused_anchors[event.anchor] = event
        self._add(event, value)
        if top:
            top.last_text = event if value and not event.style else None

    def _bare_key(self, top: _Open) -> None:
        """`{a, b}` declares two nodes, but in `{label: a, b}` the comma has cut a label."""
        key = top.key
        if top.last_text is None and top.path in (("nodes",), ("groups",)):
            self._add(key, None)
            return
        self.document.problems.append(pitfalls.split(self.lines, top.last_text, key, top.start))
        top.key = None

    def _open(self, event: Any, value: Any) -> None:
        limits.require(len(self.stack) * limits.NESTING // _MAX_DEPTH, limits.NESTING,
                       "levels of nesting", *pitfalls.start_of(event))  # fmt: skip
        self.stack.append(_Open(value, self._add(event, value), event, self.count))

    def _close(self, closed: _Open) -> None:
        if type(closed.value) is dict and type(closed.value.get("<<")) is dict:
            line, column = self.document.positions[*closed.path, "<<"]
            if self.lines[line - 1].startswith("<<", column - 1):  # in quotes it is a name
                for key, value in closed.value.pop("<<").items():
                    closed.value.setdefault(key, value)
        if closed.start.anchor:
            self.anchors[closed.start.anchor] = closed.value, self.count - closed.count_before
        if self.stack:
            self.stack[-1].last_text = None

    def _alias(self, event: Any) -> None:
        if event.anchor not in self.anchors:
            self.document.problems.append(pitfalls.eaten(self.lines, event, "*"))
        value, size = self.anchors.get(event.anchor, (f"*{event.anchor}", 1))
        self.unused_anchors.pop(event.anchor, None)
        self.count += size
        where = pitfalls.start_of(event)
        limits.require(self.count, _MAX_VALUES, "values once aliases are expanded", *where)
        self._add(event, value)

    def _add(self, event: Any, value: Any) -> Path:
        self.count += 1
        document = self.document
        if not self.stack:
            document.data = value
            document.positions[()] = pitfalls.start_of(event)
            return ()
        top = self.stack[-1]
        if type(top.value) is list:
            path = (*top.path, len(top.value))
            top.value.append(value)
            document.positions[path] = pitfalls.start_of(event)
            return path
        key, top.key = top.key, None
        if key is None:
            self._report(event, "yaml.syntax", "a key must be text", "put it in quotes")
            raise DiagramError(*document.problems)
        path = (*top.path, key.value)
        if key.value in top.value:
            first = document.positions[path][0] - pitfalls.start_of(key)[0]
            where = f"{-first} line{'s' * (first < -1)} above" if first else "on this line"
            self._report(key, "yaml.duplicate_key", f'"{key.value}" was already given {where}')
            return path
        top.value[key.value] = value
        document.positions[path] = pitfalls.start_of(key)
        document.values[path] = pitfalls.start_of(event)
        return path

    def _report(self, event: Any, code: str, message: str, hint: str = "") -> None:
        found = Diagnostic(code, message, "error", *pitfalls.start_of(event), hint=hint)
        self.document.problems.append(found)
