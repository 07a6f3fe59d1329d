"""What must hold for any input to each reader. tests/benchmarks/fuzz.py looks for exceptions.

A target takes the input, and a folder for the files that it needs. It gives what is to be drawn.
"""

import random
import re
import zlib
from contextlib import suppress
from xml.etree import ElementTree

from support.diagrams import is_fault

from linework.diagnostics import DiagramError
from linework.drawing import Drawing, draw
from linework.editing.tracing import trace
from linework.files import Files
from linework.ir.edit import Edit, EditError, edited
from linework.ir.writer import to_yaml
from linework.languages import diagram_language, source_hash
from linework.languages.csv import read_table, write_table
from linework.project.fences import find_embeds, find_fences
from linework.render import write_container
from linework.scene import read_scene
from linework.source import Options, Source

_USER = """\
nodes:
  a: {kind: service, class: deprecated}
  b: {kind: database, color: blue}
groups: {g: [b]}
edges: [a -> b: {flow: primary, label: x}]
"""
_WISH = re.compile(rb"position|via|port|size|points", re.IGNORECASE)
_DEFECT = re.compile(r"routing\.|layout\.(?!unmet)|text\.(?!missing)")
_WORDS = ["new", "no", "a: b", "#1", "[x]", "- y", "two\nlines", " ", "id", "<<", "é, ü", "1.10"]


def check_drawing(drawing, *, is_free=False):
    """`is_free`: the author placed nothing, so any defect is the layout's."""
    "\n".join(map(str, drawing.diagnostics)).encode()
    if not drawing.ok:
        assert any(found.severity == "error" for found in drawing.diagnostics), "silent"
        return
    svg = drawing.to_svg().encode()
    for element in ElementTree.fromstring(svg).iter():
        for key in "d", "x", "y", "width", "height", "transform", "viewBox":
            assert not re.search("nan|inf", element.get(key, "")), "not-a-number"
    if zlib.crc32(svg) % 8 == 0:  # these take longer than all the rest
        drawing.to_html().encode()
        read_scene(drawing.to_excalidraw().encode())
        drawing.to_png(scale=0.02)
    for found in drawing.diagnostics if is_free else ():
        assert not (is_fault(found) and _DEFECT.match(found.code)), found.code


def _drawn(source, options=Options()):  # noqa: B008
    return lambda: check_drawing(draw(source, options), is_free=not _WISH.search(source.content))


def _diagram(source, options=Options()):  # noqa: B008
    """What the source says, or None. Either way its messages point into it."""
    try:
        reading = diagram_language(source.format).read(source, Files(source, options))
        diagram, said = reading.diagram, reading.diagnostics
    except DiagramError as error:
        diagram, said = None, error.diagnostics
    last = len(source.content.decode(errors="replace").splitlines()) + 1
    for found in said:
        assert str(found).encode(), "unprintable"
        assert found.file or (1 <= found.line <= last and found.column >= 1), "misplaced"
    return diagram


