"""The local models: two embedders, and the two that make up the reader, run by ONNX Runtime."""

import os

# ONNX Runtime's official builds send usage events to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
