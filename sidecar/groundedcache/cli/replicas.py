"""A command names a running cache by its policy or by addresses, and reaches each of its replicas from here."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
import grpc

from groundedcache.cli.terminal import INPUT_FILE, printable
from groundedcache.client import CacheServiceStub, GetStatusRequest, with_defaults
from groundedcache.v1.admin_pb2_grpc import AdminServiceStub
from groundedcache.v1.cache_pb2 import GetStatusResponse

if TYPE_CHECKING:
    from groundedcache.cli.cluster import Cluster

T = TypeVar("T")

TOKEN_VARIABLE = "GROUNDEDCACHE_ADMIN_TOKEN"
CALL_SECONDS = 60
_GREETING_SECONDS = 15
_AT_ONCE = 32
_CHANNEL = (("grpc.max_receive_message_length", 256 * 2**20), ("grpc.enable_http_proxy", 0))
_STATUS_PORT = 28473


class _TooOldError(Exception):
    """A pod's sidecar has no control port."""


class Link:
    """A link is the way to one replica. It opens on first use, so that one which cannot be reached is only missed."""

    def __init__(self, name: str, connect: Callable[["Link"], grpc.Channel]) -> None:
        self.name, self._connect = name, connect
        self.failures: list[str] = []
        """These say why a port was not forwarded, which gRPC cannot know."""
        self._channel: grpc.Channel | None = None

    @property
    def admin(self) -> AdminServiceStub:
        return AdminServiceStub(self._open())

    def status(self) -> GetStatusResponse:
        report: GetStatusResponse = CacheServiceStub(self._open()).GetStatus(GetStatusRequest())
        return report

    def cause(self, error: grpc.RpcError | _TooOldError) -> str:
        if isinstance(error, _TooOldError) or (code := error.code()) is grpc.StatusCode.UNIMPLEMENTED:
            return "its sidecar is older than this command: raise the policy's sidecar.revision, or upgrade it"
        details = "it did not answer in time" if code is grpc.StatusCode.DEADLINE_EXCEEDED else error.details() or ""
        if code is grpc.StatusCode.PERMISSION_DENIED and "admin-token" in details:
            return f"{details}, in the variable {TOKEN_VARIABLE}"
        return self.failures[-1] if self.failures else details

    def _open(self) -> grpc.Channel:
        self._channel = self._channel or self._connect(self)
        return self._channel


@dataclass
class Replicas:
    """These are the replicas that a command was told of. One that fails a call is asked nothing more."""

    policy: str | None
    addresses: Sequence[str]
    namespace: str | None
    context: str | None
    kubeconfig: Path | None
    ca_file: Path | None
    stack: ExitStack
    missed: dict[str, str] = field(default_factory=dict)
    """This holds the cause for each replica that has failed."""

    @cached_property
    def cluster(self) -> "Cluster":
        from groundedcache.cli.cluster import Cluster  # The Kubernetes client takes a second to import.

        assert self.policy
        return Cluster(self.policy, self.namespace, self.context, self.kubeconfig)

    @cached_property
    def links(self) -> list[Link]:
        if self.policy:
            return [Link(pod, self._to_pod) for pod in self.cluster.pods()]
        return [Link(address, self._to_address) for address in dict.fromkeys(self.addresses)]

    def ask(self, call: Callable[[Link], T]) -> dict[str, T]:
        """All are asked at once, and the results come by name."""
        links, results = [link for link in self.links if link.name not in self.missed], {}
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            for link, asked in [(link, pool.submit(call, link)) for link in links]:
                try:
                    results[link.name] = asked.result()
                except (grpc.RpcError, _TooOldError) as error:
                    self.missed[link.name] = link.cause(error)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # On Ctrl-C, closing the channels ends the calls.
        return results

    def keep_one_for_each_store(self) -> None:
        """Replicas with one bundle and a shared store count as one, which also covers any that did not answer."""
        reports = self.ask(Link.status)
        chosen = {report.bundle if report.shared_store else name: name for name, report in reports.items()}
        self.links = [link for link in self.links if link.name in chosen.values()]
        if reports and all(report.shared_store for report in reports.values()):
            self.missed.clear()

    def require_all(self, problem: str = "these replicas did not answer") -> None:
        if self.missed:
            causes = (f"  {name}: {printable(cause)}" for name, cause in self.missed.items())
            raise click.ClickException("\n".join([f"{problem}:", *causes]))

    def _to_address(self, link: Link) -> grpc.Channel:
        if self.ca_file:
            channel = grpc.secure_channel(link.name, grpc.ssl_channel_credentials(self.ca_file.read_bytes()), _CHANNEL)
        else:
            channel = grpc.insecure_channel(link.name, _CHANNEL)
        return self._with_token(channel)

    def _with_token(self, channel: grpc.Channel) -> grpc.Channel:
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        return with_defaults(self.stack.enter_context(channel), token, CALL_SECONDS)

    def _to_pod(self, link: Link) -> grpc.Channel:
        """The status port says where the control port is, which listens on the pod's loopback alone."""

        def forward(port: int) -> grpc.Channel:
            address = self.stack.enter_context(self.cluster.forwarded(link.name, port, link.failures.append))
            options = (*_CHANNEL, ("grpc.default_authority", "localhost"))
            return self._with_token(grpc.insecure_channel(address, options))

        status = CacheServiceStub(forward(_STATUS_PORT)).GetStatus(GetStatusRequest(), timeout=_GREETING_SECONDS)
        if not status.control_port:
            raise _TooOldError
        return forward(status.control_port)


def targeted(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets the words that name a cache, as its first parameter. This goes right above its function."""

    @click.argument("policy", required=False)
    @click.option("-n", "--namespace", help="The policy's namespace. The default is the context's.")
    @click.option("--context", help="The kubeconfig's context. The default is the current one.")
    @click.option("--kubeconfig", type=INPUT_FILE, help="The default is kubectl's.")
    @click.option(
        "--address",
        "addresses",
        metavar="HOST:PORT",
        multiple=True,
        help=f"In place of POLICY, a replica's gRPC port. Repeat it for each. The token is read from {TOKEN_VARIABLE}.",
    )
    @click.option("--ca-file", type=INPUT_FILE, help="With --address, use TLS and trust this authority.")
    def with_replicas(policy: str | None, addresses: Sequence[str], **given: Any) -> None:
        if bool(policy) == bool(addresses):
            raise click.UsageError("give either a policy's name or --address HOST:PORT")
        where = {name: given.pop(name) for name in ("namespace", "context", "kubeconfig", "ca_file")}
        with ExitStack() as stack:
            command(Replicas(policy, addresses, **where, stack=stack), **given)

    return wraps(command, updated=())(with_replicas)
