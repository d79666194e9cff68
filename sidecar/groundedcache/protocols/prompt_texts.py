"""This file finds the evidence, the question and a template's marks in a request's texts, and cuts holes for them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from groundedcache.domain.query import Chunk
from groundedcache.protocols.body import Body, replaced, value_at
from groundedcache.protocols.messages import Slot, instructions_of, is_text, last_user_turn, texts_of, tool_results
from groundedcache.protocols.shapes.asking import asks, find_question
from groundedcache.protocols.shapes.passages import Region
from groundedcache.protocols.shapes.placeholders import PART
from groundedcache.protocols.shapes.prompt_pattern import Fit, Span, find_mention
from groundedcache.protocols.shapes.templates import (
    PARAGRAPHS,
    Reading,
    find_built_in,
    find_marked,
    find_own,
    is_reminder,
    own_layout,
    read,
)
from groundedcache.resources.evidence import Evidence

MAX_SEARCHED = 2_000_000
"""No longer text is searched for evidence. A search holds the interpreter, and every stream waits for it."""

_MOST_AFTER_QUESTION = 64
_PLAIN_PART = {"type", "text", "cache_control"}


def question_turn(body: Body, evidence: Evidence) -> int:
    """This is the last message in which the user speaks, or -1. An app's reminders may follow it, but no answer."""
    messages, (turn, slots) = body["messages"], last_user_turn(body)
    while turn > 0 and messages[turn - 1].get("role") != "assistant":
        earlier, its = last_user_turn({"messages": messages[:turn]})
        if not its or _own_words(slots, evidence) or len(messages) - turn > _MOST_AFTER_QUESTION:
            break
        turn, slots = earlier, its
    return turn


def _own_words(slots: list[Slot], evidence: Evidence) -> list[Slot]:
    return [slot for slot in slots if len(slot.text) > MAX_SEARCHED or not is_reminder(slot.text, evidence.templates)]


def slots_of(body: Body, turn: int, role: str) -> list[Slot]:
    """A template's field of this name is tried on these texts, the likeliest first."""
    messages = body["messages"]
    if role == "system":
        return instructions_of(body)[::-1]
    if role == "user":
        return texts_of(messages[turn], ("messages", turn))
    if role == "history":
        earlier = (at for at in reversed(range(turn)) if messages[at].get("role") in ("user", "assistant"))
        return [slot for at in earlier for slot in texts_of(messages[at], ("messages", at))]
    slots: list[Slot] = []
    for index, message in enumerate(messages[turn:], turn):
        whole = message.get("role") in ("tool", "function")
        for path, result in [(("messages", index), message)] if whole else tool_results(message, index):
            slots += texts_of(result, path)
    return slots


def joined_parts(body: Body, slots: list[Slot]) -> Iterator[Slot]:
    """Each message of these texts that is nothing but text parts comes as one text."""
    for path in dict.fromkeys(slot.path[:-2] for slot in slots if slot.path[-1] == "text"):
        parts = value_at(body, path)
        if all(is_text(part) and part.keys() <= _PLAIN_PART and PART not in part["text"] for part in parts):
            yield Slot(path, PART.join(part["text"] for part in parts))


