import shutil
from pathlib import Path

import pytest

from groundedcache.domain.origin import Origin
from groundedcache.domain.usage import Usage
from groundedcache.pipeline.origins import RECENT_REPLIES, Succession
from groundedcache.server.ledger import FILE, Ledger
from groundedcache.telemetry.stats import Stats
from tests.harness import policy, rag

FACTS = ["Parcels leave the depot at noon on working days."]
USAGE = {"prompt_tokens": 900, "completion_tokens": 100, "total_tokens": 1000}


async def test_savings_are_counted_in_both_modes_and_outlive_the_process(spawn, model):
    prices = {"inputPerMillion": 1000, "outputPerMillion": 5000}
    cache = await spawn(policy(model.url, mode="Shadow", prices=prices))
    model.script("They leave at noon.", usage=USAGE, delay=0.05)
    for _ in range(3):
        await cache.ask(rag("When do parcels leave?", FACTS))
    status = await cache.status()
    assert (await cache.tokens_saved(), status.totals.shadow.hits, status.totals.served.hits) == (2000, 2, 0)
    assert await cache.metric("groundedcache_saved_money", mode="Shadow") == pytest.approx(2.8)

    cache.stop()
    await cache.start(policy(model.url, prices=prices))
    assert (await cache.ask(rag("When do parcels leave?", FACTS))).outcome == "hit"
    totals = (await cache.status()).totals
    assert (totals.requests, totals.shadow.hits, sum(day.hits for day in totals.days)) == (4, 2, 1)
    assert (totals.served.input_tokens, totals.served.output_tokens, totals.served.estimated_hits) == (900, 100, 0)
    assert totals.served.model_seconds >= 0.05

    stream = rag("Do parcels leave on Sundays?", FACTS, stream=True)
    assert [(await cache.ask(stream)).outcome for _ in range(2)] == ["miss", "hit"]
    assert "stream_options" not in model.requests[-1].body
    served = (await cache.status()).totals.served
    assert served.estimated_hits == 1
    assert 20 < served.input_tokens - 900 < 60
    assert 3 <= served.output_tokens - 100 <= 8


@pytest.mark.parametrize(("whole", "hits"), [(True, 4), (False, 0)])
def test_the_first_format_opens_and_a_damaged_file_starts_afresh(tmp_path, whole, hits):
    shutil.copy(Path(__file__).parents[1] / "formats" / FILE, tmp_path)
    if not whole:
        (tmp_path / FILE).write_bytes(b'{"format":1,"tot')
    assert Ledger(Stats(), tmp_path).totals.served.hits == hits


def test_a_new_model_takes_over_unless_the_old_one_goes_on_answering():
    old, new, unmarked = (Origin(Usage(), model="m", fingerprint=mark) for mark in ("a", "b", ""))
    succession = Succession()

    def outdated(*seen):
        for origin in seen:
            succession.see("m", origin)
        return [succession.is_outdated("m", origin) for origin in (old, new, unmarked)]

    assert outdated() == [False, False, False]
    assert outdated(old, unmarked, new) == [True, False, False]
    assert not succession.is_outdated("another", old)
    assert outdated(old, new) == [False, False, False]
    assert outdated(*[new] * RECENT_REPLIES) == [True, False, False]
