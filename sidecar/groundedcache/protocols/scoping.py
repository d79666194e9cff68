"""A scope sees the rest of a split request without its ignored fields. A miss names the parts of it that differ."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from groundedcache.domain.lost_hits import OTHER, Cause, Loss
from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body, strings_in

FieldPath = Sequence[str]

# The maps that a server reads by key, and the maps inside them that it also does. Any other may be written into the
# prompt as it stands, as a schema, a tool or the value of a template's variable is.
_READ_BY_KEY: dict[str, Any] = {
    **{name: {} for name in ("logit_bias", "metadata", "chat_template_kwargs", "mm_processor_kwargs", "vllm_xargs")},
    **{name: {} for name in ("thinking", "reasoning", "cache_control", "output_format", "structured_outputs")},
    "response_format": {"json_schema": {}},
    "output_config": {"format": {}},
    "text": {"format": {}},
    "tool_choice": {"function": {}},
}
UNORDERED_MAPS = sorted(
    [*_READ_BY_KEY, *(f"{name}.{inner}" for name, inside in _READ_BY_KEY.items() for inner in inside)]
)
_USUALLY_FIRST = {"type": 0, "name": 1}
_INSTRUCTIONS = ("system", "developer", "instructions")
_MOST_NAMED_KEYS = 16
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")


def scoped(rest: bytes, body: Body, ignored: Sequence[FieldPath]) -> bytes:
    """The result is `rest` itself, unless `body` has a field to ignore or a map whose keys are out of order."""
    maps = {name: body[name] for name in _READ_BY_KEY.keys() & body.keys()}
    is_in_order = not maps or encode_body(_inner_in_order(maps, _READ_BY_KEY)) == encode_body(maps)
    if is_in_order and not any(path[0] in body for path in ignored):
        return rest
    try:
        prompt, fields = _parsed(rest)
    except BadRequest:  # The rest is a few levels deeper than the body, which was just within the limit.
        return rest
    for path in ignored:
        fields = without(fields, path)
    return b"[%s,%s]" % (encode_body(prompt), encode_body(_inner_in_order(fields, _READ_BY_KEY)))


def ignored_values(body: Body, ignored: Sequence[FieldPath]) -> Iterator[str]:
    """`scoped` leaves out these texts and numbers."""
    for path in ignored:
        value: Any = body
        for name in path:
            value = value.get(name) if isinstance(value, dict) else None
        yield from strings_in(value)


def parts_of(rest: bytes) -> Iterator[tuple[Loss, bytes]]:
    """Each part of the rest comes under the name that a miss would give it. Names may repeat. It raises BadRequest."""
    (*layout, messages), fields = _parsed(rest)
    yield Loss(Cause.PROMPT, "layout"), encode_body(layout)
    turn = max((index for index, message in enumerate(messages) if message.get("role") == "user"), default=0)
    for index, message in enumerate(messages):
        part = "system" if message.get("role") in _INSTRUCTIONS else "history" if index < turn else "last-turn"
        yield Loss(Cause.PROMPT, part), encode_body(message)
    for name, value in fields.items():
        if name in _INSTRUCTIONS:
            yield Loss(Cause.PROMPT, "system"), encode_body(value)
        elif _has_names(value) and _NAME.fullmatch(name):
            yield from ((Loss(Cause.FIELD, f"{name}.{key}"), encode_body(item)) for key, item in value.items())
        else:
            yield Loss(Cause.FIELD, name if _NAME.fullmatch(name) else OTHER), encode_body({name: value})


def _has_names(value: Any) -> bool:
    """The keys of other maps, such as token ids or addresses, are data."""
    return isinstance(value, dict) and 0 < len(value) <= _MOST_NAMED_KEYS and all(map(_NAME.fullmatch, value))


def _parsed(rest: bytes) -> tuple[list[Any], Body]:
    prompt, fields = parse_body(b'{"":%s}' % rest)[""]
    return prompt, fields


def without(holder: Body, path: FieldPath) -> Body:
    """A map that is left empty goes with the field, as if the request never had it."""
    name, *below = path
    if name not in holder or (below and not isinstance(holder[name], dict)):
        return holder
    if below and (left := without(holder[name], below)):
        return {**holder, name: left}
    return {key: value for key, value in holder.items() if key != name}


def _inner_in_order(holder: Body, read_by_key: Body) -> Body:
    ordered = dict(holder)
    for name in holder.keys() & read_by_key.keys():
        if isinstance(value := holder[name], dict):
            keys = sorted(value, key=lambda key: (_USUALLY_FIRST.get(key, 2), key))
            ordered[name] = _inner_in_order({key: value[key] for key in keys}, read_by_key[name])
    return ordered
