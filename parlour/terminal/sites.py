"""Finds sites: at an address, on this machine, or on the local network."""

import asyncio
from typing import NamedTuple

from ..client import AddressError, RequestError, read_json
from ..client.shapes import Json
from ..discovery.mdns import announced_sites
from .menu import Item, choose
from .screen import Screen, one_line

_LISTEN_SECONDS = 1.5
_RETRY_SECONDS = 0.5
_PROBE_SECONDS = 3


class Site(NamedTuple):
    url: str
    #: The answer from `/api/site`.
    about: Json

    @property
    def name(self) -> str:
        return one_line(str(self.about.get("name") or "Parlour"))

    @property
    def admits_guests(self) -> bool:
        return bool(self.about.get("admit", "everyone") == "everyone")


async def site_at(url: str) -> Site | None:
    """The site at a URL, or None if it does not answer. Raises `AddressError` for a wrong URL."""
    try:
        return Site(url, await read_json(url, "/api/site", seconds=_PROBE_SECONDS))
    except RequestError as error:
        if error.code == "not_found":
            raise AddressError(f"{url} is not a Parlour site.") from None
        return None
    except ConnectionError:
        return None


async def sites_on_the_network(seconds: float) -> list[Site]:
    found = await asyncio.gather(*map(_first_to_answer, await announced_sites(seconds)))
    return sorted({site.url: site for site in found if site}.values(), key=lambda site: site.url)


async def _first_to_answer(urls: list[str]) -> Site | None:
    probes = [asyncio.create_task(_site_if_any(url)) for url in urls]
    try:
        for answer in asyncio.as_completed(probes):
            if site := await answer:
                return site
        return None
    finally:
        for probe in probes:
            probe.cancel()


async def _site_if_any(url: str) -> Site | None:
    try:
        return await site_at(url)
    except AddressError:
        return None


async def wait_for_site(screen: Screen, url: str) -> Site:
    async def keep_trying() -> Site:
        if (site := await site_at(url)) is None:
            screen.note(f"{url} does not answer yet. Still trying; Ctrl-C stops.")
        while site is None:
            await asyncio.sleep(_RETRY_SECONDS)
            site = await site_at(url)
        return site

    return await screen.wait(keep_trying())


async def look_for_site(screen: Screen, port: int) -> Site:
    """Search this machine and then the network until a site answers. Asks if there are several."""

    async def look() -> list[Site]:
        if site := await _site_if_any(f"http://127.0.0.1:{port}"):
            return [site]
        return await sites_on_the_network(_LISTEN_SECONDS)

    async def keep_looking() -> list[Site]:
        if not (sites := await look()):
            screen.note(
                "No site on this machine or its network yet. Start one with parlour serve, "
                "or give an address. Still looking; Ctrl-C stops."
            )
        while not sites:
            await asyncio.sleep(_RETRY_SECONDS)
            sites = await look()
        return sites

    sites = await screen.wait(keep_looking(), lambda: "Looking for a site… ")
    if len(sites) == 1:
        return sites[0]
    items = [Item(site, site.name, site.url, [site.url]) for site in sites]
    return await choose(screen, "Sites on this network", items)
