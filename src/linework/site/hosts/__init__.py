"""What differs between the programs that turn Markdown into a site."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from markdown import Markdown

from linework.project.project import Project
from linework.project.settings import Settings
from linework.site.compiler import Compiler
from linework.site.hosts.base import Host
from linework.site.page import Page

if TYPE_CHECKING:
    from linework.site.hosts.mkdocs import MkDocsBuild


def guard_drawings(md: Markdown, settings: Settings | None) -> None:
    """Without the plugin, only a page's rendering can keep raw drawings out of a site."""
    if "relpath" in md.treeprocessors:
        from linework.site.hosts.mkdocs import MkDocsBuild

        MkDocsBuild.without_plugin(md.treeprocessors["relpath"], settings)
    elif "rendering_context" in md.preprocessors:
        from linework.site.hosts.zensical import attend

        attend(md.preprocessors["rendering_context"], settings)


def host_for(md: Markdown, text: str, settings: Settings | None, build: MkDocsBuild | None) -> Host:
    """No generator tells an extension which page it is on, but each has a processor that knows."""
    if "relpath" in md.treeprocessors:
        from linework.site.hosts.mkdocs import MkDocsBuild

        relpath: Any = md.treeprocessors["relpath"]
        collectors = (getattr(x, "present_anchor_ids", None) for x in md.treeprocessors)
        anchors: set[str] = next((ids for ids in collectors if ids is not None), set())
        return (build or MkDocsBuild.without_plugin(relpath, settings)).host(relpath, anchors)
    if "rendering_context" in md.preprocessors:
        from linework.site.hosts.zensical import zensical_host

        return zensical_host(md.preprocessors["rendering_context"], settings)
    here = Path.cwd().resolve()
    compiler = Compiler(
        build.compiler.project if build else Project(here, here, settings or Settings())
    )
    return Host(compiler, Page(compiler.project, compiler.project.docs / "<text>", text))
