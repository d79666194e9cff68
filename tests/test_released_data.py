"""What each release's own sidecar stored serves under today's. scripts/record_stored.py describes the samples."""

import json
import tarfile
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import grpc
import pytest

from groundedcache.bundle.codec import INDEX, read_index, unpack
from groundedcache.client import bearer
from groundedcache.protocols.openai import OPENAI
from groundedcache.v1 import admin_pb2_grpc, warming_pb2
from tests.harness import Sidecar, eventually, rag
from tests.prefix.at_once import apply_prefix
from tests.server.samples import ANSWER, FACTS, PARAPHRASE

FORMATS = Path(__file__).parent / "formats"
ADMIN, UNDER_PREFIX = "admin-token-of-the-samples", {"x-groundedcache-prefix": "docs", "cache-control": "no-store"}

pytestmark = pytest.mark.slow


@asynccontextmanager
async def admin(sidecar):
    async with grpc.aio.insecure_channel(sidecar.address) as channel:
        yield admin_pb2_grpc.AdminServiceStub(channel), bearer(ADMIN)


@pytest.fixture(params=sorted(FORMATS.glob("release-*.tar.xz")), ids=lambda path: path.name)
def expected(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return json.loads((tmp_path / "expected.json").read_bytes())


@pytest.fixture
async def start(expected, model):
    """The upstream's address is part of every entry's scope, so the model is reached as a proxy for that address."""
    spec, started = expected["manifests"][0]["spec"], []
    spec["upstream"]["proxy"], spec["gates"] = model.url, {"confidence": 0}

    async def start(folder):
        started.append(Sidecar(folder))
        return await started[-1].start(*expected["manifests"])

    yield start
    for sidecar in started:
        sidecar.stop()


async def require_hits(sidecar, model, expected):
    """The model fails, so that no miss can leave an entry that hits."""
    model.script("down", status=500)

    async def reworded():
        return (await sidecar.ask(rag(PARAPHRASE, FACTS))).outcome == "hit"

    for body, answer in expected["hits"]:
        reply = await sidecar.ask(body)
        assert (reply.reason, reply.text) == ("exact", answer)
    await eventually(reworded, 90)
    assert (await sidecar.ask(rag(PARAPHRASE, FACTS))).text == ANSWER


async def has_entries(sidecar):
    return (await sidecar.status()).entries


async def warm(sidecar, export):
    items = [warming_pb2.WarmItem(exported=line) for line in export.read_bytes().splitlines()]
    async with admin(sidecar) as (service, token):
        await service.Warm(warming_pb2.WarmRequest(items=items), metadata=token)


async def test_its_entries_purges_prefixes_and_export_open(start, expected, model, tmp_path):
    sidecar, export = await start(tmp_path), tmp_path / "export.jsonl"
    for body, sent in expected["prefix"]:
        await sidecar.ask(body, headers=UNDER_PREFIX)
        assert json.dumps(model.requests[-1].body) == json.dumps(sent)
    await require_hits(sidecar, model, expected)
    if export.exists():  # It was made before the purge, which must still hold.
        await warm(sidecar, export)
        await warm(empty := await start(tmp_path / "empty"), export)
        await require_hits(empty, model, expected)
        assert (await empty.ask(expected["misses"][0])).outcome == "hit"
    assert {(await sidecar.ask(body)).outcome for body in expected["misses"]} == {"miss"}


async def test_its_points_on_a_server_open(start, expected, model, qdrant, tmp_path):
    stored = json.loads((tmp_path / "server.json").read_bytes())
    async with aiohttp.ClientSession(f"{qdrant.url}/collections/", raise_for_status=True) as session:
        await session.put(stored["name"], json={"vectors": stored["vectors"]})
        await session.put(f"{stored['name']}/points?wait=true", json={"points": stored["points"]})
    expected["manifests"][0]["spec"]["store"] = {"qdrant": {"url": qdrant.url, "timeout": "10s"}}
    sidecar = await start(tmp_path / "empty")
    await eventually(lambda: has_entries(sidecar))
    await require_hits(sidecar, model, expected)
    if (export := tmp_path / "export.jsonl").exists():
        await warm(sidecar, export)
    assert {(await sidecar.ask(body)).outcome for body in expected["misses"]} == {"miss"}


def test_its_bundle_gives_the_bytes_that_it_gave_then(expected, tmp_path):
    files = {path.name: path.read_bytes() for path in (tmp_path / "bundle").iterdir()}
    bundle = unpack(read_index(files[INDEX]), files)
    assert bundle.volume_bytes == expected.get("volume")
    for body, sent in expected["prefix"]:
        assert json.dumps(apply_prefix(bundle.prefixes["docs"].current, OPENAI, body, "vLLM")) == json.dumps(sent)
