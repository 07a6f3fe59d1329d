"""Drawing for the workbench. Unlike the rest of the workspace, this may run on any thread."""

from __future__ import annotations

from collections import OrderedDict
from pathlib import Path
from threading import Lock
from typing import Literal

from linework.diagnostics import Diagnostic
from linework.drawing import Drawing, draw
from linework.site.project import Project
from linework.source import Source
from linework.workspace import files
from linework.workspace.aside import aside

Export = Literal["svg", "png", "excalidraw", "html"]

_REMEMBERED = 16


class Pictures:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._lock = Lock()
        self._recent: OrderedDict[Source, tuple[Drawing, list[files.Stamp | None]]] = OrderedDict()

    def draw(self, source: Source) -> Drawing:
        """The result may be handed to others too: do not change it."""
        with self._lock:
            known = self._recent.pop(source, None)
        if known is None or known[1] != _stamps(known[0]):
            drawing = self._confined(draw(source, self._project.options), source)
            known = drawing, _stamps(drawing)
        with self._lock:
            self._recent[source] = known
            if len(self._recent) > _REMEMBERED:
                self._recent.popitem(last=False)
        return known[0]

    def draw_aside(self, source: Source) -> Drawing:
        """As `draw`, for a step that has changed nothing yet."""
        with self._lock:
            is_known = source in self._recent
        return self.draw(source) if is_known else aside(source, lambda: self.draw(source))

    def _confined(self, drawing: Drawing, source: Source) -> Drawing:
        """A build may read the whole project. Its members may see the docs, and themes' colours."""
        for path in drawing.dependencies:
            if path.is_file() and not self._may_show(path, drawing):
                message = (
                    f'"{path.name}" is outside the docs folder, which the workbench never leaves'
                )
                found = Diagnostic("file.outside", message, hint="move it there")
                return Drawing([source.locate(found)], dependencies=drawing.dependencies)
        return drawing

    def _may_show(self, path: Path, drawing: Drawing) -> bool:
        options = self._project.options
        if files.is_inside(self._project.docs, path) or path == Path(options.theme):
            return True
        if any(path.is_relative_to(folder) for folder in (*options.icons, *options.templates)):
            return True
        is_theme = drawing.diagram and Path(drawing.diagram.theme or "").name == path.name
        quoted = any(Path(found.file).name == path.name for found in drawing.diagnostics)
        return bool(is_theme) and not quoted


def _stamps(drawing: Drawing) -> list[files.Stamp | None]:
    return [files.stamp(path) for path in drawing.dependencies]


def export(drawing: Drawing, kind: Export, *, scale: float = 1, dark: bool = False) -> bytes:
    """Raises `DiagramError` if the drawing has errors."""
    if kind == "png":
        return drawing.to_png(scale=scale, dark=dark)
    if kind == "svg":
        return drawing.to_svg(dark=dark).encode()
    return (drawing.to_html() if kind == "html" else drawing.to_excalidraw()).encode()
