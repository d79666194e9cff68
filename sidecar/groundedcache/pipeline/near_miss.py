"""A near miss names what alone kept it from an answer: a field, a header, or a part of the prompt or the call."""

import logging
from itertools import chain

from groundedcache.answers.finding import Finding
from groundedcache.answers.neighbours import MOST_PARTS, Setting, Sketch, hashed, sketch
from groundedcache.domain.lost_hits import Cause, Loss
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.plan import Plan
from groundedcache.protocols.body import BadRequest
from groundedcache.protocols.scoping import parts_of
from groundedcache.resources.scope import CREDENTIAL_FIELDS
from groundedcache.upstream.headers import named_headers

log = logging.getLogger(__name__)

LONGEST_REST = 256 * 1024
_NO_CANDIDATE = (Reason.NO_ENTRY, Reason.NO_EVIDENCE, Reason.EXACT_ONLY)
_QUERY_STRING, _PREFIX = Loss(Cause.CALL, "query-string"), Loss(Cause.CALL, "prefix")
_CREDENTIAL_FIELDS = [Loss(Cause.FIELD, name) for name in CREDENTIAL_FIELDS]


def compare_with_neighbours(plan: Plan, found: Finding) -> tuple[Sketch | None, tuple[Loss, ...]]:
    """Gives a miss's sketch, which is remembered if its answer is stored, and what it differs in from earlier ones."""
    if found.entry or not (key := plan.key):
        return None, ()
    policy, neighbours = plan.policy, plan.active.neighbours
    try:
        if not (setting := neighbours.settings.get(key.scope) or _setting(plan)):
            return None, ()
        neighbours.settings[key.scope] = setting
        gated = key.query.evidence and policy.profile.gates and not key.exact_only
        own = sketch(setting, key.query, key.question_key if gated else None, plan.began)
        if found.reason not in _NO_CANDIDATE:
            return own, ()
        return own, neighbours.blame(own, plan.began - policy.ttl, policy.profile.overlap)
    except Exception:
        log.exception("the cause of a miss was not worked out")
        return None, ()


def _setting(plan: Plan) -> Setting | None:
    if not 0 < len(plan.rest) <= LONGEST_REST:
        return None
    call, (credentials, headers) = plan.call, named_headers(plan.caller)
    of_call = ((_QUERY_STRING, call.query_string), (_PREFIX, plan.prefix_version))
    try:
        parts = hashed(chain(parts_of(plan.rest), headers, (part for part in of_call if part[1])))
    except BadRequest:
        return None
    in_body = tuple(parts.pop(name, None) for name in _CREDENTIAL_FIELDS)
    owner = hash((plan.policy.identity, call.dialect.route, call.options.tenant, credentials, in_body))
    return Setting(owner, parts) if len(parts) <= MOST_PARTS else None
