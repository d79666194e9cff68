"""The `groundedcache-operator` command wires the watches to the policies' loops."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Any

import click
import kopf
from aiohttp import web
from prometheus_client import REGISTRY
from prometheus_client.aiohttp import make_aiohttp_handler
from pydantic import ValidationError

from groundedcache.resources.errors import describe
from groundedcache.telemetry import logs, tracing
from groundedcache_operator import monitoring
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.cluster.api import connect
from groundedcache_operator.cluster.leader import Election
from groundedcache_operator.cluster.watches import WATCHED, Watches
from groundedcache_operator.policy_state import Shared
from groundedcache_operator.reconcile import Loops


@click.command()
@click.option("--settings", "written", required=True, metavar="JSON", help="What the chart's values say.")
def main(written: str) -> None:
    """Runs the operator in a pod. The Helm chart starts it."""
    try:
        values = ChartValues.model_validate_json(written)
    except ValidationError as error:
        raise click.ClickException("; ".join(describe(error, "settings"))) from error
    logs.configure(values.log_level)
    try:
        tracing.configure("groundedcache-operator")
    except ValueError as error:
        logging.getLogger(__name__).error("Tracing is off: %s", error)
    try:
        with suppress(asyncio.CancelledError):
            asyncio.run(_run(values))
    finally:
        tracing.shutdown()


async def operate(shared: Shared, login: Callable[..., Any] = kopf.login_with_service_account) -> None:
    monitoring.LEADER.set(1)
    watches, loops = Watches(shared.api, shared.mirror, shared.values.namespace), Loops(shared)
    # Nothing is decided until the mirror is whole: a policy that was not listed yet would look deleted.
    since = await watches.fill()
    shared.mirror.listener = loops.notice
    for kind in WATCHED:
        for found in shared.mirror.everywhere(kind):
            loops.notice(kind, None, found)
    try:
        await watches.follow(since, login, loops.stop)
    finally:
        await loops.stop()


async def _run(values: ChartValues) -> None:
    # Until kopf takes the signal over.
    if task := asyncio.current_task():
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with connect() as api, AsyncExitStack() as stack:
        shared = Shared(api, values)
        REGISTRY.register(monitoring.Conditions(shared.mirror))
        stack.push_async_callback((await _serve(values.port)).cleanup)
        if values.lease:
            await Election(api, values.lease, socket.gethostname()).lead(lambda: operate(shared))
        else:
            await operate(shared)


async def _serve(port: int) -> web.AppRunner:
    """kopf's own endpoint has no metrics, and would not answer on a replica that is waiting to lead."""

    async def healthy(_: web.Request) -> web.Response:
        return web.Response(text="ok")

    app = web.Application()
    app.add_routes([web.get("/healthz", healthy), web.get("/metrics", make_aiohttp_handler())])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, port=port).start()
    return runner
