"""Keeps only the fields of an element that Excalidraw needs to show it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from linework.scene.element_types import FRAMES, LINEAR, Element
from linework.scene.frames import Frames
from linework.scene.labels import words_of
from linework.scene.tags import Tag, tag_of
from linework.text.stored import STYLE_KEYS, current_styles

# A list of what stays, since plugins keep notes, prompts and raw text in fields of their own.
_FIELDS = frozenset(
    """id type x y width height angle strokeColor backgroundColor fillStyle strokeWidth strokeStyle
    roughness opacity groupIds frameId index roundness seed version versionNonce isDeleted
    boundElements link locked text fontSize fontFamily textAlign verticalAlign containerId
    originalText autoResize lineHeight points lastCommittedPoint startBinding endBinding
    startArrowhead endArrowhead elbowed fixedSegments startIsSpecial endIsSpecial polygon pressures
    simulatePressure fileId status scale crop strokeOptions labelPosition""".split()  # noqa: SIM905
)
_BINDING = ("elementId", "focus", "gap", "fixedPoint", "mode")


def public_elements(elements: list[Element], frames: Frames) -> list[Element]:
    """Also drops the references to elements that are not among these."""
    present = {element["id"] for element in elements}
    return [_public(element, present, frames) for element in elements]


def _public(element: Element, present: set[str], frames: Frames) -> Element:
    public = {key: value for key, value in element.items() if key in _FIELDS}
    if element["type"] in FRAMES:
        public["name"] = element["name"] if frames.shows_names or frames.only else None
    if "originalText" in public:
        public["originalText"] = words_of(element)
    if tag := tag_of(element):
        public["customData"] = {"linework": _without_stale_styles(tag, element)}
    if bound := public["boundElements"]:
        public["boundElements"] = [_only(x, ("id", "type")) for x in bound if x["id"] in present]
    for key in "containerId", "frameId":
        if public.get(key) and public[key] not in present:
            public[key] = None
    for key in public.keys() & {"startBinding", "endBinding"}:
        is_bound = element["type"] in LINEAR and public[key] and public[key]["elementId"] in present
        public[key] = _only(public[key], _BINDING) if is_bound else None
    return public


def _without_stale_styles(tag: Tag, element: Element) -> Mapping[str, Any]:
    """Their check sum would let a reader guess the words that were there before."""
    if "styles" not in tag:
        return tag
    return {key: x for key, x in tag.items() if key not in STYLE_KEYS} | current_styles(element)


def _only(entry: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if key in keys}
