"""Changes a fence in a page of Markdown, and leaves every other byte of the page as it is."""

from __future__ import annotations

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from pathlib import Path

from linework.languages import LANGUAGES
from linework.project.fences import Fence, fences_by_key, is_number
from linework.project.snippets import include_lines, leaves_block_open
from linework.project.verbatim import LINE_END
from linework.source import Format
from linework.workspace.refusals import Refusal
from linework.workspace.storage import files

_TRIES = 5
_UNDECODED = re.compile(r"[\udc80-\udcff]")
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
        page = decode(files.read(path)) if stamp else ""
        require_utf8(path.name, page)
        content = encode(changed := change(page))
        require_utf8(path.name, page, changed)
        try:
            files.write(path, content, over=stamp)
            return
        except Refusal:
            if not tries_left:
                raise


def require_utf8(name: str, page: str, changed: str | None = None) -> None:
    """Refuse a write that would mix two encodings. Plain ASCII suits any but UTF-16 and UTF-32."""
    is_wide = encode(page[:2]) in (BOM_UTF16_LE, BOM_UTF16_BE) or page.count("\0") * 4 > len(page)
    is_legacy = not page.startswith("\ufeff") and _UNDECODED.search(page)
    if is_wide or (is_legacy and changed and _beyond_ascii(changed) - _beyond_ascii(page)):
        raise Refusal("unreadable", f"{name} is not UTF-8 text; save it as UTF-8 first")


def _beyond_ascii(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\x00-\x7f]", text))


@lru_cache(4)  # Each open fence of a page reads it again whenever one of them is saved.
def fences_in(page: str) -> Mapping[str, Fence]:
    return fences_by_key(page)


def require_free(path: Path, key: str) -> None:
    """Refuse unless a fence of this page can take `key` as its id."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", key) or is_number(key):
        raise Refusal("invalid_arguments", "a fence's id is a word, and not a bare number")
    if key in fences_in(decode(files.read(path))):
        raise Refusal("already_exists", f'{path.name} has a fence "{key}" already')


def require_known_includes(text: str, known: Collection[str]) -> None:
    """A snippet can be any file of the project, so only a page on disk may bring in a new one.

    `known` has the lines with which fences have done so.
    """
    lines = LINE_END.split(text.translate(_UNSEEN)) if "8" in text else []
    new = include_lines("\n".join(lines)).difference(known)
    for number, line in enumerate(lines, 1):
        if line.strip() in new:
            raise Refusal("refused", f"line {number} would include a snippet; it is not saved")
    if leaves_block_open(text):
        raise Refusal("refused", "a block of snippets lacks its closing --8<--; it is not saved")


def with_content(page: str, fence: Fence, text: str, includes: Collection[str] = ()) -> str:
    """The page with `text` in one of its fences. Refuses text that would act outside the fence.

    Besides the snippets that the fence has, it may have those of the lines in `includes`.
    """
    require_known_includes(text, {*map(str.strip, includes), *include_lines(fence.content)})
    start, end = fence.content_span
    ending = line_end(page[fence.span[0] :])
    # A line that stays keeps its bytes, tabs included.
    as_typed = dict(zip(fence.content.split("\n"), LINE_END.split(page[start:end]), strict=True))
    as_typed[""] = fence.prefix.rstrip()
    lines = LINE_END.split(text.removesuffix("\n")) if text else []
    for number, line in enumerate(lines, 1):
        if line not in as_typed and line.translate(_UNSEEN).lstrip(" \t>").startswith(fence.marker):
            raise Refusal("refused", f"line {number} would close the fence; it is not saved")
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
    header = gap[0] + fence.header_for(kind) + line_end(page[start:end])
    return page[:start] + opening + header + page[end:]


def with_new_fence(
    page: str, at: int, kind: Format, text: str, includes: Collection[str] = ()
) -> str:
    """`at` is where a block starts, or the page's end."""
    head, tail, ending = page[:at], page[at:], line_end(page)
    while head and not head.endswith(2 * ending) and not tail:
        head += ending
    block = f"```{LANGUAGES[kind].fence}{ending}```{ending}" + ending * bool(tail)
    return filled(head + block + tail, len(head), kind, text, includes)


def filled(page: str, at: int, kind: Format, text: str, includes: Collection[str] = ()) -> str:
    """The page with a language and a text in the empty fence that starts at `at`."""
    page = with_language(page, _fence_at(page, at), kind)
    return with_content(page, _fence_at(page, at), text, includes)


def _fence_at(page: str, at: int) -> Fence:
    for fence in fences_in(page).values():
        if fence.span[0] == at:
            return fence
    raise Refusal("refused", "the page has no room for a fence there; is a code block left open?")


def line_end(text: str) -> str:
    return found[0] if (found := LINE_END.search(text)) else "\n"
