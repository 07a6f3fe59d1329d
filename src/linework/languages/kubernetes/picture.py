"""Turns Kubernetes objects into nodes, groups and edges.

A workload's id is its name, and any other object's is `kind/name`, as kubectl writes it. Where
two namespaces use one id, it gets `.namespace` at its end.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

from linework.diagnostics import DiagramError, shortened
from linework.ir.parsed import Origin
from linework.languages.containers.looks import MOUNT, UNDEFINED, VOLUME, look_of, replicas
from linework.languages.containers.yaml_values import Mapping, diagnostic_at
from linework.languages.extraction import ModelBuilder, listed
from linework.languages.kubernetes.objects import Resource, Resources
from linework.languages.kubernetes.routes import ROUTES, gateways_of, is_inside_mesh
from linework.languages.kubernetes.workloads import (
    WORKLOADS,
    hosts_of,
    images_of,
    pod_of,
    references_of,
)

_CLAIM = "PersistentVolumeClaim"
_HIDDEN = {"ConfigMap": "file-cog", "Secret": "key-round"}
_PREFIXES = {_CLAIM: "pvc", "KnativeService": "ksvc"}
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
        self.workloads = [x for x in resources.of_kind(*WORKLOADS) if not self._is_owned(x)]
        self.selected = self._workloads_by_service()

    def _is_owned(self, workload: Resource) -> bool:
        """What `kubectl get` prints also has the ReplicaSets and Pods of each Deployment."""
        owners = workload.data.at("metadata").mappings("ownerReferences")
        names = ((owner.text("kind"), owner.text("name")) for owner in owners)
        return any(self.resources.find(*name, workload.namespace) for name in names)

    def _workloads_by_service(self) -> dict[Resource, list[Resource]]:
        by_label: dict[tuple[str, str], list[Resource]] = {}
        for workload in self.workloads:
            labels = pod_of(workload).at("metadata", "labels")
            for key in labels:
                by_label.setdefault((key, labels.text(key)), []).append(workload)
        selected = {}
        for service in self.resources.of_kind("Service"):
            selector = service.spec.at("selector")
            each = [by_label.get((key, selector.text(key)), []) for key in selector]
            found = [x for x in min(each, key=len, default=[]) if all(x in some for some in each)]
            same = [x for x in found if x.namespace == service.namespace]
            selected[service] = same or [
                x for x in found if not (x.namespace and service.namespace)
            ]
        return selected

    def _referred(self, kind: str, name: str, namespace: str, by: Resource) -> Resource:
        """The object, or else one that stands in for it."""
        found = self.resources.find(kind, name, namespace)
        return found or self.resources.add(Resource(kind, name, namespace, by.place, Mapping()))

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
        gateways = [self._referred("Gateway", *name, route) for name in gateways_of(route)]
        sources: list[Resource | None] = [*gateways] or [None]
        self.edges += [(source, route, {"label": listed(hosts, "\n")}) for source in sources]
        # Where all hosts are routed alike, the edge that comes in has said them.
        targets: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
        for rule in rules:
            targets.setdefault(tuple(rule.hosts), set()).add((rule.service, *rule.paths))
        differ = len(set(map(frozenset, targets.values()))) > 1
        labels: dict[Resource, list[str]] = {}
        for rule in rules:
            namespace = rule.namespace or route.namespace
            service = self._referred("Service", rule.service, namespace, route)
            starts = (differ and rule.hosts) or [""]
            addresses = [host + path for host in starts for path in rule.paths or [""]]
            labels.setdefault(service, []).extend(addresses)
        self.edges += [(route, x, {"label": listed(texts, "\n")}) for x, texts in labels.items()]

    def add_services(self) -> None:
        icon = self.model.icons.first("k8s/Service", "network")
        for service in self.resources.of_kind("Service"):
            spec, type = service.spec, service.spec.text("type")
            self.nodes[service] = {"shape": "stadium", "color": "gray", "icon": icon}
            if not service.data:
                self.nodes[service] = UNDEFINED
                continue
            ports = listed([_port(port, "port") for port in spec.mappings("ports")])
            if type == "ExternalName":
                self.nodes[service] = {"kind": "external", "description": type}
            elif type in ("LoadBalancer", "NodePort"):
                key = "port" if type == "LoadBalancer" else "nodePort"
                outer = listed([_port(port, key) for port in spec.mappings("ports")])
                self.edges.append((None, service, {"label": f"{type} {outer}".strip()}))
            self.nodes[service].setdefault("description", listed(["Service", ports], " · "))
            self.edges += [(service, workload, {}) for workload in self.selected[service]]
            if spec.at("selector") and not self.selected[service]:
                message = f'the Service "{shortened(service.name)}" selects no workload here'
                self.model.report(service.place, "info", "kubernetes.no_workload", message)

    def add_workloads(self) -> None:
        ranges = self._replica_ranges()
        for workload in self.workloads:
            images, kind = images_of(workload), workload.kind
            count = replicas(workload.spec.text("replicas"))
            scaling = ranges.get(workload) or count.pop("description", "")
            icons = f"k8s/{kind}", "k8s/Deployment"
            look = look_of(images[0], self.model.icons, *icons, is_job=kind.endswith("Job"))
            self.nodes[workload] = (
                look
                | count
                | {
                    "technology": listed([image.name for image in images], most=3),
                    "description": listed([kind * (kind != "Deployment"), scaling]),
                }
            )
            if workload in ranges:  # The autoscaler overrules the count.
                self.nodes[workload].pop("count", None)
            for host in dict.fromkeys(hosts_of(workload, self.resources)):
                service = self._service_at(host, workload.namespace)
                if service and workload not in self.selected.get(service, ()):
                    self.edges.append((workload, service, {}))
            self._add_mounts(workload)

    def _replica_ranges(self) -> dict[Resource | None, str]:
        ranges = {}
        for scaler in self.resources.of_kind("HorizontalPodAutoscaler"):
            spec, target = scaler.spec, scaler.spec.at("scaleTargetRef")
            found = self.resources.find(target.text("kind"), target.text("name"), scaler.namespace)
            if most := spec.number("maxReplicas"):
                ranges[found] = f"{spec.number('minReplicas') or 1} to {most} replicas"
        return ranges

    def _service_at(self, host: str, namespace: str) -> Resource | None:
        """By the cluster's DNS: `[pod.]service[.namespace[.svc[.cluster.local]]]`."""
        short, is_full, _ = f"{host}.".partition(".svc.")
        parts = short.rstrip(".").split(".")
        if is_full or len(parts) == 1:
            name, where = parts[-2:] if len(parts) > 1 else (parts[0], namespace)
            return self.resources.find("Service", name, where)
        if len(parts) > 3:
            return None
        # Only a namespace that is written down tells `api.shop` from `api.com`.
        found = self.resources.find("Service", parts[-2], parts[-1])
        if found and parts[-1] in (found.namespace, "default"):
            return found
        is_pod = len(parts) == 2 and parts[0].rpartition("-")[2].isdecimal()
        return self.resources.find("Service", parts[1], namespace) if is_pod else None

    def _add_mounts(self, workload: Resource) -> None:
        for kind, name in references_of(workload):
            if name:
                target = self._referred(kind, name, workload.namespace, workload)
                self.edges.append((workload, target, MOUNT))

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
            if resource.namespace:
                namespaces.setdefault(resource.namespace, []).append(resource)
        for source, target, keys in self.edges:
            model.add_edge(ids[source] if source else clients, ids[target], keys)
        icon = model.icons.first("k8s/Namespace")
        for name, members in namespaces.items():
            keys = {"label": name, "icon": icon, "nodes": [ids[each] for each in members]}
            model.add_group(f"namespace/{name}", members[0].place, keys)

    def _ids(self) -> dict[Resource, str]:
        workloads = Counter((x.name, x.namespace) for x in self.workloads)
        ids = {}
        for each in self.nodes:
            is_plain = each.kind in WORKLOADS and workloads[each.name, each.namespace] == 1
            ids[each] = each.name if is_plain else f"{_prefix(each)}/{each.name}"
        uses = Counter(ids.values())
        return {
            each: f"{id}.{each.namespace}" if uses[id] > 1 and each.namespace else id
            for each, id in ids.items()
        }


def _prefix(resource: Resource) -> str:
    return _PREFIXES.get(resource.kind, resource.kind.lower())


def _port(port: Mapping, key: str) -> str:
    number = port.number(key)
    return f"{number}{'/udp' * (port.text('protocol') == 'UDP')}" if number else ""
