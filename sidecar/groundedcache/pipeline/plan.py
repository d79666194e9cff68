"""A plan says, once and for all, what a request is cached under and what is added to it if it goes to the model."""

import logging
import math
import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from groundedcache.answers.finding import Key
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
from groundedcache.pipeline.carried import Carried, carry
from groundedcache.pipeline.opening import split_after_small_talk
from groundedcache.prefix.serve.evidence import given
from groundedcache.prefix.serve.workers import PrefixError, choose, usable
from groundedcache.prefix.version import PrefixVersion
from groundedcache.protocols.scoping import ignored_values, scoped
from groundedcache.protocols.split import Split
from groundedcache.protocols.trail import Trail, trail_of
from groundedcache.state.active import Active
from groundedcache.text.lang.retyping import question_key
from groundedcache.upstream.headers import Caller

log = logging.getLogger(__name__)

REMEMBERED_BODY = 32 * 1024
LONGEST_QUESTION = 16_000
"""A question of more characters is reused only when it repeats exactly, so that nothing has to read it."""
NOT_SEARCHED, NOT_MATCHED = "before any search", "no passage of the prefix matches"
"""These head a chunk that stands in for evidence. Only a retyping of the same question has the same one."""


class Prefix(NamedTuple):
    """This is the version of a prefix that a conversation uses, and the trail by which its next turn finds that."""

    name: str
    version: PrefixVersion
    trail: Trail
    is_guessed: bool = False
    """A fault of the store may hide that the conversation began with another version."""


@dataclass(frozen=True)
class Plan:
    active: Active
    call: Call
    caller: Caller
    began: float
    """This is the time by the store's clock. An entry dates from it, and purges are compared with it."""
    prefixes: tuple[Prefix, ...] = ()
    """The one that the request asks for comes first, and then the one that compresses its own tools."""
    carried: Carried | None = None
    key: Key | None = None
    bypass: Reason = Reason.UNCACHEABLE
    """This says why the cache takes no part, if there is no key."""
    rest: bytes = b""
    """This is the request without its question and evidence. It is empty if the key was remembered."""
    payload: Spool | None = None
    """The model is sent this if the request was not admitted. `call` then has only the model's name for a body."""

    @property
    def policy(self) -> Policy:
        return self.active.policy

    @property
    def prefix_version(self) -> str:
        return self.prefixes[0].version.version if self.prefixes else ""

    @property
    def documents(self) -> PrefixVersion | None:
        """This is the prefix that gives the model text to answer from, if there is one."""
        return next((prefix.version for prefix in self.prefixes if not prefix.version.in_tools), None)

    @property
    def adds_text(self) -> bool:
        return bool(self.prefixes or (self.carried and self.carried.additions))

    @property
    def is_guessed(self) -> bool:
        """This tells whether a signature is bound to earlier bytes that the sidecar had to guess."""
        parts: list[Prefix | Carried] = [*self.prefixes, *filter(None, [self.carried])]
        return any(part.is_guessed and _is_bound(part.trail, self.policy) for part in parts)

    @property
    def last_purge(self) -> float:
        """An answer whose request began by this time may rest on what was purged."""
        return self.active.entries.last_purge(self.key.id, self.key.query) if self.key else -math.inf

    @property
    def model_route(self) -> tuple[str, ...]:
        """This is equal for the requests that a gateway is expected to send to one model."""
        return self.caller.identity, self.call.options.tenant, self.call.model

    @cached_property
    def prompt(self) -> str:
        """This is equal only for requests with one key whose model is sent the very same prompt."""
        assert self.key
        return digest(self.key.id, self.call.dialect.prompt(self.call.body), *filter(None, [self.key.query.ignored]))

    def without_key(self, reason: Reason) -> Self:
        return replace(self, key=None, bypass=reason, rest=b"")

    def spooled(self, payload: Spool) -> Self:
        """Lets go of the body, and keeps what the reply's span and pins need."""
        outline = {"model": self.call.model, "stream": bool(self.call.body.get("stream")), "messages": []}
        call, carried = replace(self.call, body=outline, raw=b""), self.carried and self.carried.without_documents()
        return replace(self, call=call, carried=carried, payload=payload)


