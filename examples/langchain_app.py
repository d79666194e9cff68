"""LangChain's RetrievalQA with its default prompt. Only the base URL knows of the cache.

BASE_URL=http://localhost:8080/v1 MODEL=... python examples/langchain_app.py "How soon are refunds paid?"
"""

import os
import sys

from langchain_classic.chains import RetrievalQA
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_openai import ChatOpenAI

TEXTS = ["Refunds are paid within 14 days.", "Orders ship from Leeds.", "Support opens at nine."]

model = ChatOpenAI(base_url=os.environ["BASE_URL"], model=os.environ["MODEL"], api_key=os.getenv("API_KEY", "none"))
# A stand-in for your embeddings. It retrieves all three texts, in an order that changes with the question.
store = InMemoryVectorStore.from_texts(TEXTS, DeterministicFakeEmbedding(size=16))
chain = RetrievalQA.from_chain_type(model, retriever=store.as_retriever())

for question in sys.argv[1:]:
    print(chain.invoke(question)["result"])
