"""The pieces that kinds of diagram draw with: shapes, arrows, themes and icons.

A figure is a node, group, edge or note that has been measured, and can be drawn once it is placed.
"""

from linework.notation.builder import SceneBuilder
from linework.notation.themes import THEMES, Theme, built_in_theme, is_theme_file

__all__ = ["THEMES", "SceneBuilder", "Theme", "built_in_theme", "is_theme_file"]
