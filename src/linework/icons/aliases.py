"""The other names by which people know icons and their sets."""

from __future__ import annotations

PREFIXES = {
    "amazon": "aws",
    "google": "gcp",
    "google-cloud": "gcp",
    "kubernetes": "k8s",
    "mdi": "material",
    "simple-icons": "simple",
    "fas": "fa",
    "fal": "fa",
    "far": "fontawesome/regular",
    "fab": "fontawesome/brands",
    **{
        f"{family}-{style}": f"fontawesome/{style}"
        for family in ("fa", "fa6", "fa7")
        for style in ("solid", "regular", "brands")
    },
}

KUBERNETES_NAMES = {
    "api": "api-server", "c-c-m": "cloud-controller-manager", "c-m": "controller-manager",
    "c-role": "cluster-role", "cm": "config-map", "crb": "cluster-role-binding",
    "crd": "custom-resource-definition", "deploy": "deployment", "ds": "daemon-set",
    "ep": "endpoints", "hpa": "horizontal-pod-autoscaler", "ing": "ingress",
    "k-proxy": "kube-proxy", "k8s": "kubernetes", "limits": "limit-range",
    "master": "control-plane", "netpol": "network-policy", "ns": "namespace",
    "psp": "pod-security-policy", "pv": "persistent-volume", "pvc": "persistent-volume-claim",
    "quota": "resource-quota", "rb": "role-binding", "rs": "replica-set", "sa": "service-account",
    "sc": "storage-class", "sched": "scheduler", "sts": "stateful-set", "svc": "service",
    "vol": "volume",
}  # fmt: skip
"""The icons' files have short names. A resource's `kind` is its name here."""

_AWS = {
    "alb": "elb-application-load-balancer", "nlb": "elb-network-load-balancer",
    "load-balancer": "elb", "apigw": "api-gateway", "beanstalk": "elastic-beanstalk",
    "firehose": "kinesis-data-firehose", "data-firehose": "kinesis-data-firehose",
    "glacier": "s3-glacier", "igw": "vpc-internet-gateway", "nat": "vpc-nat-gateway",
    "memorydb": "memorydb-for-redis", "elasticsearch": "opensearch", "sso": "iam-identity-center",
    "dax": "dynamodb-accelerator", "ssm": "systems-manager", "quicksight": "quick-suite",
    "server": "traditional-server", "aws": "cloud-logo", "subnet": "private-subnet",
    "data-center": "corporate-data-center", "vpn": "site-to-site-vpn", "kubernetes": "eks",
}  # fmt: skip
_AZURE = {
    "aks": "kubernetes-services", "acr": "container-registries", "aci": "container-instances",
    "container-registry": "container-registries", "functions": "function-apps",
    "web-app": "app-services", "apim": "api-management-services", "vnet": "virtual-networks",
    "nsg": "network-security-groups", "vmss": "vm-scale-sets", "entra-id": "active-directory",
    "aad": "active-directory", "redis": "cache-redis", "postgresql": "database-postgresql-server",
    "postgres": "database-postgresql-server", "mysql": "database-mysql-server",
    "storage": "storage-accounts", "blob": "blob-storage", "cdn": "cdn-profiles",
    "dns": "dns-zones", "event-grid": "event-grid-topics", "synapse": "synapse-analytics",
    "waf": "web-application-firewall-policieswaf", "expressroute": "expressroute-circuits",
    "traffic-manager": "traffic-manager-profiles", "log-analytics": "log-analytics-workspaces",
    "app-insights": "application-insights", "static-web-apps": "static-apps",
    "vpn-gateway": "virtual-network-gateways", "nat-gateway": "nat",
    "ai-search": "cognitive-search",
}  # fmt: skip
_GCP = {
    "gke": "kubernetes-engine", "gce": "compute-engine", "gcs": "storage", "gae": "app-engine",
    "vm": "compute-engine", "vpc": "virtual-private-cloud", "kms": "key-management-service",
    "load-balancer": "load-balancing", "artifact-registry": "container-registry",
    "gcr": "container-registry", "redis": "memorystore", "bq": "bigquery",
    "firewall": "firewall-rules", "identity-aware-proxy": "iap", "google-cloud": "gcp",
    "dialogflow": "dialog-flow-enterprise-edition", "interconnect": "dedicated-interconnect",
}  # fmt: skip
_LOGOS = {
    "postgres": "postgresql", "k8s": "kubernetes", "mongo": "mongodb", "node": "nodejs",
    "golang": "go", "gcp": "google-cloud", "azure": "microsoft-azure", "apache-kafka": "kafka",
    "httpd": "apache-http", "windows": "microsoft-windows", "linux": "linux-tux",
    "teams": "microsoft-teams", "vscode": "visual-studio-code", "csharp": "c-sharp",
    "cpp": "c-plusplus", "spark": "apache-spark", "flink": "apache-flink", "argocd": "argo",
    "vuejs": "vue", "js": "javascript", "ts": "typescript",
}  # fmt: skip
_LUCIDE = {
    "disk": "hard-drive", "internet": "globe", "browser": "app-window", "mobile": "smartphone",
    "desktop": "monitor", "email": "mail", "firewall": "brick-wall",
    "person": "user", "people": "users", "document": "file-text", "gear": "settings",
}  # fmt: skip

ALIASES = {
    "aws": _AWS,
    "azure": _AZURE,
    "gcp": _GCP,
    "k8s": KUBERNETES_NAMES,
    "logos": _LOGOS,
    "lucide": _LUCIDE,
}
