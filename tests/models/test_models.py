"""The real models. The first run on a machine downloads them."""

import numpy as np
import pytest
from click.testing import CliRunner

from groundedcache.cli import main
from groundedcache.models.embedder import Embedder
from groundedcache.models.encoder import open_session
from groundedcache.models.folder import EMBEDDER, ModelError, opened


@pytest.fixture(scope="module")
def embedder():
    return Embedder.load()


def test_like_questions_are_near_whatever_the_batch(embedder):
    texts = ["How soon are refunds paid?", "When will I get my refund?", "Who built the bridge?", "", "\ud800"]
    vectors = embedder.embed(texts)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert vectors[0] @ vectors[1] > 0.8 > 0.55 > vectors[0] @ vectors[2]
    assert np.array_equal(vectors[0], embedder.embed(texts[:1])[0])
    assert embedder.embed([]).shape == (0, embedder.dimensions)


def test_text_past_the_window_counts(embedder):
    story = "I ordered a tent last spring. " * 400
    one, other = embedder.embed([f"{story}How soon are refunds paid?", f"{story}Who built the bridge?"])
    assert not np.allclose(one, other, atol=1e-4)


def test_a_question_is_near_its_translation(embedder):
    english, japanese, other = embedder.embed(
        ["When is the refund paid?", "返金はいつ支払われますか", "橋を造ったのは誰"]
    )
    assert english @ japanese > 0.8 > 0.55 > english @ other


def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDEDCACHE_MODELS", str(tmp_path))
    (tmp_path / EMBEDDER.name).mkdir()
    with pytest.raises(ModelError, match="delete it to download it again"):
        Embedder()


def test_a_folder_that_cannot_be_written_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(main, ["models", "download"], env={"GROUNDEDCACHE_MODELS": str(tmp_path / "file")})
    assert result.exit_code == 1 and "cannot download ibm-granite/" in result.output


def test_a_helper_thread_changes_no_number():
    ids = [0, *range(500, 600), 2]
    with opened(EMBEDDER) as folder:
        assert (open_session(folder, helpers=1)(ids) == open_session(folder)(ids)).all()
