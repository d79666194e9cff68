"""What the prefix benchmarks share."""

import gzip
import json

from groundedcache.capc.compile import compile_prefix
from groundedcache.resources.prefix import PrefixSpec

STRATEGIES = ("Vanilla", "CacheOnly", "QueryAware", "CAPC")


def rows(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def squeezed(text):
    return " ".join(text.split())


def compiled(text, provider="vLLM", previous=None, **fields):
    spec = PrefixSpec.model_validate({"policyRef": {"name": "chat"}, "source": {"configMaps": ["corpus"]}, **fields})
    return compile_prefix(spec, {"corpus/corpus.md": text}, provider, previous, now=0)


def excerpt(document, characters):
    """The start of a long document, cut at a paragraph, with the questions that it answers."""
    text = document["text"][:characters].rpartition("\n\n")[0]
    return {"text": text, "questions": [q for q in document["questions"] if q["span"] in text]}
