"""Has MkDocs compile its theme's templates while it would otherwise wait for diagrams.

It compiles them after the last page, when the workers have nothing left to do. For Material that
takes as long as drawing ten diagrams.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from types import CodeType

from jinja2 import BytecodeCache, Environment, TemplateError
from jinja2.bccache import Bucket
from jinja2.meta import find_referenced_templates


class Precompiled(BytecodeCache):
    """MkDocs shows plugins its own environment only after the pages, so `draft` is a second one."""

    def __init__(self, draft: Environment) -> None:
        self._draft = draft
        self._code: dict[tuple[str, str], CodeType] = {}

    def compile_while(self, waiting: Callable[[], bool]) -> None:
        """A page's template, and those that it names. MkDocs will report a broken one."""
        draft, names = self._draft, ["main.html"]
        assert draft.loader
        for name in names:
            if not waiting():
                return
            with suppress(TemplateError, OSError, ValueError):
                source, file, _ = draft.loader.get_source(draft, name)
                tree = draft.parse(source, name, file)
                names.extend(x for x in find_referenced_templates(tree) if x and x not in names)
                key = self.get_cache_key(name, file), self.get_source_checksum(source)
                self._code[key] = draft.compile(tree, name, file)

    def offer_to(self, environment: Environment) -> None:
        environment.bytecode_cache = environment.bytecode_cache or self

    def load_bytecode(self, bucket: Bucket) -> None:
        """Not if a plugin has changed the environment, since it might compile to something else."""
        if _compiling(bucket.environment) == _compiling(self._draft):
            bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        """Nothing is kept beyond the build."""


def _compiling(environment: Environment) -> object:
    """All of its state, but for what only finds templates or renders them."""
    unrelated = ("loader", "cache", "bytecode_cache", "globals", "extensions")
    state = {key: value for key, value in vars(environment).items() if key not in unrelated}
    # Extensions add their methods to it, and those are never equal.
    plain = {key: value for key, value in state.items() if not hasattr(value, "__self__")}
    return plain, list(environment.extensions)
