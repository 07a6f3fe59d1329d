"""Turns a Compose project into nodes, groups and edges."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle, product
from typing import Any

from linework.diagnostics import shortened
from linework.files import Files
from linework.ir.markup import literal
from linework.ir.parsed import Mention, Origin
from linework.languages.base import ExtractedModel
from linework.languages.compose.calls import find_calls
from linework.languages.compose.clusters import with_clusters
from linework.languages.compose.loading import ComposeProject
from linework.languages.compose.ports import add_ports
from linework.languages.compose.variables import interpolated
from linework.languages.containers.images import Image, identify
from linework.languages.containers.looks import MOUNT, UNDEFINED, VOLUME, look_of, replicas
from linework.languages.containers.yaml_values import Mapping
from linework.languages.extraction import ModelBuilder, listed

_PROFILE_COLORS = ("orange", "purple", "teal", "red", "green", "yellow")


def build_model(project: ComposeProject, files: Files) -> ExtractedModel:
    model, services = ModelBuilder(files, kind="architecture"), project.services
    model.diagnostics += project.diagnostics
    jobs = {job for name in services for job in _awaited_jobs(services.at(name))}
    calls = find_calls(services)
    callers = {caller for caller, _ in calls} | {
        x for x in services if any(_dependencies(services.at(x)))
    }
    for name in services:
        reference = interpolated(services.at(name).text("image"))
        image = identify(reference, name, calls_others=name in callers)
        _add_service(model, name, services, image, is_job=name in jobs)
    _add_dependencies(model, services)
    _add_networks(model, services)
    for caller, other in with_clusters(model, calls):
        model.add_edge(caller, other)
    add_ports(model, services)
    _add_volumes(model, services)
    _add_profiles(model)
    return model.build()


def _add_service(
    model: ModelBuilder, name: str, services: Mapping, image: Image, *, is_job: bool
) -> None:
    service = services.at(name)
    count = interpolated(service.at("deploy").text("replicas") or service.text("scale"))
    keys = look_of(image, model.icons, is_job=is_job) | {
        "technology": image.name,
        "class": list(dict.fromkeys(filter(None, map(interpolated, service.texts("profiles"))))),
    }
    model.add_node(name, services.places[name], keys | replicas(count))


def _awaited_jobs(service: Mapping) -> list[str]:
    needs = service.at("depends_on")
    return [x for x in needs if needs.at(x).text("condition") == "service_completed_successfully"]


def _add_dependencies(model: ModelBuilder, services: Mapping) -> None:
    for name in services:
        for key, other, keys in _dependencies(services.at(name)):
            other, place = interpolated(other), services.at(name).places[key]
            if "$" in other or other in ("", name):
                continue
            if other not in model.nodes:
                if services.at(name, key, other).text("required").lower() == "false":
                    continue
                model.add_node(other, place, UNDEFINED)
                model.attached.add(other)
                message = f'"{shortened(other)}" is not a service of these files'
                hint = 'add the file that defines it to "from"'
                model.report(place, "info", "compose.unknown_service", message, hint)
            model.add_edge(name, other, keys)


def _dependencies(service: Mapping) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The key that names each service which this one needs, that name, and the edge's keys."""
    if (mode := service.text("network_mode")).startswith("service:"):
        yield "network_mode", mode.removeprefix("service:"), {"label": "shares network"}
    jobs = _awaited_jobs(service)
    for other in service.at("depends_on") or service.texts("depends_on"):
        yield "depends_on", other, {"label": "after", "line": "dashed"} if other in jobs else {}
    for link in service.texts("links"):
        yield "links", interpolated(link).partition(":")[0], {}
    for other in service.texts("volumes_from"):
        if not other.startswith("container:"):
            yield "volumes_from", other.partition(":")[0], MOUNT | {"label": "shares volumes"}


def _add_volumes(model: ModelBuilder, services: Mapping) -> None:
    """Volumes that the same several services share are a group, which has their edges."""
    users: dict[str, dict[str, Origin]] = {}
    for name in services:
        mounts = services.at(name, "volumes")
        for target in filter(mounts.text, mounts):
            users.setdefault(mounts.text(target), {}).setdefault(name, mounts.places[target])
    by_users: dict[tuple[str, ...], list[str]] = {}
    for volume, places in users.items():
        id = model.unused_id(volume, "volume")
        model.add_node(id, next(iter(places.values())), {"label": volume, "class": ["volume"]})
        model.classes["volume"] = VOLUME
        by_users.setdefault(tuple(places), []).append(id)
    for names, ids in by_users.items():
        if len(names) > 1 and len(ids) > 1:
            group = model.unused_id(f"volumes/{ids[0]}", "shared")
            model.add_group(group, model.origins[ids[0]], {"label": "Shared volumes", "nodes": ids})
            model.mentions.append(Mention(group, "", {ids[0]: {ids[0]}}, is_in_id=True))
            ids = [group]
        model.attached.update(ids)
        for name, id in product(names, ids):
            model.add_edge(name, id, MOUNT)


def _add_networks(model: ModelBuilder, services: Mapping) -> None:
    """A network that every service is on parts none of them, and is not drawn."""
    joined = {name: found for name in services if (found := _networks(name, services))}
    common = set.intersection(*map(set, joined.values())) if joined else set()
    members: dict[tuple[str, ...], list[str]] = {}
    for name, networks in joined.items():
        if own := tuple(sorted(set(networks) - common)):
            members.setdefault(own, []).append(name)
    groups: dict[tuple[str, ...], str] = {}
    for own, names in members.items():
        if len(own) == 1 or len(names) > 1:
            groups[own] = model.unused_id("+".join(own), "network")
            keys = {"label": " + ".join(own), "icon": model.icons.first("network"), "nodes": names}
            model.add_group(groups[own], services.places[names[0]], keys)
    for own, names in members.items():
        parts = {x: {groups[x,]} if (x,) in groups else set() for x in own}
        if own not in groups:
            model.describe(names[0], f"networks: {listed(list(own))}")
            model.mentions.append(Mention(names[0], "description", parts, _networks_line))
        elif len(own) > 1:
            mention = Mention(groups[own], "label", parts, _networks_label)
            model.mentions.append(mention._replace(needs_hiding=True, is_in_id=True))


def _networks_line(names: list[str]) -> str:
    return literal(f"networks: {listed(names)}") if names else ""


def _networks_label(names: list[str]) -> str:
    return literal(" + ".join(names)) or "Network"


def _networks(name: str, services: Mapping) -> list[str]:
    """Empty for a service that uses the host's network, or has none."""
    service = services.at(name)
    if (other := service.text("network_mode").removeprefix("service:")) in services:
        service = services.at(other)
    if service.text("network_mode"):
        return []
    return list(filter(None, map(interpolated, service.at("networks")))) or ["default"]


def _add_profiles(model: ModelBuilder) -> None:
    used = (name for node in model.nodes.values() for name in node.get("class", ()))
    profiles = [name for name in dict.fromkeys(used) if name not in model.classes]
    for name, color in zip(profiles, cycle(_PROFILE_COLORS)):
        model.classes[name] = {"stroke": color, "line": "dashed"}
    model.settings["legend"] = {name: f"Profile {name}" for name in profiles}
