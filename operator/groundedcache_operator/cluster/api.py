"""The API calls that the operator makes, through the `kubernetes` client, on plain dictionaries."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import orjson
from kubernetes.aio import client, config

from groundedcache_operator.names import MANAGER
from groundedcache_operator.objects import KINDS, Kind, Object

_CALL_SECONDS = 20
_WATCH_SECONDS = 120
_PAGE = 200
_METADATA = "application/json;as=PartialObjectMetadata{};g=meta.k8s.io;v=v1"


class ApiError(Exception):
    """The API server's refusal, in its own words. The status is 0 if it could not be reached."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status

    @property
    def is_refusal(self) -> bool:
        """Whether asking again is useless until someone changes something, such as a quota or an admission rule."""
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

    async def pages(self, kind: Kind, namespace: str | None, *, metadata_only: bool) -> AsyncIterator[Object]:
        query = {"limit": _PAGE, "labelSelector": kind.selector or "", "continue": ""}
        headers = {"Accept": _METADATA.format("List")} if metadata_only else {}
        while True:
            page = await self._call("GET", _path(kind, namespace), query, headers)
            yield page
            query["continue"] = page["metadata"].get("continue")
            if not query["continue"]:
                return

    async def watch_metadata(self, kind: Kind, namespace: str | None, since: str) -> AsyncIterator[Object]:
        """Watch events, until the server ends the stream."""
        query = {
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": since,
            "timeoutSeconds": _WATCH_SECONDS,
        }
        headers = {"Accept": _METADATA.format("")}
        async with self._open("GET", _path(kind, namespace), query, headers, None, _WATCH_SECONDS) as response:
            async for line in response.content:
                event = orjson.loads(line)
                if event["type"] == "ERROR":
                    raise ApiError(event["object"]["code"], event["object"]["message"])
                yield event

    async def apply(self, wanted: Object) -> Object:
        query = {"fieldManager": MANAGER, "force": "true"}
        return await self._call("PATCH", _at(wanted), query, {"Content-Type": "application/apply-patch+yaml"}, wanted)

    async def annotate(self, found: Object, annotations: Mapping[str, str]) -> Object:
        patch = {"metadata": {"annotations": dict(annotations)}}
        return await self._call("PATCH", _at(found), {}, {"Content-Type": "application/merge-patch+json"}, patch)

    async def create(self, wanted: Object) -> Object:
        return await self._call("POST", _path(KINDS[wanted["kind"]], wanted["metadata"]["namespace"]), body=wanted)

    async def replace(self, wanted: Object, subresource: str = "") -> Object:
        """Fails with 409 if the object has changed since the resourceVersion in `wanted`."""
        return await self._call("PUT", _at(wanted) + subresource, body=wanted)

    async def delete(self, found: Object) -> None:
        try:
            await self._call("DELETE", _at(found), body={"preconditions": {"uid": found["metadata"]["uid"]}})
        except ApiError as error:
            if error.status != 404:
                raise

    async def _call(
        self,
        method: str,
        path: str,
        query: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        body: Object | None = None,
    ) -> Object:
        async with self._open(method, path, query or {}, headers or {}, body) as response:
            answer: Object = orjson.loads(await response.read())
            return answer

    @asynccontextmanager
    async def _open(
        self,
        method: str,
        path: str,
        query: Mapping[str, Any],
        headers: Mapping[str, str],
        body: Object | None,
        lasting: float = 0,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        request = await self._client.param_serialize(
            method, path, None, list(query.items()), dict(headers), body, auth_settings=["BearerToken"]
        )
        timeout = aiohttp.ClientTimeout(total=lasting + _CALL_SECONDS)
        try:
            sent = await self._client.call_api(*request, _request_timeout=timeout)
            async with sent.response as response:
                if not response.ok:
                    is_status = response.content_type == "application/json"
                    message = (await response.json()).get("message") if is_status else await response.text()
                    raise ApiError(response.status, str(message))
                yield response
        except (aiohttp.ClientError, OSError) as error:
            raise ApiError(0, f"the API server cannot be reached: {error!r}") from error


@asynccontextmanager
async def connect() -> AsyncIterator[Api]:
    """With the pod's service account."""
    config.load_incluster_config()  # type: ignore[no-untyped-call]
    async with client.ApiClient() as api_client:
        api_client.user_agent = "groundedcache-operator"
        yield Api(api_client)


def _path(kind: Kind, namespace: str | None, name: str | None = None) -> str:
    root = "apis" if "/" in kind.api_version else "api"
    steps = (root, kind.api_version, namespace and f"namespaces/{namespace}", kind.plural, name)
    return "".join(f"/{step}" for step in steps if step)


def _at(found: Object) -> str:
    return _path(KINDS[found["kind"]], found["metadata"]["namespace"], found["metadata"]["name"])
