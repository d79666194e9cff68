"""Sources for the prefix tests, and a short way to compile them."""

import random

from groundedcache.prefix.compile import compile_prefix
from groundedcache.resources.prefix import PrefixSpec

_THINGS = "valve pump gauge filter hose bracket sensor switch gasket bearing rotor nozzle"
_ACTS = "inspected cleaned replaced tightened labelled calibrated drained painted"
RULES = "Never give out a key."
TOPICS = {
    "kitchen": "ovens soups knives bread",
    "garage": "tyres engines brakes petrol",
    "garden": "roses hedges seeds compost",
    "library": "novels loans atlases poems",
}


def manual(sections=40, seed=0):
    """About 700 characters a section, with no sentence twice."""
    chance = random.Random(seed)

    def sentence(section, line):
        thing, act = chance.choice(_THINGS.split()), chance.choice(_ACTS.split())
        return f"The {thing} marked p{seed}x{section}x{line} is {act} by the crew on duty before the shift ends."

    paragraphs = (" ".join(sentence(section, line) for line in range(8)) for section in range(sections))
    return "# Plant manual\n\n" + "".join(f"## Station {n}\n\n{text}\n\n" for n, text in enumerate(paragraphs))


def handbook():
    """Four topics that share few words, and then some rules."""

    def chapter(topic, things):
        lines = (
            f"The notes on {things[n % 4]} are on shelf {n} in the {topic}, by the {things[n // 4]}." for n in range(16)
        )
        return f"## The {topic}\n\n" + "".join(f"{line}\n\n" for line in lines)

    return "".join(chapter(topic, things.split()) for topic, things in TOPICS.items()) + f"## Rules\n\n{RULES}\n"


def spec(**fields):
    """One route, unless the test asks for more or leaves it to the planner with None."""
    fields["compression"] = {"routes": 1, **fields.get("compression", {"ratio": 4})}
    return PrefixSpec.model_validate({"policyRef": {"name": "chat"}, "source": {"configMaps": ["docs"]}, **fields})


def compiled(text, previous=None, provider="vLLM", now=0.0, **fields):
    documents = {"docs/manual.md": text} if isinstance(text, str) else text
    return compile_prefix(spec(**fields), documents, provider, previous, now)


def kept_sentences(history):
    version = history.current
    return [version.source.outline.units[at].text for at in version.routes[0].units]
