"""DiagramIR: the models, and a reader that knows where each value was written."""

from linework.ir.document import Document, parse_document
from linework.ir.models import Diagram
from linework.ir.reader import read_diagram
from linework.ir.reading import Position, Reading
from linework.ir.schema import json_schema

__all__ = [
    "Diagram",
    "Document",
    "Position",
    "Reading",
    "json_schema",
    "parse_document",
    "read_diagram",
]
