"""One request, whether it came over HTTP or gRPC. Start at `steps.Pipeline.answer`, which names each part in order.

The transport, the store, the bounds and the clock are passed in, so the sidecar, `replay` and the tests all run the
same code.
"""
