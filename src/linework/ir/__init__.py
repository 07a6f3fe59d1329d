"""What every kind of diagram shares: the base model, and YAML read with each value's position."""

from linework.ir.document import Document, parse_document
from linework.ir.models import Diagram
from linework.ir.position import Position
from linework.ir.reading import Reading

__all__ = [
    "Diagram",
    "Document",
    "Position",
    "Reading",
    "parse_document",
]
