"""Works out what a request is cached under, and what is added to it if it goes to the model."""

import logging
import math
import sys
import time
from dataclasses import dataclass, field, replace

from groundedcache.answers.lookup import Key
from groundedcache.answers.neighbours import Sketch
from groundedcache.answers.pod_policy import Policy
from groundedcache.background import OverloadedError
from groundedcache.corpus.retriever import CorpusNotReady
from groundedcache.domain.asker import Asker
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import entry_id
from groundedcache.domain.lost_hits import Loss
from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline import room
from groundedcache.pipeline.call import Call, RefusedError
from groundedcache.pipeline.carried import Carried, carry, with_evidence
from groundedcache.pipeline.pins import CONVERSATION_HEADER, find_pins, follow
from groundedcache.pipeline.prefix_evidence import prefix_evidence
from groundedcache.pipeline.spool import Spool
from groundedcache.prefix.serve.choose import PrefixError, choose
from groundedcache.prefix.serve.workers import add_prefix
from groundedcache.prefix.version import PrefixVersion
from groundedcache.protocols.body import Body
from groundedcache.protocols.scoping import ignored_values, scoped
from groundedcache.protocols.split import Split
from groundedcache.protocols.trail import Trail
from groundedcache.state.active import Active
from groundedcache.telemetry import tracing
from groundedcache.text.lang.retyping import question_key
from groundedcache.upstream.headers import Caller
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

REMEMBERED_BODY = 32 * 1024
LONGEST_QUESTION = 16_000
"""In characters. A longer one is reused only when it repeats exactly, so that nothing has to read it."""
NOT_SEARCHED, NOT_MATCHED = "before any search", "no passage of the prefix matches"
"""The heading of a chunk that stands in for evidence. Only a retyping of the same question has the same one."""


@dataclass
class Prepared:
    active: Active
    policy: Policy
    call: Call
    caller: Caller
    key: Key | None = None
    bypass: Reason = Reason.UNCACHEABLE
    """Why the cache takes no part, if there is no key."""
    prefix: PrefixVersion | None = None
    tools: PrefixVersion | None = None
    """What compresses the request's own tools, when it asks for another prefix as well."""
    trails: list[tuple[Trail, str]] = field(default_factory=list)
    """For each prefix, the version that the next turn is to find."""
    carried: Carried | None = None
    is_remembered: bool = False
    """Its key is that of a recent request with the same bytes."""
    untouched: bool = False
    """It goes to the model as it came, whatever it holds."""
    outgoing: bytes | Spool | None = None
    """What the model is sent, if that was worked out while a large body was open."""
    rest: bytes = b""
    """As the scope sees it. It is held only until the lookup ends."""
    sketch: Sketch | None = None
    differs: tuple[Loss, ...] = ()
    began: float = field(init=False)
    _prompt: str = field(init=False, default="")

    def __post_init__(self) -> None:
        self.began = self.active.entries.clock()

    def prompt(self) -> str:
        """Equal only where the model is sent the very same prompt. A large body must be open the first time."""
        if self.key and not self._prompt:
            ignored = filter(None, [self.key.query.ignored])
            self._prompt = digest(self.key.id, self.call.dialect.prompt(self.call.body), *ignored)
        return self._prompt

    @property
    def last_purge(self) -> float:
        """Of its answer. If the request began by then, the answer may rest on what was purged."""
        return self.active.entries.last_purge(self.key.id, self.key.query) if self.key else -math.inf

    @property
    def twin_key(self) -> str:
        """Equal for the requests that may share a call: one entry, the same ignored text, and no purge between them."""
        return f"{self.key and digest(self.key.id, self.key.query.ignored)} {min(self.began, self.last_purge)}"

    @property
    def route_to_model(self) -> str:
        """Equal for the requests that a gateway is expected to send to one model."""
        call = self.call
        return digest(self.caller.identity, call.options.tenant, call.model)

    @property
    def prefix_version(self) -> str:
        return self.prefix.version if self.prefix else ""


async def pass_on(active: Active, call: Call) -> Prepared | None:
    """A request that need not be read: the cache is off, or it is too large to cache and has nothing to be added."""
    policy, reason = active.policy, Reason.DISABLED
    if not policy.disabled:
        if isinstance(call.raw, bytes):
            return None
        found, reason = await call.raw.survey(), Reason.UNCACHEABLE
        if found.size <= room.LARGEST_CACHED and found.weight <= room.PARSING.size:
            return None
        rewritten = {"documents", "document", "search_result"} if policy.provider == "vLLM" else {"documents"}
        if any(kept.current.per_request for kept in policy.prefixes.values()):
            rewritten.add("tools")
        if call.options.prefix or policy.corpus or rewritten & found.names:
            found.check()
            return None
    return Prepared(active, policy, call, active.identify(call.headers), bypass=reason, untouched=not call.built)


