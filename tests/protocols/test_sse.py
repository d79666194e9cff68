from hypothesis import given, settings
from hypothesis import strategies as st

from groundedcache.protocols.sse import EventParser

seeded = settings(derandomize=True, deadline=None, database=None)
lines = st.text(st.characters(exclude_characters="\r\n", codec="utf-8"), min_size=1, max_size=8)
cuts = st.lists(st.integers(0, 120), max_size=12)


def parse(data, cuts=(), limit=1000):
    parser, edges = EventParser(limit), [0, *sorted(cuts), None]
    events = [event for at, start in enumerate(edges[:-1]) for event in parser.feed(data[start : edges[at + 1]])]
    return events, parser.overflowed


@seeded
@given(st.lists(st.lists(lines, min_size=1, max_size=3), max_size=4), st.sampled_from(["\n", "\r\n", "\r"]), cuts)
def test_events_come_back_as_they_were_written(events, newline, cuts):
    stream = "".join(": alive\n\nevent: e\n" + "".join(f"data: {line}\n" for line in event) + "\n" for event in events)
    assert parse(stream.replace("\n", newline).encode(), cuts) == (["\n".join(e).encode() for e in events], False)


@seeded
@given(st.lists(st.sampled_from([b"data", b":", b" ", b"\r", b"\n", b"\n\n", b"data: x", b"\xe2"]), max_size=40), cuts)
def test_any_bytes_give_the_same_events_wherever_they_are_cut(parts, cuts):
    data = b"".join(parts)
    assert parse(data, cuts, 20) == parse(data, range(len(data)), 20) == parse(data, (), 20)


def test_an_unfinished_event_is_not_given():
    assert parse(b"data:a\n\ndata: b\n") == ([b"a"], False)


def test_an_event_past_the_limit_ends_the_parsing():
    assert parse(b"data: a\n\ndata: " + b"x" * 30 + b"\n\ndata: b\n\n", limit=20) == ([b"a"], True)
