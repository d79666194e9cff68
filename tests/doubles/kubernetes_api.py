"""A test double for the Kubernetes API server, over real HTTP. No controller or kubelet runs behind it.

It has versions and conflicts, label selectors, pages, metadata-only replies, watches, dry runs, the status
subresource, deletion by owner, and server-side apply for one field manager. It validates nothing and adds no defaults.
"""

import asyncio
import copy
import json
from dataclasses import dataclass
from itertools import count

from aiohttp import web

RESOURCES = {
    "v1": {"pods": "Pod", "services": "Service", "configmaps": "ConfigMap", "events": "Event"}
    | {"resourcequotas": "ResourceQuota", "namespaces": "Namespace", "secrets": "Secret"},
    "apps/v1": {"deployments": "Deployment", "statefulsets": "StatefulSet"},
    "policy/v1": {"poddisruptionbudgets": "PodDisruptionBudget"},
    "coordination.k8s.io/v1": {"leases": "Lease"},
    "groundedcache.io/v1alpha1": {"groundedcachepolicies": "GroundedCachePolicy", "capcprefixes": "CapcPrefix"},
}
_VERSIONS = {kind: version for version, kinds in RESOURCES.items() for kind in kinds.values()}
_KEPT = ("namespace", "name", "uid", "resourceVersion", "creationTimestamp", "generation")


class Refusal(Exception):
    def __init__(self, status, message=""):
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Call:
    verb: str
    """As RBAC names it."""
    resource: str
    name: str | None
    body: dict | None
    is_dry: bool

    @property
    def is_write(self):
        return self.verb not in ("get", "list", "watch") and not self.is_dry


class KubernetesDouble:
    """Tests act as users through `save`, `get` and `delete`. Objects go to the namespace `team` by default."""

    def __init__(self):
        self.calls = []
        self.admit = lambda call: None
        """Sees each call over HTTP first, and may raise Refusal."""
        self._objects, self._applied, self._log = {}, {}, []
        self._serial, self._version, self._changed = count(1), 1, asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=4 * 2**20)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def get(self, kind, name, namespace="team"):
        return copy.deepcopy(self._objects.get((kind, namespace, name)))

    def all(self, kind):
        return [copy.deepcopy(found) for key, found in self._objects.items() if key[0] == kind]

    def save(self, wanted):
        """Creates or replaces. Status is kept unless one is given."""
        new = copy.deepcopy(wanted) | {"apiVersion": _VERSIONS[wanted["kind"]]}
        metadata, serial = new["metadata"], next(self._serial)
        metadata.setdefault("namespace", "team")
        metadata["name"] = metadata.get("name") or f"{metadata['generateName']}{serial}"
        if old := self._objects.get(_key(new)):
            metadata |= {key: old["metadata"][key] for key in _KEPT}
            metadata["generation"] += new.get("spec") != old.get("spec")
            new = {key: old[key] for key in old.keys() & {"status"}} | new
        else:
            created = f"2026-01-01T{serial // 3600:02}:{serial // 60 % 60:02}:{serial % 60:02}Z"
            metadata |= {"uid": f"uid-{serial}", "generation": 1, "creationTimestamp": created}
        if new != old:
            self._objects[_key(new)] = self._record(old, new)
        return self.get(new["kind"], metadata["name"], metadata["namespace"])

    def delete(self, kind, name, namespace="team"):
        old = self._objects.pop((kind, namespace, name))
        self._applied.pop((kind, namespace, name), None)
        self._record(old, None)
        for key, found in list(self._objects.items()):
            if old["metadata"]["uid"] in (owner["uid"] for owner in found["metadata"].get("ownerReferences", [])):
                self.delete(key[0], key[2], key[1])

    async def until(self, check):
        """The first true value of `check()`, which is tried after each change."""
        async with asyncio.timeout(120):
            while not (value := check()):
                await self._changed.wait()
        return value

    def _record(self, old, new):
        self._version += 1
        self._log.append((self._version, old and _at(old, self._version), new and _at(new, self._version)))
        self._changed.set()
        self._changed = asyncio.Event()
        return self._log[-1][2]

    async def _handle(self, request):
        steps = request.match_info["path"].split("/")
        depth = 2 if steps[0] == "api" else 3
        version, steps = "/".join(steps[1:depth]), steps[depth:]
        if not steps:
            return web.json_response(_discovery(request.path, version))
        namespace, steps = (steps[1], steps[2:]) if steps[0] == "namespaces" else (None, steps)
        plural, name, subresource = [*steps, None, None][:3]
        verb = {"POST": "create", "PUT": "update"}.get(request.method, request.method.lower())
        verb = verb if name or verb != "get" else "watch" if request.query.get("watch") else "list"
        body = json.loads(await request.read() or "null")
        call = Call(verb, f"{plural}/{subresource}" if subresource else plural, name, body, "dryRun" in request.query)
        self.calls.append(call)
        kind = RESOURCES[version][plural]
        try:
            self.admit(call)
            if verb == "watch":
                return await self._watch(request, kind, namespace)
            if verb == "list":
                return web.json_response(self._list(request, kind, namespace))
            return web.json_response(self._one(call, (kind, namespace, name), "apply" in request.content_type))
        except Refusal as refusal:
            status = {"kind": "Status", "code": refusal.status, "message": str(refusal)}
            return web.json_response(status, status=refusal.status)

    def _one(self, call, key, is_apply):
        body = call.body or {}
        old = self._objects.get(_key(body) if call.verb == "create" else key)
        if not old and call.verb != "create" and not is_apply:
            raise Refusal(404, f"{key} not found")
        expected = body.get("preconditions") or body.get("metadata", {})
        found = old["metadata"] if old else {}
        is_stale = any(expected[field] != found.get(field) for field in expected.keys() & {"uid", "resourceVersion"})
        if is_stale or (old and call.verb == "create"):
            raise Refusal(409, f"{key} has changed")
        if call.verb == "delete":
            self.delete(key[0], key[2], key[1])
        if call.verb in ("get", "delete"):
            return old
        if call.verb == "patch":
            owned = self._applied.get(key, {}) if is_apply else {}
            new = _merged(_without(old or {}, owned), body)
        else:
            new = old | {"status": body["status"]} if call.resource.endswith("/status") else body
        if call.is_dry:
            return new
        if is_apply:
            theirs = {field: value for field, value in body["metadata"].items() if field not in _KEPT}
            self._applied[key] = {"metadata": theirs, "spec": body.get("spec", {})}
        return self.save(new)

    def _list(self, request, kind, namespace):
        items = [_view(request, found) for found in self._objects.values() if _matches(request, found, kind, namespace)]
        start = int(request.query.get("continue") or 0)
        end = start + int(request.query.get("limit") or len(items))
        metadata = {"resourceVersion": str(self._version), "continue": str(end) if end < len(items) else ""}
        return {"apiVersion": _VERSIONS[kind], "kind": f"{kind}List", "metadata": metadata, "items": items[start:end]}

    async def _watch(self, request, kind, namespace):
        since = int(request.query["resourceVersion"])
        response = web.StreamResponse(headers={"Content-Type": "application/json"})
        await response.prepare(request)
        while True:
            changed = self._changed
            for version, *forms in [entry for entry in self._log if entry[0] > since]:
                old, new = (found if found and _matches(request, found, kind, namespace) else None for found in forms)
                since = version
                if old or new:
                    change = "MODIFIED" if old and new else "ADDED" if new else "DELETED"
                    event = {"type": change, "object": _view(request, new or old)}
                    await response.write(json.dumps(event).encode() + b"\n")
            await changed.wait()


