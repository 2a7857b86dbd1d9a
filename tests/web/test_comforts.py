"""What the table does for a game that declares little more than its zones."""

import base64

import pytest
from playwright.async_api import expect

from parlour import Button, Face, Game, HandScore, PickCards, PickZone, ScoreLine, Zone
from parlour.testing import LocalTable
from tests.web.local_site import LocalSite

pytestmark = pytest.mark.asyncio(loop_scope="session")

PICTURE = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">
<rect width="100" height="140" fill="teal"/></svg>"""
PICTURE_URI = f"data:image/svg+xml;base64,{base64.b64encode(PICTURE).decode()}"
LONG_LINE = (
    "Ben takes the seven of coins and the knave of cups, which sweeps the whole table clean."
)

# Loads a card's picture under the page's own security policy, and returns its middle pixel.
PICTURES_COLOUR = """async (picture) => {
  await picture.decode();
  const canvas = new OffscreenCanvas(10, 10).getContext("2d");
  canvas.drawImage(picture, 0, 0, 10, 10);
  return [...canvas.getImageData(5, 5, 1, 1).data];
}"""


class Bare(Game):
    """It has no labels and no shows. Ben may act at any time."""

    id = "bare"
    name = "Bare"
    seats = (2,)
    deck = "52"
    faces = {"AS": Face("The moon", image=PICTURE_URI)}  # noqa: RUF012
    zones = (
        Zone("deck"),
        Zone("side_pile"),
        Zone("trick", visible="all", layout="trick"),
        Zone("hand", per_seat=True, visible="owner", layout="fan"),
        Zone("won", per_seat=True),
    )

    def __init__(self, *actions):
        self.actions = actions or (PickCards("play", "hand:0", to="trick"),)

    def start(self, table):
        table.move("deck", "hand:0", ["2C", "9C", "AS"])
        table.move("deck", "hand:1", ["KC", "3D"])
        table.prompt(0, "Go", *self.actions)
        self.on_talk(table, 1, None)

    def on_talk(self, table, seat, _):
        table.prompt(1, "Go", *map(Button, ("lead", "score", "talk")))

    def on_lead(self, table, seat, _):
        table.move("hand:1", "trick", ["KC"])
        self.on_talk(table, seat, None)

    def on_score(self, table, seat, _):
        lines = [ScoreLine(f"Trick {number}", 2) for number in range(9)]
        table.end_hand(HandScore([0], 18, lines, 212), HandScore([1], -5, total=90))
        self.on_talk(table, seat, None)

    def on_play(self, table, seat, cards):
        table.move("hand:0", "trick", cards)
        table.move("trick", "won:1")

    def on_draw(self, table, seat, zone):
        table.move(zone, "side_pile", count=1)


class Dealt(Bare):
    """Its score comes with a new deal: the trick is cleared, and trumps are named again."""

    def start(self, table):
        super().start(table)
        table.info("trumps", "Red")
        table.info("round", 1)

    def on_lead(self, table, seat, _):
        card = table.cards("hand:1")[0]
        table.move("hand:1", "trick", [card])
        table.say(f"Played {card}")
        self.on_talk(table, seat, None)

    def on_score(self, table, seat, _):
        table.move("trick", "won:1")
        table.info("trumps", None)
        table.info("trumps", "Black")
        super().on_score(table, seat, None)


def make(site, action, *leading_events):
    site.table.act(1, action)
    site.push(*leading_events)


async def test_a_trick_says_who_played_and_can_be_seen_again_until_it_is_taken_back(table_page):
    ada = await table_page("small")
    site = await LocalSite(LocalTable(Bare())).open(ada)
    assert await ada(".hand image").evaluate(PICTURES_COLOUR) == [0, 128, 128, 255]
    await expect(ada.button("The moon")).to_be_visible()
    make(site, "lead")
    await expect(ada(".trick [data-card=KC] .by")).to_have_text("Ben")
    await expect(ada(".ticker p").last).to_contain_text("Hand (Ben) → Trick")

    await ada("[data-card='9C']").press("Enter")
    await ada.press("button.last-show")
    await expect(ada("dialog h2")).to_have_text("Last trick, won by Ben")
    await expect(ada("dialog .show-row > bdi")).to_have_text(["Ben", "Ada"])
    await expect(ada("dialog .card").last).to_have_attribute("data-card", "9C")
    assert await ada.violations() == []
    turns = "all => all.map((it) => it.style.rotate)"
    assert await ada("[data-seat='1'] .card").evaluate_all(turns) == ["0deg", "90deg"]

    site.push(seq=1, after=1)
    await expect(ada("button.last-show")).to_have_count(0)


async def test_a_lone_pile_has_a_button_and_an_empty_target_keeps_its_place(table_page):
    ada = await table_page("small")
    game = Bare(PickZone("draw", ["deck"]), PickCards("play", "hand:0", to="side_pile"))
    site = await LocalSite(LocalTable(game)).open(ada)
    target = ada("[data-zone=side_pile].empty")
    await expect(target).to_have_attribute("aria-label", "Side pile: 0 cards")
    site.view_extras = {"prompt": None}
    site.push()
    await expect(ada(".my-turn")).to_have_count(0)
    await expect(target).to_be_visible()
    site.view_extras = {}
    site.push()
    await ada.button("Draw").tap()
    assert await site.move_number(1) == ("draw", "deck")


async def test_a_long_line_is_shown_whole(table_page):
    ada = await table_page("small")
    site = await LocalSite(LocalTable(Bare())).open(ada)
    make(site, "talk", {"effect": "say", "text": LONG_LINE})
    await expect(ada(".ticker p")).to_have_text([LONG_LINE])
    fits = "it => it.scrollHeight <= it.parentNode.clientHeight && it.scrollWidth <= it.clientWidth"
    assert await ada(".ticker p").evaluate(fits)


async def test_a_hands_score_folds_when_it_hides_a_card_and_hides_none_on_a_desktop(open_browser):
    ada = await open_browser("small", fresh=True)
    await ada.page.clock.install()
    for size, folded in (("small", 1), ("desktop", 0)):
        await ada.page.clock.resume()
        await ada.resize(size)
        site = await LocalSite(LocalTable(Bare())).open(ada)
        await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000") + 30)
        make(site, "score")
        make(site, "lead")
        await expect(ada(".trick .card")).to_have_count(1)
        await ada.page.clock.run_for(2500)
        await expect(ada(".hand-result.folded")).to_have_count(folded)
        if folded:
            await expect(ada(".unfold")).to_have_text("Ada: +18, Ben: \u22125Details")
            await ada(".unfold").press("Enter")
            await ada.page.clock.fast_forward(60_000)
        await expect(ada(".hand-result .total").first).to_be_visible()


async def test_the_ticker_keeps_up_with_cards_and_a_swept_trick_folds_no_score(open_browser):
    ada = await open_browser("small", fresh=True)
    await ada.page.clock.install()
    site = await LocalSite(LocalTable(Dealt())).open(ada)
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000") + 30)
    # This keeps the swept cards under the score, as they are for a moment when it opens.
    browser = await ada.page.context.new_cdp_session(ada.page)
    await browser.send("Animation.setPlaybackRate", {"playbackRate": 0})
    for card in site.table.view(1)["zones"]["hand:1"]["cards"]:
        make(site, "lead")
        await expect(ada(".ticker p").last).to_have_text(f"Played {card}")
    make(site, "score")
    make(site, "talk", {"effect": "say", "text": "Ben thinks."})
    await expect(ada(".log")).to_contain_text("Ben thinks.")
    await ada.page.clock.run_for(5000)
    await expect(ada(".leaving .card")).to_have_count(2)
    await expect(ada(".hand-result:not(.folded)")).to_be_visible()
    await expect(ada(".infos .info")).to_contain_text(["Black", "Round"])


async def test_a_score_that_a_quick_move_overtakes_is_shown_folded(table_page):
    ada = await table_page("small")
    site = await LocalSite(LocalTable(Bare())).open(ada)
    await ada.page.evaluate(
        """() => new MutationObserver(() => document.querySelector(".hand .playable")?.click())
          .observe(document.querySelector(".moment-box"), { childList: true })"""
    )
    make(site, "score", {"effect": "say", "text": "A sweep!", "style": "moment"})
    await expect(ada(".hand-result.folded .unfold")).to_be_visible()


async def test_only_a_forced_card_plays_itself_and_only_if_asked(open_browser):
    ada = await open_browser("small", fresh=True)
    await ada.page.clock.install()
    forced, free = (PickCards("play", "hand:0", cards) for cards in (["9C"], ["2C", "9C"]))

    async def moves_made(*actions):
        site = await LocalSite(LocalTable(Bare(*actions))).open(ada)
        await ada.page.clock.fast_forward(5000)
        await ada.settle()
        return site

    assert (await moves_made(forced)).moves == []
    await ada.button("Settings").click()
    await ada.page.get_by_label("Play my only legal card for me").check()
    await ada.page.get_by_role("radio", name="Fast").check()
    assert (await moves_made(free)).moves == []
    assert (await moves_made(forced, Button("talk"))).moves == []
    site = await moves_made(forced)
    assert await site.move_number(1) == ("play", ["9C"])
    assert site.last_act["speed"] == "fast"


async def test_a_preset_phrase_is_read_in_each_readers_language(open_browser, against_person):
    ada = await open_browser("phone", touch=True, locale="tr")
    ben, table = await against_person(ada)
    await ben.request("chat", table=table.id, text="Good luck!")
    await expect(ada(".bubble")).to_contain_text("Bol şans!")
    await ada.press(".table-bar .for-chat")
    await ada.button("Teşekkürler!").tap()
    await expect(ada(".chat li")).to_contain_text(["Bol şans!", "Teşekkürler!"])
    await expect(ada("dialog")).to_have_count(0)
    await ben.request("watch", table=table.id)
    assert [line["text"] for line in table.chat] == ["Good luck!", "Thanks!"]


class Race(Game):
    id, name, seats = "race", "Race", (2,)

    def start(self, table):
        table.info("goal", 120, label="Play to", style="track")
        table.info("score:0", 30)
        table.info("score:1", 150)
        table.prompt(0, "Go", Button("go"))

    def on_go(self, table, seat, _):
        table.info("score:0", 90)
        table.prompt(0, "Go", Button("go"))


PEGS = """() => [...document.querySelectorAll(".score-track .lane")].map((lane) => {
  const [whole, peg] = [lane, lane.firstChild].map((it) => it.getBoundingClientRect());
  return Math.round((100 * (peg.x + peg.width / 2 - whole.x)) / whole.width);
})"""


async def test_a_track_pegs_each_score_on_its_way_to_the_target(table_page):
    user, table = await table_page("small"), LocalTable(Race())
    site = await LocalSite(table).open(user)
    await expect(user.page.get_by_role("img", name="Play to 120")).to_be_visible()
    assert await user.page.evaluate(PEGS) == [25, 100]
    table.act(0, "go")
    site.push()
    await user.until(f"() => ({PEGS})()[0] === 75")
