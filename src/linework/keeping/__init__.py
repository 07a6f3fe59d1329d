"""Keep in source: hand edits of a generated scene, folded back into its DiagramIR."""

from linework.keeping.fold import Folded, fold

__all__ = ["Folded", "fold"]
