"""Keep in source: write the hand edits of a generated scene back into its DiagramIR."""

from linework.editing.write_back.refining import WriteBackResult, write_back

__all__ = ["WriteBackResult", "write_back"]
