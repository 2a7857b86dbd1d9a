"""Every game's worst positions, as a browser really draws them on each screen."""

import time
from random import Random

import pytest
from playwright.async_api import expect

from parlour import Game, PickCards, Zone
from parlour.shared.rules.bots import random_bot
from parlour.testing import LocalTable
from parlour.worker.games.ohhell import OhHell
from tests.web.browser_user import SIZES
from tests.web.layout_rules import layout_faults
from tests.web.local_site import LocalSite
from tests.web.worst_positions import GAMES, worst_positions

pytestmark = pytest.mark.asyncio(loop_scope="session")

HAND = ["2C", "9C", "JD", "4S", "KS", "JH"]
AUDITS = list(zip(SIZES, ("dark", "light", "dark", "light"), strict=True))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
async def test_the_worst_positions_of_a_game_obey_the_layouts_rules(table_page, game):
    user, positions = await table_page("small"), worst_positions(game)
    # An audit is slow, so each game has one here. The games take turns at the sizes and themes.
    audited, theme = AUDITS[GAMES.index(game) % len(AUDITS)]
    await user.page.emulate_media(color_scheme=theme)
    faults, sizes = [], list(SIZES)
    for position in positions:
        await user.resize(sizes[0])
        await LocalSite(position.table, position.seat).staged(**position.view_extras).open(user)
        for size in sizes:
            await user.resize(size)
            found = await layout_faults(user)
            if size == audited and position is positions[0]:
                found += await user.violations()
            faults += [(position.name, size, fault) for fault in found]
        sizes.reverse()
    assert faults == []


async def test_seven_seats_stay_put_through_the_bids_and_the_first_trick(table_page):
    user, table, random = await table_page("small"), LocalTable(OhHell(), 7, seed=1), Random(1)
    site = await LocalSite(table).open(user)
    corners = "all => all.map((it) => it.getBoundingClientRect()).map(({ x, y }) => [x, y]).join()"
    places = set()
    for _ in range(15):
        await user.settle()
        places.add(await user(".nameplate").evaluate_all(corners))
        [seat] = table.waiting
        table.act(seat, *random_bot(table.sight(seat, random)))
        site.push()
    await expect(user("button.last-show")).to_be_visible()
    assert len(places) == 1


class Plain(Game):
    id = "plain"
    name = "Plain"
    seats = (3,)
    deck = "52"
    zones = (
        Zone("deck"),
        Zone("pile", visible="all", layout="fan"),
        Zone("hand", per_seat=True, visible="owner", layout="fan"),
    )

    def start(self, table):
        table.move("deck", "hand:0", HAND)
        table.move("deck", "hand:1", ["AS", "3C", "KH", "2S"])
        table.reveal("hand:1")
        table.prompt(1, "Play", PickCards("play", "hand:1"))

    def on_play(self, table, seat, cards):
        table.finish([0, 0, 0])


@pytest.fixture
def staged(open_browser):
    """Show a plain table on a phone. Return the user, and a function that changes the position."""

    async def stage():
        user = await open_browser("phone", fresh=True)
        site = await LocalSite(LocalTable(Plain())).staged().open(user)

        async def change(hand=HAND, events=(), seats=None, **view):
            zones = site.table.view(0)["zones"] | {"hand:0": {"count": len(hand), "cards": hand}}
            site.view_extras |= {"zones": zones, **view}
            for seat, fields in (seats or {}).items():
                site.room["seats"][seat].update(fields)
            site.push(*events, {"effect": "say", "text": "Changed"}, seq=2)
            await expect(user(".log")).to_contain_text("Changed")

        return user, change

    return stage


async def move_first_card_to_the_end(user):
    await user(".hand .card").first.focus()
    await user.page.keyboard.press("Shift+End")
    return await user.hand()


async def test_an_own_order_survives_the_sort_button_and_a_new_card_is_marked(staged):
    ada, change = await staged()
    own = await move_first_card_to_the_end(ada)
    assert own == [*HAND[1:], HAND[0]]
    await ada(".sort").click()
    assert await ada.hand() == HAND

    await change([*HAND, "3C"])
    await expect(ada(".hand .fresh")).to_have_attribute("data-card", "3C")
    for _ in ("rank", "mine"):
        await ada(".sort").click()
    assert await ada.hand() == [*own, "3C"]


@pytest.mark.parametrize(
    ("hand", "events", "view"),
    [
        (HAND, [{"effect": "move", "from": "deck", "to": "hand:0", "count": 6, "cards": HAND}], {}),
        (HAND, [], {"last_hand": {"effect": "end_hand", "number": 1, "scores": []}}),
        (["2C", "5C", "6D", "7D", "KS", "8H"], [], {}),
    ],
    ids=["the same cards are dealt", "the game ends the hand", "the deal was not seen"],
)
async def test_an_own_order_ends_with_the_deal(staged, hand, events, view):
    ada, change = await staged()
    await move_first_card_to_the_end(ada)
    await change(hand, events, **view)
    assert await ada.hand() == hand
    await expect(ada(".hand .fresh")).to_have_count(0)


async def test_own_and_exposed_hands_follow_the_games_current_order(staged):
    ada, change = await staged()

    async def exposed():
        cards = ada("[data-zone='hand:1'] .card")
        return await cards.evaluate_all("all => all.map((it) => it.dataset.card)")

    assert await exposed() == ["3C", "AS", "2S", "KH"]
    await change(order=[["2S", "4S", "KS", "AS"], ["KH", "JD", "JH"]])
    assert await ada.hand() == ["4S", "KS", "JD", "JH", "2C", "9C"]
    assert await exposed() == ["2S", "AS", "KH", "3C"]


async def test_a_seat_tells_of_a_guest_an_absence_and_a_retirement(staged):
    ada, change = await staged()
    await expect(ada("[data-seat='2'] .nameplate")).to_contain_text("Guest")
    await expect(ada("[data-seat='1'] .nameplate")).not_to_contain_text("Guest")

    away = {"connected": False, "absence": {"ends": (time.time() + 599) * 1000, "then": "bot"}}
    await change(seats={1: away}, retired={"2": "resigned"})
    await expect(ada("[data-seat='1'] .absence")).to_contain_text("Bot in 9:")
    await expect(ada("[data-seat='2'] .nameplate")).to_contain_text("Resigned")
    assert await layout_faults(ada) == []
