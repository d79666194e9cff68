"""These functions read the pod that the sidecar joins: vLLM's port and context, the ports in use, the QoS class."""

import re
from collections.abc import Iterator
from typing import Literal

from groundedcache_operator.names import CONTAINER
from groundedcache_operator.objects import Object, dig

Qos = Literal["Guaranteed", "Burstable", "BestEffort"]

_VLLM_DEFAULT_PORT = 8000
_FLAG = r"""(?<![\w-])--%s[=\s]+["']?(?:(%s)|\$[({]?(\w+))"""
_PORT_FLAG = re.compile(_FLAG % ("port", r"[0-9]{1,5}\b"))
_CONTEXT_FLAG = re.compile(_FLAG % ("max[-_]model[-_]len", r"[-\w.]+"))
_MULTIPLES = {"": 1, "k": 1000, "K": 1024, "m": 1000**2, "M": 1024**2}
_PROBES = ("readinessProbe", "startupProbe", "livenessProbe")


def model_container(pod: Object) -> Object:
    return model_containers(pod)[0]


def model_containers(pod: Object) -> list[Object]:
    """Returns the containers with the strongest sign of running vLLM."""

    def signs(container: Object) -> tuple[bool, ...]:
        return (
            re.search(r"vllm(\s+serve|\.entrypoints)", _command_line(container)) is not None,
            any("gpu" in resource for resource in dig(container, "resources", "limits") or {}),
            "vllm" in container.get("image", "").rpartition("/")[2],
            "vllm" in container["name"],
        )

    strongest = max(map(signs, pod["containers"]))
    return [container for container in pod["containers"] if signs(container) == strongest]


def model_url(pod: Object) -> str:
    """Returns vLLM's address from inside its pod."""
    container = model_container(pod)
    declared = sorted(container.get("ports", []), key=lambda port: port.get("name") != "http")
    candidates = (
        _flagged_port(container),
        *_probed_ports(container),
        *(port["containerPort"] for port in declared),
        _VLLM_DEFAULT_PORT,
    )
    return f"http://127.0.0.1:{next(port for port in candidates if port)}"


def flagged_context(pod: Object) -> int | None:
    """Returns vLLM's --max-model-len, unless it is left to vLLM, as with `auto`."""
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)([kKmM]?)", _flagged(_CONTEXT_FLAG, model_container(pod)))
    return int(float(found[1]) * _MULTIPLES[found[2]]) if found else None


def ports_in_use(pod: Object) -> dict[int, str]:
    """Maps each port that another container is known to listen on to that container's name."""
    return {
        port: container["name"]
        for container in other_containers(pod)
        for port in (_flagged_port(container), *(port["containerPort"] for port in container.get("ports", [])))
        if port
    }


def qos_class(pod: Object) -> Qos:
    amounts = [
        (dig(container, "resources", "requests", resource), dig(container, "resources", "limits", resource))
        for container in other_containers(pod)
        for resource in ("cpu", "memory")
    ]
    if all(amount in (None, "0") for pair in amounts for amount in pair):
        return "BestEffort"
    # The API server stores quantities in one form, and a pod's missing request defaults to its limit.
    if all(limit not in (None, "0") and request in (None, limit) for request, limit in amounts):
        return "Guaranteed"
    return "Burstable"


def other_containers(pod: Object) -> list[Object]:
    return [*pod["containers"], *(c for c in pod.get("initContainers", []) if c["name"] != CONTAINER)]


def _command_line(container: Object) -> str:
    return " ".join([*container.get("command", []), *container.get("args", [])])


def _flagged(flag: re.Pattern[str], container: Object) -> str:
    """Returns the value of a flag's last use, written out or in a variable, or an empty string."""
    value, variable = [("", ""), *flag.findall(_command_line(container))][-1]
    return str(value or next((env.get("value", "") for env in container.get("env", []) if env["name"] == variable), ""))


def _flagged_port(container: Object) -> int | None:
    value = _flagged(_PORT_FLAG, container)
    return int(value) if value.isdecimal() else None


def _probed_ports(container: Object) -> Iterator[int | None]:
    named = {port.get("name"): port["containerPort"] for port in container.get("ports", [])}
    for probe in _PROBES:
        port = dig(container, probe, "httpGet", "port")
        yield named.get(port) if isinstance(port, str) else port
