"""The sidecar's ports. The two that callers use move to TLS, or to a new certificate, without a restart."""

import asyncio
import ssl
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc
from aiohttp import web
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from groundedcache.background import Jobs
from groundedcache.domain.fault import Fault
from groundedcache.resources.policy import Limits
from groundedcache.server.admin import ADMIN_SERVICE, AdminService, Reach, reach_of
from groundedcache.server.core import SidecarCore
from groundedcache.server.drain import Drain
from groundedcache.server.grpc import SERVICE, CacheService
from groundedcache.server.http import admin_routes, api_routes
from groundedcache.state.upkeep import Upkeep
from groundedcache.upstream.headers import MAX_HEADER_BYTES
from groundedcache.upstream.http_transport import READ_BUFFER_BYTES

DRAIN_SECONDS = 590
MAX_CALLS = 4096
RELEASE_SECONDS, REBIND_SECONDS = 0.05, 0.5
"""A gRPC server takes a moment to give up its port, since it does that on a thread of its own."""
_STATUS_REQUEST_BYTES = 4096
_MAX_METADATA_BYTES = MAX_HEADER_BYTES + 8192
_GRPC_OPTIONS = (
    ("grpc.so_reuseport", 0),
    # Until a call is read, its caller may send this much. Left to itself, gRPC raises that to many megabytes.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 16 * 1024),
    ("grpc.max_metadata_size", _MAX_METADATA_BYTES),
    ("grpc.absolute_max_metadata_size", _MAX_METADATA_BYTES),
)
# Stopping a gRPC server cancels the calls that are on their way to it. A connection that ages out loses none, so in a
# pod all have moved on by the end of its preStop hook. It also spreads each caller's calls over a Service's replicas.
_BEHIND_A_SERVICE = (("grpc.max_connection_age_ms", 2000),)


@dataclass(frozen=True)
class Ports:
    host: str
    http: int
    grpc: int
    admin: int | None = None
    """This port serves plain HTTP, with only the probes and metrics."""
    status: int | None = None
    """This port serves plain gRPC, with only GetStatus and health."""
    control: bool = False
    """The admin API is served with no token on some port of loopback. Only a pod has a loopback of its own."""

    @property
    def http_host(self) -> str | None:
        """gRPC takes `::` to mean every IP family that the machine has. asyncio would listen on IPv6 alone."""
        return None if self.host == "::" else self.host


@dataclass(frozen=True, repr=False)
class _Identity:
    certificate: str
    private_key: str


