"""The picture in a cell: an embedded image, or Linework's icon for a vendor's stencil.

Nothing is fetched, and no file is read for an image's address.
"""

from __future__ import annotations

import re
from base64 import b64encode
from hashlib import sha1
from urllib.parse import unquote_to_bytes

from linework.diagnostics import DiagramError
from linework.languages.drawio.canvas import PageBuilder
from linework.languages.drawio.styles import CellStyle
from linework.notation.icons import Icon, icon_from
from linework.scene.safety import picture_url

_DATA = re.compile(r"data:(image/[\w+.-]++),(.*)", re.DOTALL)
_LIBRARY_IMAGE = re.compile(r"(?:^|/)img/lib/(\w+)/(?:.*/)?([^/]+)\.\w+$")
# The start of a library's name, and the icon sets that have its services.
_SETS = {
    "aws": ("aws",), "azure": ("azure",), "mscae": ("azure",), "gcp": ("gcp",),
    "kubernetes": ("k8s",), "ibm": ("ibm",), "alibaba": ("alibabacloud",),
    "openstack": ("openstack",), "oci": ("oci",), "weblogos": ("logos", "simple"),
    "webicons": ("logos", "simple"), "networks": ("lucide",),
}  # fmt: skip
# draw.io's names that differ from the icon sets' by more than case and punctuation.
_RENAMED = {
    "aws/aws_cloud_alt": "aws/cloud", "aws/aws_cloud": "aws/cloud", "aws/vpc2": "aws/vpc-group",
    "aws/security_group": "aws/private-subnet", "aws/lambda_function": "aws/lambda",
    "aws/bucket": "aws/s3-bucket", "aws/bucket_with_objects": "aws/s3-bucket",
    "aws/ec2_compute_container": "aws/ecs", "aws/on_premise": "aws/server-contents",
    "aws/elasticsearch_service": "aws/opensearch-service", "aws/traditional_server": "aws/server",
    "lucide/pc": "lucide/computer", "lucide/mobile": "lucide/smartphone",
    "lucide/firewall": "lucide/brick-wall", "lucide/storage": "lucide/database",
    "lucide/user_male": "lucide/user", "lucide/user_female": "lucide/user",
}  # fmt: skip


def embedded_image(canvas: PageBuilder, address: str) -> str | None:
    """Its file's id in the scene, if the address is a data URL of a picture."""
    if not (found := _DATA.fullmatch(address)):
        return None
    kind, data = found.groups()
    if data.startswith(("%3C", "<")):
        data = b64encode(unquote_to_bytes(data)).decode()
    data = "".join(data.split()).rstrip("=")
    key, url = sha1(data.encode()).hexdigest(), f"data:{kind};base64,{data}{'=' * (-len(data) % 4)}"
    file = {"mimeType": kind, "id": key, "dataURL": url, "created": 1}
    if not picture_url(file):
        return None
    canvas.pictures[key] = file
    return key


def proportions(url: str) -> float | None:
    """A bitmap's width for each unit of height. An SVG keeps its proportions by itself."""
    from linework.scene import bitmaps  # Pillow is slow to import

    try:
        width, height = bitmaps.opened(url).size
    except bitmaps.UNREADABLE:
        return None
    return width / height if width and height else None


def stencil_name(style: CellStyle) -> str:
    """The shape's name, or that of the icon in it where the shape is only a frame for one."""
    name = style.get("resIcon") or style.get("grIcon") or style.get("prIcon") or style["shape"]
    return name if "." in name or name == style["shape"] else f"{style['shape']}.{name}"


def library_icon(canvas: PageBuilder, name: str, color: str) -> Icon | None:
    """For the name of a stencil, or the address of an image in one of draw.io's libraries."""
    if image := _LIBRARY_IMAGE.search(name[-300:]):
        library, service = image.groups()
    elif name.startswith("mxgraph."):
        library, service = name.split(".")[1], name.rpartition(".")[2].removeprefix("group_")
    else:
        return None
    sets = next((sets for start, sets in _SETS.items() if library.startswith(start)), ())
    words = re.sub(r"[^a-z0-9]+", "_", service[:100].lower())
    # A second version of a stencil has a number after its name.
    names = [f"{x}/{each}" for each in (words, re.sub(r"_?(?:\d|alt)$", "", words)) for x in sets]
    found = canvas.icons.first(*(x for each in names for x in (_RENAMED.get(each, each), each)))
    try:
        icon = icon_from(canvas.icons.read(found), color) if found else None
    except (DiagramError, SyntaxError, ValueError, LookupError):  # a project's own may be damaged
        return None
    if icon:
        canvas.pictures[icon.file["id"]] = icon.file
    return icon
