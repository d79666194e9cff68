"""Each request that the model is sent begins with the one before it, through the real sidecar.

The model is a double of Anthropic, which refuses a conversation whose bytes have changed under a signature.
"""

import asyncio
import json
import random
from itertools import count

import grpc
import pytest

from groundedcache.v1.admin_pb2 import PurgeRequest
from groundedcache.v1.admin_pb2_grpc import AdminServiceStub
from tests.admin import OPEN, objects
from tests.doubles.model_server import ModelServer, as_blocks
from tests.forensics import recoverable
from tests.harness import CHAT, MESSAGES, config_map, eventually, policy, prefix
from tests.prefix.samples import manual

ANTHROPIC = {"provider": "Anthropic"}
CORPUS = {"configMaps": ["handbook"], "topK": 2}
WITH_PREFIX, NAMED = {"x-groundedcache-prefix": "docs"}, "x-groundedcache-conversation"
TOPICS = ("boots", "tents", "lamps", "ropes")
GREETING = [{"role": "assistant", "content": "Welcome! What do you need?"}]
EXAMPLE = [{"role": "user", "content": "How long for maps?"}, {"role": "assistant", "content": "Two days."}]


@pytest.fixture
async def model():
    async with ModelServer("Anthropic") as server:
        yield server


def sources(days):
    handbook = {f"{topic}.md": f"# {topic}\n\nYou may return {topic} within {days} days." for topic in TOPICS}
    text = manual().replace("## Station 0\n\n", f"## Station 0\n\nThe gate closes in {days} days. ")
    docs = prefix("docs", ["docs"], model="claude-sonnet-5", compression={"ratio": 3})
    return config_map("handbook", handbook), config_map("docs", {"manual.md": text}), docs


def user(text):
    return {"role": "user", "content": text}


def as_read(body):
    """What a signature covers: a string is one block of text, and cache markers do not count."""

    def unmarked(content):
        return [{key: value for key, value in block.items() if key != "cache_control"} for block in as_blocks(content)]

    return [unmarked(body.get("system")), *((turn["role"], unmarked(turn["content"])) for turn in body["messages"])]


class Chat:
    def __init__(self, cache, model, opening=(), headers=None, path=MESSAGES):
        self.cache, self.model, self.messages, self.headers, self.path = cache, model, [*opening], headers, path

    async def say(self, content, answer="Noted.", script=None, marked=False, **fields):
        """Gives what the model was sent, or None on a hit."""
        self.messages.append(last := user(content))
        if marked:
            *blocks, end = as_blocks(content)
            last = user([*blocks, end | {"cache_control": {"type": "ephemeral"}}])
        self.model.script(answer, **script or {})
        body = {"model": "m", "max_tokens": 99, "messages": [*self.messages[:-1], last], **fields}
        self.reply = await self.cache.ask(body, self.path, headers=self.headers)
        assert self.reply.status == 200, self.reply.raw
        whole = self.path == MESSAGES and not fields.get("stream")
        self.messages.append({"role": "assistant", "content": self.reply.json["content"] if whole else self.reply.text})
        return None if self.reply.outcome == "hit" else self.model.requests[-1].body


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
async def test_any_conversation_only_grows_whatever_is_edited_between_its_turns(serve, model, seed):
    """Conversations take turns. They draw on a corpus, on documents or on both, with or without a prefix."""
    dice, numbers = random.Random(seed), count()
    spec = {"upstream": ANTHROPIC} | ({"corpus": CORPUS | {"compress": seed == 2}} if seed else {})
    cache = await serve(*sources(30), **spec)
    chats = []
    for n in range(12):
        headers = (WITH_PREFIX if dice.random() < 0.5 else {}) | ({NAMED: f"chat {n}"} if n % 4 == 0 else {})
        chats.append(Chat(cache, model, dice.choice([[], GREETING, EXAMPLE]), headers))
    last, compared = {}, 0
    for turn in range(6):
        if turn % 2:
            await serve(*sources(30 + turn), **spec)
        for n, chat in enumerate(chats):
            changing = [f"Order {next(numbers)} is on its way."] * (dice.random() < 0.7)
            documents = [changing, changing, [f"Guest {n} has room 4."], []][n % 4]
            script = {"reasoning": "Hm."} if dice.random() < 0.4 or (n % 4 == 1 and not turn) else {}
            script |= {"tool_call": {"name": "stock", "arguments": {}}} if dice.random() < 0.25 else {}
            calls = [b for b in as_blocks(chat.messages[-1]["content"]) if b["type"] == "tool_use"] if turn else []
            results = [{"type": "tool_result", "tool_use_id": call["id"], "content": "In stock."} for call in calls]
            question = f"May I return {dice.choice(TOPICS)} at p0x3{dice.randrange(9)}x5?"
            asked = results or ("And why?" if turn and dice.random() < 0.3 else question)
            fields = {"documents": documents} if documents else {}
            answer = f"Here is what I found for guest {n}, turn {turn}."
            if sent := await chat.say(asked, answer, script, dice.random() < 0.3, **fields):
                before = last.get(n, [])
                assert as_read(sent)[: len(before)] == before, (n, turn)
                # With no name, documents that change are carried as far as the last signature.
                last[n] = as_read(sent) if n % 4 != 1 or "reasoning" in script else before
                assert all(text in json.dumps(sent) for text in documents)
                compared += bool(before)
    assert compared == 12 * 5


