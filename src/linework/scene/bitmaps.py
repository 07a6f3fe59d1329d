"""Reads and writes the bitmaps that a drawing holds as data URLs. Pillow is slow to import."""

from __future__ import annotations

from base64 import b64decode, b64encode
from functools import lru_cache
from io import BytesIO
from typing import Any

from PIL import Image, ImageOps

from linework import limits

UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)
"""What Pillow raises for a damaged file."""

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "ICO")
_RESVG_READS = ("PNG", "JPEG", "GIF", "WEBP")
_HARMLESS = frozenset(
    """dpi gamma chromaticity srgb icc_profile transparency interlace aspect jfif jfif_version
    jfif_unit jfif_density progressive progression adobe adobe_transform version background loop
    duration extension compression sizes timestamp default_image bbox blend disposal
    Software""".split()  # noqa: SIM905
)
"""The entries of Pillow's `info` that say only how to show the pixels."""


def opened(url: str) -> Image.Image:
    """By its content: editors scale a GIF down into a PNG, and leave it under its old type."""
    image = Image.open(BytesIO(b64decode(url.partition(",")[2])), formats=_FORMATS)
    if image.width * image.height > limits.PNG_PIXELS:
        raise ValueError("too many pixels")
    return image


def upright(image: Image.Image) -> Image.Image:
    """A copy in plain colours, turned as its EXIF data says, as a browser shows it."""
    turned = ImageOps.exif_transpose(image)
    if turned.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        turned = turned.point(lambda value: value / 256)
    return turned.convert("RGBA" if turned.has_transparency_data else "RGB")


def data_url(image: Image.Image, original: Image.Image) -> str:
    """With no metadata but the colour profile. A photograph stays a JPEG, which is far smaller."""
    is_photograph = original.format in ("JPEG", "MPO")
    options: dict[str, Any] = {"quality": 92, "subsampling": 0} if is_photograph else {}
    if original.mode in ("RGB", "RGBA", "P"):
        options["icc_profile"] = original.info.get("icc_profile")
    out, kind, image.info = BytesIO(), "jpeg" if is_photograph else "png", {}
    image.save(out, kind, **options)
    return f"data:image/{kind};base64,{b64encode(out.getvalue()).decode()}"


@lru_cache(8)
def without_metadata(url: str) -> str:
    """The same URL if there is none. EXIF can hold a place, and a thumbnail of an uncut photo."""
    image = opened(url)
    if image.format == "PNG":
        image.load()  # text may follow the pixels
    if image.info.keys() <= _HARMLESS:
        return url
    if image.format in ("GIF", "WEBP", "PNG") and getattr(image, "is_animated", False):
        out, kind = BytesIO(), image.format.lower()
        image.save(out, kind, save_all=True, comment=b"", exif=b"", xmp=b"")
        return f"data:image/{kind};base64,{b64encode(out.getvalue()).decode()}"
    return data_url(upright(image), image)


def for_resvg(url: str) -> str:
    """resvg trusts a URL's type, reads only some formats, and knows nothing of EXIF."""
    try:
        image = opened(url)
        if image.format in _RESVG_READS and "exif" not in image.info:
            return f"data:image/{image.format.lower()};base64,{url.partition(',')[2]}"
        return data_url(upright(image), image)
    except UNREADABLE:
        return url
