"""Runs this release's sidecar, and keeps what it stores as a sample that every later release must open.

python -m scripts.record_stored

The archive has the data folder, a bundle, an export, and the points that a second sidecar left in the test double of a
Qdrant server. Its `expected.json` has the manifests, the requests that must hit or miss, and what the model was sent
under a prefix. tests/test_released_data.py reads it.
"""

import asyncio
import json
import tarfile
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any

from groundedcache.bundle.build import build
from groundedcache.bundle.codec import pack
from groundedcache.bundle.manifests import read_manifests
from groundedcache.resources.store import Qdrant
from groundedcache.v1 import admin_pb2, warming_pb2
from tests.doubles.model_server import ModelServer
from tests.doubles.qdrant_server import QdrantDouble
from tests.harness import Sidecar, config_map, policy, prefix, rag, secret
from tests.prefix.samples import handbook
from tests.server.samples import ANSWER, FACTS, QUESTION
from tests.test_released_data import ADMIN, FORMATS, UNDER_PREFIX, admin

MODEL_PORT = 19471


def signed_in(name: str) -> Any:
    body = rag("When do parcels leave?", FACTS)
    body["messages"][0]["content"] = f"Customer: {name}\n{body['messages'][0]['content']}"
    return body


async def record(folder: Path, model: Any, **spec: Any) -> None:
    manifests = [
        policy(model.url, ttl="36500d", evidence={"templates": [{"system": "Customer: {ignore}"}]}, **spec),
        prefix("docs", ["handbook"], compression={"ratio": 3, "routes": 4}),
        config_map("handbook", {"handbook.md": handbook()}),
        secret({"admin-token": ADMIN}),
    ]
    hits = [(rag(QUESTION, FACTS), ANSWER), (signed_in("Quirin"), "Quirin, parcels leave every weekday at 16:00.")]
    purged = rag("Are stoves sold with fuel?", FACTS, user="erased")
    asked = [{"model": "m", "messages": [{"role": "user", "content": text}]} for text in ("Soup?", "New tyres?")]
    sidecar = await Sidecar(folder).start(*manifests)
    try:
        for body in asked:
            await sidecar.ask(body, headers=UNDER_PREFIX)
        sent = [request.body for request in list(model.requests)[-len(asked) :]]
        for body, answer in (*hits, (purged, "Stoves are sold without fuel.")):
            model.script(answer)
            await sidecar.ask(body)
        await asyncio.sleep(3)  # An entry is written after its reply has left.
        async with admin(sidecar) as (service, token):
            pages = [page async for page in service.Export(warming_pb2.ExportRequest(), metadata=token)]
            await service.Purge(admin_pb2.PurgeRequest(user="erased"), metadata=token)
    finally:
        sidecar.stop()
    (folder / "export.jsonl").write_bytes(b"\n".join(line for page in pages for line in page.lines.values()))
    read = read_manifests({"manifests": sidecar.manifests.read_bytes()})
    managed = read.policy.model_copy(update={"managed_store": Qdrant(url="http://chat-store:6333", size="4Gi")})
    (folder / "bundle").mkdir()
    for name, data in pack(build(managed, read.prefixes, read.config_maps, {}, time.time()).bundle).files.items():
        (folder / "bundle" / name).write_bytes(data)
    misses, under_prefix = [purged, signed_in("Beatrix")], list(zip(asked, sent, strict=True))
    expected = {"manifests": manifests, "hits": hits, "misses": misses, "prefix": under_prefix, "volume": 4 << 30}
    (folder / "expected.json").write_text(json.dumps(expected, indent=1))


def save_collection(qdrant: Any, path: Path) -> None:
    (name,) = (found.name for found in qdrant.get_collections().collections)
    vectors = qdrant.get_collection(name).config.params.model_dump(exclude_none=True)["vectors"]
    points, _ = qdrant.scroll(name, limit=1000, with_vectors=True)
    dumped = [point.model_dump(exclude_none=True) for point in points]
    path.write_text(json.dumps({"name": name, "vectors": vectors, "points": dumped}))


async def main(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with ModelServer(port=MODEL_PORT) as model:
            await record(Path(folder), model)
            async with QdrantDouble() as qdrant:
                await record(Path(folder, "shared"), model, store={"qdrant": {"url": qdrant.url}})
                save_collection(qdrant.local, Path(folder, "server.json"))
        with tarfile.open(path, "x:xz") as archive:
            for name in ("expected.json", "data", "bundle", "export.jsonl", "server.json"):
                archive.add(Path(folder, name), name)


if __name__ == "__main__":
    version = tomllib.loads(Path("pyproject.toml").read_text())["project"]["version"]
    asyncio.run(main(FORMATS / f"release-{version}.tar.xz"))
