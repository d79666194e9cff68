"""Brings back the dropped text that best matches a user's turn, to be sent after the cached prefix.

Prose is `routed`: a conversation's first turn chooses a prefix, and what that lacks comes back `by_paragraph`. Tools
and code are of use only whole, so they come back `by_definition`. `legacy` restores the versions that earlier releases
stored. Every replica must give a conversation the same bytes, so all scores are whole numbers, and a better ranking
needs a new value of `StoredVersion.match`.
"""