@pytest.mark.slow
async def test_after_an_edit_earlier_turns_keep_their_evidence_and_the_next_gets_the_new(serve, model):
    chat = Chat(await serve(*sources(30), corpus=CORPUS), model, path=CHAT)
    await chat.say("May I return boots?", stream=True)
    await serve(*sources(14), corpus=CORPUS)
    first, _, second = (turn["content"] for turn in (await chat.say("And tents?"))["messages"])
    assert "boots within 30 days" in first
    assert "tents within 14 days" in second


@pytest.mark.parametrize("lost", ["write", "read"])
@pytest.mark.slow
async def test_a_store_that_fails_between_two_turns_changes_no_earlier_byte(serve, model, qdrant, lost):
    spec = {"upstream": ANTHROPIC, "corpus": CORPUS, "store": {"qdrant": {"url": qdrant.url}}}
    chat = Chat(cache := await serve(*sources(30), **spec), model, [], WITH_PREFIX)
    if lost == "write":
        qdrant.hang()
    first = await chat.say("May I return boots?", "Yes.", {"reasoning": "Hm."}, documents=["Ann has room 4."])
    await serve(*sources(14), **spec)
    qdrant.hang() if lost == "read" else qdrant.resume()
    assert as_read(await chat.say("Why?"))[:2] == as_read(first)
    qdrant.resume()
    await cache.apply(policy(model.url))


@pytest.fixture
async def replicas(spawn, model, qdrant):
    """`await replicas(days, **spec)` gives two sidecars that share a store, and edits them when it is called again."""
    pair = []

    async def replicas(days, **spec):
        store = {"qdrant": {"url": qdrant.url, "timeout": "5s"}}
        manifests = policy(model.url, upstream=ANTHROPIC, store=store, **OPEN, **spec), *sources(days)
        if pair:
            await asyncio.gather(*(cache.apply(*manifests) for cache in pair))
        else:
            pair.extend(await asyncio.gather(spawn(*manifests), spawn(*manifests)))
        return pair

    return replicas


async def going_on(chat, cache):
    """Gives a replica's reply to the next turn, and leaves the chat as it was."""
    body = {"model": "m", "max_tokens": 99, "messages": [*chat.messages, user("Why?")]}
    return await cache.ask(body, MESSAGES, headers={**(chat.headers or {}), "cache-control": "no-cache"})


