"""The pipeline answers one request, from HTTP or gRPC. Start at `steps.Pipeline.answer`, which names each part.

The transport, the store and the runtime are passed in, so the sidecar, `replay` and the tests all run the same code.
"""
