"""What of a drawing may leave the repository: only what Excalidraw needs to show the picture."""

from __future__ import annotations

from typing import Any

from linework.scene.kinds import LINEAR, Element
from linework.scene.labels import words_of
from linework.scene.tags import tag_of

# A list of what stays, since plugins keep notes, prompts and raw text in fields of their own.
_FIELDS = frozenset(
    """id type x y width height angle strokeColor backgroundColor fillStyle strokeWidth strokeStyle
    roughness opacity groupIds frameId index roundness seed version versionNonce isDeleted
    boundElements link locked text fontSize fontFamily textAlign verticalAlign containerId
    originalText autoResize lineHeight points lastCommittedPoint startBinding endBinding
    startArrowhead endArrowhead elbowed fixedSegments startIsSpecial endIsSpecial polygon pressures
    simulatePressure fileId status scale crop name""".split()  # noqa: SIM905
)


def public_elements(elements: list[Element]) -> list[Element]:
    """Also lets go of bonds to elements that are not among these."""
    present = {element["id"] for element in elements}
    return [_public(element, present) for element in elements]


def _public(element: Element, present: set[str]) -> Element:
    public = {key: value for key, value in element.items() if key in _FIELDS}
    if "originalText" in public:
        public["originalText"] = words_of(element)
    if tag := tag_of(element):
        public["customData"] = {"linework": tag}
    if bound := public["boundElements"]:
        public["boundElements"] = [entry for entry in bound if entry["id"] in present]
    for key in "containerId", "frameId":
        if public.get(key) and public[key] not in present:
            public[key] = None
    for key in ("startBinding", "endBinding") if element["type"] in LINEAR else ():
        if public[key] and public[key]["elementId"] not in present:
            public[key] = None
    return public


def public_files(elements: list[Element], pictures: dict[str, str]) -> dict[str, Any]:
    used = dict.fromkeys(element["fileId"] for element in elements if element["type"] == "image")
    return {
        key: {"mimeType": url[5 : url.index(";")], "id": key, "dataURL": url, "created": 1}
        for key in used
        if (url := pictures.get(key))
    }
