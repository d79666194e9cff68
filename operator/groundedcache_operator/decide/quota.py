"""`shortfall` tells whether a workload's new pods fit the namespace's quotas, once the old pods have made room.

The API server judges one more pod beside those that run now, which is too strict for one replica that is replaced,
and too lax for many that each grow.
"""

import re
from collections.abc import Sequence
from decimal import Decimal

from kubernetes.utils import parse_quantity

from groundedcache_operator.objects import Object, dig, name_of

EXCEEDED = re.compile(r"exceeded quota: (\S+), requested: (\S+), used:")


def shortfall(workload: Object, new: Object, old: Sequence[Object], quotas: Sequence[Object], refusal: str) -> str:
    """Says why the pods do not fit, if so. `refusal` is the API server's, whose amounts include what admission adds."""
    full, amounts = found.groups() if (found := EXCEEDED.search(refusal)) else ("", "")
    requested = dict(re.findall(r"([^=,]+)=([^,]+)", amounts))
    count = min(workload["spec"].get("replicas", 1), max(len(old), 1))
    leaving = old[1:] if _starts_new_pods_first(workload) else old
    for quota in quotas:
        if name_of(quota) != full and quota["spec"].keys() & {"scopes", "scopeSelector"}:
            continue
        for resource, limit in (dig(quota, "status", "hard") or {}).items():
            needed = count * max(_usage(new, resource), parse_quantity(requested.get(resource, 0)))
            used = parse_quantity(dig(quota, "status", "used", resource) or 0)
            if needed and used - sum(_usage(pod, resource) for pod in leaving) + needed > parse_quantity(limit):
                order = "" if leaving == old else ", since its rolling update starts a new pod before an old one goes"
                return f"they would pass {resource}={limit} of quota {name_of(quota)}{order}"
    return ""


def _starts_new_pods_first(workload: Object) -> bool:
    rolling = dig(workload, "spec", "strategy", "rollingUpdate")
    if not rolling:
        return False
    most = str(rolling["maxUnavailable"])
    may_go = int(most[:-1]) * workload["spec"]["replicas"] // 100 if most.endswith("%") else int(most)
    return may_go == 0 and rolling["maxSurge"] not in (0, "0%")


def _usage(pod: Object, resource: str) -> Decimal:
    if resource in ("pods", "count/pods"):
        return Decimal(1)
    name, spec = resource.removeprefix("limits.").removeprefix("requests."), pod["spec"]

    def amount(holder: Object) -> Decimal:
        request = None if resource.startswith("limits.") else dig(holder, "resources", "requests", name)
        return Decimal(parse_quantity(request or dig(holder, "resources", "limits", name) or 0))

    starters = spec.get("initContainers", [])
    lasting = [*spec["containers"], *(each for each in starters if each.get("restartPolicy") == "Always")]
    return amount(spec) or max([sum(map(amount, lasting), Decimal()), *map(amount, starters)])