async def make_plan(active: Active, call: Call, caller: Caller | None = None, *, admitted: bool = True) -> Plan:
    """A fault leaves the plan without a key. Raises RefusedError if a prefix or the corpus cannot be given."""
    caller, began = caller or active.identify(call.headers), active.entries.clock()
    bypass = _bypass_reason(active, call) or (None if admitted else Reason.OVERLOADED)
    if bypass in (Reason.NO_POLICY, Reason.DISABLED):
        return Plan(active, call, caller, began, bypass=bypass)
    memo = None if bypass else _memo_key(call, caller)
    if memo and (known := active.recent_keys.get(memo)):
        return Plan(active, call, caller, began, (), *known)
    plan, split = Plan(active, call, caller, began, await _choose_prefixes(active, call, caller)), None
    try:
        split = await split_after_small_talk(active, call, caller) if active.policy.corpus or not bypass else None
    except Exception as error:
        bypass = _reason_for(error)
    retrieves = bool(active.policy.corpus) and not _brings_evidence(split)
    try:
        if carried := await carry(active, call, _talker(call, caller), retrieves=retrieves):
            plan = replace(plan, carried=carried)
    except Exception as error:
        if retrieves:
            raise refusal(error) from error
        bypass = _reason_for(error)
    if bypass or not split:
        return plan.without_key(bypass or Reason.UNCACHEABLE)
    try:
        plan = await _with_model_key(plan, split)
    except Exception as error:
        return plan.without_key(_reason_for(error))
    if memo and not (plan.prefixes or (plan.carried and (active.policy.corpus or plan.carried.trail.earlier))):
        active.recent_keys[memo] = plan.carried, plan.key
    return plan


async def make_app_plan(active: Active, call: Call) -> Plan:
    """Plans for an answer that an app stores itself, to which neither a prefix nor the corpus adds anything."""
    plan = Plan(active, call, active.identify(call.headers), active.entries.clock())
    if reason := _bypass_reason(active, call):
        return plan.without_key(reason)
    try:
        split = await split_after_small_talk(active, call, plan.caller)
        return await call.work(active, _with_key, plan, split, split.query, "app") if split else plan
    except Exception as error:
        return plan.without_key(_reason_for(error))


def refusal(error: Exception) -> RefusedError:
    """A request whose prefix or evidence cannot be added is refused, since the model would answer without them."""
    if isinstance(error, CorpusNotReady | OverloadedError | RefusedError):
        return RefusedError(503, str(error))
    log.error("a request's prefix or evidence was not added", exc_info=error)
    return RefusedError(503, "the sidecar could not add this request's prefix or evidence; its log has the cause")


def _reason_for(error: Exception) -> Reason:
    if isinstance(error, OverloadedError):
        return Reason.OVERLOADED
    log.error("a request goes to the model without the cache", exc_info=error)
    return Reason.INTERNAL_ERROR


async def _choose_prefixes(active: Active, call: Call, caller: Caller) -> tuple[Prefix, ...]:
    """Chooses the prefix that the request names, and the one that compresses its own tools unasked."""
    options, chosen = call.options, list[Prefix]()
    if options.prefix:
        chosen.append(await _choose(active, call, caller, options.prefix, options.prefix_version))
    if call.body.get("tools") and not (chosen and chosen[0].version.in_tools):
        for name in sorted(name for name, kept in active.policy.prefixes.items() if kept.current.per_request)[:1]:
            chosen.append(await _choose(active, call, caller, name, "" if chosen else options.prefix_version))
    return tuple(chosen)


