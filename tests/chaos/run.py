"""Plays many games while processes and connections fail, and records what every client saw.

python -m tests.chaos.run --games 500 --seed 1
"""

import argparse
import asyncio
import contextlib
import signal
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from random import Random

import msgspec
import orjson

from parlour.client import Client, RequestError
from parlour.shared.archive.archive import Archive
from parlour.shared.archive.reader import TableReader
from parlour.shared.model.table_encoding import decode_table
from parlour.shared.protocol import wire
from parlour.shared.storage import keys
from parlour.shared.storage.table_logs import log_from
from parlour.shared.storage.urls import store_at
from parlour.worker.games import BUILT_IN
from tests.chaos.checker import Recording, find_faults, find_miscounts
from tests.chaos.play_now import play_with_visitors
from tests.chaos.sabotage import Sabotage
from tests.support.archives import backlog, rows_in
from tests.support.playing import any_move, short_options
from tests.support.postgres import PostgresServer
from tests.support.process_site import ProcessSite
from tests.support.processes import PARLOUR, ROOT
from tests.support.site import eventually

TABLES = [
    *((game.id, min(game.seats), short_options(game)) for game in BUILT_IN),
    *((it.id, min(4, max(it.seats)), short_options(it)) for it in BUILT_IN),
    # An operator's game, whose process dies now and then in the middle of a move.
    ("flaky", 2, {}),
]
# A queue has no options, so only games that are short without any are matched there.
QUICK_BY_DEFAULT = {
    game.id
    for game in BUILT_IN
    if all(
        option.default == short_options(game).get(option.name, option.default)
        for option in game.options
    )
}
# One game in this many is by Play now.
PLAY_NOW_EVERY = 5
RACES = ("stale_prompt", "not_your_turn", "illegal_move")
# The same worker, but neither its reads nor its commits check the lease or the fence.
UNFENCED = (
    sys.executable,
    "-c",
    "from parlour.cli import main; from parlour.worker.runtime import partition, scripts as s;"
    "partition.Partition.is_stale = lambda *_: False;"
    "s.COMMIT = s.Script(s.COMMIT.body.replace('return false', '')); main()",
)
# suspend: SIGSTOP for longer than a lease. expire: end its leases early. cut: close its connections
# to Redis. mute: drop Redis's replies to it. stop: SIGTERM. kill and restart: SIGKILL.
# fill and lock: Redis refuses to write, being out of memory or having no replica.
DISRUPTIONS = [
    "expire worker",
    "suspend worker",
    "kill worker",
    "kill gateway",
    "restart redis",
    "kill database",
    "cut worker",
    "cut gateway",
    "stop worker",
    "stop gateway",
    "suspend gateway",
    "mute worker",
    "mute gateway",
    "fill redis",
    "lock redis",
    "damage records",
    "break rules",
]


@dataclass
class Report:
    games: int = 0
    play_now_games: int = 0
    # How often, during a game, a person took a bot's seat, and a bot took a person's.
    seats_taken: int = 0
    seats_given_back: int = 0
    moves: int = 0
    longest_pause: float = 0
    disruptions: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)


async def prompt_changes(client, table, prompt):
    """A refusal can overtake the update that explains it, if that update was lost on the way."""
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(client.until(lambda: table.prompt != prompt), 30)
    return table.prompt != prompt