class PromptTexts:
    """Its methods are called in order: `in_tools` or `in_prompt`, then `question`, then `cut`."""

    def __init__(self, body: Body, turn: int, evidence: Evidence, limit: int) -> None:
        self._body, self._turn, self._limit, self._evidence = body, turn, limit, evidence
        self._own = list(map(own_layout, evidence.templates))
        self._companions = [each for layout in self._own for each in layout.companions] if self._own else []
        self._searched: dict[str, list[Slot]] = {}
        self._cuts: dict[Slot, list[Span]] = {}
        self._marks: list[tuple[Slot, Span, str]] = []
        self._beside: tuple[Slot, Reading] | None = None
        """This is the evidence, if it is in the last user message."""
        self._may_repeat: list[Slot] = []
        self._question = ""
        self.in_doubt = False
        self.open_ended = False
        """The end of the evidence is a guess, so instructions in any language may have been read as chunks."""

    def in_tools(self) -> Iterator[tuple[Slot, Region]]:
        """Only what tools returned since the question was asked counts."""
        if not self._slots("tool"):
            return
        if found := self._in_parts("tool"):
            yield self._take("tool", *found)
            return
        for slot in self._slots("tool"):
            if slot.text.strip():
                if reading := self._own_in("tool", slot.text) or self._marked("tool", slot.text):
                    yield self._take("tool", slot, reading)
                elif region := PARAGRAPHS.cut("tool", slot.text, 0, len(slot.text), self._limit):
                    yield self._take("tool", slot, Reading(region))

    def in_prompt(self) -> tuple[Slot, Region] | None:
        """The app writes the instructions, so evidence that is clearly marked there comes first."""
        for role in ("system", "user", "history") if self._own else ():
            if found := self._in_parts(role) or self._first(self._own_in, role):
                return self._take(role, *found)
        for role in ("system", "user"):
            if found := self._first(self._marked, role):
                return self._take(role, *found)
        for tier, role in (("labelled", "user"), ("labelled", "system"), ("unmarked", "user")):
            for slot in self._slots(role):
                if reading := find_built_in(tier, role, slot.text, self._limit):
                    return self._take(role, slot, reading)
        return None

    def question(self, *, has_evidence: bool) -> str:
        slots = slots_of(self._body, self._turn, "user")
        slots = (_own_words(slots, self._evidence) or slots) if slots[1:] else slots
        found = self._named_question(slots)
        if self._beside:
            slots = [slot for slot in slots if slot != self._beside[0]]
            found = self._question_beside(*self._beside, slots, found)
        if not found and slots:
            found = _whole(slots)
        if found and self._add(*found):
            self._question = found[1].value
            self.in_doubt |= has_evidence and self._holds_evidence(self._question)
        return self._question

    def cut(self, chunks: Sequence[Chunk], holes: list[Any]) -> Body:
        """Each text with holes becomes literal texts that alternate with the holes' names, and is listed in `holes`."""
        for slot, span, mention in self._marks:
            if span.name == "sources":
                lists = (find_mention(slot.text, free, mention, chunks) for free in self._free(slot, span))
                any(self._add(slot, found) for found in lists if found)
            elif span.name != "question" or span.value == self._question:
                self._add(slot, span)
        for slot in self._may_repeat if len(self._question) > 8 else ():
            # Open WebUI's older templates hold the question twice.
            if (at := slot.text.rfind(self._question, max(self._cuts[slot]).end)) >= 0:
                self._add(slot, Span(at, at + len(self._question), "question"))
        body, listed = self._body, {hole[0][1] for hole in holes if hole[0][0] == "text"}
        for (path, text), spans in self._cuts.items():
            pieces, at = [], 0
            for start, end, name, _ in sorted(spans):
                pieces += [text[at:start], name]
                at = end
            body = replaced(body, path, [*pieces, text[at:]])
            if path not in listed:
                holes.append([["text", path, ()]])
        return body

    @property
    def ignored(self) -> list[str]:
        """These texts stood in the holes that `cut` made for `{ignore}` and `{clock}`."""
        spans = ((slot, span) for slot, spans in self._cuts.items() for span in sorted(spans))
        return [slot.text[span.start : span.end] for slot, span in spans if span.name in ("ignored", "time")]

    def _slots(self, role: str) -> list[Slot]:
        if role not in self._searched:
            slots = slots_of(self._body, self._turn, role)
            self._searched[role] = [slot for slot in slots if len(slot.text) <= MAX_SEARCHED] if slots else slots
        return self._searched[role]

    def _first(self, find: Callable[[str, str], Reading | None], role: str) -> tuple[Slot, Reading] | None:
        for slot in self._slots(role):
            if found := find(role, slot.text):
                return slot, found
        return None

    def _own_in(self, role: str, text: str) -> Reading | None:
        return find_own((layout for layout in self._own if not layout.in_parts), role, text, self._limit)

    def _marked(self, role: str, text: str) -> Reading | None:
        return find_marked(self._evidence.markers, role, text, self._limit)

    def _in_parts(self, role: str) -> tuple[Slot, Reading] | None:
        for layout in self._own:
            for slot in joined_parts(self._body, self._slots(role)) if layout.in_parts and role in layout.roles else ():
                if len(slot.text) <= MAX_SEARCHED and (found := read(layout, slot.text, self._limit)):
                    self._body = replaced(self._body, slot.path, slot.text)
                    self._searched.clear()
                    return slot, found
        return None

    def _take(self, role: str, slot: Slot, found: Reading) -> tuple[Slot, Region]:
        region, layout, fit = found
        self._add(slot, Span(region.start, region.end, "evidence"))
        if layout and layout.pattern:
            is_stated = layout.shape.startswith(("template", "markers")) and not layout.pattern.ends_by_sense
            self.open_ended |= region.open_ended and not is_stated and role != "tool"
            self._note(slot, fit, layout.mention)
            self._companions += [each for each in layout.companions if each not in self._companions]
        if role == "user":
            self._beside = slot, found
        elif slot.text.find("<user_query>", region.end) >= 0:
            self._may_repeat.append(slot)
        # Apart from the question, what follows the first end of a built-in shape stays in the rest, and that is enough.
        self.in_doubt |= region.ambiguous and (role == "user" or layout in self._own)
        return slot, region

    def _note(self, slot: Slot, fit: Fit, mention: str) -> None:
        self._marks += [(slot, span, mention) for span in fit.spans if span.name != "chunks"]

    def _add(self, slot: Slot, span: Span) -> bool:
        """No hole is cut that overlaps an earlier one, so no mark reaches into the evidence or the question."""
        if is_free := self._is_free(slot, span):
            self._cuts.setdefault(slot, []).append(span)
        return is_free

    def _free(self, slot: Slot, span: Span) -> Iterator[Span]:
        """These stretches of `span` lie between the holes."""
        at = span.start
        for start, end, _, _ in [*sorted(self._cuts.get(slot, ())), span._replace(start=span.end)]:
            if at < min(start, span.end):
                yield Span(at, min(start, span.end), span.name)
            at = max(at, end)

    def _is_free(self, slot: Slot, span: Span) -> bool:
        others = self._cuts.get(slot)
        return not others or all(span.end <= other.start or other.end <= span.start for other in others)

    def _named_question(self, slots: list[Slot]) -> tuple[Slot, Span] | None:
        """It finds the question where a template says that it is, and notes whatever else the templates mark."""
        named = None
        if self._beside and (span := self._beside[1].fit.first("question")):
            named = self._beside[0], span
        for roles, pattern, mention in self._companions:
            for slot in (slot for role in roles for slot in self._slots(role)):
                if not (fit := pattern.fit(self._without_evidence(slot) if pattern.only_marks else slot.text)):
                    continue
                span = fit.first("question")
                if span and not named and slot in slots and self._is_free(slot, span):
                    named, self.in_doubt = (slot, span), self.in_doubt or fit.ambiguous
                if not fit.ambiguous:
                    self._note(slot, fit, mention)
        return named

    def _without_evidence(self, slot: Slot) -> str:
        """A passage may hold the label of a mark, which must not put the mark itself in doubt."""
        text = slot.text
        for start, end, _, _ in self._cuts.get(slot, ()):
            text = text[:start] + PART * (end - start) + text[end:]
        return text

    def _question_beside(
        self, slot: Slot, reading: Reading, others: list[Slot], named: tuple[Slot, Span] | None
    ) -> tuple[Slot, Span] | None:
        region = reading.region
        last = region.passages[-1].chunk.text
        if named:
            self.in_doubt |= region.open_ended and asks(last.rstrip()[-1:])
            return named
        found = find_question(slot.text, region)
        labelled, question = bool(found and found.labelled), slot.text[found.start : found.end] if found else ""
        if others and not labelled and not asks(question):
            found, question = None, _whole(others)[1].value
        # With no end to the evidence and no label on the question, the real question may be in the last chunk.
        self.in_doubt |= region.open_ended and not labelled and (not asks(question) or asks(last))
        if found or (others and slot.text.find("<user_query>", region.end) >= 0):
            self._may_repeat.append(slot)
        if not found:
            return None
        self.in_doubt |= found.ambiguous
        return slot, Span(found.start, found.end, "question", question)

    def _holds_evidence(self, question: str) -> bool:
        """A question that holds evidence may be the real evidence, which the gates would not see as such."""
        if len(question) > MAX_SEARCHED:
            return True
        return bool(self._marked("user", question) or find_built_in("labelled", "user", question, self._limit))


def _whole(slots: list[Slot]) -> tuple[Slot, Span]:
    slot = next((slot for slot in reversed(slots) if asks(slot.text)), slots[-1]) if slots[1:] else slots[0]
    return slot, Span(0, len(slot.text), "question", slot.text)
