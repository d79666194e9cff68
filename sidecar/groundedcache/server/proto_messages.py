"""These functions convert between the proto's messages and the pipeline's values."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.json_format import MessageToDict

from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.verdict import Check, Decision
from groundedcache.pipeline.call import Call, Options
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES
from groundedcache.resources.policy import Provider
from groundedcache.v1 import cache_pb2 as pb

_ROLES = {pb.ROLE_USER: "user", pb.ROLE_ASSISTANT: "assistant"}


def model_call(query: pb.Query, headers: Mapping[str, str], provider: Provider, *, stream: bool) -> Call:
    """Builds the call of Answer or StreamAnswer. Raises BadRequest."""
    if not query.model:
        raise BadRequest("query.model is required")
    if provider != "Anthropic":
        return _call(RESPONSES if query.use_responses_api else OPENAI, query, headers, stream)
    if query.use_responses_api:
        raise BadRequest("query.use_responses_api is set, but the policy's provider, Anthropic, has no such API")
    return _call(ANTHROPIC, query, headers, stream)


def app_call(query: pb.Query, headers: Mapping[str, str]) -> Call:
    """Builds the call of Lookup or Store. Raises BadRequest."""
    if query.prefix:
        raise BadRequest("query.prefix is for Answer and StreamAnswer: Lookup and Store never call the model")
    return _call(OPENAI, query, headers, stream=False)


def decision_message(decision: Decision, prefix_version: str = "") -> pb.Decision:
    return pb.Decision(
        outcome=getattr(pb, f"OUTCOME_{decision.outcome.name}"),
        reason=getattr(pb, f"REASON_{decision.reason.name}"),
        entry_id=decision.entry_id,
        gates=map(_gate_message, decision.checks),
        prefix_version=prefix_version,
        differs=map(str, decision.differs),
    )


def _gate_message(check: Check) -> pb.GateResult:
    gate = getattr(pb, f"REASON_{check.gate.name}")
    return pb.GateResult(
        gate=gate, passed=check.passed, score=check.score, threshold=check.threshold, detail=check.detail
    )


def _call(dialect: Dialect, query: pb.Query, headers: Mapping[str, str], stream: bool) -> Call:
    if not query.question.strip():
        raise BadRequest("query.question is required")
    for index, turn in enumerate(query.history):
        if turn.role not in _ROLES:
            raise BadRequest(f"query.history[{index}].role must be ROLE_USER or ROLE_ASSISTANT")
    try:
        parameters = _with_integers(MessageToDict(query.parameters)) if query.HasField("parameters") else {}
    except ValueError as error:
        raise BadRequest(f"query.parameters is not JSON: {error}") from error
    evidence = tuple(Chunk(c.text, source=c.source, version=c.version, heading=c.title) for c in query.evidence)
    history = [(_ROLES[turn.role], turn.text) for turn in query.history]
    body = dialect.build(query.model, query.instructions, history, Query(query.question, evidence), parameters)
    body = dialect.streamed(body, stream)
    options = Options(query.tenant, query.prefix, query.prefix_version, query.no_cache, query.no_store)
    return Call(dialect, body, dialect.encode(body), headers, options, built=True)


def _with_integers(value: Any) -> Any:
    """A Struct has only doubles, and `max_tokens: 64.0` is refused."""
    match value:
        case float() if value.is_integer():
            return int(value)
        case dict():
            return {key: _with_integers(item) for key, item in value.items()}
        case list():
            return [_with_integers(item) for item in value]
    return value
