"""Times the gates' rules, and shows that they take linear time on hostile text.

The common paths are given in CPU time, and as a ratio to embedding one question. Each hostile case runs at two sizes.
Its ratio is the cost of a character in the larger over its cost in the smaller: 1 is linear, and 8 is quadratic.

    python benchmarks/gate_speed.py
"""

import asyncio
import random
import time
from collections.abc import Callable
from functools import partial

from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.runner import Aids, Trial, run
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.models.embedder import Embedder
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import question_key

RULES = Profile.of(Gates.model_validate({"verifier": "None"})).gates
LOOP = asyncio.new_event_loop()
SMALL, LARGE = 16_000, 128_000
WORST_RATIO = 3
UNITS = [*" \n.?!`[(-1a²あ何", "a ", "A ", "1 ", "1,", "[1] ", "a. ", "ab.", "not ", "thanks! ", "source ", "a, B "]
QUESTION, ANSWER = "How soon are refunds paid?", "Refunds are paid within 14 days."


def every_rule(entry: Entry, query: Query) -> None:
    async def think(work, *args):
        return work(*args)

    async def first_seen(digests):
        return dict.fromkeys(digests, -1)

    retyped = question_key(entry.query.question) == question_key(query.question)
    for gate in RULES:
        LOOP.run_until_complete(run([gate], Trial(entry, query, 1, retyped, Aids(think, first_seen, None, None, None))))


def stored(question: str, texts: list[str], answer: str) -> Entry:
    return Entry("", "", asking(question, texts), "", answer, b"", Reuse.GATED, 0)


def asking(question: str, texts: list[str]) -> Query:
    return Query(question, tuple(Chunk(text, str(position)) for position, text in enumerate(texts, 1)))


def seconds(work: Callable[[], object], times: int) -> float:
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times


def common_paths() -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghiklmnoprstuw", k=6)) for _ in range(3000)]

    def filler() -> str:
        return " ".join(f"The {' of the '.join(chance.choices(words, k=10))}." for _ in range(6))

    texts = [ANSWER, *(filler() for _ in range(4))]
    entry, arrivals = stored(QUESTION, texts, ANSWER), iter([filler() for _ in range(500)])
    embedding = seconds(partial(Embedder.load().embed, [QUESTION]), 100)
    paths: dict[str, Callable[[], Query]] = {
        "retyped, same evidence": lambda: asking(f"Hi, {QUESTION.lower()}", texts),
        "other words, one chunk of five swapped": lambda: asking(
            "When are refunds paid?", [*texts[:4], next(arrivals)]
        ),
    }
    for name, query in paths.items():
        took = seconds(lambda: every_rule(entry, query()), 500)  # noqa: B023 (called within the loop)
        print(f"{name}: {took * 1000:.2f} ms, {took / embedding:.2f} of an embedding")


def hostile(unit: str, size: int) -> None:
    text = unit * (size // len(unit))
    for question, answer, arrival in ((text, ANSWER, "Tea."), (QUESTION, text, "Tea."), (QUESTION, ANSWER, text)):
        entry = stored(f"{question}x", [ANSWER, "Cake."], answer)
        every_rule(entry, asking(f"The {question}X", [ANSWER, f"It is the 1 {arrival} refund"]))


if __name__ == "__main__":
    common_paths()
    costs = {unit: [seconds(partial(hostile, unit, size), 1) / size for size in (SMALL, LARGE)] for unit in UNITS}
    unit, (small, large) = max(costs.items(), key=lambda item: item[1][1] / item[1][0])
    print(f"worst ratio on hostile text: {large / small:.1f}, for {unit!r}")
    raise SystemExit(large / small > WORST_RATIO)