@pytest.mark.parametrize("spec", [{}, {"corpus": CORPUS}], ids=["prefix and documents", "corpus"])
async def test_a_signed_conversation_outlasts_an_outage_on_a_replica_that_lacks_its_pin(replicas, model, qdrant, spec):
    one, two = await replicas(30, **spec)
    kinds = [({}, {})] if spec else [(WITH_PREFIX, {}), ({NAMED: "ann"}, {"documents": ["Ann has room 4."]})]

    async def begin(script):
        chats = [Chat(one, model, [], headers | {"cache-control": "no-cache"}) for headers, _ in kinds]
        for chat, (_, fields) in zip(chats, kinds, strict=True):
            await chat.say(f"May I return boots at {next(numbers)}?", "Yes.", script, **fields)
        return chats

    async def statuses(chats):
        return {(await going_on(chat, two)).status for chat in chats}

    numbers = count()
    before, unsigned = await begin({"reasoning": "Hm."}), await begin({})
    await qdrant.stop()
    during, unchanged = await begin({"reasoning": "Hm."}), await begin({"reasoning": "Hm."})
    assert await statuses(unchanged[:1]) == {200}, "with no edit, today's text is the right one"
    await replicas(14, **spec)
    assert (await statuses(before + during), await statuses(unsigned)) == ({503}, {200})
    await qdrant.start()

    async def all_go_on():
        found = await statuses(before + during)
        assert 400 not in found
        return found == {200}

    await eventually(all_go_on)


async def test_a_guess_that_no_signature_confirmed_does_not_outlast_the_outage(replicas, model, qdrant):
    one, two = await replicas(30)
    ann, bob = (Chat(one, model, [], {NAMED: name, "cache-control": "no-cache"}) for name in ("ann", "bob"))
    await ann.say("Hello", documents=["Ann has room 4."])
    await qdrant.stop()
    ann.cache = bob.cache = two
    assert "room 4" not in json.dumps(await ann.say("And now?", documents=["It is Tuesday."]))
    await bob.say("Hi", documents=["Bob has room 5."])
    await qdrant.start()

    async def sent_for(chat):
        await going_on(chat, one)
        return json.dumps(model.requests[-1].body)

    async def has_caught_up():
        return "room 5" in await sent_for(bob)

    await eventually(has_caught_up)
    assert "room 4" in await sent_for(ann)


async def test_an_outage_hides_no_refusal_that_the_sidecar_cannot_have_caused(replicas, model, qdrant):
    one, two = await replicas(30)
    plain, held = Chat(one, model), Chat(two, model, [], WITH_PREFIX)
    for chat in (plain, held):
        await chat.say("May I return boots?", "Yes.", {"reasoning": "Hm."})
    await qdrant.stop()
    model.script("The prompt is too long.", status=400)
    assert [(await going_on(chat, two)).status for chat in (plain, held)] == [400, 400]


async def test_a_purge_by_text_reaches_the_conversations_of_every_replica(replicas, model):
    one, two = await replicas(30)
    chats = [Chat(one, model, [], {NAMED: str(n)}, CHAT) for n in range(3)]
    await chats[0].say("Hello", documents=["Marta lives at 1 Elm Road."])
    await chats[1].say("Hello", documents=["Bob lives at 2 Oak Lane."])
    await chats[2].say("Hello", documents=[{"text": "She has room 4.", "guest": "MARTA"}])
    assert (await objects("purge", "--text=marta", on=[one, two]))[0]["additions"] == 2
    for cache in (one, two):
        sent = json.dumps([await Chat(cache, model, it.messages, it.headers, CHAT).say(cache.url) for it in chats])
        assert [text in sent for text in ("Elm Road", "Oak Lane", "room 4")] == [False, True, False]


async def test_evidence_that_is_purged_by_its_text_is_in_no_file(spawn, model):
    cache, private = await spawn(policy(model.url, **OPEN)), 'Marta "M" Straße lives at 1 Elm Road.'
    chat = Chat(cache, model, [], {NAMED: "one"}, CHAT)
    await chat.say("Hello", documents=[private])
    await chat.say("And Bob?", documents=["Bob lives at 2 Oak Lane."])
    assert recoverable(cache.folder, "Elm Road")
    [result] = await objects("purge", '--text=marta "m" strasse', on=[cache])
    sent = json.dumps(await chat.say("Who lives where?"))
    assert (result["additions"], "Elm Road" in sent, "Oak Lane" in sent) == (1, False, True)

    async def erased():
        await asyncio.sleep(1)
        return not recoverable(cache.folder, "Elm Road")

    await eventually(erased, 90)


