"""Compresses standard input with LLMLingua-2. Run by prefix_lingua.py, with the Python of a venv that has llmlingua."""

import json
import sys
import time
from unittest.mock import patch

import torch
from llmlingua import PromptCompressor
from transformers import AutoTokenizer

model, ratio = sys.argv[1], float(sys.argv[2])
torch.set_num_threads(1)
# llmlingua counts tokens with an OpenAI encoding that it downloads. The model's own tokenizer needs no other host.
with patch("tiktoken.encoding_for_model") as encoding:
    encoding.return_value.encode = AutoTokenizer.from_pretrained(model).tokenize
    compressor = PromptCompressor(model, use_llmlingua2=True, device_map="cpu")
results = []
for text in json.load(sys.stdin):
    started = time.process_time()
    compressed = compressor.compress_prompt(text, rate=1 / ratio, force_tokens=["\n", "."])["compressed_prompt"]
    results.append((compressed, time.process_time() - started))
print(json.dumps(results))
