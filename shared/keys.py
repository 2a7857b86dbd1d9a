"""The name of everything in Redis. No player's own text is ever part of one."""

import re
import secrets

LOBBY = "lobby"

SITE = "parlour:{site}:info"
GAMES = "parlour:{site}:games"
RULES = "parlour:{site}:rules"
WORKERS = "parlour:{site}:workers"
GATEWAYS = "parlour:{site}:gateways"

USERNAMES = "parlour:{lobby}:usernames"
WAITING = "parlour:{lobby}:waiting"
LISTINGS = "parlour:{lobby}:listings"
OPEN_TABLES = "parlour:{lobby}:listed:open"
LIVE_TABLES = "parlour:{lobby}:listed:live"

# Without 0, 1, i, l and o, which are misread and misheard.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_TABLE_ID = re.compile(r"(0|[1-9][0-9]{0,2})-[a-z0-9]{1,16}")
_PLAYER_ID = re.compile(r"p[a-z0-9]{13}")


def spelt(number: int, length: int) -> str:
    word = ""
    for _ in range(length):
        number, digit = divmod(number, len(_ALPHABET))
        word += _ALPHABET[digit]
    return word


def random_id(length: int) -> str:
    return spelt(secrets.randbelow(len(_ALPHABET) ** length), length)


def is_player_id(player_id: str) -> bool:
    return _PLAYER_ID.fullmatch(player_id) is not None


def new_table_id(partitions: int) -> str:
    return f"{secrets.randbelow(partitions)}-{random_id(10)}"


def is_table_id(table: str, partitions: int) -> bool:
    found = _TABLE_ID.fullmatch(table)
    return found is not None and int(found[1]) < partitions


def partition_of(table: str) -> str:
    return "t" + table.partition("-")[0]


def partition_names(partitions: int) -> list[str]:
    return [LOBBY, *(f"t{number}" for number in range(partitions))]


def in_partition(partition: str, name: str) -> str:
    """One of `commands`, `lease`, `meta`, `timers` and `outbox`, or anything else it keeps."""
    return f"parlour:{{{partition}}}:{name}"


def table(table_id: str) -> str:
    return in_partition(partition_of(table_id), f"table:{table_id}")


def player(player_id: str) -> str:
    return in_partition(LOBBY, f"player:{player_id}")


def history(player_id: str) -> str:
    return f"{player(player_id)}:history"


def leaderboard(game: str) -> str:
    return in_partition(LOBBY, f"leaderboard:{game}")


def invitation(digest: str) -> str:
    return in_partition(LOBBY, f"invitation:{digest}")


def sign_in_attempts(digest: str) -> str:
    return f"parlour:{{site}}:attempts:{digest}"


def queue(game: str, seats: int) -> str:
    return in_partition(LOBBY, f"queue:{game}:{seats}")


def gateway_channel(gateway: str) -> str:
    return f"parlour:gateway:{gateway}"
