"""Changing a fence in a page of Markdown, and no other byte of that page."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path

from linework.project.fences import Fence, fences_by_key, is_number
from linework.project.verbatim import LINE_END
from linework.source import Format
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files

_TRIES = 5
_SNIPPET = re.compile(r"^[> \t]*-+8<-+")
_UNSEEN = str.maketrans({"\x02": None, "\x03": None})
"""What Markdown takes out of a page before it looks for fences."""


def decode(content: bytes) -> str:
    """A page's text, from which `encode` gives the same bytes back whatever they were."""
    return content.decode(errors="surrogateescape")


def encode(page: str) -> bytes:
    return page.encode(errors="surrogateescape")


def rewrite(path: Path, change: Callable[[str], str]) -> None:
    """If someone else saves the page meanwhile, their text is changed. No page counts as empty."""
    for tries_left in reversed(range(_TRIES)):
        stamp = files.stamp(path)
        content = encode(change(decode(files.read(path)) if stamp else ""))
        try:
            files.write(path, content, over=stamp)
            return
        except Refusal:
            if not tries_left:
                raise


@lru_cache(4)  # Each open fence of a page reads it again whenever one of them is saved.
def fences_in(page: str) -> Mapping[str, Fence]:
    return fences_by_key(page)


def require_free(path: Path, key: str) -> None:
    """Refuse unless a fence of this page can take `key` as its id."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", key) or is_number(key):
        raise Refusal("invalid_arguments", "a fence's id is a word, and not a bare number")
    if key in fences_in(decode(files.read(path))):
        raise Refusal("already_exists", f'{path.name} has a fence "{key}" already')


def with_content(page: str, fence: Fence, text: str) -> str:
    """The page with `text` in one of its fences. Refuses text that would act outside the fence."""
    start, end = fence.content_span
    ending = _line_end(page[fence.span[0] :])
    # A line that stays keeps its bytes, tabs included.
    as_typed = dict(zip(fence.content.split("\n"), LINE_END.split(page[start:end]), strict=True))
    as_typed[""] = fence.prefix.rstrip()
    lines = LINE_END.split(text.removesuffix("\n")) if text else []
    for number, line in enumerate(lines, 1):
        for seen in () if line in as_typed else line.translate(_UNSEEN).split("\n"):
            if seen.lstrip(" \t>").startswith(fence.marker):
                raise Refusal("refused", f"line {number} would close the fence; it is not saved")
            if _SNIPPET.match(seen):
                raise Refusal("refused", f"line {number} would include a snippet; it is not saved")
    body = "".join(as_typed.get(line, fence.prefix + line) + ending for line in lines)
    changed = page[:start] + body + page[end:]
    spans = [each.content_span for each in fences_in(changed).values()]
    if len(spans) != len(fences_in(page)) or (start, start + len(body)) not in spans:
        raise Refusal("refused", "this text would change the page around it; it is not saved")
    return changed


def with_language(page: str, fence: Fence, kind: Format) -> str:
    start, end = fence.span[0], fence.content_span[0]
    if kind == fence.format:
        return page
    opening = page[start:end].partition(fence.marker)[0] + fence.marker
    gap = re.match(r"[ \t]*", page[start + len(opening) :])
    assert gap is not None
    header = gap[0] + fence.header_for(kind) + _line_end(page[start:end])
    return page[:start] + opening + header + page[end:]


def surroundings(page: str, fence: Fence) -> dict[str, str]:
    """What it takes to put a removed fence back: its own two lines, and the text before it."""
    (start, end), (inner_start, inner_end) = fence.span, fence.content_span
    return {
        "before": page[max(0, start - 300) : start],
        "opening": page[start:inner_start],
        "closing": page[inner_end:end],
    }


def with_new_fence(page: str, at: int, kind: Format, text: str) -> str:
    """`at` is where a block starts, or the page's end."""
    head, tail, ending = page[:at], page[at:], _line_end(page)
    while head and not head.endswith(2 * ending) and not tail:
        head += ending
    block = f"```{kind}{ending}```{ending}" + ending * bool(tail)
    return _filled(head + block + tail, len(head), kind, text)


def with_fence_back(page: str, around: dict[str, str] | None, kind: Format, text: str) -> str:
    """The page with a fence put back after the text that it followed, or else at the end."""
    if not around or around["before"] not in page:
        return with_new_fence(page, len(page), kind, text)
    at = page.index(around["before"]) + len(around["before"])
    block = around["opening"] + around["closing"]
    if page[at:] and not block.endswith("\n"):
        block += _line_end(page)
    return _filled(page[:at] + block + page[at:], at, kind, text)


def _filled(page: str, at: int, kind: Format, text: str) -> str:
    page = with_language(page, _fence_at(page, at), kind)
    return with_content(page, _fence_at(page, at), text)


def _fence_at(page: str, at: int) -> Fence:
    for fence in fences_in(page).values():
        if fence.span[0] == at:
            return fence
    raise Refusal("refused", "the page has no room for a fence there; is a code block left open?")


def _line_end(text: str) -> str:
    return found[0] if (found := LINE_END.search(text)) else "\n"
