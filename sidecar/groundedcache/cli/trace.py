"""Traces are the files of requests that `replay`, `warm` and `learn` take, and this is their one reader.

A file is UTF-8, gzipped if its name says so. It has a JSON object on each line, or is one JSON document.
"""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from click import ClickException
from pydantic import AliasChoices, AwareDatetime, BaseModel, Field, ValidationError

from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.verdict import Reason
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, Body, parse_body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES, is_responses_request

MAX_LINE_BYTES = 32 * 2**20

Expectation = Literal["prime", "hit", "miss", "any"]


class InputError(ClickException):
    """A file cannot be read as it is. The message names the file, the line and the cause."""

    def __init__(self, path: Path, line: int | None, cause: object) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class Recorded(BaseModel):
    """`record` knows this of a request beside its body."""

    time: AwareDatetime | None = None
    caller: str = ""
    """This is a digest of the credential and the other headers that keep callers apart."""
    hit: str = ""
    """This is the reason, if the reply came from the cache."""
    prefix: str = ""
    query: str = ""
    added: str = ""
    """This is a digest of what the corpus and the prefixes added."""

    @property
    def is_borrowed(self) -> bool:
        """The reply is then the cached answer to another request."""
        return self.hit in (Reason.GATES_PASSED, Reason.IGNORED_TEXT)


@dataclass(frozen=True)
class Row:
    """A row is a request of a trace, with its reply and its labels."""

    trace: str
    line: int
    dialect: Dialect
    request: Body
    reply: Body
    answer: str
    expect: Expectation
    accept: tuple[str, ...]
    """These are the right answers."""
    regime: str
    tenant: str
    latency: float
    recorded: Recorded

    @property
    def owner(self) -> tuple[str, ...]:
        """Rows that differ in this never share an answer, whatever their bodies."""
        return self.trace, self.tenant, self.recorded.caller, self.recorded.prefix, self.recorded.query


class _Turn(BaseModel):
    role: str
    content: str


class TraceLine(BaseModel, use_attribute_docstrings=True):
    request: Body | None = None
    """The body that the app sent, for any of the cached routes."""
    question: str | None = None
    """In place of `request`, with the next two."""
    evidence: list[str] = []
    """The chunks' texts."""
    history: list[_Turn] = []
    """Earlier turns, each with its `role` and `content`."""
    reply: str | Body = Field(validation_alias=AliasChoices("reply", "response"))
    """The answer's text, or the reply's whole body. It is required, and may be named `response`."""
    expect: Expectation = "any"
    """`prime` fills the cache and is not counted. `miss` makes any hit wrong. `hit` and `any` go by `accept`."""
    accept: list[str] = []
    """The right answers, if they are not just the reply."""
    regime: str = ""
    """A name to group the row under."""
    tenant: str = ""
    """Keeps callers apart, as their credentials would."""
    latency: float = Field(0, ge=0, allow_inf_nan=False)
    """The seconds that the model took, which are added to a miss."""
    recorded: Recorded = Recorded()
    """What `record` knows beside the body: the time, a digest of the caller, and whether it was a hit."""


def read_traces(paths: Sequence[Path], limit: int | None = None) -> list[Row]:
    """Up to `limit` rows of each file are read. A folder stands for the traces in it."""
    files = [file for path in paths for file in (_traces_in(path) if path.is_dir() else [path])]
    names = [file.name.removesuffix(".gz").removesuffix(".jsonl") for file in files]
    if len(set(names)) < len(names):
        names = [str(file) for file in files]
    rows = [
        row_of(fields, file, line, name)
        for name, file in dict(zip(names, files, strict=True)).items()
        for line, fields in islice(read_objects(file), limit)
    ]
    if all(row.expect == "prime" for row in rows):
        raise ClickException(f"{', '.join(map(str, paths))}: there are no requests to count")
    return rows


def read_requests(path: Path, *, anthropic: bool = False) -> Iterator[Row]:
    """A row needs no reply here, and may be a bare request body. `anthropic` names the protocol where no reply does."""
    for line, fields in read_objects(path):
        row = fields if {"request", "question"} & fields.keys() else {"request": fields}
        blank = {} if "response" in row else {"reply": {"content": []} if anthropic else ""}
        yield row_of(blank | row, path, line)


def read_lines(path: Path) -> Iterator[str]:
    """Each line has "\\n" for whatever ended it."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), ""), 1):
                if len(line) > MAX_LINE_BYTES:
                    raise InputError(path, number, f"it is longer than {MAX_LINE_BYTES // 2**20} MiB")
                yield line
    except UnicodeDecodeError as error:
        raise InputError(path, None, 'it is not UTF-8 text: save it as UTF-8, or as "CSV UTF-8"') from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(path, None, error) from error


def read_objects(path: Path) -> Iterator[tuple[int, Body]]:
    """Each JSON object comes with its line. The items of an array count as its lines."""
    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    for number, line in lines:
        # A line that holds no whole object opens a document, which takes the rest of the file.
        whole = line if line.rstrip().endswith("}") else _joined(path, number, chain([line], (it for _, it in lines)))
        with _at(path, number):
            value = json.loads(whole.removeprefix("\ufeff"))
        for at, item in enumerate(value, 1) if isinstance(value, list) else [(number, value)]:
            if not isinstance(item, dict):
                raise InputError(path, at, "it is not a JSON object")
            yield at, item


def row_of(fields: Body, path: Path, number: int, trace: str = "") -> Row:
    with _at(path, number):
        line = TraceLine.model_validate(parse_body(json.dumps(fields).encode()))  # As the sidecar would parse it.
        request = _request(line)
        dialect = _dialect(request, line.reply)
        request = dialect.streamed(dialect.accept(request), False)
        reply = dialect.written(line.reply) if isinstance(line.reply, str) else line.reply
        answer = dialect.read(reply).text
    labels = line.expect, tuple(line.accept or [answer]), line.regime, line.tenant, line.latency, line.recorded
    return Row(trace, number, dialect, request, reply, answer, *labels)


def _traces_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.jsonl"), *folder.glob("*.jsonl.gz")])


def _joined(path: Path, number: int, lines: Iterator[str]) -> str:
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        if (size := size + len(line)) > MAX_LINE_BYTES:
            raise InputError(path, number, f"it starts no JSON value that ends within {MAX_LINE_BYTES // 2**20} MiB")
    return "".join(taken)


@contextmanager
def _at(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(path, line, f"{first['loc'][0]}: {first['msg']}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(path, line, f"it is not JSON: {error}") from error
    except BadRequest as error:
        raise InputError(path, line, error) from error


def _request(line: TraceLine) -> Body:
    if line.request is not None:
        return line.request
    if line.question is None:
        raise BadRequest("a row needs a `request`, or a `question` with its `evidence`")
    chunks = tuple(Chunk(text, str(position)) for position, text in enumerate(line.evidence, 1))
    history = [(turn.role, turn.content) for turn in line.history]
    return OPENAI.build("replay", "", history, Query(line.question, chunks), {})


def _dialect(request: Body, reply: str | Body) -> Dialect:
    if is_responses_request(request):
        if not (isinstance(reply, str) or {"output", "error"} & reply.keys()):
            raise BadRequest("reply: for a request with `input`, it must be the answer's text or a response")
        return RESPONSES
    if isinstance(reply, str):
        return ANTHROPIC if "system" in request else OPENAI
    if not {"choices", "content", "error"} & reply.keys():
        raise BadRequest("reply: it must be the answer's text, a chat completion or an Anthropic message")
    return ANTHROPIC if "content" in reply else OPENAI