def _text(format):
    def target(content, folder):
        source = Source(content, format, folder=folder)
        if not (diagram := _diagram(source)):
            return None
        source_hash(source, Options())
        again = _diagram(Source(to_yaml(diagram).encode(), "diagram"))
        assert again, "converted-unreadable"
        assert again.model_dump_json() == diagram.model_dump_json(), "converted-differs"
        if b"\r" not in content and not content.startswith(b"\xef\xbb\xbf"):
            windows = Source(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"), format)
            assert _diagram(windows) == diagram, "windows-differs"
            assert source_hash(windows, Options()) == source_hash(source, Options()), "windows-hash"
        return _drawn(source)

    return target


diagram, mermaid = _text("diagram"), _text("mermaid")


def edits(content, folder):
    """The input picks its own edits: each is refused in words, or does what it says."""
    if not (old := _diagram(Source(content, "diagram"))) or not old.nodes:
        return
    rng, text = random.Random(content), content.decode()
    node, other, word = rng.choice([*old.nodes]), rng.choice([*old.nodes]), rng.choice(_WORDS)
    edge, group = rng.choice([*old.edges] or [""]), rng.choice([*old.groups] or [""])

    def said(text):
        source = Source(text.encode(), "diagram")
        return diagram_language(source.format).read(source, Files(source, Options())).diagram

    def ends(diagram):
        return [(each.source, each.target) for each in diagram.edges.values()]

    choices = [
        (Edit("set", "node", node, {"label": word}), lambda d: d.nodes[node].label == word),
        (Edit("set", "node", node, {"fill": "red"}), lambda d: d.nodes[node].fill == "red"),
        (Edit("set", "node", node, {"id": word}),
         lambda d: word in d.nodes and len(d.nodes) == len(old.nodes)),
        (Edit("set", "node", node, {"in": group}), lambda d: d.parents[node] == group),
        (Edit("add", "node", word), lambda d: word in d.nodes),
        (Edit("remove", "node", node), lambda d: len(d.nodes) < len(old.nodes)),
        (Edit("add", "group", word, {"nodes": [node]}), lambda d: d.parents[node] == word),
        (Edit("remove", "group", group), lambda d: group not in d.groups),
        (Edit("add", "edge", "", {"from": node, "to": other}),
         lambda d: sorted(ends(d)) == sorted([*ends(old), (node, other)])),
        (Edit("set", "edge", edge, {"label": word}),
         lambda d: ends(d) == ends(old) and word in (each.label for each in d.edges.values())),
        (Edit("set", "edge", edge, {"to": node}), lambda d: len(d.edges) == len(old.edges)),
        (Edit("remove", "edge", edge), lambda d: len(d.edges) == len(old.edges) - 1),
        (Edit("add", "note", "", {"text": word, "target": node}),
         lambda d: d.notes[-1].text == word),
        (Edit("set", "diagram", "", {"title": word}), lambda d: d.title == word),
    ]  # fmt: skip
    for edit, holds in rng.sample(choices, 3):
        with suppress(EditError, DiagramError):
            new = said(edited(text, [edit], said))
            assert holds(new), f"{edit.op}-{edit.target}-{'-'.join(edit.values)}"
            is_kept = edit.op == "remove" or len(new.nodes) >= len(old.nodes)
            assert is_kept, f"{edit.op}-{edit.target}-loses-nodes"


def theme(content, folder):
    (folder / "theme.yaml").write_bytes(content)
    return _drawn(Source(f"theme: theme.yaml\n{_USER}".encode(), "diagram", folder=folder))


def icon(content, folder):
    (folder / "icon.svg").write_bytes(content)
    return _drawn(Source(b"nodes: {a: {icon: icon.svg}}", "diagram", folder=folder))


def template(content, folder):
    (folder / "own.diagram.yaml").write_bytes(content)
    source = Source(b"template: own", "diagram", folder=folder)
    options = Options(root=folder, templates=(folder,))
    if _diagram(source, options):
        return lambda: check_drawing(draw(source, options))
    return None


def scene(content, folder):
    check_drawing(draw(Source(content, "excalidraw")))


def container(content, folder):
    """A changed scene goes back into its file, and comes out the same."""
    try:
        old, new = read_scene(content), read_scene(content)
    except DiagramError:
        return
    added = {"id": "added", "type": "ellipse", "width": 9, "height": 9}
    new.document["elements"] = [*(old.document.get("elements") or ()), added]
    with suppress(DiagramError):
        saved = write_container(content, new, before=old)
        assert len(read_scene(saved).elements) == len(old.elements) + 1, "not-saved"


def fences(content, folder):
    page, end = content.decode(errors="replace"), 0
    for fence in find_fences(page):
        assert fence.marker in page[slice(*fence.span)], "marker"
        places = [end, fence.span[0], *fence.content_span, fence.span[1], len(page)]
        assert places == sorted(places), "spans"
        end = fence.span[1]
        (fence.id or "").encode()
    for embed in find_embeds(page):
        assert page[slice(*embed.span)], "embed"


def table(content, folder):
    try:
        found = read_table(content.decode(errors="replace"))
    except DiagramError:
        return None
    again = read_table(write_table(found.rows))
    assert not again.problems, "written-unreadable"
    said = [sorted((row.id, row.type, row.text) for row in each.rows) for each in (found, again)]
    assert said[0] == said[1], "written-differs"

    def drawn():
        with suppress(DiagramError):
            traced = trace(found, Options())
            check_drawing(Drawing(traced.diagnostics, traced.scene))

    return drawn
