"""Corpus retrieval on real text: how often the answer is retrieved, and how much an edit disturbs the chunks.

python -m benchmarks.corpus_retrieval --questions FILE --versions FILE...

Both are gzipped JSON Lines. Rows of --questions are {name, text, questions: [{question, span}]}, where `span` is the
answer with its surroundings. Rows of --versions are {text}: the versions of one document, oldest first.
"""

import argparse
import gzip
import json
import statistics
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from groundedcache.corpus.index import ChunkIndex
from groundedcache.models.embedder import Embedder
from groundedcache.text.chunking import chunk_document

TOP_K = 5
LARGE = 10 << 20


def rows(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def timed(call, *arguments):
    started = time.thread_time()
    return call(*arguments), (time.thread_time() - started) * 1e3


def recall(document):
    embedder, index = Embedder.load(), ChunkIndex({"docs/one": document["text"]}, None)
    vectors, spent = timed(embedder.embed, [chunk.whole for chunk in index.chunks])
    index.add({chunk.digest: vector for chunk, vector in zip(index.chunks, vectors, strict=True)})
    found = {"cosine alone": 0, "words alone": 0, "both": 0}
    for row in document["questions"]:
        question, [vector] = row["question"], embedder.embed([row["question"]])
        nearest = [index.chunks[at] for at in np.argsort(-(vectors @ vector))[:TOP_K]]
        results = (nearest, index.search(question, None, TOP_K), index.search(question, vector, TOP_K))
        for method, chunks in zip(found, results, strict=True):
            found[method] += any(row["span"].strip() in chunk.text for chunk in chunks)
    print(f"{len(index.chunks)} chunks, embedded in {spent / len(index.chunks):.0f} ms each")
    print(f"answer's span in the top {TOP_K}, of {len(document['questions'])} questions: {found}")


def large(document):
    copies = range(LARGE // len(document["text"]) + 1)
    documents = {f"docs/{n}": document["text"].replace(" the ", f" the{n} ") for n in copies}
    index, chunking = timed(ChunkIndex, documents, None)
    question = document["questions"][0]["question"]
    _, matching = timed(index.search, question, None, TOP_K)
    vectors = np.random.default_rng(0).normal(size=(len(index.chunks), Embedder.dimensions)).astype(np.float32)
    index.add({chunk.digest: vector for chunk, vector in zip(index.chunks, vectors, strict=True)})
    _, searching = timed(index.search, question, vectors[0], TOP_K)
    _, editing = timed(ChunkIndex, documents | {"docs/0": "Edited."}, index)
    print(
        f"10 MiB, {len(index.chunks)} chunks, random vectors: chunk {chunking:.0f} ms, after an edit {editing:.0f} ms"
    )
    print(f"  search {searching:.1f} ms; by words alone {matching:.0f} ms")


def stability(path):
    texts = [row["text"].replace("\r\n", "\n") for row in rows(path)]
    versions = [(text, chunk_document("docs/one", text)) for text in texts]
    needless, edited = 0, 0
    for (old_text, old), (_, new) in pairwise(versions):
        known = {chunk.text for chunk in old}
        changed = [chunk for chunk in new if chunk.text not in known]
        edited += len(changed)
        needless += sum(chunk.text in old_text for chunk in changed)
    size = statistics.median(len(chunks) for _, chunks in versions)
    print(f"{path.name}: {len(texts)} versions of about {size:.0f} chunks; {edited} new chunks, {needless} only recut")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=Path, required=True)
    parser.add_argument("--versions", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    longest = max(rows(options.questions), key=lambda row: len(row["text"]))
    recall(longest)
    large(longest)
    for path in options.versions:
        stability(path)
