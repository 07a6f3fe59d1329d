"""Writes draw.io files, in each of the forms that draw.io saves."""

import base64
import struct
import zlib
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

from support.photos import photo

import linework


def _attributes(attributes):
    return "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())


def _point(name, point):
    return f'<mxPoint x="{point[0]}" y="{point[1]}" as="{name}"/>' if point else ""


def shape(key, label="", box=(0, 0, 120, 60), style="", parent="1", offset=None, **more):
    own = {"id": key, "value": label, "style": style, "vertex": 1, "parent": parent} | more
    place = dict(zip(("x", "y", "width", "height"), box, strict=True))
    place |= {"relative": 1} if offset else {}
    geometry = f'<mxGeometry{_attributes(place)} as="geometry">{_point("offset", offset)}'
    return f"<mxCell{_attributes(own)}>{geometry}</mxGeometry></mxCell>"


def edge(key, source, target, style="", label="", via=(), parent="1"):
    """Each end is a cell's id or a point."""
    own, inner = {"id": key, "value": label, "style": style, "edge": 1, "parent": parent}, ""
    for name, end in ("source", source), ("target", target):
        own |= {name: end} if isinstance(end, str) else {}
        inner += "" if isinstance(end, str) else _point(f"{name}Point", end)
    inner += f'<Array as="points">{"".join(_point("", each) for each in via)}</Array>'
    geometry = f'<mxGeometry relative="1" as="geometry">{inner}</mxGeometry>'
    return f"<mxCell{_attributes(own)}>{geometry}</mxCell>"


def with_properties(cell, **properties):
    return f"<UserObject{_attributes(properties)}>{cell}</UserObject>"


def model(*cells):
    root = "\n".join(['<mxCell id="0"/>', '<mxCell id="1" parent="0"/>', *cells])
    return f"<mxGraphModel><root>\n{root}\n</root></mxGraphModel>"


def compressed(xml):
    return base64.b64encode(zlib.compress(quote(xml).encode(), wbits=-15)).decode()


def mxfile(**pages):
    diagrams = (f'<diagram id="id-{x}" name="{x}">{xml}</diagram>' for x, xml in pages.items())
    return f"<mxfile>{''.join(diagrams)}</mxfile>"


def in_svg(xml):
    doctype = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    return f'{doctype}\n<svg xmlns="http://www.w3.org/2000/svg" content={quoteattr(xml)}/>'


def in_png(xml):
    png, body = photo((8, 8), "PNG"), b"tEXtmxfile\0" + quote(xml).encode()
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return png[:33] + chunk + png[33:]


def drawn(*cells):
    drawing = linework.loads(model(*cells))
    assert drawing.ok, drawing.diagnostics
    return drawing


def by_id(drawing):
    return {each["id"]: each for each in drawing.scene.elements}


def words(drawing):
    return [each["text"] for each in drawing.scene.elements if each["type"] == "text"]


def two_pages(first="Shop"):
    """Every word that a site must not publish has "secret" in it."""
    production = model(
        with_properties(
            shape("a", box=(0, 0, 120, 60)),
            id="a",
            label="Gateway",
            link="other.md",
            note="secret1",
        ),
        shape("b", 'Orders<span style="display:none">secret2</span>', (240, 0, 120, 60), "html=1"),
        edge("e", "a", "b", "edgeStyle=orthogonalEdgeStyle", "calls"),
        '<mxCell id="layer" value="secret3" parent="0" visible="0"/>',
        shape("h", "secret4", (0, 200, 120, 60), parent="layer"),
        edge("to-hidden", "a", "h", label="secret5"),
        shape("under", "secret6", (0, 100, 120, 60)),
        shape("cover", "", (-5, 95, 130, 70), "fillColor=#000000"),
    )
    return mxfile(
        Overview=model(shape("a", first)),
        Production=compressed(production),
        Draft=model(shape("a", "secret7")),
    )
