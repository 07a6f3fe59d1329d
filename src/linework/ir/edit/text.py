"""Write a changed tree back into its text.

Guarantees: only the entries that changed are touched. An entry that goes takes along the comments
on its own lines, and no others; one that moves also takes those just above it. New entries follow
the indentation and brackets of their siblings.
"""

from __future__ import annotations

import re
from typing import Any

from linework.ir.edit.tree import GAP, Collection, Entry, SyntaxTree, Written, as_read
from linework.ir.spelling import quoted, scalar

_Patch = tuple[int, int, str]

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_ENDS_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#[^\r\n]*)?(?=[\r\n])")
_SPACES = re.compile(r"[ \t]*")


def text_of(tree: SyntaxTree) -> str:
    """Requires that the tree's text starts with a line end, so that each of its lines has one."""
    writer = _Writer(tree)
    return writer.patched(writer.branch(tree.root), 0, len(tree.text))


def _was(entry: Entry) -> Written:
    assert entry.written is not None
    return entry.written


class _Writer:
    def __init__(self, tree: SyntaxTree) -> None:
        self.text, self.is_json = tree.text, tree.is_json
        self.newline = "\r\n" if tree.text.startswith("\r\n") else "\n"
        live = set(tree.root.walk())
        self.aliases = {
            entry: target
            for entry in live
            if entry.written and (target := entry.written.alias_of) in live and target
            if target.value is _was(target).value and as_read(entry.value) == as_read(target.value)
        }
        """Those that still say what their anchor says. The others are spelt out."""
        self.anchors = set(self.aliases.values())
        self.moved = {entry for entry in live if entry.moved_from}

    def patched(self, patches: list[_Patch], start: int, end: int) -> str:
        parts = []
        for begin, stop, text in sorted(patches, key=lambda patch: patch[:2]):
            parts += [self.text[start:begin], text]
            start = max(start, stop)
        return "".join([*parts, self.text[start:end]])

    def branch(self, branch: Collection) -> list[_Patch]:
        patches = [patch for x in branch.entries if x.in_place for patch in self._entry(x)]
        if branch.entries == branch.written and all(x.in_place for x in branch.entries):
            return patches
        return patches + (self._in_brackets(branch) if branch.flow else self._in_lines(branch))

    def _entry(self, entry: Entry) -> list[_Patch]:
        was, value, in_flow = _was(entry), entry.value, entry.holder.flow
        patches: list[_Patch] = []
        if entry.key != was.key:
            patches.append((was.start, was.head_end, self._scalar(entry.key, in_flow)))
        if was.anchor and entry not in self.anchors:  # an unused one is an error
            patches.append((*was.anchor, ""))
        if entry in self.aliases:
            return patches
        if value is was.value and not was.alias_of:
            return patches + (self.branch(value) if isinstance(value, Collection) else [])
        column = self._column(was.start)
        if isinstance(was.value, Collection) and was.value.written and not was.value.flow:
            return patches + self._over_lines(entry, was.value, column)
        if entry.key is None:
            spelt = self._item(value, column, in_flow)
            return [*patches, (was.value_start, was.end, spelt)]
        spelt = self._after_key(value, column, in_flow)
        if was.value_start == was.end:
            end = self._line_end(was.end) if spelt.startswith(self.newline) else was.end
            return [*patches, (end, end, ":" * (was.end == was.head_end) + spelt)]
        if not (spelt or was.anchor or in_flow):
            return [*patches, (self._before_spaces(was.value_start), was.end, "")]
        return [*patches, (was.value_start, was.end, spelt.removeprefix(" "))]

    def _over_lines(self, entry: Entry, old: Collection, column: int) -> list[_Patch]:
        """A new value in place of one that had lines of its own, which it may hold."""
        assert old.written
        value, first = entry.value, _was(old.written[0]).start
        if entry.key is None:
            return [(first, _was(entry).end, self._item(value, column, False))]
        start, end = self._line_start(first), self._line_end(_was(entry).end)
        if not (isinstance(value, Collection) and any(x.value is old for x in value.entries)):
            colon = self._after_colon(entry)
            return [(colon, colon, self._after_key(value, column, False)), (start, end, "")]
        indent, parts = self.newline + " " * (column + 2), []
        for inner in value.entries:
            if inner.value is old:
                lines = self.patched(self.branch(old), start, end) if old.entries else " []"
                shift = " " * max(0, column + 4 - self._column(first))
                parts.append(f"{inner.key}:" + re.sub(r"\n(?=[^\r\n])", f"\n{shift}", lines))
            else:
                parts.append(self._spelt(inner, column + 2))
        return [(start, end, indent + indent.join(parts))]

    def _in_lines(self, branch: Collection) -> list[_Patch]:
        assert branch.written
        first, kept = _was(branch.written[0]), set(branch.entries) - self.moved
        column, patches = self._column(first.start), list[_Patch]()
        indent = self.newline + " " * column
        for entry in branch.written:
            was = _was(entry)
            if entry not in kept:
                start = self._first_comment(entry) if entry in self.moved else was.start
                start = self._line_start(start) if self._opens_line(start) else start
                patches.append((start, self._line_end(was.end), ""))
        # The first entry may share its line with a dash.
        shares = not self._opens_line(first.start)
        leading: list[str] = []
        at = None
        for entry in branch.entries:
            if entry.in_place:
                at = self._line_end(entry.in_place.end)
            elif at is None:
                leading.append(self._spelt(entry, column))
            else:
                patches.append((at, at, indent + self._spelt(entry, column)))
        if leading and shares:
            stays = branch.written[0] in kept
            patches.append((first.start, first.start, indent.join(leading) + indent * stays))
        elif leading:
            is_reordered = not self.moved.isdisjoint([*branch.entries, *branch.written])
            start = self._first_comment(branch.written[0]) if is_reordered else first.start
            at = self._line_start(start)
            patches.append((at, at, indent + indent.join(leading)))
        elif not branch.entries and branch.owner:
            colon = self._after_colon(branch.owner)
            patches.append((colon, colon, f" {branch.empty}"))
        elif shares and branch.written[0] not in kept:
            gap = self._line_end(first.end), _was(branch.entries[0]).start
            if self.text[slice(*gap)].isspace():
                patches.append((*gap, ""))
        return patches

    def _in_brackets(self, branch: Collection) -> list[_Patch]:
        written, kept = branch.written or [], set(branch.entries) - self.moved
        commas = {entry: self._comma(_was(entry).end) for entry in written}
        patches: list[_Patch] = []
        at, gap = branch.opened, ""
        if not branch.opened:
            at, end, commas = _was(written[0]).start, _was(written[0]).end, {written[0]: None}
            patches.append((at, at, "{"))
        is_leading = True
        for entry in written:
            is_leading = is_leading and entry not in kept
            if entry not in kept:
                patches += self._taken_out(_was(entry), commas[entry], is_leading)
        trailing = bool(written and commas[written[-1]])
        is_spread = bool(written) and self._is_alone(_was(written[0]))
        if is_spread:
            at = self._line_start(_was(written[0]).start)
            gap = self.newline + " " * self._column(_was(written[0]).start)
        for entry in branch.entries:
            wants_comma = trailing or entry is not branch.entries[-1]
            if not (was := entry.in_place):
                spelt = self._spelt(entry, 0) + "," * wants_comma
                patches.append((at, at, gap + spelt if gap else spelt + " " * wants_comma))
                continue
            comma = commas[entry]
            if comma and not wants_comma:
                patches.append((comma, comma + 1, ""))
            elif wants_comma and not comma:
                is_empty = entry.value is None and self.text[was.end - 1] == ":"
                patches.append((was.end, was.end, " " * is_empty + ","))  # ":," is no colon
            at, gap = comma + 1 if comma else was.end, " "
            if self._is_alone(was) and at <= self._line_end(was.end):
                line = self._line_start(was.start)
                at, gap = self._line_end(was.end), self.text[line : was.start]
        return patches if branch.opened else [*patches, (end, end, "}")]

    def _taken_out(self, was: Written, comma: int | None, is_leading: bool) -> list[_Patch]:
        start, end = was.start, was.end
        is_near = comma and not self.text[end:comma].strip(" \t")
        if self._is_alone(was):
            start, end = self._line_start(start), self._line_end(end)
        else:
            end = comma + 1 if comma and is_near else end
            if is_leading or self._opens_line(start):
                end = self._match(_SPACES, end)
            else:
                start = self._before_spaces(start)
        return [(start, end, ""), *([(comma, comma + 1, "")] if comma and not is_near else [])]

    # Spelling what is new. `column` is that of the entry's key or dash.

    def _spelt(self, entry: Entry, column: int, in_flow: bool = False) -> str:
        in_flow = in_flow or entry.holder.flow
        if entry.written and entry.moved_from and entry.moved_from.flow == in_flow:
            return self._as_written(entry, column)
        if entry.key is None:
            return "- " * (not in_flow) + self._item(entry.value, column, in_flow)
        key = self._scalar(entry.key, in_flow)
        return f"{key}:{self._after_key(entry.value, column, in_flow) or ' ' * in_flow}"

    def _as_written(self, entry: Entry, column: int) -> str:
        """An entry that has moved, with its comments, at a new indentation."""
        was = _was(entry)
        if entry.holder.flow:
            text = self.patched(self._entry(entry), was.start, was.end)
            return text + " " * text.endswith(":")  # ":," is no colon
        lines = self.patched(
            self._entry(entry), self._first_comment(entry), self._line_end(was.end)
        )
        return re.sub(rf"\n {{{self._column(was.start)}}}", "\n" + " " * column, lines)

    def _item(self, value: Any, column: int, in_flow: bool) -> str:
        if in_flow or not (isinstance(value, Collection) and value.entries and not value.flow):
            return self._inline(value, in_flow)
        indent = self.newline + " " * (column + 2)
        return indent.join(self._spelt(entry, column + 2) for entry in value.entries)

    def _after_key(self, value: Any, column: int, in_flow: bool) -> str:
        if not in_flow and isinstance(value, Collection) and value.entries and not value.flow:
            return self.newline + " " * (column + 2) + self._item(value, column, False)
        return f" {self._inline(value, in_flow)}".rstrip()

    def _inline(self, value: Any, in_flow: bool) -> str:
        if not isinstance(value, Collection):
            return self._scalar(value, in_flow)
        if value.written is not None and value.opened:  # it has moved, and keeps its spelling
            end = self._closing(value)
            return self.patched(self.branch(value), value.opened - 1, end)
        inside = ", ".join(self._spelt(entry, 0, True) for entry in value.entries)
        return f"{{{inside}}}" if value.is_mapping else f"[{inside}]"

    def _scalar(self, value: Any, in_flow: bool) -> str:
        if self.is_json and isinstance(value, str | None):
            return "null" if value is None else quoted(value)
        return scalar(value, in_brackets=in_flow)

    # Places in the text.

    def _match(self, pattern: re.Pattern[str], offset: int) -> int:
        match = pattern.match(self.text, offset)
        return match.end() if match else offset

    def _column(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset) - 1

    def _line_start(self, offset: int) -> int:
        """Before the line end that leads to this line."""
        start = offset - self._column(offset) - 1
        return start - (self.text[start - 1 : start] == "\r")

    def _first_comment(self, entry: Entry) -> int:
        """The start of the comment lines just above an entry and level with it, or else its own."""
        start = _was(entry).start
        lead = " " * self._column(start) + "#"
        while self._opens_line(start) and (end := self._line_start(start)) > 0:
            above = end - self._column(end)
            if not self.text.startswith(lead, above):
                break
            start = above + len(lead) - 1
        return start

    def _line_end(self, offset: int) -> int:
        return self._match(_REST_OF_LINE, offset)

    def _before_spaces(self, offset: int) -> int:
        while self.text[offset - 1] in " \t":
            offset -= 1
        return offset

    def _opens_line(self, offset: int) -> bool:
        return self.text[self._before_spaces(offset) - 1] == "\n"

    def _is_alone(self, was: Written) -> bool:
        return self._opens_line(was.start) and bool(_ENDS_LINE.match(self.text, was.end))

    def _after_colon(self, entry: Entry) -> int:
        was = _was(entry)
        if was.anchor:
            return was.anchor[1]
        return was.head_end if entry.key is None else self.text.index(":", was.head_end) + 1

    def _comma(self, offset: int) -> int | None:
        offset = self._match(GAP, offset)
        return offset if self.text[offset : offset + 1] == "," else None

    def _closing(self, branch: Collection) -> int:
        """The offset after its closing bracket."""
        last = _was(branch.written[-1]).end if branch.written else branch.opened
        comma = self._comma(last)
        return self._match(GAP, comma + 1 if comma else last) + 1
