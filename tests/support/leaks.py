"""Finds cards in a viewer's frames that they had no right to see.

It works from the stored log with a model of its own, so a fault in the engine cannot hide itself.
"""

import json
import re

_CARD = re.compile(r'"([A2-9TJQK][CDHS]|[BL]J)"')


def unseen_cards(frames, entries, seat):
    known = _known_by_seq(entries, seat)
    # The word game may spell AD, which is no ace at a table without one.
    deck = set(entries[0]["effects"][0]["deck"]) if entries else set()
    seq = 0
    for frame in frames:
        seq = min(frame.get("seq", seq), len(entries))
        for card in sorted(deck.intersection(_CARD.findall(json.dumps(frame))) - known[seq]):
            yield f"{card} at seq {seq}"


def _known_by_seq(entries, seat):
    """For each seq, every card that had been in this viewer's sight by then."""
    zones, open_zones, known, by_seq = {}, set(), set(), [set()]
    for entry in entries:
        for effect in entry["effects"]:
            kind, to = effect["effect"], effect.get("to")
            if kind == "setup":
                zones["deck"] = list(effect["deck"])
                for zone in effect["zones"]:
                    owners = range(effect["seats"]) if zone["per_seat"] else [None]
                    for owner in owners:
                        if zone["visible"] == "all" or (zone["visible"], owner) == ("owner", seat):
                            open_zones.add(zone["name"] + ("" if owner is None else f":{owner}"))
            elif kind == "shuffle":
                zones[effect["zone"]] = list(effect["order"])
            elif kind == "move":
                source = zones.setdefault(effect["from"], [])
                cards = effect.get("cards") or source[len(source) - effect.get("count", 0) :]
                for card in cards:
                    source.remove(card)
                zones.setdefault(to, []).extend(cards)
                if effect.get("face", "up" if to in open_zones else "down") == "up":
                    known.update(cards)
            elif kind == "reveal" and (to is None or seat in to):
                known.update(zones.get(effect["zone"], ()))
            elif kind == "show" and (to is None or seat in to):
                known.update(card for group in effect.get("groups", ()) for card in group["cards"])
        by_seq.append(set(known))
    return by_seq