async def prepare(active: Active, call: Call, caller: Caller | None = None) -> Prepared:
    """Raises RefusedError if a prefix or the corpus cannot be given: the model would answer without its documents."""
    if not call.options.prefix and (name := _tools_prefix(active.policy, call)):
        call = replace(call, options=replace(call.options, prefix=name))
    request = Prepared(active, active.policy, call, caller or active.identify(call.headers))
    memorable = not call.options.prefix and isinstance(call.raw, bytes) and len(call.raw) <= REMEMBERED_BODY
    memorable &= CONVERSATION_HEADER not in call.headers
    same = (
        call.raw,
        call.dialect.route,
        call.options,
        call.query_string,
        request.caller.identity,
        request.caller.ignored,
    )
    request.key = active.recent_keys.get(same) if memorable else None
    if not request.key:
        await _work_out(request)
        may_change = request.carried and (active.policy.corpus or request.carried.trail.earlier)
        if memorable and request.key and not may_change:
            active.recent_keys[same] = request.key
    else:
        request.is_remembered = True
    return request


async def carried_by(request: Prepared) -> Carried | None:
    """A remembered request is a first turn, which needs this only to leave pins. An exact hit is spared the work."""
    if request.is_remembered and not request.carried and "documents" in request.call.body:
        request.carried = await carry(request.active, request.call, _talker(request, ""), retrieves=False)
    return request.carried


async def prepare_for_app(active: Active, call: Call) -> Prepared:
    """For the answers that apps store themselves, to which neither a prefix nor the corpus adds anything."""
    request = Prepared(active, active.policy, call, active.identify(call.headers))
    if reason := _bypass_reason(request):
        request.bypass = reason
    elif split := await split_of(request):
        request.key = await call.work(_key, request, split, split.query, "app")
    return request


async def _work_out(request: Prepared) -> None:
    """Fills in the prefixes, the corpus's evidence, and the key or the reason that there is none."""
    call, policy = request.call, request.policy
    if call.options.prefix and request.active.has_policy:
        request.prefix = await _choose_prefix(request, call.options.prefix, call.options.prefix_version)
        if not request.prefix.in_tools and (name := _tools_prefix(policy, call)):
            request.tools = await _choose_prefix(request, name, "")
    try:
        split = await split_of(request) if policy.corpus or not _bypass_reason(request) else None
        if request.active.has_policy:
            retrieves = bool(policy.corpus) and not _brings_evidence(split)
            request.carried = await carry(request.active, call, _talker(request, ""), retrieves=retrieves)
    except CorpusNotReady as error:
        raise RefusedError(503, str(error)) from error
    except Exception:
        log.exception("splitting or retrieval failed, so a request goes to the model without the cache or the corpus")
        request.bypass = Reason.INTERNAL_ERROR
        return
    if reason := _bypass_reason(request):
        request.bypass = reason
    elif split:
        request.key = await _model_key(request, split)


async def _model_key(request: Prepared, split: Split) -> Key:
    """The gates judge one question's evidence. Whatever else the model is given goes into the scope."""
    call, policy, carried, query = request.call, request.policy, request.carried, split.query
    versions = "".join(used.version for used in (request.prefix, request.tools) if used)
    parts = ["model", request.caller.identity, call.query_string, versions]
    if carried and carried.retrieved:
        parts = ["corpus", *parts[1:], str(policy.compresses), entry_id("", Query("", query.evidence))]
        query = Query(query.question, carried.retrieved.chunks)
    elif not (query.evidence or split.exact_only or len(query.question) > LONGEST_QUESTION):
        query = Query(query.question, await _unwritten_evidence(request, query.question))
    parts += (*(carried.names if carried else ()), *sorted(tool.name for tool in policy.evidence.retrievers))
    return await call.work(_key, request, split, query, *parts)


async def _unwritten_evidence(request: Prepared, question: str) -> tuple[Chunk, ...]:
    """For a request that brings none: its prefix's, or a stand-in if the model is yet to search."""
    if request.prefix and not request.prefix.in_tools:
        try:
            found = await prefix_evidence(request.prefix, question)
        except OverloadedError:
            return ()
        return found or (Chunk(question_key(question), heading=NOT_MATCHED),)
    if request.policy.evidence.retrievers and (request.prefix or request.call.body.get("tools")):
        return (Chunk(question_key(question), heading=NOT_SEARCHED),)
    return ()


