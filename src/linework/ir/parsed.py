"""The result of reading a diagram's text, in any language."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from linework.diagnostics import Diagnostic
from linework.ir.models import Diagram
from linework.ir.position import Position


class Origin(NamedTuple):
    """A place where an item of a view is declared or changed."""

    file: str
    """From the project's folder. Empty for the view's own text."""
    line: int = 1
    column: int = 1
    id: str = ""
    """What the item is called there. An edge that was lifted to a group has another id now."""
    keys: Mapping[str, Any] = {}
    """What is written there, in the long form."""


class Mention(NamedTuple):
    """A text that a model's reader has made from the names of other items."""

    item: str
    key: str
    """The item's key that holds the text. Empty if only its id does."""
    parts: dict[str, set[str]]
    """Each name, and the items with all of which it goes. A name with none always stays."""
    text: Callable[[list[str]], str] = "".join
    """The markup for some of the names."""
    source: str = ""
    """If given, the text is on the edge from there to the item."""
    needs_hiding: bool = False
    """Whether a name goes only through `hide`, and stays if its items are merely not shown."""
    is_in_id: bool = False


@dataclass(slots=True)
class ParsedDiagram:
    """A diagram whose references all hold, and whose nodes are all declared."""

    diagram: Diagram
    positions: dict[str, Position] = field(default_factory=dict)
    """Where each node, group and edge was written, by its id; also `(note 1)` and `(theme)`."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    """Warnings and information. Errors are raised as a `DiagramError`."""
    is_view: bool = False
    """Whether `diagram` was resolved from a model, so that it says more or less than its text."""
    origins: dict[str, tuple[Origin, ...]] = field(default_factory=dict)
    """For the items of a view with `from`: where each is declared, then where it is changed."""
    mentions: tuple[Mention, ...] = ()
    """Those that are left in a view, for the views of it."""

    def locate(self, found: Diagnostic) -> Diagnostic:
        """Place a diagnostic at the first of its items, in the file that holds the mistake."""
        name = next((name for name in found.ids if name in self.positions), "")
        if origins := self.origins.get(name):
            # A message quotes the value that is wrong.
            quoted = (x for x in reversed(origins) if _quotes(found.message, [*x.keys.values()]))
            file, line, column, *_ = next(quoted, origins[0])
            return replace(found, file=file, line=line, column=column)
        line, column = self.positions.get(name, (1, 1))
        return replace(found, line=line, column=column)


def _quotes(message: str, value: object) -> bool:
    if isinstance(value, list):
        return any(_quotes(message, each) for each in value)
    return f'"{value}"' in message
