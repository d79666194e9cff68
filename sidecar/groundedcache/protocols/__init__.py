"""OpenAI and Anthropic bodies, their streams, and where RAG prompts keep their evidence. No I/O.

No function here changes a body that it is given.
"""
