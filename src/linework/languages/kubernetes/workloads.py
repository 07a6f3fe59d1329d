"""What a workload's pods run, and the objects and hosts that they refer to."""

from __future__ import annotations

from collections.abc import Iterator

from linework.languages.containers.hosts import hosts_in
from linework.languages.containers.images import Image, read_image
from linework.languages.containers.yaml_values import Mapping
from linework.languages.kubernetes.objects import Resource, Resources

WORKLOADS = (
    "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Job",
    "CronJob", "Pod", "Rollout", "DeploymentConfig", "KnativeService",
)  # fmt: skip


def pod_of(workload: Resource) -> Mapping:
    if workload.kind == "Pod":
        return workload.data
    spec = workload.spec.at("jobTemplate", "spec") if workload.kind == "CronJob" else workload.spec
    return spec.at("template")


def images_of(workload: Resource) -> list[Image]:
    """The first container is the main one, by convention."""
    images = [x.text("image") for x in pod_of(workload).at("spec").mappings("containers")]
    return [read_image("" if "{{" in image else image) for image in images] or [Image("")]


def _containers(workload: Resource) -> list[Mapping]:
    spec = pod_of(workload).at("spec")
    return spec.mappings("containers") + spec.mappings("initContainers")


def references_of(workload: Resource) -> Iterator[tuple[str, str]]:
    """The kind and name of each claim, ConfigMap and Secret that the pods use."""
    own = [x.at("metadata").text("name") for x in workload.spec.mappings("volumeClaimTemplates")]
    yield from (("PersistentVolumeClaim", f"{name}-{workload.name}") for name in own)
    for volume in pod_of(workload).at("spec").mappings("volumes"):
        if volume.text("name") in own:  # A template takes the place of a volume of its name.
            continue
        yield "PersistentVolumeClaim", volume.at("persistentVolumeClaim").text("claimName")
        for source in volume, *volume.at("projected").mappings("sources"):
            yield "ConfigMap", source.at("configMap").text("name")
            yield (
                "Secret",
                source.at("secret").text("secretName") or source.at("secret").text("name"),
            )
    for container in _containers(workload):
        for source in container.mappings("envFrom"):
            yield "ConfigMap", source.at("configMapRef").text("name")
            yield "Secret", source.at("secretRef").text("name")
        for variable in container.mappings("env"):
            yield "ConfigMap", variable.at("valueFrom", "configMapKeyRef").text("name")
            yield "Secret", variable.at("valueFrom", "secretKeyRef").text("name")


def hosts_of(workload: Resource, resources: Resources) -> Iterator[str]:
    """The hosts in the pods' settings and in the ConfigMaps that they use. No Secret is read."""

    def config(reference: Mapping) -> Mapping:
        found = resources.find("ConfigMap", reference.text("name"), workload.namespace)
        return found.data.at("data") if found else Mapping()

    # A database that is given the application's whole ConfigMap calls nothing that it names.
    takes_all = not images_of(workload)[0].is_store
    for container in _containers(workload):
        yield from hosts_in("", " ".join(container.texts("command") + container.texts("args")))
        for variable in container.mappings("env"):
            reference = variable.at("valueFrom", "configMapKeyRef")
            value = variable.text("value") or config(reference).text(reference.text("key"))
            yield from hosts_in(variable.text("name"), value)
        for source in container.mappings("envFrom") if takes_all else ():
            values = config(source.at("configMapRef"))
            for key in values:
                yield from hosts_in(key, values.text(key))
    for volume in pod_of(workload).at("spec").mappings("volumes"):
        values = config(volume.at("configMap"))
        chosen = [item.text("key") for item in volume.at("configMap").mappings("items")]
        for key in chosen or values:
            lines = (x for x in values.text(key).split("\n") if not x.lstrip().startswith("#"))
            yield from hosts_in("", "\n".join(lines))
