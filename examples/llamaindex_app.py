"""LlamaIndex's query engine with its default prompt. Only the base URL knows of the cache.

BASE_URL=http://localhost:8080/v1 MODEL=... python examples/llamaindex_app.py "How soon are refunds paid?"
"""

import os
import sys

from llama_index.core import Document, SummaryIndex
from llama_index.llms.openai_like import OpenAILike

FILES = {
    "refunds.md": "Refunds are paid within 14 days.",
    "shipping.md": "Orders ship from Leeds.",
    "support.md": "Support opens at nine.",
}

model = OpenAILike(
    api_base=os.environ["BASE_URL"], model=os.environ["MODEL"], api_key=os.getenv("API_KEY", "none"), is_chat_model=True
)
# The cache reads `file_path` as the chunk's source, and `version` as that source's version.
documents = [Document(text=text, metadata={"file_path": name, "version": "1"}) for name, text in FILES.items()]
engine = SummaryIndex.from_documents(documents).as_query_engine(llm=model)

for question in sys.argv[1:]:
    print(engine.query(question))
