"""Turns Kubernetes objects into nodes, groups and edges.

A workload's id is its name, and any other object's is `kind/name`, as kubectl writes it. Where
two namespaces use one id, it gets `.namespace` at its end.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

from linework.diagnostics import DiagramError, shortened
from linework.ir.markup import literal
from linework.ir.parsed import Mention, Origin
from linework.languages.containers.looks import MOUNT, UNDEFINED, VOLUME, look_of, replicas
from linework.languages.containers.yaml_values import Mapping
from linework.languages.extraction import ModelBuilder, diagnostic_at, listed
from linework.languages.kubernetes.objects import Resource, Resources, in_namespace
from linework.languages.kubernetes.operators import operated_behind, operated_peers
from linework.languages.kubernetes.routes import ROUTES, gateways_of, is_inside_mesh
from linework.languages.kubernetes.workloads import (
    hosts_of,
    images_of,
    is_workload,
    labels_of,
    reached_at,
    references_of,
    replicas_of,
)

_CLAIM = "PersistentVolumeClaim"
_HIDDEN = {"ConfigMap": "file-cog", "Secret": "key-round"}
_PREFIXES = {_CLAIM: "pvc", "KnativeService": "ksvc"}
_SERVICE = {"shape": "stadium", "color": "gray"}
_SCALERS = {
    "HorizontalPodAutoscaler": ("minReplicas", 1, "maxReplicas"),
    "ScaledObject": ("minReplicaCount", 0, "maxReplicaCount"),
}
Keys = dict[str, Any]


def add_objects(model: ModelBuilder, resources: Resources, file: str) -> None:
    graph = _Graph(model, resources)
    graph.add_routes()
    graph.add_services()
    graph.add_workloads()
    for resource in resources.of_kind(_CLAIM, *_HIDDEN):
        graph.add_storage(resource)
    if not graph.nodes:
        message = "these manifests have no workload, Service, route or claim to draw"
        raise DiagramError(diagnostic_at(Origin(file), "kubernetes.empty", message))
    graph.write()


class _Graph:
    """Holds the items by their objects, since ids can be given only once all are known."""

    def __init__(self, model: ModelBuilder, resources: Resources) -> None:
        self.model, self.resources = model, resources
        self.nodes: dict[Resource, Keys] = {}
        self.edges: list[tuple[Resource | None, Resource, Keys]] = []
        """One that starts at None comes from outside the cluster."""
        self.served: dict[Resource, dict[str, list[Resource]]] = {}
        """For each route, its hosts and what answers at each."""
        self.workloads = [x for x in resources.all if is_workload(x) and not self._is_owned(x)]
        self.selected = self._workloads_by_service()

    def _is_owned(self, workload: Resource) -> bool:
        """What `kubectl get` prints also has the ReplicaSets and Pods of each Deployment."""
        owners = workload.data.at("metadata").mappings("ownerReferences")
        names = ((owner.text("kind"), owner.text("name")) for owner in owners)
        found = (self.resources.find(*name, workload.namespace) for name in names)
        return any(owner and is_workload(owner) for owner in found)

    def _workloads_by_service(self) -> dict[Resource, list[Resource]]:
        by_label: dict[tuple[str, str], list[Resource]] = {}
        for workload in self.workloads:
            for label in labels_of(workload):
                by_label.setdefault(label, []).append(workload)
        selected = {}
        for service in self.resources.of_kind("Service"):
            selector = service.spec.at("selector")
            wanted = {(key, selector.text(key)) for key in selector}
            fewest = min((by_label.get(label, []) for label in wanted), key=len, default=[])
            found = [x for x in fewest if wanted.issubset(labels_of(x))]
            selected[service] = in_namespace(found, service.namespace)
        return selected

    def _referred(self, kind: str, name: str, by: Resource, namespace: str = "") -> Resource:
        """The object, or else one that stands in for it."""
        where = namespace or by.namespace
        found = self.resources.referred_to(kind, name, by, namespace)
        if not found and kind == "Service":
            found = operated_behind(kind, name, where, self.resources)
        return found or self.resources.add(Resource(kind, name, where, by.place, Mapping()))

    def add_routes(self) -> None:
        for route in self.resources.of_kind(*ROUTES):
            if not is_inside_mesh(route):
                self._add_route(route)
        for gateway in self.resources.of_kind("Gateway"):
            listeners = gateway.spec.mappings("listeners") + gateway.spec.mappings("servers")
            ports = [x.number("port") or x.at("port").number("number") for x in listeners]
            hosts = [each.text("hostname") for each in listeners]
            label = listed([*hosts, listed([str(port) for port in ports if port])], "\n")
            self.nodes = {gateway: self._entrance(gateway)} | self.nodes
            self.edges.append((None, gateway, {"label": label}))

    def _entrance(self, resource: Resource) -> Keys:
        icon = self.model.icons.first("k8s/Ingress", "route")
        return {"kind": "api", "icon": icon, "description": resource.kind}

    def _add_route(self, route: Resource) -> None:
        rules = [rule for rule in ROUTES[route.kind](route) if rule.service]
        self.nodes[route] = self._entrance(route)
        hosts = [host for rule in rules for host in rule.hosts]
        gateways = [self._referred("Gateway", name, route, at) for name, at in gateways_of(route)]
        sources: list[Resource | None] = [*gateways] or [None]
        self.edges += [(source, route, {"label": listed(hosts, "\n")}) for source in sources]
        # Where all hosts are routed alike, the edge that comes in has said them.
        targets: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
        for rule in rules:
            targets.setdefault(tuple(rule.hosts), set()).add((rule.service, *rule.paths))
        differ = len(set(map(frozenset, targets.values()))) > 1
        labels: dict[Resource, list[str]] = {}
        for rule in rules:
            service = self._referred("Service", rule.service, route, rule.namespace)
            for host in rule.hosts:
                behind = self.served.setdefault(route, {}).setdefault(host, [])
                behind += self.selected.get(service) or [service]
            starts = (differ and rule.hosts) or [""]
            addresses = [host + path for host in starts for path in rule.paths or [""]]
            labels.setdefault(service, []).extend(addresses)
        self.edges += [(route, x, {"label": listed(texts, "\n")}) for x, texts in labels.items()]

    def add_services(self) -> None:
        icon = self.model.icons.first("k8s/Service", "network")
        routed = {target for _, target, _ in self.edges}
        for service in self.resources.of_kind("Service"):
            spec, type = service.spec, service.spec.text("type")
            if not service.data:
                self.nodes[service] = UNDEFINED
                continue
            if type == "ExternalName":
                self.nodes[service] = {"kind": "external", "description": type}
                continue
            ports = listed([_port(port, "port") for port in spec.mappings("ports")])
            key = "port" if type == "LoadBalancer" else "nodePort"
            outer = listed([_port(port, key) for port in spec.mappings("ports")])
            # Many load balancers need a NodePort behind an Ingress, which nobody else then uses.
            is_backend = type == "NodePort" and service in routed and not outer
            if type in ("LoadBalancer", "NodePort") and not is_backend:
                self.edges.append((None, service, {"label": f"{type} {outer}".strip()}))
            description = listed([type if is_backend else "Service", ports], " · ")
            self.nodes[service] = _SERVICE | {"icon": icon, "description": description}
            self.edges += [(service, workload, {}) for workload in self.selected[service]]
            if spec.at("selector") and not self.selected[service]:
                message = f'the Service "{shortened(service.name)}" selects no workload here'
                self.model.report(service.place, "info", "kubernetes.no_workload", message)

    def add_workloads(self) -> None:
        ranges = self._replica_ranges()
        for workload in self.workloads:
            called = self._called_by(workload)
            self.nodes[workload] = self._workload_keys(workload, called, ranges.get(workload, ""))
            self.edges += [(workload, other, {}) for other in called]
            for kind, name in references_of(workload):
                if name:
                    self.edges.append((workload, self._referred(kind, name, workload), MOUNT))

    def _workload_keys(self, workload: Resource, called: list[Resource], scaling: str) -> Keys:
        """`scaling` is the range of its autoscaler, which overrules its own count."""
        images, kind = images_of(workload, calls_others=bool(called)), workload.kind
        icons = f"k8s/{kind}", "k8s/Deployment"
        keys = look_of(images[0], self.model.icons, *icons, is_job=kind.endswith("Job"))
        keys |= {"description": scaling} if scaling else replicas(replicas_of(workload))
        details = ["" if kind == "Deployment" else kind, keys.get("description", "")]
        technology = listed([image.name for image in images], most=3)
        return keys | {"technology": technology, "description": listed(details)}

    def _called_by(self, workload: Resource) -> list[Resource]:
        resources, namespace = self.resources, workload.namespace
        hosts = dict.fromkeys(hosts_of(workload, resources))
        found = [reached_at(host, namespace, resources) for host in hosts]
        # An operator hands out a database's address in a Secret.
        secrets = dict.fromkeys(name for kind, name in references_of(workload) if kind == "Secret")
        found += [operated_behind("Secret", name, namespace, resources) for name in secrets if name]
        found += operated_peers(workload, resources) if workload.is_custom else []
        return [x for x in found if x and workload not in (x, *self.selected.get(x, ()))]

    def _replica_ranges(self) -> dict[Resource | None, str]:
        ranges = {}
        for scaler in self.resources.of_kind(*_SCALERS):
            spec, target = scaler.spec, scaler.spec.at("scaleTargetRef")
            kind = target.text("kind") or "Deployment"
            found = self.resources.referred_to(kind, target.text("name"), scaler)
            low, default, high = _SCALERS[scaler.kind]
            if most := spec.number(high):
                fewest = default if spec.number(low) is None else spec.number(low)
                ranges[found] = f"{fewest} to {most} replicas"
        return ranges

    def add_storage(self, resource: Resource) -> None:
        icon = self.model.icons.first(f"k8s/{resource.kind}", _HIDDEN.get(resource.kind, "disk"))
        self.nodes[resource] = VOLUME | {"icon": icon}
        if resource.kind in _HIDDEN:
            self.nodes[resource] |= {"shape": "document", "description": resource.kind}

    def write(self) -> None:
        model, ids = self.model, self._ids()
        clients = "clients" if "clients" not in ids.values() else "outside/clients"
        if entrances := [target for source, target, _ in self.edges if source is None]:
            model.add_node(clients, entrances[0].place, {"label": "Clients", "kind": "user"})
            model.attached.add(clients)
        namespaces: dict[str, list[Resource]] = {}
        for resource, keys in self.nodes.items():
            id, name = ids[resource], _prefix(resource)
            model.add_node(id, resource.place, keys | {"label": resource.name, "class": [name]})
            model.classes.setdefault(name, {})
            if resource.kind in _HIDDEN:
                model.hidden.add(id)
            if resource.kind in (_CLAIM, "Service", *_HIDDEN):
                model.attached.add(id)
            if resource.kind == "Service":
                model.relays.add(id)
            if resource.namespace:
                namespaces.setdefault(resource.namespace, []).append(resource)
        for source, target, keys in self.edges:
            if target in ids:  # An operated resource that another owns is not drawn.
                model.add_edge(ids[source] if source else clients, ids[target], keys)
            if hosts := self.served.get(target):
                parts = {host: {ids[x] for x in found if x in ids} for host, found in hosts.items()}
                start = ids[source] if source else clients
                mention = Mention(ids[target], "label", parts, _hosts_label, start)
                model.mentions.append(mention._replace(needs_hiding=True))
        icon = model.icons.first("k8s/Namespace")
        for name, members in namespaces.items():
            keys = {"label": name, "icon": icon, "nodes": [ids[each] for each in members]}
            model.add_group(f"namespace/{name}", members[0].place, keys)

    def _ids(self) -> dict[Resource, str]:
        workloads = Counter((x.name, x.namespace) for x in self.workloads)
        ids = {}
        for each in self.nodes:
            is_plain = is_workload(each) and workloads[each.name, each.namespace] == 1
            ids[each] = each.name if is_plain else f"{_prefix(each)}/{each.name}"
        uses = Counter(ids.values())
        return {
            each: f"{id}.{each.namespace}" if uses[id] > 1 and each.namespace else id
            for each, id in ids.items()
        }


def _hosts_label(hosts: list[str]) -> str:
    return literal(listed(hosts, "\n"))


def _prefix(resource: Resource) -> str:
    return _PREFIXES.get(resource.kind, resource.kind.lower())


def _port(port: Mapping, key: str) -> str:
    number = port.number(key)
    return f"{number}{'/udp' * (port.text('protocol') == 'UDP')}" if number else ""
