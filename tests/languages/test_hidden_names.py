"""What a view of Compose files, manifests or SQL hides is not named by the items that stay."""

import pytest
from support.extracted import links, model, view

NETWORKS = """\
    services:
      proxy: {image: nginx, networks: [front]}
      api: {image: api, networks: [front, zqx_net]}
      db: {image: postgres, networks: [zqx_net]}
      mail: {image: mail, networks: [other]}
    """
TWO_ON_BOTH = NETWORKS + "  web: {image: web, networks: [front, zqx_net], depends_on: [mail]}\n"
VOLUMES = """\
    services:
      a: {image: a, volumes: &all ["zqx:/a", "logs:/b", "media:/c"]}
      b: {image: b, volumes: *all}
    """
WORKLOAD = """
kind: Deployment
apiVersion: apps/v1
metadata: {name: NAME}
spec: {template: {metadata: {labels: {app: NAME}}, spec: {containers: [{image: app}]}}}
---
kind: Service
apiVersion: v1
metadata: {name: NAME}
spec: {selector: {app: NAME}}
---"""
INGRESS = """
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata: {name: door, namespace: edge}
spec:
  rules:
  - {host: shop.example, http: {paths: [{backend: {service: {name: shop}}}]}}
  - {host: zqx.example, http: {paths: [{backend: {service: {name: zqx}}}]}}
"""
MANIFESTS = WORKLOAD.replace("NAME", "shop") + WORKLOAD.replace("NAME", "zqx") + INGRESS


def without_the_name(folder, files, keys, source=None):
    drawing = view(folder, files, keys, source)
    assert drawing.ok, drawing.diagnostics
    assert "zqx" not in drawing.diagram.model_dump_json() + str(drawing.scene.published().document)
    return drawing.diagram


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("hide: [zqx_net]", "networks: front"),
        ("hide: [db]", "networks: front"),
        ("show: [proxy, api]", "networks: front"),
        ("hide: [zqx_net]\ncollapse: [front]", "networks: front"),
        ("hide: [zqx_net, front]", ""),
        ("hide: [zqx_net]\nnodes: {api: {description: Takes orders}}", "Takes orders"),
    ],
)
def test_a_service_does_not_list_a_hidden_network(tmp_path, keys, line):
    shown = without_the_name(tmp_path, {"compose.yaml": NETWORKS}, keys)
    assert shown.nodes["api"].description == line
    whole = model(tmp_path, {"compose.yaml": NETWORKS}, "hide: [mail]")
    assert whole.nodes["api"].description == "networks: front, zqx_net"


def test_nor_in_a_view_of_a_view(tmp_path):
    files = {"all.diagram.yaml": "from: compose.yaml\nhide: [mail]", "compose.yaml": NETWORKS}
    shown = without_the_name(tmp_path, files, "hide: [zqx_net]")
    assert shown.nodes["api"].description == "networks: front"


def test_the_group_of_several_networks_loses_the_hidden_one(tmp_path):
    files = {"compose.yaml": TWO_ON_BOTH}
    shown = without_the_name(tmp_path, files, "hide: [zqx_net]\nhighlight: [front+zqx_net]")
    assert (shown.groups["group-1"].label, shown.groups["group-1"].nodes) == (
        "front",
        ["api", "web"],
    )
    assert shown.highlight == ["api", "web", "group-1"]
    shown = without_the_name(tmp_path, files, "hide: [zqx_net, front]\ncollapse: [front+zqx_net]")
    assert shown.nodes["group-1"].label == "Network"
    assert links(shown) == {("group-1", "mail"): ""}
    assert model(tmp_path, files, "show: [api]").groups["front+zqx_net"].label == "front + zqx_net"


@pytest.mark.parametrize("keys", ["hide: [zqx]", "show: [a, b, logs, media]"])
def test_shared_volumes_are_not_named_after_a_hidden_one(tmp_path, keys):
    shown = without_the_name(tmp_path, {"compose.yaml": VOLUMES}, keys)
    assert shown.groups["group-1"].nodes == ["logs", "media"]
    assert set(links(shown)) == {("a", "group-1"), ("b", "group-1")}


def test_a_route_loses_the_host_of_a_hidden_workload(tmp_path):
    files = {"app.yaml": MANIFESTS}
    shown = without_the_name(tmp_path, files, "hide: [zqx]")
    assert links(shown)["clients", "ingress/door"] == "shop.example"
    shown = without_the_name(tmp_path, files, "hide: [zqx]\ncollapse: [namespace/edge]")
    assert links(shown)["clients", "namespace/edge"] == "shop.example"


@pytest.mark.parametrize("keys", ["hide: [class:service]", "show: [clients, ingress/door]"])
def test_it_keeps_its_hosts_if_no_workload_is_hidden(tmp_path, keys):
    shown = model(tmp_path, {"app.yaml": MANIFESTS}, keys)
    assert links(shown)["clients", "ingress/door"] == "shop.example\nzqx.example"


def test_a_table_does_not_name_a_hidden_schema_or_table(tmp_path):
    sql = """\
        CREATE TYPE zqx.level AS ENUM ('a');
        CREATE TABLE zqx.zqx_pay (id int PRIMARY KEY);
        CREATE TABLE staff (pay int REFERENCES zqx.zqx_pay, rank zqx.level);
        """
    assert list(without_the_name(tmp_path, {"a.sql": sql}, "hide: [zqx]").nodes) == ["staff"]
