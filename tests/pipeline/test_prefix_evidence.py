"""Requests that bring nothing but a prefix's name go through the gates."""

import pytest

from groundedcache.v1 import cache_pb2 as pb
from tests.harness import config_map, prefix
from tests.pipeline.searching import ASKED, OTHERS, PATIENT, PERMITS, REWORDED
from tests.prefix import samples
from tests.prefix.samples import manual

WHOLE, COMPRESSED = {"strategy": "CacheOnly"}, {"ratio": 4}


def handbook(compression, price="40"):
    pages = {name: f"# {name}\n\n{text.replace('40', price)}" for name, text in (PERMITS, *OTHERS)}
    return config_map("docs", pages | {"manual.md": manual()}), prefix("docs", ["docs"], compression=compression)


async def ask(cache, question):
    body = {"model": "m", "messages": [{"role": "user", "content": question}]}
    return await cache.ask(body, headers={"x-groundedcache-prefix": "docs"})


@pytest.mark.parametrize("compression", [WHOLE, COMPRESSED])
async def test_a_retyped_question_hits_until_the_prefix_is_edited(serve, model, compression):
    model.script(PERMITS[1])
    cache = await serve(*handbook(compression))
    questions = (ASKED, ASKED.lower(), f"Hello team! {ASKED} Many thanks", "Where is a parking permit sold?")
    assert [(await ask(cache, question)).outcome for question in questions] == ["miss", "hit", "hit", "miss"]
    await serve(*handbook(compression, "55"))
    assert (await ask(cache, ASKED.upper())).outcome == "miss"


async def test_a_reworded_question_hits_and_a_purge_of_its_source_covers_it(serve, model):
    model.script(PERMITS[1])
    cache = await serve(*handbook(WHOLE), gates=PATIENT, auth={"requireToken": False})
    assert [(await ask(cache, question)).reason for question in (ASKED, REWORDED)] == ["no-entry", "gates-passed"]
    await cache.rpc("Invalidate", pb.InvalidateRequest(source="docs/parking.md"))
    assert (await ask(cache, REWORDED)).outcome == "miss"


async def test_a_question_that_matches_no_passage_hits_only_when_retyped(serve):
    cache = await serve(*handbook(WHOLE))
    questions = ("Qué cuesta aparcar?", "¿qué cuesta aparcar", "Qué cuesta comer?")
    assert [(await ask(cache, question)).outcome for question in questions] == ["miss", "hit", "miss"]


@pytest.mark.slow
async def test_an_edit_to_text_that_an_answer_was_not_given_leaves_it_cached(serve, model):
    def source(text):
        return config_map("docs", {"a.md": text}), prefix("docs", ["docs"], compression={"routes": 4, "ratio": 4})

    cache, question = await serve(*source(text := samples.handbook())), "Where are the notes on ovens?"
    first = await ask(cache, question)
    unsent = next(line for line in text.splitlines() if "tyres" in line and line not in str(model.requests[-1].body))
    await serve(*source(text := text.replace(unsent, unsent.replace("tyres", "spare tyres"))))
    second = await ask(cache, question)
    assert (first.outcome, second.outcome) == ("miss", "hit")
    assert first.headers["x-groundedcache-prefix-version"] != second.headers["x-groundedcache-prefix-version"]
    await serve(*source(text.replace("ovens are on shelf 4", "ovens are on shelf 40")))
    assert (await ask(cache, question)).outcome == "miss"
