"""Works out, once, what a request is cached under and what is added to it if it goes to the model."""

import logging
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from groundedcache.answers.lookup import Key
from groundedcache.answers.pod_policy import Policy
from groundedcache.background import OverloadedError
from groundedcache.corpus.retriever import CorpusNotReady
from groundedcache.domain.asker import Asker
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import entry_id
from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.admission import LARGEST_CACHED, Spool
from groundedcache.pipeline.call import Call, RefusedError
from groundedcache.pipeline.carried import carry
from groundedcache.pipeline.opening import split_after_small_talk
from groundedcache.pipeline.pins import CONVERSATION_HEADER
from groundedcache.pipeline.rewriters import Conversation, choose_prefixes, talker
from groundedcache.prefix.serve.evidence import given
from groundedcache.protocols.scoping import ignored_values, scoped
from groundedcache.protocols.split import Split
from groundedcache.state.active import Active
from groundedcache.text.lang.retyping import question_key
from groundedcache.upstream.headers import Caller

log = logging.getLogger(__name__)

REMEMBERED_BODY = 32 * 1024
LONGEST_QUESTION = 16_000
"""A question of more characters is reused only when it repeats exactly, so that nothing has to read it."""
NOT_SEARCHED, NOT_MATCHED = "before any search", "no passage of the prefix matches"
"""These head a chunk that stands in for evidence. Only a retyping of the same question has the same one."""


@dataclass(frozen=True)
class Plan:
    active: Active
    call: Call
    caller: Caller
    began: float
    """The time by the store's clock. An entry dates from it, and purges are compared with it."""
    conversation: Conversation = field(default_factory=Conversation)
    key: Key | None = None
    bypass: Reason = Reason.UNCACHEABLE
    """Says why the cache takes no part, if there is no key."""
    rest: bytes = b""
    """The request without its question and evidence, as the scope saw it. It is empty if the key was remembered."""
    payload: Spool | None = None
    """What the model is sent, if the request was not admitted. `call` then has only the model's name for a body."""

    @property
    def policy(self) -> Policy:
        return self.active.policy

    @property
    def prefix_version(self) -> str:
        prefixes = self.conversation.prefixes
        return prefixes[0].version.version if prefixes else ""

    @property
    def last_purge(self) -> float:
        """An answer whose request began by this time may rest on what was purged."""
        return self.active.entries.last_purge(self.key.id, self.key.query) if self.key else -math.inf

    @property
    def model_route(self) -> tuple[str, ...]:
        """Is equal for the requests that a gateway is expected to send to one model."""
        return self.caller.identity, self.call.options.tenant, self.call.model

    @cached_property
    def prompt(self) -> str:
        """Is equal only for requests with one key whose model is sent the very same prompt."""
        assert self.key
        return digest(self.key.id, self.call.dialect.prompt(self.call.body), *filter(None, [self.key.query.ignored]))

    def without_key(self, reason: Reason) -> Self:
        return replace(self, key=None, bypass=reason, rest=b"")

    def spooled(self, payload: Spool) -> Self:
        """Lets go of the body, and keeps what the reply's span and pins need."""
        call, carried = self.call, self.conversation.carried
        outline = {"model": call.model, "stream": bool(call.body.get("stream")), "messages": []}
        conversation = replace(self.conversation, carried=carried and carried.without_documents())
        return replace(self, call=replace(call, body=outline, raw=b""), conversation=conversation, payload=payload)


async def make_plan(active: Active, call: Call, caller: Caller | None = None, *, admitted: bool = True) -> Plan:
    """A fault leaves the plan without a key. Raises RefusedError if a prefix or the corpus cannot be given."""
    caller, began = caller or active.identify(call.headers), active.entries.clock()
    bypass = _bypass_reason(active, call) or (None if admitted else Reason.OVERLOADED)
    if bypass in (Reason.NO_POLICY, Reason.DISABLED):
        return Plan(active, call, caller, began, bypass=bypass)
    memo = None if bypass else _memo_key(call, caller)
    if memo and (known := active.recent_keys.get(memo)):
        return Plan(active, call, caller, began, *known)
    prefixes = await choose_prefixes(active, call, caller)
    plan = Plan(active, call, caller, began, Conversation(prefixes), bypass=bypass or Reason.UNCACHEABLE)
    try:
        split = await split_of(plan) if active.policy.corpus or not bypass else None
        retrieves = bool(active.policy.corpus) and not _brings_evidence(split)
        if carried := await carry(active, call, talker(call, caller), retrieves=retrieves):
            plan = replace(plan, conversation=Conversation(prefixes, carried))
        if split and not bypass:
            plan = await _with_model_key(plan, split)
    except CorpusNotReady as error:
        raise RefusedError(503, str(error)) from error
    except OverloadedError:
        return plan.without_key(Reason.OVERLOADED)
    except Exception:
        log.exception("a request goes to the model without the cache, and perhaps without the corpus")
        return plan.without_key(Reason.INTERNAL_ERROR)
    if memo and plan.key and not (prefixes or (carried and (active.policy.corpus or carried.trail.earlier))):
        active.recent_keys[memo] = plan.conversation, plan.key
    return plan


