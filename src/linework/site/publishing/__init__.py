"""The rule of publishing: a site holds the pictures that its built pages show, and nothing else of
a diagram. `publisher.py` applies it.
"""
