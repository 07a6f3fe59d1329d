"""A template: a descriptor, which is data, and a builder, which is trusted code."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from linework.catalog.parameters import Parameter, ParamReader, Params, empty
from linework.diagnostics import DiagramError
from linework.files import Files, decode
from linework.ir import Document, parse_document
from linework.ir.expanded import Expanded
from linework.ir.explain import validated
from linework.ir.models import Model
from linework.source import Options, Source

Builder = Callable[[Params], dict[str, Any]]
"""From checked parameters to DiagramIR, in its terse or long form."""


class Wording(Model):
    """All that a template says in one language."""

    title: str
    description: str = ""
    help: dict[str, str] = Field({})
    """What each parameter means."""
    labels: dict[str, str] = Field({})
    """The words that the builder writes itself."""
    defaults: dict[str, Any] = Field({})
    example: str = ""
    """YAML that follows the line `template: KEY`."""


class Descriptor(Model):
    category: str = "general"
    tags: list[str] = Field([])
    parameters: dict[str, Parameter] = Field({})
    languages: dict[str, Wording] = Field(min_length=1)
    """The first is the default."""


@dataclass(frozen=True)
class Template:
    key: str
    descriptor: Descriptor
    build: Builder
    path: Path

    @classmethod
    def load(cls, path: Path, build: Builder) -> Template:
        """Pair a descriptor file with its builder. The file's name is the template's key."""
        with Files(Source(b"", "diagram"), Options()).reading(path) as content:
            document = parse_document(decode(content))
            descriptor = validated(Descriptor, Expanded(document, document.data))
        return cls(path.stem, descriptor, build, path)

    def wording(self, language: str | None = None) -> Wording:
        """In that language, or else in the template's first."""
        languages = self.descriptor.languages
        return languages.get(language or "") or next(iter(languages.values()))

    def example(self, language: str | None = None) -> str:
        """A whole diagram that uses the template. Drawn, it is the template's thumbnail."""
        return f"template: {self.key}\n{self.wording(language).example}"

    def describe(self) -> dict[str, Any]:
        """The descriptor as JSON, with a JSON Schema for `params`."""
        languages = self.descriptor.languages
        return {
            "key": self.key,
            "title": {code: wording.title for code, wording in languages.items()},
            "description": {code: wording.description for code, wording in languages.items()},
            "category": self.descriptor.category,
            "tags": self.descriptor.tags,
            "parameters": self._schema(),
            "help": {code: self._help(code) for code in languages},
            "labels": {code: wording.labels for code, wording in languages.items()},
            "examples": {code: self.example(code) for code in languages},
            "starters": {code: self._starter(code) for code in languages},
        }

    def _help(self, language: str) -> dict[str, str]:
        return _COMMON_HELP.get(language, _COMMON_HELP["en"]) | self.wording(language).help

    def _starter(self, language: str) -> Params:
        """The example's parameters written out in full, for a form to start from."""
        document = parse_document(self.example(language))
        params = self.read_params(ParamReader(document), "params", document.data.get("params"))
        params |= dict.fromkeys(self._common(), language)
        return {name: _without_blanks(value) for name, value in params.items() if name != "labels"}

    def _schema(self) -> dict[str, Any]:
        wording, definitions = self.wording(), dict[str, Any]()
        defaults = self._defaults(wording)
        helps = self._help(next(iter(self.descriptor.languages)))
        properties = {
            name: parameter.json_schema(definitions, name)
            | {"description": helps.get(name, ""), "default": _without_blanks(defaults[name])}
            for name, parameter in self.descriptor.parameters.items()
        }
        for name, parameter in self._common().items():
            properties[name] = parameter.json_schema(definitions, name) | {
                "description": helps[name]
            }
        if wording.labels:
            words = {key: {"type": "string", "default": w} for key, w in wording.labels.items()}
            properties["labels"] = _object(words) | {"description": helps["labels"]}
        return _object(properties) | {"$defs": definitions}

    def _common(self) -> dict[str, Parameter]:
        languages = list(self.descriptor.languages)
        return {"language": Parameter(type="choice", choices=languages)} if languages[1:] else {}

    def _defaults(self, wording: Wording) -> Params:
        reader, known = ParamReader(Document(None)), self.descriptor.parameters
        given = reader.fields(known, wording.defaults, ())
        if reader.problems:
            raise ValueError(f"in the defaults of {self.path.name}: {reader.problems[0].text}")
        return {name: empty(parameter) for name, parameter in known.items()} | given

    def read_params(self, reader: ParamReader, key: str, given: Any) -> Params:
        """What the author wrote under `key`, checked and completed from the defaults."""
        if not isinstance(given := given or {}, dict):
            reader.report((key,), '"params" must be a mapping')
            given = {}
        known, labels = self.descriptor.parameters | self._common(), None
        if self.wording().labels:
            given = dict(given)
            labels = given.pop("labels", None)
        params = reader.fields(known, given, (key,))
        wording = self.wording(params.get("language"))
        if isinstance(labels := labels or {}, dict):
            words = dict.fromkeys(wording.labels, Parameter())
            labels = wording.labels | reader.fields(words, labels, (key, "labels"))
        else:
            reader.report((key, "labels"), '"labels" must be a mapping')
        if reader.problems:
            raise DiagramError(*reader.document.problems, *reader.problems)
        return {"labels": labels} | self._defaults(wording) | params


_COMMON_HELP = {
    "en": {
        "language": "The language of the defaults, and of the template's own words.",
        "labels": "Other words in place of the template's own.",
    },
    "zh": {"language": "默认值和模板自带文字所用的语言。", "labels": "替换模板自带的文字。"},
}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(each) for key, each in value.items() if each}
    return [_without_blanks(each) for each in value] if isinstance(value, list) else value