class Listeners:
    def __init__(self, sidecar: SidecarCore, ports: Ports, data_dir: Path) -> None:
        self._sidecar, self._ports, self._data_dir = sidecar, ports, data_dir
        self._api = _runner(api_routes(sidecar))
        self._drain = Drain(self._api.app)
        self._admin = _runner(admin_routes(sidecar))
        self._service, self._largest_message = CacheService(sidecar), 0
        self._identity: _Identity | None = None
        self._context: ssl.SSLContext | None = None
        self._site: web.TCPSite | None = None
        self._site_context: ssl.SSLContext | None = None
        self._grpc: grpc.aio.Server | None = None
        self._status: grpc.aio.Server | None = None
        self._control: grpc.aio.Server | None = None
        self._draining = Jobs("drain", 64)
        self._binding, self._rebinding = asyncio.Lock(), Upkeep(sidecar.state.faults)

    async def start(self) -> None:
        """Raises OSError if a port is taken."""
        await self._api.setup()
        await self._admin.setup()
        await self.follow_policy()
        await self._listen()
        if self._ports.control:
            self._control = await _grpc_server(self._service.status_handler(), Limits().request_bytes)
            self._add_admin_api(self._control, Reach.POD)
            self._sidecar.control_port = self._control.add_insecure_port("127.0.0.1:0")
            await self._control.start()
        if self._ports.status:
            self._status = await _grpc_server(self._service.status_handler(), _STATUS_REQUEST_BYTES)
            await _bind(self._status, self._address(self._ports.status), None)
        if self._ports.admin:
            await web.TCPSite(self._admin, self._ports.http_host, self._ports.admin).start()

    async def follow_policy(self) -> None:
        """Without a usable certificate the listeners stay as they are, and a fault says why."""
        state = self._sidecar.state
        secrets = state.active.secrets
        wanted = _Identity(secrets.certificate, secrets.private_key) if state.active.policy.spec.tls.enabled else None
        try:
            context = _tls_context(wanted, self._data_dir) if wanted and wanted != self._identity else None
            state.faults.set("tls")
        except OSError as error:
            message = f"spec.tls is enabled, but tls.crt and tls.key in the Secret are missing or unusable: {error}"
            state.faults.set("tls", Fault("TlsUnavailable", message))
            wanted, context = self._identity, None
        # gRPC holds a whole message before we can refuse it. The floor spares most edits of the limit a new listener.
        largest = max(state.active.policy.limits.request_bytes, Limits().request_bytes)
        if wanted != self._identity or largest != self._largest_message:
            async with self._binding:
                if wanted != self._identity:
                    self._identity, self._context = wanted, context
                self._largest_message = largest
                if self._grpc:  # Connections that are open carry on.
                    self._draining.start(self._grpc.stop(DRAIN_SECONDS))
                    self._grpc = None
                    self._rebinding.keep("PortUnavailable", self._listen_again, retry=REBIND_SECONDS)

    async def stop(self) -> None:
        """Takes no more connections, and waits for the requests that are open."""
        await self._rebinding.close()
        if self._grpc:
            self._draining.start(self._grpc.stop(DRAIN_SECONDS))
        await self._drain.run(self._api, DRAIN_SECONDS)
        await self._api.cleanup()
        await self._draining.wait(DRAIN_SECONDS)
        for server in filter(None, (self._status, self._control)):
            await server.stop(1)
        await self._admin.cleanup()

    async def _listen(self) -> None:
        """Binds whichever port is not bound. gRPC comes first, since a ready HTTP port says that both are."""
        try:
            if not self._grpc:
                options = _BEHIND_A_SERVICE if self._ports.admin else ()
                server = await _grpc_server(self._service.handlers(), self._largest_message, *options)
                self._add_admin_api(server, reach_of(self._ports.host))
                services = (SERVICE, ADMIN_SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME)
                reflection.enable_server_reflection(services, server)
                await _bind(server, self._address(self._ports.grpc), self._identity)
                self._grpc = server
        finally:
            if not self._site or self._site_context is not self._context:
                await self._listen_for_http()

    async def _listen_for_http(self) -> None:
        old, self._site = self._site, None
        if old:
            await old.stop()
        site = web.TCPSite(
            self._api, self._ports.http_host, self._ports.http, ssl_context=self._context, backlog=MAX_CALLS
        )
        try:
            await site.start()
        except OSError:
            await site.stop()
            raise
        self._site, self._site_context = site, self._context

    async def _listen_again(self) -> None:
        """It is retried until both ports are bound: the old socket may linger, or another process may take the port."""
        await asyncio.sleep(RELEASE_SECONDS)
        async with self._binding:
            await self._listen()

    def _add_admin_api(self, server: grpc.aio.Server, reach: Reach) -> None:
        handlers = AdminService(self._sidecar).handlers(reach)
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(ADMIN_SERVICE, handlers)])

    def _address(self, port: int) -> str:
        host = self._ports.host
        return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _runner(routes: list[web.RouteDef]) -> web.AppRunner:
    app = web.Application()
    app.add_routes(routes)
    return web.AppRunner(
        app,
        access_log=None,
        handler_cancellation=True,
        shutdown_timeout=DRAIN_SECONDS,
        max_field_size=MAX_HEADER_BYTES,
        read_bufsize=READ_BUFFER_BYTES,
    )


async def _grpc_server(handlers: dict[str, Any], largest: int, *options: tuple[str, int]) -> grpc.aio.Server:
    options = (*_GRPC_OPTIONS, ("grpc.max_receive_message_length", largest), *options)
    server = grpc.aio.server(options=options, maximum_concurrent_rpcs=MAX_CALLS)
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE, handlers)])
    checks = health.aio.HealthServicer()
    await checks.set(SERVICE, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    return server


async def _bind(server: grpc.aio.Server, address: str, identity: _Identity | None) -> None:
    try:
        if identity:
            pair = (identity.private_key.encode(), identity.certificate.encode())
            server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            server.add_insecure_port(address)
    except RuntimeError as error:
        raise OSError(f"cannot listen for gRPC on {address}: is the port in use?") from error
    await server.start()


def _tls_context(identity: _Identity, scratch: Path) -> ssl.SSLContext:
    """Python reads certificates from files only, and the data folder is the one place that a pod can write."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.NamedTemporaryFile("w", dir=scratch, encoding="utf-8") as file:
        file.write(f"{identity.private_key}\n{identity.certificate}\n")
        file.flush()
        context.load_cert_chain(file.name, password="")
    return context