async def make_app_plan(active: Active, call: Call) -> Plan:
    """Plans for an answer that an app stores itself, to which neither a prefix nor the corpus adds anything."""
    plan = Plan(active, call, active.identify(call.headers), active.entries.clock())
    if reason := _bypass_reason(active, call):
        return plan.without_key(reason)
    try:
        split = await split_of(plan)
        return await call.work(_with_key, plan, split, split.query, "app") if split else plan
    except Exception:
        log.exception("a request was given no key")
        return plan.without_key(Reason.INTERNAL_ERROR)


async def split_of(plan: Plan) -> Split | None:
    return await split_after_small_talk(plan.active, plan.call)


def _bypass_reason(active: Active, call: Call) -> Reason | None:
    if not active.has_policy:
        return Reason.NO_POLICY
    if active.policy.disabled:
        return Reason.DISABLED
    if call.options.no_store:
        return Reason.NO_STORE
    return Reason.UNCACHEABLE if len(call.raw) > LARGEST_CACHED else None


def _memo_key(call: Call, caller: Caller) -> object:
    """Holds all of a small request that its key depends on. Splitting and hashing are half of an exact hit's work."""
    if len(call.raw) > REMEMBERED_BODY or CONVERSATION_HEADER in call.headers:
        return None
    options = call.options
    return call.raw, call.dialect, call.query_string, options.tenant, options.prefix, caller.identity, caller.ignored


async def _with_model_key(plan: Plan, split: Split) -> Plan:
    """The gates judge one question's evidence. Whatever else the model is given goes into the scope."""
    call, policy, carried, query = plan.call, plan.policy, plan.conversation.carried, split.query
    retrieved = carried and carried.retrieved
    lacks_evidence = not (retrieved or query.evidence or split.exact_only or len(query.question) > LONGEST_QUESTION)
    of_prefixes, evidence = await _given_by_prefixes(plan, query.question if lacks_evidence else None)
    parts = ["corpus" if retrieved else "model", plan.caller.identity, call.query_string, of_prefixes]
    if retrieved:
        parts += str(policy.compresses), entry_id("", Query("", query.evidence))
        query = Query(query.question, retrieved.chunks)
    elif lacks_evidence:
        query = Query(query.question, evidence or _stand_in(plan, query.question))
    parts += (*(carried.names if carried else ()), *sorted(tool.name for tool in policy.evidence.retrievers))
    return await call.work(_with_key, plan, split, query, *parts)


async def _given_by_prefixes(plan: Plan, question: str | None) -> tuple[str, tuple[Chunk, ...]]:
    """Gives the prefixes' part of the scope and, for a question with no other evidence, the passages on it."""
    if not (prefixes := plan.conversation.prefixes):
        return "", ()
    turns = [text for _, text in await plan.call.work(plan.call.dialect.user_turns, plan.call.body)]
    found = [await given(prefix.version, turns, question) for prefix in prefixes]
    return "".join(each.scope for each in found), tuple(chunk for each in found for chunk in each.evidence)


def _stand_in(plan: Plan, question: str) -> tuple[Chunk, ...]:
    """Stands in for evidence where a prefix has none on the question, or the model is yet to search."""
    if plan.conversation.documents:
        return (Chunk(question_key(question), heading=NOT_MATCHED),)
    if plan.policy.evidence.retrievers and (plan.conversation.prefixes or plan.call.body.get("tools")):
        return (Chunk(question_key(question), heading=NOT_SEARCHED),)
    return ()


def _with_key(plan: Plan, split: Split, query: Query, *parts: str) -> Plan:
    """Nothing is reused across scopes. The first of `parts` says who made the answer."""
    call, policy = plan.call, plan.policy
    rest = scoped(split.rest, call.body, policy.ignored_fields)
    scope = digest(policy.identity, call.dialect.route, call.options.tenant, rest, *parts)
    left_out = (split.query.ignored, *ignored_values(call.body, policy.ignored_fields), *plan.caller.ignored)
    query = replace(query, asker=Asker.of(call.options.tenant, call.body), ignored="\n".join(filter(None, left_out)))
    return replace(plan, key=Key(scope, query, split.exact_only or len(query.question) > LONGEST_QUESTION), rest=rest)


def _brings_evidence(split: Split | None) -> bool:
    """A tool's result, or text after a label such as "Context:", does not show that the caller has a retriever."""
    return bool(split and split.query.evidence and split.shape not in ("tool", "labelled"))
