"""One table's logic, delivery and storage together, with no Redis and no sockets."""

import json

import pytest
from msgspec.structs import replace

from parlour.shared.model.tables import PlayerRef, ReplyTo, Seat
from parlour.shared.protocol import commands, wire
from parlour.shared.settings import Settings
from parlour.worker.games import BUILT_IN
from parlour.worker.rules.inline import InlineRunner
from parlour.worker.runtime.context import SiteState
from parlour.worker.runtime.leases import Claim
from parlour.worker.runtime.partition import Partition
from parlour.worker.tables import frames
from parlour.worker.tables.delivery import Delivery
from parlour.worker.tables.handler import TablesHandler
from parlour.worker.tables.logic import moves

ADA, BO = PlayerRef("pada", "Ada"), PlayerRef("pbo", "Bo")
TABLE = "0-table"


class DeferredRunner(InlineRunner):
    """A third kind of runner, which the table has never heard of."""

    def step(self, call):
        return None

    def resume(self, call, reply):
        return call.run_with(self.game)


class OnePartition:
    def __init__(self, runner=InlineRunner):
        games = {game.id: runner(game, None) for game in BUILT_IN}
        claim = Claim({"beat": "1000", "paused": "0", "fence": "f"})
        site = SiteState(Settings(), 1, reachable_until=2**60)
        self.partition = Partition(
            "t0", "worker", site, claim, lambda context: TablesHandler(context, games, None)
        )
        self.context = self.partition.context

    @property
    def record(self):
        return self.partition.handler.entities.loaded[TABLE].record

    def batch(self, *given):
        """Returns the frames, the mail and the table's writes that the commands lead to."""
        entry = wire.encode(commands.CommandBatch("gateway", list(given)))
        self.partition.receive([(b"1000-0", [b"parcel", entry])])
        list(self.partition.steps([], float("inf"), heartbeat=False))
        context = self.context
        sent = [json.loads(line.split(b" ", 2)[2]) for _, line in context.publisher.unsent]
        mail = [command for _, command in context.outbox.unsent]
        writes = [call[0] for call in context.writes if call[1].endswith(TABLE)]
        for output in (context.publisher.unsent, context.outbox.unsent, context.writes):
            output.clear()
        return sent, mail, writes

    def open(self, *seats, origin="link", **fields):
        order = commands.OpenTable(TABLE, "pisti", list(seats), {}, "fast", origin, **fields)
        watches = [
            commands.Subscribe(at, it.player, TABLE) for at, it in enumerate(seats) if it.player
        ]
        return self.batch(order, *watches)

    def any_move(self):
        [(seat, prompt)] = self.record.state.position.prompts.items()
        card = prompt.actions[0].options[:1]
        act = wire.Act(f"move {prompt.id}", TABLE, prompt.id, "play", card)
        return commands.ClientRequest(seat, self.record.seats[seat].player, act)


def join(player):
    reply = ReplyTo("gateway", 9, "join")
    return commands.ForwardedRequest(TABLE, player, wire.Join("join", TABLE), reply)


def test_a_plain_move_is_appended_and_sends_no_room_and_no_mail():
    table = OnePartition()
    table.open(Seat(ADA), Seat(BO))
    sent, mail, writes = table.batch(table.any_move())
    assert [("room" in frame, frame["seq"]) for frame in sent] == [(False, 2)] * 2
    assert (mail, writes) == ([], ["APPEND"])


def test_a_changed_seat_is_shown_reported_and_stored_though_no_logic_asks_for_that():
    table = OnePartition()
    table.open(Seat(ADA), Seat(BO), Seat(), host=ADA.id)
    sent, [status], writes = table.batch(commands.ClientRequest(0, ADA, wire.Leave("r", TABLE)))
    rooms = [frame["room"] for frame in sent if frame["type"] == "update"]
    assert [(room["host"], room["seats"][0]["player"]) for room in rooms] == [(BO.id, None)] * 2
    assert (status.left, status.summary.free, writes) == ([ADA.id], 2, ["SET"])


@pytest.mark.parametrize(("module", "name"), [(moves, "advance"), (frames, "send_step")])
def test_a_join_that_fails_halfway_changes_nothing(module, name, monkeypatch, logged_errors):
    table = OnePartition()
    table.open(Seat(ADA), Seat(), host=ADA.id)
    before, working = table.record, getattr(module, name)

    def fail_afterwards(*arguments, **keywords):
        working(*arguments, **keywords)
        raise RuntimeError("a bug")

    with monkeypatch.context() as broken:
        broken.setattr(module, name, fail_afterwards)
        sent, mail, writes = table.batch(join(BO))
    assert "a bug" in logged_errors.pop() and table.record is before
    assert (sent, [each.error.code for each in mail], writes) == ([], ["internal_error"], [])
    assert table.batch(join(BO))[1][0].seat == 1 and table.record.state.position.seq == 1


