"""`spec.gates` of a GroundedCachePolicy."""

from typing import Literal

from groundedcache.resources.spec import Duration, Share, Spec

Verifier = Literal["Reader", "Judge", "None"]


class Gates(Spec):
    profile: Literal["Safe", "Exact", "Paper"] = "Safe"
    """Safe runs every gate. Exact reuses identical requests only. Paper runs the four gates as published."""
    confidence: Share | None = None
    """Under Safe, the lowest score at which an answer serves a question in other words. Lower gives more hits."""
    query_similarity: Share | None = None
    """Lowest cosine between the two questions' embeddings. Overrides the profile."""
    evidence_overlap: Share | None = None
    """Lowest Jaccard overlap between the two sets of chunks. Safe's is 1: an answer serves only a request with the
    very chunks that the model read. A lower value, such as 0.3, declares that every user may read every passage."""
    source_version: bool | None = None
    """Whether a source's version tag must be unchanged. Overrides the profile."""
    evidence_support: Share | None = None
    """Lowest share of the answer's content words found in the fresh evidence. Overrides the profile."""
    embedder: Literal["English", "Multilingual"] = "English"
    """Has no effect: one embedder reads every language."""
    verifier: Verifier = "Reader"
    """What settles other wordings: the local scorer (Reader), the scorer and then the upstream model, or nothing."""
    support_check: Literal["Words", "Judge"] = "Words"
    """How evidence support is tested: by counting words, or by asking the upstream model."""
    verifier_budget: Duration = "1s"
    """The longest that one request waits for the scorer and the judge. After that it is a miss."""
