"""The models are downloaded into one folder. Once that is filled, nothing here uses the network."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"
SENTENCEPIECE = "sentencepiece.bpe.model"
_MAPPED_BYTES = 16 * 2**20
"""A larger table of token vectors gets a file of its own. The runtime maps it, so only the rows in use take memory."""


class ModelError(Exception):
    """A model could not be fetched or opened. The message names the cause."""


@dataclass(frozen=True)
class Model:
    name: str
    """It names its folder and its vectors. Other weights, or a graph that gives other results, need another name."""
    repository: str
    revision: str
    tokenizer: str = TOKENIZER


EMBEDDER = Model(
    "granite-107m-v1",
    "ibm-granite/granite-embedding-107m-multilingual",
    "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    SENTENCEPIECE,
)
ENGLISH = Model("minilm-l6-v1", "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
"""Only prefixes that 0.2.0 compiled are restored by it."""
ENTAILMENT = Model("nli-minilm2-v1", "cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d")
MODELS = {"Multilingual": EMBEDDER, "Entailment": ENTAILMENT, "English": ENGLISH}


def models_folder() -> Path:
    if named := os.environ.get("GROUNDEDCACHE_MODELS"):
        return Path(named).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "groundedcache" / "models"


def ensure(model: Model) -> Path:
    """A model that is absent is downloaded and converted first."""
    folder = models_folder() / model.name
    if not folder.is_dir():
        try:
            _install(model, folder)
        except Exception as error:  # The hub's client, its HTTP library and the disk each raise their own kinds.
            raise ModelError(f"cannot download {model.repository} into {folder.parent}: {error}") from error
    return folder


@contextmanager
def opened(model: Model) -> Iterator[Path]:
    """Any failure to read the model's folder becomes a ModelError."""
    folder = ensure(model)
    try:
        yield folder
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ModelError(f"cannot open {folder}; delete it to download it again: {error}") from error


def _install(model: Model, folder: Path) -> None:
    """The model is built beside its folder and renamed, so an interrupted or concurrent run leaves no half of one."""
    import onnx
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    from groundedcache.models.graph import encoder_graph

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".download-") as scratch:
        config, tokenizer, weights = (
            Path(hf_hub_download(model.repository, name, revision=model.revision, cache_dir=scratch))
            for name in ("config.json", model.tokenizer, "model.safetensors")
        )
        built = Path(scratch) / "built"
        built.mkdir()
        shutil.copyfile(tokenizer, built / model.tokenizer)
        graph = encoder_graph(json.loads(config.read_bytes()), load_file(weights))
        onnx.save(graph, built / GRAPH, save_as_external_data=True, location="table", size_threshold=_MAPPED_BYTES)
        try:
            built.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
