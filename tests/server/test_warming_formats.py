"""What `export` once wrote must go back in every later release, and what `record` leaves behind must go."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from groundedcache.domain.entry import entry_id
from groundedcache.pipeline import recording
from groundedcache.pipeline.call import Options, RefusedError
from groundedcache.server.warming import exported_entry
from tests.harness import eventually
from tests.server.samples import FACTS, QUESTION


def test_the_first_format_of_an_export_is_read_whole():
    lines = (Path(__file__).parents[1] / "formats/export-1.jsonl").read_bytes().splitlines()
    plain, grounded = (exported_entry(line, json.loads(line)["cache"]) for line in lines)
    assert (plain.answer, plain.origin.usage.input_tokens) == ("A scripted answer.", 100)
    assert (grounded.query.question, [chunk.text for chunk in grounded.query.evidence]) == (QUESTION, FACTS)
    assert all(entry.id == entry_id(entry.scope, entry.query) for entry in (plain, grounded))


async def test_a_recording_is_bounded_and_ends_when_it_is_abandoned():
    call = SimpleNamespace(raw=b"x" * (recording.HELD_BYTES // 2), options=Options())
    sample = recording.Capture(SimpleNamespace(key=True, call=call, last_purge=0), b"{}", 1, 1)
    recorders = recording.Recorders(linger_seconds=0.01)
    name = recorders.begin(1, None)
    for _ in range(3):
        recorders.offer(sample)
    assert recorders.collect(name) == ([sample], 2)
    recorders.offer(sample)
    await eventually(lambda: not recorders)
    with pytest.raises(RefusedError, match="has ended"):
        recorders.collect(name)
