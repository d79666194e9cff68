"""Writes reference.json: what the published weights give in transformers, the makers' own library, in 32-bit floats.

python tests/models/make_reference.py    # needs torch and transformers, which the project does not install
"""

import json
import runpy
from pathlib import Path

import torch
import transformers
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

# By its path, so that the project need not be installed beside torch.
MODELS = runpy.run_path(str(Path(__file__).parents[2] / "sidecar/groundedcache/models/folder.py"))["MODELS"]
TEXTS = [
    "How soon are refunds paid?",
    "Does Zoë's plan (v2.1) cover 1,500 km, or only 150?",
    "返金はいつ支払われますか",
    "Wann wird die Erstattung ausgezahlt?",
    "I ordered a tent last spring, and one of its poles snapped in a light wind. " * 4 + "Can I still send it back?",
]
PAIRS = [
    ("Who bought the mill?", "Who purchased the mill?"),
    ("Who bought the mill?", "Who sold the mill?"),
    ("Can I return a tent?", "Can I return a tent that I bought in a sale?"),
    ("How do I turn off alerts?", "How do I stop the notifications?"),
    ("Is parking free on Sundays?", "What does parking cost?"),
    (TEXTS[-1], "Can I return a broken tent?"),
]


def load(kind, name):
    model = MODELS[name]
    return (each.from_pretrained(model.repository, revision=model.revision) for each in (AutoTokenizer, kind))


def rounded(values):
    return [round(value, 4) for value in values.tolist()]


def embeddings():
    """The opening token's state, at unit length, as the model's card prescribes."""
    tokenizer, model = load(AutoModel, "Multilingual")
    for text in TEXTS:
        state = model.float()(**tokenizer(text, return_tensors="pt")).last_hidden_state[0, 0]
        yield {"text": text, "vector": rounded(state / state.norm())}


def relations():
    tokenizer, model = load(AutoModelForSequenceClassification, "Entailment")
    for pair in PAIRS:
        chances = rounded(model(**tokenizer(*pair, return_tensors="pt")).logits[0].softmax(dim=0))
        yield {"pair": pair} | {model.config.id2label[label]: chance for label, chance in enumerate(chances)}


if __name__ == "__main__":
    with torch.no_grad():
        reference = {
            "Multilingual": list(embeddings()),
            "Entailment": list(relations()),
            "transformers": transformers.__version__,
        }
    text = json.dumps(reference, ensure_ascii=False, separators=(",", ":"))
    Path(__file__).with_name("reference.json").write_text(text + "\n", "utf-8")
