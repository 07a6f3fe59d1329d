"""Every operation on a drawing, written once. Start at `registry.py`.

Any module here may define tools; the registry imports them all when it is first asked.
"""
