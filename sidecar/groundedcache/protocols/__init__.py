"""This package reads and writes OpenAI's and Anthropic's bodies and streams, and finds the evidence in a prompt.

A `Dialect` hides which protocol is spoken. Nothing here does I/O or changes a body that it is given, so a request can
always go upstream as it came, and a stream can be tested at every place that it might be cut.
"""
