"""Read-only HTTP: the site's files, the health routes and the JSON routes."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from http import HTTPStatus
from importlib import resources
from importlib.resources.abc import Traversable
from typing import NamedTuple

import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ..shared import keys, wire
from ..shared.engine.views import see
from ..shared.records import decode_table
from ..shared.refusals import Refusal
from ..shared.store import StoreError
from .hub import Hub

_JSON = "application/json"
_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": _JSON,
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; "
        "form-action 'self'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    # A table's address is its invitation.
    "Referrer-Policy": "no-referrer",
}
_STATUSES = {
    "not_found": HTTPStatus.NOT_FOUND,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
_TABLE_PAGE = re.compile(r"/t/[^/]+")
_decode_game = msgspec.json.Decoder(tuple[int, msgspec.Raw]).decode


class Page(NamedTuple):
    body: bytes
    type: str = _TEXT
    status: HTTPStatus = HTTPStatus.OK
    # Only what is the same for a long time has these. The rest is never cached.
    gzipped: bytes | None = None
    etag: str | None = None


@lru_cache(maxsize=4)
def _lasting(body: bytes, content_type: str) -> Page:
    etag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
    return Page(body, content_type, HTTPStatus.OK, gzip.compress(body, mtime=0), etag)


def _files(folder: Traversable, path: str = "") -> Iterator[tuple[str, Page]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files(entry, f"{path}/{entry.name}")
        elif content_type := _TYPES.get(entry.name.rpartition(".")[2]):
            yield f"{path}/{entry.name}", _lasting(entry.read_bytes(), content_type)


def response_for(request: Request, page: Page) -> Response:
    body, status = page.body, page.status
    headers = Headers({"Content-Type": page.type, "Connection": "close", **_SECURITY_HEADERS})
    headers["Cache-Control"] = "no-cache" if page.etag else "no-store"
    if page.etag and page.gzipped:
        headers.update({"ETag": page.etag, "Vary": "Accept-Encoding"})
        if page.etag in request.headers.get_all("If-None-Match"):
            status = HTTPStatus.NOT_MODIFIED
        elif any("gzip" in each for each in request.headers.get_all("Accept-Encoding")):
            body, headers["Content-Encoding"] = page.gzipped, "gzip"
    if status == HTTPStatus.METHOD_NOT_ALLOWED:
        headers["Allow"] = "GET, HEAD"
    headers["Content-Length"] = str(len(body))
    if request.method == "HEAD" or status == HTTPStatus.NOT_MODIFIED:
        body = b""
    return Response(status.value, status.phrase, headers, body)


class Pages:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        # Only what is listed here can be served, so no path from a client reaches the disk.
        self._files = dict(_files(resources.files("parlour.web")))
        index = self._files["/"] = self._files["/index.html"]
        deeper = index.body.replace(b'<base href="./">', b'<base href="../">')
        self._table_page = _lasting(deeper, index.type)

    async def find(self, method: str, path: str, address: str) -> Page:
        if method not in ("GET", "HEAD"):
            return Page(b"Only GET and HEAD are served.\n", status=HTTPStatus.METHOD_NOT_ALLOWED)
        if path in self._files:
            return self._files[path]
        if _TABLE_PAGE.fullmatch(path):
            return self._table_page
        if path == "/healthz":
            return Page(b"ok\n")
        if path == "/readyz":
            if self._hub.reaches_redis:
                return Page(b"ready\n")
            return Page(b"Redis is away.\n", status=HTTPStatus.SERVICE_UNAVAILABLE)
        try:
            return await self._json(path, address)
        except StoreError:
            refusal = Refusal("unavailable")
        except msgspec.DecodeError:
            refusal = Refusal("site_fault")
        except Refusal as error:
            refusal = error
        status = _STATUSES.get(refusal.code, HTTPStatus.INTERNAL_SERVER_ERROR)
        return Page(wire.encode(wire.error_for(None, refusal)), _JSON, status)

    async def _json(self, path: str, address: str) -> Page:
        if not self._hub.addresses.admit_read(address):
            raise Refusal("too_fast")
        match path.split("/")[1:]:
            case ["api", "games"]:
                stored = map(_decode_game, await self._hub.store.call("HVALS", keys.GAMES))
                games = [game for _, game in sorted(stored, key=lambda ranked: ranked[0])]
                return _lasting(wire.encode({"games": games}), _JSON)
            case ["api", "tables", table]:
                return await self._table(table)
        raise Refusal("unknown_page")

    async def _table(self, table: str) -> Page:
        if not keys.is_table_id(table, self._hub.partitions):
            raise Refusal("unknown_table")
        meta = keys.in_partition(keys.partition_of(table), "meta")
        stored, paused = await self._hub.store.run(
            [("GET", keys.table(table)), ("HGET", meta, "paused")]
        )
        if stored is None:
            raise Refusal("unknown_table")
        record = decode_table(stored)
        update = record.update(see(record.state.position, (), None), 0, int(paused or 0), room=True)
        body = {"table": table, "seq": update.seq, "view": update.view, "room": update.room}
        return Page(wire.encode(body), _JSON)
