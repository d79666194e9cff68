"""What names a prefix's answers in the cache, and what a conversation gets when the embedder cannot be opened."""

import pytest

from groundedcache.background import OverloadedError
from groundedcache.models.folder import ModelError
from groundedcache.prefix.restore import meanings
from groundedcache.prefix.serve.evidence import given
from groundedcache.prefix.serve.workers import choose, usable
from tests.prefix.samples import compiled, handbook

ROUTED = {"compression": {"routes": 4, "ratio": 3}}
TURNS = ["Where are the notes on ovens?", "Where are the notes on tyres in the garage?"]


@pytest.mark.parametrize("question", [None, TURNS[-1]])
async def test_an_edit_renames_just_the_requests_that_were_given_the_line(question):
    first, renamed = compiled(handbook(), **ROUTED), []
    before = await given(first.current, TURNS, question)
    sent = first.current.route(TURNS).text + "".join(first.current.restore_each(TURNS))
    lines = [line for line in handbook().splitlines() if "shelf" in line]
    for line in (*lines[::9], *(line for line in lines if "garage" in line and line in sent)):
        edited = compiled(handbook().replace(line, line.replace(".", "!")), first, **ROUTED).current
        renamed.append(await given(edited, TURNS, question) != before)
        assert renamed[-1] == (line in sent)
    assert set(renamed) == {True, False}


async def test_without_the_model_only_a_new_conversation_goes_by_words_and_it_keeps_to_them(monkeypatch, caplog):
    def absent():
        raise ModelError("cannot download")

    history = compiled(f"{handbook()}\nOffline.", **ROUTED)
    with monkeypatch.context() as patch:
        patch.setattr(meanings, "embedder", absent)
        begun = await usable(history.current, is_new=True)
        restored = list(begun.restore_each(TURNS))
        with pytest.raises(OverloadedError, match="cannot open the model"):
            await usable(history.current, is_new=False)
    assert "cannot download" in caplog.text
    assert "tyres" in restored[1]
    assert list(history.current.restore_each(TURNS)) != restored
    later = await usable(choose(history, begun.version, False, now=0), is_new=False)
    assert list(later.restore_each(TURNS)) == restored
