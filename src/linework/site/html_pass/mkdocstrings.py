"""What Linework knows of mkdocstrings: where a docstring is, and its inheritance diagrams."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from markdown import Markdown

from linework.project.locating import Docstring
from linework.site.html_pass.blocks import SourceElement

_EMPTY_LINK = re.compile(r'click (\S+) href "" "\1"')
_SCRIPT = re.compile(r"\s*<script>.*?</script>", re.DOTALL)


def current_docstring(md: Markdown) -> Docstring | None:
    """The one that `md` is converting. Its handler tells autorefs, for that plugin's warnings."""
    hooks = (getattr(processor, "hook", None) for processor in md.inlinePatterns)
    hook = next((x for x in hooks if hasattr(x, "get_context")), None)
    try:
        context = hook and hook.get_context()
    except Exception:  # Griffe raises for an object that has no file, such as a built-in one
        return None
    return Docstring(Path(context.filepath), max(1, context.lineno)) if context else None


def is_inheritance_diagram(block: SourceElement) -> bool:
    return block.inner_id.startswith("mermaid-diagram-")


def with_class_links(
    block: SourceElement, html: str, url_of: Callable[[str], str | None]
) -> tuple[SourceElement, dict[str, str]]:
    """Does the work of the script that follows the diagram, which the new block covers too.

    A class links to `#its.path`, so that the diagram is the same on every page. The second result
    has the URL for each such link.
    """
    lines, links = [], {}
    # An edge is repeated for each way in which a class inherits it.
    for line in dict.fromkeys(filter(None, map(str.strip, block.fence.content.split("\n")))):
        if not (click := _EMPTY_LINK.fullmatch(line)):
            lines.append(line)
        elif url := url_of(click[1]):
            links[f"#{click[1]}"] = url
            lines.append(f'click {click[1]} href "#{click[1]}"')
    start, end = block.fence.span
    if (script := _SCRIPT.match(html, end)) and block.inner_id in script[0]:
        end = script.end()
    name = block.inner_id.rpartition(".")[2]
    fence = replace(block.fence, content="\n".join(lines) + "\n", span=(start, end))
    return replace(block, fence=fence, attributes={"alt": f"The bases of {name}"}), links
