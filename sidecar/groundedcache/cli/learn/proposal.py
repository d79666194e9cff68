"""A proposal says where a set of requests keeps its question and its chunks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from pydantic import ValidationError

from groundedcache.cli.learn.alignment import BREAKS, NUMBER, Cell, align, is_most, merged, widened, without_dates
from groundedcache.cli.learn.chunks import Guess, guesses, named
from groundedcache.cli.learn.samples import MOST_CHUNKS, Fields, Sample, split_all
from groundedcache.domain.query import Chunk
from groundedcache.protocols.shapes.asking import asks
from groundedcache.protocols.shapes.placeholders import PART, decoded, escaped
from groundedcache.protocols.shapes.templates import find_own, own_layout
from groundedcache.protocols.split import Split
from groundedcache.resources.template import Template

_Reading = tuple[list[Cell], Cell, Cell | None]
"""A reading is a text's cells, and the gaps that hold the evidence and the question."""

_ROLES = ("tool", "system", "user", "history")
_SHORTEST_EVIDENCE = 40
_EXCERPT = 120
_QUESTION_LABEL = re.compile(r"(?:question|query|request|user|human|input|\bq|質問|问题)\W*$", re.IGNORECASE)
_QUESTION_WORD = re.compile(r"\s*(?:what|which|who|whose|when|where|why|how)(?: |$)", re.IGNORECASE)
"""People often leave out the question mark."""
_OPENS_A_SECTION = re.compile(r"(?:[:：>\]]|\n#.*|[-=]{3})\s*$")
_SHARED_OPENING = re.compile(r"(?:^|(?<=\n)|(?<=[:>\"])|(?<=: ))(?:[A-Za-z']+ ){1,4}$")


class _Outcome(NamedTuple):
    fields: Fields
    sure: int
    """It reads this many requests without doubt."""
    credited: int
    """This is the same count, but most requests count as all."""
    explained: int
    """It accounts for this much of the text around the chunks."""

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.credited, self.explained, self.sure


