"""An entry as a line of an export, and back. No I/O.

An entry holds its scope only as a hash, of the prompt, the caller and the cache's own identity. So it can go back where
it came from, and nowhere else.
"""

import json
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter, ValidationError

from groundedcache.domain.digest import digest
from groundedcache.domain.entry import Entry

FORMAT = 1
_ENTRY = TypeAdapter(Entry)


class SkippedError(Exception):
    """Why an answer is not kept. The message never quotes it."""


def export_line(entry: Entry, cache: str) -> bytes:
    """`cache` is the policy's identity."""
    fields: dict[str, Any] = asdict(entry) | {"reply": entry.reply.decode(errors="replace")}
    query = fields.pop("query")
    del query["open_ended"]
    line = {"export": FORMAT, "question": query.pop("question"), "answer": fields.pop("answer"), **query, **fields}
    line["cache"] = cache
    return json.dumps(line | {"check": _check(line)}, ensure_ascii=False).encode(errors="backslashreplace")


def exported_entry(data: bytes, cache: str) -> Entry:
    """Raises SkippedError."""
    try:
        line = dict(json.loads(data))
        if line["export"] != FORMAT:
            raise SkippedError("it was exported by a later release")
        if line.pop("check") != _check(line):
            raise SkippedError("it was edited after the export; to give an answer of your own, use an FAQ")
        if line["cache"] != cache:
            raise SkippedError("it was exported under another policy, upstream, model or epoch")
        return _ENTRY.validate_python({**line, "query": line})
    except (KeyError, TypeError, ValueError, ValidationError, RecursionError) as error:
        raise SkippedError("it is not a line of an export") from error


def _check(line: dict[str, Any]) -> str:
    """Finds an edit, not a forgery. Numbers are left out, since tools such as jq write them in their own way."""
    texts = {name: value for name, value in line.items() if name not in ("created", "origin")}
    return digest(json.dumps(texts, sort_keys=True))
