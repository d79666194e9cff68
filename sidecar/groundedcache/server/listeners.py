"""The two ports that callers use move to TLS, or to a new certificate, without a restart. The others are plain."""

import asyncio
import ssl
import tempfile
from dataclasses import dataclass
from functools import partial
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
from groundedcache.server.grpc import MAX_CALLS, SERVICE, CacheService, Handlers
from groundedcache.server.http import routes
from groundedcache.upstream.headers import MAX_HEADER_BYTES
from groundedcache.upstream.http_transport import READ_BUFFER_BYTES

DRAIN_SECONDS = 590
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
    control: Reach | None = None
    """In a pod, the admin API is also served on some port of loopback, and this says who can connect to that."""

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
        self._sidecar, self._runtime, self._ports, self._data_dir = sidecar, sidecar.runtime, ports, data_dir
        self._api, self._admin = _runner(routes(sidecar, with_api=True)), _runner(routes(sidecar, with_api=False))
        self._drain, self._service, self._largest_message = Drain(self._api.app), CacheService(sidecar), 0
        self._identity: _Identity | None = None
        self._context: ssl.SSLContext | None = None
        self._site_context: object = False
        """The HTTP port is bound with this context. It is False while the port is not bound."""
        self._grpc: grpc.aio.Server | None = None
        self._plain: list[grpc.aio.Server] = []
        self._draining, self._binding = Jobs("drain", 64), asyncio.Lock()

    async def start(self) -> None:
        """Raises OSError if a port is taken."""
        await self._api.setup()
        await self._admin.setup()
        await self.follow_policy()
        await self._listen()
        if reach := self._ports.control:
            self._plain.append(await self._server(self._service.status_handler(), Limits().request_bytes, reach))
            self._sidecar.control_port = await _bind(self._plain[-1], "127.0.0.1:0", None)
        if self._ports.status:
            self._plain.append(await self._server(self._service.status_handler(), _STATUS_REQUEST_BYTES, None))
            await _bind(self._plain[-1], self._address(self._ports.status), None)
        if self._ports.admin:
            await web.TCPSite(self._admin, self._ports.http_host, self._ports.admin).start()

    async def follow_policy(self) -> None:
        """Without a usable certificate the listeners stay as they are, and a fault says why."""
        policy, secrets = self._sidecar.state.active.policy, self._sidecar.state.active.secrets
        wanted = _Identity(secrets.certificate, secrets.private_key) if policy.spec.tls.enabled else None
        # gRPC holds a whole message before we can refuse it. The floor spares most edits of the limit a new listener.
        largest = max(policy.limits.request_bytes, Limits().request_bytes)
        async with self._binding:
            before = self._identity, self._largest_message
            try:
                if wanted != self._identity:
                    self._identity, self._context = wanted, _tls_context(wanted, self._data_dir) if wanted else None
                self._runtime.report("tls")
            except OSError as error:
                message = f"spec.tls is enabled, but tls.crt and tls.key in the Secret are missing or unusable: {error}"
                self._runtime.report("tls", Fault("TlsUnavailable", message))
            self._largest_message = largest
            if self._grpc and (self._identity, largest) != before:
                self._draining.start(self._grpc.stop(DRAIN_SECONDS))  # Connections that are open carry on.
                self._grpc = None
                self._runtime.keep("PortUnavailable", partial(self._listen, RELEASE_SECONDS), retry=REBIND_SECONDS)

    async def stop(self) -> None:
        """Takes no more connections, and waits for the requests that are open."""
        async with self._binding:
            self._runtime.start("PortUnavailable", None)
        if self._grpc:
            self._draining.start(self._grpc.stop(DRAIN_SECONDS))
        await self._drain.run(self._api, DRAIN_SECONDS)
        await self._api.cleanup()
        await self._draining.wait(DRAIN_SECONDS)
        for server in self._plain:
            await server.stop(1)
        await self._admin.cleanup()

    async def _listen(self, delay: float = 0) -> None:
        """Binds whichever port is not bound as it should be. gRPC is first, since a ready HTTP port says both are."""
        await asyncio.sleep(delay)
        async with self._binding:
            try:
                if not self._grpc:
                    reach, options = reach_of(self._ports.host), _BEHIND_A_SERVICE if self._ports.admin else ()
                    server = await self._server(self._service.handlers(), self._largest_message, reach, *options)
                    services = (SERVICE, ADMIN_SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME)
                    reflection.enable_server_reflection(services, server)
                    await _bind(server, self._address(self._ports.grpc), self._identity)
                    self._grpc = server
            finally:
                if self._site_context is not self._context:
                    await self._listen_for_http()

    async def _listen_for_http(self) -> None:
        self._site_context = False
        for old in self._api.sites:
            await old.stop()
        host, port = self._ports.http_host, self._ports.http
        await web.TCPSite(self._api, host, port, ssl_context=self._context, backlog=MAX_CALLS).start()
        self._site_context = self._context

    async def _server(self, handlers: Handlers, largest: int, reach: Reach | None, *more: Any) -> grpc.aio.Server:
        """With a `reach`, the server has the admin API too."""
        options = (*_GRPC_OPTIONS, ("grpc.max_receive_message_length", largest), *more)
        server, checks = grpc.aio.server(options=options), health.aio.HealthServicer()
        server.add_registered_method_handlers(SERVICE, handlers)
        if reach:
            server.add_registered_method_handlers(ADMIN_SERVICE, AdminService(self._sidecar, reach).handlers())
        await checks.set(SERVICE, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(checks, server)
        return server

    def _address(self, port: int) -> str:
        host = self._ports.host
        return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _runner(served: list[web.RouteDef]) -> web.AppRunner:
    app = web.Application()
    app.add_routes(served)
    return web.AppRunner(
        app,
        access_log=None,
        handler_cancellation=True,
        shutdown_timeout=DRAIN_SECONDS,
        max_field_size=MAX_HEADER_BYTES,
        read_bufsize=READ_BUFFER_BYTES,
    )


async def _bind(server: grpc.aio.Server, address: str, identity: _Identity | None) -> int:
    try:
        if identity:
            pair = (identity.private_key.encode(), identity.certificate.encode())
            port = server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            port = server.add_insecure_port(address)
    except RuntimeError as error:
        raise OSError(f"cannot listen for gRPC on {address}: is the port in use?") from error
    await server.start()
    return port


def _tls_context(identity: _Identity, scratch: Path) -> ssl.SSLContext:
    """Python reads certificates from files only, and the data folder is the one place that a pod can write."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.NamedTemporaryFile("w", dir=scratch, encoding="utf-8") as file:
        file.write(f"{identity.private_key}\n{identity.certificate}\n")
        file.flush()
        context.load_cert_chain(file.name, password="")
    return context
