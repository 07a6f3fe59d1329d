"""Other tools' formats, read as DiagramIR, and DiagramIR written out again."""

from linework.languages.diagramir.writer import to_data, to_yaml
from linework.languages.mermaid import UnsupportedDiagram, read_mermaid
from linework.languages.xpert import is_xpert, read_xpert

__all__ = ["UnsupportedDiagram", "is_xpert", "read_mermaid", "read_xpert", "to_data", "to_yaml"]
