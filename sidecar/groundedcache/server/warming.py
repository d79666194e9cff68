"""Warming puts answers from a file back into the cache, and an export writes them to one.

Whatever comes back is keyed by the code that keys a live request, and stored as a live answer is. So it meets the same
gates, and reaches only the credential and the tenant that it names. An exported entry holds its scope only as a hash of
the prompt, the caller and the cache's identity, so it can go back where it came from, and nowhere else.
"""

import json
import math
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from groundedcache.answers.finding import Key
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.origin import Origin
from groundedcache.domain.query import Chunk
from groundedcache.pipeline.admission import Arrival, Spool
from groundedcache.pipeline.call import Call, Options, RefusedError
from groundedcache.pipeline.opening import split_after_small_talk
from groundedcache.pipeline.origins import origin_of_reply
from groundedcache.pipeline.plan import LONGEST_QUESTION, Plan, make_plan
from groundedcache.pipeline.recording import added_by_sidecar
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body, replaced
from groundedcache.protocols.messages import texts_of
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES
from groundedcache.state.active import Active
from groundedcache.upstream.headers import Caller
from groundedcache.v1 import warming_pb2 as pb

FORMAT = 1
"""This is the format of an export's lines."""
MOST_ITEMS = 64
_ENTRY = TypeAdapter(Entry)
_DIALECTS = {dialect.route: dialect for dialect in (OPENAI, ANTHROPIC, RESPONSES)}
_CLOCK_TICK = 1e-3
"""A trace rounds its times."""
_RENEW = "--renew takes it as new"


class SkippedError(Exception):
    """An answer is not kept. The message says why, and never quotes it."""


def export_line(entry: Entry, cache: str) -> bytes:
    """`cache` is the policy's identity."""
    fields: dict[str, Any] = asdict(entry) | {"reply": entry.reply.decode(errors="replace")}
    query = fields.pop("query")
    del query["open_ended"]
    line = {"export": FORMAT, "question": query.pop("question"), "answer": fields.pop("answer"), **query, **fields}
    line["cache"] = cache
    return json.dumps(line | {"check": _check(line)}, ensure_ascii=False).encode(errors="backslashreplace")


def exported_entry(data: bytes, cache: str) -> Entry:
    """Raises SkippedError."""
    try:
        line = dict(json.loads(data))
        if line["export"] != FORMAT:
            raise SkippedError("it was exported by a later release")
        if line.pop("check") != _check(line):
            raise SkippedError("it was edited after the export; to give an answer of your own, use an FAQ")
        if line["cache"] != cache:
            raise SkippedError("it was exported under another policy, upstream, model or epoch")
        return _ENTRY.validate_python({**line, "query": line})
    except (KeyError, TypeError, ValueError, ValidationError, RecursionError) as error:
        raise SkippedError("it is not a line of an export") from error


def _check(line: dict[str, Any]) -> str:
    """Finds an edit, not a forgery. Numbers are left out, since tools such as jq write them in their own way."""
    texts = {name: value for name, value in line.items() if name not in ("created", "origin")}
    return digest(json.dumps(texts, sort_keys=True))


async def warm(active: Active, request: pb.WarmRequest) -> pb.WarmResponse:
    """Stores the items in turn. It raises BadRequest, RefusedError or StoreError only for what would stop them all."""
    if len(request.items) > MOST_ITEMS:
        raise BadRequest(f"a call takes at most {MOST_ITEMS} items")
    if active.policy.disabled:
        raise RefusedError(409, "the policy's mode is Disabled")
    known_since = await active.entries.store.knows_purges_since(active.entries.clock())
    warming, results = _Warming(active, request, known_since), []
    for item in request.items:
        try:
            results.append(await warming.take(item))
        except (SkippedError, BadRequest, RefusedError) as error:
            results.append(pb.WarmResult(skipped=str(error)))
    return pb.WarmResponse(results=results)


