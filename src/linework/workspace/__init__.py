"""The drawings of one project, as people and agents edit them. Start at `workspace.py`.

Nothing here is safe to share between threads: one thread owns a workspace, so that each operation
runs from start to end with nothing in between.
"""
