"""What every kind of diagram shares: the base model, and YAML read with each value's position."""

from linework.ir.document import Document, parse_document
from linework.ir.models import Diagram
from linework.ir.parsed import ParsedDiagram
from linework.ir.position import Position

__all__ = [
    "Diagram",
    "Document",
    "ParsedDiagram",
    "Position",
    "parse_document",
]
