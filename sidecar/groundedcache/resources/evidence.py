"""A policy's `spec.evidence` says how evidence is recognised in a prompt."""

from pydantic import Field

from groundedcache.resources.spec import Spec
from groundedcache.resources.template import Template


class Markers(Spec):
    start: str = Field(min_length=1, max_length=256)
    """The literal text that comes just before the evidence."""
    end: str | None = Field(default=None, min_length=1, max_length=256)
    """The literal text that comes just after the evidence. Without it, the evidence runs to the end of its message."""
    separator: str = Field(default="\n\n", min_length=1, max_length=256)
    """The literal text between passages."""


class RetrieverTool(Spec):
    name: str = Field(min_length=1, max_length=128)
    """The tool's name, as the model calls it. It must only read: a reply that calls it may be reused."""
    query_arguments: list[str] = Field(
        default=["query", "queries", "search_query", "searchQuery", "question", "keywords", "q"], max_length=16
    )
    """The arguments that only word the search, and so may differ. Every other is a filter, and must be equal."""


class Evidence(Spec):
    templates: list[Template] = Field(default=[], max_length=16)
    """Your app's prompts, with placeholders. They are tried before the built-in ones, and `learn` writes them."""
    markers: list[Markers] = Field(default=[], max_length=16)
    """A shorter form of template, for plain passages between two literal texts."""
    retrievers: list[RetrieverTool] = Field(default=[], max_length=64)
    """An agent's tools that search documents. The gates judge their results; any other tool's must be identical."""
