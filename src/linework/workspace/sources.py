"""Reads, draws and converts a diagram's source, ignoring any hand-edited scene."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from linework.diagnostics import DiagramError
from linework.drawing import Drawing
from linework.files import Files
from linework.ir import Diagram
from linework.ir.edit import Edit
from linework.ir.writer import to_data, to_yaml
from linework.languages import DIAGRAMIR, diagram_language
from linework.project.snippets import include_lines
from linework.workspace import pages
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal
from linework.workspace.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Sources:
    """Reads any text as if it lay at `place`. Each method raises `DiagramError` for a bad one.

    Any thread may use it.
    """

    workspace: Workspace
    place: Place

    def detached(self, text: str) -> str:
        return self.place.language.write_key(text, "scene", None)

    def expanded(self, text: str) -> str:
        """With its snippets in it, so that it can be parsed and edited."""
        expansion = self.workspace.expansion(self.place, text)
        return expansion.text if expansion else text

    def collapsed(self, text: str, edited: str) -> str:
        """An edit of `expanded(text)`, with the includes of `text` in it again."""
        expansion = self.workspace.expansion(self.place, text)
        return expansion.collapse(edited) if expansion else edited

    def draw(self, text: str) -> Drawing:
        if self.place.fence is not None and "8<" in text:
            pages.require_known_includes(text, self.workspace.library.includes)
        source = self.workspace.source(self.place, self.detached(text).encode())
        drawing = self.workspace.pictures.draw(source)
        if not drawing.ok:
            raise DiagramError(*drawing.diagnostics)
        if drawing.diagram and drawing.diagram.scene:
            raise Refusal("invalid_arguments", 'leave out "scene": editing by hand writes it')
        return drawing

    def read(self, text: str) -> Diagram:
        source = self.workspace.source(self.place, text.encode())
        files = Files(source, self.workspace.project.options)
        return diagram_language(source.format).read(source, files).diagram

    def edited(self, text: str, edits: Sequence[Edit]) -> str:
        """With the edits made in place, in its own language. Raises `EditError`."""
        source = self.workspace.source(self.place, self.expanded(text).encode())
        files = Files(source, self.workspace.project.options)
        return self.collapsed(text, diagram_language(source.format).edit(source, files, edits))

    def following_renames(self, text: str, renames: Sequence[tuple[Path, str, str]]) -> str:
        """With each old id replaced by its new one, if this is a view of the file that has it."""
        source = self.workspace.source(self.place, self.expanded(text).encode())
        files = Files(source, self.workspace.project.options)
        language = diagram_language(source.format)
        view = language.read(source, files).diagram
        for path, old, new in renames:
            if path in files.model_files:
                source = replace(
                    source, content=language.following_rename(source, view, old, new).encode()
                )
        return self.collapsed(text, source.content.decode())

    def language(self, text: str) -> str | None:
        """What it is written in, unless that is plain DiagramIR."""
        return diagram_language(self.place.format).dialect(self.expanded(text))

    def converted(self, text: str) -> tuple[Sources, str]:
        """As plain DiagramIR that draws the same. Comments are not carried over."""
        if self.place.fence is not None and include_lines(text):
            message = "converting would copy its snippets into it; give a whole new source instead"
            raise Refusal("invalid_arguments", message)
        diagram = self.draw(text).diagram
        assert diagram is not None
        if self.place.file.lower().endswith(".json"):
            plain = json.dumps(to_data(diagram), ensure_ascii=False, indent=2) + "\n"
        else:
            plain = to_yaml(diagram)
        return replace(self, place=replace(self.place, format=DIAGRAMIR.name)), plain
