"""Conditions, and the Events that announce a change in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundedcache.domain.fault import Fault
from groundedcache.resources.status import Condition
from groundedcache_operator.names import MANAGER
from groundedcache_operator.objects import EVENT, Object, dig, name_of
from groundedcache_operator.reasons import Reason

READY = "Ready"

_MESSAGE_LENGTH = 1024
_GOOD = {Reason.SERVING, Reason.SCALED_TO_ZERO, Reason.AS_EXPECTED}
_PASSING = {Reason.WAITING_FOR_PODS, Reason.DELIVERING, Reason.COMPILING}
_NEWS = {Reason.NEWER_SIDECAR_AVAILABLE, Reason.SIDECAR_SETTINGS_CHANGED, Reason.SIDECAR_INJECTED, Reason.RECOMPRESSED}


@dataclass(frozen=True)
class Finding:
    """A condition, before it is dated."""

    type: str
    holds: bool
    reason: str
    message: str = ""

    @staticmethod
    def unless(type: str, fault: Fault | None) -> "Finding":
        """A condition that is True when all is well."""
        return Finding(type, False, fault.reason, fault.message) if fault else Finding(type, True, Reason.AS_EXPECTED)

    @staticmethod
    def when(type: str, fault: Fault | None) -> "Finding":
        """A condition that is True when something is wrong."""
        return Finding(type, True, fault.reason, fault.message) if fault else Finding(type, False, Reason.AS_EXPECTED)


def condition_of(resource: Object, type: str) -> Object:
    return next((found for found in dig(resource, "status", "conditions") or [] if found["type"] == type), {})


def dated(resource: Object, findings: Sequence[Finding], now: str) -> list[Condition]:
    """A condition keeps its time until its status flips."""

    def date(finding: Finding) -> Condition:
        old = condition_of(resource, finding.type)
        return Condition.model_validate(
            {
                "type": finding.type,
                "status": str(finding.holds),
                "reason": str(finding.reason),
                "message": finding.message[:_MESSAGE_LENGTH],
                "observedGeneration": resource["metadata"]["generation"],
                "lastTransitionTime": old["lastTransitionTime"] if old.get("status") == str(finding.holds) else now,
            }
        )

    return [date(finding) for finding in findings]


def announcements(resource: Object, status: Object) -> Iterator[tuple[str, str]]:
    """The reason and message of each Event that goes with writing `status`: new trouble, or a new prefix version."""
    for condition in status["conditions"]:
        reason = condition["reason"]
        if reason not in _GOOD | _PASSING and reason != condition_of(resource, condition["type"]).get("reason"):
            yield reason, condition["message"]
    if status.get("version") not in (None, dig(resource, "status", "version")):
        yield Reason.RECOMPRESSED, f"compiled version {status['version']}"


def event(resource: Object, reason: str, message: str, now: str) -> Object:
    found = resource["metadata"]
    return {
        "apiVersion": EVENT.api_version,
        "kind": EVENT.name,
        "metadata": {"namespace": found["namespace"], "generateName": f"{name_of(resource)[:57].rstrip('.')}-"},
        "involvedObject": {
            **{key: resource[key] for key in ("apiVersion", "kind")},
            **{key: found[key] for key in ("namespace", "name", "uid")},
        },
        "type": "Normal" if reason in _NEWS else "Warning",
        "reason": reason,
        "message": message,
        "source": {"component": MANAGER},
        "firstTimestamp": now,
        "lastTimestamp": now,
        "count": 1,
    }
