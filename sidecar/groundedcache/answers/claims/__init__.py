"""This package compares an answer with another answer, or with its evidence, claim by claim.

A claim is a sentence or a list item. Scoring two long texts whole hides one changed fact among many shared ones, and
giving the entailment model every pair of claims is slow and raises false alarms, since it calls unrelated statements
contradictions. So `parsing` cuts a text into claims, `wording` settles what the words alone can settle, and `inference`
gives the model only the few claims that are left, each beside its counterpart.

The model reads English only. Other languages are compared by their numbers, their shared words and a few common words
of denial, which misses a changed name in a long answer and takes a free paraphrase for a disagreement.
"""

from groundedcache.answers.claims.against_evidence import contradicts, plainly_contradicts
from groundedcache.answers.claims.between_answers import agree
from groundedcache.answers.claims.inference import Models

__all__ = ["Models", "agree", "contradicts", "plainly_contradicts"]
