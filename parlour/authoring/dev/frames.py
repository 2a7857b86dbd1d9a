"""What the pages are sent: a seat's update as on a site, and the panel's whole truth."""

from typing import Any

import msgspec
from msgspec import Raw

from ...shared import wire
from ...shared.engine.views import events_for
from ...shared.records import FORMAT, Seat, TableRecord
from .bench import TABLE, Bench


def player_in(seat: int | None) -> wire.Player:
    return wire.Player(f"seat-{seat}", "Spectator" if seat is None else f"Seat {seat}")


def update_for(bench: Bench, seat: int | None, after: int) -> wire.Update:
    position = bench.state.position
    record = TableRecord(
        format=FORMAT,
        id=TABLE,
        game=bench.game.id,
        version=bench.game.version,
        zones=bench.game.description.zones,
        public=False,
        clock="none",
        turn_ms=0,
        created=0,
        last_move=0,
        seats=[Seat(player_in(each)) for each in range(position.seats)],
        state=bench.state,
    )
    events = [
        {**msgspec.to_builtins(event), "seq": step.state.position.seq}
        for step in bench.steps[after:]
        for event in events_for(step.facts, seat)
    ]
    return record.update(seat, events, after, 0, room=True)


def overview(bench: Bench) -> dict[str, Any]:
    panel: dict[str, Any] = {
        "edition": bench.edition,
        "game": bench.game.description,
        "deal": bench.deal,
        "problem": bench.problem,
        "log": [Raw(step.line) for step in bench.steps],
    }
    if bench.steps:
        position = bench.state.position
        panel.update(state=bench.state.memory, zones=position.zones, prompts=position.prompts)
    return panel
