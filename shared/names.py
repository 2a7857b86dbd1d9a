"""What players may type as a name or a line of chat, and how usernames are looked up."""

import unicodedata

from . import keys
from .refusals import Refusal
from .store import Call

MAX_NAME_LENGTH = 24
MAX_CHAT_LENGTH = 300
# Persian, the Indic scripts and emoji need these. Other invisible characters only deceive.
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def _plain_line(given: str, limit: int, reason: str) -> str:
    line = unicodedata.normalize("NFC", given).strip(" \u00a0\u3000")
    kinds = {unicodedata.category(each) for each in line if each not in _JOINERS + _BLANKS}
    if (
        len(line) > limit
        or kinds & {"Cc", "Cf", "Cs", "Zl", "Zp"}
        or all(kind[0] in "ZM" for kind in kinds)
    ):
        raise Refusal(reason, limit=limit)
    return line


def checked_name(given: str) -> str:
    return _plain_line(given, MAX_NAME_LENGTH, "bad_name")


def checked_chat(given: str) -> str:
    return _plain_line(given, MAX_CHAT_LENGTH, "bad_chat")


def folded(name: str) -> str:
    """The form in which two usernames count as the same: case, width and spacing aside."""
    # Turkish has two i's, which no fold without a language can tell apart, so they are one.
    letters = unicodedata.normalize("NFKC", name).casefold().replace("i̇", "i").replace("ı", "i")
    return " ".join("".join(each for each in letters if each not in _JOINERS + _BLANKS).split())


def username_entry(name: str, player: str) -> str:
    """A member of `keys.USERNAMES`, which is sorted so that it serves both look-up and search."""
    return f"{folded(name)}\t{player}"


def find_usernames(name: str, *, exact: bool, limit: int = 1) -> Call:
    start = folded(name).encode() + (b"\t" if exact else b"")
    return ("ZRANGEBYLEX", keys.USERNAMES, b"[" + start, b"(" + start + b"\xff", "LIMIT", 0, limit)


def player_of(entry: bytes) -> str:
    return entry.rpartition(b"\t")[2].decode()
