"""The least of a WebSocket client, since the load often shares a machine with what it measures."""

import asyncio
import base64
import os
import ssl
import struct
from collections.abc import Callable
from functools import cache
from random import randbytes
from typing import cast
from urllib.parse import urlsplit

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

_FINAL, _OPCODE, _MASKED = 0x80, 0x0F, 0x80
_TEXT, _CLOSE, _PING, _PONG = 0x1, 0x8, 0x9, 0xA
_TWO_BYTE_LENGTH, _EIGHT_BYTE_LENGTH = 126, 127
_NORMAL_CLOSURE = (1000).to_bytes(2)
_CLOSING_SECONDS = 5

_tls = cache(ssl.create_default_context)


class Line(asyncio.Protocol):
    """Hands each message to `on_message`, and calls `on_loss` unless it was we who closed."""

    __slots__ = ("_giving_up", "_on_loss", "_on_message", "_parts", "_transport", "_unread", "up")

    def __init__(self, on_message: Callable[[bytes], None], on_loss: Callable[[str], None]) -> None:
        self._on_message: Callable[[bytes], None] | None = on_message
        self._on_loss: Callable[[str], None] | None = on_loss
        self._transport: asyncio.Transport | None = None
        self._giving_up: asyncio.TimerHandle | None = None
        self._unread = self._parts = b""
        #: Whether the site accepted the handshake.
        self.up: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    async def open(self, url: str) -> None:
        """Raises `OSError` if `url` leads to no WebSocket."""
        address = urlsplit(url)
        secure = address.scheme == "wss"
        transport, _ = await asyncio.get_running_loop().create_connection(
            lambda: self,
            address.hostname or "",
            address.port or (443 if secure else 80),
            ssl=_tls() if secure else None,
        )
        transport.write(
            f"GET {address.path} HTTP/1.1\r\nHost: {address.netloc}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
        )
        if not await self.up:
            raise ConnectionError("the handshake was refused")

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        if self._transport and not self._transport.is_closing():
            size, mask = len(payload), randbytes(4)
            # The site takes no message that needs the longest form of length.
            if size < _TWO_BYTE_LENGTH:
                head = struct.pack("!BB", _FINAL | opcode, _MASKED | size)
            else:
                head = struct.pack("!BBH", _FINAL | opcode, _MASKED | _TWO_BYTE_LENGTH, size)
            self._transport.write(head + mask + apply_mask(payload, mask))

    def close(self) -> None:
        """As a browser does: say so, and let the site hang up."""
        if self._on_message:
            self.send(_NORMAL_CLOSURE, _CLOSE)
        self._on_message = self._on_loss = None
        self.drop_soon()

    def drop_soon(self) -> None:
        if self._transport and not self._giving_up:
            loop = asyncio.get_running_loop()
            self._giving_up = loop.call_later(_CLOSING_SECONDS, self._transport.abort)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        if self._giving_up:
            self._giving_up.cancel()
        if not self.up.done():
            self.up.set_result(False)
        elif self._on_loss:
            self._on_loss("connection_lost")

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self.up.done():
            response, whole, rest = data.partition(b"\r\n\r\n")
            if not whole:
                self._unread = data
                return
            accepted = response.startswith(b"HTTP/1.1 101")
            self.up.set_result(accepted)
            data = rest if accepted else b""
        self._unread = data[self._take_frames(data) :]

    def _take_frames(self, data: bytes) -> int:
        """Returns how many bytes made up whole frames."""
        taken, available = 0, len(data)
        while available - taken >= 2:
            start, size = taken + 2, data[taken + 1]
            if size >= _TWO_BYTE_LENGTH:
                start += 8 if size == _EIGHT_BYTE_LENGTH else 2
                size = int.from_bytes(data[taken + 2 : start])
            if start + size > available:
                break
            self._take_frame(data[taken], data[start : start + size])
            taken = start + size
        return taken

    def _take_frame(self, head: int, payload: bytes) -> None:
        opcode = head & _OPCODE
        if opcode < _CLOSE:
            self._parts += payload
            if head & _FINAL:
                message, self._parts = self._parts, b""
                if self._on_message:
                    self._on_message(message)
        elif opcode == _PING:
            self.send(payload, _PONG)
        elif opcode == _CLOSE and self._on_loss:
            self._on_loss(f"closed_{int.from_bytes(payload[:2])}")
