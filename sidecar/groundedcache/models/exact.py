"""The embedders run here in arithmetic that gives the same bits on every CPU, for choices that replicas must share.

Floating-point results differ between CPUs because sums are taken in different orders, and because each library has
its own exp and erf. So an embedder's graph is rewritten as it is loaded. Every sum is of whole numbers that stay
under 2^24, which float32 holds exactly in any order. All else is one of the operations that IEEE 754 defines to the
last bit: add, subtract, multiply, divide, square root, round and compare. The runtime is told to fuse nothing.

Stored prefixes are restored by these vectors, so the result for a text must never change.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from groundedcache.models.embedder import Embedder
from groundedcache.models.encoder import Encoder, Rows, open_session
from groundedcache.models.folder import EMBEDDER, ENGLISH, opened

DIMENSIONS = 384
MOST_TOKENS = 254
_HEADS = 12
_GELU = (-0.0001760954, 0.004863479, -0.05421641, 0.3890461)
"""These terms are a least-squares fit, highest power first."""
_TINY = 2.0**-20
"""It keeps divisors above zero, and results clear of the subnormal numbers that some CPUs flush."""


class ExactEmbedder:
    """It runs the multilingual embedder. It is thread-safe. Opening it blocks, and raises ModelError.

    It shares the tokenizer and the mapped table of token vectors with `Embedder`, and holds only the layers again.
    """

    def __init__(self) -> None:
        self._tokens = Embedder.load().tokens
        with opened(EMBEDDER) as folder:
            self._run = open_session(folder, exact_graph)

    def embed(self, text: str) -> NDArray[np.int8]:
        """Only the text's first `MOST_TOKENS` tokens are read, and only the vector's direction has a meaning."""
        # The model numbers the tokenizer's pieces from one higher, and has the unknown one at 3.
        ids = [0, *(token + 1 if token else 3 for token in self._tokens(text)[:MOST_TOKENS]), 2]
        return _in_bytes(self._run(ids)[:1])


class ExactEnglishEmbedder:
    """It runs the model by which the prefixes that 0.2.0 compiled are restored. Nothing else opens it."""

    def __init__(self) -> None:
        self._encoder = Encoder(ENGLISH, rewrite=exact_graph)

    def embed(self, text: str) -> NDArray[np.int8]:
        return _in_bytes(self._encoder.run(self._encoder.tokens(text)[:MOST_TOKENS]))


def _in_bytes(states: Rows) -> NDArray[np.int8]:
    """The rows are added up, and the sum is scaled to fill a byte."""
    total = np.rint(states * np.float32(1024)).astype(np.int64).sum(axis=0)
    largest = max(1, int(np.abs(total).max()))
    vector: NDArray[np.int8] = ((254 * total + largest) // (2 * largest)).astype(np.int8)
    return vector


def exact_graph(data: bytes) -> bytes:
    """The graph must be one that `encoder_graph` wrote. The weights stay as they are."""
    model, graph = onnx.load_from_string(data), _Rewritten()
    replacements: dict[str, Callable[..., str]] = {
        "DynamicQuantizeMatMul": graph.dense,
        "MultiHeadAttention": graph.attention,
        "Gelu": graph.gelu,
        "LayerNormalization": graph.normalise,
    }
    for node in model.graph.node:
        if replace := replacements.get(node.op_type):
            replace(*filter(None, node.input))
            graph.nodes[-1].output[0] = node.output[0]
        else:
            graph.nodes.append(node)
    del model.graph.node[:]
    model.graph.node.extend(graph.nodes)
    model.graph.initializer.extend(graph.constants)
    rewritten: bytes = model.SerializeToString()
    return rewritten


class _Rewritten:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._bytes: dict[str, tuple[str, str]] = {}

    def dense(self, state: str, matrix: str, scales: str, bias: str) -> str:
        """Bytes are multiplied by seven-bit weights, and summed in int32."""
        if state not in self._bytes:
            step = self._step(state, 127)
            raised = self._op("Add", self._op("Div", state, step), 128.5)  # The cast drops the fraction.
            self._bytes[state] = self._op("Cast", raised, to=TensorProto.UINT8), step
        rows, step = self._bytes[state]
        product = self._op(
            "Cast", self._op("MatMulInteger", rows, matrix, np.array(128, np.uint8)), to=TensorProto.FLOAT
        )
        return self._op("Add", self._op("Mul", self._op("Mul", product, step), scales), bias)

    def attention(self, query: str, key: str, value: str) -> str:
        """The sums reach 32 × 511 × 511 over a head, and 256 × 255 × 255 over the tokens."""
        width = DIMENSIONS // _HEADS
        queries, query_step = self._whole(self._heads(query, [0, 2, 1, 3]), 511)
        keys, key_step = self._whole(self._heads(key, [0, 2, 3, 1]), 511, axes=[2, 3])
        values, value_step = self._whole(self._heads(value, [0, 2, 1, 3]), 255, axes=[2, 3])
        step = self._op("Div", self._op("Mul", query_step, key_step), math.sqrt(width))
        scores = self._op("MatMul", queries, keys)
        below = self._op("Mul", self._op("Sub", scores, self._op("ReduceMax", scores, axes=[-1])), step)
        weights = self._round(self._op("Mul", self._exp(below), 255.0))
        mixed = self._op("Div", self._op("MatMul", weights, values), self._sum(weights))
        by_token = self._op("Transpose", self._op("Mul", mixed, value_step), perm=[0, 2, 1, 3])
        return self._op("Reshape", by_token, np.array([1, -1, DIMENSIONS], np.int64))

    def gelu(self, state: str) -> str:
        """The normal distribution function is taken as an odd polynomial, which is flat from three deviations on."""
        near = self._op("Clip", state, -3.0, 3.0)
        square, terms = self._op("Mul", near, near), _GELU
        total = self._op("Mul", square, terms[0])
        for term in terms[1:-1]:
            total = self._op("Mul", self._op("Add", total, term), square)
        return self._op("Mul", state, self._op("Add", self._op("Mul", self._op("Add", total, terms[-1]), near), 0.5))

    def normalise(self, state: str, gain: str, bias: str) -> str:
        centred = self._op("Sub", state, self._mean(state))
        spread = self._op("Sqrt", self._op("Add", self._mean(self._op("Mul", centred, centred)), _TINY))
        return self._op("Add", self._op("Mul", self._op("Div", centred, spread), gain), bias)

    def _exp(self, below: str) -> str:
        """This is (1 + x/64)^64, for x up to zero. Below -8 it would round to nothing anyway."""
        power = self._op("Add", self._op("Mul", self._op("Clip", below, -8.0, 0.0), 1 / 64), 1.0)
        for _ in range(6):
            power = self._op("Mul", power, power)
        return power

    def _mean(self, state: str) -> str:
        whole, step = self._whole(state, 2**15)
        return self._op("Div", self._op("Mul", self._sum(whole), step), float(DIMENSIONS))

    def _whole(self, state: str, limit: int, axes: list[int] | None = None) -> tuple[str, str]:
        """The numbers become whole, up to the limit. Each row has its own step that they count in."""
        step = self._step(state, limit, axes)
        return self._round(self._op("Div", state, step)), step

    def _step(self, state: str, limit: int, axes: list[int] | None = None) -> str:
        largest = self._op("ReduceMax", self._op("Abs", state), axes=axes or [-1])
        return self._op("Div", self._op("Add", largest, _TINY), float(limit))

    def _round(self, state: str) -> str:
        """Near 1.5 × 2^23 a float32 has no fraction. This is several times faster than the runtime's own Round."""
        return self._op("Sub", self._op("Add", state, 1.5 * 2**23), 1.5 * 2**23)

    def _sum(self, whole: str) -> str:
        return self._op("ReduceSum", whole, np.array([-1], np.int64))

    def _heads(self, state: str, order: list[int]) -> str:
        split = self._op("Reshape", state, np.array([1, -1, _HEADS, DIMENSIONS // _HEADS], np.int64))
        return self._op("Transpose", split, perm=order)

    def _op(self, operator: str, *inputs: str | float | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [output := f"exact{len(self.nodes)}"], **attributes))
        return output

    def _constant(self, value: float | NDArray[Any]) -> str:
        array = np.array(value, np.float32) if isinstance(value, float) else value
        self.constants.append(numpy_helper.from_array(array, name := f"number{len(self.constants)}"))
        return name
