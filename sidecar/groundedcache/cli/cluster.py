"""Commands reach a policy's pods with the user's own kubeconfig. Only this module imports the Kubernetes client."""

import base64
import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import ThreadingUnixStreamServer
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import urllib3
import websocket
import yaml
from click import ClickException
from kubernetes import client, config
from kubernetes.config.kube_config import KubeConfigLoader, KubeConfigMerger
from kubernetes.stream.ws_client import PortForward, websocket_proxycare

from groundedcache.resources.spec import GROUP

_CALL_SECONDS = 20
_CONTAINER = "groundedcache"
_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_CORE, _OURS = "api/v1", f"apis/{GROUP}/v1alpha1"

_Headers = list[tuple[str, str]]


class Cluster:
    """The client loads the kubeconfig. The calls are made here, since its own cannot impersonate."""

    def __init__(self, policy: str, namespace: str | None, context: str | None, kubeconfig: Path | None) -> None:
        self.name, self._settings = policy, client.Configuration()
        self._selector = f"{GROUP}/policy={policy}"
        files = str(kubeconfig or config.KUBE_CONFIG_DEFAULT_LOCATION)
        try:
            merged = KubeConfigMerger(files).config
            if merged is None and not (kubeconfig or context) and _POD_NAMESPACE.exists():
                config.load_incluster_config(self._settings)  # As with kubectl, a Job uses its service account.
                usual, self._impersonation = _POD_NAMESPACE.read_text(), _Headers()
            else:
                usual, self._impersonation = _load_context(merged, context, self._settings)
        except (config.ConfigException, yaml.YAMLError, OSError) as error:
            raise ClickException(f"cannot use the kubeconfig {files}: {error}\nWithout one, give --address.") from error
        self.namespace: str = namespace or usual
        self._pool = client.ApiClient(self._settings).rest_client.pool_manager

    def policy(self) -> Any:
        return self._get(f"the policy {self.name}", _OURS, f"groundedcachepolicies/{quote(self.name, safe='')}")

    def bundle_files(self) -> dict[str, bytes]:
        """The operator last gave these files to the policy's sidecars."""
        selector = f"{self._selector},app.kubernetes.io/managed-by=groundedcache"
        if not (slots := self._get("the ConfigMaps", _CORE, "configmaps", labelSelector=selector)["items"]):
            self.policy()
            raise ClickException(f"the operator has not yet written a bundle for the policy {self.name}")
        return {name: base64.b64decode(data) for slot in slots for name, data in slot.get("binaryData", {}).items()}

    def applied(self) -> list[Any]:
        """These are the policy, its prefixes and the namespace's own ConfigMaps, as manifests."""
        prefixes = self._get("the prefixes", _OURS, "capcprefixes")["items"]
        config_maps = self._get("the ConfigMaps", _CORE, "configmaps")["items"]
        return [
            self.policy(),
            *(prefix for prefix in prefixes if prefix["spec"]["policyRef"]["name"] == self.name),
            *(config_map | {"apiVersion": "v1", "kind": "ConfigMap"} for config_map in config_maps),
        ]

    def pods(self) -> list[str]:
        """These pods may hold entries, ready or not."""
        found = self._get("the pods", _CORE, "pods", labelSelector=self._selector)["items"]
        if names := sorted(pod["metadata"]["name"] for pod in found if _has_run(pod)):
            return names
        self.policy()
        raise ClickException(f"the policy {self.name} in the namespace {self.namespace} has no running sidecar")

    @contextmanager
    def forwarded(self, pod: str, port: int, failed: Callable[[str], object]) -> Iterator[str]:
        """A pod's port becomes a gRPC address: a socket in a private folder, since it carries the user's rights."""

        def relay(local: socket.socket, *_: object) -> Any:
            try:
                tunnel = PortForward(self._websocket(f"pods/{pod}/portforward?ports={port}"), [port])
            except (websocket.WebSocketException, OSError) as error:
                if getattr(error, "status_code", None) == 403:
                    return failed("you may not forward its ports: this needs get and create on pods/portforward")
                return failed(f"its port cannot be forwarded: {str(error).partition(' -+-+-')[0]}")
            remote = tunnel.socket(port)
            threading.Thread(target=_copy, args=(local, remote), daemon=True).start()
            _copy(remote, local, lambda: tunnel.error(port) and failed("its sidecar is not running"))
            return tunnel.close()

        with TemporaryDirectory() as folder, ThreadingUnixStreamServer(f"{folder}/port", relay) as server:
            server.daemon_threads = True
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield f"unix:{folder}/port"
            finally:
                server.shutdown()

    def _get(self, what: str, api: str, path: str, **query: str) -> Any:
        headers = urllib3.HTTPHeaderDict([(name, value.encode().decode("latin-1")) for name, value in self._headers()])
        try:
            reply = self._pool.request(
                "GET", self._url(api, path), fields=query, headers=headers, timeout=_CALL_SECONDS, retries=1
            )
        except urllib3.exceptions.HTTPError as error:
            raise ClickException(f"cannot reach the cluster at {self._settings.host}: {error}") from error
        cause = f"the reply was {reply.status} {reply.reason}"
        with suppress(ValueError, KeyError, TypeError):
            if reply.status == 200:
                return reply.json()
            cause = reply.json()["message"]
        raise ClickException(f"cannot read {what} in the namespace {self.namespace}: {cause}")

    def _websocket(self, path: str) -> websocket.WebSocket:
        settings, url = self._settings, self._url(_CORE, path).replace("http", "ws", 1)
        tls = {
            "cert_reqs": ssl.CERT_REQUIRED if settings.verify_ssl else ssl.CERT_NONE,
            "ca_certs": settings.ssl_ca_cert,
            "certfile": settings.cert_file,
            "keyfile": settings.key_file,
            "server_hostname": settings.tls_server_name,
        }
        headers = [*self._headers(), ("sec-websocket-protocol", "v5.channel.k8s.io,v4.channel.k8s.io")]
        options = websocket_proxycare({"header": list(map(": ".join, headers))}, settings, url, None)
        connection = websocket.create_connection(
            url, _CALL_SECONDS, sslopt={name: value for name, value in tls.items() if value is not None}, **options
        )
        connection.settimeout(None)  # Each gRPC call has its own deadline.
        return connection

    def _url(self, api: str, path: str) -> str:
        return f"{self._settings.host.rstrip('/')}/{api}/namespaces/{quote(self.namespace, safe='')}/{path}"

    def _headers(self) -> _Headers:
        """The token is asked for each time, so that the client renews one that has expired."""
        token = self._settings.get_api_key_with_prefix("BearerToken", alias="authorization")
        return [("authorization", token), *self._impersonation] if token else self._impersonation


