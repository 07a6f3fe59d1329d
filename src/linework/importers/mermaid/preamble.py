"""What every type of diagram may hold: front matter, directives, comments and titles."""

from __future__ import annotations

import re
from collections.abc import Iterator

from linework.importers.mermaid.draft import Draft

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n((?:(?![ \t]*+---).*+\n)*+)[ \t]*+---[ \t]*+$", re.M)
_COMMENT = re.compile(r"%%\{(?P<directive>(?:[^%]++|%(?!%))*+)%%|^[ \t]*+%%(?P<line>.*+)", re.M)
_OWN_COMMENT = re.compile(r"[ \t]*+(scene|id):[ \t]*+(\S.*+)")
_QUOTED = r"""(?:"(?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+')"""
_FLOW_PAIR = re.compile(rf"""(?<![\w-])([\w-]++)["']?[ \t]*+:[ \t]*+({_QUOTED}|[^,{{}}\n]*+)""")
_BLOCK_PAIR = re.compile(r"^[ \t]*+([\w-]++)[ \t]*+:[ \t]*+(.*+)", re.M)
_TITLE = re.compile(
    r"(?:accTitle[ \t]*+:|accDescr[ \t]*+:|title(?::|[ \t]++(?![-=.:&~<|{\[(])))"
    r"(?P<line>.*+)|accDescr\s*+\{(?P<block>[^}]*+)\}"
)


def read_preamble(draft: Draft) -> None:
    """Apply front matter, directives and comments, and leave spaces in their place."""
    scanner = draft.scanner
    if matter := scanner.take(_FRONT_MATTER):
        for pair in _BLOCK_PAIR.finditer(scanner.text, *matter.span(1)):
            if pair[1] == "title":
                draft.fields["title"] = draft.words(_unquoted(pair[2]))
            elif pair[2].startswith("{"):
                _configure(draft, dict(pairs(pair[2])), pair.start(1))
            elif pair[2]:
                _configure(draft, {pair[1]: _unquoted(pair[2])}, pair.start(1))

    def blank(comment: re.Match[str]) -> str:
        if directive := comment["directive"]:
            settings = dict(pairs(directive)) or {directive.strip("} \n")[:40]: "true"}
            _configure(draft, settings, comment.start())
        elif own := _OWN_COMMENT.match(comment["line"] or ""):
            draft.fields[own[1]] = _unquoted(own[2])
            draft.written_at[f"({own[1]})"] = comment.start("line") - 2
        return "\n".join(" " * len(line) for line in comment[0].split("\n"))

    if "%%" in scanner.text:
        scanner.text = _COMMENT.sub(blank, scanner.text)


def pairs(text: str) -> Iterator[tuple[str, str]]:
    """The innermost `key: value` pairs of the loose JSON that Mermaid takes between braces."""
    for key, value in _FLOW_PAIR.findall(text):
        if value:
            yield key, _unquoted(value)


def _unquoted(value: str) -> str:
    value = value.strip()
    if len(value) < 2 or value[0] != value[-1] or value[0] not in "\"'":
        return value
    return value[1:-1].replace('\\"', '"') if value[0] == '"' else value[1:-1].replace("''", "'")


def _configure(draft: Draft, settings: dict[str, str], at: int) -> None:
    for key, value in settings.items():
        if (key, value) == ("look", "handDrawn"):
            draft.fields["style"] = "sketch"
        elif (key, value) == ("showSequenceNumbers", "true"):
            draft.fields["numbered"] = 1
        else:
            draft.unused_settings.setdefault(key, at)


def read_title(draft: Draft) -> bool:
    """Read a `title`, `accTitle` or `accDescr` statement, if that is what comes next."""
    match = draft.scanner.take(_TITLE)
    if not match:
        return False
    text = " ".join(draft.words(match["line"] or match["block"] or "").split())
    if match[0].startswith("title"):
        draft.fields["title"] = text
    elif match[0].startswith("accTitle"):
        draft.spoken_title = text
    else:
        draft.fields["description"] = text
    return True
