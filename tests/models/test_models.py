"""The real models. The first run on a machine downloads them."""

import numpy as np
import pytest
from click.testing import CliRunner

from groundedcache.cli import main
from groundedcache.models.english import Embedder
from groundedcache.models.folder import ENGLISH, ModelError
from groundedcache.models.reader import Reader


@pytest.fixture(scope="module")
def embedder():
    return Embedder.load("English")


def test_like_questions_are_near_whatever_the_batch(embedder):
    texts = ["How soon are refunds paid?", "When will I get my refund?", "Who built the bridge?", "", "\ud800"]
    vectors = embedder.embed(texts)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert vectors[0] @ vectors[1] > 0.65 > 0.2 > vectors[0] @ vectors[2]
    assert np.array_equal(vectors[0], embedder.embed(texts[:1])[0])
    assert embedder.embed([]).shape == (0, embedder.dimensions)


def test_text_past_the_window_counts(embedder):
    story = "I ordered a tent last spring. " * 400
    one, other = embedder.embed([f"{story}How soon are refunds paid?", f"{story}Who built the bridge?"])
    assert not np.allclose(one, other, atol=1e-4)


def test_the_multilingual_embedder_has_vectors_of_its_own(embedder):
    multilingual = Embedder.load("Multilingual")
    english, japanese, other = multilingual.embed(
        ["When is the refund paid?", "返金はいつ支払われますか", "橋を造ったのは誰"]
    )
    assert english @ japanese > 0.7 > 0.3 > english @ other
    assert multilingual.name != embedder.name


def test_the_reader_marks_the_answer_and_doubts_where_there_is_none():
    passage = "The mill was founded by Zoë Ortiz. It makes paper."
    reader = Reader.load()
    span, confidence = reader.read("Who founded the mill?", passage)
    assert span == "Zoë Ortiz" and confidence > 0.8
    assert reader.read("How tall is the lighthouse?", passage)[1] < 0.1


def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDEDCACHE_MODELS", str(tmp_path))
    (tmp_path / ENGLISH.name).mkdir()
    with pytest.raises(ModelError, match="delete it to download it again"):
        Embedder.load("English")


def test_a_folder_that_cannot_be_written_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["models", "download"], env={"GROUNDEDCACHE_MODELS": str(tmp_path / "file")})
    assert result.exit_code == 1 and "cannot download sentence-transformers/all-MiniLM-L6-v2" in result.output
