"""The command reads the requests, prints the templates, and shows how they split the requests."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click
import yaml

from groundedcache.cli.explain.parts import DEFAULTS, describe
from groundedcache.cli.learn.alignment import is_most, shared
from groundedcache.cli.learn.markings import markings, varying_lines
from groundedcache.cli.learn.proposal import abridged, propose
from groundedcache.cli.learn.samples import Fields, Sample, split_all, variety, without_reminders
from groundedcache.cli.terminal import INPUT_FILE, printable
from groundedcache.cli.trace import read_requests
from groundedcache.models.folder import ModelError
from groundedcache.protocols.body import encode_body
from groundedcache.protocols.messages import last_user_turn
from groundedcache.protocols.shapes.placeholders import escaped
from groundedcache.protocols.split import Split

FEWEST, MOST = 3, 40
LONGEST_REQUEST = 200_000

_MOST_READ, _MOST_PROMPTS, _MOST_REMINDERS, _MOST_SHOWN, _OPENING = 1000, 4, 2, 5, 16
_RISKS = {
    "{clock}": "{clock} drops the time of day. Remove it if an answer can depend on that, as opening hours do.",
    "{ignore}": "{ignore} drops that text, and an answer that repeats it is not shared. Remove it if it can shape one.",
    "{score}": "{score} drops that number. Make it {title} if an answer can depend on it.",
}


@click.command()
@click.argument("file", type=INPUT_FILE)
def command(file: Path) -> None:
    """Work out a template from real requests, and print the fields to add under the policy's `spec`.

    FILE has a request body on each line, or is a trace as `replay` reads it. Give it eight or more requests with
    different questions and passages. How they are split is shown on standard error. Nothing is adopted.
    """
    requests = _read(file)
    bare, reminders = without_reminders(requests, FEWEST)
    # An agent's first call has no evidence yet.
    with_results = [at for at, sample in enumerate(bare) if sample.text("tool")]
    chosen = (with_results if 3 * len(with_results) >= max(len(bare), 3 * FEWEST) else range(len(bare)))[:MOST]
    samples, requests = [bare[at] for at in chosen], [requests[at] for at in chosen]
    templates: list[Fields] = []
    for group in _prompts(samples):
        is_in_fields = all(split.shape in ("documents", "blocks") for split in split_all(group, []))
        if not is_in_fields and (fields := propose(group)) and not _is_worse(group, fields):
            templates.append({"name": f"learned-{len(templates) + 1}" if templates else "learned", **fields})
    if not templates and not any(split.query.evidence for split in split_all(samples, [])):
        raise click.ClickException(
            f"{file}: no evidence was found. The requests must come from one app, with different questions and "
            "different retrieved passages. Otherwise write the template yourself: see docs/templates.md."
        )
    try:
        templates += markings(samples, templates)
    except ModelError as error:
        raise click.ClickException(f"telling a name from other text needs the embedder: {error}") from error
    templates += [{"name": "reminder", "reminder": abridged(escaped(text))} for text in reminders[:_MOST_REMINDERS]]
    for line in _report(split_all(requests, templates), split_all(requests, []), templates):
        click.echo(printable(line), err=True)
    click.echo("evidence:\n  templates:" + " []" * (not templates))
    for fields in templates:
        for at, (name, text) in enumerate(fields.items()):
            # Double quotes show every newline and space of a pattern.
            quoted = yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30).strip()
            click.echo(f"  {' ' if at else '-'} {name}: {text if name == 'name' else quoted}")


def _read(file: Path) -> list[Sample]:
    usable = (
        (prompt, Sample(body))
        for row in islice(read_requests(file), _MOST_READ)
        if last_user_turn(body := row.request)[1]
        and len(prompt := encode_body([body.get("system"), body["messages"]])) <= LONGEST_REQUEST
    )
    samples = [sample for sample in dict(usable).values() if sample.text("user").strip()]
    if len(samples) < FEWEST:
        raise click.ClickException(
            f"{file}: it has {len(samples)} different requests with a user message and under "
            f"{LONGEST_REQUEST:,} bytes, and at least {FEWEST} are needed to tell what varies"
        )
    return samples


def _prompts(samples: list[Sample]) -> list[list[Sample]]:
    """A log may hold several prompts, such as one that rewrites the question. Each begins in its own way."""
    openings = [sample.text("system") or sample.text("user") for sample in samples]
    alike = shared(openings)
    if alike >= _OPENING // 2 and len({opening[: alike + 2 * _OPENING] for opening in openings}) > _MOST_PROMPTS:
        return [samples]  # They part where something varies, not where another prompt begins.
    groups: dict[str, list[Sample]] = {}
    for sample, opening in zip(samples, openings, strict=True):
        groups.setdefault(opening[:_OPENING], []).append(sample)
    large = sorted((group for group in groups.values() if len(group) >= FEWEST), key=len, reverse=True)
    return large[:_MOST_PROMPTS] if is_most(sum(map(len, large)), len(samples)) else [samples]


def _is_worse(samples: Sequence[Sample], fields: Fields) -> bool:
    """A template is worse than none if fewer requests then go through the gates."""
    return _gated(split_all(samples, [fields])) < _gated(split_all(samples, []))


def _gated(splits: Sequence[Split]) -> int:
    return sum(bool(split.query.evidence) and not split.exact_only for split in splits)


def _report(splits: list[Split], built_in: list[Split], templates: list[Fields]) -> Iterator[str]:
    yield "The first request is split like this:"
    yield from (f"  {line}" for line in describe(next((s for s in splits if s.query.evidence), None), DEFAULTS))
    yield "All of them:"
    for split in splits:
        doubt = "" if split.query.evidence and not split.exact_only else ", exact repeats only"
        yield f"  {len(split.query.evidence):3} chunks{doubt}: {split.query.question[:100]}"
    yield f"{_gated(splits)} of {len(splits)} are reused through the gates; with no template, {_gated(built_in)}."
    if [(s.query, s.exact_only) for s in splits] == [(s.query, s.exact_only) for s in built_in] and (
        len({split.rest for split in splits}) == len({split.rest for split in built_in})
    ):
        yield "The built-in templates already read these requests in this way, so you need add nothing."
    if variety(splits) == len(splits):
        yield "As it stands, no two of these requests could share an answer, since the rest of each prompt differs."
    if varying := varying_lines(splits):
        yield "These lines vary, which keeps entries apart. They may be instructions, so mark only what means nothing:"
        yield from (f"  {line[:200]}" for line in varying[:_MOST_SHOWN])
    written = " ".join(text for fields in templates for text in fields.values())
    yield from (risk for placeholder, risk in _RISKS.items() if placeholder in written)
    if any("tool" in fields for fields in templates):
        yield "The chunks are in a tool's result. If that tool only searches, name it in evidence.retrievers."
    yield "Check that no instruction is in a chunk, and that each question is the user's own words and all of them."
