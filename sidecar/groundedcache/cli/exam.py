"""`groundedcache exam` says whether a model is fit to be the judge, before anything is deployed."""

import asyncio
import os
from collections import Counter

import click
from pydantic import ValidationError

from groundedcache.answers.gates.exam import MOST_FALSE_ACCEPTS, Marks, cases
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.bundle.model import Bundle
from groundedcache.cli.endpoint import KEY_VARIABLES, provider_of
from groundedcache.cli.terminal import aligned
from groundedcache.domain.secrets import Secrets
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.verdicts import Line, Sitting
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, Body, parse_body
from groundedcache.protocols.openai import OPENAI
from groundedcache.resources.policy import PolicySpec, Provider
from groundedcache.state.runtime import Runtime
from groundedcache.upstream.headers import Caller, identify
from groundedcache.upstream.http_transport import HttpTransport
from groundedcache.upstream.network import through_proxy
from groundedcache.upstream.transport import UpstreamError


@click.command(name="exam")
@click.argument("url")
@click.option("--model", required=True)
@click.option("--provider", type=click.Choice(["vLLM", "Anthropic"], case_sensitive=False), help="Else by the model.")
@click.option("--fields", metavar="JSON", default="{}", help='More fields for each request: {"inference_geo": "us"}.')
def command(url: str, model: str, provider: Provider | None, fields: str) -> None:
    """Give a model the judge's exam, and exit with 1 if it fails.

    URL is the model server itself, not a sidecar. The exam is 60 short calls, and holds nothing of yours.
    The key comes from ANTHROPIC_API_KEY or VLLM_API_KEY.
    """
    provider = provider or provider_of(model)
    try:
        spec = PolicySpec.model_validate({"upstream": {"url": url, "provider": provider}})
        body = parse_body(fields.encode(errors="replace")) | {"model": model}
    except ValidationError as error:
        raise click.BadParameter(error.errors()[0]["msg"], param_hint="URL") from error
    except BadRequest as error:
        raise click.BadParameter("it must be a JSON object", param_hint="--fields") from error
    variable, sitting = KEY_VARIABLES[provider], Sitting()
    policy = Policy.of(Bundle(namespace="exam", name="exam", spec=spec), Pod())
    caller = identify({}, Secrets(upstream_key=os.environ.get(variable, "").strip()), require_token=False)
    try:
        asyncio.run(_sit(sitting, policy, caller, body))
    except (UpstreamError, ValueError) as error:
        is_refused = isinstance(error, UpstreamError) and error.status in (401, 403)
        hint = f" (the key is taken from {variable})" if is_refused else ""
        raise click.ClickException(f"the exam stopped after {len(sitting.verdicts)} cases: {error}{hint}") from error
    click.echo("\n".join(_report(model, sitting.verdicts)))
    raise SystemExit(0 if sitting.marks.passed else 1)


async def _sit(sitting: Sitting, policy: Policy, caller: Caller, body: Body) -> None:
    http, dialect = HttpTransport(), ANTHROPIC if policy.provider == "Anthropic" else OPENAI
    try:
        http.network = through_proxy(policy.upstream_url, policy.spec.upstream.proxy, "", os.environ)
        await sitting.sit(Line(Forwarder(Runtime(), http), policy, caller, dialect), body)
    finally:
        await http.close()


def _report(model: str, verdicts: list[bool | None]) -> list[str]:
    marks, sat = Marks.of(verdicts), list(zip(cases(), verdicts, strict=False))
    asked = Counter((case.kind, case.fits) for case, _ in sat)
    accepted = Counter(case.kind for case, verdict in sat if verdict)
    kinds = sorted(asked.items(), key=lambda item: not item[0][1])
    rows = [(kind, "Yes" if fits else "No", str(count), str(accepted[kind])) for (kind, fits), count in kinds]
    return [
        *aligned([("kind", "deserves", "cases", "got a Yes"), *rows], 1),
        "",
        f"{model} {'passes' if marks.passed else 'fails'}: {marks}.",
        f"A judge may accept at most {MOST_FALSE_ACCEPTS} wrong answers, and must accept half of the right ones.",
    ]