@pytest.mark.parametrize(("other", "rated"), [(Seat(BO), True), (Seat(bot="easy"), False)])
def test_the_end_is_one_event_that_needs_no_table_to_be_understood(other, rated, monkeypatch):
    monkeypatch.setattr("parlour.worker.tables.logic.bot_turns.request_moves", lambda change: None)
    table = OnePartition()
    table.open(Seat(ADA), other, origin="queue")
    _, mail, _ = table.batch(commands.ClientRequest(0, ADA, wire.Leave("r", TABLE)))
    [event] = [each for each in mail if isinstance(each, commands.TableFinished)]
    assert (event.game, event.origin, event.rated, event.repeat) == ("pisti", "queue", rated, False)
    assert (event.players[0], event.result.winners, event.witnesses[0]) == (ADA, [1], ADA.id)
    assert table.batch(commands.ClientRequest(0, ADA, wire.Leave("again", TABLE)))[1] == []


async def test_a_table_plays_through_any_runner():
    table = OnePartition(DeferredRunner)
    _, mail, _ = table.open(Seat(ADA), Seat(BO))
    assert table.record.starting and not mail
    _, [status], _ = table.batch(await table.context.jobs.pop()())
    assert status.summary.status == "playing"
    assert table.batch(table.any_move())[0] == [] and len(table.record.pending) == 1
    sent, _, _ = table.batch(await table.context.jobs.pop()())
    assert [frame.get("id") for frame in sent] == ["move 1", None] and not table.record.pending


@pytest.mark.parametrize(
    ("last_seat", "asked"),
    [(Seat(BO), wire.Start("r", TABLE)), (Seat(), wire.SeatBot("r", TABLE, 3, "easy"))],
    ids=["start", "seat_bot"],
)
async def test_a_request_that_starts_a_game_waits_for_the_deal(last_seat, asked, monkeypatch):
    # The first turn may fall to the bot, and this partition has nothing to choose its move.
    monkeypatch.setattr("parlour.worker.tables.logic.bot_turns.request_moves", lambda change: None)
    table, others = OnePartition(DeferredRunner), [Seat(PlayerRef(f"p{it}", it)) for it in "xy"]
    table.open(Seat(ADA), *others, last_seat, host=ADA.id, manual=last_seat.player is not None)
    request = commands.ClientRequest(0, ADA, asked)
    for _first_then_repeat in range(2):
        sent, _, _ = table.batch(request)
        assert table.record.starting and not [frame for frame in sent if "id" in frame]
    sent, [status], _ = table.batch(await table.context.jobs.pop()())
    assert [frame for frame in sent if "id" in frame] == [{"type": "ok", "id": "r"}] * 2
    assert status.summary.status == "playing"


async def test_a_start_is_answered_when_its_rules_fail():
    table = OnePartition(DeferredRunner)
    table.open(Seat(ADA), Seat(BO), host=ADA.id, manual=True)
    table.batch(commands.ClientRequest(0, ADA, wire.Start("r", TABLE)))
    sent, _, _ = table.batch(commands.RulesReply(TABLE, 0, None, failure="rules_fault"))
    assert table.record.paused == "rules_fault" and {"type": "ok", "id": "r"} in sent


@pytest.mark.parametrize(
    ("speed", "partner", "delay"),
    [("fast", None, 0.35), ("slow", None, 1.4), ("normal", None, 0.7), ("fast", BO, 0.7)],
)
def test_only_someone_alone_with_bots_sets_their_speed(speed, partner, delay, monkeypatch):
    delivered, bot = [], Seat(bot="easy")
    monkeypatch.setattr(Delivery, "_deliver_other", lambda _, __, event: delivered.append(event))
    # The first turn falls to a random seat.
    while True:
        table = OnePartition()
        table.open(Seat(ADA), bot, Seat(partner) if partner else bot, bot)
        if 0 in table.record.state.position.prompts:
            break
    move = table.any_move()
    table.batch(replace(move, request=replace(move.request, speed=speed)))
    assert delivered[-1].request.delay_seconds == delay
