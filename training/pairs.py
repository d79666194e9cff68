"""The written chats, threads and questions become labelled pairs of a cached entry and a later request."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from groundedcache.answers.gates.edits import asides
from groundedcache.answers.gates.reading import Reader
from groundedcache.domain.entry import Echo, Entry, Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.models.encoder import Encoder
from groundedcache.models.folder import Model
from groundedcache.text.lang.retyping import question_key

FOLDER = Path(__file__).parent
RETRIEVED, NEAREST = 4, 12
RETRIEVER = Model(
    "multilingual-minilm-l12-v1",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
"""An app ranks its chunks with a model other than the scorer's, so its order is a second opinion."""
_retriever = cache(lambda: Encoder(RETRIEVER))


@dataclass(frozen=True)
class Example:
    cached: Entry
    asked: Query
    right: bool


@dataclass(frozen=True)
class Group:
    """A group is one file, which cross-validation holds back whole."""

    kind: str
    name: str
    language: str
    examples: list[Example]
    texts: dict[str, list[tuple[str, bool]]]
    """Each probe has texts, and whether each is what it looks for."""


def read_groups(reader: Reader) -> Iterator[Group]:
    for path in sorted(FOLDER.glob("*/*.yaml")):
        data, kind = yaml.load(path.read_text("utf-8"), yaml.CBaseLoader), path.parent.name
        pairs = {"chats": _chat, "desks": _chat, "threads": _threads, "questions": _questions}.get(kind)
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
    answered = [message for message in messages if "r" in message]
    posts = [(text, False) for thread in data.get("threads", ()) for text in thread["answers"]]
    return {
        "own": [(message["r"], "own" in message) for message in answered] + posts,
        "none": [(message["r"], "none" in message) for message in answered] + listed("declines", "replies") + posts,
        "courtesy": list(courtesy.items()),
    }


@cache
def _vector(text: str) -> np.ndarray:
    total = _retriever().run(_retriever().tokens(text)[:126]).sum(axis=0)
    return np.asarray(total / np.linalg.norm(total))


def ranked(chunks: Iterable[str], question: str) -> list[str]:
    return sorted(chunks, key=lambda chunk: -_vector(chunk) @ _vector(question))


def entry_of(question: str, evidence: Sequence[str], answer: str) -> Entry:
    query = Query(question, tuple(Chunk(text, str(n)) for n, text in enumerate(evidence, 1)))
    return Entry("", "", query, question_key(question), answer, b"{}", Reuse.GATED, 0, echo=Echo())


def _example(cached: str, chunks: Sequence[str], answer: str | None, asked: str, right: bool) -> Example:
    """Both requests have the same chunks, as the first guarantee demands. With no answer, the best two are quoted."""
    evidence = ranked(chunks, cached)
    answer = answer or " ".join(chunk.partition("\n")[2] for chunk in evidence[:2])
    return Example(entry_of(cached, evidence, answer), entry_of(asked, ranked(chunks, asked), "").query, right)


def _chat(chat: dict[str, Any], reader: Reader) -> Iterator[Example]:
    """Each reply is paired with the nearest messages. It serves one if it states the facts that the message needs."""
    parts = {name: list(article.values()) for name, article in chat["articles"].items()}
    articles = {name: f"{title}\n{' '.join(facts)}" for name, (title, *facts) in parts.items()}
    messages = chat["messages"]
    vectors = np.array([reader.question(message["q"]).vector for message in messages])
    rankings = [ranked(articles.values(), message["q"]) for message in messages]
    for place, message in ((place, message) for place, message in enumerate(messages) if "r" in message):
        question, reply, is_answer = message["q"], message["r"], "none" not in message
        names = {fact.partition(".")[0] for fact in message["states"]} & articles.keys()
        used = {articles[name] for name in names}
        chunks = found = sorted(rankings[place], key=lambda article: article not in used)[:RETRIEVED]
        if len(names) == 1 and place % 4 == 0:  # Other apps retrieve one article, whole or in pieces.
            title, *facts = parts[names.pop()]
            chunks = [f"{title}\n{fact}" for fact in facts] if place % 8 else found[:1]
        near = [
            messages[at]
            for at in np.argsort(-vectors @ vectors[place])
            if at != place
            and rankings[at][0] in (found if chunks is found else used)
            and 2 * len({*found} & {*rankings[at][:RETRIEVED]}) >= RETRIEVED
        ]
        for rank, other in enumerate(near[:NEAREST]):
            fits = is_answer and set(other["needs"]) <= set(message["states"])
            # The labels cannot tell whether a reply that is its asker's own suits another who asks the very same.
            if not (fits and "own" in message and other.get("ask") == message.get("ask", "")):
                yield _example(question, chunks, reply, other["q"], fits and "own" not in message)
            if is_answer and rank < 2 and chunks is found:
                yield _example(question, chunks, None, other["q"], other["needs"] == message["needs"])
        for key in ("same", "different"):
            for other in message.get(key, ()):
                yield _example(question, chunks, reply, other, is_answer and key == "same")


def _threads(forum: dict[str, Any], _: Reader) -> Iterator[Example]:
    """The retriever brings two to four of a thread's answers and fills up with another's."""
    threads = forum["threads"]
    for thread, neighbour in zip(threads, threads[1:] + threads[:1], strict=True):
        own, others = ([f"{one['title']}\n{text}" for text in one["answers"]] for one in (thread, neighbour))
        for place, question in enumerate(thread["same"]):
            chunks = [*own[: 2 + place % 3], *others][:RETRIEVED]
            yield from (_example(question, chunks, None, other, True) for other in thread["same"] if other != question)
            yield from (_example(question, chunks, None, other, False) for other in thread["different"])


def _questions(domain: dict[str, Any], _: Reader) -> Iterator[Example]:
    for place, need in enumerate(domain["needs"]):
        chunks = [domain["passages"][name] for name in need["evidence"][: 1 if place % 3 == 0 else None]]
        plain, reworded = need["question"], need["reworded"]
        right = [pair for other in need["same"] + reworded for pair in ((plain, other), (other, plain))]
        right += permutations(reworded[:3], 2)
        wrong = [
            (one, other) for at, other in enumerate(need["different"]) for one in (plain, reworded[at % len(reworded)])
        ]
        wrong += [(one, other) for one in (plain, *reworded[:2]) for other in need["neighbours"]]
        for answer in (need["short"], need["long"]):
            for pairs, label in ((right, True), (wrong, False)):
                yield from (_example(one, chunks, answer, other, label) for one, other in pairs)