class Chaos:
    def __init__(self, site, database, seed, think):
        self.site, self.database, self.seed, self.think = site, database, seed, think
        self.report = Report()
        self.recordings = []
        self.sabotage = Sabotage(site)

    async def disrupt_until(self, done):
        """Cause disruptions until `done` is set. Each round has every kind, in a seeded order."""
        random = Random(self.seed)
        while True:
            for disruption in [
                DISRUPTIONS[0],
                *random.sample(DISRUPTIONS[1:], len(DISRUPTIONS) - 1),
            ]:
                await asyncio.sleep(random.uniform(0.3, 1))
                self.check_running()
                if done.is_set():
                    return
                await self.disrupt(disruption, random)
                self.report.disruptions[disruption] += 1

    def check_running(self):
        for process in (*self.site.gateways, *self.site.workers):
            assert process.running, f"{process.command} ended by itself:\n{process.output}"

    async def disrupt(self, disruption, random):
        verb, kind = disruption.split()
        site = self.site
        if verb in ("damage", "break"):
            harm = self.sabotage.damage_records if verb == "damage" else self.sabotage.break_rules
            self.report.faults += await harm(random)
            return
        kinds = {"worker": site.workers, "gateway": site.gateways, "redis": [site.redis]}
        kinds["database"] = [self.database]
        target = random.choice(kinds[kind])
        if verb == "suspend":
            target.send(signal.SIGSTOP)
            await asyncio.sleep(random.uniform(3.6, 4.2))
            target.send(signal.SIGCONT)
        elif verb == "expire":
            await self.expire_leases(target)
        elif verb in ("fill", "lock"):
            setting = "maxmemory" if verb == "fill" else "min-replicas-to-write"
            target.client.config_set(setting, 1)
            await asyncio.sleep(random.uniform(0.5, 3.5))
            target.client.config_set(setting, 0)
        elif verb in ("cut", "mute"):
            target.proxy.drops_replies = verb == "mute"
            if verb == "cut":
                target.proxy.cut()
            await asyncio.sleep(random.uniform(0.2, 3.5))
            target.proxy.restore()
        else:
            await asyncio.to_thread(target.stop if verb == "stop" else target.kill)
            await asyncio.sleep(random.uniform(0, 1))
            await site.restart(target)

    async def expire_leases(self, worker):
        """End a worker's leases early, as a jump of Redis's clock would.

        After a long suspension its own calls time out and it lets go. After this short one it
        notices nothing, and only the fence stops it.
        """
        redis, holders = self.site.redis.client, self.site.holders()
        worker.send(signal.SIGSTOP)
        for name, holder in holders.items():
            if f"Worker {holder} " in worker.output:
                redis.delete(keys.in_partition(name, "lease"))
                redis.zrem(keys.WORKERS, holder)
        await asyncio.sleep(1)
        worker.send(signal.SIGCONT)

    async def connect(self, stack, random):
        recording = Recording()
        urls = random.sample(self.site.urls, len(self.site.urls))
        client = Client(urls, f"Player {len(self.recordings)}", on_message=recording.frames.append)
        self.recordings.append(recording)
        recording.client = await stack.enter_async_context(client)
        return recording

    def players(self):
        """The stored record of each client's player."""
        ids = [each.client.player["id"] if each.client else "" for each in self.recordings]
        return [
            orjson.loads(it or "{}") for it in self.site.redis.client.mget(map(keys.player, ids))
        ]

    async def play_game(self, number, game, seats, options):
        random = Random(f"{self.seed}:{number}")
        bots = int(seats > 2 and random.random() < 0.3)
        async with contextlib.AsyncExitStack() as stack:
            people = [await self.connect(stack, random) for _ in range(seats - bots)]
            if seats == 2 and game in QUICK_BY_DEFAULT and random.random() < 0.5:
                found = (each.client.find_match(game, seats) for each in people)
                tables = await asyncio.gather(*found)
            else:
                fields = {"options": options, "bots": bots, "clock": "fast"}
                tables = [await people[0].client.create(game, seats, **fields)]
                tables += [await each.client.join(tables[0].id) for each in people[1:]]
            if random.random() < 0.3:
                people.append(await self.connect(stack, random))
                tables.append(await people[-1].client.watch(tables[0].id))
            await asyncio.gather(
                *(
                    self.play_seat(recording, table, Random(random.random()))
                    for recording, table in zip(people, tables, strict=True)
                )
            )
        self.report.games += 1

    async def play_seat(self, recording, table, random, most_moves=None):
        """Returns at the game's end, or at this player's turn once they have made `most_moves`."""
        recording.table = table.id
        while prompt := await recording.client.next_prompt(table):
            if len(recording.moves) == most_moves:
                return
            action, value = any_move(table, random)
            await asyncio.sleep(random.uniform(0, 2 * self.think))
            began = time.monotonic()
            move = {"prompt": prompt["id"], "action": action, "value": value}
            try:
                await recording.client.request("act", table=table.id, **move)
            except RequestError as error:
                if error.code in RACES and await prompt_changes(recording.client, table, prompt):
                    # Another seat's move got there first, and changed what this one is asked.
                    continue
                self.report.faults.append(f"{table.id}: an offered move was refused: {error}")
                return
            recording.moves.append((prompt["id"], action, value))
            self.report.moves += 1
            self.report.longest_pause = max(self.report.longest_pause, time.monotonic() - began)

    async def play_disrupted(self, *how):
        """If either the play or the disruptions fail, the other is cancelled at once."""
        done = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            group.create_task(self.disrupt_until(done))
            await self.play(*how)
            done.set()

    async def play(self, games, disruptions, at_once, patience):
        """Keep starting games until there have been at least `games` games and `disruptions`."""
        numbered = enumerate(cycle(TABLES))

        async def keep_playing():
            for number, table in numbered:
                if number >= games and self.report.disruptions.total() >= disruptions:
                    return
                by_play_now = number % PLAY_NOW_EVERY == 0
                play = partial(play_with_visitors, self) if by_play_now else self.play_game
                try:
                    await asyncio.wait_for(play(number, *table), patience)
                except (TimeoutError, RequestError) as error:
                    self.report.faults.append(f"game {number} did not finish: {error!r}")

        await asyncio.gather(*(keep_playing() for _ in range(at_once)))

    def unarchived(self):
        redis = self.site.redis.client
        left = [*(self.site.table_ids() - self.sabotage.tables), *redis.keys("*:history")]
        return left + ["a backlog"] * bool(backlog(redis))

    async def check(self, url):
        """Compare what the clients saw with what is archived, and return the report."""
        with contextlib.suppress(AssertionError):
            # The last results may still be on their way to the players' records. If they never
            # arrive, the checker reports it.
            await eventually(lambda: not any(it.get("tables") for it in self.players()), 15)
        # A game that did not finish never leaves Redis, so it is not waited for.
        with contextlib.suppress(AssertionError):
            await eventually(lambda: self.report.faults or not self.unarchived(), 30)
        self.report.faults += [f"{it} never left Redis" for it in self.unarchived()]
        self.report.faults += self.sabotage.wrongly_set_aside()
        in_redis, rows = self.site.table_ids(), await rows_in(url)
        archived = {row["id"] for row in rows.get("finished_tables", ())}
        tables = sorted((in_redis | archived) - self.sabotage.tables)
        async with store_at(self.site.redis.url) as store, Archive(url) as archive:
            reader = TableReader(store, archive)
            logs = {table: log_from(*await reader.log(table)) for table in tables}
            stored = await reader.stored_records(tables)
        records = {}
        for table in stored:
            try:
                records[table] = orjson.loads(wire.encode(decode_table(stored[table])))
            except msgspec.DecodeError as error:
                self.report.faults.append(f"{table}: the record cannot be read: {error}")
        if len(records) == len(tables):
            self.report.faults += find_faults(self.recordings, logs, records)
            self.report.faults += find_miscounts(
                self.recordings, self.players(), records, rows.get("history", ())
            )
        self.count_tables(tables, records)
        return self.report

    def count_tables(self, tables, records):
        report = self.report
        play_now = {table for table in records if records[table].get("origin") == "play_now"}
        games, made = report.games - report.play_now_games, len(tables) - len(play_now)
        if games != made:
            report.faults.append(f"{games} games made {made} tables")
        for table in play_now - {each.table for each in self.recordings}:
            report.faults.append(f"{table}: nobody was told of this table")
        handovers = [it for table in play_now for it in records[table]["handovers"] if it["seq"]]
        report.seats_taken = sum(it["joined"] for it in handovers)
        report.seats_given_back = len(handovers) - report.seats_taken