class _Warming:
    def __init__(self, active: Active, request: pb.WarmRequest, known_since: float) -> None:
        self._active, self._renew, self._survey = active, request.renew, request.survey
        self._known_since = known_since
        self._headers: Mapping[str, str] = {name.lower(): value for name, value in request.headers.items()}

    async def take(self, item: pb.WarmItem) -> pb.WarmResult:
        if item.HasField("exported"):
            entry = exported_entry(item.exported, self._active.policy.identity)
            stored = Key(entry.scope, entry.query, entry.reuse is Reuse.EXACT)
            return await self._keep(stored, entry.answer, entry.reply, entry.reuse, entry.created, entry.origin, entry)
        exchange = item.exchange
        if not (dialect := _DIALECTS.get(exchange.route)):
            raise BadRequest(f"route must be one of {', '.join(_DIALECTS)}")
        parse = partial(Call.parse, dialect, self._headers, Options(exchange.tenant, exchange.prefix), exchange.query)
        caller = Caller({}, exchange.caller, False) if exchange.caller else None
        with ExitStack() as stack:
            spool = await Spool(self._active.runtime, stack).write(exchange.request)
            async with Arrival(spool, parse).parsed() as call:
                plan = await make_plan(self._active, call, caller)
                if not (key := plan.key):
                    raise SkippedError(f"the cache takes no part in such a request ({plan.bypass})")
                if self._survey:
                    return pb.WarmResult(entry_id=key.id, question=key.query.question[:LONGEST_QUESTION])
                return await self._keep_reply(plan, key, exchange)

    async def _keep_reply(self, plan: Plan, key: Key, exchange: pb.Exchange) -> pb.WarmResult:
        call, raw = plan.call, exchange.reply
        if len(raw) > plan.policy.limits.reply_bytes:
            raise SkippedError("the reply is larger than spec.limits.replyBytes")
        reply = call.dialect.read(parse_body(raw), call.body)
        if not reply.reuse:
            raise SkippedError("the reply is not a finished answer, in the form that the request asks for")
        is_vouched = exchange.curated or (self._renew and not exchange.added)
        if exchange.added != added_by_sidecar(plan) and not is_vouched:
            raise SkippedError("the corpus or a prefix is not known to be as it was when this was answered")
        if exchange.question:
            key = await self._rekeyed(plan, key, exchange)
        latency = exchange.latency if math.isfinite(exchange.latency) else 0
        origin = origin_of_reply(reply, min(max(latency, 0), plan.policy.upstream_timeout), plan)
        if reply.model:
            stored = call.dialect.stored(raw, reply, lambda: plan.prompt)
        else:
            stored = encode_body(call.dialect.written(reply.text, call.model))
        return await self._keep(key, reply.text, stored, reply.reuse, exchange.time, origin)

    async def _rekeyed(self, plan: Plan, key: Key, exchange: pb.Exchange) -> Key:
        """Gives the key that the request would have with another question, and that question's evidence."""
        call, question, example = plan.call, exchange.question, key.query.evidence
        if len(question) > LONGEST_QUESTION or len(exchange.evidence) > plan.policy.limits.chunks:
            raise SkippedError("the question is too long, or has more chunks than spec.limits.chunks")
        split = await split_after_small_talk(plan.active, call, plan.caller) if example else None
        if split and split.query.evidence == example:
            if not exchange.evidence:
                raise SkippedError("it has no evidence, and no request in --like asks it")
            return replace(key, query=replace(key.query, question=question, evidence=_numbered(exchange, example[0])))
        # Any evidence is the sidecar's own, which it finds for the new question as it would for a caller's.
        body = _asking(call.body, key.query.question, question)
        asked = await make_plan(self._active, replace(call, body=body, raw=call.dialect.encode(body)), plan.caller)
        if not asked.key or asked.key.query.question != question:
            raise SkippedError("the question would not be read as one in the request of --like")
        return asked.key

    async def _keep(
        self,
        key: Key,
        answer: str,
        reply: bytes,
        reuse: Reuse,
        time: float,
        origin: Origin | None,
        exported: Entry | None = None,
    ) -> pb.WarmResult:
        """An entry keeps its date, so the TTL, purges and newer chunks count against it as if it had never left."""
        entries, now = self._active.entries, self._active.entries.clock()
        answered = self._past(time)
        if answered <= entries.store.purges.last_by_name(key.id, key.query):
            raise SkippedError("it, or its source, tenant or user, was purged after it was answered")
        created = now if self._renew else answered
        if created < now - self._active.policy.ttl:
            raise SkippedError(f"it is older than spec.ttl; {_RENEW}")
        if created <= entries.last_purge(key.id, key.query):
            raise SkippedError(f"it was purged, or the epoch changed, after it was answered; {_RENEW}")
        if (held := await entries.get(key.id)) and held.created > created + _CLOCK_TICK:
            raise SkippedError("the cache has a newer answer")
        self._active.answers.keep(key, answer, reply, reuse, created, origin, exported)
        await entries.settle(lambda entry: entry.id == key.id, hurried=False)
        if not ((stored := await entries.store.get(key.id)) and stored.created == created):
            raise SkippedError("the store did not take it")
        is_unsure = answered < now and answered + _CLOCK_TICK < self._known_since
        return pb.WarmResult(entry_id=key.id, may_have_been_purged=is_unsure)

    def _past(self, time: float) -> float:
        now = self._active.entries.clock()
        return time if 0 < time < now else now


def _numbered(exchange: pb.Exchange, example: Chunk) -> tuple[Chunk, ...]:
    """Numbers the chunks as the app does, if it does."""
    first = int(example.label) if example.label in ("0", "1") else None
    return tuple(
        Chunk(chunk.text, "" if first is None else str(first + at), chunk.source, chunk.version, chunk.title)
        for at, chunk in enumerate(exchange.evidence)
    )


def _asking(body: Body, old: str, new: str) -> Body:
    said = [(at, message) for at, message in enumerate(body["messages"]) if message.get("role") == "user"]
    for path, text in reversed([slot for at, message in said for slot in texts_of(message, ("messages", at))]):
        if old and old in text:
            before, _, after = text.rpartition(old)
            return dict(replaced(body, path, before + new + after))
    return body
