"""Views: diagrams that take their items from a model, and show a part of it.

`resolving.py` has the steps. Everything here works on DiagramIR's long form as plain data, and
never changes an item in place, so that one model serves many views. Finding and reading the
model's files is left to `languages/models.py`.
"""