async def run(
    folder, database, games, seed, disruptions=0, at_once=40, think=0.04, patience=300, fenced=True
):
    program, url = PARLOUR if fenced else UNFENCED, database.new_database()
    async with ProcessSite(
        folder,
        gateways=2,
        workers=3,
        worker_program=program,
        rules=ROOT / "tests/faults/games",
        rules_seconds=2,
        database_url=url,
        archive_after_seconds=1,
        # Play now allows a quarter of this, which must outlast any run of failures.
        grace_seconds=240,
    ) as site:
        chaos = Chaos(site, database, seed, think)
        await chaos.play_disrupted(games, disruptions, at_once, patience)
        return await chaos.check(url)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-fence", action="store_true", help="show that the checker can fail")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, PostgresServer() as database:
        report = asyncio.run(
            run(folder, database, given.games, given.seed, fenced=not given.no_fence)
        )
    print(f"{report.games} games and {report.moves} moves, through {dict(report.disruptions)}")
    print(
        f"{report.play_now_games} were by Play now, where people took {report.seats_taken} seats "
        f"from bots and gave back {report.seats_given_back}."
    )
    print(f"The longest wait for a move's answer was {report.longest_pause:.1f} s.")
    print(f"{len(report.faults)} faults", *report.faults[:100], sep="\n")
    return bool(report.faults)


if __name__ == "__main__":
    sys.exit(main())
