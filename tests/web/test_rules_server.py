"""A game whose rules run in Node."""

import pytest
from playwright.async_api import expect

from tests.web.wiretap import Wiretap

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_crazy_eights_pauses_with_its_server_and_is_played_to_the_end(arrive, rules_server):
    ada = await arrive("phone", fresh=True)
    tap = await Wiretap.on(ada)
    await ada.open_lobby("Ada", "crazy_eights_node")
    await ada.button("Play a bot").click()
    await ada.what_next()

    rules_server.kill()
    try:
        await ada.step()
        await expect(ada(".notice")).to_contain_text("Paused")
        await tap.until(lambda: tap.requests("act"))
        for _ in range(5):
            tap.refuse(tap.requests("act")[-1], "unavailable", "rules_paused")
        assert await ada.overflowing() == await ada.violations() == []
        await expect(ada("#link-state")).to_be_empty()
    finally:
        rules_server.start()

    assert "card" in await ada.play_out()
    await expect(ada(".standings li")).to_have_count(2)
    await expect(ada(".notice")).to_be_empty()
    assert len(tap.sockets) == 1
