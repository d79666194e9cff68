"""A chat is split as if it had not opened with small talk, and as if its hits had been asked in their entries' words.

The model is still sent every turn as it came.
"""

import asyncio
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from groundedcache.answers.gates.small_talk import shipped
from groundedcache.domain.digest import digest
from groundedcache.pipeline.call import Call
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.messages import is_text, texts_of
from groundedcache.protocols.split import Split
from groundedcache.resources.policy import PolicySpec
from groundedcache.state.active import Active
from groundedcache.text.lang.detect import language, may_be_english
from groundedcache.upstream.headers import Caller

Turns = dict[int, tuple[str, str]]
"""This holds the role and the text of each turn, by its index among the messages."""

MOST_SKIPPED = 6
_UNREAD = frozenset({"role", "content", "type", "text", "id", "status", "cache_control"})
"""A message or a block with any other field, such as a name, a tool call or reasoning, is never small talk."""


async def split_after_small_talk(active: Active, call: Call, caller: Caller) -> Split | None:
    body, replaced = in_wordings(call.body, await _first_wordings(active, call, caller))
    skipped = await _small_talk(active, body["messages"]) if active.policy.profile.gates else {}
    return await call.work(active, split_without, skipped, replaced, call.dialect, body, active.policy.spec)


def split_without(skipped: Turns, replaced: list[str], dialect: Dialect, body: Body, spec: PolicySpec) -> Split | None:
    """The words that were skipped or replaced are ignored text, so an answer that repeats them serves nobody else."""
    if skipped:
        kept = [message for at, message in enumerate(body["messages"]) if at not in skipped]
        split = dialect.split(body | {"messages": kept}, spec.evidence, spec.limits.chunks)
        if split and _in_one_language(" ".join(text for _, text in skipped.values()), split.query.question):
            said = (clause for turn in skipped.values() for clause in shipped().particulars(*turn))
            return _also_ignoring(split, [*replaced, *said])
    split = dialect.split(body, spec.evidence, spec.limits.chunks)
    return _also_ignoring(split, replaced) if split and replaced else split


def turn_key(caller: Caller, call: Call, question: str) -> str:
    return digest(caller.identity, call.options.tenant, question)


async def _first_wordings(active: Active, call: Call, caller: Caller) -> dict[int, str]:
    """A turn that hit stands for its entry's question, so that follow-ups meet."""
    if len(call.body["messages"]) < 3 or not active.answers.reworded:
        return {}
    return {
        at: first
        for at, asked, answer in answered_turns(call.body)
        if (first := await active.answers.first_wording(turn_key(caller, call, asked), asked, answer))
    }


def answered_turns(body: Body) -> Iterator[tuple[int, str, str]]:
    """Each opening exchange of one question and one answer comes as the question's index and the two texts."""
    for exchange in opening_exchanges(body["messages"]):
        if len(exchange) == 2:
            (_, asked), (_, answer) = exchange.values()
            yield min(exchange), asked, answer


def in_wordings(body: Body, wordings: Mapping[int, str]) -> tuple[Body, list[str]]:
    """The result is the body with these words in the turns at these indexes, and the words that they replace."""
    if not wordings:
        return body, []
    messages = list(body["messages"])
    for at, words in wordings.items():
        content = messages[at]["content"]
        messages[at] = messages[at] | {"content": words if isinstance(content, str) else [content[0] | {"text": words}]}
    return body | {"messages": messages}, [asked for at, asked, _ in answered_turns(body) if at in wordings]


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
    """An exchange is the plain turns up to where the user speaks again after a reply.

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
