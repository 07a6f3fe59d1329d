"""Give a node or a group the kind, shape and icon that its classes carry."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from linework.ir.graph.models import Group, Node
from linework.ir.models import StyleClass

T = TypeVar("T", Node, Group)


def with_classes(item: T, classes: Mapping[str, StyleClass]) -> T:
    """A later class wins over an earlier one, and the item's own keys win over all."""
    if not item.classes:
        return item
    # A group's `kind` is a word of another set than a node's.
    keys = ("shape", "icon", *(("kind", "icon_position") if isinstance(item, Node) else ()))
    carried = {
        key: value
        for name in item.classes
        if name in classes
        for key in keys
        if getattr(item, key) is None and (value := getattr(classes[name], key)) is not None
    }
    return item.model_copy(update=carried) if carried else item
