"""Builds text/lang/related.txt.gz, restore's table of words of like meaning, from all-MiniLM-L6-v2 (Apache-2.0).

The table is built once and shipped, because a model's floats differ between CPUs and restore's bytes must not. A new
table changes what conversations in progress are sent.
"""

import gzip
import json
from pathlib import Path

import click
import numpy as np

from benchmarks.minilm import MiniLM
from groundedcache.models.folder import ENGLISH, TOKENIZER, ensure
from groundedcache.text.lang.frozen import terms_of

LEAST_LIKENESS, MOST_RELATED = 58, 12


@click.command(help=__doc__)
@click.argument("output", type=click.Path(path_type=Path))
def main(output):
    vocabulary = json.loads((ensure(ENGLISH) / TOKENIZER).read_bytes())["model"]["vocab"]
    plain = [word for word in vocabulary if word.isascii() and word.isalpha() and len(word) > 2]
    found = {word: terms[0] for word, terms in zip(plain, terms_of(plain), strict=True) if terms}
    words, stems = list(found), list(found.values())
    embedder = MiniLM()
    vectors = np.concatenate([embedder.embed(words[at : at + 256]) for at in range(0, len(words), 256)])
    table = {}
    for start in range(0, len(words), 1000):
        for stem, row in zip(stems[start:], vectors[start : start + 1000] @ vectors.T * 100, strict=False):
            alike = table.setdefault(stem, {})
            for at in np.flatnonzero(row >= LEAST_LIKENESS):
                if stems[at] != stem:
                    alike[stems[at]] = max(alike.get(stems[at], 0), int(row[at]))
    lines = (
        " ".join([stem, *(f"{other} {alike[other]}" for other in sorted(alike, key=alike.get)[::-1][:MOST_RELATED])])
        for stem, alike in sorted(table.items())
        if alike
    )
    output.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main()
