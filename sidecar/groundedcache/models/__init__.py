"""The local models: two embedders and an extractive reader, run by ONNX Runtime."""