def propose(samples: Sequence[Sample]) -> Fields | None:
    """The template that explains most wins. The shortest requests may have no evidence, and so hide its form."""
    tried = _of_likeliest_role(samples, samples)
    if not any(outcome.explained and outcome.sure == len(samples) for outcome in tried):
        by_length = sorted(samples, key=lambda sample: sum(len(sample.text(role)) for role in _ROLES))
        tried += _of_likeliest_role(by_length[len(samples) // 4 :], samples)
    return max(tried, key=lambda outcome: outcome.merit).fields if tried else None


def _of_likeliest_role(aligned: Sequence[Sample], samples: Sequence[Sample]) -> list[_Outcome]:
    """Evidence is the most text that varies. Earlier turns vary too, so they are tried last."""
    texts = {role: tuple(sample.text(role) for sample in aligned) for role in _ROLES}
    cells = {role: widened(align(its)) for role, its in texts.items() if all(its)}
    sizes = {role: max((c.size for c in its if c.key is None), default=0) for role, its in cells.items()}
    for role in sorted(cells, key=lambda role: (role == "history", -sizes[role])):
        readings = _readings(role, cells) if sizes[role] >= _SHORTEST_EVIDENCE else []
        if tried := [outcome for reading in readings for outcome in _outcomes(role, cells, reading, samples)]:
            return tried
    return []


def _readings(role: str, cells: dict[str, list[Cell]]) -> list[_Reading]:
    """There may be several, since what looks like the question may be the title of a passage."""
    evidence = max(_gaps(cells[role]), key=lambda cell: cell.size)
    question, is_sure = _question(cells["user"], evidence)
    readings = [(cells[role], evidence, question)] if question or role != "user" else []
    if role == "user" and (parted := _parted(cells[role], evidence)):
        return readings + parted if is_sure else parted
    return readings


def _outcomes(
    role: str, cells: dict[str, list[Cell]], reading: _Reading, samples: Sequence[Sample]
) -> Iterator[_Outcome]:
    cells = dict(cells)
    cells[role], evidence, question = reading
    if question:
        cells["user"], question = _with_its_opening(cells["user"], question)
    # What varies beside the evidence may be more of it, or a list of its sources. Both readings are tried.
    whole = _whole_evidence(cells[role], evidence, question)
    for its, gap in [whole] if whole[1] == evidence else [whole, (cells[role], evidence)]:
        yield from _around(role, cells | {role: its}, gap, question, samples)


def _around(
    role: str, cells: dict[str, list[Cell]], evidence: Cell, question: Cell | None, samples: Sequence[Sample]
) -> Iterator[_Outcome]:
    at = cells[role].index(evidence)
    before, after = cells[role][:at], cells[role][at + 1 :]
    if role == "history" and not before:
        return
    asked = (question or merged(cells["user"])).values
    others = {name: _pattern(cells[name], asked, whole=False) for name in ("system", "user") if name in cells}
    others = {name: text for name, text in others.items() if name != role and text not in ("", "{question}")}
    for guess in dict.fromkeys(guesses(before, evidence, after)):
        around = [*before[: len(before) - guess.head], Cell("{chunks}", ()), *after[guess.tail :]]
        for whole in (False, True):
            fields = others | {role: _pattern(around, asked, whole=whole)}
            if outcome := _tried(_with_chunks(fields, role, guess), samples, guess):
                yield outcome
                if outcome.credited == len(samples):
                    break


def _with_chunks(fields: Fields, role: str, guess: Guess) -> Fields:
    if fields[role].endswith("{chunks}") and role != "tool" and (guess.chunk or "{text}").endswith(("text}", "json}")):
        fields[role] += "{...}"  # So that an instruction after the last chunk is not taken for part of it.
    separator = None if not guess.chunk and guess.separator == "\n\n" else guess.separator
    return fields | {name: text for name, text in (("chunk", guess.chunk), ("separator", separator)) if text}


def _tried(fields: Fields, samples: Sequence[Sample], guess: Guess) -> _Outcome | None:
    """It measures how well the template reads the requests, once its chunks' fields are named."""
    try:
        if not (read := _read(samples, fields)):
            return None
        if guess.chunk:
            fields = fields | {"chunk": named(guess.chunk, [split.query.evidence for split in read])}
            read = _read(samples, fields)
    except ValidationError:
        return None
    chunks = sum(_passages_in(split.query.evidence) for split in read)
    if not read or (guess.weight and chunks <= len(read)):
        return None
    sure = sum(not split.exact_only for split in read)
    return _Outcome(fields, sure, len(samples) if is_most(sure, len(samples)) else sure, guess.weight * chunks)


def _passages_in(chunks: Sequence[Chunk]) -> int:
    """A text that only opens another is no passage, but the name of one in a list."""
    texts = sorted({chunk.text for chunk in chunks})
    names = {text for text, later in pairwise(texts) if later.startswith(text)}
    return sum(chunk.text not in names for chunk in chunks)


def _read(samples: Sequence[Sample], fields: Fields) -> list[Split]:
    """The splits that this template made count only if they are most."""
    if "tool" in fields:  # Any tool result has the same shape, whatever read it.
        layout = own_layout(Template.model_validate(fields))
        fitting = [sample for sample in samples if find_own([layout], "tool", sample.text("tool"), MOST_CHUNKS)]
        read = [split for split in split_all(fitting, [fields]) if split.query.evidence]
    else:
        read = [split for split in split_all(samples, [fields]) if split.shape.startswith("template")]
    return read if is_most(len(read), len(samples)) else []


def _gaps(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.key is None]


def _fixed_before(cells: Sequence[Cell], at: int) -> str:
    start = max((index + 1 for index in range(at) if cells[index].key is None), default=0)
    return "".join(cell.key or "" for cell in cells[start:at])


def _likeness(values: Sequence[str]) -> float:
    """It scores how like questions the values are. Those have several words, differ from each other, and often ask."""
    values = [decoded(value) or value for value in values]
    wordy = sum(" " in value.strip() or not value.isascii() for value in values) / len(values)
    if wordy < 0.5 or 2 * len(set(values)) <= len(values) or 4 * sum(not v.strip() for v in values) > len(values):
        return 0
    asking = sum(asks(value) or bool(_QUESTION_WORD.match(value)) for value in values)
    return (len(set(values)) + 2 * asking - sum(map(len, values)) / 500) / len(values)


def _question(cells: list[Cell], evidence: Cell) -> tuple[Cell | None, bool]:
    """It returns the likeliest gap, and whether anything but its being there speaks for it."""
    scores = {
        gap: likeness + 2 * bool(_QUESTION_LABEL.search(_fixed_before(cells, cells.index(gap))))
        for gap in _gaps(cells)
        if gap is not evidence and (likeness := _likeness(gap.values))
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best, best is not None and scores[best] > 1


def _parted(cells: list[Cell], gap: Cell) -> list[_Reading]:
    """Only white space may stand between question and evidence in a gap. The likeliest question is first."""
    options, at = [], cells.index(gap)
    for space, is_last in product((PART, *BREAKS), (True, False)):
        parts = [value.rpartition(space)[::-1] if is_last else value.partition(space) for value in gap.values]
        asked, others = (tuple(part[side] for part in parts) for side in (0, 2))
        if all(others) and not any(PART in text for text in asked) and (likeness := _likeness(asked)) > 1:
            sides = widened(align(others)), widened(align(asked))
            if all(map(_gaps, sides)):
                first, last = sides if is_last else sides[::-1]
                whole = [*cells[:at], *first, Cell(space, (space,) * len(parts)), *last, *cells[at + 1 :]]
                evidence, question = (max(_gaps(side), key=lambda cell: cell.size) for side in sides)
                options.append((likeness, (whole, evidence, question)))
    return [reading for _, reading in sorted(options, key=lambda option: -option[0])]


def _with_its_opening(cells: list[Cell], question: Cell) -> tuple[list[Cell], Cell]:
    """Every sample may happen to begin with "How do I"."""
    at = cells.index(question)
    opening = _SHARED_OPENING.search(_fixed_before(cells, at))
    start = at - 2 * len(opening[0].split()) if opening else at
    whole = merged(cells[start : at + 1])
    return [*cells[:start], whole, *cells[at + 1 :]], whole


def _whole_evidence(cells: list[Cell], evidence: Cell, question: Cell | None) -> tuple[list[Cell], Cell]:
    """A passage that every request retrieved looks like the app's own text, and parts the evidence in two."""
    places = [at for at, cell in enumerate(cells) if cell.key is None]
    first = last = places.index(cells.index(evidence))

    def joins(left: int, beyond: int) -> bool:
        run = "".join(cell.values[0] for cell in cells[places[left] + 1 : places[left + 1]])
        if cells[places[beyond]] is question or (question and cells[places[beyond]].values == question.values):
            return False
        recurs = sum(re.sub(r"\d+", "", run)[-8:] in re.sub(r"\d+", "", value) for value in evidence.values)
        is_large = cells[places[beyond]].size >= _SHORTEST_EVIDENCE
        return is_large and (2 * recurs > len(evidence.values) or not _OPENS_A_SECTION.search(run))

    while first and joins(first - 1, first - 1):
        first -= 1
    while last + 1 < len(places) and joins(last, last + 1):
        last += 1
    whole = merged(cells[places[first] : places[last] + 1])
    return [*cells[: places[first]], whole, *cells[places[last] + 1 :]], whole


def _pattern(cells: Sequence[Cell], asked: tuple[str, ...], *, whole: bool) -> str:
    """A pattern has only a little text around the placeholders that matter, so that it outlives edits."""
    pieces = list(_pieces(without_dates(cells), asked))
    holes = [at for at in range(1, len(pieces), 2) if pieces[at] != "{...}"]
    if not holes:
        return ""
    while holes[0] > 1 and not re.search(r"\w", pieces[holes[0] - 1]):  # Without a word, it could fit anywhere.
        holes.insert(0, holes[0] - 2)
    while holes[-1] < len(pieces) - 2 and pieces[holes[-1] + 1].isspace():  # Nor does white space end a pattern.
        holes.append(holes[-1] + 2)
    first, *middle, last = pieces[holes[0] - 1 : holes[-1] + 2]
    first, last = first or "{...}" * (holes[0] > 1), last or "{...}" * (holes[-1] < len(pieces) - 2)
    if whole:
        return "".join([first, *middle, last])
    middle[1::2] = map(abridged, middle[1::2])
    return "".join([_end(first), *middle, _start(last)])


def _pieces(cells: Sequence[Cell], asked: tuple[str, ...]) -> Iterator[str]:
    """Fixed texts alternate with placeholders."""
    fixed, follows_gap = "", False
    for varies, run in groupby(
        cells, lambda c: c.key in (None, "{chunks}") or (c.key == NUMBER and len({*c.values}) > 1)
    ):
        for cell in run:
            if not varies:
                fixed += cell.values[0]
                continue
            if follows_gap and not fixed and cell.values and cell.values != asked:
                continue
            follows_gap = bool(cell.values) and cell.values != asked
            in_json = ":json" * bool(re.search(r'":\s*"$', fixed))
            yield escaped(fixed)
            yield "{chunks}" if not cell.values else f"{{question{in_json}}}" if cell.values == asked else "{...}"
            fixed = ""
    yield escaped(fixed)


def abridged(text: str) -> str:
    """A pattern's long fixed text loses its middle."""
    return f"{_start(text)}{{...}}{_end(text)}" if len(text) > 3 * _EXCERPT else text


def _start(text: str) -> str:
    """This is the text up to the end of its first line that holds something, or of a word in a long one."""
    found = re.match(rf"\s*(?:[^\n]{{0,{_EXCERPT}}}(?:\n|$)|[^\n]{{0,{_EXCERPT}}} )", text)
    return found[0] if found else text


def _end(text: str) -> str:
    return _start(text[::-1])[::-1]
