"""The table of the kinds of diagram. A new kind is one module or package here, and one row."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from linework.ir.explain import keys_of
from linework.ir.graph.models import GraphDiagram
from linework.ir.models import Diagram, Item, Model

if TYPE_CHECKING:
    from linework.notation.builder import SceneBuilder
    from linework.scene import Scene


class Kind(NamedTuple):
    """Its module is imported on first use, so a build pays only for the kinds that its site has."""

    module: str
    """Has the model, and a function `draw(builder, diagram)`. A leading dot means this package."""
    model_name: str
    summary: str
    """One line, which editors show beside the kind's name."""

    @property
    def model(self) -> type[Diagram]:
        model: type[Diagram] = getattr(import_module(self.module, __name__), self.model_name)
        return model


KINDS = {
    "architecture": Kind(".graph", "GraphDiagram", "The parts of a system"),
    "data-flow": Kind(".graph", "GraphDiagram", "Where data comes from and goes to"),
    "flowchart": Kind(".graph", "GraphDiagram", "Steps and decisions"),
    "sequence": Kind(".sequence", "SequenceDiagram", "Messages between participants, in order"),
    "comparison": Kind(".comparison", "Comparison", "A table, or a grid of cards"),
    "timeline": Kind(".timeline", "Timeline", "Periods and their events"),
    "mind-map": Kind(".mind_map", "MindMap", "Branches around a centre"),
    "block": Kind(".block", "BlockDiagram", "Blocks that you set in rows and columns"),
    "git-graph": Kind(".git_graph", "GitGraph", "Branches, commits and merges"),
    "agent": Kind(".graph", "GraphDiagram", "An agent with its models and tools"),
    "memory": Kind(".graph", "GraphDiagram", "What an agent stores and recalls"),
    "class": Kind(".graph", "ClassDiagram", "UML classes and their members"),
    "use-case": Kind(".graph", "GraphDiagram", "Actors and what they do"),
    "state-machine": Kind(".graph", "GraphDiagram", "States and transitions"),
    "er-diagram": Kind(".graph", "EntityDiagram", "Entities and their attributes"),
    "network-topology": Kind(".graph", "GraphDiagram", "Hosts and their links"),
    "gantt": Kind(".charts.gantt", "Gantt", "Tasks along a time axis"),
    "xy-chart": Kind(".charts.xy", "XYChart", "Bars and lines"),
    "pie": Kind(".charts.pie", "Pie", "Shares of a whole"),
    "quadrant": Kind(".charts.quadrant", "QuadrantChart", "Points on a square of four fields"),
    "journey": Kind(".charts.journey", "Journey", "A user's steps, and how each feels"),
    "sankey": Kind(".charts.sankey", "Sankey", "Flows, as wide as their amounts"),
    "other": Kind(".graph", "GraphDiagram", "Any boxes and arrows"),
}
DEFAULT_KIND = "other"


def draw_scene(builder: SceneBuilder, diagram: Diagram) -> Scene:
    """Draw on an empty builder, which is left with the diagnostics."""
    from linework.kinds.hidden import hide
    from linework.kinds.highlight import dim_the_rest
    from linework.notation.footer import draw_footer
    from linework.scene import Scene

    import_module(KINDS[diagram.kind].module, __name__).draw(builder, diagram)
    if isinstance(diagram, GraphDiagram):
        hide(builder, diagram)
        dim_the_rest(builder, diagram)
        draw_footer(builder, diagram)
    for finish in builder.finishers:
        finish()
    meta = {"dark": True} if builder.theme.dark else None
    return Scene.of(builder.elements, builder.theme.canvas, builder.files, meta)


def is_layered(kind: str) -> bool:
    """Whether the kind is boxes and arrows that are laid out in layers, and can be pinned."""
    model = KINDS[kind].model
    return issubclass(model, GraphDiagram) and model.can_pin


def kinds_with_key(holder: type[Model], key: str) -> list[str]:
    """The kinds that have this key on an item like `holder`: on a node, if that is a node."""
    family = tuple(base for base in holder.__mro__ if base not in Item.__mro__)
    return [
        name
        for name, kind in KINDS.items()
        if any(
            issubclass(model, family) and key in keys_of(model)
            for model in _models_in(kind.model, set())
        )
    ]


def _models_in(annotation: Any, seen: set[type]) -> Iterator[type[Model]]:
    """Every model that a value of this type can hold, at any depth."""
    inner = get_args(annotation)
    if isinstance(annotation, type) and issubclass(annotation, Model) and annotation not in seen:
        seen.add(annotation)
        yield annotation
        inner = tuple(keys_of(annotation).values())
    for each in inner:
        yield from _models_in(each, seen)
