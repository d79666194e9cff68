import os
import subprocess
import uuid

import pytest

from groundedcache.resources.store import StoreSpec
from groundedcache.store.open import open_store
from tests.doubles.qdrant_server import QdrantDouble
from tests.harness import free_port
from tests.store.samples import DIMENSIONS, Place


@pytest.fixture
def small_volume(tmp_path):
    """A real file system of 256 MiB, for filling up."""
    folder = tmp_path / "volume"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("this user may not mount a small volume")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
async def qdrant():
    async with QdrantDouble(api_key="secret", port=free_port()) as double:
        yield double


@pytest.fixture
async def shared(qdrant, tmp_path):
    """`await shared(**settings)` opens one more replica's store on the double, with a data folder of its own."""
    stores = []

    async def open_(api_key="secret", embedder="e", folder=None, owner="shop/chat", volume=None, **settings):
        spec = StoreSpec.model_validate({"qdrant": {"url": qdrant.url, "timeout": "10s"} | settings})
        folder = tmp_path / (folder or f"replica-{len(stores)}")
        store = await open_store(
            spec, owner=owner, embedder=embedder, dimensions=DIMENSIONS, data_dir=folder, api_key=api_key, volume=volume
        )
        stores.append(store)
        return store

    yield open_
    for store in stores:
        await store.close()


@pytest.fixture(params=["test double", "server"])
async def anywhere(request, qdrant):
    """The double, and then QDRANT_URL, with the name of a collection that is dropped afterwards."""
    url, key = qdrant.url, "secret"
    if request.param == "server":
        url, key = (
            os.environ.get("QDRANT_URL") or pytest.skip("QDRANT_URL is not set"),
            os.environ.get("QDRANT_API_KEY"),
        )
    async with Place(url, key, f"test{uuid.uuid4().hex}") as place:
        yield place
