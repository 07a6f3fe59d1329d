"""The tools through which people and agents work on drawings. Start at `registry.py`.

Any module here may define tools; the registry imports them all when it is first asked.
"""
