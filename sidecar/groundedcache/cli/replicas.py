"""How a command names a running cache, and reaches each of its replicas."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
import grpc

from groundedcache.cli.terminal import INPUT_FILE, printable
from groundedcache.client import CacheServiceStub, GetStatusRequest, with_defaults
from groundedcache.v1.admin_pb2_grpc import AdminServiceStub

if TYPE_CHECKING:
    from groundedcache.cli.cluster import Cluster

T = TypeVar("T")

TOKEN_VARIABLE = "GROUNDEDCACHE_ADMIN_TOKEN"
CALL_SECONDS = 60
_GREETING_SECONDS = 15
_AT_ONCE = 32
_CHANNEL = (("grpc.max_receive_message_length", 256 * 2**20), ("grpc.enable_http_proxy", 0))
_TOO_OLD = "its sidecar is older than this command: raise the policy's sidecar.revision, or upgrade it"


class UnreachableError(Exception):
    """Why a replica cannot be asked."""


class Link:
    """The way to one replica. It is opened on first use, so that `ask_each` names a replica that cannot be reached."""

    def __init__(self, name: str, connect: Callable[[], grpc.Channel], explain: Callable[[], str] = str) -> None:
        self.name, self._connect, self._explain = name, connect, explain
        self._channel: grpc.Channel | None = None

    @property
    def admin(self) -> AdminServiceStub:
        return AdminServiceStub(self._open())

    @property
    def cache(self) -> CacheServiceStub:
        return CacheServiceStub(self._open())

    def cause(self, error: grpc.RpcError) -> str:
        code, details = error.code(), error.details() or ""
        if code is grpc.StatusCode.UNIMPLEMENTED:
            return _TOO_OLD
        if code is grpc.StatusCode.PERMISSION_DENIED and "admin-token" in details:
            return f"{details}, in the variable {TOKEN_VARIABLE}"
        if code is grpc.StatusCode.DEADLINE_EXCEEDED:
            return self._explain() or "it did not answer in time"
        return self._explain() or details

    def _open(self) -> grpc.Channel:
        self._channel = self._channel or self._connect()
        return self._channel


@dataclass(frozen=True)
class Target:
    policy: str | None
    addresses: Sequence[str]
    namespace: str | None
    context: str | None
    kubeconfig: Path | None
    ca_file: Path | None

    def cluster(self) -> "Cluster | None":
        """None if the replicas were named by address."""
        return self._cluster

    @contextmanager
    def replicas(self) -> Iterator[list[Link]]:
        with ExitStack() as stack:
            if cluster := self.cluster():
                yield [_to_pod(cluster, pod, stack) for pod in cluster.pods()]
            else:
                yield [Link(at, partial(self._to_address, at, stack)) for at in dict.fromkeys(self.addresses)]

    @cached_property
    def _cluster(self) -> "Cluster | None":
        if not self.policy:
            return None
        from groundedcache.cli.cluster import Cluster  # The Kubernetes client takes a second to import.

        return Cluster(self.policy, self.namespace, self.context, self.kubeconfig)

    def _to_address(self, address: str, stack: ExitStack) -> grpc.Channel:
        if self.ca_file:
            channel = grpc.secure_channel(address, grpc.ssl_channel_credentials(self.ca_file.read_bytes()), _CHANNEL)
        else:
            channel = grpc.insecure_channel(address, _CHANNEL)
        return with_defaults(stack.enter_context(channel), os.environ.get(TOKEN_VARIABLE, "").strip(), CALL_SECONDS)


def targeted(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the words that name a cache, as its parameter `target`. Put it right above the function."""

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
    def with_target(**given: Any) -> None:
        target = Target(**{name: given.pop(name) for name in Target.__dataclass_fields__})
        if bool(target.policy) == bool(target.addresses):
            raise click.UsageError("give either a policy's name or --address HOST:PORT")
        command(target=target, **given)

    return wraps(command, updated=())(with_target)


def ask_each(replicas: Sequence[Link], ask: Callable[[Link], T]) -> tuple[dict[str, T], dict[str, str]]:
    """Asks them all at once. Gives, by name, the results and why the others gave none."""
    results, missed = {}, {}
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        for link, asked in [(link, pool.submit(ask, link)) for link in replicas]:
            try:
                results[link.name] = asked.result()
            except grpc.RpcError as error:
                missed[link.name] = link.cause(error)
            except UnreachableError as error:
                missed[link.name] = str(error)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # On Ctrl-C, closing the channels ends the calls.
    return results, missed


def one_for_each_store(replicas: Sequence[Link]) -> tuple[list[Link], dict[str, str]]:
    """Returns the replicas to ask, and why others cannot be. Those with one bundle and a shared store count as one."""
    reports, missed = ask_each(replicas, lambda link: link.cache.GetStatus(GetStatusRequest()))
    chosen = {report.bundle if report.shared_store else name: name for name, report in reports.items()}
    is_covered = bool(reports) and all(report.shared_store for report in reports.values())
    return [link for link in replicas if link.name in chosen.values()], {} if is_covered else missed


def require_all(missed: Mapping[str, str], problem: str = "these replicas did not answer") -> None:
    if missed:
        causes = (f"  {name}: {printable(cause)}" for name, cause in missed.items())
        raise click.ClickException("\n".join([f"{problem}:", *causes]))


def _to_pod(cluster: "Cluster", pod: str, stack: ExitStack) -> Link:
    """The status port says where the control port is, which listens on the pod's loopback alone."""
    failures: list[str] = []

    def forward(port: int) -> grpc.Channel:
        address = stack.enter_context(cluster.forwarded(pod, port, failures.append))
        options = (*_CHANNEL, ("grpc.default_authority", "localhost"))
        return with_defaults(stack.enter_context(grpc.insecure_channel(address, options)), None, CALL_SECONDS)

    def connect() -> grpc.Channel:
        status = CacheServiceStub(forward(cluster.status_port)).GetStatus(GetStatusRequest(), timeout=_GREETING_SECONDS)
        if not status.control_port:
            raise UnreachableError(_TOO_OLD)
        return forward(status.control_port)

    return Link(pod, connect, lambda: failures[-1] if failures else "")
