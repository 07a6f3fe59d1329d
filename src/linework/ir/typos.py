"""Slips in a terse edge, which would otherwise declare a node that nobody meant.

What has one meaning is corrected in the text, line for line, so that the reader and the editor
see the same edges. For the rest, `doubt_about` gives a warning's words.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from linework.diagnostics import Diagnostic
from linework.ir.spelling import ARROW

if TYPE_CHECKING:
    from linework.ir.document import Document, Path

_ITEM = re.compile(r"( *+)- ++(?=[^\s\"'{\[#])")
_BARE = re.compile(r"( *+)-?(?=[^\s\"'{\[#<>-])")
_OPENS_BLOCK = re.compile(r": ++[|>][-+\d]*+ *+$")
_WRAPPED_AT = 70
"""A program that writes YAML may go on with so long a line on the next."""
_PLAIN_ARROW = re.compile(r"(?<![-.=< ]) *+(<?)(?:-++ ?|[–—－])[>＞](?![>|]) *+(?=\S)| <--++ ")
_ANY_ARROW = re.compile(
    r"<?(?:-[-.]*+ ?|=++|~++)>++|<--++|[–—－-][>＞]|[→⟶⇒➜➔←↔]|(?<= )(?:-{3,}+|-\.-)(?= )"
)
_MERMAID_LABEL = re.compile(r"^(.+?) (?:-- (.+?) -++>|-++> ?\|([^|]++)\|) *+(.+)")
_SEVERAL = re.compile(r" ++& ++| *+[、，] *+|, *+")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_LONGEST = 500


def add_missing_dashes(lines: list[str]) -> list[int]:
    """Make an item of an edge that follows another without a dash. Gives the changed lines."""
    changed: list[int] = []
    in_edges, block_indent, before = False, None, ""
    for index, line in enumerate(lines):
        if not (text := line.strip()) or text[0] == "#":
            continue
        indent = len(line) - len(line.lstrip())
        if block_indent is not None and indent > block_indent:
            continue
        block_indent = indent if _OPENS_BLOCK.search(line) else None
        if in_edges and (bare := _BARE.match(line)) and (item := _ITEM.match(before)):
            ends, colon, label = before[item.end() :].partition(": ")
            is_whole = label.count("{") == label.count("}") and label.count('"') % 2 == 0
            # Further in, the line would go on with the label.
            is_apart = indent <= item.end() if colon else len(before) < _WRAPPED_AT
            edges = ends, line[bare.end() :].partition(": ")[0]
            if is_whole and is_apart and all(ARROW.search(edge.strip()) for edge in edges):
                lines[index] = line = item[0] + line[bare.end() :]
                changed.append(index)
        if line[0] not in " -":
            in_edges = line.lower().startswith("edges:")
        before = line
    return changed


def correct_edges(lines: list[str], document: Document) -> list[int]:
    """Correct arrows, colons and ids that only look the same. Gives the changed lines."""
    data, changed = document.data, []
    steps = list(_steps(data.get("edges"), ("edges",)))
    entries = [(path, *_terse(step)) for path, step in steps]
    declared = {*_names(data.get("nodes")), *_names(data.get("groups"))}
    ends = [[end.strip() for end in ARROW.split(text)[::2]] for _, text, _ in entries]
    # In a sequence, `-->` may well stand for a reply.
    is_sequence = str(data.get("kind")).lower() == "sequence"
    sources = {end for each in ends for end in each[:-1]}
    for (path, text, has_value), own in zip(entries, ends, strict=True):
        if len(own) < 2 or len(text) > _LONGEST or any(map(_has_sign, declared & {*own})):
            continue
        meant = text
        if not (has_value or own[-1] in sources or "：" in text.removesuffix(own[-1])):
            meant = re.sub(" *： *", ": ", text, count=1)
        if not (_MERMAID_LABEL.match(text) or (is_sequence and "-->" in text)):
            arrows, colon, label = meant.partition(": ")
            meant = _PLAIN_ARROW.sub(_right_arrow, arrows) + colon + label
        index = document.position(path)[0] - 1
        if meant.split() != text.split() and text in lines[index]:
            lines[index] = lines[index].replace(text, meant, 1)
            changed.append(index)
    used = {*declared, *_members(data.get("groups"))}
    used.update(end for each in ends if len(each) > 1 for end in each)
    used.update(end for _, step in steps for end in _long_ends(step))
    for typed, meant in _lookalikes(used, declared):
        for index, line in enumerate(lines):
            if typed in line:
                lines[index] = line.replace(typed, meant)
                changed.append(index)
    return changed


def notice(lines: list[str], index: int) -> Diagnostic:
    line = lines[index]
    column = len(line) - len(line.lstrip()) + 1
    return Diagnostic("ir.corrected", f'read as "{line.strip()[:120]}"', "info", index + 1, column)


def doubt_about(name: str, edge: str, known: dict[str, str]) -> tuple[str, str] | None:
    """Why an id that only `edge` declares may be a slip, and what to write in that case.

    `known` has the ids before it, each under its `folded` form.
    """
    if not name or max(len(edge), len(name)) > _LONGEST:
        return None
    if other := known.get(folded(name)):
        return f'is not the same node as "{other}"', other
    if name not in edge:
        return None
    if (mermaid := _MERMAID_LABEL.match(edge)) and re.search(r"->|^\|", name):
        return "holds a label", f"{mermaid[1]} -> {mermaid[4]}: {mermaid[2] or mermaid[3]}"
    if _ANY_ARROW.search(name):
        meant = " ".join(_ANY_ARROW.sub(_right_arrow, name).split())
        return "holds an arrow", edge.replace(name, meant).removesuffix(" ->")
    if "：" in name:
        return "holds a colon", re.sub(" *： *", ": ", edge, count=1)
    if comment := re.search(" (//|%%)", name):
        return "holds a comment", edge.replace(comment[0], " #", 1)
    if ";" in name.replace("&amp;", ""):
        return "holds a semicolon", _as_items([each for each in edge.split(";") if each.strip()])
    if shaped := re.fullmatch(r'(\w++)[\[({]++"?([A-Z][^\])}"]*+)"?[\])}]++', name):
        meant = edge.replace(name, shaped[1])
        return "holds a label", f"{meant}, with {shaped[1]}: {shaped[2]} under nodes"
    parts = _SEVERAL.split(name[1:-1] if name[0] + name[-1] == "[]" else name)
    are_ids = all(folded(part) in known or (part.islower() and " " not in part) for part in parts)
    if len(parts) > 1 and all(parts) and (are_ids or re.search(" & |、", name)):
        return "is one node", _as_items([edge.replace(name, part) for part in parts])
    return None


def folded(name: str) -> str:
    return normalize("NFKC", _as_seen(name)).casefold()


def _as_seen(name: str) -> str:
    return " ".join(normalize("NFC", _UNSEEN.sub("", name)).split())


def _has_sign(name: str) -> bool:
    return bool(re.search("[<>＞：]", name))


def _as_items(edges: list[str]) -> str:
    return " and ".join(f'"- {edge.strip()}"' for edge in edges[:4])


def _right_arrow(found: re.Match[str]) -> str:
    arrow = found[0].strip()
    if arrow[-1] == "-":
        return " <- " if arrow[0] == "<" else " -- "
    return " <-> " if arrow[0] in "<↔" else " <- " if arrow == "←" else " -> "


def _lookalikes(names: set[str], declared: set[str]) -> Iterator[tuple[str, str]]:
    """Each spelling that is to change, and the one that it cannot be told from."""
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(names):
        spellings[_as_seen(name)].append(name)
    for seen, alike in spellings.items():
        if seen and len(alike) > 1 and len(declared.intersection(alike)) < 2:
            yield from ((name, seen) for name in alike if seen != name == name.strip())


def _steps(steps: Any, path: Path) -> Iterator[tuple[Path, str | dict[str, Any]]]:
    """The entries of `edges`, at any depth."""
    if type(steps) is dict:
        yield from (((*path, key), {key: value}) for key, value in steps.items())
    for index, step in enumerate(steps if type(steps) is list else ()):
        if step and type(step) in (str, dict):
            yield (*path, index), step
        if type(step) is dict:
            yield from _steps(step.get("edges"), (*path, index, "edges"))


def _terse(step: str | dict[str, Any]) -> tuple[str, bool]:
    """What may be ends and arrows, and whether a value follows."""
    return (
        (step.partition(": ")[0], ": " in step)
        if isinstance(step, str)
        else (next(iter(step)), True)
    )


def _long_ends(step: str | dict[str, Any]) -> list[str]:
    ends = (step.get("from"), step.get("to")) if isinstance(step, dict) else ()
    return [end for end in ends if type(end) is str]


def _names(items: Any) -> Iterator[str]:
    for item in items if type(items) in (dict, list) else ():
        if type(item) is str:
            yield item
        elif type(item) is dict:
            yield from [item["id"]] if type(item.get("id")) is str else item


def _members(groups: Any) -> Iterator[str]:
    for group in groups.values() if type(groups) is dict else ():
        yield from _names(group.get("nodes") if type(group) is dict else group)
