"""Give freshly drawn elements the ids by which their author knows them."""

from __future__ import annotations

from collections.abc import Mapping

from linework.scene import Element


def rename(elements: list[Element], ids: Mapping[str, str]) -> None:
    """In place, and in every reference among them."""
    for element in elements:
        bindings = (element.get(name) or {} for name in ("startBinding", "endBinding"))
        references = [(element, "id"), (element, "containerId")]
        references += [(bound, "id") for bound in element["boundElements"] or ()]
        references += [(binding, "elementId") for binding in bindings]
        for holder, name in references:
            if holder.get(name) in ids:
                holder[name] = ids[holder[name]]
