"""This file says which tool calls retrieve, and takes out what differs between two runs of the same exchange.

A retriever's arguments are of two kinds. Those that word its query matter only through what they bring, which the
gates judge. Any other may filter, by year, product or account, and a result need not show that it did, so it stays.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from groundedcache.domain.digest import digest
from groundedcache.domain.query import Chunk
from groundedcache.protocols.body import BadRequest, Body, Path, encode_body, parse_body, value_at
from groundedcache.protocols.messages import REASONING, REASONING_ITEMS, blocks_of, is_block, is_text, texts_of
from groundedcache.resources.evidence import RetrieverTool
from groundedcache.text.lang.retyping import question_key
from groundedcache.text.sentences import sentences

_MOST_CALLS, _MOST_ARGUMENTS, _LONGEST_QUERY = 64, 32, 2000
"""Past these, calls are compared as they stand."""
_LONGEST_LEAD_IN = _LONGEST_HEADING = 200
_OPERATOR = re.compile(r"""(?<![\w.])[\w.]{1,64}+(?::|\ ?[<>!]?=\ ?|\ ?[<>]\ ?)(?:"[^"]*+"|'[^']*+'|\S++)""")


class _Call(NamedTuple):
    at: Path
    id: Any
    name: Any
    arguments: Any


class ToolCalls:
    """It reads the calls that the model has made since the user asked the question, in message `turn`."""

    def __init__(
        self,
        messages: list[Body],
        turn: int,
        question: str,
        retrievers: Sequence[RetrieverTool],
        listings: Sequence[Path],
    ) -> None:
        """`listings` are the paths of the results that have the form of a search's."""
        self._messages, self._question = messages, question
        self._listed = set(map(self._answered_at, listings))
        self._settled: dict[Path, list[Any]] = {}
        self._retrievals: dict[str | None, tuple[str, str]] = {}
        self._searches: set[Path] = set()
        self.ignored: list[str] = []
        """These are the queries, lead-ins and thinking that `settle` leaves out."""
        calls = [call for index in range(turn, len(messages)) for call in _calls_in(messages[index], index)]
        if calls and len(calls) <= _MOST_CALLS:
            self._read(calls, {retriever.name: retriever.query_arguments for retriever in retrievers})

    def retrieved(self, path: Path, chunks: Sequence[Chunk]) -> list[Chunk] | None:
        """The chunks of the result at `path` go under their call and source. None means that it is no retriever's.

        A paragraph that moves from one call's result to another's is then another chunk.
        """
        if (answered := self._answered_at(path)) not in self._retrievals:
            return None
        name, call = self._retrievals[answered]
        return [
            replace(c, heading=f"> {call}\n{c.heading}".rstrip("\n"), source=c.source or f"tool:{name}") for c in chunks
        ]

    def settle(self, messages: list[Body]) -> list[Body]:
        """The calls are numbered, as their ids are random, and their queries blanked. Messages may have holes by now.

        Arguments are listed with what was blanked, so that they can equal no others.
        """
        ids: dict[str, int] = {}

        def numbered(holder: Body, key: str) -> Body:
            name = holder.get(key)
            return {**holder, key: ids.setdefault(name, len(ids)) if isinstance(name, str) else [name]}

        def arguments(call: _Call) -> list[Any]:
            as_given = _blanked(call.arguments, []) if isinstance(call.arguments, dict) else [call.arguments]
            return self._settled.get(call.at[:3], as_given)

        def message(index: int, holder: Body) -> Body:
            if isinstance(holder.get("content"), str) and len(holder) == 2:
                return holder
            calls = list(_calls_in(holder, index))
            holder = {key: list(value) if isinstance(value, list) else value for key, value in holder.items()}
            for call in calls:
                items, place = holder[str(call.at[1])], call.at[3]
                item = items[place] = numbered(items[place], "id")
                if call.at[1] == "content":
                    item["input"] = arguments(call)
                else:
                    item["function"] = {**item["function"], "arguments": arguments(call)}
            if isinstance(content := holder.get("content"), list):
                holder["content"] = [numbered(b, "tool_use_id") if is_block(b, "tool_result") else b for b in content]
            if calls and self._searches.issuperset(call.at[:3] for call in calls):
                said, holder = _prose(holder), _without_lead_in(holder)
                kept = set(_prose(holder))
                self.ignored += (text for text in said if text not in kept)
            return numbered(holder, "tool_call_id") if "tool_call_id" in holder else holder

        return [message(index, holder) for index, holder in enumerate(messages)]

    def _answered_at(self, path: Path) -> str | None:
        """This is the id of the call whose result is at `path`."""
        message = self._messages[int(path[1])]
        is_whole = message.get("role") in ("tool", "function")
        named = message.get("tool_call_id") if is_whole else value_at(message, path[2:4]).get("tool_use_id")
        return named if isinstance(named, str) else None

    def _read(self, calls: list[_Call], named: dict[str, list[str]]) -> None:
        asked = question_key(self._question) if len(self._question) <= _LONGEST_QUERY else digest(self._question)
        ids, found = Counter(call.id for call in calls if isinstance(call.id, str)), []
        for call in calls:
            given = call.arguments
            if not (isinstance(call.name, str) and isinstance(given, dict) and len(given) <= _MOST_ARGUMENTS):
                continue
            keys = {key: question_key(text) for key, value in given.items() if (text := _as_query(value))}
            repeats = [key for key, value in given.items() if value == self._question or keys.get(key) == asked]
            if repeats:  # Any other tool may act on the very words, so they may only be retyped.
                self._settled[call.at[:3]] = [*_blanked(given, repeats), asked]
            self.ignored += (_as_query(given[key]) for key in repeats if given[key] != self._question)
            if not (isinstance(call.id, str) and ids[call.id] == 1):
                continue
            # With no list, a retriever is a tool that is given only the question, and gives back passages.
            if call.name in named if named else len(repeats) == len(given) > 0 and call.id in self._listed:
                worded = sorted({*repeats, *keys.keys() & named.get(call.name, ())})
                operators = sorted(op for key in worded for op in _OPERATOR.findall(_as_query(given[key])))
                filters = {key: value for key, value in given.items() if key not in worded}
                shown = " ".join([call.name, *([encode_body(filters, sort_keys=True).decode()] if filters else ())])
                wording = ["" if key in repeats else keys[key] for key in worded]
                found.append((call, worded, operators if named else [], shown, wording))
        alike = Counter(shown for _, _, _, shown, _ in found)
        for number, (call, worded, operators, shown, wording) in enumerate(found, 1):
            # Nothing but their wording says which of two such calls a result answers.
            self._settled[call.at[:3]] = [*_blanked(call.arguments, worded), operators, wording * (alike[shown] > 1)]
            self.ignored += (_as_query(call.arguments[key]) for key, own in zip(worded, wording, strict=True) if own)
            if named:
                self._searches.add(call.at[:3])
            if len(shown) > _LONGEST_HEADING or not shown.isprintable():
                shown = digest(shown)
            self._retrievals[call.id] = (call.name, f"{shown} #{number}" if len(found) > 1 else shown)


