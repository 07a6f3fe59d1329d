"""Prepare a photo for a model.

Guarantees an upright JPEG of a size that models take, made from the pixels alone, so that it tells
nothing of where, when or with what the photo was taken.
"""

from __future__ import annotations

import warnings
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from linework import limits
from linework.workspace.pictures import LONGEST_SIDE
from linework.workspace.refusals import Refusal

_MOST_PIXELS = 120_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


class Photo(NamedTuple):
    jpeg: bytes
    width: int
    height: int


def prepare(content: bytes) -> Photo:
    if len(content) > limits.DRAWING_BYTES:
        raise Refusal("too_large", f"the photo is larger than {limits.DRAWING_BYTES:,} bytes")
    try:
        picture = _upright(content)
    except Image.DecompressionBombError:
        raise Refusal("too_large", f"the photo has more than {_MOST_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        message = "this is not an image that Linework can read; save it as JPEG, PNG or WebP"
        raise Refusal("not_an_image", message) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("not_an_image", f"the image is damaged: {error}") from None
    page, output = Image.new("RGB", picture.size, "white"), BytesIO()
    page.paste(picture, mask=picture)
    page.save(output, "JPEG", quality=88)
    return Photo(output.getvalue(), *page.size)


def _upright(content: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(BytesIO(content), formats=_FORMATS)
    if image.width * image.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    if image.mode.startswith("I;16"):  # converted as it is, all but the darkest would be white
        picture = ImageOps.exif_transpose(image).convert("I").point(lambda x: x / 256)
    else:
        picture = ImageOps.exif_transpose(image)
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return picture
