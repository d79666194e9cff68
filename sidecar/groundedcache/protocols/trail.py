"""A trail leads one request of a conversation to what an earlier one left for it.

A conversation has no id, so it is known by what has been said in it. Each reply leaves marks, which the next request
works out again from the reply that it quotes. A greeting or an example that an app wrote itself was never a reply, so
it leads nowhere, and a new chat that opens with one stays new.

Words are public: two people can say the same and be told the same. A mark is private only if it also takes a name that
the caller gave the conversation, or the signature on that very reply. An earlier signature will not do, since an exact
hit gives it to everyone who began alike.
"""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from groundedcache.domain.digest import digest
from groundedcache.protocols.body import Body
from groundedcache.protocols.messages import (
    REASONING_ITEMS,
    instructions_of,
    is_block,
    texts_of,
    without_billing_header,
)

_OPENING_LETTERS = 32
_NOT_A_LETTER = re.compile(r"[\W\d_]+")
_SEALS = {"thinking": "signature", "redacted_thinking": "data", "reasoning": "encrypted_content"}


class Mark(NamedTuple):
    key: str
    private: bool = False
    beyond_words: bool = False
    """It takes a name or some signature."""


class Said(NamedTuple):
    """This is a reply, as far as it tells one conversation from another."""

    text: str
    seal: str = ""


@dataclass(frozen=True)
class Trail:
    """A trail is a conversation's way to its pins. It is small, so it can be held while the model writes."""

    earlier: tuple[Mark, ...]
    """The conversation's earlier replies may have left these, the likeliest first."""
    asked: str
    name: str
    seal: str
    """This is the signature's digest, from the last reply that had one."""
    prefill: str

    @property
    def is_signed(self) -> bool:
        return bool(self.seal)

    def marks(self, said: Said | None) -> list[Mark]:
        """This request's reply leaves these marks. With None it broke off, and any quoted reply may be it.

        So it is too for a client that rewrites replies, but not on a first turn, which an example may repeat.
        """
        whole = said and said._replace(text=self.prefill + said.text)
        return _marks(self.asked, self.name, self.seal, whole, or_any=bool(self.earlier) or not said)


def trail_of(body: Body, caller: str, name: str = "") -> Trail:
    """Only the words count, as clients move markers between turns. `name` is the caller's for the conversation."""
    system = instructions_of(without_billing_header(body) | {"messages": []})
    key, seal = digest("conversation", caller, *(slot.text for slot in system)), ""
    replies: list[tuple[str, str, Said]] = []
    *turns, last = body["messages"]
    is_prefilled = last.get("role") == "assistant" and not seal_of(last)
    for message in turns if is_prefilled else body["messages"]:
        role, text = str(message.get("role")), _words(message)
        if role == "assistant":
            replies.append((key, seal, said := Said(text, seal_of(message))))
            seal = said.seal or seal
        key = digest(key, role, text.strip())
    # The first reply is for a replica that has not seen the last.
    telling = (*replies[-1:], *[reply for reply in replies if reply[2].seal][-1:], *replies[:1])
    earlier = (mark for asked, before, said in telling for mark in _marks(asked, name, before, said, or_any=True))
    return Trail(tuple(dict.fromkeys(earlier)), key, name, seal, _words(last) if is_prefilled else "")


def seal_of(holder: Body) -> str:
    """A seal is a digest of the first signature in an assistant's message or in a reply, if it has one."""
    for field in ("content", "output", REASONING_ITEMS):
        parts: Any = holder.get(field)
        for part in parts if isinstance(parts, list) else ():
            if is_block(part, *_SEALS) and isinstance(seal := part.get(_SEALS[part["type"]]), str) and seal:
                return digest(seal)
    return ""


def _words(message: Body) -> str:
    return "".join(slot.text for slot in texts_of(message, ()))


def _marks(asked: str, name: str, seal: str, said: Said | None, *, or_any: bool) -> list[Mark]:
    """The most telling comes first. The opening is for clients that drop citations or formatting, or add a footer."""
    exact = [digest(asked, "assistant", said.text.strip())] if said else []
    letters = _NOT_A_LETTER.sub("", said.text.rpartition("</think>")[2][: 8 * _OPENING_LETTERS]) if said else ""
    opening = [digest(asked, "opening", letters[:_OPENING_LETTERS])] if letters else []
    whatever = [asked] if or_any else []
    marks = [Mark(digest(asked, "sealed", said.seal), True, True)] if said and said.seal else []
    if name or seal:
        marks += (Mark(digest(key, name or seal), bool(name), True) for key in exact + whatever)
    return marks + [Mark(key) for key in exact + opening + whatever]
