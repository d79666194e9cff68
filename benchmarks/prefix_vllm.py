"""Whether routed prefixes are read from the cache of a real vLLM, which needs --enable-prompt-tokens-details.

Each route is sent once, as pre-warming sends it, and then questions from all over the document are asked.
"""

import json
import secrets
import urllib.request
from pathlib import Path

import click

from benchmarks.prefix_common import compiled, excerpt, rows
from groundedcache.prefix.serve.prewarm import warm_requests
from groundedcache.protocols.openai import OPENAI
from tests.prefix.at_once import apply_prefix

RULES = "Answer in one sentence, and only from the references. If they do not hold the answer, say that they do not."


def usage_of(url, body):
    request = urllib.request.Request(
        f"{url}/v1/chat/completions", json.dumps(body).encode(), {"content-type": "application/json"}
    )
    with urllib.request.urlopen(request, timeout=600) as reply:
        usage = json.load(reply)["usage"]
    return f"{usage['prompt_tokens']} | {(usage.get('prompt_tokens_details') or {}).get('cached_tokens', 0)}"


@click.command(help=__doc__)
@click.option("--url", required=True)
@click.option("--model", required=True)
@click.option("--documents", type=Path, required=True, help="Gzipped JSON Lines of {text, questions[]}.")
@click.option("--characters", default=8000)
@click.option("--routes", default=4)
@click.option("--questions", default=8)
def main(url, model, documents, characters, routes, questions):
    sample, salt = excerpt(rows(documents)[0], characters), {"cache_salt": secrets.token_hex(8)}
    history = compiled(
        {"docs/rules.md": RULES, "docs/manual.md": sample["text"]},
        model=model,
        compression={"routes": routes, "keep": {"documents": ["rules.md"]}},
        promptCache={"prewarm": True},
    )
    version = history.current
    print(f"| Request | Route | Prompt tokens | Cached |\n|{' --- |' * 4}")
    for number, (_, body) in enumerate(warm_requests(history, "vLLM"), 1):
        print(f"| Pre-warming | {number} | {usage_of(url, body | salt)} |", flush=True)
    for item in sample["questions"][:: max(1, len(sample["questions"]) // questions)][:questions]:
        body = {"model": model, "messages": [{"role": "user", "content": item["question"]}], "max_tokens": 1, **salt}
        number = version.routes.index(version.route([item["question"]])) + 1
        print(f"| A question | {number} | {usage_of(url, apply_prefix(version, OPENAI, body, 'vLLM'))} |", flush=True)


if __name__ == "__main__":
    main()
