"""Quality and CPU time beside LLMLingua-2 at the same ratio, on the start of each long document.

LLMLingua-2 drops words, not sentences, so both are judged by whether the answer's words are still there, in a row.
"""

import json
import re
import subprocess
import time
from pathlib import Path
from statistics import mean

import click

from benchmarks.prefix_common import compiled, excerpt, rows

MODEL = "microsoft/llmlingua-2-bert-base-multilingual-cased-meetingbank"


def holds(text, answer):
    words, wanted = (" ".join(re.findall(r"\w+", part.casefold())) for part in (text, answer))
    return f" {wanted} " in f" {words} "


@click.command(help=__doc__)
@click.option("--documents", type=Path, required=True, help="Gzipped JSON Lines of {text, questions[]}.")
@click.option("--python", required=True, help="The Python of a venv with llmlingua.")
@click.option("--characters", default=25_000)
@click.option("--ratio", default=4.0)
def main(documents, python, characters, ratio):
    samples = [excerpt(document, characters) for document in rows(documents)]
    texts = [sample["text"] for sample in samples]
    worker = [python, Path(__file__).with_name("prefix_lingua_worker.py"), MODEL, str(ratio)]
    done = subprocess.run(worker, input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True, timeout=3600)
    theirs, their_seconds = zip(*json.loads(done.stdout), strict=True)
    started = time.process_time()
    ours = [compiled(text, compression={"ratio": ratio}).current for text in texts]
    our_seconds = time.process_time() - started

    asked = [(at, item) for at, sample in enumerate(samples) for item in sample["questions"]]
    print(f"{len(asked)} questions on {sum(map(len, texts)):,} characters")
    for name, seconds, prompt in (
        ("LLMLingua-2", sum(their_seconds), lambda at, question: theirs[at]),
        ("prefix alone", our_seconds, lambda at, question: ours[at].text),
        ("prefix and restore", our_seconds, lambda at, question: ours[at].text + ours[at].restore(question)),
    ):
        prompts = [prompt(at, item["question"]) for at, item in asked]
        found = mean(holds(text, item["answer"]) for text, (_, item) in zip(prompts, asked, strict=True))
        size = mean(len(text) / len(texts[at]) for text, (at, _) in zip(prompts, asked, strict=True))
        print(
            f"{name}: answer present {found:.1%}, {size:.0%} of the characters, {seconds:.2f} CPU seconds to compress"
        )


if __name__ == "__main__":
    main()
