"""Excalidraw scenes: reading, resolving defaults, geometry and saving."""

from linework.scene.bounds import bounds, label_centre
from linework.scene.element_types import Element
from linework.scene.model import Scene
from linework.scene.reading import NoScene, read_scene

__all__ = ["Element", "NoScene", "Scene", "bounds", "label_centre", "read_scene"]
