"""The local models: two embedders, and the two that make up the reader, run by ONNX Runtime."""
