"""A whole kind of diagram with no nodes or edges: a bar for each label.

kind: bars
bars:
  Cats: 3
  Dogs: {value: 5, color: green}
"""

from typing import Annotated

from pydantic import Field

from linework.ir.models import Diagram, Id, Item, ValueTable
from linework.ir.schema import any_of
from linework.ir.shorthand import as_mapping, items_by_id
from linework.notation.builder import LABEL, part


class Bar(Item):
    value: Annotated[float, Field(gt=0, le=500)]


class Bars(Diagram):
    most: float = 500
    bars: dict[Id, Bar]

    @classmethod
    def expand(cls, document):
        out = super().expand(document)
        if "bars" in out.data:
            written = items_by_id(out, out.data["bars"], "bars")
            out.data["bars"] = {name: as_mapping(x, text_key="value") for name, x in written}
        return out

    def shorten(self, data):
        data["bars"] = {name: x if len(x) > 1 else x["value"] for name, x in data["bars"].items()}

    @classmethod
    def extend_schema(cls, keys, definitions):
        super().extend_schema(keys, definitions)
        bars = keys["bars"]
        bars["additionalProperties"] = any_of({"type": "number"}, bars["additionalProperties"])

    def check(self, expanded):
        for name, bar in self.bars.items():
            if bar.value > self.most:
                expanded.report_value(("bars", name), "ir.invalid_value", f'"{name}" is too long')

    def item_paths(self, expanded):
        return {name: ("bars", name) for name in self.bars}

    def value_table(self):
        rows = {name: (name, f"{bar.value:g}") for name, bar in self.bars.items()}
        return ValueTable(("Label", "Value"), rows)


def draw(builder, diagram):
    for index, (name, bar) in enumerate(diagram.bars.items()):
        paint, y = builder.node_paint(name, bar, "blue"), 40 * index
        builder.shape(
            "rectangle", {"role": "node", "id": name}, (100, y, 20 * bar.value, 24), paint
        )
        label = builder.measure(name, LABEL)
        builder.text(part(name), (0, y), label, LABEL, builder.theme.text)
