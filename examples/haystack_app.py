"""A Haystack pipeline, with a prompt laid out as in its guides. Only the base URL knows of the cache.

BASE_URL=http://localhost:8080/v1 MODEL=... python examples/haystack_app.py "How soon are refunds paid?"
"""

import os
import sys

from haystack import Document, Pipeline
from haystack.components.builders import ChatPromptBuilder
from haystack.components.generators.chat import OpenAIChatGenerator
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.dataclasses import ChatMessage
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack.utils import Secret

TEXTS = ["Refunds are paid within 14 days.", "Orders ship from Leeds.", "Support opens at nine."]
TEMPLATE = """
Given these documents, answer the question.
Documents:
{% for doc in documents %}
    {{ doc.content }}
{% endfor %}
Question: {{ question }}
Answer:
"""

store = InMemoryDocumentStore()
store.write_documents([Document(content=text) for text in TEXTS])
key = Secret.from_token(os.getenv("API_KEY", "none"))

pipeline = Pipeline()
pipeline.add_component("retriever", InMemoryBM25Retriever(store))
pipeline.add_component("prompt", ChatPromptBuilder([ChatMessage.from_user(TEMPLATE)], required_variables="*"))
pipeline.add_component("model", OpenAIChatGenerator(key, os.environ["MODEL"], api_base_url=os.environ["BASE_URL"]))
pipeline.connect("retriever", "prompt.documents")
pipeline.connect("prompt", "model")

for question in sys.argv[1:]:
    print(
        pipeline.run({"retriever": {"query": question}, "prompt": {"question": question}})["model"]["replies"][0].text
    )