async def _choose(active: Active, call: Call, caller: Caller, name: str, echoed: str) -> Prefix:
    policy = active.policy
    if name not in policy.prefixes:
        known = ", ".join(sorted(policy.prefixes)) or "none"
        raise RefusedError(400, f"there is no compiled CapcPrefix named {name!r}; this policy has: {known}")
    trail = await call.work(active, trail_of, call.body, _talker(call, caller, name), call.conversation)
    pins, is_unsure = await active.pins.find(active.entries.store, () if echoed else trail.earlier)
    began_with = (pins[0][1] if pins else echoed) if trail.earlier else None
    try:
        version = choose(policy.prefixes[name], began_with, _is_bound(trail, policy), time.time())
        return Prefix(name, await usable(version, is_new=began_with is None), trail, is_unsure)
    except PrefixError as error:
        raise RefusedError(400, str(error)) from error
    except OverloadedError as error:
        raise refusal(error) from error


def _is_bound(trail: Trail, policy: Policy) -> bool:
    """vLLM's signature is a random id that it never checks."""
    return trail.is_signed and policy.provider != "vLLM"


def _talker(call: Call, caller: Caller, prefix: str = "") -> str:
    """Names whose pins they are, and for which prefix. With no prefix they are for evidence."""
    return digest(caller.identity, call.options.tenant, prefix)


def _bypass_reason(active: Active, call: Call) -> Reason | None:
    if not active.has_policy:
        return Reason.NO_POLICY
    if active.policy.disabled:
        return Reason.DISABLED
    if call.options.no_store:
        return Reason.NO_STORE
    return Reason.UNCACHEABLE if len(call.raw) > LARGEST_CACHED else None


def _memo_key(call: Call, caller: Caller) -> object:
    """The key holds all of a small request that its plan depends on. Planning is half of an exact hit's work."""
    if len(call.raw) > REMEMBERED_BODY or call.conversation:
        return None
    options = call.options
    return call.raw, call.dialect, call.query_string, options.tenant, options.prefix, caller.identity, caller.ignored


async def _with_model_key(plan: Plan, split: Split) -> Plan:
    """The gates judge one question's evidence. Whatever else the model is given goes into the scope."""
    call, policy, carried, query = plan.call, plan.policy, plan.carried, split.query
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
    return await call.work(plan.active, _with_key, plan, split, query, *parts)


async def _given_by_prefixes(plan: Plan, question: str | None) -> tuple[str, tuple[Chunk, ...]]:
    """Gives the prefixes' part of the scope and, for a question with no other evidence, the passages on it."""
    if not plan.prefixes:
        return "", ()
    turns = [text for _, text in await plan.call.work(plan.active, plan.call.dialect.user_turns, plan.call.body)]
    found = [await given(prefix.version, turns, question) for prefix in plan.prefixes]
    return "".join(each.scope for each in found), tuple(chunk for each in found for chunk in each.evidence)


def _stand_in(plan: Plan, question: str) -> tuple[Chunk, ...]:
    """Stands in for evidence where a prefix has none on the question, or the model is yet to search."""
    if plan.documents:
        return (Chunk(question_key(question), heading=NOT_MATCHED),)
    if plan.policy.evidence.retrievers and (plan.prefixes or plan.call.body.get("tools")):
        return (Chunk(question_key(question), heading=NOT_SEARCHED),)
    return ()


def _with_key(plan: Plan, split: Split, query: Query, *parts: str) -> Plan:
    """Nothing is reused across scopes. The first of `parts` says who made the answer."""
    call, policy = plan.call, plan.policy
    rest = scoped(split.rest, call.body, policy.ignored_fields)
    scope = digest(policy.identity, call.dialect.route, call.options.tenant, rest, *parts)
    left_out = (split.query.ignored, *ignored_values(call.body, policy.ignored_fields), *plan.caller.ignored)
    asker, ignored = Asker.of(call.options.tenant, call.body), "\n".join(filter(None, left_out))
    query = Query(query.question, query.evidence, asker, ignored, query.open_ended)
    return replace(plan, key=Key(scope, query, split.exact_only or len(query.question) > LONGEST_QUESTION), rest=rest)


def _brings_evidence(split: Split | None) -> bool:
    """A tool's result, or text after a label such as "Context:", does not show that the caller has a retriever."""
    return bool(split and split.query.evidence and split.shape not in ("tool", "labelled"))
