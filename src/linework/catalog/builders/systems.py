"""Software in layers and in services."""

from __future__ import annotations

from typing import Any

from linework.catalog.draft import Draft
from linework.catalog.parameters import Params

_LAYER_COLOURS = ("sky", "indigo", "teal", "orange", "violet", "green")


def layered_architecture(params: Params) -> dict[str, Any]:
    draft = Draft("architecture", direction="down")
    layers, uses = [], []
    for depth, layer in enumerate(params["layers"]):
        colour = _LAYER_COLOURS[depth % len(_LAYER_COLOURS)]
        members = []
        for item in layer["nodes"]:
            members.append(draft.node(item, color="" if item["kind"] else colour))
            uses += [(members[-1], target) for target in item["uses"]]
        label = layer["label"]
        layers.append(draft.group(label, members) if members else draft.node(label, color=colour))
    for source, target in uses:
        draft.edge(source, draft.find(target))
    # With arrows between the nodes, those between the layers only keep the layers in order.
    draft.chain(layers, line="invisible" if uses else "")
    return draft.data


def microservices_platform(params: Params) -> dict[str, Any]:
    draft, labels = Draft("architecture", direction="down"), params["labels"]
    clients = draft.add(params["clients"], "user")
    gateway = params["gateway"] and draft.node(params["gateway"], "api")
    services = list(zip(draft.add(params["services"], "service"), params["services"], strict=True))
    outside = {*clients, gateway, *draft.add(params["external"], "external")}

    for client in clients if gateway else ():
        draft.edge(client, gateway, flow="primary")
    called = {target for _, service in services for target in service["calls"]}
    for name, service in services:
        if name not in called and not service["consumes"]:
            for source in [gateway] if gateway else clients:
                draft.edge(source, name, flow="primary")
        for target in service["calls"]:
            draft.edge(name, draft.find(target))

    for name, service in services:
        if service["database"]:
            draft.edge(name, draft.shared(service["database"], "database"), flow="write")
        if service["publishes"]:
            draft.edge(
                name, draft.shared(params["bus"], "queue"), service["publishes"], flow="async"
            )
        if service["consumes"]:
            draft.edge(
                draft.shared(params["bus"], "queue"), name, service["consumes"], flow="async"
            )
    draft.group(labels["platform"], [name for name in draft.nodes if name not in outside])
    return draft.data
