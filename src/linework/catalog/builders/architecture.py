"""A system at C4's three levels, and its deployment in a cloud's zones."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from linework.catalog.draft import Draft
from linework.catalog.parameters import Params

_C4_LOOKS: dict[str, dict[str, str]] = {
    "person": {"kind": "user", "color": "indigo"},
    "system": {"color": "blue"},
    "container": {"color": "blue"},
    "component": {"color": "teal"},
    "external": {"kind": "external"},
}
_ROLES = (
    "users",
    "cdn",
    "files",
    "balancer",
    "service",
    "database",
    "managed",
    "region",
    "network",
)
_ICONS = {
    "aws": "aws/users aws/cloudfront aws/s3 aws/elb aws/fargate aws/rds aws/sqs aws/region"
    " aws/vpc-group",
    "azure": "users azure/front-doors azure/storage-accounts azure/application-gateway"
    " azure/app-services azure/sql-database azure/service-bus globe azure/virtual-networks",
    "gcp": "users gcp/cdn gcp/storage gcp/load-balancing gcp/compute-engine gcp/sql gcp/pubsub"
    " globe gcp/vpc",
    "generic": "users globe folder split server database box map-pin network",
}
"""For each provider, the icon of each of the roles."""


def c4_model(params: Params) -> dict[str, Any]:
    """What lies inside a closed box is left out, and its relationships go to that box."""
    draft, labels, level = Draft("architecture", legend=True), params["labels"], params["level"]
    draft.data["classes"] = {key: {"label": labels[key], **look} for key, look in _C4_LOOKS.items()}
    drawn_as: dict[str, str] = {}
    users: list[tuple[str, Params]] = []

    def add(item: Params, role: str, parts: list[Params], inner: str, within: str = "") -> str:
        is_open = parts and (level == "components" or (level, role) == ("containers", "system"))
        if within:
            name = within
        elif is_open:
            keys = {key: item.get(key) for key in ("technology", "description", "icon", "link")}
            name = draft.group(item["label"], [], kind="cluster", **keys)
        else:
            name = draft.node(item, **{"class": role})
        drawn_as.setdefault(item.get("id") or item["label"], name)
        users.append((name, item))
        for part in parts:
            closed = "" if is_open else name
            member = add(part, inner, part.get("components", []), "component", closed)
            if is_open:
                draft.groups[name]["nodes"].append(member)
        return name

    for person in params["people"]:
        add(person, "person", [], "")
    system = {"label": params["system"], "description": params["description"]}
    add(system, "system", params["containers"], "container")
    for other in params["external"]:
        add(other, "external", [], "")

    merged: dict[tuple[str, str], list[Params]] = defaultdict(list)
    for source, item in users:
        for use in item.get("uses", ()):
            target = drawn_as.get(use["label"]) or draft.find(use["label"], drawn_as)
            if target != source:
                merged[source, target].append(use)
    for (source, target), uses in merged.items():
        does, how = (
            dict.fromkeys(filter(None, (x[k] for x in uses))) for k in ("to", "technology")
        )
        technology = "" if level == "context" else ", ".join(how)
        draft.edge(source, target, ", ".join(does), technology=technology)
    return draft.data


def cloud_deployment(params: Params) -> dict[str, Any]:
    draft, labels = Draft("architecture", direction="right"), params["labels"]
    icons = dict(zip(_ROLES, _ICONS[params["provider"] or "aws"].split(), strict=True))

    def add(item: Params | str, role: str, **options: Any) -> list[str]:
        """Nothing for an empty parameter."""
        return [draft.node(item, icon=icons[role], icon_position="top", **options)] if item else []

    users, cdn, files, balancer = (add(params[role], role) for role in _ROLES[:4])
    entry = users + cdn + balancer
    draft.chain(entry)
    for source in (cdn or users) if files else ():
        draft.edge(source, files[0])

    zones, databases = [], list[str]()
    for zone in params["zones"]:
        services = [name for item in params["services"] for name in add(item, "service")]
        role = labels["standby" if databases else "primary"]
        database = add(params["database"], "database", description=role)
        draft.chain(entry[-1:] + services + database)
        zones.append(draft.group(zone, services + database, kind="cluster", color="teal"))
        databases += database
    for standby in databases[1:]:
        draft.edge(databases[0], standby, labels["replicates"], line="dashed")

    network = draft.group(
        labels["network"], balancer + zones, icon=icons["network"], color="violet"
    )
    managed = [name for item in params["managed"] for name in add(item, "managed")]
    for name in managed:
        draft.edge(network, name)
    draft.group(params["region"], [network, *files, *managed], icon=icons["region"])
    return draft.data
