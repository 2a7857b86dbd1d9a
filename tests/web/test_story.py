"""What a table tells: its lines, the end of a hand, absence, the result, and replays."""

import time
from random import Random

import pytest
from playwright.async_api import expect

from parlour import Button, Game, HandScore, ScoreLine, Zone, text
from parlour.testing import LocalTable
from parlour.worker.games import words
from tests.support.playing import move, play_out
from tests.web.local_site import LocalSite

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Story(Game):
    id = "story"
    name = "Story"
    seats = (2, 1, 3)
    deck = "52"
    zones = (Zone("hand", per_seat=True, visible="owner", layout="fan"),)

    def start(self, table):
        for seat in range(table.seats):
            table.move("deck", f"hand:{seat}", count=5)
            self.ask(table, seat)

    def ask(self, table, seat):
        table.prompt(seat, "Go", *map(Button, ("talk", "score", "win", "lose")))

    def on_talk(self, table, seat, _):
        for line in ("One", "Two", "Three"):
            table.say(line)
        table.say("A sweep!", style="moment")
        self.ask(table, seat)

    def on_score(self, table, seat, _):
        lines = [ScoreLine(f"Trick {number}", 2) for number in range(30)]
        table.end_hand(HandScore([0], 60, lines, 212), HandScore([1], -50, total=90), title="Made")
        self.ask(table, seat)

    def on_win(self, table, seat, _):
        table.finish([7] * table.seats, range(table.seats) if self.cooperative else [seat])

    def on_lose(self, table, seat, _):
        table.finish([7] * table.seats, [])


class Together(Story):
    cooperative = True


class Shared(Story):
    """Its row of cards is shared out, and then its last hand is scored."""

    name = "A Longer Name"
    zones = (*Story.zones, Zone("row", visible="all", layout="row"))

    def start(self, table):
        table.move("deck", "row", ["2C", "3C", "4C"])
        super().start(table)

    def on_talk(self, table, seat, _):
        table.move("row", "hand:0", ["3C"])
        table.move("row", "hand:1", ["2C", "4C"])
        table.say(text("♥ Hearts: {points}", points=-3), style="moment")
        self.ask(table, seat)

    def on_win(self, table, seat, _):
        lines = [ScoreLine("Run", 3, ["2C", "3C", "4C"]), ScoreLine("Go", 1)]
        table.end_hand(HandScore([0], 4, lines, 9), HandScore([1, 2], -5, total=-5))
        table.finish([9, -5, -5], [1, 2])


GO_BACK = """() => new Promise((done) => {
  addEventListener("popstate", () => done(), { once: true });
  history.back();
})"""
BOXES = "all => all.map((it) => it.getBoundingClientRect().toJSON())"


@pytest.fixture
def sit(open_browser):
    async def sit(game=None, seats=2, seat=0, **room):
        ada = await open_browser("small", fresh=True)
        await ada.page.clock.install()
        site = LocalSite(LocalTable(game or Story(), seats), seat)
        site.room |= room
        return ada, await site.open(ada)

    return sit


def make(site, seat, action, *leading_events):
    site.table.act(seat, action)
    site.push(*leading_events)


async def stop_time(user):
    await user.page.clock.pause_at(time.time() + 60)


async def test_lines_wait_their_turn_to_be_read_and_a_moment_is_a_banner(sit):
    ada, site = await sit()
    await stop_time(ada)
    make(site, 1, "talk")
    await expect(ada(".banner")).to_have_text("A sweep!")
    await expect(ada(".ticker")).to_contain_text("One")
    await expect(ada(".ticker")).not_to_contain_text("sweep")
    await ada.page.clock.run_for(5000)
    await expect(ada(".ticker p").last).to_have_text("A sweep!")
    await expect(ada(".banner")).to_have_count(0)


async def test_a_long_title_takes_two_lines_of_a_full_bar_rather_than_shrink(open_browser):
    ada = await open_browser("small", fresh=True)
    site = LocalSite(LocalTable(Shared(), 3))
    site.room["hints"] = True
    await site.open(ada)
    await ada.settle()
    await expect(ada(".table-bar button:visible")).to_have_count(7)
    await expect(ada("h1")).to_have_css("font-size", "14.4px")
    hidden = "it => Math.max(it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight)"
    assert await ada("h1").evaluate(hidden) <= 1


