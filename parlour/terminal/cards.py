"""Reads cards as people type them: 10d, TD, 10♦, ♦10, or just 10 when only one could be meant."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..client.shapes import CardsAction
from ..shared.rules.cards import SUIT_SIGNS, cards_of, rank, suit
from .board import counted
from .matching import Mistake, either, folded
from .scene import Scene

_HOLLOW_SIGNS = {"C": "♧", "D": "♢", "H": "♡", "S": "♤"}


def read_cards(scene: Scene, action: CardsAction, typed: str) -> list[str]:
    offered, (least, most) = action["options"], sizes(action)
    if least == 0 and folded(typed) in ("", "none"):
        return []
    cards = list(_cards_in(scene, offered, typed))
    held = scene.view["zones"][action["from"]].get("cards", [])
    for card in Counter(cards) - Counter(offered):
        name = scene.card_name(card)
        if card in offered:
            raise Mistake(f"You cannot use {name} that many times.")
        if card in held:
            raise Mistake(scene.plain(action.get("why_not") or f"You cannot use {name} now."))
        where = "your hand" if scene.owns(action["from"]) else scene.zone_name(action["from"])
        raise Mistake(f"{name} is not in {where}.")
    if not least <= len(cards) <= most:
        raise Mistake(f"Type {how_many(action)}, not {len(cards)}.")
    return cards


def sizes(action: CardsAction) -> tuple[int, int]:
    if "count" in action:
        return action["count"], action["count"]
    offered = len(action["options"])
    return action.get("min", 1), min(action.get("max", offered), offered)


def how_many(action: CardsAction) -> str:
    least, most = sizes(action)
    return counted(most) if least == most else f"{least} to {counted(most)}"


def as_typed(scene: Scene, card: str) -> str:
    if suit(card):
        return card.replace("T", "10").lower()
    return scene.card_name(card).lower()


def _cards_in(scene: Scene, offered: list[str], typed: str) -> Iterator[str]:
    # The offered cards come last, to win a spelling that two cards share.
    known = {
        spelling: card
        for card in (*cards_of(scene.game.deck), *offered)
        for spelling in _spellings(scene, card)
    }
    words = typed.replace(",", " ").split()
    while words:
        # A card's name may take several words.
        lengths = range(len(words), 0, -1)
        length = next((each for each in lengths if _squashed(words[:each]) in known), None)
        yield known[_squashed(words[:length])] if length else _by_rank(scene, offered, words[0])
        del words[: length or 1]


def _spellings(scene: Scene, card: str) -> Iterator[str]:
    yield _squashed([card])
    yield _squashed([scene.card_name(card)])
    if letter := suit(card):
        for number in {rank(card), rank(card).replace("T", "10")}:
            for sign in (letter, SUIT_SIGNS[letter], _HOLLOW_SIGNS[letter]):
                yield _squashed([number, sign])
                yield _squashed([sign, number])


def _squashed(words: Iterable[str]) -> str:
    return re.sub(r"(?<=\w)-(?=\w)|\s", "", folded("".join(words)))


def _by_rank(scene: Scene, offered: list[str], word: str) -> str:
    wanted = word.upper().replace("10", "T")
    fitting = list(dict.fromkeys(card for card in offered if rank(card) == wanted))
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Mistake(f"Which one: {either(map(scene.card_name, scene.in_order(fitting)))}?")
    example = f" Type one like {as_typed(scene, scene.in_order(offered)[0])}." if offered else ""
    raise Mistake(f"“{word}” is not a card that you can use.{example}")
