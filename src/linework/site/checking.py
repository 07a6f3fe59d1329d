"""Finds what a build would report, without building."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pathspec import GitIgnoreSpec

from linework.diagnostics import Diagnostic, DiagramError
from linework.project.fences import find_embeds
from linework.project.project import Project, is_page
from linework.site.compiler import Compiler
from linework.site.page import Page
from linework.source import Source

_WORTH_WORKERS = 20_000  # bytes of source: half a second's work, or so


def check(project: Project, paths: Sequence[Path]) -> tuple[list[Diagnostic], int]:
    """The findings in pages and diagram files, each once, and how many diagrams there were."""
    compiler = Compiler(project)
    written = (Page(project, path) for path in paths if is_page(path.name))
    pages = {page: page.markdown for page in written}
    found: list[Diagnostic] = []
    files: list[Source] = []
    for path in (path for path in paths if not is_page(path.name)):
        try:
            files.append(project.read(path))
        except DiagramError as error:
            found += (replace(x, file=project.name(path)) for x in error.diagnostics)
    sources = [*files, *(x for page in pages for x in page.sources())]
    try:
        if sum(len(source.content) for source in sources) >= _WORTH_WORKERS:
            compiler.prepare(sources)
        for source in files:
            # Where there are pages, only what they show has to be reviewed.
            own = compiler.artifact(source).diagnostics
            found += (source.locate(x) for x in own if not (pages and x.code == "review.required"))
        for page, text in pages.items():
            found += _check_page(compiler, page, text)
        compiler.finish(whole=False)
    finally:
        compiler.workers.stop()
    ordered = sorted(dict.fromkeys(found), key=lambda x: (x.file, x.line, x.column))
    return ordered, len({(x.file, x.line, x.frame) for x in sources})


def published_files(project: Project, folder: Path) -> list[Path]:
    """The pages and diagram files under a folder, without templates and what the site excludes."""
    excluded = GitIgnoreSpec.from_lines(project.exclude_docs.splitlines())
    return [
        file
        for file in project.files(folder)
        if not any(map(file.is_relative_to, project.options.templates))
        and not (
            file.is_relative_to(project.docs)
            and excluded.match_file(file.relative_to(project.docs))
        )
    ]


def _check_page(compiler: Compiler, page: Page, text: str) -> Iterator[Diagnostic]:
    diagrams = [page.draw_fence(compiler, fence) for fence in page.fences(text)]
    diagrams += (page.draw_file(compiler, embed.path, embed.frame) for embed in find_embeds(text))
    for diagram in diagrams:
        yield from diagram.diagnostics
        yield from page.dead_links(diagram).values()
