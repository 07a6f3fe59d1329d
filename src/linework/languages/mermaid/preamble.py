"""What every type of diagram may hold: front matter, directives, comments and titles."""

from __future__ import annotations

import re

from linework.languages.mermaid.draft import Fields, MermaidDraft
from linework.languages.mermaid.mappings import NoMapping, innermost, read_mapping
from linework.languages.mermaid.scanner import Mistake

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n((?>(?![ \t]*+---).*+\n)*+)[ \t]*+---[ \t]*+$", re.M)
_COMMENT = re.compile(r"%%\{(?P<directive>(?>[^%]++|%(?!%))*+)%%|^[ \t]*+%%(?P<line>.*+)", re.M)
_OWN_COMMENT = re.compile(r"[ \t]*+(scene|id):[ \t]*+(\S.*+)")
_TITLE = re.compile(
    r"(?:accTitle\s*+:|accDescr\s*+:|title(?::|[ \t]++(?![-=.:&~<|{\[(])))"
    r"(?P<line>.*+)|accDescr\s*+\{(?P<block>[^}]*+)\}",
    re.IGNORECASE,
)
_ANY_TITLE = re.compile(r"title[ \t]++(?!--?[>x)]|<<-)(?P<line>.++)(?P<block>)", re.IGNORECASE)


def read_preamble(draft: MermaidDraft) -> None:
    """Apply front matter, directives and comments, and leave spaces in their place."""
    scanner = draft.scanner
    if matter := scanner.take(_FRONT_MATTER):
        _front_matter(draft, matter[1], matter.start(1))

    def blank(comment: re.Match[str]) -> str:
        if directive := comment["directive"]:
            _directive(draft, "{" + directive, comment.start())
        elif own := _OWN_COMMENT.match(comment["line"] or ""):
            draft.fields[own[1]] = own[2].rstrip()
            draft.written_at[f"({own[1]})"] = comment.start("line") - 2
        return "\n".join(" " * len(line) for line in comment[0].split("\n"))

    if "%%" in scanner.text:
        scanner.text = _COMMENT.sub(blank, scanner.text)


def _front_matter(draft: MermaidDraft, text: str, at: int) -> None:
    try:
        settings = read_mapping(draft.scanner, text, at)
    except NoMapping:  # as Mermaid does
        draft.scanner.ignore("front matter that has no key", at, "write title: and then the title")
        return
    except Mistake as mistake:
        draft.scanner.error(mistake.message, mistake.at, mistake.hint)
        return
    if isinstance(title := settings.pop("title", None), str):
        draft.fields["title"] = draft.markup(title)
    _configure(draft, settings, at)


def _directive(draft: MermaidDraft, text: str, at: int) -> None:
    try:
        _configure(draft, read_mapping(draft.scanner, text, at), at)
    except Mistake:  # as Mermaid does
        draft.scanner.ignore("a directive that cannot be read", at)


def _configure(draft: MermaidDraft, settings: Fields, at: int) -> None:
    draft.settings.append(settings)
    for key, value in innermost(settings).items():
        if (key, value) == ("look", "handDrawn"):
            draft.fields["style"] = "sketch"
        elif (key, value) == ("showSequenceNumbers", "true"):
            draft.fields["numbered"] = 1
        else:
            draft.unused_settings.setdefault(key, at)


def read_title(draft: MermaidDraft, *, any_case: bool = False) -> bool:
    """Read a `title`, `accTitle` or `accDescr` statement, if that is what comes next.

    In most types of diagram, `Title` is the name of a node.
    """
    scanner = draft.scanner
    if not (any_case or scanner.text.startswith(("title", "acc"), scanner.at)):
        return False
    if not (match := scanner.take(_TITLE) or (scanner.take(_ANY_TITLE) if any_case else None)):
        return False
    text = " ".join(draft.markup(match["line"] or match["block"] or "").split())
    if match[0].lower().startswith("title"):
        draft.fields["title"] = text
    elif match[0].lower().startswith("acctitle"):
        draft.spoken_title = text
    else:
        draft.fields["description"] = text
    return True
