"""Draws image elements. Each file is stored once, however often it is shown."""

from __future__ import annotations

from linework.render.context import RenderContext
from linework.render.logos import artwork_of
from linework.render.markup import box_attributes, num, paint
from linework.scene import Element
from linework.scene.outlines import corner_radius
from linework.scene.tags import tag_of

LIGHT_ONLY = ' class="lw-light"'
DARK_ONLY = ' class="lw-dark" display="none"'

# Excalidraw's dark mode in one matrix. Safari applies CSS filters only to a whole <svg>.
_DARKEN = (
    ' color-interpolation-filters="sRGB"><feColorMatrix values="'
    ".494 -1.23 -.124 0 .93 -.366 -.37 -.124 0 .93 -.366 -1.23 .736 0 .93 0 0 0 1 0"
    '"/></filter>'
)


def image(element: Element, context: RenderContext) -> str:
    """Markup about the element's own x and y."""
    width, height = element["width"], element["height"]
    url = context.pictures.get(element["fileId"])
    if not url or min(width, height) < 0.01:
        return _placeholder(width, height, element["opacity"])
    if element["fileId"] not in context.placed:
        size = f' width="{num(width)}" height="{num(height)}" preserveAspectRatio="none"'
        key = context.define("image", f'{size} xlink:href="{url}"/>')
        context.placed[element["fileId"]] = key, width, height
    key, defined_width, defined_height = context.placed[element["fileId"]]
    left, top, whole_width, whole_height = 0, 0, width, height
    if crop := element.get("crop"):
        across, down = width / crop["width"], height / crop["height"]
        left, top = -crop["x"] * across, -crop["y"] * down
        whole_width, whole_height = crop["naturalWidth"] * across, crop["naturalHeight"] * down
    use = f'<use xlink:href="#{key}"'
    if (left, top, whole_width, whole_height) != (0, 0, defined_width, defined_height):
        stretch = f"{whole_width / defined_width:.6g} 0 0 {whole_height / defined_height:.6g}"
        use += f' transform="matrix({stretch} {num(left)} {num(top)})"'
    if element["opacity"] < 100:
        use += f' opacity="{num(element["opacity"] / 100)}"'
    drawn = f"{use}/>"
    vector = url.startswith("data:image/svg")
    # In a hand drawing every SVG follows the page and no bitmap does, as in Excalidraw.
    artwork = artwork_of(url) if tag_of(element) else "line art" if vector else "logo"
    if artwork == "line art":
        darkened = f'{DARK_ONLY} filter="url(#{context.define("filter", _DARKEN)})"'
        drawn = f"{use}{LIGHT_ONLY}/>{use}{darkened}/>"
    if crop or element["roundness"] or vector:  # resvg lets an SVG spill out of its own box
        radius = num(corner_radius(element, min(width, height)))
        drawn = context.clip(
            drawn, f'<rect width="{num(width)}" height="{num(height)}" rx="{radius}"/>'
        )
    if artwork == "logo with dark parts":
        # Black turns nearly white in dark mode, which alone shows this plate.
        plate = box_attributes(-2, -2, width + 4, height + 4) + paint("fill", "#000000")
        drawn = f'<rect{plate} rx="4"{DARK_ONLY}/>{drawn}'
    across, down = element["scale"]
    if across < 0 or down < 0:
        shift = f"{num(width * (across < 0))} {num(height * (down < 0))}"
        drawn = f'<g transform="matrix({across} 0 0 {down} {shift})">{drawn}</g>'
    return drawn


def _placeholder(width: float, height: float, opacity: float) -> str:
    """A grey box with a little landscape in it."""
    size = min(width, height, 250) * 0.4
    place = (
        f"translate({num((width - size) / 2)} {num((height - size) / 2)}) scale({size / 32:.3g})"
    )
    return (
        f'<rect width="{num(width)}" height="{num(height)}"{paint("fill", "#e7e7e7", opacity)}/>'
        f'<path transform="{place}"{paint("fill", "#888888", opacity)} fill-rule="evenodd" d="'
        "M3 4h26q3 0 3 3v18q0 3-3 3H3q-3 0-3-3V7q0-3 3-3z"
        'M4 24h24v-6l-7-7-9 9-4-4-4 4zM7 8a3.5 3.5 0 1 0 .01 0z"/>'
    )
