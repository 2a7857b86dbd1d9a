"""What the rules and the bots of Oh Hell share: the hands' sizes and the bonus."""

from typing import Any

from parlour import Table

MOST_CARDS = 10
EXACT_BONUS = 10


def hand_sizes(table: Table[Any]) -> list[int]:
    """How many cards each player gets, in each hand of the match."""
    down = list(range(min(MOST_CARDS, 51 // table.seats), 0, -1))
    return {"down": down, "down_up": down + down[-2::-1], "one": down[:1]}[table.options["hands"]]