async def test_a_shared_out_pile_lingers_clear_of_the_banner_and_scores_are_told_once(sit):
    ada, site = await sit(Shared(), 3)
    await ada.settle()
    await stop_time(ada)
    # The swept cards are timed by the browser's animations, which are stopped apart from its clock.
    browser = await ada.page.context.new_cdp_session(ada.page)
    await browser.send("Animation.setPlaybackRate", {"playbackRate": 0})
    make(site, 1, "talk")
    await expect(ada(".banner")).to_contain_text("Hearts: \u22123")
    await expect(ada(".banner .ink-H")).to_be_visible()
    await expect(ada(".leaving .card")).to_have_count(3)
    [banner], cards = [await ada(it).evaluate_all(BOXES) for it in (".banner", ".leaving .card")]
    assert banner["top"] >= max(card["bottom"] for card in cards)

    make(site, 1, "win")
    await expect(ada(".hand-score").first).to_be_attached()
    await ada.page.clock.run_for(3000)
    await expect(ada("dialog h2")).to_have_text("Ben and Chidi win")
    await expect(ada(".standings strong")).to_have_text(["\u22125", "\u22125", "9"])
    await expect(ada("dialog .hand-score table")).to_have_count(0)
    await expect(ada("dialog .reasons > p")).to_have_text(["Ada+4"])
    first, second, _ = await ada("dialog .reasons .card").evaluate_all(BOXES)
    assert first["right"] <= second["left"]


async def test_a_hands_score_keeps_totals_and_controls_in_sight_until_play_goes_on(sit):
    ada, site = await sit()
    make(site, 1, "score")
    result = ada(".hand-result")
    await expect(result.locator("tbody tr")).to_have_text(["Ada+60212", "Ben\u22125090"])
    await expect(result).to_contain_text("Trick 29+2")
    for part in (".hand-result .total", "[data-action=talk]", ".hand .card"):
        await ada.point_on(part)
    assert await ada.violations() == []
    await ada.page.clock.fast_forward(60_000)
    await expect(result).to_be_visible()

    make(site, 1, "talk")
    await expect(ada(".log")).to_contain_text("Three")
    await ada.page.clock.fast_forward(13_000)
    await expect(result).to_be_hidden()
    await ada.button("Notes and moves").click()
    await expect(ada("dialog .hand-score")).to_contain_text("212")


async def test_a_hands_score_does_not_stay_over_a_spectator(sit):
    ada, site = await sit(seat=None)
    make(site, 1, "score")
    await expect(ada(".hand-result")).to_be_visible()
    await ada.page.clock.fast_forward(13_000)
    await expect(ada(".hand-result")).to_be_hidden()


async def test_absence_is_counted_down_and_a_bot_that_holds_the_seat_is_told_of_once(sit):
    ada, site = await sit(seats=3)
    ben = site.room["seats"][1]
    ben |= {"connected": False, "absence": {"ends": time.time() * 1000 + 59_000, "then": "bot"}}
    site.push()
    await expect(ada(".notice")).to_contain_text("Ben is offline. A bot takes over in 0:")
    ben |= {"held": True, "absence": None}
    for _ in range(2):
        make(site, 1, "talk", {"effect": "stand_in", "seat": 1, "why": "away"})
    await expect(ada(".log .moment")).to_have_count(2)
    await expect(ada(".log .absence")).to_have_text(["Ben is away, so a bot is playing for them."])
    await expect(ada(".notice")).to_be_empty()


async def test_a_last_move_by_a_bot_is_told(sit):
    ada, site = await sit()
    make(site, 0, "win", {"effect": "stand_in", "seat": 0, "why": "timeout"})
    await expect(ada("#toast")).to_have_text("Your time ran out, so a bot moved for you.")
    await expect(ada("dialog.result")).to_contain_text("Ada ran out of time, so a bot moved.")


@pytest.mark.parametrize(
    ("game", "seats", "action", "room", "title"),
    [
        (Together, 2, "win", {}, "Won together!"),
        (Together, 2, "lose", {}, "Lost together"),
        (Story, 1, "win", {}, "You win!"),
        (Story, 1, "lose", {}, "Not this time"),
        (Story, 2, "win", {"aborted": True}, "Game aborted"),
    ],
)
async def test_a_shared_or_aborted_result_names_no_rival(sit, game, seats, action, room, title):
    ada, site = await sit(game(), seats, **room)
    make(site, 0, action)
    await expect(ada("dialog h2")).to_have_text(title)
    await expect(ada(".standings li")).to_have_count(0 if room else 1)


