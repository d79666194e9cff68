"""Sentences, words and Markdown. No I/O."""
