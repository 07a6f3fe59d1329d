"""What an edit of a source asks for, and the errors that refuse one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from linework.diagnostics import did_you_mean

Op = Literal["add", "set", "remove"]
Target = Literal["node", "group", "edge", "note", "diagram"]

FROM_TEMPLATE = "comes from the template; change its params, or convert it to plain DiagramIR"


class EditError(Exception):
    """An edit cannot be made. The message says which, and what to do instead."""


class NeedsConversion(EditError):
    """The source cannot hold an edit, but would as plain DiagramIR."""


class Edit(NamedTuple):
    """`values` are DiagramIR's own keys, of which None removes one. There are three more.

    `id` renames a node or group wherever it is named. `in` puts it in a group, or on a mind map's
    branch. `after` or `before` puts an item next to another of its sort, in the source's order.
    """

    op: Op
    target: Target
    id: str = ""
    values: dict[str, Any] = {}  # noqa: RUF012


class Neighbour(NamedTuple):
    """The item next to which another goes."""

    name: str
    is_after: bool


def take_neighbour(values: dict[str, Any]) -> Neighbour | None:
    """Removes `before` and `after` from an edit's values."""
    before, after = values.pop("before", None), values.pop("after", None)
    if before is not None and after is not None:
        raise EditError('give "before" or "after", not both')
    if before is None and after is None:
        return None
    return Neighbour(before or after or "", after is not None)


def unknown(what: str, name: object, known: Iterable[str]) -> EditError:
    names = list(known)
    listed = ", ".join(f'"{each}"' for each in names[:12]) + ", ..." * (len(names) > 12)
    hint = did_you_mean(str(name), names) or (f"there are {listed}" if names else "there is none")
    return EditError(f'no {what} "{name}"; {hint}')
