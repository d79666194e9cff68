"""The local models are the embedder and the entailment model with which the audit compares answers.

They run on ONNX Runtime, so that serving needs no torch. Each call blocks, on the one thread that makes it.
"""

import os

# ONNX Runtime's official builds send usage events to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
