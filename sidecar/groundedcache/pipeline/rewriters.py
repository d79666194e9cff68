"""What the sidecar adds to a conversation: a prefix, compressed tools, and evidence. Each turns a body into a body."""

import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from groundedcache.answers.pod_policy import Policy
from groundedcache.background import OverloadedError
from groundedcache.domain.digest import digest
from groundedcache.pipeline.call import Call, RefusedError
from groundedcache.pipeline.carried import Carried, with_evidence
from groundedcache.pipeline.pins import find_pins, follow
from groundedcache.prefix.serve.choose import PrefixError, choose
from groundedcache.prefix.serve.workers import add_prefix, usable
from groundedcache.prefix.version import PrefixVersion
from groundedcache.protocols.body import Body
from groundedcache.protocols.trail import Trail
from groundedcache.state.active import Active
from groundedcache.telemetry import tracing
from groundedcache.upstream.headers import Caller

Rewriter = Callable[[Body], Awaitable[Body]]


@dataclass(frozen=True)
class Prefix:
    """The version of a prefix that a conversation uses, and the trail by which its next turn finds that version."""

    name: str
    version: PrefixVersion
    trail: Trail


@dataclass(frozen=True)
class Conversation:
    prefixes: tuple[Prefix, ...] = ()
    """The one that the request asks for comes first, and then the one that compresses its own tools."""
    carried: Carried | None = None

    @property
    def documents(self) -> PrefixVersion | None:
        """The prefix that gives the model text to answer from, if there is one."""
        return next((prefix.version for prefix in self.prefixes if not prefix.version.in_tools), None)

    def lightened(self) -> Self | None:
        """Gives the conversation without the evidence of its earlier turns, if that may be dropped."""
        carried = self.carried and self.carried.lightened()
        return replace(self, carried=carried) if carried else None


async def choose_prefixes(active: Active, call: Call, caller: Caller) -> tuple[Prefix, ...]:
    """Raises RefusedError if one cannot be given, since the model would answer without its documents."""
    policy, options, chosen = active.policy, call.options, list[Prefix]()
    if options.prefix:
        chosen.append(await _choose(active, call, caller, options.prefix, options.prefix_version))
    if not (chosen and chosen[0].version.in_tools) and (name := _tools_prefix(policy, call)):
        chosen.append(await _choose(active, call, caller, name, "" if chosen else options.prefix_version))
    return tuple(chosen)


async def rewrite(active: Active, call: Call, conversation: Conversation, body: Body) -> Body:
    """Gives the same object if nothing is added. `body` is the call's, perhaps made plain. Raises OverloadedError."""
    for rewriter in _rewriters(active, call, conversation):
        body = await rewriter(body)
    return body


def talker(call: Call, caller: Caller, prefix: str = "") -> str:
    """Names whose pins they are, and for which prefix. With no prefix they are for evidence."""
    return digest(caller.identity, call.options.tenant, prefix)


def _rewriters(active: Active, call: Call, conversation: Conversation) -> Iterator[Rewriter]:
    """The prefixes go first, so that what they restore depends on the caller's own words alone."""
    for prefix in conversation.prefixes:
        yield partial(_with_prefix, active.policy, call, prefix.version)
    if carried := conversation.carried:
        yield lambda body: with_evidence(active, call, body, carried)
    yield lambda body: call.work(call.dialect.write_evidence, body, active.policy.provider)


async def _with_prefix(policy: Policy, call: Call, version: PrefixVersion, body: Body) -> Body:
    with tracing.span("apply prefix", {"groundedcache.prefix.version": version.version}):
        return await add_prefix(version, call.dialect, body, policy.provider, call.body)


def _tools_prefix(policy: Policy, call: Call) -> str:
    """Names the prefix that compresses this request's own tools unasked, if the policy has one."""
    if not call.body.get("tools"):
        return ""
    return min((name for name, kept in policy.prefixes.items() if kept.current.per_request), default="")


async def _choose(active: Active, call: Call, caller: Caller, name: str, echoed: str) -> Prefix:
    policy = active.policy
    if name not in policy.prefixes:
        known = ", ".join(sorted(policy.prefixes)) or "none"
        raise RefusedError(400, f"there is no compiled CapcPrefix named {name!r}; this policy has: {known}")
    trail, began_with = await follow(call, talker(call, caller, name)), None
    if trail.earlier:
        pins = [] if echoed else await find_pins(active.entries.store, trail.earlier)
        began_with = pins[0][1] if pins else echoed
    is_bound = trail.is_signed and policy.provider != "vLLM"  # vLLM's signature is a random id that it never checks.
    try:
        version = choose(policy.prefixes[name], began_with, is_bound, time.time())
        return Prefix(name, await usable(version, is_new=began_with is None), trail)
    except PrefixError as error:
        raise RefusedError(400, str(error)) from error
    except OverloadedError as error:
        raise RefusedError(503, str(error)) from error
