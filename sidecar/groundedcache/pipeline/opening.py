"""A chat is split as if it had not opened with small talk, and as if its hits had been asked in their entries' words.

The model is still sent every turn as it came.
"""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import replace

from groundedcache.answers.gates.small_talk import shipped
from groundedcache.domain.digest import digest
from groundedcache.pipeline.call import Call
from groundedcache.protocols.body import Body
from groundedcache.protocols.messages import is_text, texts_of
from groundedcache.protocols.split import Split
from groundedcache.state.active import Active
from groundedcache.text.lang.detect import language, may_be_english
from groundedcache.upstream.headers import Caller

Turns = dict[int, tuple[str, str]]
"""This holds the role and the text of each turn, by its index among the messages."""

MOST_SKIPPED = 6
_UNREAD = frozenset({"role", "content", "type", "text", "id", "status", "cache_control"})
"""A message or a block with any other field, such as a name, a tool call or reasoning, is never small talk."""


async def split_after_small_talk(active: Active, call: Call) -> Split | None:
    policy, (body, replaced) = active.policy, await _in_first_wordings(active, call)

    async def split(body: Body) -> Split | None:
        found = await call.work(active, call.dialect.split, body, policy.evidence, policy.limits.chunks)
        return _also_ignoring(found, replaced) if found and replaced else found

    if policy.profile.gates and (skipped := await _small_talk(active, body["messages"])):
        return ignoring(skipped, await split(without_turns(body, skipped))) or await split(body)
    return await split(body)


def turn_key(caller: Caller, call: Call, question: str) -> str:
    return digest(caller.identity, call.options.tenant, question)


async def _in_first_wordings(active: Active, call: Call) -> tuple[Body, list[str]]:
    """Gives the body with each turn that hit in its entry's words, so that follow-ups meet, and the turns replaced."""
    if len(call.body["messages"]) < 3 or not active.answers.reworded:
        return call.body, []
    messages, replaced, caller = list(call.body["messages"]), [], active.identify(call.headers)
    for exchange in (found for found in opening_exchanges(call.body["messages"]) if len(found) == 2):
        at, ((_, asked), (_, answer)) = min(exchange), exchange.values()
        content = messages[at].get("content")
        if first := await active.answers.first_wording(turn_key(caller, call, asked), asked, answer):
            reworded = first if isinstance(content, str) else [content[0] | {"text": first}]
            messages[at] = messages[at] | {"content": reworded}
            replaced.append(asked)
    return call.body | {"messages": messages}, replaced


def without_turns(body: Body, skipped: Turns) -> Body:
    return body | {"messages": [message for at, message in enumerate(body["messages"]) if at not in skipped]}


def ignoring(skipped: Turns, split: Split | None) -> Split | None:
    """Adds the skipped words to the ignored text, so an answer that repeats them serves only those who said them.

    Gives None if the turns may not be skipped before this question.
    """
    if not (split and _in_one_language(" ".join(text for _, text in skipped.values()), split.query.question)):
        return None
    return _also_ignoring(split, (clause for turn in skipped.values() for clause in shipped().particulars(*turn)))


def _also_ignoring(split: Split, said: Iterable[str]) -> Split:
    return replace(split, query=replace(split.query, ignored="\n".join(filter(None, (split.query.ignored, *said)))))


async def _small_talk(active: Active, messages: list[Body]) -> Turns:
    """A turn is skipped only with the reply to it."""
    skipped: Turns = {}
    if len(messages) < 3:
        return skipped
    try:
        async with asyncio.timeout(active.policy.verifier_budget):
            for exchange in opening_exchanges(messages):
                if not await active.answers.models.is_small_talk(*exchange.values()):
                    break
                skipped |= exchange
    except TimeoutError:
        return {}
    return skipped


def opening_exchanges(messages: list[Body]) -> Iterator[Turns]:
    """Yields the plain turns from the user's first, in groups that each end where the user speaks again after a reply.

    What comes before the user's first turn is the app's own, and stays.
    """
    first = next((at for at, message in enumerate(messages) if message.get("role") == "user"), len(messages))
    exchange: Turns = {}
    for at, message in enumerate(messages[first : first + MOST_SKIPPED + 1], first):
        if message.get("role") == "user" and exchange and exchange[at - 1][0] == "assistant":
            yield exchange
            exchange = {}
        if message.get("role") not in ("user", "assistant") or not _is_plain(message):
            return
        exchange[at] = message["role"], "\n".join(slot.text for slot in texts_of(message, ()))


def _is_plain(message: Body) -> bool:
    content = message.get("content")
    blocks = content if isinstance(content, list) else []
    filled = (name for holder in (message, *blocks) for name, value in holder.items() if value)
    return all(map(is_text, blocks)) and _UNREAD.issuperset(filled)


def _in_one_language(opening: str, question: str) -> bool:
    """A greeting in another language than the question's may decide which language the model answers in."""
    spoken = language(opening)
    return may_be_english(question) if spoken == "en" else spoken in (None, language(question))
