"""What the tests apply. Every pod runs our own image, with a test double's script from a ConfigMap."""

import os
from pathlib import Path

ROOT = Path(__file__).parent.parent
SCRIPTS = [*(ROOT / "e2e/pods").glob("*.py"), *(ROOT / "tests/doubles").glob("*.py")]
EMBEDDED = {"managed": {"mode": "Never"}}
RESTRICTED = {
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "runAsNonRoot": True,
    "seccompProfile": {"type": "RuntimeDefault"},
}


def resource(api_version, kind, name, labels=None, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "labels": labels or {}}, **fields}


def namespace(name):
    return resource("v1", "Namespace", name, {"pod-security.kubernetes.io/enforce": "restricted"})


def config_map(name, data, labels=None):
    return resource("v1", "ConfigMap", name, labels, data=data)


def scripts():
    return config_map("scripts", {path.name: path.read_text("utf-8") for path in SCRIPTS})


def secret(policy="chat", **keys):
    data = {name.replace("_", "." if name.startswith("tls") else "-"): value for name, value in keys.items()}
    return resource("v1", "Secret", f"{policy}-cache", stringData=data)


def policy(name="chat", **spec):
    """Beside the Deployment `vllm`, or one pod before an `upstream`. With no audit, model calls can be counted."""
    where = (
        {"sidecar": {"replicas": 1}} if "upstream" in spec else {"targetRef": {"kind": "Deployment", "name": "vllm"}}
    )
    spec = {**where, "audit": {"sampleRate": 0}, **spec}
    return resource("groundedcache.io/v1alpha1", "GroundedCachePolicy", name, spec=spec)


def prefix(name="handbook", policy="chat", **spec):
    spec = {"policyRef": {"name": policy}, "source": {"configMaps": [name]}, **spec}
    return resource("groundedcache.io/v1alpha1", "CapcPrefix", name, spec=spec)


def workload(name, script, *arguments, port, kind="Deployment", replicas=1, labels=None, **container):
    labels = labels or {"app": name}
    container = {
        "name": name,
        "image": os.environ["E2E_IMAGE"],
        "imagePullPolicy": "IfNotPresent",
        "command": ["python", f"/scripts/{script}", *arguments],
        "readinessProbe": {"tcpSocket": {"port": port}, "periodSeconds": 1, "timeoutSeconds": 5, "failureThreshold": 9},
        # Without a request, a pod gets next to no CPU on a busy node.
        "resources": {"requests": {"cpu": "50m"}},
        "securityContext": RESTRICTED,
        "volumeMounts": [{"name": "scripts", "mountPath": "/scripts"}],
        **container,
    }
    pod = {
        "containers": [container],
        "volumes": [{"name": "scripts", "configMap": {"name": "scripts"}}],
        "enableServiceLinks": False,
    }
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
    return resource("apps/v1", kind, name, spec=spec)


def service(name, port):
    return resource("v1", "Service", name, spec={"selector": {"app": name}, "ports": [{"port": port}]})


def vllm(name="vllm", *arguments, port=8000, **options):
    """The scripted model server, where vLLM would be."""
    return workload(name, "model.py", "--port", str(port), *arguments, port=port, **options)


def qdrant(*arguments, labels=None):
    """The test double for a Qdrant server."""
    double = workload("qdrant", "qdrant_server.py", "--host=0.0.0.0", *arguments, port=6333, labels=labels)
    double["spec"]["template"]["spec"]["terminationGracePeriodSeconds"] = 0
    return double


def handbook(code=4711, sections=40):
    """About 9 kB of Markdown, with one locker code in it."""
    topics = ["parking", "travel", "catering", "laptop", "printer", "payroll", "holiday", "training", "post", "tools"]
    parts = [
        f"## {topics[n % 10].title()} at site {n}\n\nThe {topics[n % 10]} desk at site {n} "
        f"opens at {7 + n % 4} o'clock. "
        f"Requests about {topics[n % 10]} are answered within {n + 2} working days. "
        f"Form {n * 37 + 11} must be signed by a manager before anything is ordered for site {n}.\n"
        for n in range(sections)
    ]
    return "\n".join(["# Handbook\n", *parts, f"## Lockers\n\nThe locker code for Alice is {code}.\n"])
