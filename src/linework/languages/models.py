"""Finds and reads the files that a view's `from` names."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

from linework import limits
from linework.diagnostics import Diagnostic, DiagramError
from linework.files import Files
from linework.ir.document import Document
from linework.kinds.reader import read_diagram
from linework.languages import (
    DIAGRAMIR,
    LANGUAGES,
    MODEL_LANGUAGES,
    DiagramLanguage,
    ModelLanguage,
    format_of,
    guess_format,
)
from linework.languages.model_cache import remembered
from linework.source import Source
from linework.views.merging import merged
from linework.views.model import SharedModel, shared_model
from linework.views.paths import mark_paths
from linework.views.request import Term

# Any other file may hold secrets, which a reader's errors would quote.
_DIAGRAM_KEY = re.compile(
    rb'^(?:\xef\xbb\xbf)?(?:[{\s]*")?(nodes|edges|groups|from)"?:', re.M | re.I
)


def load_models(terms: list[Term], files: Files) -> SharedModel:
    """The models merged in order. The result is shared, and must not be changed."""
    known = set(files.looked_at)
    try:
        return _load(terms, files)
    finally:
        files.model_files |= files.looked_at.keys() - known


def _load(terms: list[Term], files: Files) -> SharedModel:
    parts: dict[Path | ModelLanguage, tuple[Term, list[Path]]] = {}
    for term in terms:
        try:
            path = files.find(term.text, or_folder=True)
            language, paths = remembered(("language", path), files, partial(_recognise, path))
        except DiagramError as error:
            raise _at(term, error) from None
        parts.setdefault(language or path, (term, []))[1].extend(paths)

    def load(key: Path | ModelLanguage) -> SharedModel:
        term, paths = parts[key]
        try:
            if isinstance(key, Path):
                _refuse_circle(key, files)
                return remembered(key, files, partial(_read_diagram_file, key))
            return remembered(tuple(paths), files, partial(_extract, key, paths))
        except DiagramError as error:
            raise _at(term, error) from None

    return reduce(merged, map(load, parts))


def _at(term: Term, error: DiagramError) -> DiagramError:
    """What names no file is a mistake in the path that the view gives."""
    line, column = term.position
    placed = (x if x.file else replace(x, line=line, column=column) for x in error.diagnostics)
    return DiagramError(*placed)


def _recognise(path: Path, files: Files) -> tuple[ModelLanguage | None, list[Path]]:
    """The language and its files. No language stands for a diagram's own."""
    if path.is_dir():
        inside = files.files_under(path)
        for language in MODEL_LANGUAGES:
            named = [x for x in inside if x.name.lower().endswith(language.folder_suffixes)]
            if found := [x for x in named if language.recognises(x.name, files.read(x))]:
                return language, language.in_folder(found)
        titles = [each.title for each in MODEL_LANGUAGES if each.folder_suffixes]
        message = f'the folder "{files.name(path)}" holds no {" or ".join(titles) or "model"}'
        raise DiagramError(Diagnostic("view.not_a_model", message, hint="name a file in it"))
    if not (format := format_of(path.name)):
        content = files.read(path)
        for language in MODEL_LANGUAGES:
            if language.recognises(path.name, content):
                return language, [path]
        if _DIAGRAM_KEY.search(content):
            format = guess_format(content)
    if not isinstance(LANGUAGES.get(format or ""), DiagramLanguage):
        every = (*LANGUAGES.values(), *MODEL_LANGUAGES)
        titles = [x.title for x in every if isinstance(x, DiagramLanguage | ModelLanguage)]
        hint = f"a model is {', '.join(titles[:-1])} or {titles[-1]}"
        message = f'"{path.name}" cannot be a model'
        raise DiagramError(Diagnostic("view.not_a_model", message, hint=hint))
    return None, [path]


def _refuse_circle(path: Path, files: Files) -> None:
    limits.require(
        len(files.open_models), limits.NESTING, "views that are each the model of the next"
    )
    if path in files.open_models:
        circle = " -> ".join(
            map(files.name, (*files.open_models[files.open_models.index(path) :], path))
        )
        message = f'"from" goes in a circle: {circle}'
        raise DiagramError(Diagnostic("view.circle", message, hint='remove one "from"'))


def _read_diagram_file(path: Path, files: Files) -> SharedModel:
    name = files.name(path)
    with files.reading(path) as content:
        language = LANGUAGES[format_of(path.name) or guess_format(content)]
        language = language if isinstance(language, DiagramLanguage) else DIAGRAMIR
        source = Source(content, language.name, name, path.parent)
        inner = files.beside(source)
        inner.open_models = (*files.open_models, path)
        try:
            parsed = language.read(source, inner)
        finally:
            files.looked_at |= inner.looked_at
    model = shared_model(parsed, name)
    model.diagnostics = tuple(source.locate(x) for x in parsed.diagnostics if x.severity != "info")
    mark_paths(model, path.parent)
    return model


def _extract(language: ModelLanguage, paths: list[Path], files: Files) -> SharedModel:
    found = language.read(paths, files)
    name = files.name(paths[0])
    model = shared_model(read_diagram(Document(found.data)), name, found.origins)
    model.hidden, model.is_extracted = frozenset(found.hidden), True
    model.attached, model.relays = frozenset(found.attached), frozenset(found.relays)
    model.mentions = tuple(found.mentions)
    model.diagnostics = tuple(replace(x, file=x.file or name) for x in found.diagnostics)
    return model