def _load_context(merged: Any, name: str | None, settings: client.Configuration) -> tuple[str, _Headers]:
    """The named context is loaded, or else the current one. The result is its namespace and its impersonation."""
    if merged is None:
        raise config.ConfigException("it is missing or empty.")
    if not (name or merged.safe_get("current-context")):
        raise config.ConfigException("it has no current context, so give --context.")
    loader = KubeConfigLoader(merged, name, config_base_path=None)
    loader.load_and_set(settings)
    context = loader.current_context["context"]
    named = merged["users"].get_with_name(context.get("user"), safe=True) if merged.safe_get("users") else None
    user = (named and named.safe_get("user")) or {}
    given = {"User": [user.get("as")], "Uid": [user.get("as-uid")], "Group": user.get("as-groups")}
    given |= {f"Extra-{quote(key, safe='')}": values for key, values in (user.get("as-user-extra") or {}).items()}
    headers = [(f"Impersonate-{kind}", str(value)) for kind, values in given.items() for value in values or () if value]
    return str(context.get("namespace") or "default"), headers


def _has_run(pod: Any) -> bool:
    """A sidecar that has crashed still has its entries on disk. One that never ran, or never will again, has none."""
    status, is_leaving = pod["status"], "deletionTimestamp" in pod["metadata"]
    return status.get("phase") not in ("Succeeded", "Failed") and any(
        "running" in each["state"] or (not is_leaving and (each["restartCount"] or "terminated" in each["state"]))
        for each in (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ()))
        if each["name"] == _CONTAINER
    )


def _copy(source: socket.socket, sink: socket.socket, ended: Callable[[], object] = str) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
    ended()
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
