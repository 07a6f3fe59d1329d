"""Rewrite a label's Markdown and typed line breaks as HTML, so that one reader serves for both."""

from __future__ import annotations

import re
from functools import cache

from linework.languages.mermaid.labels import Syntax
from linework.languages.mermaid.labels.entity_codes import protected

_FORMULA = re.compile(r"\$\$(?>[^$]++|\$(?!\$))++\$\$")
_CODE = re.compile(r"(?<!`)`([^`\n]++)`(?!`)")
_ESCAPE = re.compile(r"\\([*_`~\[\]])|^\\([-#+])|(?<=\d)\\(\.)(?= )", re.MULTILINE)
_LINK = re.compile(r"(?<![\w\]])\[([^\[\]\n]++)\]\([^()\s./#]*+[./#][^()\s]*+\)")
_RULE = re.compile(r"(?<=\n)[ \t]*+(?:-{3,}+|\*{3,}+|_{3,}+)[ \t]*+(?=\n)")
_ITEM = re.compile(r"^([ \t]*+)(?:[-*+]|(\d{1,3}[.)]))[ \t]++(?=\S)", re.MULTILINE)
_WORD = re.compile(r"[^\s<>]++")
_PATH = re.compile(r"""\\[^\W\dn]|\\\\|(?<!\w)[C-F]:\\n[a-z]++(?>\\n[a-z]++)*+\.\w""")
_BEFORE_DRIVE = re.compile(r"\\n(?=[A-Z]:\\[^n])")
_TYPED_BREAK = re.compile(r"""(['"]|[#&]quot;)\\n\1|(\\n)""")
_BOLD_PATH = re.compile(r"(?<![\w*/\\])\*\*([/.]\w[^*\n]*+)(?<![\s/\\])\*\*(?![\w*/])")
"""Such as `**/health**` or `**.env**`, which no glob looks like."""
_TAGS = {"***": "<b><i>{}</i></b>", "**": "<b>{}</b>", "*": "<i>{}</i>", "~~": "<s>{}</s>"}


def to_html(label: str, syntax: Syntax) -> str:
    """Of a label that is no Markdown string."""
    label = _FORMULA.sub(lambda formula: protected(formula[0]), label)
    if not syntax.is_html:
        return label
    if not syntax.is_markdown:
        return _emphasised(_with_breaks(label), ("***", "**"), is_declared=False)
    label = _BOLD_PATH.sub(r"<b>\1</b>", _with_lists(_with_breaks(_with_code(label))))
    return _emphasised(label, ("***", "**", "*", "__", "_", "~~"), is_declared=False)


def string_to_html(label: str) -> str:
    """Of what stands between the backticks of a Markdown string."""
    label = _FORMULA.sub(lambda formula: protected(formula[0]), label)
    label = _ESCAPE.sub(lambda sign: protected(sign[sign.lastindex or 0]), label)
    label = _LINK.sub(r'<a href="">\1</a>', _with_breaks(_with_code(label)))
    label = _with_lists(_RULE.sub("<hr>", label))
    return _emphasised(label, ("***", "___", "**", "*", "__", "_", "~~"), is_declared=True)


def _with_code(label: str) -> str:
    return _CODE.sub(lambda code: f"<code>{protected(code[1])}</code>", label)


def _with_breaks(label: str) -> str:
    """A typed `\\n` breaks the line, but not in a Windows path or alone between quotes."""

    def broken(word: re.Match[str]) -> str:
        if _PATH.search(word[0]):
            return word[0]
        return _TYPED_BREAK.sub(lambda found: "<br>" if found[2] else found[0], word[0])

    if "\\n" not in label:
        return label
    return _WORD.sub(broken, _BEFORE_DRIVE.sub("<br>", label))


def _with_lists(label: str) -> str:
    """An item is indented by two spaces for each item that it stands under."""
    above: list[int] = []

    def item(found: re.Match[str]) -> str:
        indent = len(found[1])
        if found.start() == 0:  # its indentation went with what stood before the label
            indent = min((len(each[1]) for each in _ITEM.finditer(label, found.end())), default=0)
        while above and above[-1] + 2 > indent:
            above.pop()
        above.append(indent)
        return "&nbsp;&nbsp;" * min(len(above) - 1, 8) + f"{found[2] or '•'} "

    return _ITEM.sub(item, label) if "\n" in label else label


def _emphasised(label: str, marks: tuple[str, ...], *, is_declared: bool) -> str:
    """Unless the author declared the label to be Markdown, `__init__` is a name."""

    def tagged(found: re.Match[str]) -> str:
        if found[1] == "__" and not is_declared and found[2].isidentifier():
            return protected(found[0])
        return _TAGS[found[1].replace("_", "*")].format(found[2])

    for mark in marks:
        if mark in label:
            label = _emphasis(mark, is_declared=is_declared).sub(tagged, label)
    return label


@cache
def _emphasis(mark: str, *, is_declared: bool) -> re.Pattern[str]:
    """Marks stand at the edges of words, so `a*b*c` and `snake_case` are text.

    So is a glob such as `**/*.py`, unless the author declared the label to be Markdown.
    """
    sign, whole = re.escape(mark[0]), re.escape(mark)
    word = r"\w" if sign == "_" else r"\d" if is_declared and mark == "**" else "A-Za-z0-9"
    # Within single marks, one in the middle of a word is text. Within others, any single one is.
    inner = rf"(?<=\w){sign}(?=\w)" if len(mark) == 1 else rf"{sign}(?!{sign})"
    words = rf"((?>[^{sign}]++|{inner})++{sign}?)"
    if is_declared:
        return re.compile(
            rf"(?<![{word}{sign}\\])({whole})(?!\s|{whole}){words}(?<![\s\\]){whole}(?![{word}{sign}])"
        )
    return re.compile(
        rf"(?<![{word}{sign}/\\])({whole})(?![\s/.,)]|{whole})"
        rf"{words}(?<![\s/\\,(]){whole}(?![{word}{sign}/]|\.\w)"
    )
