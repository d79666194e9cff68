"""This package knows where RAG frameworks put the evidence and the question.

A text is read by templates (`templates.py`), whose language is that of `spec.evidence.templates`; the built-in ones are
in `builtin.yaml`. Tags, whose attributes come in any order, and the fields that are not text have readers of their own.

One rule makes guessing safe: whatever is not taken as a chunk or as the question stays in the rest, which must match
exactly. So a shape that is in doubt takes less, and the price is a miss.
"""
