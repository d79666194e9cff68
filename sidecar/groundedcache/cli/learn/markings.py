"""Marks go on what else varies in the prompts: a second list of the sources, a clock, a name and a request's id.

Each candidate is tried with the splitter, and kept only if it does what it was made for. All other text that varies
may be a plan, a role or an instruction, so it keeps entries apart.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from groundedcache.cli.learn.alignment import LONGEST_DATE, start_of_date
from groundedcache.cli.learn.samples import Fields, Sample, fixed_texts, split_all
from groundedcache.models.embedder import Embedder
from groundedcache.protocols.shapes.clock import time_of_day
from groundedcache.protocols.shapes.placeholders import escaped
from groundedcache.protocols.split import Split
from groundedcache.resources.template import PLACEHOLDER

_ROLES = ("system", "user", "tool")
_MOST_MARKS, _MOST_MENTIONS, _MOST_FIELDS = 10, 12, 4
_LONGEST_LABEL, _LONGEST_NAME = 48, 64
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|[^ ]")
_REQUEST_ID = re.compile(r"(?:request|trace|correlation)[ _-]?id\W{1,4}$", re.IGNORECASE)
# Each is a kind of thing that prompts say about a user, by examples. The first two of each list may be marked.
_VALUES = (
    "Maria Garcia|John Smith|Wei Zhang|Aisha Khan|Olga|David|Kenji Sato|Emma|王芳|Иван Петров",
    "Tom|Amy|Joe|Eva|Max|Lucy|Ali|Mia|Leo|Sara",
    "Paris|Brazil|New York|Kenya|Tokyo|Bavaria|上海",
    "English|Spanish|Deutsch|Japanese|Arabic",
    "Basic|Premium|Gold|Enterprise|Free trial|Standard",
    "Administrator|Guest|Manager|Engineer|Sales|Finance",
    "Acme Ltd|Siemens|Northwind Traders|Toyota|Globex Inc.",
    "Laptop|iPhone|Savings account|Washing machine|Windows",
    "Monday|Friday|March|October|Morning",
)
_LABELS = (
    "Customer name|User|Name|Customer|Username",
    "You are talking to|You are helping|Greet|Address the user as|The user is",
    "Plan|Tier|Subscription|Plan name|The user is on",
    "Location|City|Country|Branch|The user lives in",
    "Language|Reply in|Tone|Style",
    "Role|Team|Department|Their manager is",
    "Company|Company name|Provider|Organisation",
    "Product|Device|Model|Product name",
    "Status|Condition|Category|Topic|Preference",
)
_TIMES = (
    "Current time|Today is|It is now|Date|Now|Local time|The time is",
    "Today is Monday|It is Friday, June|The date is Saturday the|We are now on Wednesday",
    "Appointment|Their booking is at|Meeting|Departure",
    "Delivery|Order placed|Payment due|Deadline|Expires",
    "Opening hours|We close at|Last login",
)

_Place = tuple[int, int]


def markings(samples: Sequence[Sample], templates: list[Fields]) -> list[Fields]:
    """Each marking is a further template that makes more of the prompts alike. It raises ModelError."""
    found: list[Fields] = []

    def texts(role: str, *more: Fields) -> list[str]:
        return [fixed_texts(split)[role] for split in split_all(samples, [*templates, *found, *more])]

    for role in _ROLES:
        if len(set(before := texts(role))) > 1:
            lists = _mentions(before, split_all(samples, templates))
            tried = [{"name": "sources", role: "{sources}", "mention": mention} for mention in lists]
            best = min(tried, key=lambda fields: _varying_size(texts(role, fields)), default=None)
            found += [best] if best and _varying_size(texts(role, best)) < _varying_size(before) else []
    for role in _ROLES[:2]:
        before = texts(role)
        gaps = _gaps(before) if len(set(before)) > 1 else []
        for name, places, patterns in _fields(before, gaps):
            wanted = sum(map(len, texts(role))) - sum(end - start - 1 for start, end in places)  # A hole is one long.
            tried = [{"name": name, role: pattern} for pattern in patterns]
            found += [fields for fields in tried if sum(map(len, texts(role, fields))) == wanted][:1]
    return found[:_MOST_MARKS]


def varying_lines(splits: Sequence[Split]) -> list[str]:
    """Not every request has these lines of the fixed texts."""
    held = [dict.fromkeys(re.split("[\n\0]", "\n".join(fixed_texts(split).values()))) for split in splits]
    return list({line: None for lines in held for line in lines if not all(line in other for other in held)})


def _varying_size(texts: Sequence[str]) -> int:
    return sum(map(len, set(texts)))


def _mentions(texts: Sequence[str], splits: Sequence[Split]) -> list[str]:
    """With the chunks' own fields put back as placeholders, one item of a list of sources is a run that repeats."""
    runs = Counter[str]()
    for text, split in zip(texts, splits, strict=True):
        names: dict[str, str] = {}
        for position, chunk in enumerate(split.query.evidence, 1):
            title = next((line for line in chunk.heading.split("\n") if not line.startswith("> ")), "")
            names |= {chunk.label or str(position): "{rank}", title: "{title}", chunk.source: "{source}"}
        values = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
        pieces = re.split(rf"(?<![0-9A-Za-z])({values})(?![0-9A-Za-z])", text) if values else [text]
        written = "".join(names[piece] if at % 2 else escaped(piece) for at, piece in enumerate(pieces))
        places = [found for found in PLACEHOLDER.finditer(written) if found[2]]
        for at, first in enumerate(places):
            runs.update(written[first.start() : last.end()] for last in places[at : at + _MOST_FIELDS])
    usable = [run for run, n in runs.most_common() if n >= len(texts) and "\0" not in run and len(run) < 256]
    return usable[:_MOST_MENTIONS]


