"""Change what DiagramIR says, and leave its comments, formatting and every other byte alone."""

from linework.ir.edit.batch import edited
from linework.ir.edit.operations import Edit, EditError, NeedsConversion, Op, Target

__all__ = ["Edit", "EditError", "NeedsConversion", "Op", "Target", "edited"]
