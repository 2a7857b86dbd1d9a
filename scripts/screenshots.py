"""Regenerate the pictures in docs/images/, and the app's icons, from the real site.

Run it from a checkout with the development dependencies: python scripts/screenshots.py
"""

import asyncio
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from parlour.client import Client  # noqa: E402
from tests.support.processes import serve  # noqa: E402
from tests.web.visitor import Visitor, chromium  # noqa: E402

IMAGES = ROOT / "docs" / "images"
ART = ROOT / "web" / "art"


async def draw_icons(browser):
    for size in (192, 512):
        page = await browser.new_page(viewport={"width": size, "height": size})
        await page.goto((ART / "icon.svg").as_uri())
        await page.screenshot(path=ART / f"icon-{size}.png", omit_background=True)
        await page.close()


async def save(visitor, name):
    await visitor.page.mouse.move(0, 0)
    await visitor.settle()
    await visitor.page.screenshot(path=IMAGES / f"{name}.png")
    await visitor.page.context.close()
    print(IMAGES / f"{name}.png")


async def sit_with_bots(site, visitor, game, seats, **options):
    async with Client(site.url, name="Ayşe") as host:
        table = await host.create(
            game, seats, bots=seats - 1, level="strong", clock="fast", options=options
        )
    await visitor.sit_as(host, table.id)


async def play_into_a_trick(visitor):
    """Stop at a turn with two cards already played. Returns False if the game ends first."""
    played = visitor(".trick .heap:not(.leaving) .card")
    while (kind := await visitor.what_next()) != "over":
        if kind == "card" and await played.count() >= 2 and len(await visitor.hand()) < 12:
            return True
        if kind == "panel" and await visitor.button("Pass").count():
            await visitor.button("Pass").click()
        else:
            await visitor.step()
    return False


async def main(site):
    async with chromium() as browser:
        await draw_icons(browser)

        visitor = await Visitor.arrive(browser, site.port)
        await visitor.open_lobby("Ayşe")
        await save(visitor, "lobby")

        while True:
            visitor = await Visitor.arrive(browser, site.port)
            await sit_with_bots(site, visitor, "bidwhist", 4, target=0)
            if await play_into_a_trick(visitor):
                break
        await save(visitor, "table-desktop")

        visitor = await Visitor.arrive(browser, site.port, "phone")
        await sit_with_bots(site, visitor, "gin", 2)
        while await visitor.what_next() != "bar" or await visitor(".run-labels > *").count() < 2:
            await visitor.step()
        await save(visitor, "table-phone")

        visitor = await Visitor.arrive(browser, site.port, "phone", color_scheme="dark")
        await sit_with_bots(site, visitor, "words", 2)
        for _ in range(7):
            await visitor.step()
        await visitor.what_next()
        await save(visitor, "grid-phone")


if __name__ == "__main__":
    quick = {"PARLOUR_BOT_DELAY": 0, "PARLOUR_RATE_LIMIT": 0}
    with tempfile.TemporaryDirectory() as folder, serve(folder, **quick) as site:
        asyncio.run(main(site))
