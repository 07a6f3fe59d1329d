"""What of a drawing may leave the repository: only what Excalidraw needs to show the picture."""

from __future__ import annotations

from typing import Any

from linework.scene.kinds import Element
from linework.scene.safety import picture_url

# A list of what stays, since plugins keep notes, prompts and raw text in fields of their own.
_FIELDS = frozenset(
    """id type x y width height angle strokeColor backgroundColor fillStyle strokeWidth strokeStyle
    roughness opacity groupIds frameId index roundness seed version versionNonce isDeleted
    boundElements link locked text fontSize fontFamily textAlign verticalAlign containerId
    originalText autoResize lineHeight points lastCommittedPoint startBinding endBinding
    startArrowhead endArrowhead elbowed fixedSegments startIsSpecial endIsSpecial polygon pressures
    simulatePressure fileId status scale crop name""".split()  # noqa: SIM905
)


def public_element(element: Element) -> Element:
    public = {key: value for key, value in element.items() if key in _FIELDS}
    original = public.get("originalText")
    if original is not None and "".join(str(original).split()) != "".join(
        public.get("text", "").split()
    ):
        public["originalText"] = public.get("text")
    if tag := element.get("customData", {}).get("linework"):
        public["customData"] = {"linework": tag}
    return public


def public_files(elements: list[Element], files: dict[str, Any]) -> dict[str, Any]:
    used = (element["fileId"] for element in elements if element["type"] == "image")
    return {
        key: {"mimeType": url[5 : url.index(";")], "id": key, "dataURL": url, "created": 1}
        for key in dict.fromkeys(used)
        if (url := picture_url(files.get(key)))
    }
