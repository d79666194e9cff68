"""An answer's citations must point at the text that they were written for, even when the chunks have moved.

Numbers in square brackets are rewritten. Models cite in many other styles and languages, so any other label or
position of a chunk that has moved is taken for a citation too, unless the evidence uses it in the same words. Such an
answer is not served.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import orjson

from groundedcache.domain.entry import Entry
from groundedcache.domain.memo import text_memo
from groundedcache.domain.query import Chunk, Query
from groundedcache.text.lang.terms import folded, terms
from groundedcache.text.sentences import sentences

_MARK = re.compile(r"[\[【]\^?\d{1,4}(?:[,;] ?\d{1,4}){0,30}[\]】]")
_DIGITS = re.compile(r"\d+")
_NUMBER = re.compile(r"(?<!\d)(?<!\d[.,])\d{1,4}(?![.,]?\d)")
_LIST_NUMBER = re.compile(r"^[ *#]{0,8}\d{1,2}[.)] ", re.MULTILINE)
_CODE = re.compile(r"`[^`]*`|\A\s*(?:\{|\[\s*[{\[\"]).*|\w\[\d+\](?=[\w(=]|\.\w| [+*/=])", re.DOTALL)
_PARENTHESISED = re.compile(r"(?<![\w)])\((\d{1,4}(?:[,;] ?\d{1,4}){0,30})\)")
_SUPERSCRIPT = re.compile(r"[⁰¹²³⁴-⁹]+")
_SOURCE = r"(?:source|do[ck]ument|doc|passage|chunk|excerpt|context|snippet|reference|result|article|text)s?"
_BY_ORDER = re.compile(
    rf"\b(?:first|second|third|fourth|fifth|sixth|last|final|former|latter|top"
    rf"|both|all|two|three|four|five) {_SOURCE}\b"
    rf"|\b{_SOURCE} (?:one|two|three|four|five)\b|(?:\[|{_SOURCE} )\d+\]? ?(?:[-–]|to|through) ?\[?\d"
    r"|\b(?:erste|zweite|dritte|letzte|prim|premi|segund|deuxi|ter[cz]|troisi|últim|ultim|derni)\w* "
    r"(?:quelle|do[ck]ument|fuente|fonte|source)"
    r"|(?:最初|最後|番目|つ目)の(?:資料|文書|出典|ソース)|(?:第.|最后一)[个份篇段条](?:来源|文档|资料)",
    re.IGNORECASE,
)
_BY_NUMBER = re.compile(rf"(?:\[|\b{_SOURCE} #?)(\d{{1,4}})\b", re.IGNORECASE)
_SURROUNDINGS = 24
_MOST_NUMBERS, _MOST_SENTENCES = 50, 200


@text_memo(512, longest=4000)
def without_marks(answer: str) -> str:
    """Citation marks and the numbers of lists claim nothing."""
    return _LIST_NUMBER.sub("", _MARK.sub("", answer))


def renumbering(answer: str, old: Query, new: Query) -> dict[str, str] | None:
    """Each cited chunk that has moved gets its new number. None means that the citations cannot be made right."""
    moved = _moved(old, new)
    if not moved:
        return {}
    if _cites_otherwise(without_marks(answer), moved, old) and _cites_otherwise(_unquoted(answer, old), moved, old):
        return None
    marks = [mark for mark in _MARK.findall(answer) if not moved.isdisjoint(_DIGITS.findall(mark))]
    # A mark that is in code or JSON, or that the answer may have copied, need not be a citation.
    elsewhere = [old.question, *(chunk.text for chunk in old.evidence), *_CODE.findall(answer)] if marks else []
    if any(mark in text for mark in set(marks) for text in elsewhere):
        return None
    before = {number: chunk.digest for number, chunk in _numbered(old)}
    after = {chunk.digest: number for number, chunk in _numbered(new)}
    cited, targets = moved.intersection(_DIGITS.findall(" ".join(marks))), _targets(old)
    found = {number: after.get(before.get(number, ""), "") if len(targets[number]) == 1 else "" for number in cited}
    return found if all(found.values()) else None


def renumbered(entry: Entry, query: Query) -> Entry | None:
    """The entry is rewritten for this query. None means that its reply does not hold the answer's marks whole."""
    if not _MARK.search(entry.answer) or not (numbers := renumbering(entry.answer, entry.query, query)):
        return entry
    rewritten = 0

    def rewrite(value: Any) -> Any:
        nonlocal rewritten
        if isinstance(value, dict):
            return {name: rewrite(part) for name, part in value.items()}
        if isinstance(value, list):
            return list(map(rewrite, value))
        if isinstance(value, str) and value in entry.answer:
            rewritten += len(_MARK.findall(value))
            return _rewrite(value, numbers)
        return value

    reply = rewrite(orjson.loads(entry.reply))
    if reply and rewritten != len(_MARK.findall(entry.answer)):
        return None
    return replace(entry, answer=_rewrite(entry.answer, numbers), reply=orjson.dumps(reply))


