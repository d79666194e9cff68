"""Entries, pins and chunk embeddings in Qdrant, embedded or shared."""
