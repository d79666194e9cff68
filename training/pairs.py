"""Turns the written chats, threads and questions into labelled pairs of a cached entry and a later request."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from groundedcache.answers.gates.edits import asides
from groundedcache.answers.gates.reading import Reader
from groundedcache.domain.entry import Echo, Entry, Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.text.lang.retyping import question_key

FOLDER = Path(__file__).parent
RETRIEVED, NEAREST = 4, 10


@dataclass(frozen=True)
class Example:
    cached: Entry
    asked: Query
    right: bool


@dataclass(frozen=True)
class Group:
    """One file, which cross-validation holds back whole."""

    kind: str
    name: str
    language: str
    examples: list[Example]
    texts: dict[str, list[tuple[str, bool]]]
    """For each probe, texts and whether they are what it looks for."""


def read_groups(reader: Reader) -> Iterator[Group]:
    for path in sorted(FOLDER.glob("*/*.yaml")):
        data, kind = yaml.load(path.read_text("utf-8"), yaml.CBaseLoader), path.parent.name
        pairs = {"chats": _chat, "threads": _threads, "questions": _questions}.get(kind)
        examples = list(pairs(data, reader)) if pairs else []
        yield Group(kind, path.stem, data.get("language", "en"), examples, _texts(data, examples, reader))


def _texts(data: dict[str, Any], examples: Sequence[Example], reader: Reader) -> dict[str, list[tuple[str, bool]]]:
    def listed(yes: str, no: str) -> list[tuple[str, bool]]:
        return [(text, key == yes) for key in (yes, no) for text in data.get(key, ())]

    def added(one: str, other: str) -> list[str]:
        return asides(reader.question(one).words, reader.question(other).words)

    messages = data.get("messages", ())
    courtesy = {" ".join(reader.answer(text).words): label for text, label in listed("courtesy", "asides")}
    for example in (example for example in examples if not example.right):
        courtesy |= dict.fromkeys(added(example.cached.query.question, example.asked.question)[:1], False)
    for place, other in enumerate(text for message in messages for text in message.get("different", ())):
        courtesy[" ".join(reader.question(other).words[-1 - place % 3 :])] = False  # These have no courtesy.
    # A message's second rewording is the message itself, with courtesy or filler around it.
    for message in (message for message in messages if "same" in message):
        courtesy |= dict.fromkeys(added(message["q"], message["same"][1]), True)
    return {
        "own": [(message["r"], "own" in message) for message in messages],
        "none": [(message["r"], "none" in message) for message in messages] + listed("declines", "replies"),
        "courtesy": list(courtesy.items()),
    }


def entry_of(question: str, evidence: Sequence[str], answer: str) -> Entry:
    query = Query(question, tuple(Chunk(text, str(n)) for n, text in enumerate(evidence, 1)))
    return Entry("", "", query, question_key(question), answer, b"{}", Reuse.GATED, 0, echo=Echo())


def _asking(entry: Entry, question: str, right: bool) -> Example:
    """The first guarantee lets the scorer see only requests with the entry's own chunks."""
    return Example(entry, replace(entry.query, question=question), right)


def _chat(chat: dict[str, Any], reader: Reader) -> Iterator[Example]:
    """Pairs each message with its nearest. A reply serves a message if it states the facts that the message needs."""
    articles = {
        name: "\n".join([article["title"], " ".join(fact for key, fact in article.items() if key != "title")])
        for name, article in chat["articles"].items()
    }
    names, messages = list(articles), chat["messages"]
    vectors = np.array([reader.question(message["q"]).vector for message in messages])
    ranks = np.argsort(-vectors @ np.array([reader.answer(text).vector for text in articles.values()]).T)
    for place, (message, vector, ranked) in enumerate(zip(messages, vectors, ranks, strict=True)):
        used = {fact.partition(".")[0] for fact in message["states"]}
        found = sorted((names[at] for at in ranked), key=lambda name: name not in used)[:RETRIEVED]
        evidence = [articles[name] for name in found]
        if len(used) == 1 and place % 3 == 0:  # Other apps retrieve one passage, or several pieces of one.
            title, *facts = chat["articles"][found[0]].values()
            evidence = [f"{title}\n{fact}" for fact in facts] if place % 2 else evidence[:1]
        entry = entry_of(message["q"], evidence, message["r"])
        # Some apps reply with their best passages, word for word.
        quoted = entry_of(message["q"], evidence, " ".join(text.partition("\n")[2] for text in evidence[:2]))
        is_answer = "none" not in message
        near = [at for at in np.argsort(-vectors @ vector)[1 : NEAREST + 1] if names[ranks[at][0]] in found]
        for other in (messages[at] for at in near):
            fits = is_answer and set(other["needs"]) <= set(message["states"])
            if not (fits and "own" in message and other["ask"] == message["ask"]):  # The labels cannot tell.
                yield _asking(entry, other["q"], fits and "own" not in message)
            if is_answer and other is messages[near[0]] and len(evidence) == RETRIEVED:
                yield _asking(quoted, other["q"], other["needs"] == message["needs"])
        for question in message.get("same", ()):
            yield _asking(entry, question, is_answer)
        for question in message.get("different", ()):
            yield _asking(entry, question, False)
            yield _asking(quoted, question, False)


def _threads(forum: dict[str, Any], _: Reader) -> Iterator[Example]:
    """The retriever brings two to four of a thread's answers and fills up with another's. The reply quotes two."""
    threads = forum["threads"]
    for thread, neighbour in zip(threads, threads[1:] + threads[:1], strict=True):
        answers, wordings = thread["answers"], thread["same"]
        others = [f"{neighbour['title']}\n{text}" for text in neighbour["answers"]]
        for place, question in enumerate(wordings):
            ranked = (answers[place % 2 :] + answers[: place % 2])[: 2 + place % 3]
            evidence = [*(f"{thread['title']}\n{text}" for text in ranked), *others][:RETRIEVED]
            entry = entry_of(question, evidence, " ".join(ranked[:2]))
            yield from (_asking(entry, other, True) for other in wordings if other != question)
            yield _asking(entry, thread["different"][place % len(thread["different"])], False)


def _questions(domain: dict[str, Any], _: Reader) -> Iterator[Example]:
    for place, need in enumerate(domain["needs"]):
        evidence, plain, reworded = (
            [domain["passages"][name] for name in need["evidence"][: 1 if place % 3 == 0 else None]],
            need["question"],
            need["reworded"],
        )
        right = [pair for other in need["same"] + reworded for pair in ((plain, other), (other, plain))]
        right += permutations(reworded[:3], 2)
        wrong = [
            (one, other) for at, other in enumerate(need["different"]) for one in (plain, reworded[at % len(reworded)])
        ]
        wrong += [(one, other) for one in (plain, *reworded[:2]) for other in need["neighbours"]]
        for answer in (need["short"], need["long"]):
            for pairs, label in ((right, True), (wrong, False)):
                yield from (_asking(entry_of(one, evidence, answer), other, label) for one, other in pairs)
