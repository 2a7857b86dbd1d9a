"""Makes and checks the ids of players, tables and tournaments."""

import re
import secrets

# Without 0, 1, i, l and o, which are misread and misheard.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_TABLE_ID = re.compile(r"(0|[1-9][0-9]{0,2})-[a-z0-9]{1,16}")
_PLAYER_ID = re.compile(r"p(0|[1-9][0-9]{0,2})?[a-z0-9]{13}")
PLAYER_CODE_LENGTH = 13
_TOURNAMENT_ID = re.compile(r"e[a-z0-9]{10}")


def encode_id(number: int, length: int) -> str:
    """The number's lowest `length` digits, in the alphabet that ids use."""
    word = ""
    for _ in range(length):
        number, digit = divmod(number, len(_ALPHABET))
        word += _ALPHABET[digit]
    return word


def random_id(length: int) -> str:
    return encode_id(secrets.randbelow(len(_ALPHABET) ** length), length)


def random_code(groups: int) -> str:
    """A secret that a person may have to type, such as an invitation."""
    return "-".join(random_id(4) for _ in range(groups))


def player_id_from(code: str, partition: int | None) -> str:
    """A player's id begins with the number of their partition, or with none for the lobby."""
    return f"p{code}" if partition is None else f"p{partition}{code}"


def is_player_id(player_id: str) -> bool:
    return _PLAYER_ID.fullmatch(player_id) is not None


def new_tournament_id() -> str:
    return f"e{random_id(10)}"


def is_tournament_id(tournament: str) -> bool:
    return _TOURNAMENT_ID.fullmatch(tournament) is not None


def new_table_id(partition: int) -> str:
    """A table's id begins with the number of its partition."""
    return f"{partition}-{random_id(10)}"


def is_table_id(table: str, partitions: int) -> bool:
    found = _TABLE_ID.fullmatch(table)
    return found is not None and int(found[1]) < partitions