def _key(request: Prepared, split: Split, query: Query, *parts: str) -> Key:
    """Nothing is reused across scopes. The first of `parts` says who made the answer."""
    call = request.call
    request.rest = scoped(split.rest, call.body, request.policy.ignored_fields)
    scope = digest(request.policy.identity, call.dialect.route, call.options.tenant, request.rest, *parts)
    exact_only = split.exact_only or len(query.question) > LONGEST_QUESTION
    fields = ignored_values(call.body, request.policy.ignored_fields)
    ignored = "\n".join(filter(None, (split.query.ignored, *fields, *request.caller.ignored)))
    query = replace(query, asker=Asker.of(call.options.tenant, call.body), ignored=ignored)
    return Key(scope, query, exact_only, digest(request.caller.identity, call.options.tenant))


def _bypass_reason(request: Prepared) -> Reason | None:
    if not request.active.has_policy:
        return Reason.NO_POLICY
    if request.policy.disabled:
        return Reason.DISABLED
    if request.call.options.no_store:
        return Reason.NO_STORE
    return Reason.UNCACHEABLE if len(request.call.raw) > room.LARGEST_CACHED else None


async def split_of(request: Prepared) -> Split | None:
    call, policy = request.call, request.policy
    return await call.work(call.dialect.split, call.body, policy.evidence, policy.limits.chunks)


def let_go(request: Prepared) -> bool:
    """Of a large body, keeps only the question and evidence. Gives False if there is no room for them: no key then."""
    large, key = request.call.raw, request.key
    if isinstance(large, bytes):
        return True
    queries = [key.query] if key else []
    chunks = [chunk for query in queries for chunk in query.evidence]
    texts = [*(query.question for query in queries), *(part for c in chunks for part in (c.text, c.heading))]
    if request.carried and not large.spool.claim.try_take(room.KEPT, request.carried.size):
        request.carried, request.key, key = None, None, None
    if key and large.spool.claim.try_take(room.KEPT, sum(200 + sys.getsizeof(text) for text in texts)):
        return True
    request.key = None
    if request.outgoing is not large.spool and not (request.carried and request.carried.earlier):
        large.spool.discard()
    return not key


async def upstream_body(request: Prepared, *, plain: bool = False) -> Body:
    """The prefix goes first, so that what it restores depends on the caller's own words alone."""
    dialect, body, provider = request.call.dialect, request.call.body, request.policy.provider
    if plain:
        body = dialect.streamed(body, False)
    for prefix in filter(None, (request.prefix, request.tools)):
        with tracing.span("apply prefix", {"groundedcache.prefix.version": prefix.version}):
            try:
                body = await add_prefix(prefix, dialect, body, provider, request.call.body)
            except OverloadedError as error:
                raise UpstreamError(503, str(error)) from error
    if request.carried:
        body = await with_evidence(request.active, request.call, body, request.carried)
    return await request.call.work(dialect.write_evidence, body, provider)


def _tools_prefix(policy: Policy, call: Call) -> str:
    """The name of the prefix that compresses this request's own tools unasked, if the policy has one."""
    if not call.body.get("tools"):
        return ""
    return min((name for name, kept in policy.prefixes.items() if kept.current.per_request), default="")


def _talker(request: Prepared, prefix: str) -> str:
    """Whose pins they are, and for which prefix. With none they are for evidence."""
    return digest(request.caller.identity, request.call.options.tenant, prefix)


def _brings_evidence(split: Split | None) -> bool:
    """A tool's result, or text after a label such as "Context:", does not show that the caller has a retriever."""
    return bool(split and split.query.evidence and split.shape not in ("tool", "labelled"))


async def _choose_prefix(request: Prepared, name: str, echoed: str) -> PrefixVersion:
    call, prefixes = request.call, request.policy.prefixes
    if name not in prefixes:
        known = ", ".join(sorted(prefixes)) or "none"
        raise RefusedError(400, f"there is no compiled CapcPrefix named {name!r}; this policy has: {known}")
    trail, began_with = await follow(call, _talker(request, name)), None
    if trail.earlier:
        pins = [] if echoed else await find_pins(request.active.entries.store, trail.earlier)
        began_with = pins[0][1] if pins else echoed
    try:
        version = choose(prefixes[name], began_with, trail.is_signed, time.time())
    except PrefixError as error:
        raise RefusedError(400, str(error)) from error
    request.trails.append((trail, version.version))
    return version
