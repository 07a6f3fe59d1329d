"""Reads manifests into Kubernetes objects, each defined once, and finds them by name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from linework.diagnostics import DiagramError, shortened
from linework.files import Files, as_text
from linework.ir.parsed import Origin
from linework.languages.containers.yaml_values import Mapping, diagnostic_at, read_documents
from linework.languages.extraction import ModelBuilder

_TEMPLATE_ACTION = re.compile(r"\{\{-?\s*(?:[.$(]|/\*|[a-z]\w*\s)")
_UNAPPLIED = (
    "patches", "patchesStrategicMerge", "patchesJson6902", "namePrefix", "nameSuffix", "images",
    "replicas", "helmCharts", "replacements",
)  # fmt: skip


@dataclass(eq=False)
class Resource:
    """One object of the Kubernetes API."""

    kind: str
    name: str
    namespace: str
    """Empty where the manifest leaves it to whoever applies it."""
    place: Origin
    data: Mapping

    @property
    def spec(self) -> Mapping:
        return self.data.at("spec")


class Resources:
    def __init__(self) -> None:
        self.all: list[Resource] = []
        self._by_name: dict[tuple[str, str], list[Resource]] = {}

    def add(self, resource: Resource) -> Resource:
        self.all.append(resource)
        self._by_name.setdefault((resource.kind, resource.name), []).append(resource)
        return resource

    def of_kind(self, *kinds: str) -> list[Resource]:
        return [each for each in self.all if each.kind in kinds]

    def find(self, kind: str, name: str, namespace: str) -> Resource | None:
        """An object without a namespace may be applied to any, so it is the second choice."""
        named = self._by_name.get((kind, name), [])
        same = [each for each in named if each.namespace == namespace]
        return next(iter(same or [x for x in named if not (x.namespace and namespace)]), None)


def load_objects(paths: list[Path], files: Files, model: ModelBuilder) -> Resources:
    documents = {path: list(_objects(_documents(path, files))) for path in paths}
    namespaces: dict[Path, str] = {}
    for path in paths:
        if path.name.lower().startswith("kustomization."):
            for document in documents.pop(path, ()):
                _warn_of_unapplied(document, model)
                if document.text("namespace"):
                    namespaces[path.parent] = document.text("namespace")
    resources = Resources()
    for path, objects in documents.items():
        # The outermost kustomization has the last word.
        namespace = next((namespaces[x] for x in reversed(path.parents) if x in namespaces), "")
        for data in objects:
            _add(resources, data, namespace, model)
    return resources


def _documents(path: Path, files: Files) -> list[Any]:
    with files.reading(path) as content:
        text = as_text(content)
        try:
            return read_documents(text, files.name(path))
        except DiagramError as error:
            action = _TEMPLATE_ACTION.search(text)
            line = text.count("\n", 0, action.start()) + 1 if action else 0
            # Rendered manifests hold templates too, such as Prometheus's, but inside text.
            near = text.split("\n")[max(0, error.diagnostics[0].line - 3) :][:4]
            if action and any("{{" in each for each in near):
                raise _unrendered(Origin(files.name(path), line)) from None
            raise


def _unrendered(place: Origin) -> DiagramError:
    message = "this is a Helm template, or another that has not been rendered"
    hint = 'render it first, as with "helm template CHART > manifests.yaml", and name that file'
    return DiagramError(diagnostic_at(place, "kubernetes.template", message, hint))


def _objects(documents: list[Any]) -> Iterator[Mapping]:
    for document in documents:
        if isinstance(document, list):
            yield from _objects(document)
        elif isinstance(document, Mapping):
            if document.text("kind").endswith("List") and "items" in document:
                yield from _objects(document.mappings("items"))
            else:
                yield document


def _warn_of_unapplied(kustomization: Mapping, model: ModelBuilder) -> None:
    if key := next((key for key in _UNAPPLIED if kustomization.get(key)), None):
        message = f'Kustomize is not run, so the picture lacks what "{key}" changes'
        hint = 'save the output of "kustomize build", and name that file'
        model.report(kustomization.places[key], "warning", "kubernetes.kustomize", message, hint)


def _add(resources: Resources, data: Mapping, namespace: str, model: ModelBuilder) -> None:
    metadata, kind = data.at("metadata"), data.text("kind")
    name = metadata.text("name") or metadata.text("generateName").rstrip("-")
    if "apiVersion" in data and name and not re.fullmatch("[A-Z][A-Za-z0-9]*", kind):
        message = f'"{shortened(name)}" has no valid kind, and is left out'
        place, hint = (
            data.places.get("kind", data.places["apiVersion"]),
            'a kind is like "Deployment"',
        )
        if "{{" in kind:
            raise _unrendered(place)
        model.report(place, "warning", "kubernetes.invalid", message, hint)
        return
    if not (kind and name):
        return
    place, namespace = data.places["kind"], namespace or metadata.text("namespace")
    if "{{" in name + namespace:
        raise _unrendered(place)
    if kind == "Service" and data.text("apiVersion").startswith("serving.knative.dev"):
        kind = "KnativeService"
    earlier = resources.find(kind, name, namespace)
    if earlier and earlier.namespace == namespace:
        earlier.data = _patched(earlier.data, data)
        message = f'{shortened(kind)} "{shortened(name)}" is defined again, and both are merged'
        model.report(place, "info", "kubernetes.duplicate", message)
    else:
        resources.add(Resource(kind, name, namespace, place, data))


def _patched(base: Any, patch: Any) -> Any:
    """Mappings are merged by key, and lists of named things by name, as a strategic merge does."""
    if isinstance(base, Mapping) and isinstance(patch, Mapping):
        result = Mapping()
        for key in base | patch:
            value = _patched(base.get(key), patch[key]) if key in patch else base[key]
            result.put(key, value, base.places.get(key) or patch.places[key])
        return result
    both = [*base, *patch] if isinstance(base, list) and isinstance(patch, list) else []
    if both and all(isinstance(each, Mapping) and each.text("name") for each in both):
        named: dict[str, Any] = {}
        for each in both:
            named[each["name"]] = _patched(named.get(each["name"]), each)
        return list(named.values())
    return patch
