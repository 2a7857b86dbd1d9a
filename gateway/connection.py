"""One TCP connection: an HTTP request, or a WebSocket driven through the sans-I/O protocol."""

import asyncio
import logging
import time
from http import HTTPStatus
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from ..shared.refusals import Refusal
from .hub import Hub
from .limits import MAX_FRAME_BYTES, MAX_UNSENT_BYTES, Allowance
from .pages import Page, Pages
from .session import Session

# Well inside the 60 s after which many proxies drop a quiet socket.
_PING_AFTER_SECONDS = 15
_DEAD_AFTER_SECONDS = 35
_CLOSING_SECONDS = 2
_DOWNLOAD_SECONDS = 30
# A client that goes on at this many times the rate limit is not worth answering.
_FLOOD = 5

# The library would log each connection, and at debug level each token.
_quiet = logging.getLogger("parlour.websockets")
_quiet.setLevel(logging.WARNING)


class Connection(asyncio.Protocol):
    __slots__ = (
        *("_address", "_all", "_frames", "_give_up_at", "_heard", "_hub", "_pages", "_parts"),
        *("_pinged", "_protocol", "_session", "_text", "_transport"),
    )

    def __init__(self, hub: Hub, pages: Pages, everyone: set["Connection"]) -> None:
        self._hub = hub
        self._pages = pages
        self._all = everyone
        self._protocol = ServerProtocol(max_size=MAX_FRAME_BYTES, logger=_quiet)
        self._frames = Allowance(hub.settings.rate_limit * _FLOOD)
        self._session: Session | None = None
        self._address = ""
        self._parts = b""
        self._text = True
        self._heard = self._pinged = time.monotonic()
        self._give_up_at: float | None = self._heard + hub.settings.hello_seconds

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        self._protocol.receive_eof()
        if self._session:
            self._session.close()
            self._hub.addresses.close_socket(self._address)
            self._session = None

    def data_received(self, data: bytes) -> None:
        self._heard = time.monotonic()
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._take_frame(event)
            elif isinstance(event, Request):
                self._take_request(event)
        self._flush()

    def send(self, frame: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(frame)
            self._flush()

    def close(self, code: int, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._give_up_at = time.monotonic() + _CLOSING_SECONDS
            self._flush()

    def abort(self) -> None:
        self._transport.abort()

    def check(self, now: float) -> None:
        """Called every second or so, in place of a timer for each socket."""
        is_open = self._protocol.state is State.OPEN
        if is_open and self._session and self._session.held:
            if (expires := self._session.held.expires) and expires < time.time():
                self._session.show_out(Refusal("bad_token"))
            elif now - self._heard > _DEAD_AFTER_SECONDS and self._pinged > self._heard:
                self.abort()
            elif now - max(self._heard, self._pinged) > _PING_AFTER_SECONDS:
                self._pinged = now
                self._protocol.send_ping(b"")
                self._flush()
        elif self._give_up_at is not None and now >= self._give_up_at:
            if is_open:
                self.close(CloseCode.POLICY_VIOLATION, "Say hello first.")
            else:
                self.abort()

    def _flush(self) -> None:
        transport = self._transport
        for data in self._protocol.data_to_send():
            if transport.is_closing():
                return
            # What is already waiting counts, so that one large frame is no offence.
            if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                transport.abort()
            elif data:
                transport.write(data)
            else:
                # Closing outright would reset a client that is still sending, and lose our words.
                transport.write_eof()
                patience = _CLOSING_SECONDS if self._session else _DOWNLOAD_SECONDS
                self._give_up_at = time.monotonic() + patience

    def _take_frame(self, frame: Frame) -> None:
        if self._session is None or self._protocol.state is not State.OPEN:
            return
        if not self._frames.take():
            self._protocol.fail(CloseCode.POLICY_VIOLATION, "Too many requests.")
        elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            if frame.opcode is not Opcode.CONT:
                self._text = frame.opcode is Opcode.TEXT
            self._parts += frame.data
            if frame.fin:
                message, self._parts = self._parts, b""
                if self._text:
                    self._session.receive(message)
                else:
                    self._session.refuse(None, Refusal("not_text"))

    def _take_request(self, request: Request) -> None:
        addresses = self._hub.addresses
        peer = (self._transport.get_extra_info("peername") or ("",))[0]
        self._address = addresses.client(peer, request.headers)
        if request.path.partition("?")[0] != "/ws":
            self._hub.spawn(self._serve_page(request))
        elif not addresses.origin_allowed(peer, request.headers):
            words = b"Pages from that origin may not connect. See PARLOUR_ORIGINS.\n"
            self._respond(self._pages.response(request, Page(words, status=HTTPStatus.FORBIDDEN)))
        else:
            self._respond(self._protocol.accept(request))
            # The protocol's parser would otherwise keep them for as long as the socket lives.
            request.headers.clear()
            if self._protocol.state is State.OPEN:
                self._session = Session(self._hub, self._address, self)
                if not addresses.open_socket(self._address):
                    refusal = Refusal("too_many_sockets")
                    self._session.refuse(None, refusal)
                    self.close(CloseCode.TRY_AGAIN_LATER, refusal.message)

    async def _serve_page(self, request: Request) -> None:
        self._respond(self._pages.response(request, await self._pages.find(request, self._address)))

    def _respond(self, response: Response) -> None:
        # Bytes that followed the request may already have made the protocol give up.
        if not self._protocol.eof_sent:
            self._protocol.send_response(response)
        self._flush()
