"""Says what every kind of source must be able to do, and what their readers share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from groundedcache.prefix.outline import Outline, Role, Unit
from groundedcache.prefix.planner import PrefixPlan, SourceSize, plan
from groundedcache.prefix.pricing import Pricing, pricing_for
from groundedcache.prefix.render import render
from groundedcache.prefix.selection import Selection
from groundedcache.resources.policy import Provider
from groundedcache.resources.prefix import FIRST_MATCH, Keep, Match, PrefixSpec, StoredMatch
from groundedcache.text.tokens import estimate_tokens


class SourceError(Exception):
    """The source cannot be used. `reason` is the CamelCase reason of the condition that says so."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason, self.message = reason, message

    def __str__(self) -> str:
        return self.message


class Restorer(ABC):
    def index_some(self) -> bool:
        """Does a fraction of a second of any long indexing, and says whether more is left."""
        return False

    def route(self, turn: str) -> int:
        """Gives the number of the prefix for a conversation that opens with this turn."""
        return 0

    @abstractmethod
    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]: ...


class AnySource(ABC):
    """Holds a source as an outline, whether it has just been read or comes from a stored version."""

    in_tools: ClassVar[bool] = False
    """If this is set, it goes into a request's `tools`, and not its system prompt."""
    per_request: ClassVar[bool] = False
    """If this is set, each request brings the text, and gets the prefix without asking for it."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.outline = Outline(units)

    @classmethod
    @abstractmethod
    def read(cls, spec: PrefixSpec, documents: Mapping[str, str]) -> Self:
        """Raises SourceError."""

    @abstractmethod
    def restorer(self, match: StoredMatch, routes: Sequence[Sequence[int]], characters: int) -> Restorer:
        """Indexes the source, given the units of each prefix. It raises ModelError if it needs a model and has none."""

    def match(self, wanted: Match | None) -> StoredMatch:
        """Says how a new version is to be restored, if this kind has more than one way. It raises SourceError."""
        return FIRST_MATCH

    def by_merit(self) -> list[int] | None:
        """Ranks the units that may go in the prefix. With None, `boundary` chooses and follows the edits."""
        return None

    def write(self, order: Iterable[int]) -> str:
        """Gives what the model reads of these units."""
        return render(self.outline, (at for at in order if self.outline.units[at].role != Role.DATA))

    def size(self) -> SourceSize:
        return SourceSize(estimate_tokens(self.write(range(len(self.outline)))), Selection(self.outline).tokens)

    @classmethod
    def pricing(cls, spec: PrefixSpec, provider: Provider, served_context: int | None = None) -> Pricing:
        pricing = pricing_for(provider, spec.model, spec.prompt_cache.ttl, spec.planner)
        unmarked = cls.in_tools and spec.planner.implicit_tool_caching
        served = served_context if provider == "vLLM" and not cls.per_request else None
        return pricing.model_copy(update={"caches_unmarked": unmarked, "served_context": served})

    def plan(self, size: SourceSize, pricing: Pricing, spec: PrefixSpec) -> PrefixPlan:
        return plan(size, pricing, spec, spec.planner.requests_per_hour)


def is_kept_whole(name: str, keep: Keep) -> bool:
    return not {name, name.partition("/")[2], name.rpartition("/")[2]}.isdisjoint(keep.documents)


def folded(text: str) -> str:
    """Folds a text as `keep` compares its phrases and headings."""
    return " ".join(text.casefold().split())


def parse_json(name: str, text: str, reason: str) -> Any:
    """Whatever it returns can be written as JSON in UTF-8 again. It raises SourceError."""
    try:
        value = json.loads(text.removeprefix("\ufeff"))
        compact(value).encode()
    except json.JSONDecodeError as error:
        raise SourceError(reason, f"{name}, line {error.lineno}, column {error.colno}: {error.msg}") from error
    except RecursionError as error:
        raise SourceError(reason, f"{name} is nested too deeply") from error
    except ValueError as error:
        raise SourceError(reason, f"{name} holds a number or a character that JSON cannot carry: {error}") from error
    return value


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
