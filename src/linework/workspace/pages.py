"""Changing a fence in a page of Markdown, and no other byte of that page."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from linework.site.fences import Fence, find_fences
from linework.workspace.refusals import Refusal

_SNIPPET = re.compile(r"^[> \t]*-+8<-+")
_LINE_END = re.compile(r"\r?\n")


def decode(content: bytes) -> str:
    """A page's text, from which `encode` gives the same bytes back whatever they were."""
    return content.decode(errors="surrogateescape")


def encode(page: str) -> bytes:
    return page.encode(errors="surrogateescape")


def is_number(key: str) -> bool:
    return re.fullmatch(r"[0-9]{1,3}", key) is not None


def keys_of(fences: Sequence[Fence]) -> list[str]:
    """What each fence goes by: its id, or its number if it has none that is its own."""
    taken: Counter[str | None] = Counter()
    keys = []
    for number, name in enumerate((fence.id for fence in fences), 1):
        taken[name] += 1
        usable = name and taken[name] == 1 and name.isprintable() and "#" not in name
        keys.append(name if name and usable and not is_number(name) else str(number))
    return keys


def with_content(page: str, fences: Sequence[Fence], position: int, text: str) -> str:
    """The page with `text` in one of its fences. Refuses text that would act outside the fence."""
    fence = fences[position]
    start, end = fence.content_span
    ending = _line_end(page[fence.span[0] :])
    # A line that stays keeps its bytes, tabs included.
    as_typed = dict(zip(fence.content.split("\n"), _LINE_END.split(page[start:end]), strict=True))
    as_typed[""] = fence.prefix.rstrip()
    lines = _LINE_END.split(text.removesuffix("\n")) if text else []
    for number, line in enumerate(lines, 1):
        if line not in as_typed and line.lstrip(" \t>").startswith(fence.marker):
            raise Refusal("refused", f"line {number} would close the fence; it is not saved")
        if line not in as_typed and _SNIPPET.match(line):
            raise Refusal("refused", f"line {number} would include a snippet; it is not saved")
    body = "".join(as_typed.get(line, fence.prefix + line) + ending for line in lines)
    changed = page[:start] + body + page[end:]
    after = find_fences(changed)
    if len(after) != len(fences) or after[position].content_span != (start, start + len(body)):
        raise Refusal("refused", "this text would change the page around it; it is not saved")
    return changed


def surroundings(page: str, fence: Fence) -> dict[str, str]:
    """What it takes to put a removed fence back: its own two lines, and the text before it."""
    (start, end), (inner_start, inner_end) = fence.span, fence.content_span
    return {
        "before": page[max(0, start - 300) : start],
        "opening": page[start:inner_start],
        "closing": page[inner_end:end],
    }


def with_fence(page: str, around: dict[str, str], text: str) -> str:
    """The page with a fence put back after the text that it followed, or else at the end."""
    block = around["opening"] + around["closing"]
    found = page.find(around["before"])
    if found < 0:
        ending = _line_end(page)
        page += ending * (1 if page.endswith(ending) else 2)
        block = "".join(line.lstrip(" \t>") for line in (around["opening"], around["closing"]))
    at = len(page) if found < 0 else found + len(around["before"])
    if page[at:] and not block.endswith(("\n", "\r")):
        block += _line_end(page)
    page = page[:at] + block + page[at:]
    fences = find_fences(page)
    position = next((i for i, fence in enumerate(fences) if fence.span[0] == at), None)
    if position is None:
        raise Refusal("refused", "the page has changed so that the fence no longer fits in it")
    return with_content(page, fences, position, text)


def _line_end(text: str) -> str:
    return found[0] if (found := _LINE_END.search(text)) else "\n"
