import textwrap

import pytest

from linework import catalog
from linework.diagnostics import DiagramError
from linework.files import Files
from linework.ir import parse_document
from linework.kinds.reader import read_diagram
from linework.source import Options, Source


@pytest.fixture
def options(tmp_path):
    (tmp_path / "own").mkdir()
    return Options(root=tmp_path, templates=(tmp_path / "own",))


@pytest.fixture
def files(options):
    return Files(Source(b"", "diagram"), options)


@pytest.fixture
def read(files):
    def read(text):
        return read_diagram(catalog.expand(parse_document(textwrap.dedent(text).lstrip()), files))

    return read


@pytest.fixture
def refusals(read):
    def refusals(text):
        with pytest.raises(DiagramError) as raised:
            read(text)
        return raised.value.diagnostics

    return refusals
