"""A site on the local network: its addresses, their QR code, and mDNS in both directions."""

import asyncio
import contextlib
import importlib
import ipaddress
import logging
import os
import secrets
import sys
from pathlib import Path

import ifaddr
import typer

from ..shared.settings import StartupError, listed

SERVICE = "_parlour._tcp.local."

_ROUTES = Path("/proc/net/route")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr")
_GOODBYE_SECONDS = 0.5
_QUIET_ZONE = 2

log = logging.getLogger(__name__)


def lan_addresses(port: int) -> list[str]:
    """Where others on the network can open the site, the likeliest first. May be empty."""
    return [f"http://{ip}:{port}" for ip in _lan_ips()]


def _lan_ips() -> list[str]:
    routed = _default_adapter()
    found = [
        (adapter.name, each.ip)
        for adapter in ifaddr.get_adapters()
        if adapter.name == routed or not adapter.name.startswith(_VIRTUAL_ADAPTERS)
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    # Homes are mostly on 192.168, while VPNs favour the other private ranges.
    found.sort(key=lambda pair: (pair[0] != routed, not pair[1].startswith("192.168.")))
    return [ip for _, ip in found]


def _default_adapter() -> str | None:
    """The adapter of the cheapest default route, on a system that lists its routes in a file."""
    try:
        routes = [line.split() for line in _ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return None
    defaults = [
        (int(metric), adapter)
        for adapter, destination, _, _, _, _, metric, mask, *_ in routes
        if destination == mask == "00000000"
    ]
    return min(defaults)[1] if defaults else None


def about_the_network(port: int) -> str:
    addresses = lan_addresses(port)
    if not addresses:
        return "This machine seems to be on no network, so no phone can reach it yet."
    invitation = f"Phones on this network can open {' or '.join(addresses)}"
    with contextlib.suppress(UnicodeEncodeError):
        picture = qr_code(addresses[0])
        picture.encode(sys.stdout.encoding)
        invitation += f"\n{picture}"
    return invitation


def qr_code(address: str) -> str:
    """Two rows to a line, in fixed colours so that it scans on light and dark terminals."""
    import segno

    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=_QUIET_ZONE)]
    rows.append([0] * len(rows))
    lines = (
        "".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
    return "\n".join(typer.style(line, fg=231, bg=16) for line in lines)


def mdns_interfaces() -> list[str]:
    """The addresses of the adapters that PARLOUR_MDNS allows: by default, every one."""
    wanted = listed(os.environ.get("PARLOUR_MDNS", "").lower())
    if not wanted:
        adapters = ifaddr.get_adapters()
        return [each.ip for adapter in adapters for each in adapter.ips if isinstance(each.ip, str)]
    try:
        return [] if wanted == ["off"] else [str(ipaddress.IPv4Address(each)) for each in wanted]
    except ValueError:
        raise StartupError("PARLOUR_MDNS must be off, or IPv4 addresses of this machine.") from None


async def announce(port: int, stop: asyncio.Event) -> None:
    """Answer mDNS queries until the site stops. The site does as well without, so never fails."""
    try:
        if interfaces := mdns_interfaces():
            # The import is slow enough for players to feel.
            await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")
            await _answer_queries(interfaces, port, stop)
    except Exception as error:
        log.warning("The site is not announced on the network: %s", error)


async def _answer_queries(interfaces: list[str], port: int, stop: asyncio.Event) -> None:
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

    _quieten_zeroconf()
    # Being unique, the name needs no slow probe for a rival.
    name = f"parlour-{secrets.token_hex(4)}"
    service = AsyncServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port=port,
        server=f"{name}.local.",
        properties={"path": "/"},
        parsed_addresses=[ip for ip in _lan_ips() if ip in interfaces] or interfaces,
    )
    mdns = AsyncZeroconf(interfaces=interfaces)
    try:
        await mdns.async_register_service(service, cooperating_responders=True)
        await stop.wait()
    finally:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(mdns.async_close(), _GOODBYE_SECONDS)


async def announced_sites(seconds: float) -> list[list[str]]:
    """Listen that long. Each site that answers comes as the list of its addresses."""
    interfaces = mdns_interfaces()
    if not interfaces:
        return []
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    _quieten_zeroconf()
    names: set[str] = set()
    try:
        mdns = AsyncZeroconf(interfaces=interfaces)
    except (OSError, RuntimeError) as error:
        raise StartupError(f"Cannot search the network: {error}") from None
    async with mdns:
        async with AsyncServiceBrowser(mdns.zeroconf, SERVICE, [lambda name, **_: names.add(name)]):
            await asyncio.sleep(seconds)
        services = [AsyncServiceInfo(SERVICE, name) for name in sorted(names)]
        await asyncio.gather(*(each.async_request(mdns.zeroconf, 1000) for each in services))
    return [
        [f"http://{ip}:{each.port}" for ip in each.parsed_addresses() if ":" not in ip]
        for each in services
    ]


def _quieten_zeroconf() -> None:
    """It logs a traceback for each adapter that is down or cannot multicast."""
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
