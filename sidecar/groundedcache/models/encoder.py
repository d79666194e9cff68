"""Each model runs as a tokenizer and an ONNX session."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from groundedcache.models.folder import GRAPH, TOKENIZER, Model, opened

Rows = NDArray[np.float32]


def _tokenizer(path: Path) -> Callable[..., Any]:
    """Text is encoded with no padding or truncation, and a special token in it is read as plain text."""
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(path))
    if not hasattr(tokenizer, "compile"):  # Before tokenizers 1.0, which vLLM does not take yet.
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        return partial(tokenizer.encode)
    tokenizer.padding = tokenizer.truncation = None
    return partial(tokenizer.compile().encode, encode_special_tokens=True)


def open_session(
    folder: Path, rewrite: Callable[[bytes], bytes] | None = None, helpers: int = 0
) -> Callable[[Sequence[int]], Rows]:
    """A session is a thread-safe function from token ids to the model's rows. It releases the GIL.

    All calls share its `helpers`, which are threads that take part of each step if they get a core, and else sleep.
    A graph that `rewrite` gives is run just as it is written, with no optimisation.
    """
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = 1 + helpers, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if rewrite:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(folder))
    graph = rewrite((folder / GRAPH).read_bytes()) if rewrite else str(folder / GRAPH)
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    return lambda ids: session.run(None, {"ids": np.array([ids], np.int64)})[0][0]


class Encoder:
    """An encoder is a model whose tokenizer is in the format of Hugging Face's library. It is thread-safe."""

    def __init__(self, model: Model, rewrite: Callable[[bytes], bytes] | None = None) -> None:
        with opened(model) as folder:
            self._encode = _tokenizer(folder / TOKENIZER)
            self._run = open_session(folder, rewrite)
        self._opening, self.closing = self._encode("").ids

    def tokens(self, text: str) -> list[int]:
        """No opening or closing token is added. A lone surrogate, which JSON allows, reads as a question mark."""
        tokens: list[int] = self._encode(text.encode(errors="replace").decode(), add_special_tokens=False).ids
        return tokens

    def run(self, tokens: Sequence[int]) -> Rows:
        """The model is given these tokens between its opening and closing ones."""
        return self._run([self._opening, *tokens, self.closing])
