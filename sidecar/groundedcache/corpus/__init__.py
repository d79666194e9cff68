"""This package retrieves documents for callers that bring no evidence of their own.

Documents are cut into chunks and searched in the sidecar's memory (`index`), so a request keeps its evidence while the
store is down. The `retriever` follows edits, and uses the store only to keep embeddings for the next start. `compress`
is the GroundedCache paper's compression of evidence.
"""
