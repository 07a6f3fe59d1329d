"""A copy of the package with one more module and one more row in a table."""

import shutil
from pathlib import Path

import linework
from linework import bundled


def extended_copy(folder, module, code, row_before, row):
    """Python finds the copy first when it starts in `folder`. `module` is `package/name.py`."""
    package = folder / "linework"
    shutil.copytree(
        Path(linework.__file__).parent, package, ignore=shutil.ignore_patterns("static")
    )
    for data in bundled.FONTS, bundled.TEMPLATES:
        shutil.copytree(data, package / "data" / data.name, dirs_exist_ok=True)
    (package / module).write_text(code)
    table = (package / module).with_name("__init__.py")
    text = table.read_text()
    assert text.count(row_before) == 1
    table.write_text(text.replace(row_before, row_before + row))
