"""Turns a Compose project into nodes, groups and edges."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from linework.diagnostics import shortened
from linework.files import Files
from linework.languages.base import ExtractedModel
from linework.languages.compose.clusters import with_clusters
from linework.languages.compose.loading import ComposeProject
from linework.languages.compose.variables import interpolated
from linework.languages.containers.hosts import hosts_in
from linework.languages.containers.images import image_named_like, read_image
from linework.languages.containers.looks import MOUNT, UNDEFINED, VOLUME, look_of, replicas
from linework.languages.containers.yaml_values import Mapping
from linework.languages.extraction import ModelBuilder, listed

_PROFILE_COLORS = ("orange", "purple", "teal", "red", "green", "yellow")
_PORT = re.compile(r"(?:(?:(.*):)?([^:]*):)?([^:/]+)(?:/(\w+))?")
_PORT_NUMBER = re.compile(r"\d{1,5}(?:-\d{1,5})?")


def build_model(project: ComposeProject, files: Files) -> ExtractedModel:
    model, services = ModelBuilder(files, kind="architecture"), project.services
    model.diagnostics += project.diagnostics
    jobs = {job for name in services for job in _awaited_jobs(services.at(name))}
    for name in services:
        _add_service(model, name, services, is_job=name in jobs)
    _add_dependencies(model, services)
    _add_networks(model, services)
    for caller, other in with_clusters(model, list(_calls(services))):
        model.add_edge(caller, other)
    _add_ports(model, services)
    _add_volumes(model, services)
    _add_profiles(model)
    return model.build()


def _add_service(model: ModelBuilder, name: str, services: Mapping, *, is_job: bool) -> None:
    service = services.at(name)
    image = read_image(interpolated(service.text("image")))
    image = image if image.name else image_named_like(name)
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


def _calls(services: Mapping) -> Iterator[tuple[str, str]]:
    """Each service with each other that its settings name as a host."""
    by_host = {name.lower(): name for name in services}
    for name in services:
        service, networks = services.at(name), services.at(name, "networks")
        aliases = [alias for each in networks for alias in networks.at(each).texts("aliases")]
        for alias in service.text("container_name"), service.text("hostname"), *aliases:
            by_host.setdefault(interpolated(alias).lower(), name)
    for name in services:
        service, environment = services.at(name), services.at(name, "environment")
        settings = [(key, environment.text(key)) for key in environment]
        settings += [("", " ".join(service.texts(key))) for key in ("entrypoint", "command")]
        for key, value in settings:
            for host in hosts_in(key, interpolated(value)):
                if (other := by_host.get(host, name)) != name:
                    yield name, other


def _add_ports(model: ModelBuilder, services: Mapping) -> None:
    host = model.unused_id("host", "compose")
    for name in services:
        service = services.at(name)
        if label := listed([_port(each) for each in service.entries("ports")], "\n"):
            if host not in model.nodes:
                keys = {"label": "Host", "kind": "user", "description": "published ports"}
                model.add_node(host, service.places["ports"], keys | {"icon": "lucide/monitor"})
                model.nodes = {host: model.nodes[host]} | model.nodes
                model.attached.add(host)
            model.add_edge(host, name, {"label": label})


def _port(entry: object) -> str:
    """As `8080:80`, or one number where both are the same or the host's is left open."""
    if isinstance(entry, Mapping):
        parts = [interpolated(entry.text(key)) for key in ("published", "target", "protocol")]
    elif isinstance(entry, str) and (found := _PORT.fullmatch(interpolated(entry)[:200])):
        parts = list(found.groups("")[1:])
    else:
        return ""
    numbers = dict.fromkeys(filter(_PORT_NUMBER.fullmatch, parts[:2]))
    variables = re.findall(r"\$\w+", parts[1])[:1]
    return ":".join(numbers or variables) + ("/udp" if parts[2].lower() == "udp" else "")


def _add_volumes(model: ModelBuilder, services: Mapping) -> None:
    ids: dict[str, str] = {}
    for name in services:
        mounts = services.at(name, "volumes")
        for target in mounts:
            if volume := mounts.text(target):
                if volume not in ids:
                    ids[volume] = model.unused_id(volume, "volume")
                    keys = {"label": volume, "class": ["volume"]}
                    model.add_node(ids[volume], mounts.places[target], keys)
                    model.classes["volume"] = VOLUME
                    model.attached.add(ids[volume])
                model.add_edge(name, ids[volume], MOUNT)


def _add_networks(model: ModelBuilder, services: Mapping) -> None:
    """A network that every service is on parts none of them, and is not drawn."""
    joined = {name: found for name in services if (found := _networks(name, services))}
    common = set.intersection(*map(set, joined.values())) if joined else set()
    members: dict[tuple[str, ...], list[str]] = {}
    for name, networks in joined.items():
        if own := tuple(sorted(set(networks) - common)):
            members.setdefault(own, []).append(name)
    for own, names in members.items():
        if len(own) > 1 and len(names) == 1:
            node = model.nodes[names[0]]
            lines = [node.get("description", ""), f"networks: {listed(list(own))}"]
            node["description"] = listed(lines, "\n")
            continue
        label, icon = " + ".join(own), model.icons.first("network")
        id = model.unused_id("+".join(own), "network")
        model.add_group(
            id, services.places[names[0]], {"label": label, "icon": icon, "nodes": names}
        )


def _networks(name: str, services: Mapping) -> list[str]:
    """None for a service that uses the host's network, or has none."""
    service = services.at(name)
    if (other := service.text("network_mode").removeprefix("service:")) in services:
        service = services.at(other)
    if service.text("network_mode"):
        return []
    return [interpolated(each) for each in service.at("networks")] or ["default"]


def _add_profiles(model: ModelBuilder) -> None:
    used = (name for node in model.nodes.values() for name in node.get("class", ()))
    profiles = [name for name in dict.fromkeys(used) if name not in model.classes]
    for name, color in zip(profiles, cycle(_PROFILE_COLORS)):
        model.classes[name] = {"stroke": color, "line": "dashed"}
    model.settings["legend"] = {name: f"Profile {name}" for name in profiles}
