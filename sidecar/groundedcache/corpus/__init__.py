"""Retrieval, for callers that bring no evidence of their own."""
