"""The published weights of a BERT or RoBERTa encoder become an int8 ONNX graph here.

The makers publish safetensors, and the usual exporters need torch. These encoders are a few operators repeated, so
writing the graph directly keeps torch out of the install. A graph takes one unpadded sequence: activations are
quantised over the whole input, so in a batch a text's result would depend on its neighbours.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]

_RUNTIME = "com.microsoft"
# With seven bits, the 16-bit sums that CPUs without VNNI use cannot overflow.
_MATRIX_RANGE = 63
_TABLE_RANGE = 127


def encoder_graph(config: Mapping[str, Any], weights: Weights) -> onnx.ModelProto:
    """The graph maps `ids` to `output`, a row for each token: its state, or its logits if the weights hold a head."""
    floats = {name.removeprefix("roberta."): value.astype(np.float32, copy=False) for name, value in weights.items()}
    graph = _Graph(config, floats)
    state = graph.embeddings()
    for layer in range(config["num_hidden_layers"]):
        state = graph.layer(state, f"encoder.layer.{layer}")
    if "classifier.out_proj.weight" in weights:
        state = graph.classifier(state)
    return graph.finish(state)


def _quantise(rows: NDArray[Any], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = (np.maximum(np.abs(rows).max(axis=1), 1e-12) / limit).astype(np.float32)
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


class _Graph:
    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self._config, self._weights = config, weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def embeddings(self) -> str:
        table, scales = _quantise(self._weights["embeddings.word_embeddings.weight"], _TABLE_RANGE)
        rows = self._node("Cast", self._node("Gather", table, "ids"), to=TensorProto.FLOAT)
        words = self._node("Mul", rows, self._node("Gather", scales[:, None], "ids"))
        first = self._config["pad_token_id"] + 1 if self._config["model_type"].endswith("roberta") else 0
        positions = self._weights["embeddings.position_embeddings.weight"][first:]
        positions = positions + self._weights["embeddings.token_type_embeddings.weight"][0]
        length = self._node("Shape", "ids", start=1)
        used = self._node("Slice", positions, np.zeros(1, np.int64), length)
        return self._add_and_normalise(words, used, "embeddings")

    def layer(self, state: str, name: str) -> str:
        heads = [self._dense(state, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        mixed = self._node("MultiHeadAttention", *heads, domain=_RUNTIME, num_heads=self._config["num_attention_heads"])
        attended = self._dense(mixed, f"{name}.attention.output.dense")
        state = self._add_and_normalise(attended, state, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(state, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self._add_and_normalise(self._dense(wide, f"{name}.output.dense"), state, f"{name}.output")

    def linear(self, state: str, name: str) -> str:
        product = self._node("MatMul", state, self._weights[f"{name}.weight"].T)
        return self._node("Add", product, self._weights[f"{name}.bias"])

    def classifier(self, state: str) -> str:
        """It reads the opening token only, so it gives one row."""
        opening = self._node("Gather", state, np.zeros(1, np.int64), axis=1)
        return self.linear(self._node("Tanh", self.linear(opening, "classifier.dense")), "classifier.out_proj")

    def finish(self, output: str) -> onnx.ModelProto:
        self._nodes.append(helper.make_node("Identity", [output], ["output"]))
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])],
            [helper.make_tensor_value_info("output", TensorProto.FLOAT, [1, "rows", "width"])],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _dense(self, state: str, name: str) -> str:
        matrix, scales = _quantise(self._weights[f"{name}.weight"], _MATRIX_RANGE)
        bias = self._weights[f"{name}.bias"]
        return self._node("DynamicQuantizeMatMul", state, matrix.T, scales, "", bias, domain=_RUNTIME)

    def _add_and_normalise(self, left: str, right: str, name: str) -> str:
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self._node("Add", left, right)
        return self._node("LayerNormalization", total, gain, bias, epsilon=self._config["layer_norm_eps"])

    def _node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name
