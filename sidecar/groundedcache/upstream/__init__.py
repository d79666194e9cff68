"""The upstream is vLLM or Anthropic. This package reaches it, and tells who is calling it.

Every call goes through the narrow `Transport`, so that a recording or a test can stand in for the server.
"""
