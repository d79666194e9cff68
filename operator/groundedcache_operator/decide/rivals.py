"""Others who write the same workload. Each round of a fight with one restarts its GPU pods twice."""

from typing import NamedTuple

from groundedcache.domain.fault import Fault
from groundedcache_operator import reasons
from groundedcache_operator.manifests.pod_template import sidecar_in
from groundedcache_operator.objects import Object, title_of, uid_of

_AT_ONCE = 3
_FIRST_WAIT_MINUTES, _LONGEST_WAIT_MINUTES = 5, 24 * 60
_SETTLED_SECONDS = 2 * 3600
_STANDALONE = "run a standalone cache, with upstream.url in place of targetRef"


class Injections(NamedTuple):
    """This counts how often in a row the sidecar was put in under one spec, and says when it last was."""

    spec: tuple[str, int] | None = None
    times: int = 0
    last: float = 0

    def still_counting(self, policy: Object, is_in: bool, now: float) -> "Injections":
        """An edit to the policy starts the count afresh, and so does a sidecar that has stayed for a while."""
        spec = uid_of(policy), policy["metadata"]["generation"]
        return Injections(spec) if spec != self.spec or (is_in and now - self.last > _SETTLED_SECONDS) else self

    def pause(self, workload: Object, now: float) -> Fault | None:
        minutes = min(_FIRST_WAIT_MINUTES * 4 ** (self.times - _AT_ONCE), _LONGEST_WAIT_MINUTES)
        if self.times < _AT_ONCE or now >= self.last + 60 * minutes:
            return None
        message = (
            f"something took the sidecar out of {title_of(workload)} {self.times} times in a row, so tries are now "
            f"{minutes} minutes apart; have that tool ignore the field manager groundedcache, or {_STANDALONE}"
        )
        return Fault(reasons.SIDECAR_REMOVED, message)


def controlled(workload: Object) -> Fault | None:
    """A controller that has let a sidecar stay is no rival."""
    owner = next((each for each in workload["metadata"].get("ownerReferences", []) if each.get("controller")), None)
    if not owner or sidecar_in(workload["spec"]["template"]):
        return None
    cause = f"{title_of(workload)} belongs to {owner['kind']} {owner['name']}, whose controller may undo any change"
    return Fault(reasons.TARGET_CONTROLLED, f"{cause}; {_STANDALONE}, or set targetRef.allowControlled")
