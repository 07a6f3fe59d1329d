"""A project's own template: DiagramIR with `$name` in it, and defaults under `params`.

Values are put in after the YAML is parsed, and nothing is evaluated. An entry whose key mentions a
list is repeated for each of its values, and so is a list item that mentions one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import yaml
from pydantic import Field

from linework import limits
from linework.catalog.parameters import BadValue, Parameter, ParamReader, Params
from linework.catalog.template import Descriptor, Template, Wording
from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.files import Files, decode
from linework.ir import Document, parse_document
from linework.ir.document import Path as Place
from linework.ir.expanded import Expanded
from linework.ir.explain import validated
from linework.ir.models import Model
from linework.ir.spelling import ARROW
from linework.ir.writer import to_data
from linework.kinds.reader import read_diagram

_MENTION = re.compile(r"\$(?:\$|([A-Za-z_]\w*)|\{(\w+)\})", re.ASCII)


class About(Model):
    title: str = ""
    description: str = ""
    category: str = "project"
    tags: list[str] = Field([])
    help: dict[str, str] = Field({})


class Header(Model):
    """The keys of the file that are not the diagram's."""

    about: dict[str, Any] = Field({})
    params: dict[str, Any] = Field({})


def read_project_template(path: Path, files: Files) -> Template:
    key = template_key(path)
    with files.reading(path) as content:
        document = parse_document(decode(content))
        if not isinstance(document.data, dict) or "template" in document.data:
            message = "a template is a diagram of its own, with nodes or edges and no `template`"
            raise DiagramError(*document.problems or [Diagnostic("template.invalid", message)])
        body = dict(document.data)
        own = {name: value for name in ("about", "params") if (value := body.pop(name, None))}
        header = validated(Header, Expanded(document, own))
        places = {at[1:]: where for at, where in document.positions.items() if "about" in at[:1]}
        given = {name: value for name, value in header.about.items() if value is not None}
        about = validated(About, Expanded(Document(None, places), given))
        parameters = {
            name: Parameter(type="list" if isinstance(default, list) else "text")
            for name, default in header.params.items()
        }
        reader = ParamReader(document)
        defaults = reader.fields(parameters, header.params, ("params",))
        if reader.problems:
            raise DiagramError(*reader.problems)

    def build(params: Params) -> dict[str, Any]:
        with files.reading(path):
            filled = _Filler(document).filled(body, {name: params[name] for name in parameters})
            return to_data(read_diagram(filled).diagram)

    example = yaml.safe_dump({"params": defaults}, allow_unicode=True, sort_keys=False)
    wording = Wording(
        title=about.title or key,
        description=about.description,
        help=about.help,
        defaults=defaults,
        example=example if defaults else "",
    )
    descriptor = Descriptor(
        category=about.category, tags=about.tags, parameters=parameters, languages={"en": wording}
    )
    return Template(key, descriptor, build, path)


class _Filler:
    """Makes the document that the parameters give, with the template file's positions."""

    def __init__(self, template: Document) -> None:
        self.template = template
        self.result = Document(None)
        self.size = 0

    def filled(self, body: dict[str, Any], params: Params) -> Document:
        self.result.data = self._value(body, params, (), ())
        return self.result

    def _value(self, value: Any, params: Params, old: Place, new: Place) -> Any:
        self.result.positions[new] = self.template.position(old)
        self.result.values[new] = self.template.position(old, of_value=True)
        self._grow(4)
        if isinstance(value, dict):
            mapping = {}
            for key, inner in value.items():
                for bound in self._repeats([key], params):
                    name = self._text(key, bound, (*old, key), is_edge=_in_edges(old))
                    if name in mapping:
                        raise BadValue(name, f'"{name}" is given twice')
                    mapping[name] = self._value(inner, bound, (*old, key), (*new, name))
            return mapping
        if isinstance(value, list):
            items: list[Any] = []
            for index, item in enumerate(value):
                texts = [*item, *item.values()] if isinstance(item, dict) else [item]
                for bound in self._repeats(texts, params):
                    items.append(self._value(item, bound, (*old, index), (*new, len(items))))
            return items
        if value is None:
            return None
        whole = _MENTION.fullmatch(value)
        if whole and isinstance(listed := params.get(whole[1] or whole[2]), list):
            self._grow(sum(map(len, listed)) + len(listed))
            return list(listed)
        return self._text(value, params, old, is_edge=_in_edges(old))

    def _repeats(self, texts: list[Any], params: Params) -> Iterator[Params]:
        """The parameters once for each value of the lists that these texts mention."""
        mentions = (
            found for text in texts if isinstance(text, str) for found in _MENTION.findall(text)
        )
        names = dict.fromkeys(bare or braced for bare, braced in mentions)
        lists = [name for name in names if isinstance(params.get(name), list)]
        for values in product(*(params[name] for name in lists)):
            yield params | dict(zip(lists, values, strict=True))

    def _text(self, text: str, params: Params, place: Place, *, is_edge: bool) -> str:
        def value_of(mention: re.Match[str]) -> str:
            name = mention[1] or mention[2]
            if name and name not in params:
                hint = did_you_mean(name, params) or "add it to params, or write $$ for a dollar"
                where = self.template.position(place)
                message = f'no parameter "{name}"'
                found = Diagnostic(
                    "template.unknown_parameter", message, "error", *where, hint=hint
                )
                raise DiagramError(found)
            given = params[name] if name else "$"
            value = ", ".join(given) if isinstance(given, list) else str(given)
            if is_edge and ARROW.search(f" {value} "):
                raise BadValue(value, f'"{value}" names a node, and so may not hold an arrow')
            self._grow(len(value))
            return value

        self._grow(len(text))
        return _MENTION.sub(value_of, text)

    def _grow(self, size: int) -> None:
        self.size += size
        limits.require(self.size, limits.DIAGRAM_BYTES, "bytes of diagram text once filled in")


def _in_edges(place: Place) -> bool:
    """Whether this is `edges` itself or one of its list's items, where arrows are read."""
    return place[-1:] == ("edges",) or (place[-2:-1] == ("edges",) and isinstance(place[-1], int))


def template_key(path: Path) -> str:
    """The name of the template in a file such as `ring.diagram.yaml`."""
    return path.stem.lower().removesuffix(".diagram")
