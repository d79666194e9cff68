"""The operator uses these kinds, names, labels and ports. Running pods depend on them, so they are fixed."""

from dataclasses import dataclass

from groundedcache.resources.spec import API_VERSION, GROUP

MANAGER = "groundedcache"
CONTAINER = "groundedcache"

MANAGED_BY = "app.kubernetes.io/managed-by"
POLICY_LABEL = f"{GROUP}/policy"
WORKLOAD_LABEL = f"{GROUP}/workload"
STORE_LABEL = f"{GROUP}/store"
REVISION_ANNOTATION = f"{GROUP}/revision"
TEMPLATE_ANNOTATION = f"{GROUP}/template"
BUNDLE_ANNOTATION = f"{GROUP}/bundle"
REPLICAS_ANNOTATION = f"{GROUP}/replicas"
SETTINGS_ANNOTATION = f"{GROUP}/settings"
TEMPLATE_DIGEST_ANNOTATION = f"{GROUP}/template-digest"
AMBIENT_ANNOTATION = "ambient.istio.io/redirection"
"""Istio puts this on a pod that is in its mesh with no proxy container."""

SERVICE_PORTS = {"http": 8000, "grpc": 50051}
# Far from the ports of vLLM, Ray, torch and the service meshes, and below the ephemeral range.
PORTS = {"http": 28470, "grpc": 28471, "admin": 28472, "status": 28473}


@dataclass(frozen=True)
class Kind:
    api_version: str
    name: str
    plural: str
    selector: str | None = None
    """Only objects with this label are watched."""


POLICY = Kind(API_VERSION, "GroundedCachePolicy", "groundedcachepolicies")
PREFIX = Kind(API_VERSION, "CapcPrefix", "capcprefixes")
DEPLOYMENT = Kind("apps/v1", "Deployment", "deployments")
STATEFUL_SET = Kind("apps/v1", "StatefulSet", "statefulsets")
POD = Kind("v1", "Pod", "pods", POLICY_LABEL)
SERVICE = Kind("v1", "Service", "services", POLICY_LABEL)
BUDGET = Kind("policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", POLICY_LABEL)
CONFIG_MAP = Kind("v1", "ConfigMap", "configmaps")
SECRET = Kind("v1", "Secret", "secrets")
QUOTA = Kind("v1", "ResourceQuota", "resourcequotas")
EVENT = Kind("v1", "Event", "events")
LEASE = Kind("coordination.k8s.io/v1", "Lease", "leases")

WORKLOADS = (DEPLOYMENT, STATEFUL_SET)
KINDS = {k.name: k for k in (POLICY, PREFIX, *WORKLOADS, POD, SERVICE, BUDGET, CONFIG_MAP, SECRET, EVENT, LEASE)}


def cache_name(policy: str) -> str:
    """The Service, the user's Secret, and the standalone Deployment with its disruption budget have this name."""
    return f"{policy}-cache"


def store_name(policy: str) -> str:
    """The operator's Qdrant has this name for its Deployment, its Service and its key's Secret."""
    return f"{policy}-store"


def slot_name(policy: str, slot: int) -> str:
    return f"{policy}-bundle-{slot:02}"
