"""Findings become conditions, and Events announce a change in them or a purge."""

import re
from collections.abc import Iterator, Mapping, Sequence

from groundedcache.bundle import packs
from groundedcache.domain.fault import Fault
from groundedcache.resources.status import Condition
from groundedcache_operator import reasons
from groundedcache_operator.decide.replica import Replica
from groundedcache_operator.names import EVENT, MANAGER
from groundedcache_operator.objects import Object, dig, manifest, name_of

READY, UP_TO_DATE, EXACT_ONLY = "Ready", "SidecarUpToDate", "ExactOnly"

_MESSAGE_LENGTH = 1024
_GOOD = {reasons.SERVING, reasons.SCALED_TO_ZERO, reasons.AS_EXPECTED}
_PASSING = {reasons.WAITING_FOR_PODS, reasons.DELIVERING, reasons.COMPILING, reasons.STORE_STARTING, packs.INCOMPLETE}
_UPDATES = {reasons.NEWER_SIDECAR_AVAILABLE, reasons.SIDECAR_SETTINGS_CHANGED}
_NEWS = {*_UPDATES, reasons.SIDECAR_INJECTED, reasons.PURGED, reasons.RECOMPRESSED}
_PURGE_TARGETS = {
    "entry": "one entry",
    "source": "a source's entries",
    "tenant": "a tenant's entries",
    "user": "a user's entries",
    "all": "every entry",
}


def condition_of(resource: Object, type: str) -> Object:
    return next((found for found in dig(resource, "status", "conditions") or [] if found["type"] == type), {})


def dated(resource: Object, findings: Mapping[str, Fault | None], now: str) -> Iterator[Condition]:
    """Ready and SidecarUpToDate are True when all is well, and the others when it is not. A flip resets the time."""
    for type, finding in findings.items():
        old, found = condition_of(resource, type), finding or Fault(reasons.AS_EXPECTED, "")
        holds = (found.reason in _GOOD) == (type in (READY, UP_TO_DATE))
        yield Condition(
            type=type,
            status="True" if holds else "False",
            reason=found.reason,
            message=found.message[:_MESSAGE_LENGTH],
            observedGeneration=resource["metadata"]["generation"],
            lastTransitionTime=old["lastTransitionTime"] if old.get("status") == str(holds) else now,
        )


def announcements(resource: Object, status: Object) -> Iterator[tuple[str, str]]:
    """Yields the reason and message of an Event for each new trouble in `status`, and for a new prefix version."""
    for condition in status["conditions"]:
        reason = condition["reason"]
        if reason not in _GOOD | _PASSING and reason != condition_of(resource, condition["type"]).get("reason"):
            yield reason, condition["message"]
    if status.get("version") not in (None, dig(resource, "status", "version")):
        yield reasons.RECOMPRESSED, f"compiled version {status['version']}"


def event(resource: Object, reason: str, message: str, now: str) -> Object:
    found = resource["metadata"]
    return {
        **manifest(EVENT, found["namespace"], "", generateName=f"{name_of(resource)[:57].rstrip('.')}-"),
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


def purge_events(policy: Object, replicas: Sequence[Replica], now: str) -> dict[str, Object]:
    """Sidecars have no right to make Events. Each name follows from the purge's id, so no purge gets a second."""
    events = {}
    for record in (record for replica in replicas if replica.report for record in replica.report.purges):
        if re.fullmatch("[a-z0-9]{1,32}", record.id):
            message = f"purge {record.id} was asked for {_PURGE_TARGETS.get(record.by, 'some entries')}"
            made, name = event(policy, reasons.PURGED, message, now), f"{name_of(policy)}.purge-{record.id}"
            events[name] = {**made, "metadata": {"namespace": made["metadata"]["namespace"], "name": name}}
    return events
