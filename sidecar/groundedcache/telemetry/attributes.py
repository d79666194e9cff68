"""OpenTelemetry's GenAI conventions are unstable, so the names of span attributes are spelled here only."""

import json

from groundedcache.domain.usage import Usage
from groundedcache.domain.verdict import Check, Decision, Reason
from groundedcache.telemetry.stats import Event

Attributes = dict[str, str | int | float | bool | tuple[str, ...]]


def of_event(event: Event) -> Attributes:
    decision = event.decision
    found: Attributes = {"groundedcache.outcome": decision.outcome.value, "groundedcache.reason": decision.reason.value}
    if decision.entry_id:
        found["groundedcache.entry"] = decision.entry_id
    if decision.differs:
        found["groundedcache.differs"] = tuple(map(str, decision.differs))
    if event.prefix_version:
        found["groundedcache.prefix.version"] = event.prefix_version
    if check := telling_check(decision):
        found["groundedcache.score"] = check.score
    if event.runner_up:
        found["groundedcache.runner_up.entry"], found["groundedcache.runner_up.score"] = event.runner_up
    return found


def telling_check(decision: Decision) -> Check | None:
    """Gives the check that refused a miss, or the scorer's on a hit."""
    failed = (check for check in decision.checks if not check.passed)
    return next(failed, None) or next((check for check in decision.checks if check.estimated), None)


def of_checks(checks: tuple[Check, ...]) -> Attributes:
    found: Attributes = {}
    for check in checks:
        gate = f"groundedcache.gate.{check.gate.name.lower()}"
        found |= {f"{gate}.score": check.score, f"{gate}.threshold": check.threshold, f"{gate}.passed": check.passed}
        if check.detail:
            found[f"{gate}.detail"] = check.detail
    return found


def of_comparison(entry_id: str, hit: Reason, agreed: bool) -> Attributes:
    return {"groundedcache.entry": entry_id, "groundedcache.reason": hit.value, "groundedcache.audit.agreed": agreed}


def of_store_call(operation: str) -> Attributes:
    return {"db.system.name": "qdrant", "db.operation.name": operation}


def of_model_request(provider: str, model: str, streams: bool) -> Attributes:
    found: Attributes = {"gen_ai.operation.name": "chat", "gen_ai.provider.name": provider.lower()}
    return found | {"gen_ai.request.model": model} | ({"gen_ai.request.stream": True} if streams else {})


def of_model_status(status: int) -> Attributes:
    return {"http.response.status_code": status} | ({"error.type": str(status)} if status >= 400 else {})


def of_model_reply(model: str, finish_reason: str, usage: Usage) -> Attributes:
    """A stream has no usage unless its caller asked for it, and the span then has no counts."""
    found: Attributes = {"gen_ai.response.model": model, "gen_ai.response.finish_reasons": (finish_reason,)}
    if usage == Usage():
        return found
    return found | {
        "gen_ai.usage.input_tokens": usage.input_tokens,
        "gen_ai.usage.output_tokens": usage.output_tokens,
        "gen_ai.usage.cache_read.input_tokens": usage.cache_read_tokens,
        "gen_ai.usage.cache_write.input_tokens": usage.cache_write_tokens,
    }


def of_content(question: str, answer: str) -> Attributes:
    def messages(role: str, text: str) -> str:
        return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])

    return {
        "gen_ai.input.messages": messages("user", question),
        "gen_ai.output.messages": messages("assistant", answer),
    }