def references_hold(old: Query, new: Query) -> bool:
    """A question may point at a chunk too, as in "What does source 2 say?"."""
    moved, questions = _moved(old, new), f"{old.question}\n{new.question}"
    if not moved or any(_possible_citations(query.question)[0] for query in (old, new)):
        return not moved
    named = (label for label in moved if not label.isdigit() and _mentions(questions, label))
    return moved.isdisjoint(_BY_NUMBER.findall(questions)) and not any(named)


def _rewrite(text: str, numbers: Mapping[str, str]) -> str:
    return _MARK.sub(lambda mark: _DIGITS.sub(lambda number: numbers.get(number[0], number[0]), mark[0]), text)


def _unquoted(answer: str, query: Query) -> str:
    """A sentence that the answer copied whole from the evidence cites nothing."""
    found = sentences(answer)
    chunks = query.evidence if len(found) <= _MOST_SENTENCES else ()

    def is_copied(sentence: str) -> bool:
        return len(sentence) >= _SURROUNDINGS and any(sentence in chunk.text for chunk in chunks)

    return without_marks("".join(sentence for sentence in found if not is_copied(sentence.strip())))


def _cites_otherwise(prose: str, moved: set[str], query: Query) -> bool:
    by_order, cited, numbers = _possible_citations(prose)
    if by_order or moved & cited or any(_mentions(prose, label) for label in moved if not label.isdigit()):
        return True
    suspects = [number for number in _NUMBER.finditer(prose) if str(int(number[0])) in moved] if moved & numbers else []
    if not suspects or len(suspects) > _MOST_NUMBERS or not moved.isdisjoint(_BY_NUMBER.findall(prose)):
        return bool(suspects)
    quoted = {pair for chunk in query.evidence for number in _NUMBER.finditer(chunk.text) for pair in _company(number)}
    return any(quoted.isdisjoint(_company(number)) for number in suspects)


@text_memo(512, longest=4000)
def _possible_citations(prose: str) -> tuple[bool, set[str], set[str]]:
    """The result says whether it cites by order, and has the numbers in parentheses or raised, and then all numbers."""
    raised = (unicodedata.normalize("NFKC", digits) for digits in _SUPERSCRIPT.findall(prose))
    cited = set(_DIGITS.findall(" ".join([*_PARENTHESISED.findall(prose), *raised])))
    return bool(_BY_ORDER.search(prose)), cited, {str(int(number)) for number in _NUMBER.findall(prose)}


def _company(number: re.Match[str]) -> set[tuple[str, str, str]]:
    """The number is paired with the term before it, and with the term after it."""
    text, value = number.string, str(int(number[0]))
    before = terms(text[max(0, number.start() - _SURROUNDINGS) : number.start()])[-1:]
    after = terms(text[number.end() : number.end() + _SURROUNDINGS])[:1]
    return {*((folded(term), value, "") for term in before), *(("", value, folded(term)) for term in after)}


def _moved(old: Query, new: Query) -> set[str]:
    now = _targets(new)
    return {name for name, digests in _targets(old).items() if now.get(name) != digests}


def _numbered(query: Query) -> list[tuple[str, Chunk]]:
    """Without a number of its own, a chunk goes by its position."""
    return [(chunk.label if chunk.label.isdigit() else str(at), chunk) for at, chunk in enumerate(query.evidence, 1)]


def _targets(query: Query) -> dict[str, list[str]]:
    """Each name that a model might cite stands for these chunks."""
    targets: dict[str, list[str]] = {}
    for number, chunk in _numbered(query):
        for name in {chunk.label, chunk.source, number} - {""}:
            targets.setdefault(name, []).append(chunk.digest)
    return targets


def _mentions(answer: str, label: str) -> bool:
    if len(label) > 2:
        return label.lower() in answer.lower()
    return re.search(rf"(?<![A-Za-z]){re.escape(label)}(?![A-Za-z])", answer) is not None
