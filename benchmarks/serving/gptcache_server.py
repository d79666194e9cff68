"""GPTCache, with its usual SQLite and FAISS and all-MiniLM-L6-v2, behind the least HTTP that makes it a proxy.

Run with the Python of GPTCache's own environment: python -m benchmarks.serving.gptcache_server PORT UPSTREAM FOLDER
"""

import sys
import tempfile

import openai
from aiohttp import web
from gptcache import Config, cache
from gptcache.adapter.openai import ChatCompletion
from gptcache.manager import manager_factory
from gptcache.similarity_evaluation import SearchDistanceEvaluation

from benchmarks.minilm import MiniLM

port, upstream, folder = sys.argv[1:]
openai.api_base, openai.api_key = f"{upstream}/v1", "unused"
embedder = MiniLM()


async def reset(request):
    """It looks at nothing but the question, so each workload needs an empty cache."""
    stores = manager_factory("sqlite,faiss", tempfile.mkdtemp(dir=folder), vector_params={"dimension": 384})
    chosen = {"similarity_threshold": float(request.query["threshold"])} if request.query else {}
    cache.init(
        embedding_func=lambda text, **_: embedder.embed([text])[0],
        data_manager=stores,
        similarity_evaluation=SearchDistanceEvaluation(),
        config=Config(enable_token_counter=False, **chosen),
    )
    return web.Response()


async def chat(request):
    return web.json_response(ChatCompletion.create(**await request.json()))


app = web.Application()
app.add_routes([web.get("/reset", reset), web.post("/v1/chat/completions", chat)])
web.run_app(app, host="127.0.0.1", port=int(port), access_log=None, print=None)
