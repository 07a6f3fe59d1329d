"""Views of Compose files, Kubernetes manifests and SQL."""

from textwrap import dedent

from linework.drawing import draw
from linework.source import Source


def write_files(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())


def view(folder, files, keys="", source=None):
    """The drawing of a view of the first file, or of `source`."""
    write_files(folder, files)
    text = f"from: {source or next(iter(files))}\n{keys}"
    return draw(Source(text.encode(), "diagram", "view.diagram.yaml", folder))


def model(folder, files, keys="", source=None):
    """Requires that it draws with no warning from the reader."""
    drawing = view(folder, files, keys, source)
    assert drawing.ok, drawing.diagnostics
    assert not [x for x in problems(drawing) if not x[0].startswith(("routing", "layout"))]
    return drawing.diagram


def problems(drawing):
    return [(x.code, x.file, x.line) for x in drawing.diagnostics if x.severity != "info"]


def links(diagram):
    return {(edge.source, edge.target): edge.label for edge in diagram.edges.values()}
