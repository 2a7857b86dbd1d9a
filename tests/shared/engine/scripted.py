"""A game whose every move runs whatever rules a test hands it."""

import pytest

from parlour import Button, Game, Zone
from parlour.shared.rules.errors import RulesError
from parlour.testing import LocalTable, Refusal


class Scripted(Game):
    id = "scripted"
    name = "Scripted"
    seats = (3,)
    deck = "52"
    zones = (
        Zone("hand", per_seat=True, visible="owner"),
        Zone("pile", visible="all"),
        Zone("trick", visible="all", layout="trick"),
        Zone("box"),
    )

    def start(self, table):
        table.prompt(0, "", Button("go"))

    def act(self, table, seat, action, value):
        # Seat 0 can always go on, unless the script says otherwise.
        table.prompt(0, "", Button("go"))
        self.script(table)

    def script(self, table):
        pass


class ScriptedTable(LocalTable):
    def __init__(self, seed=0, **attributes):
        super().__init__(type("Variant", (Scripted,), attributes)(), seed=seed)

    def do(self, *scripts):
        """Run these in one move."""
        self.game.script = lambda table: [script(table) for script in scripts]
        try:
            self.act(0, "go")
        finally:
            del self.game.script
        return self

    def give(self, zone, cards, **face):
        return self.do(lambda table: table.move("deck", zone, cards.split(), **face))

    def offer(self, *actions):
        """Prompt seat 1."""
        return self.do(lambda table: table.prompt(1, "", *actions))

    def seen(self, zone):
        """The cards of a zone as seats 0, 1 and 2 and a spectator see them."""
        return [self.view(viewer)["zones"][zone].get("cards") for viewer in VIEWERS]

    def last_events(self):
        return [self.events(viewer)[-1] for viewer in VIEWERS]

    def fault(self, *scripts):
        before = self.state
        with pytest.raises(RulesError) as raised:
            self.do(*scripts)
        assert self.state is before
        return str(raised.value)

    def refusal(self, seat, action, value=None):
        with pytest.raises(Refusal) as raised:
            self.act(seat, action, value)
        return raised.value


VIEWERS = (0, 1, 2, None)
