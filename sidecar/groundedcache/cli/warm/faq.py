"""An FAQ is curated questions and answers, in a spreadsheet's rows or in JSON objects."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from groundedcache.domain.query import Chunk
from groundedcache.text.lang.retyping import question_key

_DELIMITERS = ",;\t|"
_STOPS = tuple(".?!。？！")
_TITLE_ROWS = 30
_LONGEST_CELL = 2**20
_USUAL_NAMES = {
    "question": ("question", "questions", "q", "query"),
    "answer": ("answer", "answers", "a", "reply", "response"),
    "tenant": ("tenant",),
}
_OTHER_NAMES = "--question-column and --answer-column name them"
_EVIDENCE = re.compile(r"(evidence|contexts?|chunks?)\d*")


class FaqError(Exception):
    """Its arguments are the line, if there is one, and the cause."""


@dataclass(frozen=True)
class FaqRow:
    line: int
    question: str
    answer: str
    evidence: tuple[Chunk, ...] = ()
    tenant: str = ""


@dataclass(frozen=True)
class Columns:
    """These are the names that the user gave in place of the usual ones."""

    question: str | None = None
    answer: str | None = None

    def role(self, name: str) -> str | None:
        plain = _plain(name)
        names = _USUAL_NAMES | {role: (_plain(given),) for role, given in vars(self).items() if given}
        found = next((role for role, each in names.items() if plain in each), None)
        return found or ("evidence" if _EVIDENCE.fullmatch(plain) else None)

    def are_in(self, names: Iterable[str]) -> bool:
        return {"question", "answer"} <= set(map(self.role, names))


def pairs_in_table(lines: Sequence[str], columns: Columns) -> Iterator[FaqRow]:
    """The header is the first row that names both columns, which also shows what separates them."""
    csv.field_size_limit(_LONGEST_CELL)
    headers = (
        (at, delimiter, cells)
        for at, line in enumerate(lines[:_TITLE_ROWS], 1)
        for delimiter in _DELIMITERS
        for cells in csv.reader([line[:_LONGEST_CELL]], delimiter=delimiter, skipinitialspace=True)
        if columns.are_in(cells)
    )
    above, delimiter, header = next(headers, (0, "", []))
    if not header:
        raise FaqError(None, f"no row names the columns `question` and `answer`; {_OTHER_NAMES}")
    rows = [row for row in _rows(lines, above, delimiter) if not columns.are_in(row.cells)]
    shortest = min([len(header), *(len(row.cells) for row in rows)])
    width = max(at for at, name in enumerate(header, 1) if name.strip())
    roles, is_spaced = [columns.role(name) for name in header], f"{delimiter} " in lines[above - 1]
    for row in rows:
        surplus = next(filter(str.strip, row.cells[width:]), "")
        if cell := surplus or _overflow(row, roles, delimiter, is_spaced, is_long=len(row.cells) > shortest):
            fix = f"quote any text with {delimiter!r} in it"
            fix += ", and name every column" if surplus else ", and start no cell with a space"
            raise FaqError(row.line, f"it has more cells than were meant, at {cell[:60]!r}; {fix}")
        yield pair_of(zip(header, row.cells, strict=False), columns, row.line)


class _Row(NamedTuple):
    line: int
    text: str
    cells: list[str]


def _rows(lines: Sequence[str], start: int, delimiter: str) -> Iterator[_Row]:
    reader, at = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True), start
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield _Row(at + 1, "".join(lines[at : start + reader.line_num]), cells)
            at = start + reader.line_num
    except csv.Error as error:
        raise FaqError(at + 1, f"its quotes do not pair up, or a cell is too long ({error})") from error


def _overflow(row: _Row, roles: Sequence[str | None], delimiter: str, is_spaced: bool, *, is_long: bool) -> str:
    """Finds a cell that is really the rest of the one before it, and has run into a column that may be left empty.

    The sign is an unquoted delimiter that reads as punctuation: it stands in mid-sentence before a space, which the
    header's do not, or inside a number in a row that has more cells than others.
    """
    cells = list(zip(roles, row.cells, strict=False))
    if delimiter not in ",;" or not any(cell.strip() for role, cell in cells if role not in ("question", "answer")):
        return ""
    for (role, before), (_, cell) in pairwise(cells):
        if role in (None, "tenant") or not (before.strip() and cell.strip()) or before.rstrip().endswith(_STOPS):
            continue
        in_prose = (is_long or not is_spaced) and f"{before}{delimiter} {cell}" in row.text
        in_number = is_long and (before[-1] + cell[0]).isdigit() and f"{before},{cell}" in row.text
        if in_prose or in_number:
            return cell
    return ""


def pair_of(fields: Iterable[tuple[str, Any]], columns: Columns, line: int) -> FaqRow:
    found: dict[str, str] = {}
    evidence: list[Chunk] = []
    for name, value in fields:
        if (role := columns.role(name)) == "evidence":
            chunks = (_chunk(item, line) for item in (value if isinstance(value, list) else [value]))
            evidence += [chunk for chunk in chunks if chunk.text]
        elif role in found:
            raise FaqError(line, f"two columns could be the {role}; {_OTHER_NAMES}")
        elif role:
            found[role] = _text(value, role, line)
        elif name == "history" and value:
            raise FaqError(line, "an FAQ's question has no `history`; give the whole `request`")
    question = unicodedata.normalize("NFC", found.get("question", "")).replace("\u00a0", " ")  # As people type it.
    return FaqRow(line, question, found.get("answer", ""), tuple(evidence), found.get("tenant", ""))


def require_one_answer_each(pairs: Iterable[FaqRow]) -> None:
    first: dict[object, FaqRow] = {}
    for pair in (pair for pair in pairs if pair.question and pair.answer):
        earlier = first.setdefault((question_key(pair.question), pair.evidence, pair.tenant), pair)
        if earlier.answer != pair.answer:
            raise FaqError(None, f"lines {earlier.line} and {pair.line} give one question two answers")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _text(value: Any, role: str, line: int) -> str:
    if isinstance(value, bool | dict | list):
        raise FaqError(line, f"the {role} must be text")
    text = "" if value is None else str(value)
    if re.search("[\0\ud800-\udfff]", text):
        raise FaqError(line, f"the {role} holds a character that is not text")
    return text.strip().strip("\u200b\ufeff").strip()


def _chunk(item: Any, line: int) -> Chunk:
    fields = item if isinstance(item, dict) else {"text": item}
    text, source, version, title = (
        _text(fields.get(k), "evidence", line) for k in ("text", "source", "version", "title")
    )
    return Chunk(text, "", source, version, title)
