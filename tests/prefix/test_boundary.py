import random

import pytest

from groundedcache.prefix.history import PrefixHistory
from tests.prefix.samples import compiled, kept_sentences, manual

NEWS = "The Harbour Gate closes at 21:30 on 4 March."


def test_an_insertion_shifts_nothing_and_goes_last_under_its_headings():
    first = compiled(manual())
    second = compiled(manual().replace("## Station 0\n\n", f"## Station 0\n\n{NEWS} "), first)
    static, quasi, dynamic = second.current.routes[0].parts
    assert static == first.current.routes[0].parts[0]
    assert f"# Plant manual\n\n## Station 0\n\n{NEWS}" in quasi
    assert not dynamic


def test_a_sentence_that_keeps_changing_leaves_the_cached_part_and_settles_again():
    def text(rate, tail=0):
        return manual().replace("## Station 0\n\n", f"## Station 0\n\nThe day rate is {rate} euros. ") + "\n" * tail

    def part(history):
        return next(at for at, part in enumerate(history.current.routes[0].parts) if "The day rate" in part)

    fields = {"compression": {"ratio": 4, "keep": {"phrases": ["day rate"]}}}
    history, parts, statics = None, [], []
    for rate in range(4):
        # As after an operator's restart, which has only the stored form.
        history = history and PrefixHistory.model_validate_json(history.model_dump_json(by_alias=True))
        history = compiled(text(rate), history, **fields)
        parts.append(part(history))
        statics.append(history.current.routes[0].parts[0])
    assert parts == [0, 1, 2, 2]
    assert statics[1] == statics[2] == statics[3]
    for tail in range(1, 9):
        history = compiled(text(3, tail), history, **fields)
    assert part(history) == 1


@pytest.mark.slow
def test_random_edits_send_nothing_removed_keep_the_order_and_hold_the_ratio():
    chance, text = random.Random(1), manual()
    history = compiled(text)
    for edit in range(25):
        gone = chance.choice(kept_sentences(history))
        station = f"## Station {chance.randrange(40)}\n\n"
        text = text.replace(gone, "").replace(station, f"{station}Notice {edit} is posted at the North Gate. ")
        before, history = history, compiled(text, history)
        assert gone not in history.current.text + history.current.restore(gone)
        assert all(sentence in text for sentence in kept_sentences(history))
        static = [before.current.source.outline.units[at].text for at in before.current.routes[0].layout[0]]
        after = [sentence for sentence in kept_sentences(history) if sentence in static]
        assert after == [sentence for sentence in static if sentence in after]
        assert 3.7 < history.report().ratio < 4.5


def test_a_rewritten_source_or_a_new_ratio_is_laid_out_afresh():
    first = compiled(manual())
    assert compiled(manual(seed=5), first).current.routes[0].parts == compiled(manual(seed=5)).current.routes[0].parts
    eighth = {"compression": {"ratio": 8}}
    assert (
        compiled(manual(), first, **eighth).current.routes[0].parts
        == compiled(manual(), **eighth).current.routes[0].parts
    )