@pytest.mark.parametrize(
    "opening",
    [GREETING, EXAMPLE, [*EXAMPLE, *EXAMPLE], [*GREETING, *EXAMPLE]],
    ids=["greeting", "example", "examples", "both"],
)
@pytest.mark.slow
async def test_a_new_chat_gets_the_new_prefix_however_it_opens_and_an_old_one_keeps_the_old(serve, model, opening):
    cache = await serve(*sources(30))
    await Chat(cache, model, [], WITH_PREFIX).say(EXAMPLE[0]["content"], "Someone really asked this once.")
    old, new = Chat(cache, model, opening, WITH_PREFIX), Chat(cache, model, opening, WITH_PREFIX)
    await old.say("When does the gate close?", "In 30 days.")
    await serve(*sources(14))
    assert "closes in 14 days" in json.dumps(await new.say("When does the gate close?", "In 14 days."))
    assert "closes in 30 days" in json.dumps(await old.say("Why?"))
    assert "closes in 14 days" in json.dumps(await new.say("Why?"))


async def test_a_prefilled_reply_is_no_sign_of_an_earlier_chat(serve, model):
    turns = [
        user("When does the gate close?"),
        {"role": "assistant", "content": "According to the manual that I have, it"},
    ]
    for days in (30, 14):
        cache = await serve(*sources(days))
        await cache.ask({"model": "m", "messages": turns}, headers=WITH_PREFIX)
        assert f"closes in {days} days" in json.dumps(model.requests[-1].body)


async def test_signatures_tell_apart_two_chats_that_say_the_same_across_an_edit(serve, model):
    chats = []
    for days in (30, 14):
        chats.append(Chat(await serve(*sources(days), corpus=CORPUS), model, [], WITH_PREFIX))
        await chats[-1].say("May I return boots?", "Yes.", {"reasoning": "Hm."})
    for days, chat in zip((30, 14), chats, strict=True):
        assert f"boots within {days} days" in json.dumps((await chat.say("Why?"))["messages"][0])


@pytest.mark.parametrize("how", ["edited", "cut"])
async def test_a_reply_that_the_client_edits_or_that_breaks_off_still_leads_back(serve, model, how):
    chat = Chat(await serve(*sources(30)), model, [], WITH_PREFIX, CHAT)
    answer = "**The gate** closes in thirty days [1], as the manual says. Anything else?"
    await chat.say("When does the gate close?", answer, {"cut": how == "cut"}, stream=True)
    chat.messages[-1]["content"] = "The gate closes in thirty days, as the manual says." if how == "edited" else "**The"
    await serve(*sources(14))
    assert "closes in 30 days" in json.dumps(await chat.say("Why?"))


async def test_nobody_gets_the_documents_of_someone_who_said_the_same(serve, model):
    cache = await serve(upstream=ANTHROPIC)
    ann, bob = Chat(cache, model), Chat(cache, model)
    await ann.say("Hello", documents=["Ann lives at 1 Elm Road."])
    await bob.say("Hello", script={"reasoning": "Hm."}, documents=["Bob lives at 2 Oak Lane."])
    for headers in (None, {NAMED: "a guess"}):
        again = Chat(cache, model, ann.messages, headers)
        assert "Bob" not in json.dumps(await again.say(f"Who am I, {headers}?", documents=["It is Tuesday."]))
    assert "Oak Lane" in json.dumps(await bob.say("Where do I live?"))


async def test_nor_those_of_someone_who_was_served_the_same_signature(serve, model):
    cache = await serve(upstream=ANTHROPIC)
    await Chat(cache, model).say("Hello", documents=["Ann lives at 1 Elm Road."])  # Its pin must not mislead them.
    ann, bob = Chat(cache, model), Chat(cache, model)
    for chat, home in ((ann, "Ann lives at 1 Elm Road."), (bob, "Bob lives at 2 Oak Lane.")):
        await chat.say("Hello", script={"reasoning": "Hm."})
        await chat.say("Look me up.", documents=[home])
    assert ann.messages == bob.messages
    assert "Oak Lane" not in json.dumps(await ann.say("Where do I live?"))


