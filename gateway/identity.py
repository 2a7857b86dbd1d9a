"""Guests, their names, and the signed tokens by which any gateway knows them again."""

import unicodedata

import jwt

from ..shared import keys
from ..shared.refusals import Refusal
from ..shared.wire import Player

MAX_NAME_LENGTH = 24
_AUDIENCE = "parlour"
# Persian, the Indic scripts and emoji need these. Other invisible characters only deceive.
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def checked_name(given: str) -> str:
    name = unicodedata.normalize("NFC", given).strip(" \u00a0\u3000")
    kinds = [unicodedata.category(each) for each in name if each not in _JOINERS + _BLANKS]
    if (
        len(name) > MAX_NAME_LENGTH
        or any(kind in ("Cc", "Cf", "Cs", "Zl", "Zp") for kind in kinds)
        or all(kind[0] in "ZM" for kind in kinds)
    ):
        raise Refusal("bad_name", limit=MAX_NAME_LENGTH)
    return name


def new_guest(name: str) -> Player:
    return Player("p" + keys.random_id(13), name)


class Tokens:
    def __init__(self, secret: str) -> None:
        self.secret = secret

    def issue(self, player: Player) -> str:
        claims = {"aud": _AUDIENCE, "sub": player.id, "name": player.name}
        return jwt.encode(claims, self.secret, "HS256")

    def holder(self, token: str) -> Player:
        try:
            claims = jwt.decode(
                token,
                self.secret,
                ["HS256"],
                options={"require": ["sub", "name"]},
                audience=_AUDIENCE,
            )
        except (jwt.PyJWTError, RecursionError):
            raise Refusal("bad_token") from None
        return Player(claims["sub"], claims["name"])
