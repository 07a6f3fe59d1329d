"""Finds what a build would report, without building."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pathspec import GitIgnoreSpec

from linework.diagnostics import Diagnostic, DiagramError
from linework.languages import parts_of, split_frame
from linework.project.fences import Fence, find_embeds, split_target, verbatim_spans
from linework.project.project import Project, is_page
from linework.project.verbatim import without
from linework.project.zensical import missing_extension
from linework.site.compiler import Compiler
from linework.site.html_pass.blocks import find_blocks
from linework.site.markup import without_comments
from linework.site.page import Page
from linework.source import Source

_BYTES_WORTH_WORKERS = 20_000  # half a second's work, or so
_CODE = re.compile(r"(`+).+?\1")
_LINK = re.compile(r"""\](?:\(|: ) *(?:<([^<>]+)>|([^\s()]+))|(?:href|src)=["']([^"']+)""")


def check(project: Project, paths: Sequence[Path]) -> tuple[list[Diagnostic], int]:
    """The findings in pages and diagram files, each once, and how many diagrams there were."""
    compiler = Compiler(project)
    written = (Page(project, path) for path in paths if is_page(path.name))
    pages = {page: page.markdown for page in written}
    found: list[Diagnostic] = []
    files: list[Source] = []
    for path in (path for path in paths if not is_page(path.name)):
        try:
            files += parts_of(project.read(*split_frame(path)))
        except DiagramError as error:
            found += (replace(x, file=project.name(path)) for x in error.diagnostics)
    blocks = {page: _html_blocks(page) for page in pages}
    sources = [*files, *(x for page in pages for x in page.sources())]
    linked = {path for page in pages for path in _linked_files(page)}
    if sources and (problem := missing_extension(project)):
        found.append(problem)
    try:
        if sum(len(source.content) for source in sources) >= _BYTES_WORTH_WORKERS:
            compiler.prepare(sources)
        for source in files:
            # Where there are pages, only what is published has to be reviewed.
            path = Path(os.path.normpath(project.root / source.file))
            is_exempt = pages and path not in linked and not project.publishes(path)
            own = compiler.artifact(source).diagnostics
            found += (
                source.locate(x) for x in own if not (is_exempt and x.code == "review.required")
            )
        for page, text in pages.items():
            found += _check_page(compiler, page, text, blocks[page])
        compiler.finish(whole=False)
    finally:
        compiler.workers.stop()
    ordered = sorted(dict.fromkeys(found), key=lambda x: (x.file, x.line, x.column))
    count = len({(x.file, x.line, x.frame) for x in sources}) + sum(map(len, blocks.values()))
    return ordered, count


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


def _prose(markdown: str) -> str:
    return _CODE.sub("", without_comments(without(markdown, verbatim_spans(markdown))))


def _html_blocks(page: Page) -> list[Fence]:
    """The diagrams in a page's raw HTML, such as `<div class="mermaid">`."""
    text = page.markdown
    # Only the start tag is looked for in the prose, since an indented line is code anywhere else.
    prose = without(text, verbatim_spans(text))
    prose = _CODE.sub(lambda code: " " * len(code[0]), prose)
    html = re.sub(r"<(?=div|pre)", lambda x: "<" if prose[x.start()] == "<" else " ", text)
    found = (block.fence for block in find_blocks(html, page.project.settings))
    return [fence for fence in found if fence.content.strip()]


def _linked_files(page: Page) -> Iterator[Path]:
    """The diagram files that a page's links and raw images name. A build reads its HTML instead."""
    for groups in _LINK.findall(_prose(page.markdown)):
        if target := split_target("".join(groups)):
            # In raw HTML a path can start at the page's URL, which is one folder further down.
            for start in (page.path, page.path / "index.html")[: 2 if groups[2] else 1]:
                yield page.project.embedded(start, target[0])


def _check_page(
    compiler: Compiler, page: Page, text: str, blocks: list[Fence]
) -> Iterator[Diagnostic]:
    diagrams = [page.draw_fence(compiler, fence) for fence in page.fences(text) + blocks]
    diagrams += (page.draw_file(compiler, embed.path, embed.frame) for embed in find_embeds(text))
    yield from page.unclosed_fences()
    for diagram in diagrams:
        yield from diagram.diagnostics
        yield from page.dead_links(diagram).values()
