from itertools import count

import pytest

from tests.doubles.model_server import ModelServer
from tests.doubles.qdrant_server import QdrantDouble
from tests.harness import Sidecar, free_port, policy

_epochs = count(1)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A sidecar takes seconds to start, so a test that has one of its own is slow."""
    for item in items:
        if "spawn" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
async def model():
    async with ModelServer(port=free_port()) as server:
        yield server


@pytest.fixture
async def qdrant():
    async with QdrantDouble(port=free_port()) as double:
        yield double


@pytest.fixture(scope="session")
def _shared_sidecar(tmp_path_factory):
    sidecar = Sidecar(tmp_path_factory.mktemp("sidecar"))
    yield sidecar
    sidecar.stop()


@pytest.fixture
def serve(_shared_sidecar, model):
    """`await serve(*other_manifests, **spec)` puts one long-lived sidecar before `model`, with an empty cache.

    Calling it again in the same test edits the policy. Its counts run on from test to test.
    """
    epoch = next(_epochs) * 1000

    async def serve(*others, **spec):
        manifests = (policy(model.url, **{"epoch": epoch, **spec}), *others)
        running = _shared_sidecar.process and _shared_sidecar.process.poll() is None
        await (_shared_sidecar.apply(*manifests) if running else _shared_sidecar.start(*manifests))
        return _shared_sidecar

    return serve


@pytest.fixture
def spawn(tmp_path):
    """`await spawn(*manifests, flags=(), env=None)` starts a sidecar for this test alone."""
    started = []

    async def spawn(*manifests, flags=(), env=None):
        started.append(Sidecar(tmp_path / f"sidecar-{len(started)}", *flags, env=env))
        return await started[-1].start(*manifests)

    yield spawn
    for sidecar in started:
        sidecar.stop()
