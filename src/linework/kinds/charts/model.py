"""The base of every chart's model: mappings of items by id, each with a terse form."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from linework import limits
from linework.diagnostics import Diagnostic
from linework.ir.document import Document, Path
from linework.ir.expanded import Expanded
from linework.ir.markup import plain
from linework.ir.models import Diagram, Item
from linework.ir.schema import ANY_TEXT, Schema, any_of
from linework.ir.shorthand import as_mapping, items_by_id, named_items
from linework.notation.paint import has_hidden_text

Number = Annotated[float, Field(ge=-1e18, le=1e18)]
Amount = Annotated[float, Field(ge=0, le=1e18)]
Data = dict[str, Any]


class ChartItem(Item):
    label: str | None = Field(default=None, description="Absent: its id.")

    def shown(self, name: str) -> str:
        return name if self.label is None else self.label


class TerseForm(NamedTuple):
    """How a text or a list stands for an item."""

    read: Callable[[Any], Data]
    write: Callable[[Data], Any]
    """Gives the mapping back if the terse form cannot say all of it."""


def one_key(key: str) -> TerseForm:
    """The terse form in which an item is the value of one of its keys."""
    return TerseForm(
        lambda value: {key: value}, lambda item: item[key] if item.keys() == {key} else item
    )


class Chart(Diagram):
    terse_forms: ClassVar[dict[str, TerseForm]] = {}
    """By the top-level key that holds such items."""
    sectioned: ClassVar[str] = ""
    """The key whose items may be written under `sections` instead."""

    @classmethod
    def expand(cls, document: Document) -> Expanded:
        out = super().expand(document)
        for key, form in cls.terse_forms.items():
            items = items_by_id(out, out.data[key], key) if key in out.data else []
            found = {name: _long_form(form, value) for name, value in items}
            if key == cls.sectioned and "sections" in out.data:
                _add_sections(out, key, form, found)
            limits.require(len(found), limits.NODES, key, *document.position((key,)))
            if found or key in out.data:
                out.data[key] = found
        return out

    def check(self, expanded: Expanded) -> None:
        if self.is_empty():
            where = expanded.document.position(("kind",))
            expanded.warnings.append(Diagnostic("ir.empty", "the chart is empty", "info", *where))

    def is_empty(self) -> bool:
        return not any(getattr(self, key) for key in self.terse_forms)

    def spoken(self, name: str, item: ChartItem) -> str:
        """An item's label for the table: on one line, without styles, and not if it is hidden."""
        return "" if has_hidden_text(item, self.classes) else one_line(item.shown(name))

    def item_paths(self, expanded: Expanded) -> dict[str, Path]:
        return {name: (key, name) for key in self.terse_forms for name in getattr(self, key)}

    def shorten(self, data: Data) -> None:
        items = data.get(self.sectioned, {})
        runs = [name for name, _ in groupby(item.get("section") for item in items.values())]
        if any(runs) and None not in runs[1:] and len(set(runs)) == len(runs):
            form, sections = self.terse_forms[self.sectioned], data.setdefault("sections", {})
            for name in [name for name, item in items.items() if "section" in item]:
                item = items.pop(name)
                section = sections.setdefault(item.pop("section"), {})
                section[name] = form.write(item)
        for key, form in self.terse_forms.items():
            if data.get(key):
                data[key] = {name: form.write(item) for name, item in data[key].items()}
            else:
                data.pop(key, None)

    @classmethod
    def extend_schema(cls, keys: Schema, definitions: dict[str, Schema]) -> None:
        super().extend_schema(keys, definitions)
        for key in cls.terse_forms:
            item = keys[key]["additionalProperties"]
            keys[key]["additionalProperties"] = any_of(ANY_TEXT, {"type": "array"}, item)
        if cls.sectioned:
            about = f"For each section's title, its {cls.sectioned}."
            members = keys[cls.sectioned]
            keys["sections"] = {"type": "object", "description": about}
            keys["sections"]["additionalProperties"] = members


def _long_form(form: TerseForm, value: Any) -> Any:
    return as_mapping(value) if value is None or type(value) is dict else form.read(value)


def _add_sections(out: Expanded, key: str, form: TerseForm, found: Data) -> None:
    for title, members, source in named_items(out, out.data.pop("sections"), ("sections",)):
        for name, value, origin in named_items(out, members or {}, source):
            if name in found:
                hint = "give each an id of its own, and the same label"
                out.report(origin, "reference.duplicate_id", f'"{name}" is declared twice', hint)
            found[name] = _long_form(form, value) | {"section": title}
            out.origins[key, name] = origin


def require_at_most(expanded: Expanded, count: int, limit: int, what: str) -> None:
    """For a limit on the whole chart, which is reported where its kind is named."""
    limits.require(count, limit, what, *expanded.document.position(("kind",)))


def by_section(sections: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
    """Each run of items that have the same section, given the section of each item."""
    for title, names in groupby(sections, sections.__getitem__):
        yield title, list(names)


def comma_separated(value: Any) -> list[Any]:
    """The entries of a list, or of a text that has commas between them."""
    if isinstance(value, list):
        return value
    return [word for each in str(value).split(",") if (word := each.strip())]


def one_line(markup: str) -> str:
    return " ".join(plain(markup).split())
