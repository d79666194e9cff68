import asyncio
import time

import pytest

from groundedcache.corpus import retriever as module
from groundedcache.corpus.retriever import KEEP_SECONDS, CorpusNotReady, Retriever
from groundedcache.domain.query import Chunk
from groundedcache.resources.store import StoreSpec
from groundedcache.store.open import open_store
from groundedcache.text.chunking import chunk_document
from tests.corpus.words import DIMENSIONS, BagOfWords
from tests.store.samples import eventually, vector

OLD = {
    "docs/returns.md": "# Refunds\nRefunds take 30 days.\n# Gifts\nGift cards never expire.",
    "docs/shipping.md": "Parcels leave from Leeds.",
    "docs/empty.md": "",
}
NEW = OLD | {"docs/returns.md": OLD["docs/returns.md"].replace("30", "14")}


@pytest.fixture
async def store(qdrant, tmp_path):
    spec = StoreSpec.model_validate({"qdrant": {"url": qdrant.url, "timeout": "5s"}})
    opened = await open_store(spec, owner="a/b", embedder="bag", dimensions=DIMENSIONS, data_dir=tmp_path, api_key=None)
    yield opened
    await opened.close()


async def synced(store, documents):
    embed = BagOfWords()
    retriever = Retriever(store, embed)
    await retriever.sync(documents)
    return retriever, embed


async def best(retriever, question):
    return (await retriever.retrieve(question, 1))[0].text


async def test_the_nearest_chunks_come_first_and_none_twice(store):
    retriever, _ = await synced(store, OLD | {"docs/twin.md": OLD["docs/shipping.md"]})
    chunks = await retriever.retrieve("Where do parcels leave from?", 10)
    assert chunks[0] == Chunk("Parcels leave from Leeds.", source="docs/shipping.md")
    assert len(chunks) == 3
    assert len(await retriever.retrieve("Where do parcels leave from?", 2)) == 2


async def test_an_empty_corpus_gives_no_chunks(store):
    retriever, _ = await synced(store, {"docs/empty.md": ""})
    assert await retriever.retrieve("Anything?", 5) == ()


async def test_an_edit_embeds_one_chunk_and_clears_the_retrieval_cache(store):
    retriever, embed = await synced(store, OLD)
    gifts = await retriever.retrieve("gift cards", 1)
    assert await best(retriever, "refunds") == "Refunds take 30 days."
    embed.texts.clear()
    await retriever.sync(NEW)
    assert embed.texts == ["Refunds\nRefunds take 14 days."]
    assert await best(retriever, "refunds") == "Refunds take 14 days."
    assert await retriever.retrieve("gift cards", 1) == gifts


async def test_replicas_on_different_versions_share_embeddings_but_never_text(store):
    old, _ = await synced(store, OLD)
    new, embed = await synced(store, NEW)
    assert len(embed.texts) == 1
    assert [await best(each, "refunds") for each in (old, new)] == ["Refunds take 30 days.", "Refunds take 14 days."]
    for documents in (OLD, NEW):
        _, restarted = await synced(store, documents)
        assert restarted.texts == []


async def test_embeddings_that_left_the_corpus_are_deleted_in_time(store, qdrant):
    chunks = [chunk for name, text in OLD.items() for chunk in chunk_document(name, text)]
    await store.put_embeddings({c.digest: vector(c.text, DIMENSIONS) for c in chunks}, time.time() - KEEP_SECONDS - 1)
    _, embed = await synced(store, NEW)
    assert len(embed.texts) == 1
    assert {p["name"] for p in qdrant.payloads()} == {c.digest for n, t in NEW.items() for c in chunk_document(n, t)}


async def test_it_retrieves_while_qdrant_is_down_and_a_later_sync_stores_what_it_missed(store, qdrant):
    await qdrant.stop()
    retriever, embed = await synced(store, OLD)
    assert await best(retriever, "refunds") == "Refunds take 30 days."
    await qdrant.start()

    async def refilled():
        await retriever.sync(OLD)
        return len(qdrant.payloads()) == 3

    await eventually(refilled)
    qdrant.empty()
    assert await best(retriever, "gift cards") == "Gift cards never expire."
    assert len(embed.texts) == 3 + 2


async def test_in_mid_sync_it_finds_new_text_and_never_old(store):
    retriever, embed = await synced(store, OLD)
    assert await best(retriever, "refunds") == "Refunds take 30 days."
    bulk = {f"bulk/{n}": f"Depot {n} stores crates." for n in range(600)}
    embed.texts.clear()
    syncing = asyncio.create_task(retriever.sync(NEW | bulk))
    await asyncio.sleep(0)
    assert await best(retriever, "refunds") == "Refunds take 14 days."
    assert await best(retriever, "What does depot 99 store?") == "Depot 99 stores crates."
    assert len(embed.texts) < 600
    syncing.cancel()


async def test_the_last_of_overlapping_syncs_wins(store):
    retriever = Retriever(store, BagOfWords())
    waiting = asyncio.create_task(best(retriever, "refunds"))
    await asyncio.gather(retriever.sync(OLD), retriever.sync(NEW))
    assert await waiting == "Refunds take 14 days."


async def test_with_no_embedder_it_retrieves_by_words(store):
    async def broken(_):
        raise RuntimeError("no model")

    retriever = Retriever(store, broken)
    with pytest.raises(RuntimeError):
        await retriever.sync(OLD | {"docs/ja.md": "送料は全国一律です。"})
    assert await best(retriever, "Do gift cards expire?") == "Gift cards never expire."
    assert await best(retriever, "送料はいくら？") == "送料は全国一律です。"


async def test_before_any_sync_it_says_so(store, monkeypatch):
    monkeypatch.setattr(module, "_WAIT_SECONDS", 0.01)
    with pytest.raises(CorpusNotReady):
        await Retriever(store, BagOfWords()).retrieve("refunds", 1)


async def test_a_repeated_question_is_not_embedded_and_another_year_gets_its_own_evidence(store):
    retriever, embed = await synced(store, {f"years/{y}": f"Revenue in {y} was high." for y in range(2000, 2030)})
    embed.texts.clear()
    for year in (2023, 2024, 2023):
        assert await best(retriever, f"What was revenue in {year}?") == f"Revenue in {year} was high."
    assert len(embed.texts) == 2


async def test_only_a_retyped_question_is_spared_its_search(store):
    retriever, embed = await synced(store, OLD)
    asked = ["Do parcels go from Leeds to Rome?", "Do parcels go from Rome to Leeds?"]
    chunks = await retriever.retrieve(asked[0], 2)
    assert await retriever.retrieve("Hello, do parcels go from leeds to Rome", 2) is chunks
    assert len(await retriever.retrieve(asked[0], 1)) == 1
    await retriever.retrieve(asked[1], 2)
    assert embed.texts[-3:] == [asked[0], *asked]
