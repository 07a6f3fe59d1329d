"""Finds icons by name: in the project's own sets, the site theme's, and those of Linework."""

from linework.icons.library import IconLibrary

__all__ = ["IconLibrary"]
