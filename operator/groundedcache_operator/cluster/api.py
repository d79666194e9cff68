"""The operator calls the API server through the `kubernetes` client, on plain dictionaries."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import orjson
from kubernetes.aio import client, config

from groundedcache_operator.names import KINDS, MANAGER, Kind
from groundedcache_operator.objects import Object

_CALL_SECONDS = 20
_WATCH = {"watch": "true", "allowWatchBookmarks": "true", "timeoutSeconds": 120}
_PAGE = 200
_JSON = "application/json"
_APPLY = "application/apply-patch+yaml"
_METADATA = "application/json;as=PartialObjectMetadata{};g=meta.k8s.io;v=v1"


class ApiError(Exception):
    """The message is the API server's own. The status is 0 if it could not be reached."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    @property
    def is_refusal(self) -> bool:
        """Asking again is useless until someone changes something, such as a quota or an admission rule."""
        return self.status in (400, 403, 413, 422)


class Api:
    def __init__(self, api_client: client.ApiClient) -> None:
        self._client = api_client

    async def get(self, kind: Kind, namespace: str, name: str) -> Object | None:
        try:
            return await self._call("GET", _path(kind, namespace, name))
        except ApiError as error:
            if error.status == 404:
                return None
            raise

    async def items(self, kind: Kind, namespace: str, selector: str) -> list[Object]:
        return (await self._call("GET", _path(kind, namespace), labelSelector=selector))["items"] or []

    async def pages(self, kind: Kind, namespace: str | None, *, metadata_only: bool) -> AsyncIterator[Object]:
        query: dict[str, Any] = {"limit": _PAGE, "labelSelector": kind.selector or "", "continue": ""}
        media = _METADATA.format("List") if metadata_only else _JSON
        while True:
            page = await self._call("GET", _path(kind, namespace), None, media, **query)
            yield page
            query["continue"] = page["metadata"].get("continue")
            if not query["continue"]:
                return

    async def watch_metadata(self, kind: Kind, namespace: str | None, since: str) -> AsyncIterator[Object]:
        """Yields watch events until the server ends the stream."""
        query = {**_WATCH, "resourceVersion": since}
        async with self._open("GET", _path(kind, namespace), None, _METADATA.format(""), query) as response:
            async for line in response.content:
                event = orjson.loads(line)
                if event["type"] == "ERROR":
                    raise ApiError(event["object"]["code"], event["object"]["message"])
                yield event

    async def apply(self, wanted: Object, **query: str) -> Object:
        return await self._call("PATCH", _at(wanted), wanted, _APPLY, fieldManager=MANAGER, force="true", **query)

    async def annotate(self, found: Object, annotations: Mapping[str, str]) -> Object:
        patch = {"metadata": {"annotations": dict(annotations)}}
        return await self._call("PATCH", _at(found), patch, "application/merge-patch+json")

    async def create(self, wanted: Object, **query: str) -> Object:
        return await self._call("POST", _path(KINDS[wanted["kind"]], wanted["metadata"]["namespace"]), wanted, **query)

    async def replace(self, wanted: Object, subresource: str = "") -> Object:
        """Fails with 409 if the object has changed since the resourceVersion in `wanted`."""
        return await self._call("PUT", _at(wanted) + subresource, wanted)

    async def delete(self, found: Object) -> None:
        try:
            await self._call("DELETE", _at(found), {"preconditions": {"uid": found["metadata"]["uid"]}})
        except ApiError as error:
            if error.status != 404:
                raise

    async def _call(self, verb: str, path: str, body: Any = None, media: str = _JSON, **query: Any) -> Object:
        async with self._open(verb, path, body, media, query) as response:
            return dict(orjson.loads(await response.read()))

    @asynccontextmanager
    async def _open(
        self, verb: str, path: str, body: Object | None, media: str, query: Mapping[str, Any]
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        headers = {"Content-Type" if body else "Accept": media}
        request = await self._client.param_serialize(
            verb, path, None, list(query.items()), headers, body, auth_settings=["BearerToken"]
        )
        timeout = aiohttp.ClientTimeout(total=query.get("timeoutSeconds", 0) + _CALL_SECONDS)
        try:
            sent = await self._client.call_api(*request, _request_timeout=timeout)
            async with sent.response as response:
                if not response.ok:
                    is_status = response.content_type == _JSON
                    message = (await response.json()).get("message") if is_status else await response.text()
                    raise ApiError(response.status, str(message))
                yield response
        except (aiohttp.ClientError, OSError) as error:
            raise ApiError(0, f"the API server cannot be reached: {error!r}") from error


@asynccontextmanager
async def connect() -> AsyncIterator[Api]:
    """Connects with the pod's service account."""
    config.load_incluster_config()
    async with client.ApiClient() as api_client:
        api_client.user_agent = "groundedcache-operator"
        yield Api(api_client)


def _path(kind: Kind, namespace: str | None, name: str | None = None) -> str:
    root = "apis" if "/" in kind.api_version else "api"
    steps = (root, kind.api_version, namespace and f"namespaces/{namespace}", kind.plural, name)
    return "".join(f"/{step}" for step in steps if step)


def _at(found: Object) -> str:
    return _path(KINDS[found["kind"]], found["metadata"]["namespace"], found["metadata"]["name"])
