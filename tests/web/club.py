"""A site that has been lived in, and a walk through each of its pages."""

import asyncio
from random import Random

from playwright.async_api import expect

from tests.support.playing import finish, move, play_out, seat_two

PASSWORD = "a long password"
MEMBERS = ("Ayşe", "Bruno", "Chidi", "Dana", "Emre", "Wilhelmina Wolkenkratzer")
# Against the first, the second takes four fields and an award, and the third takes one.
ARMIES = ([20, 20, 20, 20, 20], [25, 25, 25, 25, 0], [100, 0, 0, 0, 0])


async def member(connect, name):
    client = await connect(name)
    await client.request("register", username=name, password=PASSWORD)
    return client


async def battle(one, other, army=ARMIES[1]):
    """A whole game of Blotto, which `one` wins by default. Returns the table's id."""
    table = await one.create("blotto", 2)
    await other.act(await other.join(table.id), "allocate", ARMIES[0])
    await one.next_prompt(table)
    await one.act(table, "allocate", army)
    await one.unwatch(table)
    return table.id


class Club:
    """`me` has a history, games that wait on both sides, and other people's tables to look at."""

    @classmethod
    async def found(cls, connect):
        club = cls()
        club.members = await asyncio.gather(*(member(connect, name) for name in MEMBERS))
        club.me, bruno, chidi, dana, emre, _ = club.members
        for number, rival in enumerate(club.members[1:] * 2):
            await battle(club.me, rival, ARMIES[(1, 1, 2, 1, 0)[number % 5]])
        pairs = await seat_two(club.me, bruno, "pisti")
        await finish(*pairs)
        club.finished = pairs[0][1].id
        practice = await club.me.create("words", 2, bots=1, options={"rows": 3, "cols": 3})
        await play_out(club.me, practice, Random(0))
        await club.me.request("seen")

        missed = await club.me.challenge("blotto", emre.player["id"])
        await club.me.act(missed, "allocate", ARMIES[1])
        await club.me.unwatch(missed)
        await emre.act(await emre.watch(missed.id), "allocate", ARMIES[0])
        club.dared = (await bruno.challenge("blotto", club.me.player["id"])).id
        club.invited = (await club.members[-1].challenge("gin", club.me.player["id"])).id
        await club.me.request("challenge", game="pisti", opponent=dana.player["id"])
        club.open = (await chidi.create("bidwhist", 4, bots=1, public=True)).id
        [(first, live), _] = await seat_two(dana, emre, "gin", public=True)
        await move(first, live)
        club.live = live.id
        return club

    async def tour(self, visitor):
        """Yields a name for each page as it is shown: to a stranger, and then to `me`."""
        page = visitor.page

        async def visit(path, showing):
            await visitor.go(path)
            await expect(visitor(showing).first).to_be_visible()

        await page.goto(visitor.url)
        await expect(visitor(".live-tables .entry").first).to_be_visible()
        yield "home of a stranger"
        await visit(f"t/{self.open}", ".seat-list")
        yield "someone's open table"
        await visit("account", ".entrance")
        await page.get_by_role("radio", name="New account").check()
        yield "registration"

        await visitor.sign_in(MEMBERS[0], PASSWORD)
        await visit("", ".new-results")
        yield "home"
        await visitor("[name=game][value=blotto]").check()
        await visitor.button("Challenge").click()
        await expect(visitor(".found button").first).to_be_visible()
        yield "choosing an opponent"
        await page.keyboard.press("Escape")
        await visitor("[name=game][value=bidwhist]").check()
        await visitor.button("Invite friends").click()
        yield "hosting"
        await visitor(".way").first.click()
        await visitor.button("Add a bot").first.click()
        await self.members[-1].join(visitor.table)
        await self.members[-1].request("chat", table=visitor.table, text="Shall we be partners?")
        await expect(visitor(".chat li")).to_have_count(1)
        yield "host's table"
        await visit(f"t/{self.invited}", ".seat-list")
        yield "challenge with cards"
        await visit(f"t/{self.dared}", ".split")
        yield "challenge under way"
        await visit(f"t/{self.live}", ".felt")
        yield "watching"
        await visit(f"t/{self.finished}", "dialog.result")
        yield "result"
        await visit(f"r/{self.finished}?move=11", ".transport")
        yield "replay"
        await visit(f"p/{self.me.player['id']}", ".chart")
        yield "profile"
        await visit("top", ".board")
        yield "leaderboards"
        await visit("top/blotto", "td.of-played")
        yield "one leaderboard"
        await visit("account", "[name=new_password]")
        yield "account"
