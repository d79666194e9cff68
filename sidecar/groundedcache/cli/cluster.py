"""Commands reach a policy's pods with the user's own kubeconfig. Only this module imports the Kubernetes client."""

import base64
import json
import socket
import socketserver
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import urllib3
import yaml
from click import ClickException
from kubernetes import client, config
from kubernetes.config.kube_config import KubeConfigLoader, KubeConfigMerger
from kubernetes.stream import portforward

from groundedcache.resources.spec import GROUP

_CALL_SECONDS = 20
_CONTAINER = "groundedcache"
_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_IMPERSONATION = ("as", "as-uid", "as-groups", "as-user-extra")


class Cluster:
    status_port = 28473

    def __init__(self, policy: str, namespace: str | None, context: str | None, kubeconfig: Path | None) -> None:
        self.name, self._settings = policy, client.Configuration()
        files = str(kubeconfig or config.KUBE_CONFIG_DEFAULT_LOCATION)
        try:
            merged = KubeConfigMerger(files).config
            if merged is None and not (kubeconfig or context) and _POD_NAMESPACE.exists():
                config.load_incluster_config(self._settings)  # As with kubectl, a Job uses its service account.
                usual = _POD_NAMESPACE.read_text()
            else:
                usual = _load_context(merged, context, self._settings)
        except (config.ConfigException, yaml.YAMLError, OSError) as error:
            raise ClickException(f"cannot use the kubeconfig {files}: {error}\nWithout one, give --address.") from error
        self.namespace: str = namespace or usual
        self._settings.retries = 1

    def policy(self) -> dict[str, Any]:
        get: Any = client.CustomObjectsApi(client.ApiClient(self._settings)).get_namespaced_custom_object
        with self._explained(f"the policy {self.name}"):
            return dict(
                get(
                    GROUP,
                    "v1alpha1",
                    self.namespace,
                    "groundedcachepolicies",
                    self.name,
                    _request_timeout=_CALL_SECONDS,
                )
            )

    def bundle_files(self) -> dict[str, bytes]:
        """Returns what the operator last gave the policy's sidecars."""
        selector = f"{GROUP}/policy={self.name},app.kubernetes.io/managed-by=groundedcache"
        with self._explained("the ConfigMaps"):
            found = self._core().list_namespaced_config_map(
                self.namespace, label_selector=selector, _request_timeout=_CALL_SECONDS
            )
        if not found.items:
            self.policy()
            raise ClickException(f"the operator has not yet written a bundle for the policy {self.name}")
        return {name: base64.b64decode(data) for slot in found.items for name, data in (slot.binary_data or {}).items()}

    def applied(self) -> list[dict[str, Any]]:
        """Returns the policy, its prefixes and the namespace's own ConfigMaps, as manifests."""
        listed: Any = client.CustomObjectsApi(client.ApiClient(self._settings)).list_namespaced_custom_object
        with self._explained("the prefixes and their ConfigMaps"):
            prefixes = listed(GROUP, "v1alpha1", self.namespace, "capcprefixes", _request_timeout=_CALL_SECONDS)
            core = self._core()
            found = core.list_namespaced_config_map(self.namespace, _request_timeout=_CALL_SECONDS)
        config_maps = map(core.api_client.sanitize_for_serialization, found.items)
        return [
            self.policy(),
            *(prefix for prefix in prefixes["items"] if prefix["spec"]["policyRef"]["name"] == self.name),
            *(config_map | {"apiVersion": "v1", "kind": "ConfigMap"} for config_map in config_maps),
        ]

    def pods(self) -> list[str]:
        """Names the pods that may hold entries, ready or not."""
        selector = f"{GROUP}/policy={self.name}"
        with self._explained("the pods"):
            found = self._core().list_namespaced_pod(
                self.namespace, label_selector=selector, _request_timeout=_CALL_SECONDS
            )
        if names := sorted(pod.metadata.name for pod in found.items if _has_run(pod)):
            return names
        self.policy()
        raise ClickException(f"the policy {self.name} in the namespace {self.namespace} has no running sidecar")

    @contextmanager
    def forwarded(self, pod: str, port: int, failed: Callable[[str], None]) -> Iterator[str]:
        """Yields a pod's port as a gRPC address: a socket in a private folder, since it carries the user's rights."""

        def relay(local: socket.socket, *_: object) -> Any:
            def ended() -> None:
                if tunnel.error(port):
                    failed("its sidecar is not running")

            try:
                connect = self._core().connect_get_namespaced_pod_portforward
                tunnel = portforward(connect, pod, self.namespace, ports=str(port))
            except client.ApiException as error:
                failed(_forwarding_refusal(str(error.reason)))
                return
            remote = tunnel.socket(port)
            threading.Thread(target=_copy, args=(local, remote), daemon=True).start()
            _copy(remote, local, ended)
            tunnel.close()

        with tempfile.TemporaryDirectory() as folder, _Relay(f"{folder}/port", relay) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield f"unix:{folder}/port"
            finally:
                server.shutdown()

    def _core(self) -> Any:
        """Each call gets a new client, because `portforward` changes the client that it is given."""
        return client.CoreV1Api(client.ApiClient(self._settings))

    @contextmanager
    def _explained(self, what: str) -> Iterator[None]:
        try:
            yield
        except client.ApiException as error:
            cause = error.reason
            with suppress(ValueError, KeyError, TypeError):
                cause = json.loads(error.body or "")["message"]
            raise ClickException(f"cannot read {what} in the namespace {self.namespace}: {cause}") from error
        except urllib3.exceptions.HTTPError as error:
            raise ClickException(f"cannot reach the cluster at {self._settings.host}: {error}") from error


class _Relay(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True


def _load_context(merged: Any, name: str | None, settings: client.Configuration) -> str:
    """Loads the named context, or else the current one, and returns its namespace. Raises ConfigException."""
    if merged is None:
        raise config.ConfigException("it is missing or empty.")
    if not (name or merged.safe_get("current-context")):
        raise config.ConfigException("it has no current context, so give --context.")
    loader = KubeConfigLoader(merged, name, config_base_path=None)
    context = loader.current_context["context"]
    user = merged["users"].get_with_name(context.get("user"), safe=True) if merged.safe_get("users") else None
    # The client cannot impersonate when it forwards a port, and would act with the user's own, wider rights.
    if found := next((key for key in _IMPERSONATION if user and (user.safe_get("user") or {}).get(key)), None):
        raise config.ConfigException(
            f"its user {context['user']} impersonates with `{found}`, which this command cannot do. "
            "Choose another --context, or use `kubectl port-forward`."
        )
    loader.load_and_set(settings)
    return str(context.get("namespace") or "default")


def _has_run(pod: Any) -> bool:
    """A sidecar that has crashed still has its entries on disk. One that never ran, or never will again, has none."""
    if pod.status.phase in ("Succeeded", "Failed"):
        return False
    statuses = [*(pod.status.init_container_statuses or ()), *(pod.status.container_statuses or ())]
    return any(
        status.state.running
        or (not pod.metadata.deletion_timestamp and (status.restart_count or status.state.terminated))
        for status in statuses
        if status.name == _CONTAINER
    )


def _forwarding_refusal(reason: str) -> str:
    if "403" in reason.partition("-+-+-")[0]:
        return "you may not forward its ports: this needs get and create on pods/portforward"
    return f"its port cannot be forwarded: {reason.partition(' -+-+-')[0]}"


def _copy(source: socket.socket, sink: socket.socket, ended: Callable[[], object] = str) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
    ended()
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