async def test_a_paused_table_says_why_and_that_leaving_is_free(sit):
    ada, _ = await sit(paused="rules_fault")
    await expect(ada(".notice")).to_contain_text("have a fault")
    await ada.button("Leave the table").click()
    await expect(ada("dialog")).to_contain_text("costs you nothing and is not rated")


async def test_who_resigned_is_named(open_browser, against_person):
    ada = await open_browser()
    ben, table = await against_person(ada)
    await ben.request("leave", table=table.id)
    await expect(ada("dialog.result")).to_contain_text("Ben resigned.")


async def test_leaving_the_page_of_a_timed_game_asks_first(open_browser, against_person):
    ada = await open_browser()
    _, table = await against_person(ada, clock="fast")
    unload = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert not await ada.page.evaluate(unload)
    await ada.button("Lobby").click()
    await ada.button("Leave the page").click()
    await expect(ada(".games")).to_be_visible()
    assert await ada.page.evaluate(unload)

    await ada.go(f"t/{table.id}")
    await ada.what_next()
    for answer in ("Keep playing", "Leave the page"):
        assert ada.table == table.id
        # A second press of Back asks again, in place of the first question.
        for _ in range(2):
            await ada.page.evaluate(GO_BACK)
        await expect(ada("dialog")).to_have_count(1)
        await ada.button(answer).click()
    await expect(ada(".games")).to_be_visible()


async def test_a_word_game_ends_with_its_words_and_each_award_once(open_browser):
    table = LocalTable(words.GAME, options={"rows": 3, "cols": 6})
    for row, word in enumerate(("planet", "garden", "bright")):
        for col, letter in enumerate(word):
            table.act(table.waiting[0], "place", {"row": row, "col": col, "letter": letter})
    # The released rules gave the award for every long word, and stored games still have them all.
    events = table.events(0)
    table.events = lambda seat: [event for event in events if event["effect"] == "award"] + events
    ada = await open_browser(fresh=True)
    await LocalSite(table).open(ada)
    await expect(ada("dialog .awards li")).to_have_count(1)
    await expect(ada("dialog table")).to_contain_text("GARDEN")


def is_showdown(event):
    return event["effect"] == "end_hand" and any(side["points"] for side in event["scores"])


async def test_a_replay_shows_a_knock_when_stepped_or_jumped_to(open_browser, connect):
    client, ada = await connect("Ada"), await open_browser("phone")
    table = await client.create("gin", 2, bots=1)
    while await client.next_prompt(table):
        if any(is_showdown(event) for event in table.events):
            await client.request("leave", table=table.id)
            break
        await move(client, table)
    await ada.open_lobby_as(client)
    knock = await ada.page.evaluate(
        """async (id) => {
          const { frames } = await (await import("./net/api.js")).loadReplay(id, "all");
          const showdown = (event) => event.scores?.some((side) => side.points);
          return frames.findIndex(({ events }) => events.some(showdown));
        }""",
        table.id,
    )
    await ada.go(f"r/{table.id}?move={knock}")
    shown = ada(".hand-result .card-row").first
    await expect(shown).to_be_visible()
    await ada.button("Previous move").click()
    await expect(shown).to_be_hidden()
    await ada.button("Next move").click()
    await expect(shown).to_be_visible()


async def test_a_jump_in_a_word_replay_marks_one_cell_and_a_failed_view_is_not_claimed(
    open_browser, connect
):
    client, ada = await connect("Ada"), await open_browser(fresh=True)
    table = await client.create("words", 2, bots=1, options={"rows": 3, "cols": 3})
    await play_out(client, table, Random(0))
    await ada.open_lobby_as(client)
    await ada.go(f"r/{table.id}")
    await ada.page.get_by_label("Move", exact=True).fill("6")
    await expect(ada(".cell.taken")).to_have_count(6)
    await expect(ada(".cell.latest")).to_have_count(1)

    await ada.page.route("**/replay?*", lambda route: route.fulfill(body="lost"))
    await ada.page.get_by_label("Whose view").select_option("Ada")
    await expect(ada("#toast")).to_contain_text("unavailable")
    await expect(ada.page.get_by_label("Whose view")).to_have_value("all")
