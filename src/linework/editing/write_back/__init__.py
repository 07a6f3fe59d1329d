"""Keep in source: hand edits of a generated scene, folded back into its DiagramIR."""

from linework.editing.write_back.fold import Folded, fold

__all__ = ["Folded", "fold"]
