"""The connections to a model server, over real sockets."""

import asyncio
import socket
import threading
from contextlib import suppress

import pytest
from aiohttp import web

from groundedcache.upstream.http_transport import HttpTransport, may_be_service
from groundedcache.upstream.network import Network
from groundedcache.upstream.transport import Request, UpstreamError

BODY = b'{"question": "When?"}'
OK = b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok"


class Server(threading.Thread):
    """Does `first` with its first connection, and answers on any later one."""

    def __init__(self, first):
        super().__init__(daemon=True)
        self.listener, self.first, self.read = socket.create_server(("127.0.0.1", 0)), first, 0
        self.request = Request("POST", f"http://127.0.0.1:{self.listener.getsockname()[1]}", "/", {}, 30, BODY)

    def run(self):
        act = self.first
        with suppress(OSError):
            while True:
                with self.listener.accept()[0] as link:
                    act(self, link)
                act = Server.answer

    def take(self, link):
        data = b""
        while not data.endswith(BODY):
            data += link.recv(4096)
        self.read += 1

    def answer(self, link):
        self.take(link)
        link.sendall(OK)


@pytest.fixture
async def start():
    transport, servers = HttpTransport(), []

    async def send():
        async with transport.open(servers[0].request) as response:
            return (await response.read(100))[0]

    def start(first):
        servers.append(Server(first))
        servers[0].start()
        return servers[0], send

    yield start
    await transport.close()
    servers[0].listener.shutdown(socket.SHUT_RDWR)
    servers[0].listener.close()


async def test_a_request_that_was_read_is_not_sent_again(start):
    server, send = start(lambda server, link: (server.answer(link), server.take(link)))
    await send()
    with pytest.raises(UpstreamError) as raised:
        await send()
    assert (raised.value.status, server.read) == (502, 2)


async def test_an_error_quotes_no_header_of_the_reply(start):
    _, send = start(lambda server, link: (server.take(link), link.sendall(b"HTTP/1.1 200 OK\r\nx y: hush\r\n\r\n")))
    with pytest.raises(UpstreamError) as raised:
        await asyncio.wait_for(send(), 30)
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        *(
            (url, True)
            for url in ("http://qwen:8000", "http://qwen.models", "https://qwen.models.svc", "http://10.1.2.3")
        ),
        *(
            (url, False)
            for url in ("http://127.0.0.1:8000", "http://[::1]", "http://localhost", "https://api.example.com")
        ),
    ],
)
def test_which_addresses_may_be_a_service(url, expected):
    assert may_be_service(url) == expected


@pytest.mark.parametrize(("host", "connections"), [("127.0.0.1", 1), ("qwen", 5)])
async def test_each_request_to_a_service_has_a_connection_of_its_own(host, connections):
    """The server is also the proxy, so that a Service's name leads to it."""
    peers = set()

    async def note(request):
        peers.add(request.transport.get_extra_info("peername"))
        return web.Response()

    await (runner := web.ServerRunner(web.Server(note))).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    transport = HttpTransport()
    transport.network = Network(proxy=f"http://127.0.0.1:{runner.addresses[0][1]}")
    for _ in range(5):
        async with transport.open(Request("POST", f"http://{host}", "/", {}, 30, BODY)) as response:
            await response.read(100)
    await transport.close()
    await runner.cleanup()
    assert len(peers) == connections
