"""Calls to vLLM and Anthropic."""
