"""Other tools' formats, read as DiagramIR."""

from linework.importers.mermaid import UnsupportedDiagram, read_mermaid

__all__ = ["UnsupportedDiagram", "read_mermaid"]
