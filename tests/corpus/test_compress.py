from groundedcache.corpus.compress import compress
from groundedcache.domain.query import Chunk
from tests.corpus.words import BagOfWords


async def test_the_nearest_sentences_stay_in_order_and_every_chunk_keeps_one():
    chunks = [
        Chunk(
            "Parking is free. Refunds take a\nweek. Dogs may enter. Refunds go to your card.", source="a/b", heading="H"
        ),
        Chunk("We open at nine."),
    ]
    assert await compress("refunds", chunks, BagOfWords()) == (
        Chunk("Refunds take a\nweek. Refunds go to your card.", source="a/b", heading="H"),
        Chunk("We open at nine."),
    )


async def test_rows_keep_their_header_and_code_stays_whole():
    table = "| Part | Price |\n|-|-|\n| nut | 1 |\n| bolt | 2 |\n| gear | 3 |\n"
    code = "```\nbolt = 1. Other = 2\n\nprint(bolt)\n```"
    kept = await compress("bolt", [Chunk(table), Chunk(code), Chunk("Only this.")], BagOfWords())
    assert [chunk.text for chunk in kept] == ["| Part | Price |\n|-|-|\n| bolt | 2 |", code, "Only this."]


async def test_nothing_is_embedded_when_nothing_can_be_dropped():
    embed = BagOfWords()
    assert await compress("q", [], embed) == ()
    assert await compress("q", [Chunk("One."), Chunk("")], embed) == (Chunk("One."), Chunk(""))
    assert embed.texts == []