def _key(found):
    return found["kind"], found["metadata"]["namespace"], found["metadata"].get("name")


def _at(found, version):
    return found | {"metadata": found["metadata"] | {"resourceVersion": str(version)}}


def _view(request, found):
    is_partial = "PartialObjectMetadata" in request.headers.get("Accept", "")
    return {"kind": "PartialObjectMetadata", "metadata": found["metadata"]} if is_partial else found


def _matches(request, found, kind, namespace):
    labels = found["metadata"].get("labels", {})
    terms = [term.partition("=") for term in request.query.get("labelSelector", "").split(",") if term]
    is_selected = all(key in labels and value in ("", labels[key]) for key, _, value in terms)
    return found["kind"] == kind and namespace in (None, found["metadata"]["namespace"]) and is_selected


def _is_named(*lists):
    return all(isinstance(items, list) and all(isinstance(i, dict) and "name" in i for i in items) for items in lists)


def _merged(old, patch):
    if isinstance(old, dict) and isinstance(patch, dict):
        return old | {key: _merged(old.get(key), value) for key, value in patch.items()}
    return list({item["name"]: item for item in old + patch}.values()) if _is_named(old, patch) else patch


def _without(old, owned):
    """What is left of `old` once the fields of an earlier apply are taken out, or None."""
    if isinstance(old, dict) and isinstance(owned, dict):
        left = {key: _without(value, owned[key]) if key in owned else value for key, value in old.items()}
        return {key: value for key, value in left.items() if value is not None} or None
    if _is_named(old, owned):
        return [item for item in old if item["name"] not in [ours["name"] for ours in owned]] or None
    return None


def _discovery(path, version):
    if path == "/api":
        return {"versions": ["v1"]}
    if path == "/apis":
        groups = [(name, {"version": v}) for name, _, v in (each.partition("/") for each in RESOURCES) if v]
        return {"groups": [{"name": name, "versions": [v], "preferredVersion": v} for name, v in groups]}
    common = {"singularName": "", "namespaced": True, "verbs": ["get", "list", "watch", "patch"]}
    return {"resources": [{"name": plural, "kind": kind, **common} for plural, kind in RESOURCES[version].items()]}
