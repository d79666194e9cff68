"""The judge asks the caller's own model a yes-or-no question about the caller's request, or about a case of the exam.

The question follows the caller's whole prompt, so the server's prompt cache holds the evidence for the miss that may
come next. It keeps every field of the request but those that shape the reply, since any other may say where or how the
prompt may be processed. Servers differ in what they accept and models in whether they think first, and neither says so
beforehand. So each model starts with the first `Way` of asking, and moves to the next on a refusal or no verdict.
"""

import asyncio
import time
from enum import IntEnum
from typing import NamedTuple

from groundedcache.answers.gates.exam import Marks, cases
from groundedcache.answers.gates.prompts import read_verdict
from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.origin import Origin
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.origins import origin_of_reply
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.responses import RESPONSES
from groundedcache.protocols.scoping import without
from groundedcache.resources.policy import Provider
from groundedcache.upstream.headers import Caller
from groundedcache.upstream.transport import UpstreamError

CASE_SECONDS = 300
_BRIEF, _ROOM_TO_THINK = 4, 2048
# These would bend or cut the verdict, or name a reply that is the caller's.
_OF_THE_REPLY = """
    max_tokens max_completion_tokens max_output_tokens min_tokens stop stop_sequences stop_token_ids ignore_eos
    include_stop_str_in_output temperature top_p top_k min_p seed presence_penalty frequency_penalty repetition_penalty
    length_penalty use_beam_search logit_bias allowed_token_ids bad_words prediction tool_choice function_call
    response_format output_format output_config.format text.format structured_outputs guided_json guided_regex
    guided_choice guided_grammar continue_final_message add_generation_prompt request_id store
""".split()  # noqa: SIM905
_OF_THE_PROMPT = """
    messages system instructions prompt documents tools functions parallel_tool_calls max_tool_calls mcp_servers
    web_search_options container conversation previous_response_id
""".split()  # noqa: SIM905


class Line(NamedTuple):
    """A line says where a question goes, and on whose credential."""

    forwarder: Forwarder
    policy: Policy
    caller: Caller
    dialect: Dialect
    query_string: str = ""


class Way(IntEnum):
    AS_THE_CALLER = 0
    """The caller's own thinking settings are kept, and with them the provider's cache of the messages."""
    WITHOUT_THINKING = 1
    WITH_LITTLE_THOUGHT = 2
    """This is for a model that cannot stop thinking. It gets the least effort, unless the caller named one."""
    WITH_ROOM_TO_THINK = 3


def judge_body(dialect: Dialect, body: Body, question: str, provider: Provider, way: Way) -> Body:
    """An assistant's turn goes before the question, because some chat templates need the roles to alternate."""
    for name in _OF_THE_REPLY:
        body = without(body, name.split("."))
    turns = [{"role": "assistant", "content": "One moment."}, {"role": "user", "content": question}]
    tokens = _ROOM_TO_THINK if way >= Way.WITH_LITTLE_THOUGHT else _BRIEF
    asked = dialect.limited(body | {"messages": [*body["messages"], *turns]}, tokens)
    if way is Way.WITHOUT_THINKING:
        asked = _without_thinking(asked, provider)
    elif way is Way.WITH_LITTLE_THOUGHT:
        asked = _with_least_effort(dialect, asked)
    if asked.get("tools"):
        asked["tool_choice"] = {"type": "none"} if dialect is ANTHROPIC else "none"
    return asked if provider == "Anthropic" or tokens > _BRIEF else asked | {"temperature": 0}


def _without_thinking(body: Body, provider: Provider) -> Body:
    """Anthropic's newer models refuse `thinking: disabled`, so the field is only left out."""
    body = without(body, ["thinking"])
    if provider == "Anthropic":
        return body
    body = without(without(body, ["reasoning_effort"]), ["reasoning"])
    off = {"enable_thinking": False, "thinking": False}
    return body | {"chat_template_kwargs": _map(body, "chat_template_kwargs") | off}


def _with_least_effort(dialect: Dialect, body: Body) -> Body:
    if holder := {ANTHROPIC: "output_config", RESPONSES: "reasoning"}.get(dialect):
        return body | {holder: {"effort": "low"} | _map(body, holder)}
    return {"reasoning_effort": "low"} | body


def _map(body: Body, name: str) -> Body:
    return value if isinstance(value := body.get(name), dict) else {}


def without_prompt(body: Body) -> Body:
    """Gives the fields that the exam borrows from a request, which say where and how a prompt is processed."""
    return {name: value for name, value in body.items() if name not in _OF_THE_PROMPT}


class Sitting:
    """A sitting is one model's way through the exam, in which it also shows how it has to be asked."""

    def __init__(self) -> None:
        self.verdicts, self._way = list[bool | None](), Way.AS_THE_CALLER
        self.origins: dict[tuple[str, str], Origin] = {}
        """This holds one reply's origin for each model and fingerprint that has answered."""

    @property
    def marks(self) -> Marks:
        return Marks.of(self.verdicts)

    async def sit(self, line: Line, fields: Body) -> None:
        """Asks the cases that are left, one at a time. Raises UpstreamError."""
        while not self.marks.is_over:
            case = cases()[len(self.verdicts)]
            body = fields | {"messages": [{"role": "user", "content": case.prompt}]}
            try:
                async with asyncio.timeout(CASE_SECONDS):
                    verdict, origin = await self.ask(line, body, case.check)
            except TimeoutError as error:
                raise UpstreamError(504, f"the model took over {CASE_SECONDS} seconds on one case") from error
            self.verdicts.append(verdict)
            self.origins[origin.model, origin.fingerprint] = origin

    async def ask(self, line: Line, body: Body, question: str) -> tuple[bool | None, Origin]:
        """Gives None if the model says neither Yes nor No however it is asked. Raises UpstreamError."""
        first, origin, tried = self._way, None, list[Body]()
        for way in (Way((first + step) % len(Way)) for step in range(len(Way))):
            if (asked := judge_body(line.dialect, body, question, line.policy.provider, way)) in tried:
                continue
            tried.append(asked)
            self._way, started = way, time.perf_counter()  # If time runs out, the next request goes on from here.
            try:
                reply = await line.forwarder.ask(line.policy, line.caller, line.dialect, asked, line.query_string)
            except UpstreamError as error:
                if error.status not in (400, 422):
                    raise
                refusal = error
                continue
            origin = origin_of_reply(reply, time.perf_counter() - started)
            line.forwarder.runtime.stats.balance.checked(origin)
            if (verdict := read_verdict(reply.text)) is not None:
                return verdict, origin
        self._way = first
        if not origin:
            raise refusal
        return None, origin
