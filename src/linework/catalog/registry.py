"""Finding templates: the project's own first, then the built-in ones, then packages'."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from linework.bundled import TEMPLATES
from linework.catalog.builders import BUILDERS
from linework.catalog.project import read_project_template, template_key
from linework.catalog.template import Template
from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.files import Files
from linework.source import DIAGRAMIR_SUFFIXES, Options, Source

ENTRY_POINTS = "linework.templates"

_SUFFIXES = (".diagram.yaml", ".diagram.yml", ".diagram.json")
_DEFAULTS = Options()


class Catalog:
    def __init__(self, options: Options = _DEFAULTS, files: Files | None = None) -> None:
        """`files` remembers what was read, for a cache."""
        self._files = files or Files(Source(b"", "diagram"), options)
        self._folders = options.templates
        self.problems: list[Diagnostic] = []
        """Why the last search had to leave templates out."""

    def get(self, name: str) -> Template:
        """Raises `DiagramError` if there is none of that name, or if it is broken."""
        key = name.strip().lower()
        if key.isprintable() and len(key) < 200 and Path(key).name == key:
            wanted = [folder / f"{key}{suffix}" for folder in self._folders for suffix in _SUFFIXES]
            self._files.looked_at |= dict.fromkeys(wanted)  # Adding one later changes the diagram.
        if path := self._own().get(key):
            root = self._files.options.root
            if root and not path.resolve().is_relative_to(root.resolve()):
                message = f'the template "{path}" is outside the project'
                raise DiagramError(Diagnostic("file.outside", message))
            return read_project_template(path, self._files)
        if key in BUILDERS:
            return _built_in(key)
        if point := _entry_points().get(key):
            return self._packaged(point)
        hint = did_you_mean(key, self._keys()) or "`linework templates` lists them"
        raise DiagramError(Diagnostic("template.unknown", f'no template "{name[:80]}"', hint=hint))

    def search(
        self, query: str = "", category: str | None = None, tags: Iterable[str] = ()
    ) -> list[Template]:
        """Those with every word of the query, in any language, and with every one of the tags."""
        found, self.problems = [], []
        words, wanted = query.casefold().split(), {tag.casefold() for tag in tags}
        for key in self._keys():
            try:
                template = self.get(key)
            except DiagramError as error:
                self.problems += error.diagnostics
                continue
            about = template.descriptor
            texts = [f"{each.title} {each.description}" for each in about.languages.values()]
            text = " ".join([key, about.category, *about.tags, *texts]).casefold()
            if (
                all(word in text for word in words)
                and (not category or category.casefold() == about.category.casefold())
                and wanted <= {tag.casefold() for tag in about.tags}
            ):
                found.append(template)
        return found

    def _keys(self) -> list[str]:
        return list(dict.fromkeys([*self._own(), *BUILDERS, *sorted(_entry_points())]))

    def _own(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for folder in self._folders:
            for path in sorted(folder.glob("*"), key=str):
                if path.name.lower().endswith(DIAGRAMIR_SUFFIXES) and not path.name.startswith("."):
                    found.setdefault(template_key(path), path)
        return found

    def _packaged(self, point: metadata.EntryPoint) -> Template:
        try:
            template = point.load()
            if not isinstance(template, Template) or template.key != point.name.lower():
                raise TypeError(f'{point.value} is not a Template with the key "{point.name}"')
        except Exception as error:  # Another package's fault must not take the build down.
            message = f'cannot load the template "{point.name}": {error}'
            raise DiagramError(Diagnostic("template.failed", message)) from None
        module = getattr(inspect.getmodule(template.build), "__file__", None)
        self._files.looked_at |= dict.fromkeys([template.path, Path(module or template.path)])
        return template


@cache
def _built_in(key: str) -> Template:
    return Template.load(TEMPLATES / f"{key}.yaml", BUILDERS[key])


def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {point.name.lower(): point for point in metadata.entry_points(group=ENTRY_POINTS)}
