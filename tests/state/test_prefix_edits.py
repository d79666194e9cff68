import asyncio
import threading

import pytest

from groundedcache.answers.pod_policy import Pod
from groundedcache.prefix.version import PrefixVersion
from groundedcache.server.core import SidecarCore
from groundedcache.state.loading import stamps
from groundedcache.state.manifest_files import ManifestFiles
from tests.harness import Sidecar, config_map, eventually, policy, prefix
from tests.prefix.samples import manual


@pytest.mark.slow
async def test_an_edit_is_indexed_before_it_is_put_in_force(tmp_path, monkeypatch):
    files, core = Sidecar(tmp_path), SidecarCore(Pod("", ""), tmp_path)
    source, applied = ManifestFiles([files.manifests], None, tmp_path), asyncio.Queue()

    def write(seed):
        files.write(policy("http://127.0.0.1:9"), prefix("docs", ["docs"]), config_map("docs", {"a": manual(40, seed)}))

    def in_force():
        return core.state.active.policy.prefixes["docs"].current

    write(71)
    await core.apply(source.load())
    first = in_force()
    await eventually(lambda: first.is_prepared)
    prepare, begun, gate = PrefixVersion.prepare, threading.Event(), threading.Event()
    monkeypatch.setattr(PrefixVersion, "prepare", lambda version: (begun.set(), gate.wait(60), prepare(version)))
    following = asyncio.create_task(core.follow(source, stamps(source.paths), lambda: applied.put(in_force())))
    try:
        write(72)
        await eventually(begun.is_set)
        assert in_force() is first
        gate.set()
        second = await applied.get()
        assert second.is_prepared and second.version != first.version
    finally:
        gate.set()
        following.cancel()
        await core.close()
