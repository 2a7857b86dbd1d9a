"""HTTP as RFC 9110 and RFC 9112 have it, with requests written straight to a socket."""

import asyncio
import contextlib
import http.client
import io
import json
import logging
import socket as sockets
import time
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import pytest

from parlour.gateway.http import app, server
from parlour.gateway.http.routes import ROUTES, Route
from parlour.gateway.limits import MAX_BODY_BYTES
from tests.support.site import LocalSite, eventually

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def request(path, headers=None, method="GET", body=b""):
    headers = {
        "Host": "parlour",
        **({"Content-Length": len(body)} if body else {}),
        **(headers or {}),
    }
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body


class RawConnection:
    @classmethod
    async def open(cls, site):
        self = cls()
        address = site.url.removeprefix("http://").split(":")
        self.reader, self.writer = await asyncio.open_connection(*address)
        site.stack.callback(self.writer.close)
        return self

    async def ask(self, data):
        self.writer.write(data)
        start, _, fields = (await self.reader.readuntil(b"\r\n\r\n")).partition(b"\r\n")
        headers = http.client.parse_headers(io.BytesIO(fields))
        length = 0 if data.startswith(b"HEAD") else int(headers.get("Content-Length", 0))
        return Reply(int(start.split()[1]), headers, await self.reader.readexactly(length))

    async def rest(self):
        """Whatever else comes before the server closes the connection."""
        with contextlib.suppress(ConnectionResetError):
            return await asyncio.wait_for(self.reader.read(), 30)
        return b""


async def ask(site, data):
    return await (await RawConnection.open(site)).ask(data)


@pytest.fixture
def extra_routes(monkeypatch):
    """Name this before `site`. Gives an event that is set when `/hang` has been asked for."""
    hanging = asyncio.Event()

    async def echo(context, request):
        return {"body": (await request.body()).decode()}

    async def hang(context, request):
        hanging.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(
        app, "ROUTES", [*ROUTES, Route("/echo", echo, "POST"), Route("/hang", hang)]
    )
    return hanging


async def test_one_connection_serves_many_requests_and_then_a_socket(site):
    raw = await RawConnection.open(site)
    assert (await raw.ask(request("/healthz"))).body == b"ok\n"
    head = await raw.ask(request("/", method="HEAD"))
    assert int(head.headers["Content-Length"]) == len((await raw.ask(request("/"))).body) > 0
    assert (await raw.ask(request("/healthz") + request("/readyz"))).body == b"ok\n"
    assert (await raw.ask(b"")).body == b"ready\n"
    assert (await raw.ask(request("/ws", UPGRADE))).status == 101


async def test_a_post_to_a_page_is_refused_and_its_body_is_not_taken_for_a_request(site):
    raw = await RawConnection.open(site)
    for path in ("/", "/main.js", "/api/games", "/missing"):
        reply = await raw.ask(request(path, method="POST", body=request("/readyz")))
        assert (reply.status, set(reply.headers["Allow"].split(", "))) == (405, {"GET", "HEAD"})
    assert (await raw.ask(request("/healthz"))).body == b"ok\n"


async def test_a_route_can_read_a_body_up_to_the_limit(extra_routes, site):
    most = b"x" * MAX_BODY_BYTES
    reply = await ask(site, request("/echo", method="POST", body=most))
    assert json.loads(reply.body) == {"body": most.decode()}
    assert (await ask(site, request("/echo", method="POST", body=most + b"x"))).status == 413
    chunked = request("/echo", {"Transfer-Encoding": "chunked"}, "POST")
    assert (await ask(site, chunked + b"%x\r\n%sx\r\n" % (len(most) + 1, most))).status == 413
    assert (await ask(site, chunked + b"not a chunk\r\n")).status == 400
    assert (await ask(site, request("/echo"))).status == 405


async def test_what_cannot_be_served_gets_a_status_and_a_date(site):
    for data, status in [
        (b"\x16\x03\x01 not http\r\n\r\n", 400),
        (b"GET /\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\n\r\n", 400),
        (request("/", {"Bad Name": "x"}), 400),
        (request("/api/players?name=Ayşe"), 400),
        (request("/", {"Transfer-Encoding": "rot13"}), 501),
        (request("/" + "x" * 9000), 414),
        (request("/", {"Cookie": "x" * 9000}), 431),
        (request("/", {f"X-{number}": "x" for number in range(200)}), 431),
        (b"GET / HTTP/1.1\r\nCookie: ".ljust(64 * 1024 + 1, b"x"), 431),
        (request("/ws"), 426),
        (request("/ws", UPGRADE | {"Sec-WebSocket-Key": "short"}), 400),
        (request("/ws", UPGRADE | {"Transfer-Encoding": "chunked"}), 400),
        (request("/ws", UPGRADE | {"Cookie": "x" * 9000}), 431),
        (request("/elsewhere", UPGRADE), 404),
    ]:
        reply = await ask(site, data)
        assert reply.status == status, data[:60]
        assert parsedate_to_datetime(reply.headers["Date"]).tzname() == "UTC"


async def test_a_bad_body_after_the_response_only_closes_the_connection(site):
    raw = await RawConnection.open(site)
    assert (await raw.ask(request("/", {"Transfer-Encoding": "chunked"}, "POST"))).status == 405
    raw.writer.write(b"not a chunk\r\n")
    assert await raw.rest() == b""


