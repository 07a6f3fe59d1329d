"""Where an edge runs, and how it is drawn."""
