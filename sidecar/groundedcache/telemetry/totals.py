"""Savings are running totals. A sidecar adds its process's counts to its own, and the operator adds those of every
sidecar to the policy's, in the same way: by what has grown since the last look.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from pydantic import ValidationError

from groundedcache.resources.savings import Counted, Counts, Day, PolicySavings, Prices, Saved, Totals
from groundedcache.resources.spec import Spec
from groundedcache.v1 import cache_pb2 as pb

T = TypeVar("T", bound=Totals)
S = TypeVar("S", bound=Spec)

DAYS_KEPT = 30


def grown(totals: T, now: Counts, before: Counts, timestamp: str) -> T:
    """Adds what came between `before` and `now`, on the day of `timestamp`."""
    requests = max(0, now.requests - before.requests)
    served, shadow = now.served.plus(before.served, -1), now.shadow.plus(before.shadow, -1)
    day = Day(date=timestamp[:10], requests=requests, hits=served.hits, shadowHits=shadow.hits)
    days = [day] if requests or served.hits or shadow.hits else []
    return joined(totals, Totals(since=totals.since, requests=requests, served=served, shadow=shadow, days=days))


def joined(one: T, other: Totals) -> T:
    added = {
        "since": min(one.since, other.since),
        "requests": one.requests + other.requests,
        "served": one.served.plus(other.served),
        "shadow": one.shadow.plus(other.shadow),
        "days": _by_date([*one.days, *other.days]),
    }
    return one.model_copy(update=added)


def policy_savings(
    last: PolicySavings | None, pods: Mapping[str, Totals | None], prices: Prices | None, timestamp: str
) -> PolicySavings:
    """`pods` has every running pod, with None for one that did not answer. What a former pod added stays."""
    savings = last or PolicySavings(since=timestamp)
    counted = {row.pod: row for row in savings.counted if row.pod in pods}
    for pod, now in pods.items():
        if now:
            before = counted.get(pod)
            is_known = before and before.since == now.since  # A StatefulSet's new pod has its forerunner's name.
            savings = grown(savings, now, before, timestamp) if before and is_known else joined(savings, now)
            counted[pod] = Counted(
                pod=pod, since=now.since, requests=now.requests, served=now.served, shadow=now.shadow
            )
    money = {"money": _money(savings.served, prices), "shadow_money": _money(savings.shadow, prices)}
    return savings.model_copy(update={**money, "counted": [counted[pod] for pod in sorted(counted)]})


def savings_of(policy: Mapping[str, Any]) -> PolicySavings | None:
    """Reads the savings in a policy's status."""
    with suppress(ValidationError):
        return PolicySavings.model_validate((policy.get("status") or {}).get("savings"), extra="ignore")
    return None


def totals_message(totals: Totals) -> pb.Totals:
    return pb.Totals(**totals.model_dump())


def totals_in(report: pb.GetStatusResponse | None) -> Totals | None:
    """Gives None for a sidecar that did not answer."""
    return _from_message(Totals, report.totals) if report and report.HasField("totals") else None


def prices_in(report: pb.GetStatusResponse) -> Prices | None:
    return _from_message(Prices, report.prices) if report.HasField("prices") else None


def _money(saved: Saved, prices: Prices | None) -> str | None:
    return f"{prices.of(saved):.2f} {prices.currency}" if prices else None


def _by_date(days: Iterable[Day]) -> list[Day]:
    added: dict[str, Day] = {}
    for day in days:
        known = added.get(day.date, Day(date=day.date))
        added[day.date] = day.model_copy(update={k: n + getattr(known, k) for k, n in day if k != "date"})
    return [added[date] for date in sorted(added)[-DAYS_KEPT:]]


def _from_message(model: type[S], message: Message) -> S:
    return model.model_validate(MessageToDict(message, unquote_int64_if_possible=True))