def _gaps(texts: Sequence[str]) -> list[list[_Place]]:
    """A gap is a stretch of words that varies between words that all the texts share. It has a place in every text."""
    words = [[found.span() for found in _WORD.finditer(text)] for text in texts]
    keys = [[text[start:end] for start, end in spans] for text, spans in zip(texts, words, strict=True)]
    partners = []
    for row in keys:
        blocks = SequenceMatcher(None, keys[0], row).get_matching_blocks()
        partners.append({first + at: other + at for first, other, size in blocks for at in range(size)})
    shared = [[its[at] for its in partners] for at in partners[0] if all(at in its for its in partners)]
    return [
        [(its[a + 1][0], its[b - 1][1]) if b > a + 1 else (0, 0) for its, a, b in zip(words, left, right, strict=True)]
        for left, right in pairwise([[-1] * len(texts), *shared, list(map(len, words))])
        if any(b > a + 1 for a, b in zip(left, right, strict=True))
    ]


def _fields(texts: Sequence[str], gaps: list[list[_Place]]) -> Iterator[tuple[str, list[_Place], list[str]]]:
    """Each field that may be marked comes with its place in every text, and the patterns that might mark it."""
    first, clocks = texts[0], set[_Place]()
    holes = [*(gap[0] for gap in gaps if gap[0][1]), *(found.span() for found in re.finditer("\0", first))]

    def label(end: int) -> str:
        """A label is the app's own words before `end`, or before the gap that it is in."""
        end = next((a for a, b in holes if a < end <= b), end)
        start = max((b for _, b in holes if b <= end), default=0)
        text = first[max(start, end - _LONGEST_LABEL) : end]
        text = text.partition(" ")[2] or text if start < end - _LONGEST_LABEL else text
        return re.sub(r"(?s).*(?:\n|[.!?] |。)(?=.*[^\W\d].{3})", "", text)

    def closing(start: int) -> str:
        """A closing is the app's own text from `start` to the end of its next word."""
        after = first[start : min((a for a, _ in holes if a >= start), default=len(first))] if start >= 0 else ""
        return escaped(re.findall(r"\W*\w{0,16}", after)[0])

    for gap in gaps:
        values = [text[start:end] for text, (start, end) in zip(texts, gap, strict=True)]
        times = [_time_at(text, place) for text, place in zip(texts, gap, strict=True)]
        if all(end for _, end in times):
            if times[0] not in clocks and _is_clock(first, times[0][0]):
                clocks.add(times[0])
                # A label ends before the date, so that it fits on other days. With none, the next line places it.
                before, next_line = label(start_of_date(first, times[0][0])), first.find("\n", times[0][1])
                patterns = [f"{escaped(before)}{{clock}}", f"{{clock}}{closing(next_line)}"]
                yield "clock", times, patterns[not any(map(str.isalpha, before)) :]
        elif all(value.strip() and len(value) <= _LONGEST_NAME and not {"\n", "\0"} & {*value} for value in values):
            before, after = label(gap[0][0]), closing(gap[0][1]).partition("\n")[0]
            patterns = [f"{escaped(before)}{{ignore}}{after}"]
            if _REQUEST_ID.search(before):
                yield "request-id", gap, patterns
            elif _are_names(before, values):
                yield "name", gap, patterns


def _time_at(text: str, place: _Place) -> _Place:
    """This is the time of day that overlaps `place`, or an empty place."""
    at = max(text.rfind("\n", 0, place[0]) + 1, place[0] - 2 * LONGEST_DATE)
    end = min((text + "\n").index("\n", place[1]), place[1] + LONGEST_DATE)
    while (time := time_of_day(text, at, end)) and time[1] <= place[0]:
        at = time[1]
    return time if time and time[0] < place[1] else (0, 0)


def _is_clock(text: str, time: int) -> bool:
    """The time of a user's appointment varies too, but it is theirs, and its label says so."""
    sentence = re.split(r"[\n\0|。]|(?<=\w{4})[.!?] |[\"'], ", text[max(0, time - 2 * LONGEST_DATE) : time])[-1]
    words = re.findall(r"[^\W\d]+", re.split(r"\d", sentence)[0])
    return not words or _nearest([" ".join(words)], _TIMES) < 2


def _are_names(label: str, values: Sequence[str]) -> bool:
    """A plan may be called Ruby and a city Charlotte, so the values and their label must both be those of a name."""
    if any(character.isdigit() or character in ":;=|()" for value in values for character in value):
        return False
    for edge in (0, -1):  # A word that takes few values beside those that take many is another field, such as a plan.
        if 2 * len({value.split()[edge] for value in values}) <= len(set(values)):
            return False
    words = " ".join(re.findall(r"[^\s:：\"'{}=-]+", label))
    return bool(words) and _nearest(sorted(set(values)), _VALUES) < 2 and _nearest([words], _LABELS) < 2


def _nearest(texts: Sequence[str], kinds: Sequence[str]) -> int:
    """The multilingual embedder's nearest centroid gives the kind, so that no language needs a list of words."""
    embed = Embedder.load().embed
    centroids = np.array([embed(examples.split("|")).mean(axis=0) for examples in kinds])
    return int(np.argmax(centroids @ embed(texts).mean(axis=0) / np.linalg.norm(centroids, axis=1)))
