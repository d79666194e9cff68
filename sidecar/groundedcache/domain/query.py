"""A question and the evidence that came with it."""

from dataclasses import dataclass, field
from functools import cached_property

from groundedcache.domain.asker import Asker
from groundedcache.domain.digest import digest


@dataclass(frozen=True)
class Chunk:
    """One passage of evidence."""

    text: str
    label: str = ""
    """What a citation would call it, if the prompt names it. Often a position, so not part of its identity."""
    source: str = ""
    """The id of the document it came from, for the source-version gate and for `Invalidate`."""
    version: str = ""
    """That document's version tag."""
    heading: str = ""
    """Whatever else the model is shown about it: title, URL, dates and other attributes."""

    @cached_property
    def digest(self) -> str:
        return digest(self.heading, self.text)

    @property
    def whole(self) -> str:
        """Its text under its heading, as the models and the gates read it."""
        return f"{self.heading}\n{self.text}" if self.heading else self.text


@dataclass(frozen=True)
class Query:
    question: str
    evidence: tuple[Chunk, ...] = ()
    """In the prompt's order, since citations are positional."""
    asker: Asker | None = field(default=None, compare=False)
    """For purges alone: the scope is what keeps askers apart. None in an entry of 0.1.0, which may be anyone's."""
    ignored: str = field(default="", compare=False)
    """The text of the request that the policy leaves out of the scope, such as a name. No entry keeps it."""
    open_ended: bool = field(default=False, compare=False)
    """Nothing says where the prompt's evidence ends, so a chunk may be an instruction. No stored entry keeps this."""

    @cached_property
    def digests(self) -> frozenset[str]:
        return frozenset(chunk.digest for chunk in self.evidence)

    @property
    def sources(self) -> frozenset[str]:
        return frozenset(chunk.source for chunk in self.evidence if chunk.source)