@pytest.mark.parametrize(
    ("purge", "left"),
    [
        ({"user": "ann"}, ["boots within"]),
        ({"source": "crm/ann"}, ["boots within"]),
        ({"source": "handbook/boots.md"}, ["Elm Road"]),
        ({"user": "bob"}, ["Elm Road", "boots within"]),
        ({"all": True}, []),
    ],
)
async def test_what_is_purged_is_carried_no_further(serve, model, purge, left):
    cache = await serve(*sources(30), corpus=CORPUS | {"topK": 1}, auth={"requireToken": False})
    chat = Chat(cache, model, [], {NAMED: "one"}, CHAT)
    await chat.say("Hello", documents=[{"source": "crm/ann", "text": "Ann lives at 1 Elm Road."}], user="ann")
    await chat.say("May I return boots?", user="ann")
    async with grpc.aio.insecure_channel(cache.address) as channel:
        await AdminServiceStub(channel).Purge(PurgeRequest(**purge), timeout=60)
    sent = json.dumps(await chat.say("May I return tents?", user="ann"))
    assert [text for text in ("Elm Road", "boots within") if text in sent] == left


async def test_documents_that_stay_the_same_are_written_once(serve, model):
    chat = Chat(await serve(), model, path=CHAT)
    for question in ("Hello", "Where do I live?", "Sure?"):
        sent = await chat.say(question, documents=["Ann lives at 1 Elm Road."])
    assert ["Elm Road" in turn["content"] for turn in sent["messages"]] == [True, False, False, False, False]


async def test_no_store_keeps_no_documents(serve, model):
    chat = Chat(await serve(), model, [], {NAMED: "one", "cache-control": "no-store"}, CHAT)
    await chat.say("Hello", documents=["Ann lives at 1 Elm Road."])
    assert "Elm Road" not in json.dumps(await chat.say("Where do I live?"))


async def test_earlier_evidence_gives_way_to_the_limit_unless_it_is_signed(serve, model):
    cache = await serve(*sources(30), corpus=CORPUS, limits={"carriedBytes": 300})
    for script, carried in (({}, [1, 2, 1, 2]), ({"reasoning": "Hm."}, [1, 2, 3, 4])):
        chat = Chat(cache, model, [], {"cache-control": "no-cache"})
        sent = [await chat.say(f"May I return {topic}?", script=script) for topic in TOPICS]
        assert [json.dumps(body).count("<context>") for body in sent] == carried


async def test_a_conversation_that_outgrows_the_model_is_sent_again_without_its_earlier_evidence(serve, model):
    chat = Chat(await serve(*sources(30), corpus=CORPUS), model, path=CHAT)
    await chat.say("May I return boots?")
    model.script("This model's maximum context length is 8192 tokens.", status=400, once=True)
    await chat.say("And tents?")
    await chat.say("And lamps?")
    assert [json.dumps(request.body).count("<context>") for request in model.requests] == [1, 2, 1, 2]


async def test_a_replica_that_saw_none_of_a_conversation_writes_the_same_corpus_evidence(serve, model):
    """Another credential finds no pins, like another replica with its own store."""
    cache = await serve(*sources(30), corpus=CORPUS, upstream=ANTHROPIC)
    messages = []
    for n, topic in enumerate(TOPICS):
        model.script("Yes.", reasoning="Hm." * (n % 2))
        messages.append(user(f"May I return {topic}?"))
        reply = await cache.ask({"model": "m", "max_tokens": 9, "messages": messages}, MESSAGES, key=f"replica-{n % 3}")
        assert reply.status == 200, reply.raw
        messages.append({"role": "assistant", "content": reply.json["content"]})
    assert json.dumps(model.requests[-1].body).count("<context>") == 4
