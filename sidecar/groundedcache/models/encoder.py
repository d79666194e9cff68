"""A tokenizer and an ONNX session, as the embedders and the reader both need them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from groundedcache.models.folder import GRAPH, TOKENIZER, Model, ModelError, ensure


class Encoder:
    """Thread-safe. Each call uses one core and releases the GIL, so callers choose how many run at once."""

    def __init__(self, model: Model) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        folder = ensure(model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(str(folder / GRAPH), options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise ModelError(f"cannot open {folder}; delete it to download it again: {error}") from error
        self.opening, self.closing = self._tokenizer.encode("").ids

    def tokens(self, text: str) -> list[int]:
        """Without the opening and closing tokens. A lone surrogate, which JSON allows, reads as a question mark."""
        clean = text.encode(errors="replace").decode()
        return self._tokenizer.encode(clean, add_special_tokens=False, encode_special_tokens=True).ids

    def text(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(list(tokens))

    def run(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """One row for the opening token, one for each token given, and one for the closing token."""
        ids = np.array([[self.opening, *tokens, self.closing]], np.int64)
        output: NDArray[np.float32] = self._session.run(None, {"ids": ids})[0][0]
        return output
