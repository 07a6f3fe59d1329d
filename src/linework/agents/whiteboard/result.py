"""Write a traced photo as an Excalidraw drawing or as DiagramIR."""

from __future__ import annotations

from typing import Literal

from linework.diagnostics import Diagnostic, DiagramError
from linework.drawing import loads
from linework.editing.tracing import Traced, diagram_of
from linework.ir import ParsedDiagram
from linework.ir.writer import to_yaml
from linework.source import Options
from linework.workspace.operations.importing import new_container, with_indices

OutputForm = Literal["drawing", "diagram"]

SUFFIXES: dict[OutputForm, str] = {"drawing": ".excalidraw", "diagram": ".diagram.yaml"}


def file_of(traced: Traced, form: OutputForm, options: Options) -> tuple[bytes, list[str]]:
    """Its content, and what is wrong with it."""
    if form == "drawing":
        content = new_container(SUFFIXES[form], with_indices(traced.scene))
        return content, problems_in(traced.diagnostics)
    diagram, lost = diagram_of(traced.sketch)
    text = to_yaml(diagram)
    found = [*traced.sketch.problems, *lost, *loads(text, "diagram", options).diagnostics]
    return text.encode(), problems_in(found)


def file_of_edges(
    edges: ParsedDiagram, form: OutputForm, options: Options
) -> tuple[bytes, list[str]]:
    """As `file_of`, for a list of edges. It has no arrangement, so a drawing is laid out too."""
    drawing = loads(text := to_yaml(edges.diagram), "diagram", options)
    if drawing.scene is None:
        raise DiagramError(*drawing.diagnostics)
    problems = problems_in([*edges.diagnostics, *drawing.diagnostics])
    if form == "drawing":
        return new_container(SUFFIXES[form], with_indices(drawing.scene)), problems
    return text.encode(), problems


def problems_in(diagnostics: list[Diagnostic]) -> list[str]:
    return [found.text for found in diagnostics if found.severity != "info"]
