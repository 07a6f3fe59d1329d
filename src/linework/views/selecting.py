"""Finds what an id, a glob, `class:NAME`, `kind:NAME` or `a -> b` names in a model."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from linework.diagnostics import Diagnostic, did_you_mean, shortened
from linework.ir.graph.references import dotted
from linework.ir.markup import plain
from linework.ir.spelling import ARROW
from linework.views.model import Data, SharedModel, edges_in
from linework.views.request import Term

EdgeTest = Callable[[Data], bool]

_MAX_SUGGESTIONS = 20  # each one compares against every id
_PREFIX = re.compile(r"^\w+[/:]")


class Selection(NamedTuple):
    names: set[str]
    """Of nodes and groups."""
    edge_tests: list[EdgeTest]

    def has_edge(self, edge: Data) -> bool:
        return any(test(edge) for test in self.edge_tests)


class Selector:
    """Terms are matched against the whole model, so one is wrong only if the model lacks it."""

    def __init__(self, model: SharedModel, diagnostics: list[Diagnostic]) -> None:
        self.model, self.diagnostics = model, diagnostics
        self.collapsed_into: dict[str, str] = {}
        """For each item inside a collapsed group, that group. Edges may be named by either."""

    def select(self, terms: list[Term]) -> Selection:
        found = Selection(set(), [])
        for term in terms:
            names, test = self._match(term.text)
            found.names.update(names)
            if test:
                found.edge_tests.append(test)
            if not names and not (test and any(map(test, self._edges()))):
                self._report(term)
        return found

    def names(self, term: Term) -> list[str]:
        """The nodes and groups that a term names. Nothing is reported."""
        return self._match(term.text)[0]

    def _match(self, text: str) -> tuple[list[str], EdgeTest | None]:
        model = self.model
        if text in model:
            return [text], None
        word, _, value = (part.strip() for part in text.partition(":"))
        if (word := word.lower()) in ("class", "kind") and value:

            def test(keys: Data) -> bool:
                if word == "class":
                    return value in keys.get("class", ())
                return self._kind(keys) == value.lower()

            return [name for name, x in (model.nodes | model.groups).items() if test(x.keys)], test
        if ARROW.search(text):
            return [], _edge_test(text)
        if "*" in text or "?" in text:
            matches = _glob(text)
            return [name for name in (*model.nodes, *model.groups) if matches(name)], None
        return [], lambda edge: edge.get("id") == text

    def _kind(self, keys: Data) -> str | None:
        """An item's own kind, or else the one that its last class with a kind gives it."""
        classes = self.model.classes
        looks = (classes[name].keys for name in reversed(keys.get("class", ())) if name in classes)
        return next((each["kind"] for each in (keys, *looks) if "kind" in each), None)

    def _edges(self) -> list[Data]:
        edges = list(edges_in([edge.keys for edge in self.model.edges]))
        edges += [edge.keys for edge in self.model.bypasses(self.model.relays)]
        into = self.collapsed_into
        lifted = (x | {end: into.get(x[end], x[end]) for end in ("from", "to")} for x in edges)
        return [*edges, *lifted] if into else edges

    def _report(self, term: Term) -> None:
        text, known = shortened(term.text), [*self.model.nodes, *self.model.groups]
        message = f'the model has no "{text}"'
        if re.search(r"[*?]|^(class|kind):", text, re.IGNORECASE):
            message = f'nothing in the model matches "{text}"'
            items = [x.keys for x in (self.model.nodes | self.model.groups).values()]
            known = [f"class:{name}" for keys in items for name in keys.get("class", ())]
            known += [f"kind:{kind}" for kind in map(self._kind, items) if kind]
        elif "->" in text or ARROW.search(text):
            message = f'the model has no edge "{text}"'
            known = [f"{edge['from']} -> {edge['to']}" for edge in self._edges()]
        hint = _nearest(text, known) if len(self.diagnostics) < _MAX_SUGGESTIONS else ""
        if not hint and "," in text:
            hint = f"write several as a list: [{text}]"
        self.diagnostics.append(term.diagnostic("view.unknown_id", message, hint))


def _edge_test(text: str) -> EdgeTest:
    """An edge is named as it is written: with any arrow, and with or without its columns."""
    left, arrow, rest = ARROW.split(text, maxsplit=1)
    right, _, label = rest.partition(": ")
    source, target = (right, left) if arrow == "<-" else (left, right)
    tests = {"from": _glob(source.strip()), "to": _glob(target.strip())}
    return lambda edge: (
        all(
            test(edge[end]) or test(dotted(edge[end], edge.get(f"{end}_column")))
            for end, test in tests.items()
        )
        and label.strip() in ("", plain(edge.get("label", "")))
    )


def _nearest(text: str, known: list[str]) -> str:
    """Readers leave out or guess the prefix of `namespace/shop` or `class:cronjob`."""
    word = _PREFIX.sub("", text).casefold()
    same = [name for name in known if _PREFIX.sub("", name).casefold() == word]
    return f'did you mean "{min(same, key=len)}"?' if same else did_you_mean(text, known)


def _glob(pattern: str) -> Callable[[str], object]:
    """`*` and `?` are wild. A bracket stands for itself, since ids may hold one."""
    from fnmatch import translate

    return re.compile(translate(pattern.replace("[", "[[]"))).match
