"""An app inside the cluster. The tests drive it over one forwarded port, so their requests go through real Services.

POST /http and /grpc make one call. POST /traffic starts steady traffic; GET reads its tally, and DELETE ends it.
"""

import asyncio
import json
import ssl
import time
from collections import Counter
from itertools import count

import aiohttp
import grpc
import lockers
from aiohttp import web
from google.protobuf.json_format import MessageToDict, ParseDict

from groundedcache.v1 import cache_pb2 as pb
from groundedcache.v1.cache_pb2_grpc import CacheServiceStub

NAMES = ("Alice", "Bruno", "Chen", "Dara", "Emeka")
LONGEST_TRAFFIC_SECONDS = 600


def said(text):
    """The answer in a chat completion, plain or streamed. A stream that does not end properly has none."""
    if text.startswith("{"):
        return json.loads(text)["choices"][0]["message"]["content"]
    *events, last = [line[6:] for line in text.splitlines() if line.startswith("data: ")]
    if last != "[DONE]":
        raise ValueError("the stream was cut")
    return "".join(choice["delta"].get("content") or "" for event in events for choice in json.loads(event)["choices"])


def decided(decision):
    outcome, reason = pb.Outcome.Name(decision.outcome), pb.Reason.Name(decision.reason)
    return f"{outcome.removeprefix('OUTCOME_')} {reason.removeprefix('REASON_')}".lower().replace("_", "-")


async def http(request):
    call = await request.json()
    context = ssl.create_default_context(cadata=call["ca"]) if call.get("ca") else True
    headers = {"content-type": "application/json", **call.get("headers", {})}
    began = time.perf_counter()
    try:
        async with aiohttp.ClientSession() as session:
            sent = session.request(call["method"], call["url"], data=call.get("data"), headers=headers, ssl=context)
            async with sent as reply:
                text = await reply.text()
    except (aiohttp.ClientError, OSError) as error:
        return web.json_response({"status": 0, "headers": {}, "text": repr(error), "seconds": 0})
    headers = {name.lower(): value for name, value in reply.headers.items()}
    took = time.perf_counter() - began
    return web.json_response({"status": reply.status, "headers": headers, "text": text, "seconds": took})


async def rpc(request):
    call = await request.json()
    message = ParseDict(call["request"], getattr(pb, f"{call['method']}Request")())
    credentials = call.get("ca") and grpc.ssl_channel_credentials(call["ca"].encode())
    address = call["address"]
    async with (
        grpc.aio.secure_channel(address, credentials) if credentials else grpc.aio.insecure_channel(address) as c
    ):
        sent = getattr(CacheServiceStub(c), call["method"])(
            message, metadata=list(call["metadata"].items()), timeout=240
        )
        try:
            replies = [reply async for reply in sent] if call["method"] == "StreamAnswer" else [await sent]
        except grpc.aio.AioRpcError as error:
            return web.json_response({"code": error.code().name, "details": error.details(), "replies": []})
    replies = [MessageToDict(reply, always_print_fields_with_no_presence=True) for reply in replies]
    return web.json_response({"code": "OK", "details": "", "replies": replies})


class Traffic:
    """HTTP and gRPC callers, plain and streamed, on kept-alive connections with no retries. Facts keep changing."""

    def __init__(self, host):
        self.outcomes, self.failed, self.wrong, self.slowest = Counter(), [], [], 0
        self.ends = time.monotonic() + LONGEST_TRAFFIC_SECONDS
        self.task = asyncio.create_task(self._run(host))

    def tally(self):
        return {"outcomes": self.outcomes, "failed": self.failed, "wrong": self.wrong, "slowest": self.slowest}

    async def _run(self, host):
        url = f"http://{host}:8000/v1/chat/completions"
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(60)) as session,
            grpc.aio.insecure_channel(f"{host}:50051") as channel,
        ):
            stub = CacheServiceStub(channel)

            async def over_http(name, code, asked, stream):
                async with session.post(url, json=lockers.rag(name, code, asked, stream=stream)) as reply:
                    text = await reply.text()
                if reply.status != 200:
                    raise ValueError(f"{reply.status}: {text}")
                reason = reply.headers["x-groundedcache-reason"].partition(";")[0]
                return f"{reply.headers['x-groundedcache']} {reason}", said(text)

            async def over_grpc(name, code, asked):
                message = ParseDict({"query": lockers.query(name, code, asked)}, pb.AnswerRequest())
                reply = await stub.Answer(message, timeout=60)
                return decided(reply.decision), reply.text

            async def over_grpc_stream(name, code, asked):
                message = ParseDict({"query": lockers.query(name, code, asked)}, pb.StreamAnswerRequest())
                replies = [reply async for reply in stub.StreamAnswer(message, timeout=60)]
                return decided(replies[0].decision), "".join(reply.text for reply in replies)

            await asyncio.gather(
                self._call(lambda *case: over_http(*case, stream=False)),
                self._call(lambda *case: over_http(*case, stream=True), novel=True),
                self._call(over_grpc),
                self._call(over_grpc_stream, novel=True),
            )

    async def _call(self, send, novel=False):
        """With `novel`, every other request has new evidence, so the model must stream it."""
        for turn in count():
            if time.monotonic() > self.ends:
                return
            name, code = NAMES[turn % len(NAMES)], 1000 + int(time.time() / 6) % 9000
            if novel and turn % 2:
                name, code = f"Guest{turn}", code + turn
            asked = lockers.question(name) if turn % 3 else f"Please, what is the locker code for {name}?"
            began = time.monotonic()
            try:
                outcome, text = await send(name, code, asked)
                self.outcomes[outcome] += 1
                if text != lockers.fact(name, code):
                    self.wrong.append(f"{text!r} for {name} {code} ({outcome})")
            except Exception as error:
                self.failed.append(f"{time.strftime('%X')} {error!r}"[:400])
            self.slowest = max(self.slowest, round(time.monotonic() - began, 2))
            await asyncio.sleep(0.25)


running = {}


async def traffic(request):
    host = request.match_info["host"]
    if request.method == "POST":
        running[host] = Traffic(host)
    if request.method == "DELETE":
        running[host].ends = 0
        await running[host].task
    return web.json_response(running[host].tally())


app = web.Application()
app.add_routes([web.post("/http", http), web.post("/grpc", rpc), web.route("*", "/traffic/{host}", traffic)])
web.run_app(app, port=8080, access_log=None, shutdown_timeout=0.1, print=None)
