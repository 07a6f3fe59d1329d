"""The MkDocs plugin. The extension draws; this starts the work early, and follows changes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files, InclusionLevel

from linework.project.project import is_page, mkdocs_project, read_page
from linework.project.settings import Settings, SettingsError
from linework.site.events import BuildEvents
from linework.site.extension import LineworkExtension
from linework.site.publishing.originals import diagram_name

if TYPE_CHECKING:
    from mkdocs.config.base import ConfigErrors, ConfigWarnings
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer

    from linework.site.hosts.mkdocs.watching import Watcher
    from linework.site.workers import Workers


class LineworkPlugin(BuildEvents):  # type: ignore[no-untyped-call]
    """One object serves every build of an `mkdocs serve`, so its workers stay warm."""

    dirty = False
    watcher: Watcher | None = None
    workers: Workers | None = None

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        self.config = options
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving, self.dirty = command == "serve", dirty

    def on_config(self, config: MkDocsConfig) -> None:
        super().on_config(config)
        try:
            # A site that Zensical builds too lists the extension, perhaps with the options.
            settings = Settings.read(self.config or config.mdx_configs.get("linework", {}))
            self.project = mkdocs_project(config, settings)
        except SettingsError as error:
            raise PluginError(f"linework: {error}") from None
        extension = LineworkExtension(self.current_build, mermaid=settings.mermaid)
        listed = (x for x in config.markdown_extensions if not isinstance(x, LineworkExtension))
        # In place, since mkdocstrings may already have taken the list for its docstrings.
        config.markdown_extensions[:] = [*(x for x in listed if x != "linework"), extension]  # type: ignore[list-item]

        # MkDocs has much to do before it renders the first page: let the workers use that time.
        pages = ((path, read_page(path)) for path in self.project.files() if is_page(path.name))
        self.pages_with_diagrams = {path: text for path, text in pages if extension.may_draw(text)}
        if self.pages_with_diagrams:
            self.current_build().prepare(self.pages_with_diagrams)

    @event_priority(50)  # before the blog takes a drawing for a post
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files.documentation_pages():
            if diagram_name(self.project.docs / file.src_uri):
                file.inclusion = InclusionLevel.EXCLUDED
            elif self.dirty and self.project.docs / file.src_uri in self.pages_with_diagrams:
                # `--dirty` only knows whether the page changed, not whether its diagrams did.
                Path(file.abs_dest_path).unlink(missing_ok=True)

    @event_priority(50)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        super().on_post_build(config=config)
        if self.serving:
            self._watch()
        else:
            self._stop_work()

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        from linework.site.hosts.mkdocs.watching import Watcher

        self.watcher = Watcher(server)
        self._watch()

    def on_build_error(self, *, error: Exception) -> None:
        super().on_build_error(error=error)
        self._stop_work()

    def on_shutdown(self) -> None:
        self._stop_work()
        if self.watcher:
            self.watcher.stop()

    def _stop_work(self) -> None:
        if self.build:
            self.build.close()
        if self.workers:
            self.workers.stop()

    def get_workers(self) -> Workers:
        from linework.site.workers import Workers

        self.workers = self.workers or Workers(always=True)
        return self.workers

    def _watch(self) -> None:
        """MkDocs watches the docs. Watching those again would rebuild twice for one save."""
        project = self.project
        if self.watcher and self.build:
            paths = (*self.build.publisher.read, *project.options.fonts)
            ours = (path for path in paths if path.is_relative_to(project.boundary))
            self.watcher.watch(path for path in ours if not path.is_relative_to(project.docs))
            # The Edit buttons follow the edit server to whichever port it takes.
            self.watcher.watch([self.build.edit_server_record])
