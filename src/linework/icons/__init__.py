"""Finds icons by name: in the project's own sets, the site theme's, and those of Linework."""

from linework.icons.library import INSTALL_EXTRA, IconLibrary
from linework.icons.sets import media_type

__all__ = ["INSTALL_EXTRA", "IconLibrary", "media_type"]
