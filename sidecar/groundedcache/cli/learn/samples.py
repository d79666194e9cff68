"""A sample is a request to learn from. The splitter itself says what a template makes of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from groundedcache.protocols.body import Body, encode_body, replaced
from groundedcache.protocols.messages import last_user_turn
from groundedcache.protocols.prompt_texts import joined_parts, slots_of
from groundedcache.protocols.split import Split, split_request, with_holes
from groundedcache.resources.evidence import Evidence
from groundedcache.resources.template import Template

MOST_CHUNKS = 4096

Fields = dict[str, Any]
"""This is a template as a manifest has it."""


@dataclass(frozen=True)
class Sample:
    body: Body

    def text(self, role: str) -> str:
        """The longest text of that role is taken, since that is where evidence would be."""
        slots = slots_of(self.body, last_user_turn(self.body)[0], role)
        return max((slot.text for slot in (*slots, *joined_parts(self.body, slots))), key=len, default="")


def without_reminders(samples: Sequence[Sample], fewest: int) -> tuple[list[Sample], list[str]]:
    """A reminder is the app's own text, which ends many requests after different questions. Each is taken out."""
    parted = [_last_text_apart(sample) for sample in samples]
    asked = Counter(text for text, _ in {(text, left.text("user")) for text, left in parted if text})
    reminders = sorted(text for text, n in asked.items() if n >= max(fewest, len(samples) / 4))
    if not reminders:
        return list(samples), []
    kept = [left if text in reminders else sample for sample, (text, left) in zip(samples, parted, strict=True)]
    kept, earlier = without_reminders(kept, fewest)
    return kept, [*earlier, *reminders]


def _last_text_apart(sample: Sample) -> tuple[str, Sample]:
    """The user's last text is parted from the request, unless no other could then be the question."""
    messages, (turn, slots) = sample.body["messages"], last_user_turn(sample.body)
    follows = messages[turn - 1].get("role") != "assistant" and last_user_turn({"messages": messages[:turn]})[1]
    if not (len(slots) == 2 or (len(slots) == 1 and follows)):
        return "", sample
    path, text = slots[-1]
    left = [block for at, block in enumerate(messages[turn]["content"]) if at != path[3]] if path[3:] else []
    return text.strip(), Sample(replaced(sample.body, ("messages", turn, "content"), left))


def split_all(samples: Sequence[Sample], templates: Sequence[Fields]) -> list[Split]:
    """A request that is too odd to cache is left out. It raises ValidationError."""
    evidence = Evidence(templates=[Template.model_validate(fields) for fields in templates])
    return [split for sample in samples if (split := split_request(sample.body, evidence, MOST_CHUNKS))]


def fixed_texts(split: Split) -> dict[str, str]:
    """These are the scope's part of the system prompt, the last user message and tool results. A hole is \\0."""
    body, _ = with_holes(split, lambda _: "\0")
    turn = last_user_turn(body)[0]
    return {role: "\n".join(slot.text for slot in slots_of(body, turn, role)) for role in ("system", "user", "tool")}


def variety(splits: Sequence[Split]) -> int:
    """Variety is the number of different prompts, apart from question, evidence and history."""
    return len({encode_body(fixed_texts(split)) for split in splits})