def _calls_in(message: Body, index: int) -> Iterator[_Call]:
    """Each call comes with its message, field, rank among that field's calls, and place in the field."""
    listed, content = (
        found if isinstance(found := message.get(key), list) else () for key in ("tool_calls", "content")
    )
    functions = (
        (at, item)
        for at, item in enumerate(listed)
        if isinstance(item, dict) and isinstance(item.get("function"), dict)
    )
    for rank, (at, item) in enumerate(functions):
        name, arguments = item["function"].get("name"), _parsed(item["function"].get("arguments"))
        yield _Call((index, "tool_calls", rank, at), item.get("id"), name, arguments)
    for rank, (at, use) in enumerate(found for found in enumerate(content) if is_block(found[1], "tool_use")):
        yield _Call((index, "content", rank, at), use.get("id"), use.get("name"), use.get("input"))


def _parsed(arguments: Any) -> Any:
    try:
        return parse_body(arguments.encode()) if isinstance(arguments, str) else [arguments]
    except (BadRequest, UnicodeEncodeError):
        return arguments


def _as_query(value: Any) -> str:
    """An argument that is not words gives no query."""
    parts = value if isinstance(value, list) and len(value) <= _MOST_ARGUMENTS else [value]
    is_words = all(isinstance(part, str) for part in parts) and sum(map(len, parts)) <= _LONGEST_QUERY
    return "\n".join(parts) if is_words else ""


def _blanked(arguments: Body, keys: list[str]) -> list[Any]:
    return [arguments | dict.fromkeys(keys), sorted(keys)]


def _prose(message: Body) -> list[str]:
    """Prose is what a message says and thinks, in any of the protocols."""
    blocks = [block.get("text") or block.get("thinking") for block in blocks_of(message)]
    items = _maps(message.get(REASONING_ITEMS))
    parts = [part.get("text") for item in items for name in ("content", "summary") for part in _maps(item.get(name))]
    return [text for text in (*map(message.get, ("content", *REASONING)), *blocks, *parts) if isinstance(text, str)]


def _maps(items: Any) -> list[Body]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _without_lead_in(message: Body) -> Body:
    """Before a search a model thinks, or says that it will look. More than a sentence may be a part of the answer."""
    text = "".join(slot.text for slot in texts_of(message, ())).strip()
    is_idle = len(text) <= _LONGEST_LEAD_IN and len(list(sentences(text))) <= 1
    kept = {key: value for key, value in message.items() if key not in REASONING and key != REASONING_ITEMS}
    content = message.get("content")
    if isinstance(content, list) and len(blocks_of(message)) == len(content):
        said = (block for block in content if not is_block(block, "thinking", "redacted_thinking"))
        return kept | {"content": [block for block in said if not (is_idle and is_text(block))] or None}
    return kept | {"content": None} if is_idle and isinstance(content, str | None) else kept
