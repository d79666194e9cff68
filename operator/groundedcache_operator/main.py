"""The `groundedcache-operator` command: wires kopf's watches to the policies' loops.

Only event handlers are used. They add no finalizer and no annotation, so nothing waits on the operator to be deleted.
"""

import asyncio
import logging
import os
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import click
import kopf
from aiohttp import web
from prometheus_client import REGISTRY
from prometheus_client.aiohttp import make_aiohttp_handler
from pydantic import ValidationError

from groundedcache.resources.errors import describe
from groundedcache.telemetry import logs, tracing
from groundedcache_operator import metrics
from groundedcache_operator.cluster.api import ApiError, connect
from groundedcache_operator.cluster.feeds import Feeds
from groundedcache_operator.cluster.leader import Election
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.compiler import Compiler
from groundedcache_operator.loops import Loops
from groundedcache_operator.objects import BUDGET, CONFIG_MAP, POD, POLICY, PREFIX, SERVICE, WORKLOADS
from groundedcache_operator.reconcile import Shared
from groundedcache_operator.settings import Settings

WATCHED = (POLICY, PREFIX, *WORKLOADS, POD, SERVICE, BUDGET)

_RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


@click.command()
@click.option("--settings", "written", required=True, metavar="JSON", help="What the chart's values say.")
def main(written: str) -> None:
    """Runs the operator in a pod. The Helm chart starts it."""
    try:
        settings = Settings.model_validate_json(written)
    except ValidationError as error:
        raise click.ClickException("; ".join(describe(error, "settings"))) from error
    logs.configure(settings.log_level)
    try:
        tracing.configure("groundedcache-operator")
    except ValueError as error:
        logger.error("Tracing is off: %s", error)
    try:
        with suppress(asyncio.CancelledError):
            asyncio.run(_run(settings))
    finally:
        tracing.shutdown()


async def _run(settings: Settings) -> None:
    # Until kopf takes the signal over.
    if task := asyncio.current_task():
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    mirror = Mirror()
    REGISTRY.register(metrics.Conditions(mirror))
    async with _serving(settings.port), connect() as api:
        shared = Shared(api, mirror, Compiler(), settings)
        if settings.lease is None:
            await _operate(shared)
            return
        async with Election(api, settings.lease, socket.gethostname()).term() as renewing:
            if task:
                renewing.add_done_callback(lambda ended: ended.cancelled() or task.cancel())
            await _operate(shared)


async def _operate(shared: Shared) -> None:
    metrics.LEADER.set(1)
    namespace, mirror = shared.settings.namespace, shared.mirror
    feeds, loops = Feeds(shared.api, mirror, namespace), Loops(shared)
    config_maps_version = await _fill(feeds)
    mirror.listener = loops.notice
    for kind in WATCHED:
        for found in mirror.everywhere(kind):
            loops.notice(kind, None, found)
    registry = _handlers(mirror)

    async def stop(**_: Any) -> None:
        loops.close()
        shared.compiler.close()

    kopf.on.cleanup(registry=registry)(stop)
    async with asyncio.TaskGroup() as group:
        feeding = [
            group.create_task(feeds.follow_config_maps(config_maps_version)),
            group.create_task(feeds.prune(WATCHED)),
        ]
        try:
            await kopf.operator(
                registry=registry,
                settings=_kopf_settings(),
                standalone=True,
                clusterwide=namespace is None,
                namespaces=[namespace] if namespace else [],
            )
        finally:
            await stop()
            for feed in feeding:
                feed.cancel()


async def _fill(feeds: Feeds) -> str:
    """Nothing is decided until the mirror is whole: a policy that was not listed yet would look deleted."""
    while True:
        try:
            for kind in WATCHED:
                await feeds.relist(kind)
            return await feeds.relist(CONFIG_MAP)
        except ApiError as error:
            logger.warning("Waiting for the API server, the CRDs and our permissions: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)


def _handlers(mirror: Mirror) -> kopf.OperatorRegistry:
    registry = kopf.OperatorRegistry()
    kopf.on.login(registry=registry)(kopf.login_with_service_account)

    async def reflect(event: kopf.RawEvent, param: Any = None, **_: Any) -> None:
        (mirror.drop if event["type"] == "DELETED" else mirror.put)(param, dict(event["object"]))

    for kind in WATCHED:
        kopf.on.event(kind.api_version, kind.plural, id=kind.plural, param=kind, registry=registry)(reflect)
    return registry


def _kopf_settings() -> kopf.OperatorSettings:
    # Without it kopf asks for the user's name, and a container's user has none.
    os.environ.setdefault("POD_ID", socket.gethostname())
    settings = kopf.OperatorSettings()
    settings.scanning.disabled = True
    settings.posting.enabled = False
    settings.watching.chunk_size = 200
    settings.watching.server_timeout = 300
    settings.networking.connect_timeout = 10
    settings.networking.error_backoffs = (1, *[_RETRY_SECONDS] * 60)
    for kind in WATCHED:
        if kind.selector:
            settings.watching.label_selectors[kind.api_version, kind.plural] = kind.selector
    # It logs a line for every event handled.
    logging.getLogger("kopf.objects").setLevel(logging.WARNING)
    return settings


@asynccontextmanager
async def _serving(port: int) -> AsyncIterator[None]:
    async def healthy(_: web.Request) -> web.Response:
        return web.Response(text="ok")

    app = web.Application()
    app.add_routes([web.get("/healthz", healthy), web.get("/metrics", make_aiohttp_handler())])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, port=port).start()
    try:
        yield
    finally:
        await runner.cleanup()