async def test_http_1_0_needs_no_host_and_is_closed_after_its_response(site):
    raw = await RawConnection.open(site)
    assert (await raw.ask(b"HEAD / HTTP/1.0\r\n\r\n")).status == 200
    assert await raw.rest() == b""


async def test_nothing_but_the_site_can_be_fetched(site):
    for path in [
        "/../pyproject.toml",
        "/%2e%2e/LICENSE",
        "/__init__.py",
        "//etc/passwd",
        "*",
        "/top/",
    ]:
        reply = await ask(site, request(path))
        assert (reply.status, json.loads(reply.body)["reason"]) == (404, "unknown_page"), path
        assert reply.headers["X-Content-Type-Options"] == "nosniff"


async def test_gzip_is_sent_only_to_a_client_that_accepts_it(site):
    for accepted, encoding in [
        ("br, GZIP;q=0.5", "gzip"),
        ("*", "gzip"),
        ("gzip;q=0", None),
        ("*, gzip; q=0.000", None),
        ("br", None),
    ]:
        reply = await ask(site, request("/main.js", {"Accept-Encoding": accepted}))
        assert reply.headers["Content-Encoding"] == encoding, accepted


async def test_any_listed_etag_gives_a_304_with_no_length(site):
    raw = await RawConnection.open(site)
    etag = (await raw.ask(request("/main.js"))).headers["ETag"]
    for tags in (f'"other", {etag}', etag.removeprefix("W/"), "*"):
        status, headers, _ = await raw.ask(request("/main.js", {"If-None-Match": tags}))
        assert (status, headers["ETag"], headers["Content-Length"]) == (304, etag, None)
    assert (await raw.ask(request("/main.js", {"If-None-Match": '"other"'}))).status == 200


async def test_the_bearer_scheme_has_any_case_and_no_token_is_logged(open_site, caplog):
    site = await open_site(admit="accounts")
    socket = await site.socket(None)
    await socket.ask("register", username="Ada", password="correct horse")
    token = (await socket.ask("sign_in", username="Ada", password="correct horse"))["token"]
    caplog.set_level(logging.DEBUG)
    for scheme in ("Bearer ", "bearer ", "BEARER  ", ""):
        reply = await ask(site, request("/api/lobby", {"Authorization": scheme + token}))
        assert reply.status == 200, scheme
    refused = await ask(site, request(f"/api/lobby?token={token}"))
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    not_text = request("/api/lobby", {"Authorization": "Bearer ???"}).replace(b"???", b"\xff.a.b")
    assert (await ask(site, not_text)).status == 401
    assert (await ask(site, request("/", {"Authorization ": token}))).status == 400
    assert token not in caplog.text


async def test_each_request_on_a_proxys_connection_counts_against_its_own_client(open_site):
    site = await open_site(rate_limit=0.01, trusted_proxies="127.0.0.0/8")
    raw = await RawConnection.open(site)
    statuses = [
        (await raw.ask(request("/api/site", {"X-Forwarded-For": client}))).status
        for client in ("192.0.2.1", "192.0.2.1", "192.0.2.2")
    ]
    assert statuses == [200, 429, 200]


async def test_a_first_request_that_never_ends_is_dropped(open_site):
    raw = await RawConnection.open(await open_site(hello_seconds=0.2))
    raw.writer.write(b"GET / HTTP/1.1\r\nHost: par")
    assert await raw.rest() == b""


async def test_an_idle_connection_is_closed(open_site, monkeypatch):
    monkeypatch.setattr(server, "_KEEP_ALIVE_SECONDS", 0.05)
    monkeypatch.setattr(server, "_NEXT_RESPONSE_SECONDS", 600)
    raw = await RawConnection.open(await open_site())
    await raw.ask(request("/healthz"))
    assert await raw.rest() == b""


async def test_a_client_that_stops_reading_is_dropped(site):
    http_server = site.gateway._http
    with sockets.create_connection(site.url.removeprefix("http://").split(":")) as client:
        client.sendall(request("/art/cards.svg") * 3000)
        await eventually(lambda: any(it.flow.write_paused for it in http_server._connections))
        http_server.check_timeouts(time.monotonic() + 15)
        assert not any(it.transport.is_closing() for it in http_server._connections)
        http_server.check_timeouts(time.monotonic() + 31)
        await eventually(lambda: not http_server.has_connections)


async def test_stopping_waits_for_no_client_and_no_request(
    extra_routes, shared_redis, logged_errors
):
    shared_redis.client.flushall()
    async with LocalSite(shared_redis) as site:
        address = site.url.removeprefix("http://").split(":")
        idle, waiting = [await asyncio.open_connection(*address) for _ in range(2)]
        waiting[1].write(request("/hang"))
        await extra_routes.wait()
    for reader, writer in (idle, waiting):
        assert await reader.read() == b""
        writer.close()


async def test_a_visitor_who_leaves_early_is_no_error(extra_routes, site, logged_errors):
    for data in (request("/healthz"), request("/echo", {"Content-Length": 9}, "POST")):
        with sockets.create_connection(site.url.removeprefix("http://").split(":")) as visitor:
            visitor.sendall(data)
    assert (await site.get("/healthz"))[0] == 200
    await eventually(lambda: not site.gateway._http.has_connections)
    assert logged_errors == []
