"""Synthetic RAG requests of about 4 KB about a catalogue, and the right answer to each."""

import random
import re

ATTRIBUTES = {"weight": "grams", "price": "euros", "warranty": "months", "length": "centimetres"}
_THINGS = ["tent", "stove", "lantern", "kayak", "rucksack", "compass", "hammock", "kettle", "paddle", "sledge"]
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_FILLER = (
    "It is packed by hand and leaves the depot in a recycled box. Dealers keep spare parts for it in stock. "
    "Store it dry and away from sunlight, and wipe it with a damp cloth after every trip. "
    "The instructions come in six languages and can also be downloaded. Schools and clubs may borrow a sample. "
    "It was tried out over two winters in the mountains before it went on sale. "
    "Its colours vary a little from batch to batch. Worn items are taken back for recycling at any shop. "
    "Children should use it only with an adult nearby."
)
_FACT = re.compile(rf"the ({'|'.join(ATTRIBUTES)}) of the (\w+ \w+)", re.IGNORECASE)

FORMS = {
    "plain": "What is the {attribute} of the {name}?",
    "courteous": "Could you tell me: what is the {attribute} of the {name}? Thanks!",
    "paraphrased": "What exactly is the {attribute} of the {name} given as?",
}


def name(item):
    rng = random.Random(item)
    return f"{''.join(rng.choices(_SYLLABLES, k=4)).title()} {rng.choice(_THINGS)}"


def passage(item, edition=0):
    """A new edition changes every number."""
    rng = random.Random(item)
    facts = (f"The {a} of the {name(item)} is {rng.randrange(10, 900) + edition} {u}." for a, u in ATTRIBUTES.items())
    return f"{' '.join(facts)} {_FILLER}"


def evidence(item, edition=0):
    """No two items share a passage."""
    return [passage(item * 5, edition), *(passage(item * 5 + other) for other in range(1, 5))]


def question(item, attribute="weight", form="plain"):
    return FORMS[form].format(attribute=attribute, name=name(item * 5))


def right_answer(asked, context):
    start = context.index("The {} of the {} is".format(*_FACT.search(asked).groups()))
    return context[start : context.index(".", start) + 1]


def row(expect, item, attribute="weight", form="plain", edition=0):
    """In the format of a replay trace."""
    asked, passages = question(item, attribute, form), evidence(item, edition)
    return {"expect": expect, "question": asked, "evidence": passages, "reply": right_answer(asked, passages[0])}
