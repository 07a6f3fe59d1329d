"""DiagramIR as a source language."""
