"""The kinds of object that the operator works with."""

from dataclasses import dataclass

from groundedcache.resources.spec import API_VERSION
from groundedcache_operator.names import POLICY_LABEL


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
